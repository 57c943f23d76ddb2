"""From the score-sheet lines of a correction to its edits, of one place or of a whole hand."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, get_args

from tretten_replay.app.amending.edits import (
    Edit,
    Place,
    not_written,
    place_of,
    place_of_deal,
    seated_before,
)
from tretten_replay.formats.sheet.events import HAND_KINDS, line_events
from tretten_replay.formats.sheet.grammar import HEADERS, OF_THE_RULES, Line, Seated
from tretten_replay.formats.sheet.headers import Headers
from tretten_replay.formats.sheet.lines import parse_line
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.engine import deal
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import SCORE_LINES, BaseEvent, Deal, Event, GameStarted, Note
from tretten_replay.game.narration import describe
from tretten_replay.game.play.state import Previous
from tretten_replay.game.record.corrections import Address
from tretten_replay.game.record.derived_events import write_out
from tretten_replay.game.record.game import Game, seating_of
from tretten_replay.game.record.replay import HandReplay, Replay
from tretten_replay.game.record.summary import day_set_by, hand_dates
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.text.message import Flag, Message, joined
from tretten_replay.text.quoting import quoted

_HEADER_KINDS = frozenset(HEADERS.values())
_HOW_WRITTEN = frozenset({*BaseEvent.model_fields, "implied_passes"})
_CHANGEABLE = {
    "game_started": ("players", *OF_THE_RULES, "date", "title"),
    "deal": ("players", "passes", "date"),
}
_NO_LINE = Message(
    'give the line as it should be, such as "Cam: 5D", or {delete}', delete=Flag("delete")
)
_PART_OF_A_DEAL = Message("{line} is part of a deal: correct it at H.0, such as 1.0")
_IN_NO_HAND = Message(
    "{line} cannot stand at @1, which is in no hand: name a move, such as 1.1, "
    'or give the line "Hand" first for a hand that was missed'
)
_MISPLACED_HEADER = Message(
    "{line} cannot stand here: correct @1 for Players, Rules, Scoring, Stake, Date and Title, "
    "or a deal (H.0) for Players and Passes"
)
_RESULTS = ("hand_over", "instant_win")
_OF_AN_ENDING = (*_RESULTS, "gap", "reveal", "note")
_NO_SUCH_LINE = Message("hand {hand} has no line `{line}`: it has `{lines}`")
_NOT_UNDONE = Message(
    "only a line for the score, such as a chop, is taken out by its words, and at its hand:"
    " give the hand's number and that line"
)
_NO_MOVE_FOR_A_HAND = Message(
    "hand {hand} as a whole takes a result or a deal's lines: name a move as hand.move, "
    "such as {hand}.1"
)
_ONE_AT_A_TIME = Message(
    "correct the moves and the result of hand {hand} one at a time: a move at its position, "
    "such as {hand}.1, and the result at {hand}"
)
_NOBODY_OUT = Message(
    "the moves of hand {hand} stop before anyone is out: if moves were missed, "
    'give the line "..." before the result'
)
_MOVES_DECIDE = Message(
    "the moves of hand {hand} decide its result, which is {counts}: correct the move that is wrong"
)
_IMPLIED_DELETED = Message(
    "{name}'s pass at {hand}.{move} was never written down: it follows from the next written "
    "move. To say what was played instead, correct it with a LINE"
)
_HAS_MOVES = Message(
    "hand {hand} has moves, so it cannot be deleted as a whole: rule it hand_void, "
    "or name one move, such as {hand}.1"
)


class Retyped(NamedTuple):
    events: list[Event]
    deals: bool = False  # some line gave a deal, or a part of one
    undone: Sequence[Event] = ()  # lines for the score that `undo` followed


def retyped(
    result: Replay, place: Place, typed: Sequence[str], lang: Language | None, inserting: bool
) -> Retyped:
    """A deal or a game's start is changed by the lines. Anything else is replaced by them."""
    texts = [text.strip() for each in typed for text in each.splitlines() if text.strip()]
    if not texts:
        raise TrettenError(_NO_LINE)
    old = place.events[0] if place.events and not inserting else None
    if isinstance(old, Note) and len(place.events) == 1:
        return Retyped(
            [old.model_copy(update={"text": "\n".join(texts).removeprefix("#").strip()})]
        )
    draft = _Draft(result, place, lang or language_of(result.game))
    if isinstance(old, Deal | GameStarted):
        draft.events.append(old)
    elif draft.state.turn is None and old and (old.type == "play" or old.type == "pass"):
        draft.state = draft.state._replace(turn=old.seat)
    for text in texts:
        draft.add(text)
    if draft.undone and (inserting or not place.hand_start):
        raise TrettenError(_NOT_UNDONE)
    only_changed = isinstance(old, Deal | GameStarted) and len(draft.events) == 1
    events = draft.events + (place.events[1:] if only_changed else [])
    return Retyped(events, draft.deals, draft.undone)


