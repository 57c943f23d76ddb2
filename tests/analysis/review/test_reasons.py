from itertools import permutations
from random import Random

import pytest

from tests.tables import NAMES
from tretten_replay import replay, simulate
from tretten_replay.analysis.review.player_view import PlayerView, Situation, situation_of
from tretten_replay.analysis.review.reasons import Reasons
from tretten_replay.game.cards import suitless
from tretten_replay.game.legal_moves import combinations_in
from tretten_replay.game.rules.rulebook import rulebook

FULL = "3S 4S 5S 6S 7H 8S 9S 10S JH QS KS AH 2H"
RUN = "4S 4H 5S 5H 6S 6H"


def cards(text):
    return tuple(each if each[-1] in "SHCD" else each + "?" for each in text.split())


def reasons(held, table, left, rules="tretten", goal="first"):
    """Bjørn played the table. With a `left` of 0 he went out on it, and Cam plays on."""
    rules, counts = rulebook(rules), (len(cards(held)), left, 9)
    view = PlayerView(0, rules.sort(cards(held)), counts, 0, cards(table), owner=1)
    return Reasons(view if left else view._replace(absent=2, order=(1,)), rules, NAMES, goal)


@pytest.mark.parametrize(
    ("held", "table", "left", "played", "best", "reason"),
    [
        ("5S 5H", "", 9, "5S", "5S 5H", "misses going out at once"),
        ("5S 6S 7S 9S", "4S", 9, "6S", "9S", "breaks up your only straight"),
        ("5S 6S 7S 8S JS", "4S", 9, "5S", "JS", "cuts short your straight from 5 to 8"),
        ("5S 6S 7S 9S 10S JS", "4S", 9, "6S", "", "breaks up your straight from 5 to 7"),
        ("5S 5H 9S", "4S", 9, "5S", "9S", "breaks up your pair of 5s"),
        ("9S AS AH", "4S", 9, "AS", "9S", "breaks up your pair of aces"),
        ("5S 5H 5C 9S", "4S", 9, "5S", "", "breaks up your three 5s"),
        ("5S 9S 9H", "", 1, "5S", "9S 9H", "leads a single when Bjørn has 1 card left"),
        ("5S 9S KS", "4S", 1, "5S", "KS", "plays lower than it could when Bjørn has 1 card left"),
        ("5S 9S", "4S", 2, "", "9S", "does nothing to stop Bjørn, who has 2 cards left"),
        ("5S 9S", "4S", 9, "", "5S", "keeps the 5♠, which goes with no other card"),
        ("5 8", "4", 0, "", "8", "keeps an 8, which goes with no other card"),
        ("5S 9S 2S", "4S", 9, "2S", "5S", "spends your highest card, the 2♠"),
        ("5 9 K", "4", 9, "K", "5", "spends your highest card, a king"),
        ("5S 9S 2S", "4S", 9, "5S", "2S", "is easier to beat than the 2♠"),
        ("5S 5D 9S", "4S", 9, "5D", "5S", "gives up a higher suit than it has to"),
        ("5 5S 9S", "4S", 9, "5", "5S", "holds on to the 5♠"),
        ("4 9 K", "", 9, "9", "4", "keeps a 4, which will be harder to get rid of"),
        ("4 5 6 J J", "", 1, "4 5 6", "J J",
         "leads a straight of three while you still hold J J"),
        ("4 9 A 2", "K", 9, "A", "", "spends an ace, which could win the lead later"),
        ("7 9 Q Q", "", 9, "Q Q", "7", "keeps a 7, which goes with no other card"),
        ("5 6 7 8 K", "", 9, "5 6 7 8", "5 6 7", "spends an 8, which the better lead keeps"),
        ("4 5 5 9", "3 3", 9, "", "5 5", "misses the chance to get rid of two cards"),
        ("4S 5S 6S 2S 2D", "", 9, "4S 5S 6S", "2S 2D",
         "misses a way out: nothing beats 2♠ 2♦, and 4♠ 5♠ 6♠ can then be led"),
        ("3S 5S 6S 7S", "", 9, "3S", "5S 6S 7S", "gets rid of 1 card where 3 could go"),
    ],
)  # fmt: skip
def test_why_a_move_is_worse(held, table, left, played, best, reason):
    assert reasons(held, table, left).against(cards(played), cards(best))[1] == reason


