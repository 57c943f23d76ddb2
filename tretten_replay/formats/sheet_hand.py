"""The hand that is being written down. Immutable, so that `undo` is keeping the older one."""

from collections.abc import Iterator
from typing import NamedTuple

from tretten_replay.game.corrections import Entry
from tretten_replay.game.engine import deal
from tretten_replay.game.events import Deal, Event
from tretten_replay.game.record import HandRecord
from tretten_replay.game.replay import HandReplay
from tretten_replay.game.results import carried_over, outcome_of
from tretten_replay.game.rulebook import Rulebook
from tretten_replay.game.state import Phase, Previous, State


class _Link(NamedTuple):
    entry: Entry
    earlier: "_Link | None"


class OpenHand(NamedTuple):
    """Events go by their `seq` here, where a `HandRecord` has indexes."""

    number: int
    players: tuple[str, ...]
    previous: Previous
    seq: int  # the deal's
    deal: Deal
    state: State
    latest: _Link | None = None  # the reported events
    taken_back: frozenset[int] = frozenset()
    void: bool = False
    results: frozenset[str] = frozenset()  # the kinds of result line that it has had

    @classmethod
    def dealt(
        cls,
        before: "OpenHand | None",
        players: tuple[str, ...],
        seq: int,
        event: Deal,
        rules: Rulebook,
    ) -> "OpenHand":
        number, previous = (before.number + 1, before.carried) if before else (1, Previous())
        return cls(number, players, previous, seq, event, deal(rules, players, previous, event)[0])

    @property
    def over(self) -> bool:
        return self.void or self.state.phase is Phase.OVER

    @property
    def carried(self) -> Previous:
        outcome = outcome_of(self.state)
        counts = outcome.finished and not self.void
        return carried_over(outcome, self.players) if counts else self.previous

    def newest_first(self) -> Iterator[Entry]:
        link = self.latest
        while link:
            yield link.entry
            link = link.earlier

    def with_event(self, seq: int, event: Event, state: State) -> "OpenHand":
        return self._replace(state=state, latest=_Link((seq, event), self.latest))

    def replayed(self) -> HandReplay:
        """The hand as a reader of the record will find it."""
        entries = list(self.newest_first())[::-1]
        record = HandRecord(
            self.number, self.players, self.seq, self.deal, entries, self.taken_back, self.void
        )
        return HandReplay(record, self.state.terms.rules, self.previous)

    def rebuilt(self) -> "OpenHand":
        """After a change to what came earlier in the hand."""
        return self._replace(state=self.replayed().state)
