"""Playing each candidate move out, on the same sampled deals."""

from tretten_replay.analysis.kernels.hands import (
    hold,
    lowest_cards,
    mover_in,
    outline_after,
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
    SEAT_COUNT,
    TRICK_AFTER,
    WINS,
    Memory,
)
from tretten_replay.analysis.kernels.policy import PASS, choose
from tretten_replay.analysis.kernels.sampling import deal_unseen
from tretten_replay.analysis.kernels.tricks import after_pass, after_play

MOST_SAMPLES = 60  # in one call, since each takes a bit of a word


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


def sample(memory: Memory, viewer: int, seed: int, samples: int) -> int:
    """Set a bit in each candidate's `WINS` for each sampled deal on which the viewer wins."""
    end = CANDIDATES + memory[CANDIDATE_COUNT] * CANDIDATE_WORDS
    for number in range(samples):
        deal_unseen(memory, viewer, seed + number)
        for candidate in range(CANDIDATES, end, CANDIDATE_WORDS):
            for seat in range(memory[SEAT_COUNT]):
                memory[HELD + seat] = memory[OUTLINE + seat] = (1 << memory[DEALT + seat]) - 1
            kept = memory[candidate + KEPT]
            hold(memory, viewer, kept)
            if not kept or play_out(memory, memory[candidate + TRICK_AFTER]) == viewer:
                memory[candidate + WINS] |= 1 << number
    return samples
