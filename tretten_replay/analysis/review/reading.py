"""Reading the table: how likely each seat is to play in each style, going by the moves so far."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, pairwise
from math import exp, prod
from operator import mul

from tretten_replay.analysis.kernels.board import ALL_ODDS
from tretten_replay.analysis.kernels.styles import STYLES
from tretten_replay.analysis.review.clues import CLUES, PublicMove
from tretten_replay.analysis.review.tells import TELLS, tells_in
from tretten_replay.game.cards import Cards

Odds = tuple[int, ...]  # each of `STYLES` has its share of `ALL_ODDS`

FITTED_FILE = files(__package__) / "fitted.json"  # from benchmarks/fit_reading.py
# These two are judgements, and not fitted: most people play with some care, and like their table.
_SHARES = {
    "tuned": 0.22, "careful": 0.22, "loose": 0.14, "timid": 0.1, "hasty": 0.1, "greedy": 0.1,
    "rash": 0.07, "random": 0.05,
}  # fmt: skip
_AS_THE_TABLE = 0.6  # the chance that a player has the table's style, and not one drawn afresh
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


def _likelihoods(moves: Sequence[PublicMove], held: Cards) -> list[float]:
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


def styles_at(moves: Sequence[Sequence[PublicMove]], viewer: int, held: Cards) -> tuple[Odds, ...]:
    """From each seat's moves. What one seat shows tells a little about the others too."""
    fits = [_likelihoods(own, held if seat == viewer else ()) for seat, own in enumerate(moves)]
    by_table = [[_AS_THE_TABLE * fit + 1 - _AS_THE_TABLE for fit in own] for own in fits]
    table = [prod(column) for column in zip(_PRIOR, *by_table, strict=True)]
    odds = []
    for own, counted in zip(fits, by_table, strict=True):
        by_others = [whole / part for whole, part in zip(table, counted, strict=True)]
        afresh = (1 - _AS_THE_TABLE) * sum(by_others)
        before = (_AS_THE_TABLE * t + afresh * p for t, p in zip(by_others, _PRIOR, strict=True))
        odds.append(as_odds(list(map(mul, before, own))))
    return tuple(odds)
