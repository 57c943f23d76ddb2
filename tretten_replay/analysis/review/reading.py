"""Reading the table: how likely each seat is to play in each style, going by the moves so far."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, pairwise
from math import exp, prod
from operator import add, mul

from tretten_replay.analysis.kernels.board import ALL_ODDS
from tretten_replay.analysis.kernels.styles import STYLES
from tretten_replay.analysis.review.clues import CLUES, PublicMove
from tretten_replay.analysis.review.tells import TELLS, tells_in
from tretten_replay.game.cards import Cards

Odds = tuple[int, ...]  # each of `STYLES` has its share of `ALL_ODDS`

FITTED_FILE = files(__package__) / "fitted.json"  # from benchmarks/fit_reading.py
# These are judgements, and not fitted: most people play with some care, and much like their table.
_SHARES = {
    "tuned": 0.22, "careful": 0.2, "loose": 0.11, "timid": 0.08, "hasty": 0.08, "greedy": 0.18,
    "rash": 0.06, "random": 0.07,
}  # fmt: skip
_ALL_ALIKE = 0.6  # the chance that a whole table has one style
_PRIOR = [_SHARES[style] for style in STYLES]


@cache
def _fitted() -> dict[str, dict[str, list[int]]]:
    """Weights in hundredths, by what they are for, and then by clue or tell."""
    fitted: dict[str, dict[str, list[int]]] = json.loads(FITTED_FILE.read_text(encoding="utf-8"))
    return fitted


def clue_weights() -> list[list[list[int]]]:
    return [[_fitted()[style][clue] for clue in CLUES] for style in STYLES]


@cache
def _tell_weights(whose: str) -> list[tuple[int, ...]]:
    names = [*TELLS, *(f"ever_{tell}" for tell in TELLS)]
    return list(zip(*(_fitted()[whose][name] for name in names), strict=True))


@lru_cache(256)
def _likelihoods(moves: tuple[PublicMove, ...], held: Cards) -> list[float]:
    """Of one seat's moves in each style, as a multiple of the mean. Only the viewer has `held`."""
    tells = tells_in(moves, held)
    scores = [sum(map(mul, row, tells)) for row in _tell_weights("own" if held else "other")]
    fits = [exp((score - max(scores)) / 100) for score in scores]
    mean = sum(map(mul, _PRIOR, fits))
    return [fit / mean for fit in fits]


def as_odds(weights: Sequence[float]) -> Odds:
    ends = [0, *accumulate(weights)]
    return tuple(b - a for a, b in pairwise(round(ALL_ODDS * end / ends[-1]) for end in ends))


USUAL = as_odds(_PRIOR)
STRONGEST = as_odds([style == "tuned" for style in STYLES])


def styles_at(
    moves: Sequence[tuple[PublicMove, ...]], viewer: int, held: Cards
) -> tuple[Odds, ...]:
    """From each seat's moves. What one seat shows tells a little about the others too."""
    fits = [_likelihoods(own, held if seat == viewer else ()) for seat, own in enumerate(moves)]
    # For each style, how likely it is that the whole table plays so; and that each has their own.
    alike = [_ALL_ALIKE * prod(column) for column in zip(_PRIOR, *fits, strict=True)]
    apart = [(1 - _ALL_ALIKE) * share for share in _PRIOR]
    return tuple(as_odds(list(map(add, alike, map(mul, apart, own)))) for own in fits)
