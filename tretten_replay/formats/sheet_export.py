"""A game's corrected line as a score sheet."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tretten_replay.formats.notation import simplified
from tretten_replay.formats.sheet import read_sheet
from tretten_replay.formats.sheet_lines import KEYWORDS
from tretten_replay.formats.sheet_names import in_quotes, written_name
from tretten_replay.game.cards import Cards
from tretten_replay.game.events import Event, HandOver, Note
from tretten_replay.game.messages import listed
from tretten_replay.game.record import Game
from tretten_replay.game.replay import HandReplay, Replay, replay
from tretten_replay.game.steps import Step

_HANDS_NAMED = 5


class SheetText(NamedTuple):
    text: str
    lost: tuple[str, ...]  # what the game has and the sheet does not, such as "the seal"


def export_sheet(game: Game) -> SheetText:
    """The sheet is read back here, so `lost` also names any hand that comes out otherwise."""
    result = replay(game)
    lines = list(_Sheet(result).lines())
    text = "".join(f"{line}\n" for line in lines)
    return SheetText(text, (*_left_out(game), *_differences(result, lines)))


class _Sheet:
    def __init__(self, result: Replay) -> None:
        self._result, self._game = result, result.game
        # A hand's number would read as a play by somebody called Hand.
        self._numbered = not any(simplified(name) == "hand" for name in result.game.people)
        line = result.game.amendments.line
        self._notes = [(at, each) for at, each in reversed(line) if isinstance(each, Note)]

    def lines(self) -> Iterator[str]:
        game = self._game
        yield f"Game: {_text(game.id)}"
        if game.started.title:
            yield f"Title: {_text(game.started.title)}"
        if game.date:
            yield f"Date: {game.date}"
        yield f"Players: {_names(game.players)}"
        rules = game.rules
        changes = json.dumps({"preset": rules.preset} | rules.changes)
        yield f"Rules: {changes if rules.changes else rules.preset}"
        yield "Language: en"
        players, implied = game.players, True
        for hand in self._result.hands:
            yield from self._notes_before(hand.record.start)
            yield ""
            if hand.players != players:
                yield f"Players: {_names(players := hand.players)}"
            if hand.dealt.terms.implied_passes != implied:
                implied = not implied
                yield f"Passes: {'implied' if implied else 'all'}"
            yield f"Hand {hand.hand}" if self._numbered else "Hand"
            yield from self._hand_lines(hand)
        yield from self._notes_before(len(game.events))

    def _notes_before(self, index: int) -> Iterator[str]:
        while self._notes and self._notes[-1][0] < index:
            text = self._notes.pop()[1].text
            plain = text.isprintable() and not (text.startswith('"') and "\\" in text)
            yield f"# {text if plain else in_quotes(text)}"

    def _hand_lines(self, hand: HandReplay) -> Iterator[str]:
        names = [_name(name) for name in hand.players]
        ruled, told = self._game.amendments.ruled, set[str]()
        for step in hand.steps:
            yield from self._notes_before(step.at)
            lines = list(self._step_lines(step, names, told))
            yield from lines
            if lines and step.taken_back and step.move and not step.implied:
                yield f"{names[step.seat or 0]}: takes back"
            elif lines and step.verdict.is_finding and step.at in ruled and not hand.void:
                yield "Stands"
        if hand.void:
            yield "Misdeal"
        elif all(step.event.type == "deal" for step in hand.steps):
            yield "End"

    def _step_lines(self, step: Step, names: Sequence[str], told: set[str]) -> Iterator[str]:
        event = step.event
        if step.implied:
            # A sheet has no line for a trick won, so the passes that one implied are written.
            cause = self._game.events[step.at]
            if cause.type == "trick_won" and not step.taken_back and not _needless(step, cause):
                yield f"{names[step.seat or 0]}: pass"
        elif event.derived or (step.taken_back and not step.move):
            return
        elif event.type == "deal":
            if event.dealer is not None:
                yield f"Dealer: {names[event.dealer]}"
            dealt = zip(names, event.hands or (), strict=False)
            yield from (f"{name} has: {_cards(cards)}" for name, cards in dealt if cards)
        elif event.type == "play":
            yield f"{names[event.seat]}: {_cards(event.cards)}"
        elif event.type == "pass":
            yield f"{names[event.seat]}: pass"
        elif event.type == "reveal" and event.cards:
            yield f"{names[event.seat]} shows: {_cards(event.cards)}"
        elif event.type == "trade":
            yield f"{names[event.seat]} trades" + (f": {event.card}" if event.card else "")
        elif event.type == "gap":
            yield "..."
        elif event.type == "hand_over":
            yield from _result_lines(event, names, told)


def _needless(implied_pass: Step, trick_won: Event) -> bool:
    """Whether the next lead, by the trick's winner, implies the pass just as well."""
    state = implied_pass.before
    return bool(trick_won.derived and state.holding >> state.owner & 1)


