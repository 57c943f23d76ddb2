"""The kernels' tables, turn order and sampling, held against the engine."""

import os
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import chain
from random import Random

import pytest

from tests.analysis.positions import RULE_SETS, after, small_position, state_with, subsets_allowed
from tests.tables import FIXTURES
from tretten_replay.analysis.bots import shuffled_hands
from tretten_replay.analysis.kernels import dealing, hands, layout, tricks
from tretten_replay.analysis.kernels.board import NO_NUMBA, PLAIN, Board
from tretten_replay.analysis.kernels.styles import STYLES
from tretten_replay.analysis.review.clues import PublicMove, clues_in
from tretten_replay.analysis.review.laying_out import lay_out
from tretten_replay.analysis.review.player_view import PlayerView
from tretten_replay.analysis.review.reading import ReviewBoard, as_odds
from tretten_replay.game.cards import RANK_OF, without
from tretten_replay.game.legal_moves import combinations_in, legal_plays
from tretten_replay.game.play.turns import is_stuck
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.game.seats import clockwise, seats_in

board_for = cache(lambda rules, seats: Board(rules, seats, PLAIN))


def dealt_board(rules, held):
    board = board_for(rules, len(held))
    for seat, cards in enumerate(held):
        board.deal(seat, cards)
    return board


def ranks(cards):
    return tuple(RANK_OF[card] for card in cards)


def kernel_plays(board, trick, seat):
    playable = (p for p in board.patterns(seat) if hands.can_play(board.memory, trick, seat, p))
    lowest = (hands.lowest_cards(board.memory, trick, seat, p) for p in playable)
    return [board.cards_in(seat, slots) for slots in lowest]


@pytest.mark.parametrize("rules", RULE_SETS[:3] + RULE_SETS[5:7], ids=str)
@pytest.mark.parametrize("seats", [3, 4, 8])
def test_each_pattern_of_a_full_hand_and_its_answers_are_the_engines(rules, seats):
    rules, random = rulebook(rules), Random(seats)
    for _ in range(4):
        held = shuffled_hands(rules, seats, random)
        board, start = dealt_board(rules, held), state_with(rules, held, 0)
        leads = combinations_in(held[0], rules)
        led = kernel_plays(board, board.trick_in(start, 0), 0)
        assert sorted(map(ranks, led)) == sorted({ranks(play.cards) for play in leads})
        for lead in random.sample(leads, 8):
            state, _ = after(start, held, 0, lead.cards)
            allowed = legal_plays(state, 1, held[1])
            answers = kernel_plays(board, board.trick_in(state, 1), 1)
            assert set(answers) <= set(allowed)
            assert set(map(ranks, answers)) == set(map(ranks, allowed))


def test_turn_order_is_the_engines():
    seen = Counter()
    for number in range(400):
        random, (state, turn, held, _, _) = Random(number), small_position(number)
        rules = state.terms.rules
        trick = dealt_board(rules, held).trick_in(state, turn)
        while not state.order and not all(
            is_stuck(rules, held[s]) for s in seats_in(state.holding)
        ):
            board = dealt_board(rules, held)
            assert trick == board.trick_in(state, state.turn)
            around = [s for s in clockwise(state.holding, state.owner) if s != state.turn]
            chops = {s: state.table and subsets_allowed(state, s, held[s]) for s in around}
            asking = trick
            for seat in filter(chops.get, around):
                assert hands.mover_in(board.memory, asking) == seat
                asking = tricks.after_pass(board.memory, asking, seat)
            assert hands.mover_in(board.memory, asking) == state.turn
            seat = random.choice([state.turn, *filter(chops.get, around)])
            cards = random.choice(subsets_allowed(state, seat, held[seat]))
            seen["a pass on the lead"] += not (cards or state.table)
            seen["out of turn"] += seat != state.turn
            seen["after a pass"] += bool(state.passed >> seat & 1)
            seen["past a locked-out seat"] += bool(cards and rules.locked_out and state.passed)
            trick = board.after(trick, seat, cards)
            state, held = after(state, held, seat, cards)
    assert min(seen.values()) >= 3, seen


