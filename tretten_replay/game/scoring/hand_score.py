"""One hand's points, each traced to its cause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeVar

from tretten_replay.game.amounts import Points, exact, share
from tretten_replay.game.events import (
    SCORE_LINES,
    Caught,
    Chop,
    Event,
    Payment,
    PaysForAll,
    ScoreLine,
)
from tretten_replay.game.play.placings import Seats, placings
from tretten_replay.game.record.replay import HandReplay
from tretten_replay.game.scoring.chops import Chain, chains_in
from tretten_replay.game.scoring.clashes import Clash, clashes_in
from tretten_replay.game.scoring.colours import coloured
from tretten_replay.game.scoring.prices import Thing, price_of, things_in, turns_on_colour
from tretten_replay.game.scoring.schemes import Scheme

Cause = Literal[
    "place", "cards", "chop", "leftovers", "frozen", "instant_win", "payment", "written"
]

_Line = TypeVar("_Line", bound=ScoreLine)
_NOTED = SCORE_LINES | {"reveal", "trade"}


class Charge(NamedTuple):
    """Each payee gains `points`, and the payer loses all that, or `points` if nobody gains."""

    cause: Cause
    payer: int | None
    payees: Seats
    points: Points
    places: Seats = ()  # those that were shared, from 1
    cards: int | None = None
    things: tuple[Thing, ...] = ()
    move: int | None = None  # of a chop that the moves show
    instead_of: int | None = None  # whose loss this was, where one player pays for all


class Missing(NamedTuple):
    """What the record does not show, though it would change the points."""

    what: Literal["order", "count", "chopped_colour", "leftover_colour"]
    seats: Seats  # for a chop: the chopper, then the victim


@dataclass(frozen=True)
class HandScore:
    hand: int
    players: tuple[str, ...]
    points: dict[str, Points] = field(default_factory=dict)  # empty if the hand is unscored
    charges: Sequence[Charge] = ()
    missing: Sequence[Missing] = ()
    uncounted: Sequence[Event] = ()  # lines that were written for the score, and change nothing
    unscored: Literal["void", "unfinished", "no_places"] | None = None
    clashes: Sequence[Clash] = ()

    @property
    def open(self) -> bool:
        return bool(self.missing)

    @property
    def has_notes(self) -> bool:
        return bool(self.unscored or self.missing or self.uncounted or self.clashes)


def score_hand(hand: HandReplay, scheme: Scheme | None = None) -> HandScore:
    """By the scheme of the rules that it was replayed under, unless another is given."""
    scheme = scheme or hand.rules.scheme
    if hand.void or not hand.finished:
        return HandScore(hand.hand, hand.players, unscored="void" if hand.void else "unfinished")
    reckoning = _Reckoning(hand, scheme)
    lines = reckoning.lines.copy()
    if written := hand.state.terms.written_points:
        charges = [_gain("written", seat, points) for seat, points in enumerate(written)]
    elif hand.outcome.instant and scheme.instant_win:
        charges = [
            Charge("instant_win", seat, hand.order, scheme.instant_win) for seat in hand.losers
        ]
    elif scheme.places and len(hand.players) not in scheme.places:
        return HandScore(hand.hand, hand.players, unscored="no_places")
    else:
        charges = reckoning.by_the_scheme()
    for line in reckoning.take(Payment):
        charges.append(Charge("payment", line.seat, (line.to,), exact(line.points)))
    by_seat: list[Points] = [0] * len(hand.players)
    for charge in charges:
        each = charge.points
        for seat in charge.payees:
            by_seat[seat] += each
        if charge.payer is not None:
            by_seat[charge.payer] -= each * (len(charge.payees) or 1)
    points = dict(zip(hand.players, by_seat, strict=True))
    missing = tuple(dict.fromkeys(reckoning.missing))
    clashes: tuple[Clash, ...] = ()
    if lines or hand.state.terms.frozen:
        counted = (line for line in lines if line not in reckoning.lines)
        clashes = tuple(dict.fromkeys(clashes_in(hand, counted)))
    return HandScore(
        hand.hand, hand.players, points, charges, missing, reckoning.lines, clashes=clashes
    )


def _gain(cause: Cause, seat: int, points: Points, places: Seats = ()) -> Charge:
    if points < 0:
        return Charge(cause, seat, (), -points, places)
    return Charge(cause, None, (seat,), points, places)


def place_points(points: tuple[Points, ...], frozen: int) -> tuple[Points, ...]:
    """What the places pay to those who are not frozen, when so many are."""
    if not frozen:
        return points
    between = points[1:-frozen]
    mean = share(sum(between), len(between) or 1)
    return (0, *(each - mean for each in between))


@lru_cache(1024)
def _by_places(
    points: tuple[Points, ...], groups: tuple[Seats, ...], frozen: int
) -> tuple[tuple[Charge, ...], tuple[Seats, ...]]:
    """With the charges, each group whose order would change them."""
    points = place_points(points, frozen)
    charges: list[Charge] = []
    uneven = []
    for group in groups:
        first, end = len(charges), len(charges) + len(group)
        each, places = share(sum(points[first:end]), len(group)), tuple(range(first + 1, end + 1))
        charges += [_gain("place", seat, each, places) for seat in group]
        if len(set(points[first:end])) > 1:
            uneven.append(group)
    return tuple(charges), tuple(uneven)


class _Reckoning:
    """The charges of one finished hand. Each of its `lines` is taken off as it is counted."""

    def __init__(self, hand: HandReplay, scheme: Scheme) -> None:
        self.hand, self.scheme, self.seats = hand, scheme, range(len(hand.players))
        self.missing: list[Missing] = []
        self.lines: list[Event] = []
        self.shows_cards = hand.moves > 0 or any(hand.state.terms.dealt)
        for index, event, _ in hand.record.entries:
            if event.type in _NOTED and index not in hand.record.taken_back:
                if event.type in SCORE_LINES:
                    self.lines.append(event)
                else:
                    self.shows_cards = True
        frozen = hand.outcome.frozen if scheme.frozen else ()
        # A faulty record may leave no winner to pay.
        self.frozen = () if hand.winner in frozen or len(frozen) == len(self.seats) else frozen

    def take(self, kind: type[_Line], seat: int | None = None) -> list[_Line]:
        if not self.lines:
            return []
        taken: list[_Line] = [e for e in self.lines if type(e) is kind and seat in (None, e.seat)]
        self.lines = [e for e in self.lines if type(e) is not kind or seat not in (None, e.seat)]
        return taken

    def by_the_scheme(self) -> list[Charge]:
        scheme, charges = self.scheme, list[Charge]()
        if scheme.places:
            points = scheme.places[len(self.seats)]
            by_places, uneven = _by_places(points, self._groups(), len(self.frozen))
            charges += by_places
            for group in uneven:
                self._need_order(group)
        if scheme.per_card:
            charges += self._cards()
        for seat in self.frozen:
            charges.append(self._shared("frozen", seat, self._winners(), scheme.frozen))
        if not (self.lines or self.shows_cards):
            return charges
        if scheme.prices and scheme.leftovers_to:
            charges += self._leftovers()
        if payers := self.take(PaysForAll):
            self.lines += payers[:-1]
            charges = [self._paid_by(payers[-1].seat, charge) for charge in charges]
        if scheme.prices:
            charges += self._chops()
        return charges

    def _groups(self) -> tuple[Seats, ...]:
        return placings(self.hand.outcome).groups(but=self.frozen)

    def _winners(self) -> Seats:
        """The first, with any who tied or are not told apart."""
        winner = self.hand.winner
        return self._groups()[0] if winner is None or self.hand.outcome.places else (winner,)

    def _cards(self) -> Iterator[Charge]:
        left, paid_to = self.hand.left, self.scheme.cards_paid_to
        counted = [seat for seat in self.seats if seat not in self.frozen]
        if None in left and (unknown := tuple(seat for seat in counted if left[seat] is None)):
            self.missing.append(Missing("count", unknown))
        winners = self._winners() if paid_to == "winner" else ()
        for seat in counted:
            if not (count := left[seat]):
                continue
            cost = self.scheme.cost_of(count)
            if winners:
                yield self._shared("cards", seat, winners, cost, count)
            else:
                payees = self._all_but(seat) if paid_to == "everyone" else ()
                yield Charge("cards", seat, payees, cost, (), count)

    def _leftovers(self) -> Iterator[Charge]:
        hand, prices, winners = self.hand, self.scheme.prices, self._winners()
        for seat in self.seats:
            if seat in winners:
                continue
            if lines := self.take(Caught, seat):
                things = tuple(thing for line in lines for thing in self._things_of(line))
            elif self.shows_cards and hand.left[seat] != 0:
                things = coloured(things_in(hand.cards_left(seat), prices), hand, seat)
            else:
                continue
            if turns_on_colour(things, prices):
                self.missing.append(Missing("leftover_colour", (seat,)))
            if cost := price_of(things, prices):
                to_winner = seat in self.frozen or self.scheme.leftovers_to == "winner"
                payees = winners if to_winner else self._next_above(seat)
                yield self._shared("leftovers", seat, payees, cost)._replace(things=things)

    def _next_above(self, seat: int) -> Seats:
        above, own = next(pair for pair in pairwise(self._groups()) if seat in pair[1])
        self._need_order(own)
        return above

    def _chops(self) -> Iterator[Charge]:
        prices, shown, lines = self.scheme.prices, chains_in(self.hand), self.take(Chop)
        for line in lines:
            if same := [c for c in shown if {c.chopper, c.victim} == {line.seat, line.victim}]:
                # It is most likely about the one that it can tell more of.
                shown.remove(max(same, key=lambda c: (c.chopper == line.seat, "2" in c.chopped)))
        written = (Chain(line.seat, line.victim, self._things_of(line)) for line in lines)
        for chopper, victim, things, move in (*shown, *written):
            if turns_on_colour(things, prices):
                self.missing.append(Missing("chopped_colour", (chopper, victim)))
            cost = price_of(things, prices)
            yield Charge("chop", victim, (chopper,), cost, things=things, move=move)

    def _paid_by(self, payer: int, charge: Charge) -> Charge:
        if charge.payer in (None, payer):
            return charge
        if charge.cause == "cards" and self.scheme.cards_paid_to == "everyone":
            charge = charge._replace(payees=self._all_but(payer))
        return charge._replace(payer=payer, instead_of=charge.payer)

    def _shared(
        self, cause: Cause, payer: int, payees: Seats, cost: Points, cards: int | None = None
    ) -> Charge:
        if len(payees) > 1:
            self._need_order(payees)
            cost = share(cost, len(payees))
        return Charge(cause, payer, payees, cost, (), cards)

    def _need_order(self, group: Seats) -> None:
        if not placings(self.hand.outcome).are_tied(group):
            self.missing.append(Missing("order", group))

    def _things_of(self, line: Chop | Caught) -> tuple[Thing, ...]:
        return (*(line.things or ()), *things_in(line.cards or (), self.scheme.prices))

    def _all_but(self, seat: int) -> Seats:
        return (*self.seats[:seat], *self.seats[seat + 1 :])
