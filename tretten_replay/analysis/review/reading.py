"""Reading the table: how likely each seat is to play in each style, going by the moves so far."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, pairwise
from math import exp, prod
from operator import add, mul
from random import Random

from tretten_replay.analysis.kernels.board import ALL_ALIKE, ALL_ODDS, Board, fastest_kernels
from tretten_replay.analysis.kernels.styles import STYLES
from tretten_replay.analysis.review.clues import CLUES
from tretten_replay.analysis.review.laying_out import lay_out
from tretten_replay.analysis.review.player_view import PlayerView
from tretten_replay.analysis.review.tells import TELLS
from tretten_replay.game.cards import Cards
from tretten_replay.game.legal_moves import ranks_of
from tretten_replay.game.rules.rulebook import Rulebook

Odds = tuple[int, ...]  # each of `STYLES` has its share of `ALL_ODDS`

FITTED_FILE = files(__package__) / "fitted.json"  # from benchmarks/fit_reading.py
# These are judgements, checked only on bots: about half of all players plan their hands.
_SHARES = {
    "tuned": 0.15, "careful": 0.21, "loose": 0.04, "timid": 0.04, "hasty": 0.04, "greedy": 0.11,
    "novice": 0.18, "beginner": 0.1, "rash": 0.02, "random": 0.11,
}  # fmt: skip
_PRIOR = [_SHARES[style] for style in STYLES]
# As fitted, the clues deal these styles worse hands than they keep.
_PLANNERS, _STRESS = ("tuned", "careful", "loose", "timid", "hasty"), 1.3
# The viewer's cards are known, so each earlier move can be held against each style's choice.
_DISTINCT = ("tuned", "careful", "timid", "hasty", "greedy", "novice", "beginner")  # whims aside
DEPARTURES = tuple(f"{move}_unlike_{style}" for style in _DISTINCT for move in ("leads", "answers"))
_TELLS = (*TELLS, *(f"ever_{tell}" for tell in TELLS))
SIGNS = {"own": _TELLS + DEPARTURES, "other": _TELLS}


@cache
def _fitted() -> dict[str, dict[str, list[int]]]:
    """Weights in hundredths, by what they are for, and then by clue or tell."""
    fitted: dict[str, dict[str, list[int]]] = json.loads(FITTED_FILE.read_text(encoding="utf-8"))
    return fitted


@cache
def _clue_weights(style: str) -> list[list[int]]:
    stress = _STRESS if style in _PLANNERS else 1
    return [[round(stress * weight) for weight in _fitted()[style][clue]] for clue in CLUES]


@cache
def _weights(whose: str) -> list[tuple[int, ...]]:
    return list(zip(*(_fitted()[whose][name] for name in SIGNS[whose]), strict=True))


@lru_cache(256)
def _likelihoods(whose: str, signs: tuple[int, ...]) -> list[float]:
    """Of one seat's moves in each style, as a multiple of the mean."""
    scores = [sum(map(mul, row, signs)) for row in _weights(whose)]
    fits = [exp((score - max(scores)) / 100) for score in scores]
    mean = sum(map(mul, _PRIOR, fits))
    return [fit / mean for fit in fits]


def as_odds(weights: Sequence[float]) -> Odds:
    ends = [0, *accumulate(weights)]
    return tuple(b - a for a, b in pairwise(round(ALL_ODDS * end / ends[-1]) for end in ends))


STRONGEST = as_odds([style == "tuned" for style in STYLES])


class ReviewBoard(Board):
    """One with every style. It serves one view at a time."""

    def __init__(self, rules: Rulebook, seats: int) -> None:
        super().__init__(rules, seats, fastest_kernels(), STYLES.values())
        self.weigh_clues(list(map(_clue_weights, STYLES)))
        self._chosen: dict[PlayerView, list[Cards]] = {}

    def departures(self, view: PlayerView) -> tuple[int, ...]:
        """Each of `DEPARTURES`, for the viewer's earlier moves."""
        times = dict.fromkeys(DEPARTURES, 0)
        for then, played in view.earlier:
            if then not in self._chosen:
                self._chosen[then] = self.choices(lay_out(self, then, Random(0))[1])
            for style, move in zip(STYLES, self._chosen[then], strict=True):
                if style in _DISTINCT and ranks_of(move) != ranks_of(played):
                    times[f"{'answers' if then.table else 'leads'}_unlike_{style}"] += 1
        return tuple(times.values())

    def styles_in(self, view: PlayerView) -> list[Odds]:
        """By seat. What one seat shows tells a little about the others too."""
        fits = [_likelihoods("other", own) for own in view.tells or [()] * self.seats]
        if view.tells:
            fits[view.seat] = _likelihoods("own", view.tells[view.seat] + self.departures(view))
        # For each style, how likely it is that the whole table plays so; and that each has its own.
        alike = [ALL_ALIKE * prod(column) for column in zip(_PRIOR, *fits, strict=True)]
        apart = [(1 - ALL_ALIKE) * share for share in _PRIOR]
        return [as_odds(list(map(add, alike, map(mul, apart, own)))) for own in fits]
