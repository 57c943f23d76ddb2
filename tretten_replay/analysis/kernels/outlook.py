"""What a style with a `network` notes of a position and of a move: that network's inputs.

A combination's *safety* is the chance that it meets no `threats`. A hand's *run* is the chance that
all its pieces but the weakest are safe, so that a lead wins. Chances are in 256ths.
"""

from tretten_replay.analysis.kernels.hands import (
    PIECE_BITS,
    lightest_split,
    lowest_cards,
    lowest_piece,
    outline_after,
)
from tretten_replay.analysis.kernels.layout import (
    ANSWERING_SHARE,
    BOSS_SLOTS,
    BURDEN,
    CARD_PRICE,
    CARD_WORRY,
    CHAIN,
    COUNTS,
    COUNTS_CARDS,
    EACH,
    EMPTY,
    FIRST_OUT_ENDS,
    FROZEN_PRICE,
    GONE_OUT,
    HAND_SIZE,
    HELD,
    KIND,
    KIND_SIZE,
    KIND_SORT,
    KINDS,
    LOCKED_OUT,
    MANNER,
    MOST_CARDS,
    NEXT_CARDS,
    NOTED,
    OUTLINE,
    PASS_WORTH,
    POSITION_NOTES,
    PREY,
    RANK_SLOTS,
    RANKS,
    SAFETY_OF,
    SECOND_SLOTS,
    SLOTS,
    SORTS,
    SPAN,
    STYLE_OF,
    SWING,
    TABLE_PRICE,
    THREAT_LEVEL,
    THREAT_LEVELS,
    TOP,
    UNPLAYED,
    UNSEEN,
    VALUE,
    Memory,
    count_bits,
    lowest_index,
)
from tretten_replay.analysis.kernels.network import LEVEL_BITS, note, output, sum_position
from tretten_replay.analysis.kernels.threats import count_cards, threats_to, threats_to_card
from tretten_replay.analysis.kernels.tricks import (
    kind_on,
    next_seat,
    owner_of,
    passed_in,
    seats_at,
    top_on,
)

INPUTS: dict[str, range] = {}  # the rows of each


def _input(name: str, levels: int) -> int:
    first = sum(map(len, INPUTS.values()))
    INPUTS[name] = range(first, first + levels)
    return first << LEVEL_BITS | levels - 1


# Of the position.
_STAKES = _input("stakes", 4)
_SEATS = _input("seats", 8)
_TABLE_SORT = _input("table_sort", SORTS)
_TABLE_RANK = _input("table_rank", 1 + RANKS)
_OWN_CARDS = _input("own_cards", 14)
_NEXT_CARDS = _input("next_cards", 11)
_LAST_CARDS = _input("last_cards", 11)
_FEWEST_CARDS = _input("fewest_cards", 14)
_OWNER_CARDS = _input("owner_cards", 11)
_OWNER_PLACE = _input("owner_place", 4)
_ANSWERERS = _input("answerers", 8)
_UNSEEN_TWOS = _input("unseen_twos", 5)
_FREEZING = _input("freezing", 2)
# Of a play, and of the cards that it or a pass leaves.
_SORT = _input("sort", 2 * SORTS)
_RANK = _input("rank", RANKS)
_CARDS_LEFT = _input("cards_left", 14)
_TWOS_LEFT = _input("twos_left", 4)
AT_A_GLANCE = tuple(INPUTS)
# The rest takes counting the cards, and planning the hand.
_MOST_CARDS = _input("most_cards", 14)
_UNSEEN_ACES = _input("unseen_aces", 5)
_FORM = _input("form", 8)
_THREATS = _input("threats", THREAT_LEVELS)
_APPEAL = _input("appeal", 24)
_BREAKS = _input("breaks", 12)
_FEEDS = _input("feeds", 9)
_SAFE_RUN = _input("safe_run", 9)
_PRICE = _input("price", 6)
_CHOP_GAIN = _input("chop_gain", 6)
_ACES_LEFT = _input("aces_left", 4)
_COURTS_LEFT = _input("courts_left", 7)
_BOSSES_LEFT = _input("bosses_left", 5)  # cards above every unseen rank
_PAIRS_LEFT = _input("pairs_left", 6)
_PIECES = _input("pieces", 10)
_LOSERS = _input("losers", 20)
_RUN = _input("run", 9)
_REGAINS = _input("regains", 10)  # the safety of the best piece of the table's kind
_ALIKE = _input("alike", 9)  # how many such pieces are lower than the table, and how many not
_SECOND_SINGLE = _input("second_single", RANKS + 1)
_PIECE = _input("single", THREAT_LEVELS)  # or one of the next seven, for each piece by its form
for _name in ("pair", "triple", "three_run", "four_run", "long_run", "two_pairs", "more_pairs"):
    _input(_name, THREAT_LEVELS)
