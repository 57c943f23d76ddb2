"""Whole playouts, held move by move against the engine, and at the end against the scoring."""

from collections import Counter
from functools import cache
from itertools import chain
from random import Random

import pytest

from tests.analysis.positions import QUICK_CHOPS
from tests.tables import NAMES, game_of
from tretten_replay import replay
from tretten_replay.analysis.bots import shuffled_hands
from tretten_replay.analysis.kernels import hands, layout, payoff, playouts, tricks
from tretten_replay.analysis.kernels.board import PLAIN, Board, Story
from tretten_replay.analysis.kernels.styles import STYLES
from tretten_replay.analysis.review.player_view import moves_before, view_in
from tretten_replay.game.cards import RANK_OF
from tretten_replay.game.engine import deal, step
from tretten_replay.game.events import Deal, Pass, Play
from tretten_replay.game.legal_moves import legal_plays
from tretten_replay.game.play.placings import placings
from tretten_replay.game.play.state import Phase, Previous
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.game.scoring.hand_score import score_hand

ODD_PRICES = {"preset": "places", "per_card": 0.5, "prices": {"red_2": 7, "pairs3": 1, "quad": 9}}
RULE_SETS = [
    "tretten",
    "mien-nam",
    "dem-la",
    {"preset": "mien-nam", "frozen_players": "play_on", "after_pass": "may_play"},
    {"preset": "mien-nam", "ending": "first_out", "scoring": ODD_PRICES},
    {"preset": "tien-len", "ending": "first_out", "scoring": "big-two"},
    QUICK_CHOPS | {"scoring": "count-cards", "twos_in_runs": True, "finish_on_two": False},
    {"preset": "mien-nam", "scoring": {"preset": "places", "frozen": None}},
]
HANDS_EACH = 12
board_for = cache(lambda rules, seats: Board(rules, seats, PLAIN, STYLES.values()))


def lumpy_hands(rules, seats, random):
    """Dealt from a deck that is nearly in order, for chops, big leftovers and frozen players."""
    cards = sum(shuffled_hands(rules, seats, random), ())
    cards = sorted(cards, key=lambda card: (RANK_OF[card], random.random()))
    lumps = [cards[n : n + 2] for n in range(0, len(cards), 2)]
    lumps.sort(
        key=lambda lump: (
            (RANK_OF[lump[0]] == 12) * random.random() * 12 - random.gauss(RANK_OF[lump[0]], 2)
        )
    )
    cards, size = list(chain(*lumps)), len(cards) // seats
    dealt = [rules.sort(cards[n * size : (n + 1) * size]) for n in range(seats)]
    return tuple(random.sample(dealt, seats))


def played_by_the_kernels(number):
    """The board at the end, the first trick, and the engine's replay of the same moves."""
    random, written = Random(number), RULE_SETS[number // HANDS_EACH]
    written = {"preset": written} if isinstance(written, str) else written
    written = written | {"opening_card_required": False, "three_players": "seventeen"}
    rules, seats = rulebook(written), (4, 4, 2 + number // HANDS_EACH % 7)[number % 3]
    board, held = board_for(rules, seats), lumpy_hands(rules, seats, random)
    memory, events = board.memory, [Deal(hands=held)]
    for seat, cards in enumerate(held):
        style = random.randrange(len(STYLES))
        memory[layout.STYLE_OF + seat] = layout.STYLE_LIST + style * layout.STYLE_WORDS
        board.deal(seat, cards)
    board.tell(0, Story())
    state, _ = deal(rules, NAMES[:seats], Previous(), events[0])
    opener = next(seat for seat in range(seats) if legal_plays(state, seat, held[seat]))
    first = trick = board.trick_in(state, opener)
    while trick != playouts.OVER and len(events) < 400:
        seat = hands.mover_in(memory, trick)
        on_turn, before = seat == tricks.turn_of(trick), memory[layout.HELD + seat]
        trick = playouts.next_move(memory, trick)
        cards = board.cards_in(seat, before ^ memory[layout.HELD + seat])
        if cards or on_turn:
            events.append(Play(seat=seat, cards=cards) if cards else Pass(seat=seat))
            state, verdict = step(state, events[-1])
            assert not verdict.is_finding, (number, events[-1])
            over = state.phase is Phase.OVER
            assert trick == (playouts.OVER if over else board.trick_in(state, state.turn)), number
    started = {
        "type": "game_started",
        "format": 1,
        "id": "g",
        "players": NAMES[:seats],
        "rules": written,
    }
    lines = [each.model_dump(mode="json", exclude_none=True) for each in events]
    lines += [{"type": "hand_over"}] * (trick != playouts.OVER)  # all who are left are stuck
    return board, first, replay(game_of([started, *lines])).hands[0]


def test_turns_places_and_points_are_the_engines_to_the_end_of_the_hand():
    seen = Counter()
    for number in range(HANDS_EACH * len(RULE_SETS)):
        board, first, hand = played_by_the_kernels(number)
        memory, score = board.memory, score_hand(hand)
        groups = placings(hand.outcome).groups()
        for seat in range(min(board.seats, 4)):
            memory[layout.VIEWER], memory[layout.UNTIL] = seat, layout.HAND_IS_OVER
            playouts.start_again(memory)
            playouts.play_out(memory, first)
            points = payoff.points(memory) * board.stakes.swing / layout.SWING
            assert points == pytest.approx(score.points.get(NAMES[seat], 0), abs=1e-4), number
            level = next(group for group in groups if seat in group)
            ahead = sum(map(len, groups[: groups.index(level)]))
            assert payoff.twice_the_place(memory) == 2 * ahead + len(level) + 1, number
            for cause, payer, payees, _, places, _, things, *_ in score.charges:
                if seat in (payer, *payees):
                    seen[cause] += 1
                    seen[f"{cause}, several"] += len(things) > 1
                    seen[f"{cause}, a bundle"] += bool({*things} - {"red_2", "black_2"})
                    seen[f"{cause}, shared"] += len(payees) > 1 or len(places) > 1
        if hand.state.table:  # a view must take up the account where the moves left it
            story = memory[layout.STORY : layout.STORY_SO_FAR]
            moves = moves_before(hand, hand.moves + 1, seat)
            view = view_in(hand.state, seat, hand.cards_left(seat), moves)
            played = view.gone + view.table
            board.tell(seat, Story(played, view.table, view.order, view.frozen, view.tricks))
            assert memory[layout.STORY : layout.STORY_SO_FAR] == story, number
    wanted = ["frozen", "cards", "place, shared", "chop, a bundle", "chop, several"]
    assert all(seen[each] for each in [*wanted, "leftovers, a bundle", "leftovers, shared"]), seen