def _result_lines(claim: HandOver, names: Sequence[str], told: set[str]) -> Iterator[str]:
    """Each kind once in a hand: on a sheet, a second one begins another hand."""
    counts = zip(names, claim.left or (), strict=False)
    lines = {
        "Order": ", ".join(names[seat] for seat in claim.order or ()),
        "Result": ", ".join(f"{name} {left}" for name, left in counts if left is not None),
        "Loser": ", ".join(names[seat] for seat in claim.losers or ()),
    }
    if not any(lines.values()):
        yield "End"
    for keyword, value in lines.items():
        if value and keyword not in told:
            told.add(keyword)
            only_winner = keyword == "Order" and len(claim.order or ()) == 1
            yield f"{'Winner' if only_winner else keyword}: {value}"


def _cards(cards: Cards) -> str:
    return " ".join(card.removesuffix("?") for card in cards)


def _name(name: str) -> str:
    return in_quotes(name) if simplified(name) in KEYWORDS else written_name(name)


def _names(names: Sequence[str]) -> str:
    return ", ".join(map(_name, names))


def _text(text: str) -> str:
    plain = text.isprintable() and text == text.strip() and not re.search(r'[#"]', text)
    return text if plain else in_quotes(text)


def _left_out(game: Game) -> Iterator[str]:
    events = game.events
    line = [event for _, event in game.amendments.line]
    rulings = [event for event in line if event.type == "ruling"]
    had = {
        "the seal": game.fingerprint,
        "what was corrected": any(event.type == "correction" for event in events),
        "times": any(event.at not in (None, game.date) for event in line),
        "who wrote each line": any(event.by for event in line),
        "the lines as typed": any(event.typed for event in line),
        "meta fields": any(event.meta for event in line),
        "the reasons for rulings": any(ruling.reason for ruling in rulings),
        "which move a note is on": any(event.type == "note" and event.of for event in line),
        "written trick winners": any(
            event.type == "trick_won" and not event.derived for event in line
        ),
    }
    return (what for what, present in had.items() if present)


def _differences(result: Replay, lines: list[str]) -> Iterator[str]:
    again, *others = read_sheet(enumerate(lines, 1), "sheet")
    if not isinstance(again, Game) or others:
        yield f"enough to be read back ({again})"
        return
    hands = replay(again).hands
    differing = [
        str(hand.hand)
        for place, hand in enumerate(result.hands)
        if place >= len(hands) or _essence(hand) != _essence(hands[place])
    ]
    if differing:
        shown = differing[:_HANDS_NAMED] + ["more"] * (len(differing) > _HANDS_NAMED)
        yield f"the exact moves or result of hand{'s' * (len(differing) > 1)} {listed(shown)}"


def _essence(hand: HandReplay) -> object:
    moves = [
        (step.seat, getattr(step.event, "cards", ()), step.taken_back) for step in hand.move_steps
    ]
    return hand.players, moves, hand.outcome, hand.tricks, hand.void
