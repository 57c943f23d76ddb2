"""The moves that the search has to try, likeliest first, and the short cuts that spare it some."""

from tretten_replay.analysis.kernels.bits import count_bits, lowest_index
from tretten_replay.analysis.kernels.hands import (
    PIECE_BITS,
    best_top,
    can_play,
    first_pattern,
    lightest_split,
    outline_after,
    top_to_beat,
)
from tretten_replay.analysis.kernels.layout import (
    ALWAYS,
    ANSWERS,
    EMPTY,
    END_PATTERN,
    END_PLAY,
    FIRST_PLAY,
    HELD,
    IF_HIGHER,
    KIND,
    KIND_OF,
    KIND_SIZE,
    KINDS,
    NEEDS,
    OUTLINE,
    PATTERN_WORDS,
    PATTERNS_END,
    PLAY_SLOTS,
    PLAY_TOP,
    PLAY_WORDS,
    SCRATCH,
    SEAT_COUNT,
    SLOTS,
    SPAN,
    STRONGEST,
    TOP,
    VALUE,
    Memory,
)
from tretten_replay.analysis.kernels.policy import GOES_OUT, appeal, fewest_cards
from tretten_replay.analysis.kernels.tricks import (
    after_pass,
    after_play,
    kind_on,
    lead_by,
    owner_of,
    passed_in,
    seats_at,
    top_on,
    trick_of,
)

# A move: the slots that it plays, the outline that it leaves, the trick after it, and its place.
CARDS, REST, AFTER, _APPEAL, MOVE_WORDS = range(5)


def _insert(
    memory: Memory, first: int, end: int, cards: int, rest: int, after: int, score: int
) -> int:
    place = end
    while place > first and memory[place - MOVE_WORDS + _APPEAL] < score:
        for field in range(place, place + MOVE_WORDS):
            memory[field] = memory[field - MOVE_WORDS]
        place -= MOVE_WORDS
    memory[place + CARDS], memory[place + REST] = cards, rest
    memory[place + AFTER], memory[place + _APPEAL] = after, score
    return end + MOVE_WORDS


def list_duels(memory: Memory, trick: int, hero: int, seat: int, first: int) -> int:
    """The position against each opponent alone, while the rest pass. To lose one is to lose."""
    end, owner = first, owner_of(trick)
    if count_bits(seats_at(trick)) == 2:
        return end
    for rival in range(memory[SEAT_COUNT]):
        pair = 1 << hero | 1 << rival
        if rival == hero or not pair >> owner & 1 or passed_in(trick) & pair:
            continue
        duel = lead_by(owner, pair)
        if kind_on(trick) != EMPTY:
            duel = trick_of(kind_on(trick), top_on(trick), owner, hero + rival - owner, 0, pair)
        burden = lightest_split(memory, rival, memory[OUTLINE + rival])
        end = _insert(memory, first, end, 0, memory[OUTLINE + seat], duel, -burden)
    return end


def _in_patterns(memory: Memory, seat: int) -> int:
    """The slots whose cards may still be played with others."""
    outline, slots = memory[OUTLINE + seat], 0
    start = first_pattern(memory, seat, outline)
    for pattern in range(start, memory[PATTERNS_END + seat], PATTERN_WORDS):
        if (
            not memory[pattern + NEEDS] & ~outline
            and memory[KIND_SIZE + memory[pattern + KIND]] > 1
        ):
            slots |= memory[pattern + SPAN]
    return slots


def _twins(memory: Memory, trick: int, seat: int) -> int:
    """The slots that follow one of their rank; above those, all that equal the card below."""
    between = 0 if kind_on(trick) == EMPTY else 1 << top_on(trick)
    for other in range(memory[SEAT_COUNT]):
        held = memory[HELD + other] if other != seat and seats_at(trick) >> other & 1 else 0
        while held:
            between |= 1 << memory[VALUE + other * SLOTS + lowest_index(held)]
            held &= held - 1
    bound = _in_patterns(memory, seat)
    twins, before, loose_before, held = 0, -1, EMPTY, memory[HELD + seat]
    while held:
        slot = lowest_index(held)
        held &= held - 1
        value = memory[VALUE + seat * SLOTS + slot]
        loose = EMPTY if bound >> slot & 1 else memory[KIND_OF + (1 << (value >> 2))]
        same_rank = value >> 2 == before >> 2
        if same_rank:
            twins |= 1 << slot
        alike = same_rank or (loose != EMPTY and loose == loose_before)
        if alike and (value == before or not between & (2 << value) - (1 << before)):
            twins |= 1 << slot + SLOTS
        before, loose_before = value, loose
    return twins


def _skips_a_twin(held: int, cards: int, twins: int) -> bool:
    """Whether a play takes one of the `twins` and leaves the card just below it."""
    twins &= cards
    while twins:
        below = held & (twins & -twins) - 1
        if below & ~cards > below & cards:
            return True
        twins &= twins - 1
    return False


