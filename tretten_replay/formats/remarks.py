"""A game's notes and rulings, as an export to a score sheet or a spreadsheet writes them."""

from typing import NamedTuple

from tretten_replay.game.events import Decision, Note, Pass, Play, Ruling
from tretten_replay.game.record import Game, HandRecord


class PlacedRuling(NamedTuple):
    at: int  # the ruling's index
    target: int  # the index of the event that it is on
    decision: Decision
    player: str = ""  # who takes back


def peoples_notes(game: Game) -> list[tuple[int, Note]]:
    """With their indexes. A note that only keeps a header for the recorder is left out."""
    notes = ((at, each) for at, each in game.amendments.line if isinstance(each, Note))
    return [(at, note) for at, note in notes if not (note.meta or {}).get("header")]


def placed_rulings(game: Game) -> dict[int, list[PlacedRuling]]:
    """By hand number, the rulings that a line can state just where the record has them.

    Such a line names no event: it is on the latest, or on a player's latest move. Keeping its
    place is what makes an export the same game as the one that is stored.
    """
    placed: dict[int, list[PlacedRuling]] = {hand.number: [] for hand in game.hands}
    for at, event in game.amendments.line:
        if isinstance(event, Ruling) and (hand := game.hand_of(at)):
            ruling = PlacedRuling(at, game.amendments.targets[id(event)], event.decision)
            if found := _in_place(ruling, hand, placed[hand.number]):
                placed[hand.number].append(found)
    return placed


def _in_place(
    ruling: PlacedRuling, hand: HandRecord, earlier: list[PlacedRuling]
) -> PlacedRuling | None:
    reported = [(at, event) for at, event in hand.entries if not event.derived]
    before = [(at, event) for at, event in reported if at < ruling.at]
    if ruling.decision == "hand_void":
        # Any other line below `Misdeal` would begin the next hand.
        ends = all(event.type == "reveal" for _, event in reported[len(before) :])
        first = all(each.decision != "hand_void" for each in earlier)
        return ruling if ruling.target == hand.start and ends and first else None
    if ruling.decision == "stands":
        latest, event = before[-1] if before else (hand.start, None)
        has_line = event is None or event.type != "trick_won"
        stands = latest not in hand.taken_back
        return ruling if ruling.target == latest and has_line and stands else None
    if ruling.decision != "taken_back" or ruling.target not in hand.taken_back:
        return None
    gone = {each.target for each in earlier if each.player}
    moves = [(at, e.seat) for at, e in before if isinstance(e, Play | Pass) and at not in gone]
    seats = [seat for at, seat in moves if at == ruling.target]
    if len(seats) != 1 or any(at > ruling.target and seat == seats[0] for at, seat in moves):
        return None
    return ruling._replace(player=hand.players[seats[0]])