_NEXT_FORM = THREAT_LEVELS << LEVEL_BITS

_JACK, _ACE, _TWO = RANKS - 5, RANKS - 2, RANKS - 1


def _form_of(memory: Memory, pattern: int) -> int:
    size, each = memory[KIND_SIZE + memory[pattern + KIND]], memory[pattern + EACH]
    if size == each:
        return min(size, 3) - 1
    return min(size, 5) if each == 1 else 6 if size == 4 else 7


def _in_steps(price: int) -> int:
    return (8 * price + SWING - 1) // SWING


def _against(size: int, cards: int) -> int:
    return 0 if size < cards else 1 if size == cards else 2


def _note_cards_left(memory: Memory, seat: int, outline: int) -> None:
    note(memory, _CARDS_LEFT, count_bits(outline))
    note(memory, _TWOS_LEFT, count_bits(outline & memory[RANK_SLOTS + seat * RANKS + _TWO]))


def _note_plan(memory: Memory, seat: int, outline: int, kind: int, top: int) -> int:
    """For the cards left, when such a play lies on the table. Gives the run."""
    slots = RANK_SLOTS + seat * RANKS
    courts = memory[slots + _JACK] | memory[slots + _JACK + 1] | memory[slots + _JACK + 2]
    note(memory, _ACES_LEFT, count_bits(outline & memory[slots + _ACE]))
    note(memory, _COURTS_LEFT, count_bits(outline & courts))
    note(memory, _BOSSES_LEFT, count_bits(outline & memory[BOSS_SLOTS]))
    note(memory, _PAIRS_LEFT, count_bits(outline & memory[SECOND_SLOTS + seat]))
    pieces = lightest_split(memory, seat, outline) & (1 << PIECE_BITS) - 1
    run, weakest, controls, regains = 256, 256, 0, -1
    singles, second, lower, higher = 0, RANKS, 0, 0
    while outline:
        piece = lowest_piece(memory, seat, outline)
        outline = outline_after(memory, outline, piece)
        threats, form = threats_to(memory, seat, piece), _form_of(memory, piece)
        note(memory, _PIECE + _NEXT_FORM * form, memory[THREAT_LEVEL + threats])
        safety, rank = memory[SAFETY_OF + threats], memory[piece + TOP]
        run, weakest = run * max(safety, weakest) >> 8, min(safety, weakest)
        controls += safety
        singles += 0 if form else 1
        second = rank if singles == 2 and not form else second
        if memory[piece + KIND] == kind:
            regains = max(regains, safety)
            lower, higher = lower + (1 if rank < top else 0), higher + (0 if rank < top else 1)
    note(memory, _PIECES, pieces)
    note(memory, _LOSERS, 256 * pieces - 2 * controls + 640 >> 7)  # a safe piece carries another
    note(memory, _RUN, run >> 5)
    note(memory, _REGAINS, regains + 32 >> 5)
    note(memory, _ALIKE, 3 * min(lower, 2) + min(higher, 2))
    note(memory, _SECOND_SINGLE, second)
    return run


def _note_table(memory: Memory, trick: int, seat: int, fewest: int) -> None:
    kind, owner, own = kind_on(trick), owner_of(trick), count_bits(memory[HELD + seat])
    others = seats_at(trick) & ~(1 << seat)
    last = others & (1 << seat) - 1 or others
    while last & last - 1:
        last &= last - 1
    memory[NEXT_CARDS] = count_bits(memory[HELD + next_seat(memory, seat, others)])
    priced = 1 if memory[CARD_PRICE + 4 * _TWO] else 0
    note(memory, _STAKES, 3 if memory[CARD_WORRY] else 2 if memory[FIRST_OUT_ENDS] else priced)
    note(memory, _SEATS, min(count_bits(others), 4) - 1 + (4 if memory[GONE_OUT] else 0))
    note(memory, _TABLE_SORT, memory[KIND_SORT + kind])
    note(memory, _TABLE_RANK, 0 if kind == EMPTY else 1 + (top_on(trick) >> 2))
    note(memory, _OWN_CARDS, own)
    note(memory, _NEXT_CARDS, memory[NEXT_CARDS])
    note(memory, _LAST_CARDS, count_bits(memory[HELD + lowest_index(last)]))
    note(memory, _FEWEST_CARDS, fewest)
    note(memory, _OWNER_CARDS, 0 if kind == EMPTY else count_bits(memory[HELD + owner]))
    # The table is nobody's, the last player's, the next one's, or another's.
    place = 1 if next_seat(memory, owner, seats_at(trick)) == seat else 3
    if place == 3 and next_seat(memory, seat, others | 1 << owner) == owner:
        place = 2
    note(memory, _OWNER_PLACE, 0 if kind == EMPTY else place)
    answerers = min(count_bits(others & ~passed_in(trick) & ~(1 << owner)), 3)
    note(memory, _ANSWERERS, answerers + 4 * memory[LOCKED_OUT])
    note(memory, _UNSEEN_TWOS, memory[UNPLAYED] - memory[COUNTS + seat] >> 4 * _TWO)
    freezes = own == memory[HAND_SIZE] and not memory[GONE_OUT]
    note(memory, _FREEZING, memory[FROZEN_PRICE] if freezes else 0)


