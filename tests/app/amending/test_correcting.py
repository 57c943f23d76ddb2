"""Corrections of a hand's result and of whole hands, and how their findings are compared."""

import io
from random import Random

import pytest

from tests.stores import CLEAN_LOG, moves_of, put, put_file
from tretten_replay import TrettenError, replay
from tretten_replay.formats.files import read_file
from tretten_replay.game.record.summary import hand_dates

NAMES = ("Ada", "Bo", "Cam")
THREE_HANDS = "Result: 0 3 5\nHand\nWinner: Bo\nLoser: Ada\nHand\nResult: 2 6 0"


def put_sheet(store, body):
    text = f"Game: g\nDate: 2026-03-14\nPlayers: {', '.join(NAMES)}\n{body}\n"
    store.import_games(read_file(io.BytesIO(text.encode()), "g.txt"))


def hands_of(store):
    return replay(store.load("g")).hands


def winners(store):
    return [None if hand.winner is None else hand.players[hand.winner] for hand in hands_of(store)]


@pytest.mark.parametrize("at", ["2", "2.0", "@4", "seq4", " SEQ4 "])
def test_a_result_replaces_all_the_lines_of_the_old_one(store, at):
    put_sheet(store, THREE_HANDS)
    done = store.correct("g", at, "Result: Ada 0, Bo 4, Cam 7")
    assert (done.was, done.now) == (("Order: Bo", "Loser: Ada"), ("Result: Ada 0, Bo 4, Cam 7",))
    assert [hand.left for hand in hands_of(store)] == [(0, 3, 5), (0, 4, 7), (2, 6, 0)]
    assert (len(hands_of(store)[1].record.entries), done.open) == (1, 0)
    assert [each.winner for each in store.summaries()] == [0, 0, 2]


def test_several_lines_replace_one_and_can_be_replaced_again(store):
    put_sheet(store, THREE_HANDS)
    store.correct("g", "1", "Winner: Cam", "Loser: Bo")
    assert hands_of(store)[0].outcome[1:4] == (2, (2,), (1,))
    with pytest.raises(TrettenError, match="changes nothing"):
        store.correct("g", "1", "winner cam", "loser bo")
    assert store.correct("g", "1", "Winner: Bo").open == 0
    assert hands_of(store)[0].outcome[1:4] == (1, (1,), ())


def test_a_second_result_beside_the_deal_goes_too(store):
    put_sheet(store, THREE_HANDS)
    assert store.correct("g", "1.0", "Result: 4 0 1", insert=True).open == 1
    done = store.correct("g", "1", "Dealer: Cam", "Result: 4 0 2")
    assert ([each.code for each in done.removed], done.open) == (["wrong_result"], 0)
    hand = hands_of(store)[0]
    assert (hand.record.deal.dealer, hand.left, len(hand.record.entries)) == (2, (4, 0, 2), 1)


def test_the_seats_and_the_result_change_together(store):
    put_sheet(store, "Result: 0 3 5")
    done = store.correct("g", "1", "Players: Ada, Bo, Cam, Eli", "Result: 3 3 3 0")
    assert (winners(store), done.now[-1]) == (["Eli"], "Result: Ada 3, Bo 3, Cam 3, Eli 0")


@pytest.mark.parametrize("body", ["Hand\nDealer: Bo", "Ada: 3\nBo: 4\n...", "Hand\nEnd"])
def test_a_hand_with_no_result_gets_one(store, body):
    put_sheet(store, f"{body}\nHand\nWinner: Cam")
    assert store.correct("g", "1", "Winner: Ada").open == 0
    assert winners(store) == ["Ada", "Cam"]


@pytest.mark.parametrize("ruling", ["", "Stands\n", "Bo takes back\n"])
def test_moves_that_stop_short_need_a_gap_before_the_result(store, ruling):
    put_sheet(store, f"Ada: 3\nBo: 4\n{ruling}Hand\nWinner: Cam")
    with pytest.raises(TrettenError, match="stop before anyone is out"):
        store.correct("g", "1", "Winner: Ada")
    assert winners(store) == [None, "Cam"]
    assert store.correct("g", "1", "...", "Winner: Ada").open == 0
    assert winners(store) == ["Ada", "Cam"]


def test_the_moves_decide_a_hand_that_was_played_out(store):
    (imported,) = put_file(store, CLEAN_LOG)
    hand = replay(store.load("clean")).hand(1)
    with pytest.raises(TrettenError, match="the moves of hand 1 decide"):
        store.correct("clean", "1", f"Winner: {hand.players[hand.losers[0]]}")
    assert store.load("clean").fingerprint == imported.fingerprint
    store.correct("clean", "1.52", f"Winner: {hand.players[hand.losers[0]]}", insert=True)
    done = store.correct("clean", "1", f"Winner: {hand.players[hand.winner]}")
    assert ([each.code for each in done.removed], done.open) == (["wrong_result"], 0)


def test_a_result_that_was_taken_back_does_not_take_its_successor_along(store):
    put_sheet(store, "Winner: Ada")
    store.ruling("g", "@3", "taken_back")
    store.correct("g", "1", "Winner: Bo")
    assert winners(store) == ["Bo"]


def test_a_deleted_hand_leaves_the_next_its_seats_and_its_day(store):
    later = "Date: 2026-03-15\nPlayers: Cam, Bo, Eli\nHand\nWinner: Eli\nMisdeal\nHand\nWinner: Cam"
    put_sheet(store, f"Winner: Ada\n{later}")
    assert [hand.void for hand in hands_of(store)] == [False, True, False]
    store.correct("g", "2", delete=True)
    assert winners(store) == ["Ada", "Cam"]
    assert [hand.void for hand in hands_of(store)] == [False, False]
    assert hands_of(store)[1].players == ("Cam", "Bo", "Eli")
    assert hand_dates(store.load("g")) == ["2026-03-14", "2026-03-15"]


