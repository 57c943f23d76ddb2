"""Whether a game that is being imported is one already stored, a longer one, or another."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from tretten_replay.game.corrections import Entry
from tretten_replay.game.events import REMARKS, BaseEvent, Event, GameStarted
from tretten_replay.game.record import Game
from tretten_replay.game.replay import Replay, replay
from tretten_replay.game.rulebook import rulebook
from tretten_replay.game.state import Phase
from tretten_replay.game.summary import day_set_by
from tretten_replay.game.wording import describe

# When and how an event was written down is no part of what happened.
_INCIDENTAL = frozenset(BaseEvent.model_fields) | {"reason"}


class Difference(NamedTuple):
    index: int  # type: ignore[assignment]  # of the incoming event
    text: str


class Match(NamedTuple):
    rest: Sequence[Event] = ()  # what the stored game lacks, ready to follow its last event
    shorter: bool = False  # the stored game has moves or results that the incoming one lacks


class _Sides:
    """Formats put a note at different moments, and spell a result in different lines."""

    def __init__(self, stored: Game, incoming: Game) -> None:
        self._games = (stored, incoming)

    def restates(self, event: Event, game: Game, index: int) -> bool:
        """Whether an event of one of the games says nothing that the other does not."""
        if event.type == "note":
            in_store, in_file = self._notes
            return in_file[event.text] <= in_store[event.text]
        hand = game.hand_of(index) if event.type == "hand_over" else None
        if hand is None or any(len(each.hands) < hand.number for each in self._games):
            return False
        ours, theirs = (result.hand(hand.number) for result in self._replays)
        doubted = any(step.event.type == "hand_over" for step in ours.flagged + theirs.flagged)
        going_on = ours is self._replays[0].hands[-1] and ours.state.phase is not Phase.OVER
        return ours.outcome == theirs.outcome and not doubted and not going_on

    @cached_property
    def _replays(self) -> list[Replay]:
        return [replay(game) for game in self._games]

    @cached_property
    def _notes(self) -> list[Counter[str]]:
        lines = (game.amendments.line for game in self._games)
        return [Counter(each.text for _, each in line if each.type == "note") for line in lines]


def compare(stored: Game, incoming: Game) -> Match | Difference:
    """They match as written or as corrected: a typo may have been mended in either or in both."""
    written = _walk(stored, incoming, [*enumerate(stored.events)], [*enumerate(incoming.events)])
    if isinstance(written, Match) or not (stored.amendments.any or incoming.amendments.any):
        return written
    corrected = _walk(stored, incoming, stored.amendments.line, incoming.amendments.line)
    if isinstance(corrected, Match):
        return corrected
    return max(corrected, written, key=lambda difference: difference.index)


def _walk(
    stored: Game, incoming: Game, ours: Sequence[Entry], theirs: Sequence[Entry]
) -> Match | Difference:
    assert isinstance(ours[0][1], GameStarted) and isinstance(theirs[0][1], GameStarted)
    if how := _heading_difference(stored, ours[0][1], incoming, theirs[0][1]):
        return Difference(0, how)
    seq_in_store = {incoming.seqs[0]: stored.seqs[0]}
    seating = ours[0][1].players
    sides = _Sides(stored, incoming)
    here = there = 1
    while here < len(ours) and there < len(theirs):
        (our_index, our), (their_index, their) = ours[here], theirs[there]
        if says_the_same(our, _renumbered(their, seq_in_store), seating):
            days = day_set_by(our), day_set_by(their)
            if all(days) and days[0] != days[1]:
                text = f"the store has the date `{days[0]}`, and this has `{days[1]}`"
                return Difference(their_index, text)
            seq_in_store[incoming.seqs[their_index]] = stored.seqs[our_index]
            seating = (our.players if our.type == "deal" else None) or seating
            here, there = here + 1, there + 1
        elif their.derived or sides.restates(their, incoming, their_index):
            there += 1
        elif _may_be_lacking(our) or sides.restates(our, stored, our_index):
            here += 1
        else:
            hand = stored.hand_of(our_index)
            where = f"in hand {hand.number} " if hand else ""
            was, now = describe(our, seating), describe(their, seating)
            return Difference(their_index, f"{where}the store has `{was}`, and this has `{now}`")

    if all(each.derived or sides.restates(each, incoming, at) for at, each in theirs[there:]):
        return Match(
            shorter=not all(
                _may_be_lacking(event) or sides.restates(event, stored, index)
                for index, event in ours[here:]
            )
        )
    rest = []
    for seq, (index, event) in enumerate(theirs[there:], stored.seqs[-1] + 1):
        rest.append(_renumbered(event, seq_in_store))
        seq_in_store[incoming.seqs[index]] = seq
    return Match(rest)


def _may_be_lacking(stored: Event) -> bool:
    """A ruling made in the store has its time. One without came from the file."""
    return bool(stored.derived or stored.type == "note" or (stored.type in REMARKS and stored.at))


def _heading_difference(stored: Game, our: GameStarted, incoming: Game, their: GameStarted) -> str:
    """A date or a title counts only where both have one, since some formats drop them."""
    our_rules = rulebook(our.rules).options
    their_rules = rulebook(their.rules or incoming.assumed_rules).options
    facts = {
        "the players": (", ".join(our.players), ", ".join(their.players)),
        "the date": (_day(our) or stored.date, _day(their) or incoming.date),
        "the title": (our.title, their.title),
    } | {
        "the rules" if option == "preset" else f"the rule {option}": (str(value), str(other))
        for (option, value), other in zip(our_rules.items(), their_rules.values(), strict=True)
        if value != other
    }
    for name, (was, now) in facts.items():
        if was and now and was != now:
            return f"the store has {name} `{was}`, and this has `{now}`"
    return ""


def _day(started: GameStarted) -> str:
    return (started.at or "")[: len("2026-03-14")]


def says_the_same(one: Event, other: Event, seating: tuple[str, ...]) -> bool:
    return one.type == other.type and _essence(one, seating) == _essence(other, seating)


def _essence(event: Event, seating: tuple[str, ...]) -> dict[str, Any]:
    fields = {name: value for name, value in vars(event).items() if name not in _INCIDENTAL}
    if event.type == "play" or event.type == "reveal":
        fields["cards"] = sorted(event.cards)
    elif event.type == "deal":
        fields["players"] = event.players or seating
        fields["hands"] = {
            seat: sorted(held) for seat, held in enumerate(event.hands or ()) if held
        }
        fields["implied_passes"] = bool(event.implied_passes)
    elif event.type == "game_started":
        fields["rules"] = rulebook(event.rules).options
    elif event.type == "correction":
        fields["events"] = [_essence(each, seating) for each in event.events]
    return fields


def _renumbered(event: Event, seq_in_store: dict[int, int]) -> Event:
    """With each `of` naming the store's event. One that has no twin gets 0, which names none."""
    of = getattr(event, "of", None)
    if of is None:
        return event
    changes: dict[str, Any] = {"of": seq_in_store.get(of, 0)}
    if event.type == "correction":
        changes["events"] = tuple(_renumbered(each, seq_in_store) for each in event.events)
    return event.model_copy(update=changes)
