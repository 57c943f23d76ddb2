"""One style against others, over many fresh deals in compiled code. Needs Numba.

The tests hold these kernels' turns and points against the engine's.
"""

import numpy as np
from numba.extending import register_jitable

from tretten_replay.analysis.kernels import layout
from tretten_replay.analysis.kernels.board import ALL_ODDS, Board, Story, fastest_kernels
from tretten_replay.analysis.kernels.compiled import compiled
from tretten_replay.analysis.kernels.dealing import deal_unseen
from tretten_replay.analysis.kernels.hands import lowest_cards, take_up
from tretten_replay.analysis.kernels.layout import (
    END_PATTERN,
    HAND_IS_OVER,
    KIND,
    SEEN,
    SLOTS,
    STYLE_LIST,
    STYLE_OF,
    UNTIL,
    VALUE,
    VIEWER,
)
from tretten_replay.analysis.kernels.payoff import points, twice_the_place
from tretten_replay.analysis.kernels.playouts import make_move, play_out, start_again
from tretten_replay.analysis.kernels.policy import choose
from tretten_replay.analysis.kernels.tricks import lead_by
from tretten_replay.game.rules.rulebook import rulebook

SEATS = 4
MOST_HANDS = 200_000


@register_jitable
def _play(memory, seed, hands, nobody):
    """The tested style takes each seat in turn, and the lowest card opens."""
    memory[UNTIL] = HAND_IS_OVER
    for number in range(hands):
        deal_unseen(memory, nobody, seed + number)
        memory[VIEWER] = tested = number % SEATS
        memory[STYLE_OF + tested] = STYLE_LIST
        take_up(memory, tested)
        start_again(memory)
        opener = 0
        while memory[VALUE + opener * SLOTS]:
            opener += 1
        trick = lead_by(opener, (1 << SEATS) - 1)
        pattern = choose(memory, trick, opener, memory[END_PATTERN + opener * SLOTS])
        slots = lowest_cards(memory, trick, opener, pattern)
        play_out(memory, make_move(memory, trick, opener, slots, memory[pattern + KIND]))
        memory[SEEN + 2 * number] = twice_the_place(memory)
        memory[SEEN + 2 * number + 1] = points(memory)
    return hands


_compiled_play = compiled(_play)


class Match:
    """Four seats. Each of the others is drawn afresh for each hand, from some styles."""

    def __init__(self, rules):
        rules = rulebook(rules)
        self.board = Board(rules, SEATS, fastest_kernels(), spare=2 * MOST_HANDS)
        self.board.tell(0, Story())
        self.board.hide([13] * SEATS, rules.deck, 0)

    def against(self, *others):
        for number, style in enumerate(others, 1):
            self.board.set_style(number, style)
        odds = [0, *[ALL_ODDS // len(others) + 1] * len(others)]
        self.board.suspect([odds] * SEATS, ())
        return self

    def play(self, style, seed, hands):
        """The style's place in each hand, and its points in swings. Each hand takes one seed."""
        self.board.set_style(0, style)
        _compiled_play(self.board.memory, seed, hands, SEATS)
        words = np.array(self.board.memory[SEEN : SEEN + 2 * hands])
        return words[::2] / 2, words[1::2] / layout.SWING
