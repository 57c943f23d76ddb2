"""Ratings, by openskill's Plackett-Luce model, and whether a difference is more than luck."""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import Any, Self

from openskill.models import PlackettLuce, PlackettLuceRating

# Luck alone gives a difference of this many standard errors once in twenty times.
_CLEAR = 1.96


class _Uncopied(list[list[PlackettLuceRating]]):
    """`rate` spends half its time copying the old ratings, which nobody here wants to keep."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


class Ratings:
    """Everyone's rating, hand by hand."""

    def __init__(self) -> None:
        self._model = PlackettLuce()
        self._teams: dict[str, list[PlackettLuceRating]] = {}

    def rate(self, players: Sequence[str], ranks: Sequence[int]) -> None:
        if min(ranks) < max(ranks):
            teams = _Uncopied(map(self._team, players))
            self._teams.update(zip(players, self._model.rate(teams, list(ranks)), strict=True))

    def of(self, player: str) -> tuple[float, float]:
        """The rating, and its standard error."""
        (rating,) = self._team(player)
        return rating.mu, rating.sigma

    def _team(self, player: str) -> list[PlackettLuceRating]:
        if player not in self._teams:
            self._teams[player] = [self._model.rating()]
        return self._teams[player]


def ratings_differ(difference: float, error: float, other_error: float) -> bool:
    return abs(difference) > _CLEAR * hypot(error, other_error)


def beyond_chance(count: int, expected: float, variance: float) -> bool:
    """Whether a count is too far from chance to be luck. A handful of hands never is."""
    return variance >= 1.5 and abs(count - expected) - 0.5 > _CLEAR * sqrt(variance)
