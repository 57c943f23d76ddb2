"""What has been done to a record since it was written: corrections, rulings and notes."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from tretten_replay.game.events import BaseEvent, Correction, Event, Note, Ruling
from tretten_replay.game.record.corrections import Address, Amendment
from tretten_replay.game.record.replay import Replay

E = TypeVar("E", Correction, Ruling, Note)


@dataclass(frozen=True)
class HistoryEntry(Generic[E]):
    """An event about the record, and where in the game its subject is."""

    event: E
    seq: int
    address: Address
    named: int  # the index of the event that its `of` names
    target: int  # the same; but if that is a ruling or a note, of the event that it is about
    hand: int | None
    move: int | None
    players: tuple[str, ...]  # the seating there
    subject: tuple[Event, ...]  # as it stood before a correction; for the others, as it stands
    holds: bool  # False for a correction that a later one replaces


class History:
    def __init__(self, result: Replay) -> None:
        self._result, amendments = result, result.game.amendments
        self._moves: dict[int, dict[int, int | None]] = {}
        self._standing: dict[int, tuple[Event, ...]] = {}
        latest = {each.target: each.at for each in amendments.corrections}
        self.corrections: list[HistoryEntry[Correction]] = []
        for each in amendments.corrections:
            self.corrections.append(self._entry(each, holds=latest[each.target] == each.at))
            self._standing[each.target] = each.event.events
        self.rulings = [self._entry(each) for each in amendments.rulings]
        self.notes = [self._entry(each) for each in amendments.notes if not each.event.keeps_header]

    def _entry(self, amendment: Amendment[E], holds: bool = True) -> HistoryEntry[E]:
        game, (at, part, event, named) = self._result.game, amendment
        subject = self._standing.get(named, (game.events[named],)) if named != at else ()
        target = named
        if (of := getattr(game.events[named], "of", None)) is not None:
            target = next(index for index in reversed(range(named)) if game.seqs[index] == of)
        players = (game.hand_of(named) or game).players
        hand, move = self._position(target)
        return HistoryEntry(
            event, game.seqs[at], (at, part), named, target, hand, move, players, subject, holds
        )

    def _position(self, index: int) -> tuple[int | None, int | None]:
        record = self._result.game.hand_of(index)
        if record is None:
            return None, None
        if record.number not in self._moves:
            steps = self._result.hand(record.number).move_steps
            self._moves[record.number] = {s.at: s.move for s in reversed(steps) if not s.implied}
        return record.number, self._moves[record.number].get(index)


def substance(event: Event) -> dict[str, object]:
    """What an event says, whoever wrote it and when. A game's start says when the game was."""
    incidental = set(BaseEvent.model_fields) - ({"at"} if event.type == "game_started" else set())
    return event.model_dump(exclude=incidental)
