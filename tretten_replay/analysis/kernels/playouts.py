"""Playing each candidate move out, on the same deals of the cards that a viewer cannot see."""

from tretten_replay.analysis.kernels.dealing import APART, deal_unseen, give_style
from tretten_replay.analysis.kernels.dice import STEP, roll, scramble
from tretten_replay.analysis.kernels.hands import lowest_cards, mover_in, take_up
from tretten_replay.analysis.kernels.layout import (
    ALIKE_ODDS,
    ALL_ODDS,
    CANDIDATE_COUNT,
    CANDIDATE_WORDS,
    CANDIDATES,
    CARD_PRICE,
    CHOICES,
    COUNTS,
    DEALT,
    DEALT_COUNTS,
    EMPTY,
    FIRST_IS_OUT,
    FIRST_OUT_ENDS,
    FROZEN,
    FROZEN_ARE_OUT,
    GONE_OUT,
    HAND_IS_OVER,
    HAND_SIZE,
    HELD,
    KIND,
    MOVE_KIND,
    MOVE_SLOTS,
    OUTLINE,
    PATTERNS_END,
    PAYOFFS,
    PLACES,
    PLAYED,
    RANK_SLOTS,
    RANKS,
    SEAT_COUNT,
    SLOTS,
    STORY,
    STORY_SO_FAR,
    STORY_WORDS,
    STYLE_LIST,
    STYLE_OF,
    STYLE_WORDS,
    STYLES,
    STYLES_HAVE_CHOSEN,
    TRICK,
    UNPLAYED,
    UNTIL,
    VALUE,
    VIEWER,
    VIEWER_IS_OUT,
    WHIM,
    WINS,
    Memory,
    count_bits,
    lowest_index,
)
from tretten_replay.analysis.kernels.payoff import note_chop, points, standing, twice_the_place
from tretten_replay.analysis.kernels.policy import PASS, choose
from tretten_replay.analysis.kernels.tricks import (
    after_pass,
    after_play,
    kind_on,
    seats_at,
    without_seats,
)

OVER = 0  # in place of a trick


def _go_out(memory: Memory, trick: int, seat: int) -> int:
    """The trick less the seats that leave the hand, or `OVER`."""
    memory[GONE_OUT] += 1
    memory[PLACES] |= memory[GONE_OUT] << 4 * seat
    if memory[GONE_OUT] == 1:
        for other in range(memory[SEAT_COUNT]):
            if count_bits(memory[HELD + other]) == memory[HAND_SIZE]:
                memory[FROZEN] |= 1 << other
    trick = without_seats(trick, 1 << seat | memory[FROZEN] * memory[FROZEN_ARE_OUT])
    return OVER if memory[FIRST_OUT_ENDS] or count_bits(seats_at(trick)) < 2 else trick


def make_move(memory: Memory, trick: int, seat: int, slots: int, kind: int) -> int:
    """The trick after a play, or after a pass for no slots; or `OVER`."""
    if not slots:
        return after_pass(memory, trick, seat)
    memory[HELD + seat] ^= slots
    outline, counts, price, top = memory[OUTLINE + seat], 0, 0, 0
    while slots:
        top = memory[VALUE + seat * SLOTS + lowest_index(slots)]
        slots &= slots - 1
        memory[PLAYED] |= 1 << top
        of_rank = outline & memory[RANK_SLOTS + seat * RANKS + (top >> 2)]
        outline ^= of_rank & ~(of_rank >> 1)
        counts, price = counts + (1 << (top & ~3)), price + memory[CARD_PRICE + top]
    memory[OUTLINE + seat] = outline
    memory[COUNTS + seat] -= counts
    memory[UNPLAYED] -= counts
    note_chop(memory, trick, seat, kind, price)
    if not outline:
        trick = _go_out(memory, trick, seat)
    return OVER if trick == OVER else after_play(memory, trick, seat, kind, top)


