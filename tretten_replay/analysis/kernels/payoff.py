"""How a hand ends for the viewer: the place, and the points at the prices in `stakes`."""

from tretten_replay.analysis.kernels.layout import (
    BUNDLE_WORDS,
    BUNDLES,
    BUNDLES_END,
    BY_CARD,
    CARD_PRICE,
    CARDS_COST,
    CARDS_PAID,
    CARDS_TO_LOSER,
    CARDS_TO_WINNER,
    CHAIN,
    CHAIN_GAIN,
    CHOP_GAIN,
    COUNTS,
    EACH_RANK,
    FROZEN,
    FROZEN_PRICE,
    GONE_OUT,
    HELD,
    KINDS,
    LEFTOVERS_TO,
    NEXT_ABOVE,
    NO_PREY,
    NOBODY,
    PLACE_POINTS,
    PLACES,
    PREY,
    PRICED,
    SCRATCH,
    SEAT_COUNT,
    SEATS,
    SLOTS,
    TABLE_PRICE,
    VALUE,
    VIEWER,
    Memory,
    count_bits,
    lowest_index,
)
from tretten_replay.analysis.kernels.tricks import kind_on, owner_of

_LAST = SEATS + SLOTS + 1


def note_chop(memory: Memory, trick: int, seat: int, kind: int, price: int) -> None:
    """For every play, with the price of its cards. A chain's last victim pays for all of it."""
    prey, chain, gain = memory[PREY + kind_on(trick) * KINDS + kind], 0, 0
    if prey != NO_PREY:
        chain = memory[CHAIN] + (memory[TABLE_PRICE] if prey == BY_CARD else prey - PRICED)
        viewer = memory[VIEWER]
        gain = chain if seat == viewer else -chain if owner_of(trick) == viewer else 0
        memory[CHOP_GAIN] += gain - memory[CHAIN_GAIN]
    memory[CHAIN], memory[CHAIN_GAIN], memory[TABLE_PRICE] = chain, gain, price


def standing(memory: Memory, seat: int) -> int:
    """Lower is better: those who are out by their places, and then the rest by their cards."""
    place = memory[PLACES] >> 4 * seat & 15
    return place if place else SEATS + count_bits(memory[HELD + seat])


def twice_the_place(memory: Memory) -> int:
    """Those who tie share their places."""
    own, total = standing(memory, memory[VIEWER]), 1
    for seat in range(memory[SEAT_COUNT]):
        other = standing(memory, seat)
        total += 2 if other < own else 1 if other == own else 0
    return total


def leftovers(memory: Memory, seat: int) -> int:
    """Each card's own price, and that of the dearest bundles in which no card counts twice."""
    held, total, dearest = memory[HELD + seat], 0, 0
    while held:
        total += memory[CARD_PRICE + memory[VALUE + seat * SLOTS + lowest_index(held)]]
        held &= held - 1
    counts = memory[COUNTS + seat]
    memory[SCRATCH], memory[SCRATCH + 1], memory[SCRATCH + 2] = counts, BUNDLES, 0
    waiting = SCRATCH + 3 if counts & ~EACH_RANK else SCRATCH  # no bundle is of odd cards alone
    while waiting > SCRATCH:
        waiting -= 3
        counts, first, price = memory[waiting], memory[waiting + 1], memory[waiting + 2]
        dearest = max(dearest, price)
        for bundle in range(first, memory[BUNDLES_END], BUNDLE_WORDS):
            rest = counts - memory[bundle]
            if not (rest ^ counts ^ memory[bundle]) & EACH_RANK << 4:  # no rank had to borrow
                memory[waiting], memory[waiting + 1] = rest, bundle
                memory[waiting + 2] = price + memory[bundle + 1]
                waiting += 3
    return total + dearest


def points(memory: Memory) -> int:
    """A hand in which nobody could go out is not scored."""
    if not memory[GONE_OUT]:
        return 0
    viewer, seats = memory[VIEWER], memory[SEAT_COUNT]
    frozen = memory[FROZEN] if memory[FROZEN_PRICE] else 0
    own, ahead, level, next_below = standing(memory, viewer), 0, 0, _LAST
    for seat in range(seats):
        if not (frozen >> seat | frozen >> viewer) & 1:
            other = standing(memory, seat)
            ahead, level = ahead + (1 if other < own else 0), level + (1 if other == own else 0)
            next_below = min(next_below, other if other > own else _LAST)
    total = 0
    for place in range(ahead, ahead + level):
        total += memory[PLACE_POINTS + count_bits(frozen) * SEATS + place]
    total = total // max(level, 1) + memory[CHOP_GAIN]
    for seat in range(seats):
        is_frozen = frozen >> seat & 1
        cards = 0 if is_frozen else memory[CARDS_COST + count_bits(memory[HELD + seat])]
        sharers = 1 if own == 1 else 0  # of this seat's leftovers, if the viewer is among them
        if seat == viewer:
            total -= cards * memory[CARDS_PAID] + is_frozen * memory[FROZEN_PRICE]
            sharers = -1
        else:
            total += cards * memory[CARDS_TO_WINNER if own == 1 else CARDS_TO_LOSER]
            total += sharers * is_frozen * memory[FROZEN_PRICE]
            if memory[LEFTOVERS_TO] == NEXT_ABOVE and not is_frozen:
                sharers = level if standing(memory, seat) == next_below else 0
        if sharers and memory[LEFTOVERS_TO] != NOBODY:
            total += leftovers(memory, seat) // sharers
    return total
