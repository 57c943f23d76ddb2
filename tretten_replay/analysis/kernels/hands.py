"""A seat's cards: the patterns in them, what they can answer, and their lightest split."""

from tretten_replay.analysis.kernels.layout import (
    ALWAYS,
    ANSWERS,
    ANY_TIME,
    BURDEN,
    BURDEN_OF,
    CHOPPERS,
    COUNTS,
    DEAL_NUMBER,
    DEALT,
    DEALT_COUNTS,
    EACH,
    END_PATTERN,
    FIRST_OF_KIND,
    FIRST_PATTERN,
    GROWS_BY,
    HAND_SIZE,
    HELD,
    HOLD,
    HOLD_OF,
    IF_HIGHER,
    KEEPS,
    KIND,
    KIND_OF,
    KIND_SIZE,
    KINDS,
    KINDS_DEALT,
    LAST_LINK,
    MOST_OF_A_RANK,
    NEEDS,
    NEXT_OF_KIND,
    NO_MORE,
    NO_SHAPE,
    OUTLINE,
    PATTERN_LIST,
    PATTERN_WORDS,
    PATTERNS,
    PATTERNS_END,
    RANK_SLOTS,
    RANKS,
    SCRATCH,
    SECOND_SLOTS,
    SLOTS,
    SPAN,
    SPLITS,
    STUCK_FROM,
    STYLE_OF,
    TOP,
    VALUE,
    Memory,
    count_bits,
    lowest_index,
)
from tretten_replay.analysis.kernels.tricks import (
    asked_in,
    kind_on,
    next_seat,
    owner_of,
    seats_at,
    top_on,
    turn_of,
)

# A split is its burden, with the number of its pieces in the low bits.
PIECE_BITS = 5
# It is remembered under the stamp of its deal, and above the place of its lowest piece.
_PLACE_BITS = 13
_PLACES = (1 << _PLACE_BITS) - 1
_STAMP_SHIFT = 20 + _PLACE_BITS
_NO_BURDEN = 1 << _STAMP_SHIFT - 1  # burdens may be negative
_NEVER = 1 << 62


def take_up(memory: Memory, seat: int) -> None:
    """List the patterns in the cards just dealt to a seat, by their lowest rank."""
    count = memory[DEALT + seat]
    memory[HELD + seat] = memory[OUTLINE + seat] = (1 << count) - 1
    memory[DEAL_NUMBER + seat] += 1
    memory[CHOPPERS] &= ~(1 << seat)
    memory[KINDS_DEALT + seat] = 0
    rank_slots = RANK_SLOTS + seat * RANKS
    for rank in range(RANKS):
        memory[rank_slots + rank] = 0
    # A field of ranks for each of: one card or more, two or more, and so on.
    levels = firsts = counts = 0
    for slot in range(count):
        rank = memory[VALUE + seat * SLOTS + slot] >> 2
        earlier = count_bits(memory[rank_slots + rank])
        memory[rank_slots + rank] |= 1 << slot
        counts += 1 << 4 * rank
        if earlier < MOST_OF_A_RANK:
            levels |= 1 << earlier * RANKS + rank
        if not earlier:
            firsts |= 1 << slot
    memory[COUNTS + seat] = memory[DEALT_COUNTS + seat] = counts
    memory[SECOND_SLOTS + seat] = firsts << 1 & ~firsts

    end = PATTERN_LIST + seat * PATTERNS * PATTERN_WORDS
    lows = firsts
    while lows:
        slot = lowest_index(lows)
        lows &= lows - 1
        low = memory[VALUE + seat * SLOTS + slot] >> 2
        memory[FIRST_PATTERN + seat * SLOTS + slot] = end
        crossing = 0  # the slots that have another rank within `each` above them
        for each in range(1, min(count_bits(memory[rank_slots + low]), MOST_OF_A_RANK) + 1):
            crossing |= firsts >> each
            usable = levels >> (each - 1) * RANKS
            end = _list_from(memory, seat, end, low, each, usable, firsts << each - 1, crossing)
        memory[END_PATTERN + seat * SLOTS + slot] = end
    memory[PATTERNS_END + seat] = end


