import csv
import io
import json

import pytest

from tests.tables import CASES, FIXTURES, needs_cases
from tretten_replay import TrettenError, read_games, replay
from tretten_replay.formats.files import exported, read_file
from tretten_replay.formats.sheet.grammar import Line, Seated
from tretten_replay.formats.sheet.lines import parse_line
from tretten_replay.game.names import unaccented
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.game.scoring.scorecard import added_up, score_of

PLAYERS = ("Ada", "Cam", "Eli", "Bo")
SEATED = "Players: Ada, Cam, Eli, Bo\n"
SAMPLE = FIXTURES / "formats" / "log-1-scoring.jsonl"


def read(text, players=PLAYERS):
    return parse_line(text, Seated(players, "en", rulebook()))._replace(typed=None)


def games(text):
    return list(read_file(io.BytesIO(text.encode()), "sheet"))


def points(game):
    return [list(hand.points.values()) for hand in score_of(replay(game)).hands]


@pytest.mark.parametrize(
    ("spellings", "line"),
    [
        (
            "Ada chops Cam: red 2, pairs3|Ada hugger Cam: rød toer og tre par"
            "|a chặt c heo đỏ 3 đôi thông|Ada chặt heo đỏ, ba đôi thông của Cam"
            "|ada chat heo do 3 doi thong cam",
            Line("chops", "Ada", names=("Cam",), things=("red_2", "pairs3")),
        ),
        (
            "Cam caught with: two black 2s, a quad|Cam: thối 2 heo đen, tứ quý"
            "|Cam sitter igjen med to svarte toere, fire like",
            Line("caught", "Cam", things=("black_2", "black_2", "quad")),
        ),
        (
            "Cam caught with: quad, 2H|Cam thối: tứ quý, heo cơ",
            Line("caught", "Cam", ("2H",), things=("quad",)),
        ),
        ("Cam caught with: nothing|Cam thối: không|Cam tatt med: ingenting", Line("caught", "Cam")),
        (
            "Cam pays Ada: 0.5|Cam betaler Ada 0,5 poeng|Cam trả Ada: 0,5",
            Line("pays", "Cam", names=("Ada",), points=(0.5,)),
        ),
        ("Cam pays for all|Cam betaler for alle|Cam đền", Line("pays_for_all", "Cam")),
        ("Frozen: Cam|Frosset Cam|Cóng: Cam|Cam cóng", Line("frozen", names=("Cam",))),
        ("Instant win: Ada|Direkte seier: a|Tới trắng Ada", Line("instant_win", names=("Ada",))),
        (
            "Points: Ada +4, Cam -4|Poeng: a 4 c −4|Điểm: Ada+4; Cam: –4",
            Line("points", names=("Ada", "Cam"), points=(4, -4)),
        ),
        (
            "Points: -2,1,1,0|Points -2 +1 +1 0|Poeng: -2,0 1 1 0",
            Line("points", points=(-2, 1, 1, 0)),
        ),
        (
            "Order: Ada, Cam = Eli, Bo|Rekkefølge: a c=e b|Thứ tự a > c = e > b",
            Line("order", names=PLAYERS, places=(1, 2, 2, 4)),
        ),
    ],
)
def test_each_line_is_read_in_three_languages_and_without_accents(spellings, line):
    for text in spellings.split("|"):
        assert read(text) == read(unaccented(text)) == line, text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada chops Cam: K K", "nothing that a chop is paid for"),
        ("Ada chops Cam: nothing", "nothing that a chop is paid for"),
        ("Ada chops Ada: quad", "on both sides"),
        ("Ada chops Cam", 'as "Ada chops Cam: red 2"'),
        ("Ada chops Cma: quad", "did you mean Cam"),
        ("Cam caught with: qaud", 'did you mean "quad"'),
        ("Cam caught with: " + "quad, " * 33, "over the limit"),
        ("Cam pays Ada: -5", "no minus"),
        ("Cam pays Ada: 5 kr", "not a number of points"),
        ("Points: Ada - 4, Cam - 4", "could be a minus"),
        ("Instant win: Ada, Cam", "one instant win"),
        ("Order: Ada = Ada", "there twice"),
    ],
)
def test_a_line_that_is_not_clear_is_refused(text, cause):
    with pytest.raises(TrettenError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "name", ["Diễm", "Công", "Công Minh", "Thu Tú", "Thanh Trà", "Points", "Stake", "Frozen"]
)
def test_a_name_that_is_a_keyword_still_makes_moves(name):
    players = (name, "Lan")
    short = name.split()[0]
    for text in (f"{name}: 7", f"{unaccented(name)} 7", f"{unaccented(short)}: 7"):
        assert read(text, players) == Line("play", name, ("7?",))
    assert read(f"{name} trả Lan: 5", players) == Line("pays", name, names=("Lan",), points=(5,))
    assert read("Cóng: Lan", players) == Line("frozen", names=("Lan",))
    assert read("Điểm: 4 4", players) == Line("points", points=(4, 4))


def test_points_that_could_be_a_players_cards_are_refused():
    with pytest.raises(TrettenError, match="could be points, or a play by Diễm"):
        read("Diem: 4 -4", ("Diễm", "Lan"))


