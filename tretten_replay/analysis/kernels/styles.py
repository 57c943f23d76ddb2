"""A style of play: the weights that the policy goes by."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tretten_replay.analysis.kernels import layout
from tretten_replay.game.combinations import Combination


class Style(NamedTuple):
    """A *burden* is how hard a combination is to get rid of: about 100 for the lowest single.

    Its *hold* is roughly the chance, in percent, that nobody beats it. Both are functions of a
    play of its kind and its top rank. The worths are in sixteenths of a hold.
    """

    burden: Callable[[Combination, int], int]
    hold: Callable[[Combination, int], int]
    eagerness: tuple[int, ...]  # to answer, when an opponent has 1, 2, … cards; the last for more
    lead_worth: int  # of winning the trick
    finish_worth: int  # of winning it with one combination left
    threat_worth: int  # of each rank, in a play that an opponent could go out on

    def words(self, examples: dict[int, Combination]) -> Iterator[tuple[int, int]]:
        """Each address in a memory, and what goes there."""
        for kind, play in examples.items():
            for rank in range(layout.RANKS):
                yield layout.BURDEN_OF + kind * layout.RANKS + rank, self.burden(play, rank)
                yield layout.HOLD_OF + kind * layout.RANKS + rank, self.hold(play, rank)
        for cards in range(1, layout.SLOTS + 1):
            yield layout.EAGERNESS + cards, self.eagerness[:cards][-1]
        yield layout.LEAD_WORTH, self.lead_worth
        yield layout.FINISH_WORTH, self.finish_worth
        yield layout.THREAT_WORTH, self.threat_worth


_SINGLE_HOLDS = (0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 36, 85)
_PAIR_HOLDS = (2, 3, 4, 6, 8, 11, 15, 21, 30, 42, 58, 78, 98)


def _hold(play: Combination, rank: int) -> int:
    if play.size <= 2:
        return (_SINGLE_HOLDS, _PAIR_HOLDS)[play.size - 1][rank]
    if play.chops or play.shape == "quad":
        return 95
    lowest = 45 if play.shape == "triple" else min(90, 17 * play.size - 41)
    return lowest + (100 - lowest) * rank * rank // 150


def _burden(play: Combination, rank: int) -> int:
    hold = _hold(play, rank)
    # Winning a trick gets rid of another piece, but a long play seldom has a trick to answer.
    answers = 100 if play.chops else (110, 70, 30)[play.size - 1] if play.size <= 3 else 15
    return (100 - 3 * rank) * (100 - hold) // 100 - answers * hold // 100


CAREFUL = Style(_burden, _hold, (150, 90, 60, 40, 25, 15, 5), 12, 48, 25)