def _list_from(
    memory: Memory, seat: int, end: int, low: int, each: int, usable: int, needs: int, crossing: int
) -> int:
    """Add the patterns that have `each` cards of `low` and of any higher `usable` ranks."""
    rank_slots = RANK_SLOTS + seat * RANKS
    memory[SCRATCH] = low | 1 << 4 + low | memory[rank_slots + low] << 4 + RANKS
    waiting = 1
    while waiting:
        waiting -= 1
        entry = memory[SCRATCH + waiting]
        top, ranks, span = entry & 15, entry >> 4 & (1 << RANKS) - 1, entry >> 4 + RANKS
        kind = memory[KIND_OF + (each - 1 << RANKS) + ranks]
        if kind:
            memory[end + NEEDS] = span & needs
            memory[end + SPAN] = span
            memory[end + KEEPS] = span & ~crossing
            memory[end + EACH] = each
            memory[end + KIND] = kind
            memory[end + TOP] = top
            memory[end + BURDEN] = memory[memory[STYLE_OF + seat] + BURDEN_OF + kind * RANKS + top]
            memory[end + HOLD] = memory[HOLD_OF + kind * RANKS + top]
            memory[CHOPPERS] |= memory[ANY_TIME + kind] << seat
            _link(memory, seat, end, kind)
            end += PATTERN_WORDS
        higher = memory[GROWS_BY + (each - 1 << RANKS) + ranks] & usable
        while higher:
            rank = lowest_index(higher)
            higher &= higher - 1
            grown = rank | 1 << 4 + rank | memory[rank_slots + rank] << 4 + RANKS
            memory[SCRATCH + waiting] = entry & ~15 | grown
            waiting += 1
    return end


def _link(memory: Memory, seat: int, pattern: int, kind: int) -> None:
    """Put a pattern last in the list of its kind."""
    is_first = not memory[KINDS_DEALT + seat] >> kind & 1
    memory[FIRST_OF_KIND + seat * KINDS + kind if is_first else memory[LAST_LINK + kind]] = pattern
    memory[LAST_LINK + kind], memory[pattern + NEXT_OF_KIND] = pattern + NEXT_OF_KIND, NO_MORE
    memory[KINDS_DEALT + seat] |= 1 << kind


def hold(memory: Memory, seat: int, held: int) -> None:
    """Leave a seat with just these of its dealt cards."""
    outline = 0
    for rank in range(RANKS):
        slots = memory[RANK_SLOTS + seat * RANKS + rank]
        outline |= ((1 << count_bits(held & slots)) - 1) * (slots & -slots)
    memory[HELD + seat], memory[OUTLINE + seat] = held, outline


def first_pattern(memory: Memory, seat: int, outline: int) -> int:
    """No pattern before this one is in the outline."""
    return memory[FIRST_PATTERN + seat * SLOTS + lowest_index(outline)]


def outline_after(memory: Memory, outline: int, pattern: int) -> int:
    moved_down = outline >> memory[pattern + EACH] & memory[pattern + KEEPS]
    return outline & ~memory[pattern + SPAN] | moved_down


def lightest_split(memory: Memory, seat: int, outline: int) -> int:
    """Of all ways to split the cards into combinations, the one with the least burden."""
    known = SPLITS + (seat << memory[HAND_SIZE])
    stamp = memory[DEAL_NUMBER + seat]
    if memory[known + outline] >> _STAMP_SHIFT != stamp:
        _work_out_split(memory, seat, outline, known, stamp)
    return memory[known + outline] - (stamp << _STAMP_SHIFT) - _NO_BURDEN >> _PLACE_BITS


def lowest_piece(memory: Memory, seat: int, outline: int) -> int:
    """The first pattern in a lightest split that has been worked out, or in the rest of one."""
    place = memory[SPLITS + (seat << memory[HAND_SIZE]) + outline] & _PLACES
    return PATTERN_LIST + seat * PATTERNS * PATTERN_WORDS + place


