"""What the others' moves so far suggest about their cards.

People get rid of loose cards first and keep their combinations, so a hand that has made some
plays is better than a random one. Sampling that ignored this would flatter every viewer.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tretten_replay.analysis.kernels.layout import (
    FITS_RUN,
    HAS_LOOSE,
    HAS_LOOSE_PAIR,
    HAS_ONE,
    HAS_TWO,
    IN_RUN,
)
from tretten_replay.game.cards import RANK_OF, RANKS
from tretten_replay.game.combinations import Combination

Clue = Literal[
    "played_single",
    "played_set",
    "played_straight",
    "skipped_single",
    "passed_single",
    "passed_high",
    "led_other",
    "skipped_pair",
    "passed_straight",
    "passed_pairs",
]
# Each is a trait, some ranks, and how unlikely each of those is to have the trait.
Doubts = tuple[tuple[int, int, int], ...]

_HIGH = RANKS.index("A")

WEIGHT_SCALE = 10  # a weight of this makes a hand e times less likely
WEIGHTS: dict[tuple[Clue, int], int] = {  # from benchmarks/fit_clues.py
    ("played_single", HAS_TWO): 10,
    ("played_single", HAS_LOOSE): 16,
    ("played_single", IN_RUN): -5,
    ("played_single", FITS_RUN): 10,
    ("played_set", HAS_LOOSE): 10,
    ("played_straight", HAS_LOOSE): 8,
    ("played_straight", FITS_RUN): 6,
    ("skipped_single", HAS_TWO): 10,
    ("skipped_single", HAS_LOOSE): 25,
    ("skipped_single", HAS_LOOSE_PAIR): -10,
    ("passed_single", HAS_LOOSE): 28,
    ("passed_high", HAS_ONE): 12,
    ("led_other", HAS_TWO): 6,
    ("led_other", HAS_LOOSE): 4,
    ("skipped_pair", HAS_TWO): 11,
    ("passed_straight", IN_RUN): 4,
}


class Seen(NamedTuple):
    """A move as the whole table saw it."""

    seat: int
    table: Combination | None
    play: Combination | None  # None for a pass


def _between(low: int, high: int) -> int:
    return max((1 << high) - (1 << low + 1), 0)


def _clues_in(move: Seen) -> Iterator[tuple[Clue, int]]:
    """Each clue, with the mask of the ranks that it is about."""
    _, table, play = move
    floor, top = table.rank if table else -1, play.rank if play else len(RANKS)
    shape = play.shape if play else table.shape if table else None
    if play:
        ranks = sum({1 << RANK_OF[card] for card in play.cards})
        if shape == "single" or shape == "straight":
            yield "played_single" if shape == "single" else "played_straight", ranks
        else:
            yield "played_set", ranks
    if shape == "single":
        yield "skipped_single" if play else "passed_single", _between(floor, min(top, _HIGH))
        if not play:
            yield "passed_high", _between(max(floor, _HIGH - 1), top)
    elif not table:
        yield "led_other", _between(floor, _HIGH)
    if shape == "pair":
        yield "skipped_pair", _between(floor, top)
    elif not play and (shape == "straight" or shape == "pairs"):
        yield "passed_straight" if shape == "straight" else "passed_pairs", _between(floor, top)


def clues_about(seat: int, moves: Iterable[Seen]) -> dict[Clue, int]:
    clues: dict[Clue, int] = defaultdict(int)
    for move in moves:
        for clue, ranks in _clues_in(move) if move.seat == seat else ():
            clues[clue] |= ranks
    return clues


def doubts_about(seat: int, moves: Iterable[Seen]) -> Doubts:
    clues = clues_about(seat, moves)
    return tuple((trait, clues[clue], w) for (clue, trait), w in WEIGHTS.items() if clues[clue])