@pytest.mark.parametrize(
    ("lines", "hands"),
    [
        ("Order: a c e b|Bo thối: heo|Frozen: Bo|Points: 1 1 -1 -1", 1),
        ("Ada chops Bo: quad|Frozen: Eli, Bo|Order: a c", 1),
        ("Order: a c e b|Instant win: Cam", 2),
        ("Instant win: Cam|Winner: Cam", 2),
        ("Instant win: Cam|Points: -1 3 -1 -1|Cam pays Bo: 1", 1),
        ("Points: 3 -1 -1 -1|Points: 3 -1 -1 -1", 2),
        ("Order: a c = e b|Order: a c e b", 2),
        ("Ada: 3S|Instant win: Cam|Cam takes back|Cam: 4S", 1),
    ],
)
def test_which_lines_begin_a_hand(tretten, store, lines, hands):
    text = SEATED + lines.replace("|", "\n")
    (game,) = games(text)
    tretten("record", input=text)
    assert len(game.hands) == len(store.load("last").hands) == hands


def test_scoring_holds_on_either_side_of_the_rules_and_is_kept():
    headers = [
        "Stake: 5 kr|Scoring: points|Rules: mien-nam",
        "",
        "Rules: southern",
        "Rules: dem-la",
        "Tính điểm: nhất nhì ba bét|Cược: none",
        'Rules: {"scoring": "cards-left"}',
    ]
    text = "".join(f"Game: {n}|{each}|{SEATED}Winner: Ada|" for n, each in enumerate(headers))
    schemes = [game.rules.scheme for game in games(text.replace("|", "\n"))]
    assert [(each.name, each.stake) for each in schemes] == [
        *[("points", 5)] * 3, ("count-cards", 5), ("places", None), ("cards-left", None),
    ]  # fmt: skip


def test_the_scoring_cannot_change_after_the_first_hand():
    (error,) = games(f"{SEATED}Stake: 5\nWinner: Ada\nStake: 5\nStake: 6\n")
    assert error.line == 5
    assert "tretten correct GAME @1" in str(error)


@pytest.mark.parametrize("text", ['preset = "points"', '[scoring]\npreset = "points"'])
def test_the_scoring_may_be_a_file_beside_the_sheet(tmp_path, text):
    (tmp_path / "ours.toml").write_text(f'{text}\nunit = "đ"', "utf-8")
    (tmp_path / "a.txt").write_text(f"Scoring: ours.toml\n{SEATED}Winner: Ada")
    (game,) = read_games(tmp_path / "a.txt")
    assert game.rules.scoring == {"preset": "points", "unit": "đ"}


@pytest.mark.parametrize(
    "above",
    [
        'Scoring: {"places": [5, 3, 1, 0, 0], "per_card": 0}\nStake: 0,5 kr',
        '"Scoring: {""places"": [5, 3, 1, 0, 0], ""per_card"": 0}",,,,\n"Stake: 0,5 kr",,,,',
        'Scoring:,"{""places"": [5, 3, 1, 0, 0], ""per_card"": 0}",,,\nStake:,0.5 kr,,,',
    ],
)
def test_the_scoring_may_stand_above_a_spreadsheets_header(above):
    (game,) = games(f"{above}\nAda,Cam,Eli,Bo,Vy\n0,1,2,3,4\n")
    assert (points(game), game.rules.scheme.stake) == ([[5, 3, 1, 0, 0]], 0.5)


def test_games_with_no_id_are_told_apart_by_their_points():
    firsts = ["Points: 1 -1 0 0", "Points: 2 -2 0 0", "Instant win: Ada", "Order: a = c"]
    assert len({games(SEATED + each)[0].id for each in firsts}) == len(firsts)


def test_the_sample_log_opens_whole():
    (game,) = read_games(SAMPLE)
    assert (game.fingerprint, replay(game).findings) == ("b1ab6dc119d7", [])
    assert points(game) == [[7.5, 1, -3.5, -5], [1, -5, 4, 0], [-4, -4, -4, 12], [1.5, 0, -1.5, 0]]


@pytest.mark.parametrize("form", ["jsonl", "sheet", "csv"])
def test_the_score_survives_an_export_and_keeps_to_its_own_game(store, form):
    files = (SAMPLE, FIXTURES / "evening.txt", FIXTURES / "tet.txt")
    written = [game for file in files for game in read_games(file)]
    stored = [store.load(each.game) for each in store.import_games(written)]
    again = games(b"".join(exported(stored, form, set())).decode())
    assert [score_of(replay(game)) for game in again] == [score_of(replay(g)) for g in written]


@needs_cases
def test_a_real_keepers_totals():
    evenings = read_games(CASES / "scores" / "big-two-2013.txt")
    rows = csv.DictReader((CASES / "scores" / "big-two-2013.totals.csv").read_text().splitlines())
    published = {row["Player"]: int(row["Points"]) for row in rows}
    assert len(published) == 20
    assert added_up(score_of(replay(game)).totals for game in evenings) == published


@needs_cases
def test_another_score_keepers_answers():
    hands = read_games(CASES / "scores" / "scorecard.txt")
    expected = json.loads((CASES / "scores" / "scorecard.expected.json").read_bytes())
    assert {game.id: score_of(replay(game)).totals for game in hands} == expected
