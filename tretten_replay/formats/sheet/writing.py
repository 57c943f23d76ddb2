"""A game as a score sheet's lines, which a spreadsheet's export shares, and their spelling."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, get_args

from tretten_replay.formats.figures import written_figure
from tretten_replay.formats.notation import bare_cards, simplified
from tretten_replay.formats.sheet.grammar import ENTRIES, KEYWORDS, YIELDING, Line, Result
from tretten_replay.formats.sheet.names import in_quotes, written_name
from tretten_replay.formats.vocabulary import Language, first_word
from tretten_replay.game.cards import spell
from tretten_replay.game.engine import outcome_of
from tretten_replay.game.events import Event, HandOver, Note
from tretten_replay.game.play.state import Phase
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import HandReplay, Replay
from tretten_replay.game.record.steps import Step
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.text.message import Message

# Every step of a hand, with the lines that a format keeps of it.
StepLines = Callable[[HandReplay], Iterable[tuple[Step, list[Line]]]]
# What a format cannot carry, and whether an event has it.
Losses = Mapping[Message, Callable[[Event], object]]

THE_SEAL = Message("the seal")
_ALWAYS_LOST: Losses = {
    Message("who wrote each line"): lambda event: event.by,
    Message("the lines as typed"): lambda event: event.typed,
    Message("meta fields"): lambda event: event.meta,
    Message("the reasons for rulings"): lambda event: event.type == "ruling" and event.reason,
}

# `Word` is the line's word with a capital.
_SPELLINGS = {
    **dict.fromkeys(("game", "title", "date", "rules", "language", "passes"), "{Word}: {value}"),
    **dict.fromkeys(("players", "frozen", *get_args(Result)), "{Word}: {names}"),
    **dict.fromkeys(("has", "shows", "trades"), "{player} {word}: {cards}"),
    **dict.fromkeys(("chops", "pays"), "{player} {word} {value}"),
    **dict.fromkeys(("takes_back", "pays_for_all"), "{player} {word}"),
    **dict.fromkeys(("stands", "end", "misdeal"), "{Word}"),
    "hand": "{Word} {value}",
    "dealer": "{Word}: {player}",
    "play": "{player}: {cards}",
    "pass": "{player}: {word}",
    "gap": "...",
    "caught": "{player} {word}: {value}",
    "note": "# {value}",
    "divider": "",
}


class WrittenHand(NamedTuple):
    hand: HandReplay
    headers: list[Line]  # the seating and the passes, where they change
    lines: list[Line]
    notes_after: list[Line]


def walk(
    result: Replay, seating: tuple[str, ...], step_lines: StepLines
) -> tuple[list[Line], list[WrittenHand]]:
    """The notes above the first hand, and the hands. `seating` has been written already."""
    notes = peoples_notes(result.game)[::-1]

    def notes_before(index: int) -> Iterator[Line]:
        while notes and notes[-1][0] < index:
            yield from lines_of(notes.pop()[1], ())

    starts = [*(hand.record.start for hand in result.hands), len(result.game.events)]
    above, hands, implied = list(notes_before(starts[0])), [], True
    for hand, end in zip(result.hands, starts[1:], strict=True):
        headers, lines = [], list[Line]()
        if hand.players != seating:
            seating = hand.players
            headers.append(Line("players", names=seating))
        if hand.state.terms.implied_passes != implied:
            implied = not implied
            headers.append(Line("passes", value="implied" if implied else "all"))
        standing = _ruled_to_stand(result.game, hand)
        for step, kept in step_lines(hand):
            lines += [*notes_before(step.at), *kept]
            if kept and step.taken_back:
                lines.append(Line("takes_back", hand.players[step.seat or 0]))
            elif kept and step in standing:
                lines.append(Line("stands"))
        hands.append(WrittenHand(hand, headers, lines, list(notes_before(end))))
    return above, hands


def lines_of_step(step: Step, players: Sequence[str]) -> list[Line]:
    """Without a result that was refused or adds nothing, and would read as another hand's."""
    lines = lines_of(step.event, players)
    if step.event.type == "instant_win" and step.before.phase is Phase.OVER:
        return []
    if step.event.type == "hand_over" and outcome_of(step.before).instant:
        return [line for line in lines if line.kind == "points"]
    return lines


