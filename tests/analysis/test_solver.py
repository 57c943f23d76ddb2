from collections import Counter
from random import Random

import pytest

from tests.analysis.positions import RULE_SETS, after, small_position, state_with, winning_moves
from tests.tables import FIXTURES, events_of, game_of
from tretten_replay import TrettenError, read_games, replay, simulate, solve
from tretten_replay.analysis.kernels.board import PLAIN, fastest_kernels
from tretten_replay.analysis.solver import OpenPosition, Solver
from tretten_replay.game.legal_moves import choices, legal_plays
from tretten_replay.game.play.state import Phase
from tretten_replay.game.play.turns import is_stuck
from tretten_replay.game.rules.rulebook import rulebook

CLEAN = next(read_games(FIXTURES / "clean.jsonl"))
# Ada's whole hand is one straight.
RUN_OUT = ["3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS 2D"] + [
    " ".join(
        f"{rank}{suit}" for rank in ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    )
    + f" 2{two}"
    for suit, two in ("HS", "CH", "DC")
]


@pytest.mark.parametrize("part", range(4))
def test_it_equals_a_brute_force_over_the_engine(part):
    seen = Counter()
    # A rule set at a time, since the tables of only a few are kept.
    for number in sorted(range(250 * part, 250 * part + 250), key=lambda n: n % len(RULE_SETS)):
        position = small_position(number)
        state, seat, held, table, moves = position
        winning = winning_moves(state, held, seat)
        assert sorted(choices(state, seat, held[seat], table)) == sorted(moves)
        found = Solver(position, 100_000, fastest_kernels()).settle_all()
        assert found == {move: move in winning for move in moves}, number
        seen["won" if winning else "lost"] += 1
        seen["only some moves win"] += 0 < len(winning) < len(moves)
        seen["locked out"] += bool(state.passed and state.terms.rules.locked_out)
        seen["only 2s"] += any(is_stuck(state.terms.rules, cards) for cards in held)
        seen["frozen"] += bool(state.frozen_out)
        seen["doubled card"] += len(set(sum(held, ()))) < sum(state.left)
    assert min(seen.values()) >= 10, seen


@pytest.mark.parametrize("rules", ["tretten", "southern"])
def test_it_equals_the_brute_force_where_the_opening_card_must_be_played(rules):
    rules, won = rulebook(rules), 0
    for seed in range(15):
        cards = ["3S", *Random(seed).sample(rules.deck[1:16], 10), "2H"]
        held = tuple(map(rules.sort, (cards[:3] + cards[-1:], cards[3:6], cards[6:9], cards[9:11])))
        state = state_with(rules, held, 0)
        terms = state.terms._replace(openers=1, opening_card="3S")
        state = state._replace(phase=Phase.OPENING, terms=terms)
        position = OpenPosition(state, 0, held, (), choices(state, 0, held[0], ()))
        found = Solver(position, 100_000, fastest_kernels()).settle_all()
        assert {move for move in found if found[move]} == winning_moves(state, held, 0)
        won += any(found.values())
    assert 0 < won < 15


def test_compiled_and_plain_search_the_same_nodes(compiled):
    for number in sorted(range(60), key=lambda n: n % len(RULE_SETS)):
        solvers = [Solver(small_position(number), 300, each) for each in (compiled, PLAIN)]
        assert solvers[0].settle_all() == solvers[1].settle_all()
        assert solvers[0].nodes == solvers[1].nodes


@pytest.mark.parametrize(("any_time", "wins"), [(["pairs4"], False), ([], True)])
def test_a_chop_from_a_locked_out_seat_stops_a_two(any_time, wins):
    rules = rulebook({"preset": "southern", "chop_any_time": any_time})
    hands = ("KS 3S", "4S 4H 5S 5H 6S 6H 7S 7H", "2H 9S", "3H 3D")
    held = tuple(rules.sort(hand.split()) for hand in hands)
    state, held = after(*after(state_with(rules, held, 0), held, 0, ("KS",)), 1, ())
    position = OpenPosition(state, 2, held, ("KS",), [("2H",), ()])
    assert Solver(position, 1000, PLAIN).settle_all()[("2H",)] is wins
    assert (("2H",) in winning_moves(state, held, 2)) is wins


@pytest.mark.parametrize("rules", ["tretten", "southern"])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 8])
def test_the_openings_are_the_engines(rules, players):
    game = next(simulate(hands=2, players=players, rules=rules, seed=players))
    for hand in replay(game).hands:
        state, seat = hand.dealt, hand.move_steps[0].seat
        held = state.terms.dealt[seat]
        assert choices(state, seat, held, ()) == legal_plays(state, seat, held)
        assert solve(game, f"{hand.hand}.0", nodes=1).seat == seat


def test_a_winning_opening_holds_the_opening_card():
    hands = ["3S 3H 3C 3D 2S 2H 2C 2D AS AH AC AD KD", *[""] * 3]
    rest = [card for card in rulebook().deck if card not in hands[0].split()]
    hands[1:] = (" ".join(rest[seat::3]) for seat in range(3))
    solution = solve(game_of(events_of(hands=hands)), "1.0", nodes=20_000)
    assert solution.wins and ("3S", "3H", "3C", "3D") in solution.winning_moves
    assert all("3S" in move for move in solution.winning_moves + solution.unknown_moves)


def test_past_its_budget_it_says_unknown():
    solution = solve(CLEAN, "1.0", nodes=5)
    assert (solution.wins, solution.winning_moves, solution.nodes) == (None, (), 5)
    assert solution.unknown_moves


def test_going_out_at_once_needs_no_search():
    solution = solve(game_of(events_of(hands=RUN_OUT)), "1.0", nodes=1)
    assert solution.wins and tuple(RUN_OUT[0].split()) in solution.winning_moves


def test_a_hidden_deal_is_solved_from_the_cards_that_come_out():
    events = [event.model_dump(mode="json", exclude_none=True) for event in CLEAN.events]
    del events[1]["hands"]
    assert solve(game_of(events), "1.32") == solve(CLEAN, "1.32")


def test_once_someone_is_out_nobody_else_can_be_first():
    assert solve(CLEAN, "1.41").wins is False


@pytest.mark.parametrize(
    ("script", "hands", "at", "words"),
    [
        ("0 3S", [*RUN_OUT[:2], "", ""], "1.1", "all of Cam's 13 cards; all of Đông's 13 cards."),
        ("0 3S", [*RUN_OUT[:2], RUN_OUT[2][6:], RUN_OUT[3][3:]], "1.1", "to have 3♣, 3♦ or 4♣"),
        ("0 3S", [RUN_OUT[0], RUN_OUT[1].replace("9H", "9?")], "1.1", "the suit of Bjørn's 9?"),
        ("0 3S; gap; 1 4H", RUN_OUT, "1.2", "moves were missed before 1.2"),
        ("0 3S; 1 4C", RUN_OUT, "1.2", "after a play that cannot be true"),
        ("0 3S", RUN_OUT, "1.2", "there is no 1.2"),
    ],
)
def test_it_says_what_is_missing(script, hands, at, words):
    game = game_of(events_of(script, hands=hands, players=2 if len(hands) == 2 else 4))
    with pytest.raises(TrettenError) as error:
        solve(game, at)
    assert words in str(error.value)
