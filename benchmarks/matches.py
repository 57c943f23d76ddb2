"""One style against others, over many fresh deals in compiled code. Needs Numba.

The tests hold these kernels' turns and points against the engine's.
"""

import numpy as np
from numba.extending import register_jitable

from tretten_replay.analysis.kernels import layout
from tretten_replay.analysis.kernels.board import ALL_ODDS, Board, Story, fastest_kernels
from tretten_replay.analysis.kernels.compiled import compiled
from tretten_replay.analysis.kernels.dealing import APART, deal_unseen
from tretten_replay.analysis.kernels.hands import take_up
from tretten_replay.analysis.kernels.layout import (
    END_PATTERN,
    HAND_IS_OVER,
    SEAT_COUNT,
    SEATS,
    SEEN,
    SLOTS,
    STYLE_LIST,
    STYLE_OF,
    UNTIL,
    VALUE,
    VIEWER,
)
from tretten_replay.analysis.kernels.payoff import points, twice_the_place
from tretten_replay.analysis.kernels.playouts import play_out, play_pattern, start_again
from tretten_replay.analysis.kernels.policy import choose
from tretten_replay.analysis.kernels.tricks import lead_by
from tretten_replay.game.rules.deck import deck_for, unseen_cards
from tretten_replay.game.rules.rulebook import rulebook

SPARE = 1 << 22  # words, for the results


@register_jitable
def open_hand(memory, seed):
    """The tested style takes each seat in turn, and the lowest card opens. Gives the trick then."""
    seats = memory[SEAT_COUNT]
    deal_unseen(memory, SEATS - 1, seed, APART)  # for a viewer who is not at the table
    memory[VIEWER] = tested = seed % seats
    memory[STYLE_OF + tested] = STYLE_LIST
    take_up(memory, tested)
    start_again(memory)
    opener = 0
    for seat in range(seats):
        if memory[VALUE + seat * SLOTS] < memory[VALUE + opener * SLOTS]:
            opener = seat
    trick = lead_by(opener, (1 << seats) - 1)
    pattern = choose(memory, trick, opener, memory[END_PATTERN + opener * SLOTS])
    return play_pattern(memory, trick, opener, pattern)


@register_jitable
def _play(memory, seed, hands, until):
    memory[UNTIL] = until
    for number in range(hands):
        play_out(memory, open_hand(memory, seed + number))
        memory[SEEN + 2 * number] = twice_the_place(memory)
        memory[SEEN + 2 * number + 1] = points(memory)
    return hands


_compiled_play = compiled(_play)


class Match:
    """Up to seven seats. Each of the others is drawn afresh for each hand, from some styles."""

    def __init__(self, rules, seats=4):
        rules = rulebook(rules)
        self.board, deck = (
            Board(rules, seats, fastest_kernels(), spare=SPARE),
            deck_for(rules, seats),
        )
        self.board.tell(0, Story())
        self.board.hide([deck.hand_size] * seats, unseen_cards(rules, deck, ()), 0)

    def against(self, *others):
        for number, style in enumerate(others, 1):
            self.board.set_style(number, style)
        odds = [0, *[ALL_ODDS // len(others) + 1] * len(others)]
        self.board.suspect([odds] * self.board.seats, ())
        return self

    def play(self, style, seed, hands):
        """The style's place in each hand, and its points in swings. Each hand takes one seed."""
        self.board.set_style(0, style)
        _compiled_play(self.board.memory, seed, hands, HAND_IS_OVER)
        words = np.array(self.board.memory[SEEN : SEEN + 2 * hands])
        return words[::2] / 2, words[1::2] / layout.SWING