@pytest.mark.parametrize("at", ["2", "2.0", "@4"])
@pytest.mark.parametrize("result", ["", "Loser: Bo\n"])
def test_deleting_a_misdeal_does_not_void_the_hand_before(store, at, result):
    put_sheet(store, f"Winner: Ada\nHand\n{result}Misdeal\nHand\nWinner: Cam")
    assert "hand void" in store.correct("g", at, delete=True).was[-1]
    assert [hand.void for hand in hands_of(store)] == [False, False]


def test_a_missed_hand_with_its_own_seats_leaves_the_next_as_it_was(store):
    put_sheet(store, THREE_HANDS)
    store.correct("g", "2", "Hand", "Players: Eli, Ada", "Winner: Eli", insert=True)
    assert winners(store) == ["Ada", "Eli", "Bo", "Cam"]


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_corrections_to_hands_does_what_it_would_do_to_a_list(store, seed):
    random = Random(seed)
    put_sheet(store, THREE_HANDS)
    expected = ["Ada", "Bo", "Cam"]
    for _ in range(12):
        at = random.randrange(len(expected))
        winner, loser = random.sample([name for name in NAMES if name != expected[at]], 2)
        lines = [f"Winner: {winner}", f"Loser: {loser}"][: random.randint(1, 2)]
        how = random.choice(["replace", "insert", "delete"][: 2 + (len(expected) > 1)])
        if how == "delete":
            store.correct("g", str(at + 1), delete=True)
            del expected[at]
        elif how == "insert":
            store.correct("g", str(at + 1), "Hand", *lines, insert=True)
            expected.insert(at, winner)
        else:
            store.correct("g", f"{at + 1}{random.choice(['', '.0'])}", *lines)
            expected[at] = winner
        assert winners(store) == expected
    assert replay(store.load("g")).findings == []
    assert all(each.ok for each in store.verify())


def test_a_note_and_a_ruling_take_a_hands_number(store):
    put_sheet(store, THREE_HANDS)
    store.note("g", "close", at="2")
    store.ruling("g", "3", "hand_void")
    assert store.load("g").events[-2].of == 4
    assert [hand.void for hand in hands_of(store)] == [False, False, True]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda s: s.correct("test", "@1", "Ada: 3S"), "in no hand"),
        (lambda s: s.correct("test", "seq1", "Title: Hytta", "Winner: Ada"), "in no hand"),
        (lambda s: s.correct("test", "@1", "# first", "..."), "in no hand"),
        (lambda s: s.correct("test", "@2", "Ada: 3S", insert=True), "before the first deal"),
        (lambda s: s.correct("test", "@2", delete=True), "before the first deal"),
        (lambda s: s.correct("test", "1.0", delete=True), "before the first deal"),
        (lambda s: s.correct("test", "1", "Cam: 5D"), r"such as 1\.1"),
        (lambda s: s.correct("test", "1", delete=True), "has moves"),
        (lambda s: s.correct("test", "1", "Winner: Ada", insert=True), '"Hand" first'),
        (lambda s: s.correct("test", "1.0", "Ada: 3D", "Winner: Ada"), "one at a time"),
        (lambda s: s.correct("test", "2", "Winner: Ada"), "only hand 1"),
        (lambda s: s.ruling("test", "1", "stands"), "only be ruled hand_void"),
        (lambda s: s.ruling("test", "1", "taken_back"), "only be ruled hand_void"),
    ],
)
def test_what_would_misplace_a_move_is_refused(store, attempt, message):
    fingerprint = put(store, "0 3S; 1 4S").fingerprint
    with pytest.raises(TrettenError, match=message):
        attempt(store)
    assert (store.load("test").fingerprint, moves_of(store)) == (fingerprint, "0 3S; 1 4S")


def test_a_missed_first_hand_can_be_put_in_on_purpose(store):
    put(store, "0 3S; 1 4S")
    store.correct("test", "@1", "Hand", "Ada: 3S")
    assert (moves_of(store), moves_of(store, hand=2)) == ("0 3S", "0 3S; 1 4S")


@pytest.mark.parametrize(
    ("at", "line"),
    [
        ("@1", "Players: Ada, Bo, Kim"),
        ("@1", "Players: Ådå, BO, Cám"),
        ("1.0", "Players: Ada, Bo, Kim"),
        ("1.2", "Bo: 6H"),
    ],
)
def test_a_foul_that_is_worded_anew_is_neither_removed_nor_caused(store, at, line):
    put_sheet(store, "Ada: 4D\nBo: 5H\nCam: 5S")
    before = replay(store.load("g")).findings
    done = store.correct("g", at, line)
    assert replay(store.load("g")).findings[0].message != before[0].message
    assert (done.removed, done.caused, done.open) == ((), (), 1)


def test_a_wrong_dealer_and_a_wrong_result_survive_a_renaming_too(store):
    put_sheet(store, "Result: 0 3 5\nHand\nDealer: Bo\nWinner: Cam\nResult: 0 1 2")
    done = store.correct("g", "@1", "Players: Eve, Kim, Liv")
    assert (done.removed, done.caused, done.open) == ((), (), 2)


def test_a_play_that_is_corrected_into_another_foul_shows_both(store):
    put_sheet(store, "Ada: 4D\nBo: 5H\nCam: 5S")
    done = store.correct("g", "1.3", "Cam: 4C")
    assert [each.code for each in done.removed + done.caused] == ["too_low", "too_low"]