def content_of(event: Event, seating: tuple[str, ...]) -> dict[str, Any]:
    """What an event says happened. When and how it was written down is no part of that."""
    said = {name: value for name, value in vars(event).items() if name not in _HOW_WRITTEN}
    if event.type == "play" or event.type == "reveal":
        said["cards"] = sorted(event.cards)
    elif event.type == "chop" or event.type == "caught":
        said["cards"], said["things"] = sorted(event.cards or ()), sorted(event.things or ())
    elif event.type == "deal":
        said["players"] = seating_of(event) or seating
        said["hands"] = {seat: sorted(held) for seat, held in enumerate(event.hands or ()) if held}
    elif event.type == "game_started":
        said["players"], said["rules"] = seating_of(event), rulebook(event.rules).options
    return said


def language_of(game: Game) -> Language:
    written: Language = (game.started.meta or {}).get("lang", "en")
    return written if written in get_args(Language) else "en"


class _Draft:
    def __init__(self, result: Replay, place: Place, lang: Language) -> None:
        self._rules, self._lang = result.rules, lang
        self._people = seated_before(result.game, place)  # a name's first seating spells it
        self._players = place.hand.players if place.hand else result.game.players
        self.state = place.state or deal(self._rules, self._players, Previous(), Deal())[0]
        self.events: list[Event] = []
        self.undone: list[Event] = []
        self.deals = False
        self._headers = Headers(self._rules).keeping_score()

    def add(self, text: str) -> None:
        line = parse_line(text, Seated(self._players, self._lang, self._rules, in_hand=True))
        last = self.events[-1] if self.events else None
        if line.kind == "hand":
            if not isinstance(last, Deal):
                self._deal(Deal(implied_passes=self.state.terms.implied_passes or None))
        elif line.kind == "undo":
            if not (last and _is_for_the_score(last)):
                raise TrettenError(_NOT_UNDONE)
            self.undone.append(self.events.pop())
        elif line.kind in _HEADER_KINDS:
            self._change_heading(line, text, last)
        elif line.kind in ("dealer", "has") and not isinstance(last, Deal):
            raise TrettenError(_PART_OF_A_DEAL.fill(line=quoted(text)))
        elif line.kind in HAND_KINDS and self._before_any_deal():
            raise TrettenError(_IN_NO_HAND.fill(line=quoted(text)))
        else:
            dealt = last if isinstance(last, Deal) else None
            for event in line_events(text, self._players, self.state, self._lang, dealt):
                if event.type == "deal":
                    self.events.pop()
                    self._deal(event)
                else:
                    self.events.append(event)
                    self.state, _ = write_out(self.state, event)

    def _before_any_deal(self) -> bool:
        types = {event.type for event in self.events}
        return "game_started" in types and "deal" not in types

    def _deal(self, event: Deal) -> None:
        self.events.append(event)
        self.deals = True
        self._players = event.players or self._players
        self.state, _ = deal(self._rules, self._players, Previous(), event)

    def _change_heading(self, line: Line, text: str, last: Event | None) -> None:
        if last is None or line.kind not in _CHANGEABLE.get(last.type, ()):
            raise TrettenError(_MISPLACED_HEADER.fill(line=quoted(text)))
        headers = self._headers = self._headers._replace(people=self._people).with_line(line)
        field, value = {
            "players": ("players", headers.players),
            **dict.fromkeys(OF_THE_RULES, ("rules", headers.rules.spelled_out())),
            "date": ("at", headers.date),
            "title": ("title", headers.title),
            "passes": ("implied_passes", not headers.all_passes),
        }[line.kind]
        changed = self.events.pop().model_copy(update={field: value})
        if changed.type == "deal":
            self._deal(changed)
        else:
            self.events.append(changed)


def result_edits(game: Game, place: Place, new: Retyped) -> list[Edit] | None:
    """Lines for a deal or a hand that give a result replace all of the old one, wherever it is.

    None for lines that only concern the place itself.
    """
    if (hand := place.hand) is None:
        return None
    dealt = place.deal_part == place.parts.start
    rest = new.events[dealt:]
    if not (dealt or place.hand_start):
        return None
    if not new.undone and all(event in place.events for event in rest):
        return None
    if all(event.type in _OF_AN_ENDING or _is_for_the_score(event) for event in rest):
        deal = [Edit(place_of_deal(game, hand), new.events[:1])] if dealt and new.deals else []
        leftovers = place.by_number and any(event.type == "reveal" for event in rest)
        if new.undone or leftovers or gives_result(rest) or any(map(_is_for_the_score, rest)):
            return [*deal, *_new_ending(game, hand, rest, new.undone)]
    if new.undone:
        raise TrettenError(_NOT_UNDONE)
    if place.by_number and any(event.type != "note" for event in rest):
        raise TrettenError(_NO_MOVE_FOR_A_HAND.fill(hand=hand.hand))
    if gives_result(rest) and hand.record.entries and all(event.type != "deal" for event in rest):
        raise TrettenError(_ONE_AT_A_TIME.fill(hand=hand.hand))
    return None


def gives_result(events: Sequence[Event]) -> bool:
    """Points alone leave it as it was who went out."""
    return any(event.type in _RESULTS and not _is_for_the_score(event) for event in events)


