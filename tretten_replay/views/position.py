"""One position in a terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tretten_replay.game.cards import Cards
from tretten_replay.game.messages import counted
from tretten_replay.game.positions import Position
from tretten_replay.game.replay import HandReplay
from tretten_replay.game.state import Phase
from tretten_replay.views.styles import GOOD, HEADING, QUIET, cards_text, words
from tretten_replay.views.summaries import result_sentence

NAME_WIDTH = 14
_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")


def name_cell(name: str, style: str = "") -> Text:
    cell = words(name, style)
    cell.truncate(NAME_WIDTH, overflow="ellipsis")
    return cell


def holding_text(cards: Cards, left: int, exact: bool = True) -> Text:
    """A seat's known cards, and how many more it has."""
    text = cards_text(cards)
    if left > len(cards):
        unseen = counted(left - len(cards), "unseen card")
        text.append(f"{' + ' if cards else ''}{'' if exact else 'up to '}{unseen}", QUIET)
    return text


def seats_table(hand: HandReplay, position: Position) -> Table:
    """A row for each seat: whose turn, the cards left and the cards held."""
    exact = hand.state_at(position.move).terms.gap_at is None
    grid = Table.grid(padding=(0, 1))
    for justify in ("left", "left", "right", "left"):
        grid.add_column(justify=justify, no_wrap=True)
    grid.add_column()
    for seat, name in enumerate(hand.players):
        on_turn, left = seat == position.turn, position.left[seat]
        status = Text("passed" if seat in position.passed else "", QUIET)
        if seat in position.order:
            status = Text(f"out {_PLACES[position.order.index(seat)]}" if exact else "out", GOOD)
        grid.add_row(
            Text("▶" if on_turn else " ", GOOD),
            name_cell(name, HEADING if on_turn else ""),
            Text(f"{'' if exact or not left else '≤'}{left}"),
            status,
            holding_text(position.hands[seat], left, exact),
        )
    return grid


def table_line(hand: HandReplay, position: Position) -> Text:
    """What is to be beaten, and by whom."""
    turn = None if position.turn is None else hand.players[position.turn]
    phase = hand.state_at(position.move).phase
    if phase is Phase.OVER:
        return words(result_sentence(hand), HEADING)
    if position.table is None:
        if turn is None:
            return words("The record does not show whose turn it is.", QUIET)
        return words(f"{turn} to {'open' if phase is Phase.OPENING else 'lead'}.")
    owner = hand.players[position.table.seat]
    to_answer = f"{turn} to beat " if turn else "On the table: "
    return Text.assemble(words(f"{to_answer}{owner}'s "), cards_text(position.table.cards), ".")


def position_view(hand: HandReplay, position: Position) -> RenderableType:
    return Group(seats_table(hand, position), Text(), table_line(hand, position))
