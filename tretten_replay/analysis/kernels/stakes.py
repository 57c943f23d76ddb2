"""What a table plays for, as flat tables. Every price in them is asked of `game.scoring`."""

from collections.abc import Iterator
from functools import lru_cache

from tretten_replay.analysis.kernels import layout
from tretten_replay.analysis.kernels.tables import RuleTables
from tretten_replay.game.amounts import Points
from tretten_replay.game.cards import RANK_OF, TWO, Cards
from tretten_replay.game.combinations import Combination
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.game.scoring.chops import prey_of
from tretten_replay.game.scoring.hand_score import place_points
from tretten_replay.game.scoring.prices import price_of, things_in

_USUAL_CARDS_LEFT = 5
_MOST_UNITS = 1 << 44  # so that no sum of prices outgrows a word
_LONGEST_RUN = 6  # of pairs with a price of its own


def counts_of(cards: Cards) -> int:
    return sum(1 << 4 * RANK_OF[card] for card in cards)


class Stakes:
    """`swing` is about how many points lie between going out first and coming last."""

    def __init__(self, rules: Rulebook, seats: int, tables: RuleTables) -> None:
        self._rules, scheme = rules, rules.scheme
        places = scheme.places.get(seats, (0,) * seats)
        paid, to_winner, to_loser = {
            "nobody": (1, 0, 0), "winner": (1, 1, 0), "everyone": (seats - 1, 1, 1)
        }[scheme.cards_paid_to]  # fmt: skip
        times = paid + to_winner * (seats - 1) - to_loser * (seats - 2)
        usual = max(places) - min(places) + scheme.cost_of(_USUAL_CARDS_LEFT) * times
        self.swing = float(usual or max([scheme.frozen, *scheme.prices.values()]) or 1)
        leftovers = {None: layout.NOBODY, "winner": layout.WINNER, "next_above": layout.NEXT_ABOVE}
        bundles = [word for cards in self._bundles() for word in (counts_of(cards), self.of(cards))]
        self.words = {
            layout.CARDS_COST: [self._units(scheme.cost_of(n)) for n in range(layout.SLOTS + 1)],
            layout.CARDS_PAID: [paid, to_winner, to_loser],
            layout.CARD_WORRY: [self._units(scheme.per_card) * rules.keeps_score],
            layout.FROZEN_PRICE: [self._units(scheme.frozen)],
            layout.LEFTOVERS_TO: [leftovers[scheme.leftovers_to]],
            layout.CARD_PRICE: [self.of((card,)) for card in rules.deck],
            layout.BUNDLES_END: [layout.BUNDLES + len(bundles)],
            layout.BUNDLES: bundles,
        }
        for frozen in range(seats):
            row = layout.PLACE_POINTS + frozen * layout.SEATS
            self.words[row] = list(map(self._units, place_points(places, frozen)))
        for table_kind, table in tables.examples.items():
            for kind, play in tables.examples.items():
                if prey := self._prey(play, table):
                    self.words[layout.PREY + table_kind * layout.KINDS + kind] = [prey]

    def of(self, cards: Cards) -> int:
        """The price of being caught with these cards."""
        prices = self._rules.scheme.prices
        return self._units(price_of(things_in(cards, prices), prices))

    def _units(self, points: Points) -> int:
        return max(-_MOST_UNITS, min(round(points * layout.SWING / self.swing), _MOST_UNITS))

    def _bundles(self) -> Iterator[Cards]:
        """Each quad and run of pairs that has a price."""
        deck = self._rules.deck
        for low in range(TWO):
            pairs = [deck[4 * rank : 4 * rank + 2] for rank in range(low, TWO)][:_LONGEST_RUN]
            runs = [sum(pairs[: length + 1], ()) for length in range(len(pairs))]
            yield from filter(self.of, [deck[4 * low : 4 * low + 4], *runs])

    def _prey(self, play: Combination, table: Combination) -> int:
        things = prey_of(play._replace(rank=layout.RANKS), table, self._rules)
        if not things:
            return layout.NO_PREY
        price = self._units(price_of(things, self._rules.scheme.prices))
        return layout.BY_CARD if table.is_twos else layout.PRICED + price


stakes_for = lru_cache(8)(Stakes)
