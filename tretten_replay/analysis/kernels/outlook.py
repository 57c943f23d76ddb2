"""What a player who counts cards makes of a play: a weighted sum of features, each about 0 to 256.

A combination's *safety* is the chance that no opponent can beat it, going by the unseen cards.
A hand's *run* is the chance that all its pieces but the weakest are safe, so that a lead wins.
"""

from tretten_replay.analysis.kernels.hands import (
    PIECE_BITS,
    lightest_split,
    lowest_piece,
    outline_after,
)
from tretten_replay.analysis.kernels.layout import (
    CARD_PRICE,
    CARD_WORRY,
    CHAIN,
    COUNTS,
    EACH,
    EACH_RANK,
    EMPTY,
    FADES,
    FEATURE,
    FEATURES,
    FROZEN_PRICE,
    GONE_OUT,
    HAND_SIZE,
    HELD,
    KIND,
    KIND_CHOPS,
    KIND_SIZE,
    KINDS,
    LOCKED_OUT,
    MOST_CARDS,
    NEXT_CARDS,
    OUTLINE,
    PREY,
    RANKS,
    REACH,
    SAFETY,
    SLOTS,
    SPAN,
    STOCK_NUMBER,
    STYLE_OF,
    SWING,
    TABLE_PRICE,
    TOP,
    UNPLAYED,
    UNSEEN,
    UNSEEN_CARDS,
    VALUE,
    WEIGHTS,
    Memory,
    count_bits,
    lowest_index,
)
from tretten_replay.analysis.kernels.tricks import kind_on, next_seat, owner_of, passed_in, seats_at

# Those of the position tell an answer from a pass, and the rest tell plays apart.
OF_POSITION = (
    "run_now", "controls_now", "own_cards", "owner_near_out", "answerers", "locks_out",
    "someone_out", "inherits_lead", "freezing",
)  # fmt: skip
OF_PLAY = (
    "run", "controls", "regains", "safe", "sure", "safe_run", "safe_losers", "safe_urgent",
    "safe_duel", "pieces", "top", "size", "feeds_next", "feeds_nearest", "too_long", "is_chop",
    "price_risked", "price_shed", "chop_gain",
)  # fmt: skip
(
    _RUN_NOW, _CONTROLS_NOW, _OWN_CARDS, _OWNER_NEAR_OUT, _ANSWERERS, _LOCKS_OUT,
    _SOMEONE_OUT, _INHERITS_LEAD, _FREEZING,
    _RUN, _CONTROLS, _REGAINS, _SAFE, _SURE, _SAFE_RUN, _SAFE_LOSERS, _SAFE_URGENT,
    _SAFE_DUEL, _PIECES, _TOP, _SIZE, _FEEDS_NEXT, _FEEDS_NEAREST, _TOO_LONG, _IS_CHOP,
    _PRICE_RISKED, _PRICE_SHED, _CHOP_GAIN,
) = range(FEATURE, FEATURE + FEATURES)  # fmt: skip
_LOW_HALVES = 0x0F0F0F0F0F0F0F
_SAFETY_BITS = 9


def _cards_in(counts: int) -> int:
    return ((counts & _LOW_HALVES) + (counts >> 4 & _LOW_HALVES)) % 255


def _at_least(counts: int, cards: int) -> int:
    """A bit for each rank with so many."""
    return counts + (8 - cards) * EACH_RANK & 8 * EACH_RANK