def list_moves(memory: Memory, trick: int, hero: int, seat: int, first: int) -> int:
    """Add the seat's moves from `first` on, less those that cannot do better than another."""
    held, outline = memory[HELD + seat], memory[OUTLINE + seat]
    # A higher suit never hurts a side of one. Among partners it may: it can shut the other out.
    alone = seat == hero or count_bits(seats_at(trick)) == 2
    end, fewest, twins = first, 0, 0
    start = first_pattern(memory, seat, outline)
    for pattern in range(start, memory[PATTERNS_END + seat], PATTERN_WORDS):
        if memory[pattern + NEEDS] & ~outline or not can_play(memory, trick, seat, pattern):
            continue
        if not fewest:
            twins = _twins(memory, trick, seat)
            fewest = count_bits(memory[HELD + hero])
            if seat == hero:
                fewest = fewest_cards(memory, trick, seat)
        kind, rest = memory[pattern + KIND], outline_after(memory, outline, pattern)
        pieces = lightest_split(memory, seat, rest) & (1 << PIECE_BITS) - 1
        score = appeal(memory, trick, seat, pattern, fewest) - 60 * pieces
        score += 20 * memory[KIND_SIZE + kind]
        for play in range(memory[pattern + FIRST_PLAY], memory[pattern + END_PLAY], PLAY_WORDS):
            cards, top_slot = memory[play + PLAY_SLOTS], memory[play + PLAY_TOP]
            top = memory[VALUE + seat * SLOTS + top_slot]
            if cards & ~held or top <= top_to_beat(memory, trick, kind):
                continue
            needless = twins >> SLOTS | (twins & ~(1 << top_slot) if alone else 0)
            if not _skips_a_twin(held, cards, needless):
                after = after_play(memory, trick, seat, kind, top)
                end = _insert(memory, first, end, cards, rest, after, score)
    if kind_on(trick) != EMPTY:
        score = -GOES_OUT
        if seat != hero and owner_of(trick) != hero and not _may_answer(memory, trick, hero):
            score = GOES_OUT // 2  # let the partner have the trick
        end = _insert(memory, first, end, 0, outline, after_pass(memory, trick, seat), score)
    return end


def _note_strongest(memory: Memory, rivals: int) -> int:
    """The mask of the kinds that the rivals hold. Each one's top card goes in `STRONGEST`."""
    kinds = 0
    while rivals:
        rival = lowest_index(rivals)
        rivals &= rivals - 1
        outline = memory[OUTLINE + rival]
        start = first_pattern(memory, rival, outline)
        for pattern in range(start, memory[PATTERNS_END + rival], PATTERN_WORDS):
            if not memory[pattern + NEEDS] & ~outline:
                kind, top = memory[pattern + KIND], best_top(memory, rival, memory[pattern + TOP])
                if not kinds >> kind & 1 or top > memory[STRONGEST + kind]:
                    memory[STRONGEST + kind] = top
                kinds |= 1 << kind
    return kinds


def _is_beaten(memory: Memory, kinds: int, kind: int, top: int) -> bool:
    while kinds:
        other = lowest_index(kinds)
        kinds &= kinds - 1
        answer = memory[ANSWERS + kind * KINDS + other]
        if answer == ALWAYS or (answer == IF_HIGHER and memory[STRONGEST + other] > top):
            return True
    return False


def _may_answer(memory: Memory, trick: int, seat: int) -> bool:
    if passed_in(trick) >> seat & 1:
        return False
    return _is_beaten(memory, _note_strongest(memory, 1 << seat), kind_on(trick), top_on(trick))


def runs_out(memory: Memory, seat: int, rivals: int) -> bool:
    """Whether the leader's cards split into plays of which the rivals can beat one at most."""
    kinds = _note_strongest(memory, rivals)
    # An entry is the cards still to place, low ranks first, and whether the one risk is taken.
    memory[SCRATCH] = memory[HELD + seat] << SLOTS + 1 | memory[OUTLINE + seat] << 1
    waiting = 1
    while waiting:
        waiting -= 1
        entry = memory[SCRATCH + waiting]
        held, outline, risked = entry >> SLOTS + 1, entry >> 1 & (1 << SLOTS) - 1, entry & 1
        end = memory[END_PATTERN + seat * SLOTS + lowest_index(outline)]
        for pattern in range(first_pattern(memory, seat, outline), end, PATTERN_WORDS):
            if memory[pattern + NEEDS] & ~outline:
                continue
            # Trying only the lowest suits may miss a run-out, which the search then finds.
            play = memory[pattern + FIRST_PLAY]
            while memory[play + PLAY_SLOTS] & ~held:
                play += PLAY_WORDS
            top = memory[VALUE + seat * SLOTS + memory[play + PLAY_TOP]]
            risks = risked + (1 if _is_beaten(memory, kinds, memory[pattern + KIND], top) else 0)
            if risks < 2:
                rest = outline_after(memory, outline, pattern)
                if not rest:
                    return True
                left = held ^ memory[play + PLAY_SLOTS]
                memory[SCRATCH + waiting] = left << SLOTS + 1 | rest << 1 | risks
                waiting += 1
    return False
