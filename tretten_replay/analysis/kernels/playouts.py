"""Deal out the unseen cards, and play each candidate move out on the same deals."""

from tretten_replay.analysis.kernels.hands import (
    hold,
    lowest_cards,
    mover_in,
    outline_after,
    take_up,
)
from tretten_replay.analysis.kernels.layout import (
    CANDIDATE_COUNT,
    CANDIDATE_WORDS,
    CANDIDATES,
    DEALT,
    HELD,
    KEPT,
    KIND,
    OUTLINE,
    POOL,
    POOL_SIZE,
    SEAT_COUNT,
    SHUFFLED,
    SLOTS,
    TRICK_AFTER,
    VALUE,
    WINS,
    Memory,
)
from tretten_replay.analysis.kernels.policy import PASS, choose
from tretten_replay.analysis.kernels.tricks import after_pass, after_play

MOST_SAMPLES = 60  # in one call, since each takes a bit of a word
_WORD = 0xFFFFFFFF


def play_out(memory: Memory, trick: int) -> int:
    """The seat that goes out first when the policy plays for everyone."""
    while True:
        seat = mover_in(memory, trick)
        pattern = choose(memory, trick, seat)
        if pattern == PASS:
            trick = after_pass(memory, trick, seat)
            continue
        rest = outline_after(memory, memory[OUTLINE + seat], pattern)
        if not rest:
            return seat
        cards = lowest_cards(memory, trick, seat, pattern)
        memory[HELD + seat] ^= cards >> 6
        memory[OUTLINE + seat] = rest
        trick = after_play(memory, trick, seat, memory[pattern + KIND], cards & 63)


def _scramble(number: int) -> int:
    number = (number ^ number >> 16) * 0x21F0AAAD & _WORD
    number = (number ^ number >> 15) * 0x735A2D97 & _WORD
    return number ^ number >> 15


def deal_unseen(memory: Memory, viewer: int, counter: int) -> int:
    """Give every other seat its number of cards from the pool. Returns the counter, moved on."""
    size = memory[POOL_SIZE]
    for place in range(size):
        memory[SHUFFLED + place] = memory[POOL + place]
    for seat in range(memory[SEAT_COUNT]):
        if seat == viewer:
            continue
        values = VALUE + seat * SLOTS
        for slot in range(memory[DEALT + seat]):
            counter = counter + 0x9E3779B9 & _WORD
            drawn = SHUFFLED + (_scramble(counter) * size >> 32)
            value = memory[drawn]
            size -= 1
            memory[drawn] = memory[SHUFFLED + size]
            for place in range(values, values + slot):  # insert it in order, with no branches
                there = memory[place]
                memory[place], value = min(there, value), max(there, value)
            memory[values + slot] = value
        take_up(memory, seat)
    return counter


def sample(memory: Memory, viewer: int, seed: int, samples: int) -> int:
    """Set a bit in each candidate's `WINS` for each sampled deal on which the viewer wins."""
    end = CANDIDATES + memory[CANDIDATE_COUNT] * CANDIDATE_WORDS
    for number in range(samples):
        seed = deal_unseen(memory, viewer, seed)
        for candidate in range(CANDIDATES, end, CANDIDATE_WORDS):
            for seat in range(memory[SEAT_COUNT]):
                memory[HELD + seat] = memory[OUTLINE + seat] = (1 << memory[DEALT + seat]) - 1
            kept = memory[candidate + KEPT]
            hold(memory, viewer, kept)
            if not kept or play_out(memory, memory[candidate + TRICK_AFTER]) == viewer:
                memory[candidate + WINS] |= 1 << number
    return samples