def _scaled(price: int) -> int:
    return min(price * 512 // SWING, 1024)


def _threats(memory: Memory, seat: int, pattern: int) -> int:
    """In 4,096ths, about how many plays of its own shape the opponents have that beat it."""
    size, each = memory[KIND_SIZE + memory[pattern + KIND]], memory[pattern + EACH]
    top, unseen = memory[pattern + TOP], memory[UNSEEN]
    higher = unseen >> 4 * top + 4
    if size > memory[MOST_CARDS]:
        return 0
    if size == 1:
        suit = memory[VALUE + seat * SLOTS + lowest_index(memory[pattern + SPAN])] & 3
        thirds = 3 * _cards_in(higher) + (unseen >> 4 * top & 15) * (3 - suit)
        return thirds * memory[REACH] // 48
    if size == each:
        ways = count_bits(_at_least(higher, each)) + 3 * count_bits(_at_least(higher, each + 1))
        return ways * memory[REACH + min(each, 3) - 1] + 15 >> 4
    runs = _at_least(unseen, each)
    for _ in range(size // each - 1):
        runs &= runs << 4 & (1 << 4 * RANKS) - 1
    ways = count_bits(runs >> 4 * top + 4) * memory[UNSEEN_CARDS]
    return ways * memory[REACH + 2] // (24 * each * each * (size - 1))


def _safety(memory: Memory, seat: int, pattern: int) -> int:
    if memory[pattern + SAFETY] >> _SAFETY_BITS != memory[STOCK_NUMBER]:
        safety = memory[FADES + min(_threats(memory, seat, pattern) + 255 >> 8, 63)]
        memory[pattern + SAFETY] = memory[STOCK_NUMBER] << _SAFETY_BITS | safety
    return memory[pattern + SAFETY] & (1 << _SAFETY_BITS) - 1


def _look_over(memory: Memory, seat: int, outline: int, kind: int) -> int:
    """Note the run of some cards, their safe pieces and the safest of a kind. Count the pieces."""
    pieces = lightest_split(memory, seat, outline) & (1 << PIECE_BITS) - 1
    run, weakest, controls, regains = 256, 256, 0, 0
    while outline:
        piece = lowest_piece(memory, seat, outline)
        outline = outline_after(memory, outline, piece)
        safety = _safety(memory, seat, piece)
        run, weakest = run * max(safety, weakest) >> 8, min(safety, weakest)
        controls += safety
        regains = max(regains, safety if memory[piece + KIND] == kind else 0)
    memory[_RUN], memory[_CONTROLS], memory[_REGAINS] = run, controls, regains
    return pieces


def take_stock(memory: Memory, trick: int, seat: int, fewest: int) -> None:
    """Before the plays of one decision are weighed."""
    memory[STOCK_NUMBER] += 1
    memory[UNSEEN] = memory[UNPLAYED] - memory[COUNTS + seat]
    memory[UNSEEN_CARDS] = unseen = max(_cards_in(memory[UNSEEN]), 1)
    others = rest = seats_at(trick) & ~(1 << seat)
    ones = twos = threes = most = 0
    while rest:
        cards = count_bits(memory[HELD + lowest_index(rest)])
        rest &= rest - 1
        ones, twos, most = ones + cards, twos + cards * (cards - 1), max(most, cards)
        threes += cards * (cards - 1) * (cards - 2)
    part = 65536 // unseen
    memory[REACH], memory[REACH + 1] = ones * part, twos * part * part >> 16
    memory[REACH + 2], memory[MOST_CARDS] = threes * part * part * part >> 32, most
    memory[NEXT_CARDS] = count_bits(memory[HELD + next_seat(memory, seat, others)])
    if kind_on(trick) == EMPTY:
        return
    owner, own = owner_of(trick), count_bits(memory[HELD + seat])
    _look_over(memory, seat, memory[OUTLINE + seat], kind_on(trick))
    memory[_RUN_NOW], memory[_CONTROLS_NOW] = memory[_RUN], memory[_CONTROLS]
    memory[_OWN_CARDS] = 16 * own
    owner_cards = count_bits(memory[HELD + owner])
    memory[_OWNER_NEAR_OUT] = 256 // owner_cards if owner_cards else 0
    memory[_ANSWERERS] = 64 * min(count_bits(others & ~passed_in(trick) & ~(1 << owner)), 3)
    memory[_LOCKS_OUT] = 128 * memory[LOCKED_OUT]
    memory[_SOMEONE_OUT] = 128 * min(memory[GONE_OUT], 2)
    inherits = not owner_cards and next_seat(memory, owner, seats_at(trick)) == seat
    memory[_INHERITS_LEAD] = 256 if inherits else 0
    freezes = own == memory[HAND_SIZE] and not memory[GONE_OUT]
    memory[_FREEZING] = 4 * _scaled(memory[FROZEN_PRICE]) // (fewest + 3) if freezes else 0


def worth_of(memory: Memory, trick: int, seat: int, pattern: int, fewest: int) -> int:
    kind, top = memory[pattern + KIND], memory[pattern + TOP]
    size, safe = memory[KIND_SIZE + kind], _safety(memory, seat, pattern)
    pieces = _look_over(memory, seat, outline_after(memory, memory[OUTLINE + seat], pattern), kind)
    memory[_REGAINS] = memory[_REGAINS] * (256 - safe) >> 8
    memory[_SAFE], memory[_SURE] = safe, safe & 256
    memory[_SAFE_RUN] = safe * memory[_RUN] >> 7
    memory[_SAFE_LOSERS] = safe * (256 * pieces - memory[_CONTROLS]) >> 10
    memory[_SAFE_URGENT] = safe // fewest
    memory[_SAFE_DUEL] = safe if count_bits(seats_at(trick)) == 2 else 0
    memory[_PIECES], memory[_TOP], memory[_SIZE] = 64 * pieces, 20 * top, 64 * size
    memory[_FEEDS_NEXT] = 256 - safe if size == memory[NEXT_CARDS] else 0
    memory[_FEEDS_NEAREST] = 256 - safe if size == fewest else 0
    memory[_TOO_LONG] = 256 if size > fewest else 0
    memory[_IS_CHOP] = 256 * memory[KIND_CHOPS + kind]
    value = memory[VALUE + seat * SLOTS + lowest_index(memory[pattern + SPAN])]
    price = _scaled(memory[CARD_PRICE + value] * size)
    memory[_PRICE_RISKED] = price * memory[MOST_CARDS] >> 3
    memory[_PRICE_SHED] = 4 * (price + _scaled(memory[CARD_WORRY] * size)) // (fewest + 1)
    prey = memory[PREY + kind_on(trick) * KINDS + kind]
    memory[_CHOP_GAIN] = _scaled(memory[CHAIN] + memory[TABLE_PRICE] + prey) if prey else 0
    weights = memory[STYLE_OF + seat] + WEIGHTS + (FEATURES if kind_on(trick) == EMPTY else 0)
    total = 0
    for feature in range(FEATURES):
        total += memory[weights + feature] * memory[FEATURE + feature]
    return total >> 8