def _work_out_split(memory: Memory, seat: int, outline: int, known: int, stamp: int) -> None:
    # The lowest rank must go in some pattern, so only those that start there are tried.
    memory[known] = stamp << _STAMP_SHIFT | _NO_BURDEN
    if not outline:
        return
    first, unknown = PATTERN_LIST + seat * PATTERNS * PATTERN_WORDS, stamp + 1 << _STAMP_SHIFT
    waiting, pattern, lightest = SCRATCH, first_pattern(memory, seat, outline), unknown
    while True:
        end = memory[END_PATTERN + seat * SLOTS + lowest_index(outline)]
        while pattern < end:
            # A pattern that does not fit goes the same way as the rest, since a branch costs more.
            fits = 0 if memory[pattern + NEEDS] & ~outline else -1
            rest = outline_after(memory, outline, pattern) & fits
            split = memory[known + rest]
            if split >> _STAMP_SHIFT != stamp:
                memory[waiting], memory[waiting + 1] = outline | pattern << SLOTS, lightest
                waiting, outline, lightest = waiting + 2, rest, unknown
                pattern = first_pattern(memory, seat, outline)
                end = memory[END_PATTERN + seat * SLOTS + lowest_index(outline)]
                continue
            piece = (memory[pattern + BURDEN] << PIECE_BITS) + 1 << _PLACE_BITS
            lightest = min(lightest, (split & ~_PLACES) + piece + pattern - first | ~fits & _NEVER)
            pattern += PATTERN_WORDS
        memory[known + outline] = lightest
        if waiting == SCRATCH:
            return
        waiting -= 2
        outline, pattern = memory[waiting] & (1 << SLOTS) - 1, memory[waiting] >> SLOTS
        lightest = memory[waiting + 1]


def best_top(memory: Memory, seat: int, rank: int) -> int:
    """The value of the seat's highest card in a rank that it holds."""
    slots = memory[HELD + seat] & memory[RANK_SLOTS + seat * RANKS + rank]
    while slots & slots - 1:
        slots &= slots - 1
    return memory[VALUE + seat * SLOTS + lowest_index(slots)]


def top_to_beat(memory: Memory, trick: int, kind: int) -> int:
    """The value that the top card of a play of this kind must exceed."""
    answer = memory[ANSWERS + kind_on(trick) * KINDS + kind]
    return top_on(trick) if answer == IF_HIGHER else -1 if answer == ALWAYS else 4 * RANKS


def is_stuck(memory: Memory, seat: int, slots: int) -> bool:
    """Whether a seat with just these cards, one or more, can never go out."""
    return memory[VALUE + seat * SLOTS + lowest_index(slots)] >> 2 >= memory[STUCK_FROM]


def can_play(memory: Memory, trick: int, seat: int, pattern: int) -> bool:
    """Whether the seat may now play some cards in one of its patterns that it still holds."""
    kind, rank = memory[pattern + KIND], memory[pattern + TOP]
    to_beat = top_to_beat(memory, trick, kind)
    if rank < to_beat >> 2 or (seat != turn_of(trick) and not memory[ANY_TIME + kind]):
        return False
    if rank >= memory[STUCK_FROM] and is_stuck(memory, seat, memory[HELD + seat]):
        keeps_a_card = memory[KIND_SIZE + kind] < count_bits(memory[HELD + seat])
        return keeps_a_card and best_top(memory, seat, rank) > to_beat
    return rank > to_beat >> 2 or best_top(memory, seat, rank) > to_beat


def lowest_cards(memory: Memory, trick: int, seat: int, pattern: int) -> int:
    """The slots of the lowest cards in a pattern that will do."""
    to_beat = top_to_beat(memory, trick, memory[pattern + KIND])
    values = VALUE + seat * SLOTS
    free = memory[HELD + seat] & memory[pattern + SPAN]
    cards = 0
    while free:
        rank = memory[values + lowest_index(free)] >> 2
        slots = free & memory[RANK_SLOTS + seat * RANKS + rank]
        free ^= slots
        for _ in range(memory[pattern + EACH] - 1):
            cards |= slots & -slots
            slots &= slots - 1
        while not free and memory[values + lowest_index(slots)] <= to_beat:
            slots &= slots - 1
        cards |= slots & -slots
    return cards


def mover_in(memory: Memory, trick: int) -> int:
    """Who decides next: clockwise, each seat that can chop out of turn, then the one on turn."""
    turn, owner = turn_of(trick), owner_of(trick)
    choppers = memory[CHOPPERS] & seats_at(trick) & ~asked_in(trick) & ~(1 << turn | 1 << owner)
    while choppers and kind_on(trick) > NO_SHAPE:
        seat = next_seat(memory, owner, choppers)
        choppers ^= 1 << seat
        outline = memory[OUTLINE + seat]
        first = first_pattern(memory, seat, outline)
        for pattern in range(first, memory[PATTERNS_END + seat], PATTERN_WORDS):
            if not memory[pattern + NEEDS] & ~outline and can_play(memory, trick, seat, pattern):
                return seat
    return turn
