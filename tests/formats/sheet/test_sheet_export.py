import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets import PLAYERS, outcomes, sheet_game, story
from tests.tables import FIXTURES, events_of, game_of, log_text
from tretten_replay import read_games, simulate
from tretten_replay.formats.reading import InputFile
from tretten_replay.formats.sheet.export import sheet_text
from tretten_replay.formats.sheet.reader import read_sheet
from tretten_replay.game.record.replay import replay
from tretten_replay.text.safe import UNSAFE

HOSTILE = [
    "=1+1", "[/bold]", "O'Neil; DROP", "\x1b[31mred", "a, b", "x: y", "#1", '"q"', "two\nlines",
    "Hand", "Winner", "P", "7", "Ada has", " pad ", "Bo and Co", "back\\slash", "...", "undo",
    "ada", "- x", "e\u0301", "Ada takes back", "End", "Game", "Ace",
]  # fmt: skip


def lost_from(game):
    lost = set()
    sheet_text(game, lost)
    return lost


def read_back(game):
    text = sheet_text(game, set())
    assert not UNSAFE.search(text.replace("\n", ""))
    (again,) = read_sheet(enumerate(text.splitlines(), 1), InputFile("again.txt"))
    return again


def moves(game):
    """A pass is the same move whether it is written or implied."""
    return [[move.strip("()") for move in hand] for hand in story(game)]


def findings(game):
    return [(each.code, each.hand, each.move, each.settled) for each in replay(game).findings]


def assert_survives(game):
    again = read_back(game)
    assert (again.id, again.date, again.rules.options) == (game.id, game.date, game.rules.options)
    assert (moves(again), outcomes(again)) == (moves(game), outcomes(game))
    assert findings(again) == findings(game)


@pytest.mark.parametrize(
    "path",
    [*sorted(FIXTURES.glob("*.jsonl")), *sorted(FIXTURES.glob("*.txt"))],
    ids=lambda path: path.name,
)
def test_examples_come_back(path):
    for game in read_games(path):
        assert_survives(game)


@pytest.mark.parametrize(
    "rules", ["tretten", "tien-len", {"preset": "southern", "ending": "first_out"}]
)
@pytest.mark.parametrize("players", range(2, 9))
def test_simulated_games_come_back_whole(rules, players):
    (game,) = simulate(hands=2, players=players, rules=rules, seed=players)
    assert_survives(game)
    assert lost_from(game) == set()


@settings(max_examples=60)
@given(st.lists(st.sampled_from(HOSTILE), min_size=3, max_size=3, unique=True))
def test_any_name_note_title_or_id_comes_back(texts):
    result = {"type": "hand_over", "order": [1, 0], "losers": [2], "left": [0, 0, 3, 1]}
    events = events_of(
        "0 3S; 1 -; 2 9?; 1 shows 4H; gap; 1 2?",
        {"type": "ruling", "of": 5, "decision": "taken_back"},
        result,
        *({"type": "note", "text": text.strip()} for text in texts),
        dealer=1,
        hands=["3S", "", "9H"],
    )
    events[0] |= {"players": [*texts, "Ada"], "id": texts[0], "title": texts[1]}
    game = game_of(events)
    assert_survives(game)
    again = read_back(game)
    assert again.started.title == texts[1]
    assert [each.text for each in again.events if each.type == "note"] == [t.strip() for t in texts]


def test_it_says_what_a_sheet_cannot_carry():
    (game,) = read_games(FIXTURES / "disputed.jsonl")
    assert {"the seal", "what was corrected"} <= lost_from(game)


def test_it_names_a_hand_that_reads_back_otherwise():
    wrong_winner = game_of(events_of("0 3S; 1 -; 2 -; 3 -; 2 won; 2 9H; deal; 0 3S; 2 won"))
    assert "the exact moves or result of hand 2" in lost_from(wrong_winner)


def test_passes_that_a_written_trick_winner_implies_are_kept():
    game = game_of(events_of("0 3S; 0 won", implied_passes=True))
    assert story(read_back(game)) == [["Ada 3S", "Bjørn -", "Cam -", "Đông -"]]


def test_rulings_come_back():
    assert_survives(sheet_game(f"{PLAYERS}|Ada: 3|9|4|Stands|3|Đông takes back|Hand|Misdeal"))


@pytest.mark.parametrize("form", ["sheet", "csv"])
@pytest.mark.parametrize(
    "lines",
    [
        "Ada 3S|4|Ada takes back|Cam 5",
        "Ada 3S|4|5|6|Ada 7|Ada takes back|Ada takes back",
        "Ada 3S|4|Stands|5",
        "Ada 3S|Winner: Cam",
        "Result: 0 1 2 3|Loser: Cam|Stands",
        "Ada 3S|Misdeal|Cam shows 4S",
        "Ada 3S|4|Hand|Dealer: Bjørn",
        "Ada 3S|Hand|Dealer: Bjørn|Hand|Players: Ada, Cam|Ada 3S",
        "Language: no|Ada 3S|KD",
    ],
)
def test_a_games_own_export_is_already_stored(tretten, form, lines):
    tretten("import", "-", input=f"{PLAYERS}|{lines}".replace("|", "\n"))
    exported = tretten("export", "--format", form).stdout_bytes
    (again,) = tretten("import", "-", "--json", input=exported).objects
    assert again["outcome"] == "unchanged"


@pytest.mark.parametrize("form", ["sheet", "csv"])
def test_a_note_that_only_keeps_a_header_is_left_out(tretten, form):
    header = {"type": "note", "text": "Players: Ada, Cam", "meta": {"header": True}}
    events = events_of("0 3S", header, {"type": "note", "text": "rain"})
    tretten("import", "-", input=log_text(events))
    exported = tretten("export", "--format", form).stdout
    assert ("rain" in exported, "Ada, Cam" in exported) == (True, False)


@pytest.mark.parametrize("lang", ["en", "no", "vi"])
def test_sheets_pasted_into_one_file_keep_their_own_stakes(lang):
    settings = "Rules: southern\nScoring: count-cards\nStake: 2.5 kr", "Rules: mien-nam"
    texts = [f"Game: g{n}\nPlayers: Ada, Cam\n{s}\nResult: 0 4" for n, s in enumerate(settings)]
    games = [next(read_sheet(enumerate(t.splitlines(), 1), InputFile("one.txt"))) for t in texts]
    pasted = "".join(sheet_text(game, set(), lang) for game in games)
    again = read_sheet(enumerate(pasted.splitlines(), 1), InputFile("all.txt"))
    assert [each.rules.options for each in again] == [each.rules.options for each in games]