def lines_of(event: Event, players: Sequence[str]) -> list[Line]:
    """None for what has no line, such as a trick won."""
    if event.type == "deal":
        dealer = [] if event.dealer is None else [Line("dealer", players[event.dealer])]
        dealt = zip(players, event.hands or (), strict=False)
        return dealer + [Line("has", name, cards) for name, cards in dealt if cards]
    if event.type == "play":
        return [Line("play", players[event.seat], event.cards)]
    if event.type == "pass":
        return [Line("pass", players[event.seat])]
    if event.type == "reveal":
        return [Line("shows", players[event.seat], event.cards)]
    if event.type == "trade":
        return [Line("trades", players[event.seat], (event.card,) if event.card else ())]
    if event.type == "gap":
        return [Line("gap")]
    if event.type == "hand_over":
        return _result_lines(event, players) or [Line("end")]
    if event.type == "frozen" or event.type == "instant_win":
        return [Line(event.type, names=(players[event.seat],))]
    if event.type == "chop" or event.type == "caught":
        line = Line("caught", players[event.seat], event.cards or (), things=event.things or ())
        if event.type == "caught":
            return [line]
        return [line._replace(kind="chops", names=(players[event.victim],))]
    if event.type == "payment":
        return [
            Line("pays", players[event.seat], names=(players[event.to],), points=(event.points,))
        ]
    if event.type == "pays_for_all":
        return [Line("pays_for_all", players[event.seat])]
    return [Line("note", note=event.text)] if event.type == "note" and event.text else []


def _result_lines(claim: HandOver, players: Sequence[str]) -> list[Line]:
    counts = zip(players, claim.left or (), strict=False)
    left = {name: count for name, count in counts if count is not None}
    written = zip(players, claim.points or (), strict=False)
    points = {name: each for name, each in written if each is not None}
    lines = [
        _order_line(claim, players),
        Line("result", names=tuple(left), left=tuple(left.values())),
        Line("loser", names=tuple(players[seat] for seat in claim.losers or ())),
        Line("points", names=tuple(points), points=tuple(points.values())),
    ]
    return [line for line in lines if line.names]


def _order_line(claim: HandOver, players: Sequence[str]) -> Line:
    placed = {
        seat: place for seat, place in enumerate((claim.places or ())[: len(players)]) if place
    }
    seats = sorted(placed, key=placed.__getitem__)
    places = tuple(1 + sum(each < placed[seat] for each in placed.values()) for seat in seats)
    if len(set(places)) < len(places):
        return Line("order", names=tuple(players[seat] for seat in seats), places=places)
    order = seats if len(seats) == len(players) else claim.order or seats
    return Line("order", names=tuple(players[seat] for seat in order))


def written_rules(rules: Rulebook) -> str:
    """With the scoring in them: a `Scoring:` line would be kept by the file's next game."""
    if not rules.changes:
        return rules.preset
    text = json.dumps({"preset": rules.preset} | rules.changes, ensure_ascii=False)
    escaped = (each if each.isprintable() and each not in "#“”" else _escape(each) for each in text)
    return "".join(escaped)


def _escape(letter: str) -> str:
    return r"\u0023" if letter == "#" else json.dumps(letter)[1:-1]


def lost_from(events: Sequence[Event], own: Losses) -> list[Message]:
    """What the events have that neither format carries, or that is among one's `own` losses."""
    return [what for what, has in {**own, **_ALWAYS_LOST}.items() if any(map(has, events))]


def peoples_notes(game: Game) -> list[tuple[int, Note]]:
    """With their indexes. A note that only keeps a header for the recorder is left out."""
    notes = game.amendments.notes
    return [(each.at, each.event) for each in notes if not each.event.keeps_header]


