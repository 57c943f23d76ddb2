from random import Random

import pytest

from tests.random_games import PRESETS, legal_game, with_slip, worsened
from tests.tables import FIXTURES, events_of, game_of, log_text, played
from tests.views.games import fixture
from tretten_replay import replay
from tretten_replay.views.story import Story, flagged_stops, trick_stops


def lines_of(result, hand=1):
    return Story(result).lines(result.hand(hand))


def said(result):
    return [(line.move, remark.text) for line in lines_of(result) for remark in line.remarks]


def correction(of, *events, **fields):
    return {"type": "correction", "of": of, "events": list(events), **fields}


def play(seat, *cards):
    return {"type": "play", "seat": seat, "cards": list(cards)}


@pytest.mark.parametrize("seed", range(30))
def test_every_move_trick_and_finding_is_told_once(seed):
    random = Random(seed)
    events, _ = legal_game(PRESETS[seed % 3], 2 + seed % 7, seed)
    for kind in ("pass", "pass", "rank"):
        events = with_slip(events, kind, random)
    result = replay(game_of(worsened(events, random, suits=0.2, passes=seed % 2)))
    hand, lines = result.hand(1), lines_of(result)
    assert [line.move for line in lines if line.move] == list(range(1, hand.moves + 1))
    assert [line.seat for line in lines if line.kind == "won"] == list(hand.tricks)
    told = [(line.move, r.text) for line in lines for r in line.remarks if r.kind == "finding"]
    assert told == [(each.move, f"{each.message} [{each.code}]") for each in result.findings]


def test_a_play_out_of_turn_that_ends_a_trick_begins_the_next():
    lines = lines_of(played("0 3S; 1 -; 0 9D"))
    assert [(line.kind, line.trick) for line in lines] == [
        ("play", 1),
        ("pass", 1),
        ("won", 1),
        ("play", 2),
    ]


def test_a_harmless_pass_stays_with_the_trick_before_it():
    lines = lines_of(played("0 3S; 1 -; 2 -; 3 -; 2 -; 0 4S"))
    assert [line.trick for line in lines if line.move] == [1, 1, 1, 1, 1, 2]
    assert trick_stops(lines) == [0, 1, 6]


def test_what_is_said_beside_a_move():
    taken_back = {"type": "ruling", "of": 5, "decision": "taken_back"}
    result = played("0 3S; 2 9D; 3 4D", taken_back, "gap; 1 KS", implied_passes=True)
    asides = [line.aside for line in lines_of(result) if line.move]
    assert asides == ["12 left", "implied", "12 left", "taken back", "≤12 left"]
    assert [text for _, text in said(result)] == [
        "Đông's 4♦ does not beat Cam's 9♦: 4 ranks below 9 (settled by a ruling) [too_low]",
        "Ruling: taken back",
    ]


@pytest.mark.parametrize(
    ("events", "move", "text"),
    [
        ([play(1, "6H")], 2, 'was "Bjørn: 5♥"'),
        ([], None, 'deleted "Bjørn: 5♥"'),
        ([play(1, "5H"), {"type": "pass", "seat": 2}], 3, 'added "Cam: pass"'),
    ],
)
def test_a_correction_says_what_it_changed(events, move, text):
    result = played("0 3S; 1 5H", correction(4, *events, by="Cam", reason="a\nslip"))
    assert said(result) == [(move, f"Corrected by Cam: {text} (a slip)")]


def test_a_second_correction_changes_the_first():
    result = played("0 3S", play(7, "5H"), correction(4, play(1, "6H")), correction(4))
    assert [text for _, text in said(result)] == [
        'Corrected: was "seat 7: 5♥"',
        'Corrected: deleted "Bjørn: 6♥"',
    ]


def test_a_note_goes_to_its_move_or_stays_where_it_was_written():
    late = {"type": "note", "of": 3, "text": "bold"}
    result = played("0 3S; 1 5H", {"type": "note", "text": "tea"}, "2 -; deal; 0 3S", late)
    notes = [(line.position, r.text) for line in lines_of(result) for r in line.remarks]
    assert notes == [(1, "bold"), (2, "tea")]
    assert not any(line.remarks for line in lines_of(result, hand=2))


def test_a_ruling_on_the_game_belongs_to_no_hand():
    story = Story(played("0 3S", {"type": "ruling", "of": 1, "decision": "game_void"}))
    assert [remark.text for remark in story.remarks] == ["Ruling: the game is void"]


