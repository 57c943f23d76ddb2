"""What the kernels go by, as flat tables: the engine's rules."""

from functools import cached_property, lru_cache
from itertools import combinations
from math import exp, log

from tretten_replay.analysis.kernels import layout
from tretten_replay.game.cards import RANK_OF, RANKS
from tretten_replay.game.combinations import Combination, answer
from tretten_replay.game.play.turns import is_stuck
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.game.seats import NEXT
from tretten_replay.game.verdicts import LEGAL


def _traits(play: Combination) -> tuple[object, ...]:
    return play.shape, play.size, play.names, play.chops, play.any_time


class RuleTables:
    """Made by asking the engine about every pattern of ranks.

    `words` is the part of a memory that holds the rules; `examples` has a play of each kind.
    """

    def __init__(self, rules: Rulebook, hand_size: int) -> None:
        self.words = [0] * layout.STAKES
        self.examples: dict[int, Combination] = {}
        self._straights: list[int] = []
        self._kinds: dict[tuple[object, ...], int] = {}
        self.words[layout.LOCKED_OUT] = int(rules.locked_out)
        self.words[layout.FIRST_OUT_ENDS] = int(rules.first_out)
        self.words[layout.FROZEN_ARE_OUT] = int(rules.frozen_are_out)
        for threats in range(layout.MOST_THREATS + 1):
            self.words[layout.SAFETY_OF + threats] = round(256 * exp(-threats / 16))
            self.words[layout.THREAT_LEVEL + threats] = round(2.75 * log(1 + threats / 2))
        stuck = (RANK_OF[card] for card in rules.deck if is_stuck(rules, (card,)))
        self.words[layout.STUCK_FROM] = min(stuck, default=layout.RANKS)
        nexts = [seat or 0 for after in NEXT for seat in after]
        self.words[layout.NEXT_SEAT : layout.NEXT_SEAT + len(nexts)] = nexts
        for each in range(1, layout.MOST_OF_A_RANK + 1):
            for count in range(1, hand_size // each + 1):
                for ranks in combinations(range(len(RANKS)), count):
                    if rules.shape_of(ranks * each):
                        self._add_pattern(rules, ranks, each)
        for kind, play in self.examples.items():
            self._add_kind(kind, play)

    def kind_of(self, play: Combination) -> int:
        return layout.NO_SHAPE if play.shape is None else self._kinds[_traits(play)]

    def _add_pattern(self, rules: Rulebook, ranks: tuple[int, ...], each: int) -> None:
        play = rules.read(sum((rules.deck[4 * rank : 4 * rank + each] for rank in ranks), ()))
        kind = self._kinds.setdefault(_traits(play), layout.NO_SHAPE + 1 + len(self._kinds))
        self.examples.setdefault(kind, play)
        row, mask = each - 1 << layout.RANKS, 0
        for rank in ranks:
            self.words[layout.GROWS_BY + row + mask] |= 1 << rank
            mask |= 1 << rank
        self.words[layout.KIND_OF + row + mask] = kind
        if play.shape == "straight":
            self._straights.append(mask)

    @cached_property
    def run_ranks(self) -> list[int]:
        """The words of `RUN_RANKS`, which only sampling needs."""
        fits = [0] * (1 << layout.RANKS)
        bits = [1 << rank for rank in range(layout.RANKS)]
        for straight in self._straights:
            for bit in bits:
                fits[straight & ~bit] |= straight & bit
        for bit in bits:  # more ranks fit whatever fewer do
            fits = [own | fits[mask & ~bit] for mask, own in enumerate(fits)]
        return fits

    def _add_kind(self, kind: int, play: Combination) -> None:
        self.words[layout.KIND_SIZE + kind] = play.size
        self.words[layout.ANY_TIME + kind] = int(play.any_time)
        self.words[layout.KIND_SORT + kind] = 1 + (layout.CHOP if play.chops else sort_of(play))
        for rank in range(layout.RANKS):
            self.words[layout.HOLD_OF + kind * layout.RANKS + rank] = hold_of(play, rank)
        answers = dict.fromkeys((layout.EMPTY, layout.NO_SHAPE), layout.ALWAYS)
        for table_kind, table in self.examples.items():
            lower, higher = (table._replace(rank=play.rank + step) for step in (-1, 1))
            if answer(play, higher) is LEGAL:
                answers[table_kind] = layout.ALWAYS
            elif answer(play, lower) is LEGAL:
                answers[table_kind] = layout.IF_HIGHER
        for table_kind, how in answers.items():
            self.words[layout.ANSWERS + table_kind * layout.KINDS + kind] = how
            self.words[layout.ANSWERED_BY + table_kind] |= 1 << kind


rule_tables = lru_cache(8)(RuleTables)

_SINGLE_HOLDS = (0, 0, 0, 0, 0, 0, 1, 2, 4, 10, 15, 22, 80)
_PAIR_HOLDS = (2, 3, 4, 6, 8, 11, 15, 21, 30, 42, 58, 78, 98)


def sort_of(play: Combination) -> int:
    """From 0: a single, a pair, a triple, and then three, four, and five or more other cards."""
    return play.size - 1 if play.size < 3 or play.shape == "triple" else min(play.size, 5)


def hold_of(play: Combination, rank: int) -> int:
    """Roughly the chance, in percent, that nobody beats a play of this kind with that top rank."""
    if play.size <= 2:
        return (_SINGLE_HOLDS, _PAIR_HOLDS)[play.size - 1][rank]
    if play.chops or play.shape == "quad":
        return 95
    lowest = 45 if play.shape == "triple" else min(90, 17 * play.size - 41)
    return lowest + (100 - lowest) * rank * rank // 150