def test_the_lightest_split_is_the_least_of_all_splits():
    rules = rulebook()

    def burden(play):
        at = board.tables.kind_of(play) * layout.RANKS + play.rank
        return board.memory[layout.STYLE_LIST + layout.BURDEN_OF + at]

    @cache
    def least(cards):
        plays = combinations_in(cards, rules)
        return min((burden(p) + least(without(cards, p.cards)) for p in plays), default=0)

    for seed in range(20):
        cards = rules.sort(Random(seed).sample(rules.deck[24:], 8))
        board = dealt_board(rules, (cards, cards))
        assert hands.lightest_split(board.memory, 0, 255) >> hands.PIECE_BITS == least(cards)


def sampled_deals(rules, view, count):
    """The others' hands in each of some samples."""
    board = ReviewBoard(rules, len(view.left))
    board.suspect([as_odds([style == "careful" for style in STYLES])] * board.seats, view.clues)
    lay_out(board, view, Random(0))
    for seed in range(count):
        dealing.deal_unseen(board.memory, view.seat, seed, dealing.APART)
        rows = (layout.VALUE + seat * layout.SLOTS for seat in range(board.seats))
        values = [board.memory[row : row + left] for row, left in zip(rows, view.left, strict=True)]
        yield [[rules.deck[value] for value in hand] for hand in values[1:]]


def test_unseen_cards_are_dealt_evenly():
    rules = rulebook()
    view = PlayerView(0, rules.deck[:4], (4, 2, 3, 5), 0, gone=rules.deck[14:])
    first = Counter()
    for others in sampled_deals(rules, view, 1000):
        assert rules.sort(chain(*others)) == rules.deck[4:14]
        first.update(others[0])
    assert len(first) == 10 and all(160 < times < 240 for times in first.values())


def test_with_extra_cards_the_whole_first_deck_is_dealt():
    rules = rulebook()
    for others in sampled_deals(rules, PlayerView(0, rules.deck[4:17], (13,) * 5, 0), 20):
        copies = Counter(sum(others, list(rules.deck[4:17])))
        assert len(copies) == 52 and max(copies.values()) == 2 and copies["3S"] == 1


def test_nobody_is_dealt_a_card_below_the_opening_card():
    rules = rulebook()
    view = PlayerView(0, rules.deck[20:33], (13, 13), 0, floor="8S")
    assert {card for (hand,) in sampled_deals(rules, view, 50) for card in hand} == set(
        rules.deck[33:]
    )


def test_a_player_who_passed_on_a_low_single_seldom_gets_a_loose_one():
    rules, pool = rulebook(), ("5S", "5H", "9S", "JS", "KS", "KH")
    clues = clues_in((PublicMove(1, rules.read(("4S",)), None),))
    view = PlayerView(0, ("3S",), (1, 2, 4), 0, gone=without(rules.deck[1:], pool))
    paired = [
        sum(len(set(ranks(others[0]))) == 1 for others in sampled_deals(rules, each, 200))
        for each in (view, view._replace(clues=((), clues, ())))
    ]
    assert paired[0] < 45 and paired[1] > 110


def run_python(code, **environment):
    environment = {k: v for k, v in os.environ.items() if k != NO_NUMBA} | environment
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


WORK = f"""
from tretten_replay import analyse, read_games, solve
game = next(read_games({str(FIXTURES / "clean.jsonl")!r}))
print(ascii((analyse(game, player="Cam", samples=20), solve(game, "1.32"))))
"""


def test_a_warm_cache_and_no_numpy_at_all_give_the_same_results(compiled):
    exec(WORK, {})  # fills the cache, if it is not warm yet
    log = run_python(WORK, NUMBA_DEBUG_CACHE="1").splitlines()
    assert sum("data loaded from" in line for line in log) == 2
    assert not any("saved to" in line for line in log)
    bare = run_python("import sys; sys.modules['numpy'] = sys.modules['numba'] = None" + WORK)
    assert bare.splitlines() == log[-1:]


def test_simulating_imports_neither_numba_nor_numpy():
    code = """
import sys
from tretten_replay.cli.main import main
main(["simulate"], standalone_mode=False)
assert not {"numba", "numpy"} & set(sys.modules)
"""
    assert '"hand_over"' in run_python(code)
