"""A small neural network in whole numbers, with one hidden layer.

Every input has some levels, and every level a row of weights, one for each hidden unit. A row is
packed into lanes, four to a word, so that one addition serves four units.
"""

from tretten_replay.analysis.kernels.layout import (
    LANE_BITS,
    LANES,
    NOTED,
    NOTES,
    OUT_WEIGHTS,
    POSITION_NOTES,
    ROW_WORDS,
    ROWS,
    SUMS,
    Memory,
)

# A sum starts from the middle of its lane, so that it may be negative.
MIDDLE = 1 << LANE_BITS - 1
_MIDDLES = sum(MIDDLE << LANE_BITS * lane for lane in range(LANES))
_ONES = _MIDDLES // MIDDLE
LEVEL_BITS = 8  # an input is known by its first row, with its highest level in so many low bits
_LEVELS = (1 << LEVEL_BITS) - 1
OUT_BITS = 8  # the output is so many bits coarser than its weights


def note(memory: Memory, which: int, level: int) -> None:
    """A level beyond an input's range counts as the nearest in it."""
    highest = which & _LEVELS
    row = (which >> LEVEL_BITS) + (highest if level > highest else level if level > 0 else 0)
    memory[NOTES + memory[NOTED]] = row * ROW_WORDS
    memory[NOTED] += 1


def _add_rows(memory: Memory, weights: int, first: int, sums: int) -> tuple[int, int, int, int]:
    """Four words of the rows noted from the `first` on, added to four words of sums."""
    one, two, three, four = memory[sums], memory[sums + 1], memory[sums + 2], memory[sums + 3]
    for place in range(NOTES + first, NOTES + memory[NOTED]):
        row = weights + memory[place]
        one, two = one + memory[row], two + memory[row + 1]
        three, four = three + memory[row + 2], four + memory[row + 3]
    return one, two, three, four


def sum_position(memory: Memory, style: int) -> None:
    """Add up what has been noted so far, which all the moves of a decision share."""
    memory[POSITION_NOTES] = memory[NOTED]
    for word in range(ROW_WORDS):
        memory[SUMS + word] = _MIDDLES
    for word in range(0, ROW_WORDS, 4):
        at = SUMS + word
        sums = _add_rows(memory, style + ROWS + word, 0, at)
        memory[at], memory[at + 1], memory[at + 2], memory[at + 3] = sums


def _weighed(memory: Memory, weights: int, sums: int) -> int:
    units, total = sums & (sums >> LANE_BITS - 1 & _ONES) * (MIDDLE - 1), 0  # 0 where negative
    for lane in range(LANES):
        total += memory[weights + lane] * (units >> LANE_BITS * lane & MIDDLE - 1)
    return total


def output(memory: Memory, style: int) -> int:
    """For the position, and what has been noted since."""
    total, first = 0, memory[POSITION_NOTES]
    for word in range(0, ROW_WORDS, 4):
        one, two, three, four = _add_rows(memory, style + ROWS + word, first, SUMS + word)
        at = style + OUT_WEIGHTS + word * LANES
        total += _weighed(memory, at, one) + _weighed(memory, at + LANES, two)
        total += _weighed(memory, at + 2 * LANES, three) + _weighed(memory, at + 3 * LANES, four)
    return total >> OUT_BITS