def _is_for_the_score(event: Event) -> bool:
    if event.type == "hand_over":
        return bool(event.points) and not (
            event.order or event.losers or event.left or event.places
        )
    return event.type in SCORE_LINES or event.type == "frozen"


def _subject(event: Event) -> Hashable:
    """Equal for lines of which a hand needs only one. Chops and payments may come again."""
    if event.type == "caught" or event.type == "frozen":
        return event.type, event.seat
    is_points = event.type == "hand_over" and event.points
    return event.type if is_points or event.type == "pays_for_all" else None


def _new_ending(
    game: Game, hand: HandReplay, ending: Sequence[Event], undone: Sequence[Event]
) -> list[Edit]:
    """The lines go where the last of those that they replace was, or else at the hand's end."""
    steps = [step for step in hand.steps if not (step.taken_back or step.implied)]
    old: dict[Address, list[Event]] = {}  # with what is left of each
    if gives_result(ending):
        ends = [step for step in steps if step.event.type in _RESULTS]
        old = {step.address: [] for step in [e for e in ends if not e.event.derived] or ends}
    subjects = set(map(_subject, ending)) - {None}
    for step in steps:
        if _subject(event := step.event) in subjects and step.address not in old:
            rest = [event.model_copy(update={"points": None})] if gives_result([event]) else []
            old[step.address] = list(rest)
    for event in undone:
        lines = {step.address: step.event for step in steps if _is_for_the_score(step.event)}
        said = content_of(event, hand.players)
        same = [at for at in lines if at not in old and content_of(lines[at], hand.players) == said]
        if not same:
            words = joined("; ", [describe(each, hand.players) for each in lines.values()])
            refusal = _NO_SUCH_LINE if words else Message("hand {hand} has no line `{line}`")
            line = describe(event, hand.players)
            raise TrettenError(refusal.fill(hand=hand.hand, line=line, lines=words))
        old[same[-1]] = []
    if not old:
        return [Edit(place_of(game, hand.steps[-1].address, hand).just_after(), ending)]
    old[max(old)] += ending
    return [Edit(place_of(game, address, hand), old[address]) for address in sorted(old)]


def check_result(hand: HandReplay) -> None:
    """Where every move is written the moves decide, so another result would replace nothing."""
    disagrees = any(step.verdict.code == "wrong_result" for step in hand.flagged)
    if not (hand.complete and disagrees):
        return
    if not hand.finished:
        raise TrettenError(_NOBODY_OUT.fill(hand=hand.hand))
    counts = ", ".join(f"{name} {left}" for name, left in zip(hand.players, hand.left, strict=True))
    raise TrettenError(_MOVES_DECIDE.fill(hand=hand.hand, counts=counts))


def insertion_edits(result: Replay, place: Place, events: Sequence[Event]) -> list[Edit]:
    """Before a whole hand goes only another, which was missed."""
    if not place.by_number:
        return [Edit(place, events)]
    if events[0].type != "deal":
        raise TrettenError(Message('only a hand can go before a hand: give the line "Hand" first'))
    following = place.hand.hand + 1 if place.hand else 1
    return [Edit(place, events), *_kept_as_it_was(result, following, events)]


def deletion_edits(result: Replay, place: Place) -> list[Edit]:
    """What is at a place; with a hand goes its result, and with a deal a ruling that voids it."""
    if place.implied:
        raise not_written(place, _IMPLIED_DELETED)
    if not (place.events or place.by_number):
        raise TrettenError(Message("nothing is written there"))
    if place.at == 0 and not place.before:
        raise TrettenError(
            Message("a game's start cannot be deleted: `tretten delete` deletes a game")
        )
    game, hand = result.game, place.hand
    edits = [Edit(place, ())] if place.events else []
    if hand is None:
        return edits
    if place.by_number and hand.moves:
        raise TrettenError(_HAS_MOVES.fill(hand=hand.hand))
    gone = [(at, part) for at, _, part in hand.record.entries] if place.by_number else []
    if place.by_number or place.deal_part is not None:
        gone += [  # a ruling that was left would fall on the hand before
            (at, part)
            for at, part, ruling, target in game.amendments.rulings
            if ruling.decision == "hand_void" and game.hand_of(target) == hand.record
        ]
    edits += [Edit(place_of(game, address, hand), ()) for address in gone]
    return edits + _kept_as_it_was(result, hand.hand + 1, place.events)


def _kept_as_it_was(result: Replay, number: int, events: Sequence[Event]) -> list[Edit]:
    """A hand takes its seats and its day from the deal before, so it needs its own if that goes."""
    deals = [event for event in events if event.type == "deal"]
    hand = result.hand(number) if number <= len(result.hands) else None
    if hand is None or (deal := hand.record.deal) is None:
        return []
    own: dict[str, object] = {}
    if not deal.players and any(each.players for each in deals):
        own["players"] = hand.players
    if not day_set_by(deal) and any(map(day_set_by, deals)):
        own["at"] = hand_dates(result.game)[number - 1]
    return [Edit(place_of_deal(result.game, hand), [deal.model_copy(update=own)])] if own else []