def play_pattern(memory: Memory, trick: int, seat: int, pattern: int) -> int:
    """As `make_move`, with the pattern's lowest cards that will do, or for `PASS`."""
    if pattern == PASS:
        return after_pass(memory, trick, seat)
    slots = lowest_cards(memory, trick, seat, pattern)
    return make_move(memory, trick, seat, slots, memory[pattern + KIND])


def next_move(memory: Memory, trick: int) -> int:
    """Whoever is to decide does so in their style."""
    seat = mover_in(memory, trick)
    pattern = choose(memory, trick, seat, memory[PATTERNS_END + seat])
    return play_pattern(memory, trick, seat, pattern)


def play_out(memory: Memory, trick: int) -> None:
    """To the end of the hand, or `UNTIL` the viewer's result is settled, or all are stuck."""
    leads_passed = 0  # in a row
    settled = -1 if memory[UNTIL] == FIRST_IS_OUT else 0  # by any of these bits of `PLACES`
    if memory[UNTIL] == VIEWER_IS_OUT:
        settled = 15 << 4 * memory[VIEWER]
    while trick != OVER and not memory[PLACES] & settled and leads_passed < memory[SEAT_COUNT]:
        unplayed, leads = memory[UNPLAYED], kind_on(trick) == EMPTY
        trick = next_move(memory, trick)
        leads_passed = leads_passed + 1 if leads and unplayed == memory[UNPLAYED] else 0


def start_again(memory: Memory) -> None:
    for word in range(STORY_WORDS):
        memory[STORY + word] = memory[STORY_SO_FAR + word]
    for seat in range(memory[SEAT_COUNT]):
        memory[HELD + seat] = memory[OUTLINE + seat] = (1 << memory[DEALT + seat]) - 1
        memory[COUNTS + seat] = memory[DEALT_COUNTS + seat]


def _poll_styles(memory: Memory, viewer: int) -> None:
    """With no whims."""
    for number in range(STYLES):
        memory[STYLE_OF + viewer] = style = STYLE_LIST + number * STYLE_WORDS
        whim, memory[style + WHIM] = memory[style + WHIM], 0
        take_up(memory, viewer)
        start_again(memory)
        pattern = choose(memory, memory[TRICK], viewer, memory[PATTERNS_END + viewer])
        slots = 0 if pattern == PASS else lowest_cards(memory, memory[TRICK], viewer, pattern)
        memory[CHOICES + number], memory[style + WHIM] = slots, whim


def sample(memory: Memory, viewer: int, seed: int, samples: int) -> int:
    """Fill in each candidate's `WINS` and `PAYOFFS` for so many sampled deals."""
    if memory[UNTIL] == STYLES_HAVE_CHOSEN:  # not a kernel of its own, which is slow to compile
        _poll_styles(memory, viewer)
        return 0
    end = CANDIDATES + memory[CANDIDATE_COUNT] * CANDIDATE_WORDS
    offset = roll(scramble(seed - 1), ALL_ODDS)
    for number in range(samples):
        # The viewer's styles come in order, since its splits are worked out afresh for each.
        drawn = (number * ALL_ODDS + offset) // samples
        if give_style(memory, viewer, drawn):
            take_up(memory, viewer)
        alike = roll(scramble(seed + number - STEP), ALL_ODDS) < ALIKE_ODDS
        deal_unseen(memory, viewer, seed + number, drawn if alike else APART)
        for candidate in range(CANDIDATES, end, CANDIDATE_WORDS):
            start_again(memory)
            trick, slots = memory[TRICK], memory[candidate + MOVE_SLOTS]
            if slots >= 0:
                trick = make_move(memory, trick, viewer, slots, memory[candidate + MOVE_KIND])
            play_out(memory, trick)
            memory[candidate + WINS + number] = 1 if standing(memory, viewer) == 1 else 0
            for_points = memory[UNTIL] == HAND_IS_OVER
            payoff = points(memory) if for_points else twice_the_place(memory)
            memory[candidate + PAYOFFS + number] = payoff
    return samples
