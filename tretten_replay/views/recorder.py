"""What the recorder says of a line, at a terminal and on a phone alike."""

from collections.abc import Sequence
from functools import reduce

from tretten_replay.app.recording.reports import HeaderChanged
from tretten_replay.app.recording.requests import WORDS
from tretten_replay.formats.notation import bare_cards
from tretten_replay.formats.sheet.decider import Question
from tretten_replay.formats.sheet.grammar import Line
from tretten_replay.formats.sheet.session import Undo
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.amounts import figure
from tretten_replay.game.events import Event, Gap, HandOver
from tretten_replay.game.narration import describe
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.text.message import Message, Plural, joined
from tretten_replay.text.words import listed
from tretten_replay.views import score as scores

# By the kind of line.
LINES = {
    "play": Message("{name}: {cards}"),
    "pass": Message("{name} passes"),
    "has": Message("{name} has {cards}"),
    "shows": Message("{name} shows {cards}"),
    "hand": Message("the next hand"),
}
_RESULTS = {
    "result": Message("cards left"),
    "points": Message("points"),
    "winner": Message("{names} won"),
    "order": Message("the order {names}"),
}
RULINGS = {
    "stands": Message("It stands."),
    "taken_back": Message("Taken back."),
    "hand_void": Message("Misdeal."),
}
# For a line that was not kept as typed, by the type of its last event.
_UNDONE = {
    "game_started": Message("the last game started"), "deal": Message("the last deal"),
    "trade": Message("the last trade"), "play": Message("the last play"),
    "pass": Message("the last pass"), "trick_won": Message("the last trick won"),
    "gap": Message("the last gap"), "reveal": Message("the last reveal"),
    "hand_over": Message("the last hand over"), "note": Message("the last note"),
    "ruling": Message("the last ruling"), "correction": Message("the last correction"),
}  # fmt: skip


def told(event: Event, players: Sequence[str], rules: Rulebook, letters: Language) -> str:
    """Its cards are as they are typed in the game's `letters`, whatever its reader's language."""
    name = players[getattr(event, "seat", 0)]
    if event.type == "play":
        cards = rules.sort(event.cards)
        return LINES["play"].fill(name=name, cards=bare_cards(cards, letters))
    if event.type == "pass":
        return LINES["pass"].fill(name=name)
    if event.type == "reveal":
        return LINES["shows"].fill(name=name, cards=bare_cards(event.cards, letters))
    if event.type == "trade" and event.card:
        card = bare_cards([event.card], letters)
        return Message("{name} trades, and takes {card}", name=name, card=card)
    if event.type == "trade":
        return Message("{name} trades", name=name)
    if event.type == "hand_over":
        is_plain = not (event.places or event.points)
        return (
            _claims(event, players) or Message("Stopped") if is_plain else describe(event, players)
        )
    if not isinstance(event, Gap):
        return describe(event, players)
    # Translators: {result} and {winner} are the words to type, in your language.
    gap = Message('Moves were missed. Name the next player, and end with "{result}" or "{winner}".')
    return gap.fill(**WORDS)


def _claims(end: HandOver, players: Sequence[str]) -> str:
    counts = zip(players, end.left or (), strict=False)
    left = joined(", ", (f"{name} {count}" for name, count in counts if count is not None))
    out = one_by_one(Message("{some}, then {last}"), [players[seat] for seat in end.order or ()])
    lost = listed([players[seat] for seat in end.losers or ()])
    claims = (
        (Message("Cards left: {names}"), left),
        (Message("Out: {names}"), out),
        (Message("Lost: {names}"), lost),
    )
    return joined("; ", (claim.fill(names=names) for claim, names in claims if names))


def one_by_one(link: Message, parts: Sequence[str]) -> str:
    return reduce(lambda some, last: link.fill(some=some, last=last), parts) if parts else ""


def header_changed(change: HeaderChanged) -> str:
    headers, later = change.headers, change.from_next_hand
    match change.header:
        case "players":
            told = (
                Message("Players from the next hand: {value}")
                if later
                else Message("Players: {value}")
            )
            return told.fill(value=joined(", ", headers.players))
        case "all_passes":
            told = (
                Message("Passes from the next hand: {value}")
                if later
                else Message("Passes: {value}")
            )
            return told.fill(value=Message("all") if headers.all_passes else Message("implied"))
        case "lang":
            return Message("Language: {code}", code=headers.lang)
        case "rules":
            told = Message("Rules: {name}", name=headers.rules.name)
            return joined(" · ", [told, played_for(headers.rules)])


def played_for(rules: Rulebook) -> str:
    """`scoring: places, 1,000 đ a point`, or nothing."""
    scheme = rules.scheme
    if not rules.keeps_score:
        return ""
    stake = scheme.stake and scores.stake_line(scheme)
    goal = scheme.play_to and Message("to {total}", total=figure(scheme.play_to))
    name = scores.scheme_name(scheme.name)
    return joined(", ", [Message("scoring: {name}", name=name), stake or "", goal or ""])


def undone(undo: Undo) -> str:
    last = _UNDONE.get(undo.events[-1].type) if undo.events else None
    return Message("Undone: {line}", line=undo.typed or last or Message("the last line"))


def reading(line: Line, name: str, letters: Language) -> str:
    """One of the things that a line may mean. `name` is its player's."""
    if line.kind in _RESULTS:
        return _RESULTS[line.kind].fill(names=joined(", ", line.names))
    if line.times > 1:
        return Plural("{count} pass", "{count} passes", line.times)
    return LINES[line.kind].fill(name=name, cards=bare_cards(line.cards, letters))


def twos_in_question(question: Question) -> str:
    line, count = question.line, len(question.choices[-1].key)
    if line.kind == "chops":
        one, many = Message("the 2 that {name} chopped"), Message("the 2s that {name} chopped")
    else:
        one, many = Message("the 2 that {name} was left with"), Message("{name}'s 2s")
    return (one if count == 1 else many).fill(name=line.player)
