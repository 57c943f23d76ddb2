"""The library takes what the commands take, and refuses the rest with a TrettenError."""

import datetime
import itertools
import json
from dataclasses import asdict

import pytest

from tests.tables import FIXTURES, events_of, game_of
from tretten_replay import (
    TrettenError,
    advise,
    analyse,
    audit,
    check,
    read_games,
    replay,
    search,
    simulate,
    solve,
    stats,
)
from tretten_replay.formats.notation import parse_cards
from tretten_replay.game.cards import RANKS
from tretten_replay.game.rules.rulebook import rulebook

RESULTS, MOVES = FIXTURES / "results.csv", FIXTURES / "moves.csv"
GAME = next(simulate(players=2))
END = f"1.{replay(GAME).hands[0].moves - 1}"


def as_json(found):
    return json.loads(json.dumps([asdict(each) for each in found]))


@pytest.mark.parametrize(
    ("cards", "lang"),
    [("KK", "en"), ("jack of hearts", "en"), ("hjerter knekt", "NO"), ("3-7", "vi")],
)
def test_cards_are_searched_for_as_the_command_reads_them(tretten, cards, lang):
    printed = tretten("search", MOVES, "--cards", cards, "--lang", lang, "--json").objects
    assert as_json(search(read_games(MOVES), cards=cards, lang=lang)) == printed != []


def test_ranks_and_logged_cards_with_spaces_between_are_read_word_for_word():
    words = [rank + suit for rank in RANKS for suit in ("", "?", "d")]
    for typed in itertools.product(words, repeat=2):
        meant = tuple(word + "?" if word in RANKS else word.upper() for word in typed)
        assert parse_cards(" ".join(typed), "en", rulebook()) == meant


@pytest.mark.parametrize(
    ("period", "hands"),
    [
        ({"since": "2026"}, 12),
        ({"until": 2026}, 12),
        ({"until": "2026-02"}, 8),
        ({"since": "21. februar 2026", "until": "21.2.2026"}, 4),
        ({"since": "20260221", "until": "2026-W08-6"}, 4),
        ({"since": datetime.datetime(2026, 2, 21, 23, 59)}, 8),
    ],
)
def test_a_period_is_a_day_a_month_or_a_year(period, hands):
    assert stats(read_games(RESULTS), **period).hands == hands


def test_rules_are_a_preset_in_any_spelling_a_file_or_json(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "tretten"
    path.write_text('preset = "tien-len"')
    game = game_of(events_of("0 3S; 1 5H; 2 5D"))
    for rules in (
        "Tiến lên",
        path,
        str(path),
        path.relative_to(tmp_path),
        '{"preset": "tien-len"}',
    ):
        assert check("5D", "5H", rules).message == check("5D", "5H", "tien-len").message
        played = (
            replay(game, rules),
            audit(game, rules=rules).replay,
            replay(next(simulate(rules=rules))),
            replay(next(read_games(RESULTS, rules=rules))),
        )
        assert {each.rules.preset for each in played} == {"tien-len"}


def test_names_and_languages_are_read_as_typed(tmp_path):
    (tmp_path / "a.txt").write_text("Ada kn\n")
    (game,) = read_games(tmp_path / "a.txt", players="Ada, Cam", lang="NO")
    assert (game.players, game.events[2].cards) == (("Ada", "Cam"), ("J?",))


def test_one_game_a_source_and_a_list_stand_for_each_other():
    assert stats(GAME) == stats([GAME])
    assert search(GAME, cards=2) == search([GAME], cards=["2?"]) != []
    assert stats(RESULTS) == stats([str(RESULTS)]) == stats(read_games(RESULTS))
    assert replay(read_games(MOVES)).game.id == replay(MOVES).game.id == "made-up"


def test_numbers_may_be_text_and_a_bot_in_any_case():
    (typed,) = simulate(games="1", players="2", bot="Policy")
    assert typed.events == GAME.events
    assert audit(GAME, hand="1").hand == 1
    assert solve(GAME, END, nodes="1000") == solve(GAME, END, nodes=1000)


CALLS = {
    check: {"play": "5S", "on": "4S", "rules": None, "lang": "en"},
    read_games: dict.fromkeys(("game", "rules", "lang", "players", "db")) | {"source": MOVES},
    simulate: {"games": 1, "hands": 1, "players": 2, "rules": None, "bot": "random"},
    replay: {"game": GAME, "rules": None},
    audit: {"game": GAME, "hand": None, "at": None, "rules": None},
    stats: {"games": [GAME], "player": None, "since": None, "until": None},
    search: dict.fromkeys(("player", "shape", "cards", "finding", "lang")) | {"games": [GAME]},
    solve: {"game": GAME, "at": END, "nodes": 10},
    advise: {"cards": "4 2", "on": "K", "left": [1], "rules": None, "goal": None, "samples": 1},
    analyse: {"game": GAME, "hand": 1, "player": None, "samples": 1},
}  # fmt: skip


@pytest.mark.parametrize(
    ("function", "name"),
    [(function, name) for function, good in CALLS.items() for name in good],
    ids=lambda each: getattr(each, "__name__", each),
)
def test_a_bad_value_raises_a_tretten_error(function, name):
    bad = [object(), 1.5, [None], b"x"]
    if (function, name) not in [(read_games, "players"), (read_games, "db")]:
        bad += ["xx", "x\0", -1]
    for value in bad:
        with pytest.raises(TrettenError):
            found = function(**CALLS[function] | {name: value})
            list(found if function is read_games else ())


def test_one_game_is_not_picked_from_several():
    with pytest.raises(TrettenError, match="there are several"):
        replay(read_games(RESULTS))
