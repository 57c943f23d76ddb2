"""The ways to play that the kernels know, from the strongest to a random one."""

import json
from functools import lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import chain
from typing import NamedTuple

from tretten_replay.analysis.kernels import layout
from tretten_replay.analysis.kernels.outlook import AT_A_GLANCE, INPUTS
from tretten_replay.analysis.kernels.tables import RuleTables, hold_of, sort_of
from tretten_replay.game.combinations import Combination

_GLANCE_WORDS = layout.UNITS + INPUTS[AT_A_GLANCE[-1]].stop * layout.ROW_WORDS


class Style(NamedTuple):
    """A *burden* is how hard a combination is to get rid of: 140 for the lowest single.

    The worths are in sixteenths of a hold: see `tables.hold_of`.
    """

    # Of a single, a pair, a triple, and then three, four, and five or more cards in a row.
    beaten: tuple[int, ...]  # the burden if it is beaten
    slopes: tuple[int, ...]  # less so much a rank
    lifts: tuple[int, ...]  # and what it lifts if it wins the trick; after these, what a chop does
    eagerness: tuple[int, ...]  # to answer, when an opponent has 1, 2, … cards; the last for more
    lead_worth: tuple[int, ...]  # of winning the trick, with 1, 2, … combinations left
    caution: int  # how fast that worth falls with the burden that is left
    size_worth: int  # of each card in a lead
    finish_worth: int  # of keeping the lead with one combination left
    threat_worth: int  # of each rank, in a play that an opponent could go out on
    network: tuple[int, ...] = ()  # from `packed`; it has the last word on every play
    grabs: bool = False  # it plans nothing, and plays its lowest cards whenever it can
    whim: int = 0  # of 256 moves, so many are random; only at 256 does it miss going out

    def burden(self, play: Combination, rank: int) -> int:
        sort, hold = sort_of(play), hold_of(play, rank)
        beaten = self.beaten[sort] - self.slopes[sort] * rank
        return (
            beaten * (100 - hold) - self.lifts[layout.CHOP if play.chops else sort] * hold
        ) // 100


@lru_cache(64)
def style_words(style: Style, tables: RuleTables) -> list[int]:
    words = [*[0] * layout.OUT_WEIGHTS, *style.network]
    manner = layout.GLANCES if len(style.network) == _GLANCE_WORDS else layout.COUNTS_CARDS
    manner = manner if style.network else layout.PLANS
    words[layout.MANNER], words[layout.WHIM] = layout.GRABS if style.grabs else manner, style.whim
    words[layout.CAUTION], words[layout.SIZE_WORTH] = style.caution, style.size_worth
    words[layout.FINISH_WORTH], words[layout.THREAT_WORTH] = style.finish_worth, style.threat_worth
    for cards in range(1, layout.SLOTS + 1):
        words[layout.EAGERNESS + cards] = style.eagerness[:cards][-1]
        words[layout.LEAD_WORTH + cards] = style.lead_worth[:cards][-1]
    for kind, play in tables.examples.items():
        for rank in range(layout.RANKS):
            words[layout.BURDEN_OF + kind * layout.RANKS + rank] = style.burden(play, rank)
    return words


def packed(weights: dict[str, list[list[int]]]) -> tuple[int, ...]:
    """A network's words, from the output's one row of weights, and each input's rows.

    It has either all the inputs, or those seen `AT_A_GLANCE`.
    """
    words = list(weights["output"][0])
    for row in chain(*(weights.get(name, ()) for name in INPUTS)):
        for first in range(0, layout.UNITS, layout.LANES):
            lanes = enumerate(row[first : first + layout.LANES])
            words.append(sum(weight << layout.LANE_BITS * lane for lane, weight in lanes))
    return tuple(words)


# `simulate`'s usual bot, whose games for a seed must never change.
CAREFUL = Style(
    beaten=(140, 120, 105, 180, 160, 230),
    slopes=(4, 2, 4, 4, 4, 4),
    lifts=(128, 60, -35, 0, 5, 65, 100),
    eagerness=(230, 145, 140, 100, 100, 100, 100, 100, 62),
    lead_worth=(48, 30, 20, 24, 28),
    caution=21,
    size_worth=13,
    finish_worth=128,
    threat_worth=15,
)


def network_file(style: str) -> Traversable:
    """benchmarks/tune_policy.py writes these."""
    return files(__package__) / "networks" / f"{style}.json"


def _taught(style: str) -> Style:
    return CAREFUL._replace(network=packed(json.loads(network_file(style).read_bytes())))


TUNED = _taught("tuned")
_GREEDY = CAREFUL._replace(grabs=True)

STYLES = {
    "tuned": TUNED,
    "careful": CAREFUL,
    "loose": CAREFUL._replace(whim=40),
    # It hoards its high cards and combinations until someone is nearly out.
    "timid": CAREFUL._replace(eagerness=(200, 100, 60, 30, 10, -10), whim=8),
    # It counts combinations and nothing else, and answers whenever it can.
    "hasty": Style((200,) * 6, (3,) * 6, (-165,) * 7, (10_000,), (0,), 0, 0, 0, 0, whim=8),
    "greedy": _GREEDY,
    # These have taught themselves, the second only briefly, and neither plans nor counts cards.
    "novice": _taught("novice")._replace(whim=8),
    "beginner": _taught("beginner")._replace(whim=8),
    "rash": _GREEDY._replace(whim=64),
    "random": _GREEDY._replace(whim=256),
}
