"""A game in a terminal: a position, a list of moves, or all of it trick by trick."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from tretten_replay.game.record.replay import HandReplay
from tretten_replay.text.message import Message, joined
from tretten_replay.text.translation import said
from tretten_replay.views.remarks import Remark, RemarkKind
from tretten_replay.views.scene import Scene, SeatView, bounded
from tretten_replay.views.seal import ALARM
from tretten_replay.views.short_names import short_names
from tretten_replay.views.story import HAND_TITLE, Story, StoryLine
from tretten_replay.views.terminal.styles import (
    DOUBT,
    FOUL,
    GOOD,
    HEADING,
    QUIET,
    cards_text,
    dotted,
    words,
)

_STATUS_WIDTH = 7
_REMARK_STYLES: dict[RemarkKind, str] = {
    "finding": FOUL,
    "settled": QUIET,
    "undecided": DOUBT,
    "legal": GOOD,
    "correction": "cyan",
    "ruling": DOUBT,
    "note": "italic",
    "advice": "cyan",
}
_LINE_STYLES = {"pass": QUIET, "gap": DOUBT, "won": GOOD}
_ASIDE_END = 25  # a long play pushes its count further to the right
_LEAST_ROOM = 30


def seat_rows(players: Sequence[str], scene: Scene) -> RenderableType:
    """A row for each seat: whose turn, the cards left and the cards held."""
    grid = Table.grid(padding=(0, 1))
    for justify in ("left", "left", "right"):
        grid.add_column(justify=justify, no_wrap=True, min_width=2 if justify == "right" else 1)
    grid.add_column(no_wrap=True, min_width=_STATUS_WIDTH)
    grid.add_column(overflow="fold")
    for number, (name, seat) in enumerate(zip(short_names(players), scene.seats, strict=True)):
        on_turn = number == scene.turn
        grid.add_row(
            Text("▶" if on_turn else " ", GOOD),
            Text(name, HEADING if on_turn else ""),
            Text(seat.left),
            Text(said(seat.status), GOOD if seat.state == "out" else QUIET),
            _holding(seat),
        )
    return grid


def position_view(players: Sequence[str], scene: Scene) -> RenderableType:
    return Group(seat_rows(players, scene), Text(), words(scene.caption))


def _holding(seat: SeatView) -> Text:
    text = cards_text(seat.cards)
    if seat.unseen:
        unseen = said(Message("{count} unseen", count=bounded(seat.unseen, seat.exact)))
        text.append(f" + {unseen}" if seat.cards else unseen, QUIET)
    return text


class MoveList:
    """Some of a hand's lines, in columns."""

    def __init__(
        self, hand: HandReplay, lines: Sequence[StoryLine], names: Sequence[str] = ()
    ) -> None:
        self._hand, self._lines = hand, lines
        self._names = names or short_names(hand.players)
        self._name_width = max(map(cell_len, self._names))
        self._number_width = len(f"  {hand.hand}.{hand.moves}")

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return [row for _, row in self.rows(console, options.max_width)]

    def rows(self, console: Console, width: int) -> Iterator[tuple[StoryLine | None, Text]]:
        """Each row of the screen, with the line that it shows; None for a trick's heading."""
        trick = 0
        indent = self._number_width + self._name_width + 4
        indent = indent if width - indent >= _LEAST_ROOM else 2
        for line in self._lines:
            if line.trick != trick:
                trick = line.trick
                yield None, words(Message("Trick {number}", number=trick), HEADING)
            rows = [] if line.kind == "remarks" else self._act(console, width, line)
            rows += _remark_rows(console, width, line.remarks, indent)
            yield from ((line, row) for row in rows)

    def _act(self, console: Console, width: int, line: StoryLine) -> list[Text]:
        style = _LINE_STYLES.get(line.kind, "")
        number = f"{self._hand.hand}.{line.move}" if line.move else ""
        name = "" if line.seat is None else self._names[line.seat]
        padding = " " * (self._name_width - cell_len(name) + 2)
        start = Text.assemble((f"{number:>{self._number_width}}  ", QUIET), (name, style), padding)
        what = Text(" ").join(filter(None, (words(line.text, style), cards_text(line.cards))))
        if line.taken_back:
            what.stylize("strike")
        if aside := said(line.aside):
            what.append(" " * max(2, _ASIDE_END - what.cell_len - cell_len(aside)))
            what.append(aside, GOOD if line.went_out else QUIET)
        return _hanging(console, width, start, what)


def _remark_rows(
    console: Console, width: int, remarks: Iterable[Remark], indent: int
) -> list[Text]:
    rows = []
    for remark in remarks:
        style = _REMARK_STYLES[remark.kind]
        start = Text.assemble(" " * indent, (remark.mark, style), " ")
        rows += _hanging(console, width, start, words(remark.text, style))
    return rows


def whole_game(story: Story) -> Iterator[RenderableType]:
    """A hand at a time, so that a long game begins to show at once."""
    game = story.result.game
    yield Group(
        *seal_alarm(story),
        dotted([words(game.id, HEADING), *story.facts]),
        *([words(game.started.title, QUIET)] if game.started.title else []),
        *(words(f"{r.mark} {said(r.text)}", _REMARK_STYLES[r.kind]) for r in story.remarks),
    )
    for hand in story.result.hands:
        yield Group(Text(), *_whole_hand(story, hand))


def one_position(story: Story, hand: HandReplay, move: int) -> RenderableType:
    """The trick so far, and the table."""
    names = story.names(hand.players)
    shown = position_view(names, story.scene(hand, move))
    if not hand.moves:
        when = Message("hand {hand}, no moves were written down")
    elif move:
        when = Message("hand {hand}, after move {move} of {moves}")
    else:
        when = Message("hand {hand}, as dealt")
    when = when.fill(hand=hand.hand, move=move, moves=hand.moves)
    title = dotted([words(story.result.game.id, HEADING), when, *story.caveats])
    so_far = [line for line in story.lines(hand) if line.position <= move]
    trick = [line for line in so_far if line.trick == so_far[-1].trick]
    moves: list[RenderableType] = [MoveList(hand, trick, names), Text()] if trick else []
    return Group(*seal_alarm(story), title, Text(), *moves, shown)


def seal_alarm(story: Story) -> list[Text]:
    return [words(story.seal_warning, ALARM)] if story.seal_warning else []


def _whole_hand(story: Story, hand: HandReplay) -> Iterator[RenderableType]:
    _, facts, dealt, lines, result, *below = story.of_hand(hand)
    names = story.names(hand.players)
    yield dotted([words(HAND_TITLE.fill(hand=hand.hand), "bold underline"), *facts])
    if any(seat.cards for seat in dealt.seats):
        yield seat_rows(names, dealt)
    else:
        yield words(Message("Players: {names}", names=joined(", ", hand.players)), QUIET)
    if hand.moves:
        yield from (Text(), MoveList(hand, lines, names), Text())
    elif lines:
        yield MoveList(hand, lines, names)
    yield words(result, HEADING)
    yield from (words(line, QUIET) for line in below if line)


def _hanging(console: Console, width: int, start: Text, text: Text) -> list[Text]:
    """The text after `start`, with what does not fit wrapped under itself."""
    room = max(1, width - start.cell_len)
    rows = [text] if text.cell_len <= room else text.wrap(console, room, overflow="fold")
    margin = Text(" " * start.cell_len)
    return [(margin if number else start) + row for number, row in enumerate(rows)]
