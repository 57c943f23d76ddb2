"""The recorder's short lines: `0 4 7 2` or `l m t v` for a whole hand, `+Olav` and `-Åse`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from tretten_replay.formats.figures import MINUS
from tretten_replay.formats.sheet.grammar import Line, Seated, TwoReadingsError, is_possible
from tretten_replay.formats.sheet.lines import move_by, parse_line
from tretten_replay.formats.sheet.names import (
    player_called,
    players_called,
    split_outside_quotes,
    written_name,
)
from tretten_replay.formats.sheet.session import Session
from tretten_replay.formats.sheet.writing import spelled
from tretten_replay.formats.vocabulary import Language, Typed
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import MOVES
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.text.message import Message
from tretten_replay.text.quoting import quoted
from tretten_replay.text.words import either

_FIGURE = re.compile(rf"(?:(?<![0-9])[+{re.escape(MINUS)}])?[0-9]{{1,10}}(?:\.[0-9]{{1,6}})?")
_COMES_OR_GOES = re.compile(rf'[+{re.escape(MINUS)}] ?(?=[^\W\d_]|")')
_LONGEST = 1000


def read_line(text: str, session: Session) -> Line:
    """As `parse_line`, with the short lines. Whatever a sheet takes, a pipe takes alike."""
    table, refusal = session.seated, None
    try:
        usual = [parse_line(text, table)]
    except TrettenError as error:
        usual, refusal = list(getattr(error, "readings", ())), error
    if not refusal and (usual[0].kind not in MOVES or ":" in text):
        return usual[0]
    body, *remark = split_outside_quotes(text[:_LONGEST], "#", 1)
    if len(text) <= _LONGEST and session.headers.players and not body.count(":"):
        reseats = _COMES_OR_GOES.match(body)
        hands = [] if reseats else _whole_hands(body, session, bool(usual))
        if (reseats or hands) and not (table.live or refusal) and _is_taken(usual[0], session):
            return usual[0]
        note = parse_line(f"# {remark[0]}", table).note if remark else None
        if reseats:
            return _reseated(body, session)._replace(note=note)
        if hands:
            moves = (
                m for m in (*usual, *_by_short_name(body, table)) if is_possible(m, table.rules)
            )
            readings = (each._replace(typed=body, note=note) for each in (*hands, *moves))
            return _only(list(dict.fromkeys(readings)), body, table.lang)
    if refusal:
        raise refusal
    return usual[0]


def whole_hands_in(text: str, session: Session) -> list[Line]:
    """Those of the line's readings that are a new hand's result."""
    try:
        readings: Sequence[Line] = [read_line(text, session)]
    except TrettenError as error:
        readings = error.readings if isinstance(error, TwoReadingsError) else ()
    return [line for line in readings if line.hand]


def as_typed(players: Iterable[str]) -> str:
    """A seating as a person would type it."""
    return ", ".join(map(written_name, players))


def figures_in(text: str) -> list[str]:
    """None, unless it has nothing else."""
    return [] if _FIGURE.sub("", text).strip(" \t,;/-.") else _FIGURE.findall(text)


def _is_taken(line: Line, session: Session) -> bool:
    with suppress(TrettenError):
        return bool(session.take(line))
    return False


def order_of(text: str, table: Seated) -> Line:
    """Where the first out ends the hand, the others have places but do not go out."""
    line = parse_line(f"Order: {text}", table)  # not a message
    places = tuple(range(1, len(line.names) + 1)) if table.rules.first_out else ()
    return line._replace(places=line.places or places)


def _whole_hands(body: str, session: Session, is_move: bool) -> list[Line]:
    """Within a hand, only a person's line that is nothing else and leaves nobody out."""
    table = session.seated
    under_way = (hand := session.hand_in_play) and hand.latest
    if not under_way:
        table = table._replace(players=session.headers.players)
    elif is_move or not table.live:
        return []
    lines: list[Line] = []
    if len(figures := figures_in(body)) < 2:
        try:
            order = order_of(body, table)
            lines = [order] * (len(order.names) >= (len(table.players) if under_way else 2))
        except TrettenError:
            words = split_outside_quotes(body, r"[\s,=]+")
            slips = [word for word in words if len(players_called(word, table.players)) != 1]
            if not (is_move or under_way) and len(words) > 2 * len(slips) > 0:
                player_called(slips[0], table.players)  # which says what is wrong with it
    elif len(figures) == len(table.players) or not (is_move or under_way):
        lines = list(_by_figures(body, figures, table, is_move))
    return [_as_scored(line, table.rules)._replace(hand="new") for line in lines]


