"""A style of play: the weights that the policy goes by."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tretten_replay.analysis.kernels import layout
from tretten_replay.game.combinations import Combination


class Style(NamedTuple):
    """A *burden* is how hard a combination is to get rid of: 140 for the lowest single.

    Its *hold* is roughly the chance, in percent, that nobody beats it. Both are functions of a
    play of its kind and its top rank. The worths are in sixteenths of a hold.
    """

    burden: Callable[[Combination, int], int]
    hold: Callable[[Combination, int], int]
    eagerness: tuple[int, ...]  # to answer, when an opponent has 1, 2, … cards; the last for more
    lead_worth: tuple[int, ...]  # of winning the trick, with 1, 2, … combinations left
    caution: int  # how fast that worth falls with the burden that is left
    size_worth: int  # of each card in a lead
    finish_worth: int  # of keeping the lead with one combination left
    threat_worth: int  # of each rank, in a play that an opponent could go out on

    def words(self, examples: dict[int, Combination]) -> Iterator[tuple[int, int]]:
        """Each address in a memory, and what goes there."""
        for kind, play in examples.items():
            for rank in range(layout.RANKS):
                yield layout.BURDEN_OF + kind * layout.RANKS + rank, self.burden(play, rank)
                yield layout.HOLD_OF + kind * layout.RANKS + rank, self.hold(play, rank)
        for cards in range(1, layout.SLOTS + 1):
            yield layout.EAGERNESS + cards, self.eagerness[:cards][-1]
            yield layout.LEAD_WORTH + cards, self.lead_worth[:cards][-1]
        yield layout.CAUTION, self.caution
        yield layout.SIZE_WORTH, self.size_worth
        yield layout.FINISH_WORTH, self.finish_worth
        yield layout.THREAT_WORTH, self.threat_worth


# These weights come from self-play at four seats, under `tretten` and `tien-len`.
_SINGLE_HOLDS = (0, 0, 0, 0, 0, 0, 1, 2, 4, 10, 15, 22, 80)
_PAIR_HOLDS = (2, 3, 4, 6, 8, 11, 15, 21, 30, 42, 58, 78, 98)
# A piece's burden if it is beaten, less so much a rank; and what it lifts if it wins the trick.
_SET_BURDENS = {1: (140, 4, 128), 2: (120, 2, 60), 3: (105, 4, -35)}
_LONG_BURDENS = {3: (180, 4, 0), 4: (160, 4, 5), 5: (230, 4, 65)}
_CHOP_LIFTS = 100


def _hold(play: Combination, rank: int) -> int:
    if play.size <= 2:
        return (_SINGLE_HOLDS, _PAIR_HOLDS)[play.size - 1][rank]
    if play.chops or play.shape == "quad":
        return 95
    lowest = 45 if play.shape == "triple" else min(90, 17 * play.size - 41)
    return lowest + (100 - lowest) * rank * rank // 150


def _burden(play: Combination, rank: int) -> int:
    is_set = play.size < 3 or play.shape == "triple"
    beaten, slope, lifts = (_SET_BURDENS if is_set else _LONG_BURDENS)[min(play.size, 5)]
    hold = _hold(play, rank)
    lifts = _CHOP_LIFTS if play.chops else lifts
    return ((beaten - slope * rank) * (100 - hold) - lifts * hold) // 100


CAREFUL = Style(
    _burden,
    _hold,
    eagerness=(230, 145, 140, 100, 100, 100, 100, 100, 62),
    lead_worth=(48, 30, 20, 24, 28),
    caution=21,
    size_worth=13,
    finish_worth=128,
    threat_worth=15,
)