@pytest.mark.parametrize(
    ("held", "table", "left", "goal", "played", "best", "reason"),
    [
        ("4S 2H", "KS", 2, "points", "", "2H",
         "risks being caught with the 2♥, which would cost 2 points"),
        ("4 2", "K", 0, "points", "", "2",
         "risks being caught with a 2, which would cost at least 1 point"),
        ("4S 2H", "KS", 9, "points", "", "2H", "gives up the fight for the lead"),
        ("4S 2H", "KS", 0, "place", "", "2H", "gives up the fight for the lead"),
        (f"{RUN} 9S", "", 1, "points", "9S", RUN,
         "risks being caught with three pairs, which would cost 3 points"),
        (FULL, "KH", 4, "points", "", "AH",
         "risks being frozen, which would cost at least 4 points"),
        (FULL, "KH", 4, "place", "", "AH", "risks being frozen: you have played no card"),
        (f"{RUN} 9S", "2H", 9, "points", "", RUN,
         "misses the chance to chop the 2♥, which is worth 2 points"),
        (f"{RUN} 9S", "2H", 9, "first", "", RUN, "misses the chance to chop the 2♥"),
        ("4S 2H", "KS", 9, "points", "2H", "",
         "spends the 2♥, and risks a chop that would cost 2 points"),
    ],
)  # fmt: skip
def test_it_names_what_the_table_plays_for(held, table, left, goal, played, best, reason):
    found = reasons(held, table, left, "mien-nam", goal)
    assert found.against(cards(played), cards(best))[1] == reason


def test_the_rules_say_what_chops_and_not_the_size_of_a_play():
    quad, rules = "9S 9H 9C 9D", {"pair_sets": "any", "chops": {"quad": ["any"]}}
    found = reasons(f"7S 7H 8S 8H {quad}", "4S 4H 5S 5H", 9, rules)
    assert found.against(cards(quad), cards("7S 7H 8S 8H"))[1] == "uses up a chop"


@pytest.mark.parametrize(
    ("held", "table", "rules", "best", "others", "merit"),
    [
        ("5S", "4S", "tretten", "5S", [""], "goes out"),
        ("5S", "9S", "tretten", "", [], "is all that you can do"),
        ("5 9", "9S", "tretten", "", [], "is all that you are sure to be allowed"),
        ("5S 5H 3S", "4S", "tretten", "", ["5S"], "keeps your combinations whole"),
        ("3S 5S 2H", "4S", "mien-nam", "2H", [""], "can be beaten only by a chop"),
        ("3S 5S 5H 9S", "4S", "tretten", "9S", [""], "gets rid of a card that goes with no other"),
        ("5 2D", "4", "tretten", "2D", [""], "cannot be beaten, and then you go out with a 5"),
        ("5 5 9", "4", "tretten", "9", [""], "leaves one play to go out with: 5 5"),
    ],
)
def test_what_speaks_for_a_move(held, table, rules, best, others, merit):
    assert reasons(held, table, 9, rules).merit(cards(best), list(map(cards, others))) == merit


@pytest.mark.parametrize(
    ("rules", "players"),
    [("tretten", 4), ("mien-nam", 4), ("dem-la", 5), ({"finish_on_two": False}, 2)],
)
def test_any_two_moves_get_a_reason_and_what_cannot_be_beaten_is_not(rules, players):
    random, unbeatable = Random(1), 0
    for hand in replay(next(simulate(players=players, rules=rules, bot="random"))).hands:
        for step in hand.move_steps:
            if not isinstance(situation := situation_of(hand, step), Situation):
                continue
            view, _, moves = situation
            moves = random.sample(moves, min(len(moves), 3))
            found = Reasons(view, hand.rules, hand.players, "points")
            for move in moves:
                if found.merit(move, [m for m in moves if m != move]).startswith("cannot be"):
                    unbeatable += 1
                    for seat, held in enumerate(hand.at(step.move - 1).hands):
                        is_out = hand.rules.locked_out and view.passed >> seat & 1
                        if seat != view.seat and not (is_out or view.absent >> seat & 1):
                            assert not combinations_in(held, hand.rules, hand.rules.read(move))
            bare = view._replace(held=tuple(map(suitless, view.held)))
            found = Reasons(bare, hand.rules, hand.players, "points")
            for played, best in permutations({tuple(map(suitless, m)) for m in moves}, 2):
                reason = found.against(played, best)[1]
                assert "?" not in reason and "None" not in reason and " 0 " not in reason
                assert reason == " ".join(reason.split())
    assert unbeatable or players > 4