def _ruled_to_stand(game: Game, hand: HandReplay) -> list[Step]:
    """The steps to write `Stands` below: those ruled so, and findings that a ruling settled."""
    amended = game.amendments
    standing = {each.target for each in amended.rulings if each.event.decision == "stands"}
    return [
        step
        for step in hand.steps
        if step.at in amended.ruled
        and not (step.taken_back or step.implied)
        and (step.at in standing or (step.verdict.is_finding and not hand.void))
    ]


def event_lines(event: Event, players: Sequence[str]) -> list[str]:
    """None for what a sheet has no line for, such as a trick won."""
    return [spelled(line) for line in sheet_lines(lines_of(event, players))]


def sheet_lines(lines: Sequence[Line]) -> list[Line]:
    """Without those that would say nothing. An order of one is a winner."""
    return [
        line._replace(kind="winner") if line.kind == "order" and len(line.names) == 1 else line
        for line in lines
        if (line.kind != "shows" or line.cards) and not (line.note or "").isspace()
    ]


def spelled(line: Line, lang: Language = "en", letters: Language | None = None) -> str:
    """In a language's words, for a reader of its `letters` unless others are given."""
    letters = letters or lang
    names = list(map(_name, line.names))
    if line.left:
        names = [
            f"{name} {written_figure(count)}" for name, count in zip(names, line.left, strict=True)
        ]
    elif line.kind == "points":
        figures = (written_figure(each, signed=True) for each in line.points)
        names = [f"{name} {figure}" for name, figure in zip(names, figures, strict=True)]
    elif line.places:
        tied = groupby(zip(line.places, names, strict=True), itemgetter(0))
        names = [" = ".join(name for _, name in group) for _, group in tied]
    # The card that is taken in a trade keeps even an unknown suit.
    cards = written_cards(line.cards, letters, bare=line.kind != "trades")
    word = first_word(ENTRIES[line.kind], lang) if line.kind in ENTRIES else ""
    text = _SPELLINGS[line.kind].format(
        word=word,
        Word=word.capitalize(),
        player=_name(line.player) if line.player else "",
        cards=cards,
        names=", ".join(names),
        value=after_verb(line, lang, letters) or _value(line, lang),
    )
    return text if line.note else text.removesuffix(": ").rstrip(" ")


def written_cards(cards: Sequence[str], letters: Language, bare: bool = True) -> str:
    """The log's letters for the suits in English, and elsewhere their symbols."""
    if letters == "en":
        return " ".join(card.removesuffix("?") if bare else card for card in cards)
    return bare_cards(cards, letters) if bare else spell(*cards)


def after_verb(line: Line, lang: Language = "en", letters: Language = "en") -> str:
    """`Cam: red 2` of `Ada chops Cam: red 2`. Empty for a line that has no such part."""
    if line.kind not in ("chops", "caught", "pays"):
        return ""
    parts = [
        *map(written_figure, line.points),
        *(first_word(f"sheet.things.{thing}", lang) for thing in line.things),
        written_cards(line.cards, letters),
    ]
    what = ", ".join(filter(None, parts)) or first_word("sheet.nothing", lang)
    return ": ".join([*map(_name, line.names), what])


@lru_cache(256)
def _name(name: str) -> str:
    is_keyword = simplified(name) in KEYWORDS.keys() - YIELDING
    return in_quotes(name) if is_keyword else written_name(name)


def _value(line: Line, lang: Language) -> str:
    """Free text goes in quotes unless it would read back as it is."""
    if text := line.note:
        plain = text.isprintable() and not (text.startswith('"') and "\\" in text)
    elif line.kind in ("game", "title"):
        text = line.value
        plain = text.isprintable() and text == text.strip() and not re.search(r'[#"]', text)
    elif line.kind == "passes":
        return first_word(f"sheet.passes.{line.value}", lang)
    else:
        return line.value
    return text if plain else in_quotes(text)
