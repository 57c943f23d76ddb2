"""Dealing out the cards that a viewer cannot see, and a style to each seat, to fit the moves."""

from tretten_replay.analysis.kernels.dice import STEP, roll, scramble
from tretten_replay.analysis.kernels.hands import take_up
from tretten_replay.analysis.kernels.layout import (
    ALL_ODDS,
    ALLOWANCE,
    CLUE_WEIGHTS,
    CLUES,
    DEALT,
    DICE,
    DOUBT,
    DOUBTS,
    DOUBTS_LISTED,
    DOUBTS_OF,
    EXTENDS_RUN,
    FITS_RUN,
    HAS_LOOSE,
    HAS_LOOSE_PAIR,
    HAS_NEXT,
    HAS_ONE,
    HAS_TWO,
    HOLDER,
    IN_RUN,
    LEVELS,
    LOW_RANKS,
    MOST_CLUES,
    POOL,
    POOL_SIZE,
    POOL_SURE,
    RANK_COUNTS,
    RANKS,
    RUN_RANKS,
    SEAT_COUNT,
    SHUFFLED,
    SLOTS,
    STYLE_LIST,
    STYLE_ODDS,
    STYLE_OF,
    STYLE_WORDS,
    STYLES,
    SWAPS,
    TRAIT_COUNT,
    TRAIT_WORDS,
    TRAITS,
    VALUE,
    Memory,
)

APART = -1


def note_traits(memory: Memory, levels: int) -> None:
    """`levels` is the ranks with a card or more, and above them those with two or more."""
    ones, twos = levels & (1 << RANKS) - 1, levels >> RANKS
    fits = memory[RUN_RANKS + ones]
    memory[TRAITS + HAS_ONE], memory[TRAITS + HAS_TWO] = ones, twos
    memory[TRAITS + HAS_NEXT] = ones & ones >> 1
    memory[TRAITS + EXTENDS_RUN] = (ones & fits) << 1 & ones & fits
    memory[TRAITS + FITS_RUN], memory[TRAITS + IN_RUN] = fits, ones & fits
    memory[TRAITS + HAS_LOOSE], memory[TRAITS + HAS_LOOSE_PAIR] = ones & ~twos & ~fits, twos & ~fits


def _list_doubts(memory: Memory, seat: int, style: int, row: int) -> None:
    """For each trait and each mask of ranks that have it, the sum of the clues' weights."""
    for trait in range(TRAIT_COUNT):
        for rank in range(RANKS):
            weight = 0
            for clue in range(MOST_CLUES):
                if memory[CLUES + seat * MOST_CLUES + clue] >> rank & 1:
                    weight += memory[
                        CLUE_WEIGHTS + (style * MOST_CLUES + clue) * TRAIT_COUNT + trait
                    ]
            first = row if rank < LOW_RANKS else row + (1 << LOW_RANKS)
            bit = 1 << rank % LOW_RANKS
            for lower in range(first, first + bit):
                memory[lower + bit] = memory[lower] + weight
        row += TRAIT_WORDS


def give_style(memory: Memory, seat: int, drawn: int) -> bool:
    """The one in whose share of `ALL_ODDS` a number falls. Says whether that is a change."""
    style = 0
    while drawn >= memory[STYLE_ODDS + seat * STYLES + style]:
        drawn -= memory[STYLE_ODDS + seat * STYLES + style]
        style += 1
    row = memory[DOUBTS_OF + seat] = DOUBTS + (seat * STYLES + style) * TRAIT_COUNT * TRAIT_WORDS
    if not memory[DOUBTS_LISTED + seat] >> style & 1:
        memory[DOUBTS_LISTED + seat] |= 1 << style
        _list_doubts(memory, seat, style, row)
    before, memory[STYLE_OF + seat] = memory[STYLE_OF + seat], STYLE_LIST + style * STYLE_WORDS
    return before != memory[STYLE_OF + seat]


def _doubt(memory: Memory, seat: int, levels: int) -> int:
    """How unlikely the seat's moves make such a hand, in its style."""
    total, row = 0, memory[DOUBTS_OF + seat]
    note_traits(memory, levels)
    for trait in range(TRAIT_COUNT):
        ranks = memory[TRAITS + trait]
        total += memory[row + (ranks & (1 << LOW_RANKS) - 1)]
        total += memory[row + (1 << LOW_RANKS) + (ranks >> LOW_RANKS)]
        row += TRAIT_WORDS
    return total


