"""Can one seat, the *hero*, force going out first against all the others? Depth first and exact.

It keeps its own stack, since Numba cannot be trusted to cache a function that calls itself.
"""

from tretten_replay.analysis.kernels.branches import (
    AFTER,
    CARDS,
    MOVE_WORDS,
    REST,
    list_duels,
    list_moves,
    runs_out,
)
from tretten_replay.analysis.kernels.hands import mover_in
from tretten_replay.analysis.kernels.layout import (
    EMPTY,
    FRAMES,
    HAND_SIZE,
    HELD,
    MOVES,
    MOVES_FULL,
    NODES,
    OUTLINE,
    SEAT_COUNT,
    SEEN,
    SEEN_MASK,
    SEEN_WORDS,
    Memory,
)
from tretten_replay.analysis.kernels.tricks import kind_on, seats_at

LOST, WON, UNKNOWN = 0, 1, 2
# A frame: a position, its mover's cards, and its moves. The duels come before the real moves.
_TRICK, _SEAT, _HELD, _OUTLINE, _NEXT, _END, _IN_DUELS, _FRAME_WORDS = range(8)
_PRIME = (1 << 31) - 1


def _hands_from(memory: Memory, trick: int, first: int) -> int:
    """The cards of four seats in one word. Those who sit out a duel count as having none."""
    hands = 0
    for seat in range(first, min(first + 4, memory[SEAT_COUNT])):
        if seats_at(trick) >> seat & 1:
            hands |= memory[HELD + seat] << (seat - first) * memory[HAND_SIZE]
    return hands


def _entry(memory: Memory, trick: int, near: int, far: int) -> int:
    mixed = near % _PRIME * 48271 + far % _PRIME * 69621 + trick % _PRIME * 16807
    return SEEN + (mixed % _PRIME * 0x2545F491 >> 24 & memory[SEEN_MASK]) * SEEN_WORDS


def _recall(memory: Memory, trick: int) -> int:
    near, far = _hands_from(memory, trick, 0), _hands_from(memory, trick, 4)
    entry = _entry(memory, trick, near, far)
    if memory[entry] >> 1 == trick and memory[entry + 1] == near and memory[entry + 2] == far:
        return memory[entry] & 1
    return UNKNOWN


def _remember(memory: Memory, trick: int, result: int) -> None:
    near, far = _hands_from(memory, trick, 0), _hands_from(memory, trick, 4)
    entry = _entry(memory, trick, near, far)
    memory[entry], memory[entry + 1], memory[entry + 2] = trick << 1 | result, near, far


def _enter(memory: Memory, frame: int, trick: int, hero: int, moves: int) -> int:
    """A position's result if that is plain at once; if not, fill in its frame."""
    result = _recall(memory, trick)
    if result != UNKNOWN:
        return result
    memory[NODES] += 1
    seat = mover_in(memory, trick)
    rivals = seats_at(trick) ^ 1 << hero if seat == hero else 1 << hero
    if kind_on(trick) == EMPTY and runs_out(memory, seat, rivals):
        result = WON if seat == hero else LOST
        _remember(memory, trick, result)
        return result
    memory[frame + _TRICK], memory[frame + _SEAT] = trick, seat
    memory[frame + _HELD], memory[frame + _OUTLINE] = memory[HELD + seat], memory[OUTLINE + seat]
    memory[frame + _NEXT] = moves
    memory[frame + _END] = list_duels(memory, trick, hero, seat, moves)
    memory[frame + _IN_DUELS] = 1
    return UNKNOWN


def search(memory: Memory, trick: int, hero: int, last_node: int) -> int:
    """`WON`, `LOST`, or `UNKNOWN` once `NODES` reaches `last_node`, which leaves the cards awry."""
    frame = FRAMES
    result = _enter(memory, frame, trick, hero, MOVES)
    if result != UNKNOWN:
        return result
    while True:
        # `result` is that of the frame's latest move, if it has tried one.
        trick, seat = memory[frame + _TRICK], memory[frame + _SEAT]
        memory[HELD + seat] = memory[frame + _HELD]
        memory[OUTLINE + seat] = memory[frame + _OUTLINE]
        move, in_duels = memory[frame + _NEXT], memory[frame + _IN_DUELS]
        wanted = WON if seat == hero and not in_duels else LOST
        if result != wanted and move == memory[frame + _END] and in_duels:
            memory[frame + _END] = list_moves(memory, trick, hero, seat, move)
            memory[frame + _IN_DUELS] = 0
            result = UNKNOWN
        elif result == wanted or move == memory[frame + _END]:
            _remember(memory, trick, result)
            if frame == FRAMES:
                return result
            frame -= _FRAME_WORDS
        elif not memory[move + REST]:
            result = wanted
        elif memory[NODES] >= last_node or memory[frame + _END] >= MOVES_FULL:
            return UNKNOWN
        else:
            memory[frame + _NEXT] += MOVE_WORDS
            memory[HELD + seat] ^= memory[move + CARDS]
            memory[OUTLINE + seat] = memory[move + REST]
            end = memory[frame + _END]
            result = _enter(memory, frame + _FRAME_WORDS, memory[move + AFTER], hero, end)
            if result == UNKNOWN:
                frame += _FRAME_WORDS
