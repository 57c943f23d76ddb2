"""What a style with a network learns from. Needs Numba.

A *lesson* is one decision in a hand: a few of its moves, each with the network's inputs, and with
the payoff from playing it out on the true deal. The inputs hold only what the player could see.
"""

import numpy as np
from matches import SPARE, open_hand
from numba.extending import register_jitable

from tretten_replay.analysis.kernels.compiled import compiled
from tretten_replay.analysis.kernels.dice import roll, scramble
from tretten_replay.analysis.kernels.hands import can_play, first_pattern, mover_in
from tretten_replay.analysis.kernels.layout import (
    COUNTS,
    EMPTY,
    GONE_OUT,
    HAND_IS_OVER,
    HELD,
    MOST_NOTES,
    NEEDS,
    NOTED,
    NOTES,
    OUTLINE,
    PATTERN_WORDS,
    PATTERNS_END,
    PLACES,
    ROW_WORDS,
    SEAT_COUNT,
    SEATS,
    SEEN,
    STORY,
    STORY_WORDS,
    SWING,
    UNTIL,
    VIEWER,
    VIEWER_IS_OUT,
)
from tretten_replay.analysis.kernels.outlook import take_stock, worth_of
from tretten_replay.analysis.kernels.payoff import points, twice_the_place
from tretten_replay.analysis.kernels.playouts import OVER, next_move, play_out, play_pattern
from tretten_replay.analysis.kernels.policy import GOES_OUT, PASS, appeal, fewest_cards
from tretten_replay.analysis.kernels.tricks import kind_on

MOVES = 4  # in a lesson, at most
WHOLE = 4096  # a swing, in a payoff and in the network's output
# A move's words. One that is not there has no rows.
PAYOFF, ROW_COUNT, PATTERN, ORDER, FIRST_ROW = range(5)
MOVE_WORDS = FIRST_ROW + MOST_NOTES
LESSON_WORDS = MOVES * MOVE_WORDS
_SAVED = SEEN + SPARE - STORY_WORDS - 3 * SEATS
_LUCK = WHOLE // 8  # so much worse a move may still get into a lesson
_MOST_MOVES = 400  # in a hand


@register_jitable
def _payoff(memory, someone_was_out):
    """The points; or mostly going out first, and once that is settled the place alone."""
    if memory[UNTIL] == HAND_IS_OVER:
        return max(-4 * WHOLE, min(points(memory) * WHOLE // SWING, 4 * WHOLE))
    place = twice_the_place(memory)
    by_place = -WHOLE * place // (2 * memory[SEAT_COUNT] - 2)
    return by_place if someone_was_out else (by_place + (4 * WHOLE if place == 2 else 0)) // 5


@register_jitable
def _offer(memory, lesson, pattern, order):
    """Put the move just noted in the place of the last in order, unless it comes later still."""
    last = lesson
    for move in range(lesson, lesson + LESSON_WORDS, MOVE_WORDS):
        if memory[move + ORDER] < memory[last + ORDER]:
            last = move
    if order > memory[last + ORDER]:
        memory[last + ORDER], memory[last + PATTERN] = order, pattern
        memory[last + ROW_COUNT] = memory[NOTED]
        for place in range(memory[NOTED]):
            memory[last + FIRST_ROW + place] = memory[NOTES + place] // ROW_WORDS


@register_jitable
def _list_moves(memory, trick, seat, lesson, dice):
    """Says whether there is anything to decide."""
    for move in range(lesson, lesson + LESSON_WORDS, MOVE_WORDS):
        memory[move + ROW_COUNT], memory[move + ORDER] = 0, -GOES_OUT
    outline, fewest = memory[OUTLINE + seat], fewest_cards(memory, trick, seat)
    take_stock(memory, trick, seat, fewest)
    if kind_on(trick) != EMPTY:
        _offer(memory, lesson, PASS, roll(scramble(dice), _LUCK))
    end = memory[PATTERNS_END + seat]
    for pattern in range(first_pattern(memory, seat, outline), end, PATTERN_WORDS):
        if not memory[pattern + NEEDS] & ~outline and can_play(memory, trick, seat, pattern):
            score = appeal(memory, trick, seat, pattern, fewest)
            if score == GOES_OUT:
                return False
            if score > -GOES_OUT // 2:
                score = worth_of(memory, trick, seat, pattern, fewest, score)
                _offer(memory, lesson, pattern, score + roll(scramble(dice + pattern), _LUCK))
    return memory[lesson + MOVE_WORDS + ROW_COUNT] > 0


@register_jitable
def _copy_position(memory, saving):
    place = _SAVED
    for first, words in ((STORY, STORY_WORDS), (HELD, SEATS), (OUTLINE, SEATS), (COUNTS, SEATS)):
        for word in range(first, first + words):
            memory[place if saving else word] = memory[word if saving else place]
            place += 1


@register_jitable
def _practise(memory, seed, lessons, until):
    memory[UNTIL], lesson, end = until, SEEN, SEEN + lessons * LESSON_WORDS
    while lesson < end:
        seed += 1
        trick, seat = open_hand(memory, seed), memory[VIEWER]
        for number in range(_MOST_MOVES):
            if trick == OVER or memory[PLACES] >> 4 * seat & 15 or lesson == end:
                break
            dice = scramble(seed * _MOST_MOVES + number)
            if mover_in(memory, trick) == seat and _list_moves(memory, trick, seat, lesson, dice):
                _copy_position(memory, True)
                for move in range(lesson, lesson + LESSON_WORDS, MOVE_WORDS):
                    if memory[move + ROW_COUNT]:
                        someone_is_out = memory[GONE_OUT]
                        play_out(memory, play_pattern(memory, trick, seat, memory[move + PATTERN]))
                        memory[move + PAYOFF] = _payoff(memory, someone_is_out)
                        _copy_position(memory, False)
                lesson += LESSON_WORDS
                if not dice & 15:  # the review plays on from poor moves too
                    trick = play_pattern(
                        memory, trick, seat, memory[lesson - LESSON_WORDS + PATTERN]
                    )
                    continue
            trick = next_move(memory, trick)
    return lessons


_compiled_practise = compiled(_practise)


def practise(match, style, seed, lessons):
    """By lesson and move, the move's words."""
    board = match.board
    board.set_style(0, style)
    until = HAND_IS_OVER if board.rules.keeps_score else VIEWER_IS_OUT
    _compiled_practise(board.memory, seed, lessons, until)
    words = np.frombuffer(board.memory, np.int64, lessons * LESSON_WORDS, 8 * SEEN)
    return words.astype(np.int16).reshape(lessons, MOVES, MOVE_WORDS)