def _with_rank(levels: int, counts: int, rank: int) -> int:
    """The levels, brought up to date in one rank. `counts` has four bits for each."""
    count = counts >> 4 * rank & 15
    return (
        levels & ~((1 << RANKS | 1) << rank) | (min(count, 1) | min(count >> 1, 1) << RANKS) << rank
    )


def _shuffle(memory: Memory, viewer: int, counter: int) -> int:
    """Deal at random, the others' cards first. Those left out of play count as the viewer's."""
    size, sure = memory[POOL_SIZE], memory[POOL_SURE]
    for place in range(size):
        memory[SHUFFLED + place], memory[HOLDER + place] = memory[POOL + place], viewer
    dealt = 0
    for seat in range(memory[SEAT_COUNT]):
        for _ in range(0 if seat == viewer else memory[DEALT + seat]):
            memory[HOLDER + dealt] = seat
            dealt += 1
    while sure and size > max(dealt, sure):  # leave out only cards that may be out of play
        counter += STEP
        size -= 1
        dropped = sure + roll(scramble(counter), size + 1 - sure)
        memory[SHUFFLED + dropped] = memory[SHUFFLED + size]
    for place in range(SHUFFLED, SHUFFLED + dealt):
        counter += STEP
        drawn = place + roll(scramble(counter), SHUFFLED + size - place)
        memory[place], memory[drawn] = memory[drawn], memory[place]
    return size


def _swap_about(memory: Memory, size: int, counter: int) -> None:
    """Metropolis steps: two cards change hands, the more readily the better they then fit."""
    for seat in range(memory[SEAT_COUNT]):
        memory[RANK_COUNTS + seat] = memory[LEVELS + seat] = 0
    for place in range(size):
        seat, rank = memory[HOLDER + place], memory[SHUFFLED + place] >> 2
        memory[RANK_COUNTS + seat] += 1 << 4 * rank
        memory[LEVELS + seat] = _with_rank(memory[LEVELS + seat], memory[RANK_COUNTS + seat], rank)
    for seat in range(memory[SEAT_COUNT]):
        memory[DOUBT + seat] = _doubt(memory, seat, memory[LEVELS + seat])
    for _ in range(memory[SWAPS]):
        counter += STEP
        drawn = scramble(counter)
        here, there = (drawn >> 20) * size >> 12, (drawn >> 8 & 0xFFF) * size >> 12
        one, other = memory[HOLDER + here], memory[HOLDER + there]
        if one == other:
            continue
        given, taken = memory[SHUFFLED + here] >> 2, memory[SHUFFLED + there] >> 2
        change = (1 << 4 * taken) - (1 << 4 * given)
        counts, others = memory[RANK_COUNTS + one] + change, memory[RANK_COUNTS + other] - change
        levels = _with_rank(_with_rank(memory[LEVELS + one], counts, given), counts, taken)
        theirs = _with_rank(_with_rank(memory[LEVELS + other], others, given), others, taken)
        doubt, their_doubt = _doubt(memory, one, levels), _doubt(memory, other, theirs)
        worse_by = doubt + their_doubt - memory[DOUBT + one] - memory[DOUBT + other]
        if worse_by <= memory[ALLOWANCE + (drawn & 255)]:
            memory[HOLDER + here], memory[HOLDER + there] = other, one
            memory[RANK_COUNTS + one], memory[RANK_COUNTS + other] = counts, others
            memory[LEVELS + one], memory[LEVELS + other] = levels, theirs
            memory[DOUBT + one], memory[DOUBT + other] = doubt, their_doubt


def deal_unseen(memory: Memory, viewer: int, seed: int, shared: int) -> None:
    """Give every other seat a style, and its number of cards from the pool.

    If `shared` is a draw for `give_style` and not `APART`, all seats take it. Each keeps its odds.
    """
    memory[DICE] = counter = scramble(seed + STEP)
    for seat in range(memory[SEAT_COUNT]):
        if seat != viewer:
            own = roll(scramble(counter + seat), ALL_ODDS)
            give_style(memory, seat, own if shared == APART else shared)
    size = _shuffle(memory, viewer, scramble(seed))
    if memory[SWAPS]:
        _swap_about(memory, size, scramble(~seed))
    for seat in range(memory[SEAT_COUNT]):
        if seat == viewer:
            continue
        first = end = VALUE + seat * SLOTS
        for place in range(size):
            if memory[HOLDER + place] == seat:
                value = memory[SHUFFLED + place]
                for slot in range(first, end):  # insert it in order, with no branches
                    there = memory[slot]
                    memory[slot], value = min(there, value), max(there, value)
                memory[end] = value
                end += 1
        take_up(memory, seat)
