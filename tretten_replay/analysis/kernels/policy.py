"""How a seat moves in its style. It goes by its own cards, and by what the whole table can see."""

from tretten_replay.analysis.kernels.dice import roll, scramble
from tretten_replay.analysis.kernels.hands import (
    PIECE_BITS,
    can_play,
    first_pattern,
    is_stuck,
    lightest_split,
    outline_after,
)
from tretten_replay.analysis.kernels.layout import (
    ANSWERED_BY,
    BURDEN,
    CAUTION,
    DICE,
    EAGERNESS,
    EMPTY,
    FINISH_WORTH,
    FIRST_OF_KIND,
    GLANCES,
    GRABS,
    HELD,
    HOLD,
    KIND,
    KIND_SIZE,
    KINDS,
    KINDS_DEALT,
    LEAD_WORTH,
    MANNER,
    NEEDS,
    NEXT_OF_KIND,
    OUTLINE,
    PATTERN_WORDS,
    RANKS,
    SEAT_COUNT,
    SIZE_WORTH,
    SLOTS,
    SPAN,
    STYLE_OF,
    THREAT_WORTH,
    TOP,
    WHIM,
    Memory,
    count_bits,
    lowest_index,
)
from tretten_replay.analysis.kernels.outlook import take_stock, worth_of
from tretten_replay.analysis.kernels.tricks import kind_on, seats_at, top_on

GOES_OUT = 1 << 20
PASS = 0  # in place of a pattern
_HOPELESS = 300  # a play with so much less appeal than an earlier one gets no closer look


def fewest_cards(memory: Memory, trick: int, seat: int) -> int:
    """How close the nearest opponent is to going out."""
    fewest = SLOTS
    for other in range(memory[SEAT_COUNT]):
        if other != seat and seats_at(trick) >> other & 1:
            fewest = min(fewest, count_bits(memory[HELD + other]))
    return fewest


def appeal(memory: Memory, trick: int, seat: int, pattern: int, fewest: int) -> int:
    """What a play does for the seat's lightest split, and for the lead. A pass does 0."""
    style, outline = memory[STYLE_OF + seat], memory[OUTLINE + seat]
    rest = outline_after(memory, outline, pattern)
    if not rest:
        return GOES_OUT
    if is_stuck(memory, seat, rest):
        return -GOES_OUT // 2
    if memory[style + MANNER] == GLANCES:
        return 0
    after = lightest_split(memory, seat, rest)
    relief = (lightest_split(memory, seat, outline) >> PIECE_BITS) - (after >> PIECE_BITS)
    burden, hold = memory[pattern + BURDEN], memory[pattern + HOLD]
    size = memory[KIND_SIZE + memory[pattern + KIND]]
    pieces = after & (1 << PIECE_BITS) - 1
    if kind_on(trick) == EMPTY:
        # A piece of the lightest split, and of those the one that is hardest to get rid of.
        score = 3 * (relief - burden) + burden + size * memory[style + SIZE_WORTH]
        if pieces == 1:
            score += hold * memory[style + FINISH_WORTH] >> 4
    else:
        caution = (after >> PIECE_BITS) * memory[style + CAUTION] >> 8
        worth = memory[style + LEAD_WORTH + pieces] - caution
        score = relief + (hold * worth >> 4) + memory[style + EAGERNESS + fewest]
    if size == fewest:
        # An opponent could go out on this: lead something else, or play high.
        above = memory[pattern + TOP] - (RANKS if kind_on(trick) == EMPTY else 0)
        score += above * memory[style + THREAT_WORTH]
    return score


def _greed(memory: Memory, trick: int, pattern: int) -> int:
    """Lead the most cards that go with the lowest, and answer with the fewest and lowest."""
    size, top = memory[KIND_SIZE + memory[pattern + KIND]], memory[pattern + TOP]
    if kind_on(trick) == EMPTY:
        return 16 * size - top - 512 * lowest_index(memory[pattern + SPAN])
    return 512 - 16 * size - top


def choose(memory: Memory, trick: int, seat: int, end: int) -> int:
    """The pattern that the seat plays, of those before `end`, or `PASS`."""
    style, outline = memory[STYLE_OF + seat], memory[OUTLINE + seat]
    kinds = memory[ANSWERED_BY + kind_on(trick)] & memory[KINDS_DEALT + seat]
    if not kinds:
        return PASS
    chosen, fewest, dice, keenest = PASS, 0, 0, -GOES_OUT
    best, ways = (-GOES_OUT, 0) if kind_on(trick) == EMPTY else (0, 1)
    pattern, one_kind = first_pattern(memory, seat, outline), not kinds & kinds - 1
    if one_kind:
        pattern = memory[FIRST_OF_KIND + seat * KINDS + lowest_index(kinds)]
    lowest_top = top_on(trick) >> 2 if kinds == 1 << kind_on(trick) else 0
    while pattern < end:
        fits = (not memory[pattern + NEEDS] & ~outline) & (memory[pattern + TOP] >= lowest_top)
        if fits & kinds >> memory[pattern + KIND] and can_play(memory, trick, seat, pattern):
            if not fewest:
                fewest = fewest_cards(memory, trick, seat)
                # The same position gets the same dice, whichever candidate move led to it.
                dice = scramble(memory[DICE] + (outline << 15) + (trick & 0x3FFFF))
                if dice & 255 >= memory[style + WHIM]:
                    dice = -1
            if dice >= 0:  # any move, and a pattern the oftener for having cards to spare
                if memory[style + WHIM] < 256 and not outline_after(memory, outline, pattern):
                    return pattern
                cards = count_bits(outline & memory[pattern + SPAN])
                own = 1 << cards - memory[KIND_SIZE + memory[pattern + KIND]]
                dice, ways = scramble(dice + 1), ways + own
                score = best + (1 if roll(dice, ways) < own else 0)
            elif memory[style + MANNER] == GRABS:
                score = _greed(memory, trick, pattern)
            else:
                score = appeal(memory, trick, seat, pattern, fewest)
                if score == GOES_OUT:
                    return pattern
                if memory[style + MANNER] >= GLANCES and score > -GOES_OUT // 2:
                    if keenest == -GOES_OUT:
                        take_stock(memory, trick, seat, fewest)
                    keenest = max(keenest, score)
                    if score > keenest - _HOPELESS:
                        score = worth_of(memory, trick, seat, pattern, fewest, score)
                    else:
                        score = best
            if score > best:
                chosen, best = pattern, score
        pattern = memory[pattern + NEXT_OF_KIND] if one_kind else pattern + PATTERN_WORDS
    return chosen
