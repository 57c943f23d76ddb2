"""An export in any language reads back as the English one does."""

import io
from functools import cache
from typing import get_args

import pytest

from tests.sheets import PLAYERS, sheet_game
from tests.tables import CASES, FIXTURES, needs_cases
from tretten_replay import read_games, simulate
from tretten_replay.formats.files import exported, read_file
from tretten_replay.formats.sheet.grammar import Kind, Seated
from tretten_replay.formats.sheet.lines import parse_line
from tretten_replay.formats.vocabulary import LANGUAGES, first_word

OTHERS = LANGUAGES[1:]
EVERY_LINE = (
    "Game: all|Title: Hytta|Date: 2026-04-03|{players}|Rules: mien-nam|Passes: all|Dealer: {c}"
    "|{a} has: 3S 5 K|{c} has: KD KC|{a}: 3S|{b}: pass|{c}: KD|{d}: 9 K|{d} takes back|{d}: 4"
    "|Stands|...|{b} shows: 7 K 2H|# rain|Order: {a}, {b} = {c}, {d}"
    "|{a} chops {c}: red 2, black 2, 2|{b} chops {d}: KS KH KC KD"
    "|{c} caught with: quad, pairs3, pairs4, 2|{d} caught with: nothing"
    "|{b} caught with: 2 2 K|{c} pays {a}: 2.5|{d} pays for all|Passes: implied|Hand|Winner: {c}"
    "|Loser: {a}|Frozen: {d}|Hand|Instant win: {b}|Hand|Result: 0 4 7 2|Points: +3 -1 -1 -1|Hand"
    "|{a}: 3|Misdeal|Players: {a}, {b}, {c}|Hand|{a} trades: 9D|{a}: J Q K|End"
)


@cache
def every_line(*names):
    seats = dict(zip("abcd", (f'"{name}"' for name in names), strict=True))
    return sheet_game(EVERY_LINE.format(players=f"Players: {', '.join(seats.values())}", **seats))


def written(games, form, lang):
    lost = set()
    return b"".join(exported(games, form, lost, lang)), lost


def assert_read_alike(games, form):
    def read_back(lang):
        data, lost = written(games, form, lang)
        fields = {"typed", "meta"}  # which keep the words and the language themselves
        again = read_file(io.BytesIO(data), "export")
        return lost, [[each.model_dump(exclude=fields) for each in game.events] for game in again]

    english = read_back("en")
    assert len(english[1]) == len(games) > 0
    for lang in OTHERS:
        assert read_back(lang) == english, lang


@pytest.mark.parametrize("lang", OTHERS)
def test_every_kind_of_line_is_in_the_language(lang):
    game = every_line("Ada", "Bjørn", "Cam", "Đông")
    lines, english = (written([game], "sheet", x)[0].decode().splitlines() for x in (lang, "en"))
    table = Seated(game.players, lang, game.rules)
    kinds = [parse_line(text, table).kind for text in lines]
    # The scoring and the stake are written with the rules.
    assert set(get_args(Kind)) - set(kinds) == {"scoring", "stake", "numbers", "undo", "divider"}
    unchanged = {
        kind for kind, one, other in zip(kinds, lines, english, strict=True) if one == other
    }
    assert unchanged <= {"play", "pass", "gap", "note"}


@pytest.mark.parametrize("form", ["sheet", "csv"])
def test_every_kind_of_line_and_the_fixtures_and_simulated_games(form):
    files = [path for path in sorted(FIXTURES.iterdir()) if path.is_file()]
    games = [every_line("Ada", "Bjørn", "Cam", "Đông"), *(g for f in files for g in read_games(f))]
    for players, rules in ((2, "tien-len"), (3, "tretten"), (4, "dem-la"), (7, "tretten")):
        games += simulate(hands=1, players=players, rules=rules, seed=10 + players, bot="random")
    assert_read_alike(games, form)


@pytest.mark.parametrize("form", ["sheet", "csv"])
@pytest.mark.parametrize(
    "names",
    [
        "Vân Diễm Công Thắng", "Ván Điểm Cóng Luật", "Bo Bỏ Hết Ngày", "Trà Cơ Chặt Thối",
        "Runde Giver Vinner Pass", "Slutt Står Poeng Spill", "K Dame Har Hand",
        "Thanh Thanh_Trà Thanh_Có Người_Chia",
    ],
)  # fmt: skip
def test_players_who_are_called_as_the_words_are(form, names):
    assert_read_alike([every_line(*(name.replace("_", " ") for name in names.split()))], form)


@needs_cases
@pytest.mark.parametrize("name", ["scores/scorecard.txt", "engines/ishkanan.jsonl"])
def test_outside_games(name):
    assert_read_alike(list(read_games(CASES / name))[:10], "sheet")


@pytest.mark.parametrize("form", ["sheet", "csv"])
@pytest.mark.parametrize(
    ("flags", "lang"),
    [("", "en"), ("--locale nb", "no"), ("--lang vi", "vi"), ("--locale vi --lang en", "en")],
)
def test_the_command_writes_what_is_asked_for(tretten, monkeypatch, form, flags, lang):
    monkeypatch.setenv("LANG", "vi_VN.UTF-8")
    tretten("import", "-", input=f"{PLAYERS}|Ada: KD|AD|...|Winner: Cam".replace("|", "\n"))
    data = tretten("export", "--format", form, *flags.split()).stdout_bytes
    assert first_word("spreadsheet.move_headings.player", lang) in data.decode().lower()
    (again,) = tretten("import", "-", "--json", input=data).objects
    assert again["outcome"] == "unchanged"