def _as_scored(line: Line, rules: Rulebook) -> Line:
    """Where one goes out and the rest pay by the card, their counts will be their order."""
    by_cards = rules.first_out and rules.keeps_score and not rules.scheme.places
    if by_cards and line.kind == "order" and len({*line.places}) == len(line.places):
        return Line("winner", names=line.names[:1])
    return line


def _by_figures(body: str, figures: list[str], table: Seated, is_move: bool) -> Iterator[Line]:
    """Cards left have a 0 among them. Points have a sign, or are what the places give."""

    def read(keyword: str, value: str = " ".join(figures)) -> Line:
        return parse_line(f"{keyword}: {value}", table)

    if not all(map(str.isdecimal, figures)):
        yield read("Points", body)
        return
    numbers, seats = list(map(int, figures)), len(table.players)
    places = table.rules.scheme.places.get(len(numbers), ())
    are_places = len(numbers) == seats and sorted(numbers) == list(range(1, seats + 1))
    are_points = bool(places) and sum(numbers) == sum(places) and max(numbers) <= max(places)
    if 0 in numbers or not (are_places or are_points or is_move):
        yield read("Result")
    if are_places:
        yield order_of(as_typed(table.players[numbers.index(n)] for n in sorted(numbers)), table)
    if are_places or are_points:
        yield read("Points")


def _by_short_name(body: str, table: Seated) -> Iterator[Line]:
    """`l t` may be Lan's ten, short of a colon."""
    first, *rest = body.split(maxsplit=1)
    for player in players_called(first, table.players) if rest else ():
        with suppress(TrettenError):
            yield move_by(player, rest[0], table)


def _only(readings: Sequence[Line], body: str, letters: Language) -> Line:
    if len(readings) == 1:
        return readings[0]
    cause = Message("{text} can be read in more than one way: write {spellings}")
    spellings = either([_in_full(line, letters) for line in readings])
    raise TwoReadingsError(cause.fill(text=quoted(body), spellings=spellings), readings)


def _in_full(line: Line, letters: Language) -> str:
    """In quotes, and in its reader's words."""
    line = line._replace(note=None)
    if line.kind in MOVES and not line.player:
        move = Typed(lambda lang: spelled(line, lang, letters).removeprefix(": "))
        # Translators: a line to type, where a player's name is to stand for the word "name".
        return Message('"name: {move}"', move=move)
    if line.kind in MOVES or line.names:
        return Typed(lambda lang: quoted(spelled(line, lang, letters)))
    return Typed(lambda lang: quoted(f"{spelled(Line(line.kind), lang)}: {line.typed}"))


def _reseated(body: str, session: Session) -> Line:
    """A newcomer takes the seat of someone who leaves on the same line, or else the last."""
    seated = session.headers.players
    seats: list[str | None] = list(map(written_name, seated))
    changes = split_outside_quotes(body, rf"[\s,]+(?={_COMES_OR_GOES.pattern})")
    for change in sorted(changes, key=lambda change: change[0] == "+"):
        name = change[1:].strip()
        if change[0] != "+":
            seats[seated.index(player_called(name, seated))] = None
        elif None in seats:
            seats[seats.index(None)] = name
        else:
            seats.append(name)
    # In full, since a resumed game reads it again.
    players = ", ".join(filter(None, seats))
    return parse_line(f"Players: {players}", session.seated)  # not a message