def test_a_fault_of_the_file_stands_beside_its_move():
    events = events_of("0 3S; 1 5H; 2 -")
    events[3]["seq"] = 9
    result = replay(game_of(events))
    assert said(result) == [(2, "this event is numbered 9, but 4 should come next [bad_sequence]")]
    assert flagged_stops(lines_of(result)) == [2]


@pytest.mark.parametrize(("shown", "outcome"), [("7S", "it does"), ("7C 7D", "it does not")])
def test_an_undecided_move_says_when_later_cards_settle_it(shown, outcome):
    ((move, text),) = said(played(f"0 3S; 1 -; 2 -; 3 7H; 0 7?; 2 shows {shown}"))
    assert (move, text.split(". ")[1]) == (5, f"Cards seen later show that {outcome}")


@pytest.mark.parametrize(
    ("name", "position", "caption"),
    [
        ("disputed", (1, 0), "Ada to open."),
        ("disputed", (1, 7), "Đông wins the trick and leads."),
        ("disputed", (1, 11), "Đông to beat Cam's 5♠."),
        ("disputed", (1, 51), "Đông wins, then Ada and Cam. Bjørn loses with 1 card."),
        ("sparse", (1, 0), "Nobody has opened yet."),
        ("sparse", (2, 0), "Bjørn wins. Cam loses with 7 cards."),
    ],
)
def test_captions(name, position, caption):
    result = fixture(name)
    assert Story(result).scene(result.hand(position[0]), position[1]).caption == caption


@pytest.mark.parametrize(
    ("hand", "move", "seats"),
    [
        (1, 20, [("≤10", ""), ("≤8", ""), ("≤7", ""), ("≤8", "")]),
        (1, 25, [("0", "out 1st"), ("3", ""), ("5", "loses"), ("2", "")]),
        (2, 0, [("4", ""), ("0", "out 1st"), ("7", "loses"), ("2", "")]),
        (3, 0, [("≤17", ""), ("≤17", ""), ("0", "out 1st")]),
    ],
)
def test_counts_are_bounds_until_a_result_gives_them(hand, move, seats):
    result = fixture("sparse")
    scene = Story(result).scene(result.hand(hand), move)
    assert [(seat.left, seat.status) for seat in scene.seats] == seats


def test_a_seat_has_its_state_apart_from_the_words_for_it():
    result = fixture("disputed")
    story, hand = Story(result), result.hand(1)
    assert [seat.state for seat in story.scene(hand, 9).seats] == ["passed", *["playing"] * 3]
    assert [seat.state for seat in story.scene(hand, 51).seats] == ["out", "loses", "out", "out"]
    assert tuple(line.seat for line in story.lines(hand) if line.went_out) == hand.order


def test_the_story_tells_what_bears_on_the_score(tretten):
    told = tretten("replay", FIXTURES / "stakes.txt").stdout
    for line in (
        "Tú chops Lan: a red 2",
        "Minh is caught with a black 2",
        "Lan wins, then Tú. Vy is frozen.",
        "Minh wins at once, on the deal.",
        "Points: Lan -4, Minh +12, Tú -4, Vy -4",
    ):
        assert line in told
    assert "black" not in tretten("replay", FIXTURES / "stakes.txt", "--as", "Lan").stdout
    assert "black" in tretten("replay", FIXTURES / "stakes.txt", "--as", "Minh").stdout


@pytest.mark.parametrize(
    ("places", "said"),
    [
        ([1, 2, 2, 4], "Ada wins. Bjørn and Cam share 2nd place. Đông loses."),
        ([1, 1, 3, 4], "Ada and Bjørn share 1st place. Đông loses."),
        ([1, 2, 3, 3], "Ada wins, then Bjørn. Cam and Đông lose."),
    ],
)
def test_a_tie_is_told(places, said):
    result = played({"type": "hand_over", "places": places})
    assert Story(result).of_hand(result.hands[0]).result == said


@pytest.mark.parametrize("shown", [["replay"], ["replay", "--html", "-"], ["audit"]], ids=" ".join)
def test_a_new_seating_is_not_shown_as_somebodys_note(tretten, shown):
    header = {"type": "note", "text": "Players: Ada, Cam", "meta": {"header": True}}
    events = events_of("0 3S", header, {"type": "note", "text": "in the rain"})
    told = tretten(*shown, "-", input=log_text(events)).stdout
    assert ("in the rain" in told, "Players: Ada, Cam" in told) == (True, False)
