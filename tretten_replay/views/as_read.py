"""A game as a file was read, for its keeper to check before it is stored."""

from tretten_replay.game.amounts import figure
from tretten_replay.game.record.replay import HandReplay, Replay
from tretten_replay.text.message import Message
from tretten_replay.text.translation import said, spoken
from tretten_replay.text.words import PLACES, listed
from tretten_replay.views.grid import Grid

_UNKNOWN = "?"


def grid_as_read(result: Replay) -> Grid:
    """A row a hand. The cell of someone who sat out is empty."""
    game, people = result.game, result.game.people
    rows: list[list[str]] = []
    kinds: dict[str, None] = {}
    for hand in result.hands:
        kind, cells = _cells(hand)
        kinds[kind] = None
        own = dict(zip(hand.players, cells, strict=True))
        winner = _UNKNOWN if hand.winner is None else hand.players[hand.winner]
        line = str(game.lines[hand.record.start] or "")
        last = Message("void") if hand.void else winner
        rows.append([str(hand.hand), line, *(own.get(name, "") for name in people), last])
    headings: list[str] = [Message("Hand"), Message("Line"), *people, Message("Winner")]
    for at in range(2, len(headings) - 1):
        # In English a cell is seldom wider than the name above it.
        size = max(len(said(row[at])) for row in (headings, *(rows if spoken() else ())))
        for row in (headings, *rows):
            row[at] = said(row[at]).rjust(size)
    return Grid(headings, rows, legend=listed(list(kinds)))


def _cells(hand: HandReplay) -> tuple[str, list[str]]:
    if points := hand.state.terms.written_points:
        return Message("points"), [figure(each, signed=True) for each in points]
    if any(hand.left) or not hand.finished:
        return Message("cards left"), [_UNKNOWN if n is None else str(n) for n in hand.left]
    out = {seat: place for place, seat in enumerate(hand.order, 1)}
    places = hand.outcome.places or map(out.get, range(len(hand.players)))
    cells = [PLACES[place - 1] if place else _UNKNOWN for place in places]
    for seat in hand.losers:
        cells[seat] = Message("lost") if cells[seat] == _UNKNOWN else cells[seat]
    return Message("places"), cells