def take_stock(memory: Memory, trick: int, seat: int, fewest: int) -> None:
    """Before the plays of one decision are weighed."""
    style, outline = memory[STYLE_OF + seat], memory[OUTLINE + seat]
    memory[NOTED] = 0
    _note_table(memory, trick, seat, fewest)
    if memory[style + MANNER] == COUNTS_CARDS:
        count_cards(memory, trick, seat)
        note(memory, _MOST_CARDS, memory[MOST_CARDS])
        note(memory, _UNSEEN_ACES, memory[UNSEEN] >> 4 * _ACE & 15)
        memory[BOSS_SLOTS], rank = 0, _TWO
        while rank and not memory[UNSEEN] >> 4 * rank:
            memory[BOSS_SLOTS] |= memory[RANK_SLOTS + seat * RANKS + rank]
            rank -= 1
    sum_position(memory, style)
    memory[PASS_WORTH] = 0
    if kind_on(trick) != EMPTY:
        note(memory, _SORT, 0)
        _note_cards_left(memory, seat, outline)
        if memory[style + MANNER] == COUNTS_CARDS:
            _note_plan(memory, seat, outline, kind_on(trick), top_on(trick) >> 2)
        memory[PASS_WORTH] = output(memory, style)


def _note_play(memory: Memory, trick: int, seat: int, pattern: int, fewest: int) -> None:
    kind, outline = memory[pattern + KIND], memory[OUTLINE + seat]
    size, slots = memory[KIND_SIZE + kind], memory[HELD + seat] & memory[pattern + SPAN]
    if size == 1 and slots & slots - 1:
        slots = lowest_cards(memory, trick, seat, pattern)
    value = memory[VALUE + seat * SLOTS + lowest_index(slots)]
    threats = threats_to_card(memory, value) if size == 1 else threats_to(memory, seat, pattern)
    threats = threats * memory[ANSWERING_SHARE] + 255 >> 8
    rest = outline_after(memory, outline, pattern)
    relief = lightest_split(memory, seat, outline) - lightest_split(memory, seat, rest)
    note(memory, _FORM, _form_of(memory, pattern))
    note(memory, _THREATS, memory[THREAT_LEVEL + threats])
    note(memory, _BREAKS, memory[pattern + BURDEN] - (relief >> PIECE_BITS) + 24 >> 5)
    note(memory, _FEEDS, 3 * _against(size, memory[NEXT_CARDS]) + _against(size, fewest))
    note(memory, _PRICE, _in_steps(memory[CARD_PRICE + value] * size))
    prey = memory[PREY + kind_on(trick) * KINDS + kind]
    note(memory, _CHOP_GAIN, _in_steps(memory[CHAIN] + memory[TABLE_PRICE] + prey) if prey else 0)
    run = _note_plan(memory, seat, rest, kind, memory[pattern + TOP])
    note(memory, _SAFE_RUN, memory[SAFETY_OF + threats] * run >> 13)


def worth_of(memory: Memory, trick: int, seat: int, pattern: int, fewest: int, appeal: int) -> int:
    """How much better a play is than a pass."""
    style, sort = memory[STYLE_OF + seat], memory[KIND_SORT + memory[pattern + KIND]]
    memory[NOTED] = memory[POSITION_NOTES]
    note(memory, _SORT, sort + (SORTS if kind_on(trick) == EMPTY else 0))
    note(memory, _RANK, memory[pattern + TOP])
    _note_cards_left(memory, seat, outline_after(memory, memory[OUTLINE + seat], pattern))
    if memory[style + MANNER] == COUNTS_CARDS:
        note(memory, _APPEAL, appeal + 384 >> 5)
        _note_play(memory, trick, seat, pattern, fewest)
    return output(memory, style) - memory[PASS_WORTH]
