"""The full-screen replay: where it is, its keys, and what it shows."""

import asyncio
import io
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from prompt_toolkit import ANSI, Application
from prompt_toolkit.application import get_app
from prompt_toolkit.filters import Condition, FilterOrBool
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import Output
from rich.console import Console, RenderableType
from rich.text import Text

from tretten_replay.formats.vocabulary import Typed, first_word, meanings, offered
from tretten_replay.game.errors import PositionError
from tretten_replay.game.record.replay import HandReplay, Replay, parse_position
from tretten_replay.text.message import Flag, Message, joined
from tretten_replay.text.safe import safe
from tretten_replay.text.translation import said
from tretten_replay.views.story import (
    HAND_TITLE,
    Story,
    StoryLine,
    flagged_stops,
    hand_facts,
    trick_stops,
)
from tretten_replay.views.terminal.replay import MoveList, seal_alarm, seat_rows
from tretten_replay.views.terminal.styles import DOUBT, HEADING, QUIET, dotted, words

FORWARD, BACK = 1, -1
_HANDS_KEPT = 8
_LONGEST_POSITION = 15
_NO_MORE = {
    "move": (Message("There is no earlier move."), Message("There is no later move.")),
    "trick": (Message("There is no earlier trick."), Message("There is no later trick.")),
    "hand": (Message("There is no earlier hand."), Message("There is no later hand.")),
    "finding": (Message("There is no earlier finding."), Message("There is no later finding.")),
}
_ESCAPE_WAIT = 0.1  # seconds, to tell Esc from the beginning of an arrow key
_LETTERS = {
    does: offered(f"replay.keys.{does}") for does in meanings("replay.keys", lang="en").values()
}
_FINDING_BACK = Typed(lambda lang: first_word("replay.keys.finding", lang).upper())
_KEYS = (
    {
        "←→": Message("move"),
        "↑↓": Message("trick"),
        "PgUp PgDn": Message("hand"),
        "Home End": Message("deal, result"),
    },
    {
        _LETTERS["go_to"]: Message("go to"),
        joined(" ", [_LETTERS["finding"], _FINDING_BACK]): Message("next, previous finding"),
        _LETTERS["view"]: Message("view"),
        _LETTERS["quit"]: Message("quit"),
    },
)
# Translators: {key} is a letter on the keyboard.
_TOO_SMALL = Message(
    "The window is too small. Make it larger, or press {key}.", key=_LETTERS["quit"]
)
# Translators: {key} is a letter on the keyboard.
_MORE = Message("{key} for more", key=_LETTERS["more"])
_HINT = Message("A position such as {hand}.7, or a move's number. Enter goes, Esc stays.")
_CAPTION_ROWS = 2
_LEAST_LIST_ROWS = 2
_LEAST_WIDTH = 40


class Cursor:
    """Begun as a `viewer`, it never shows another player's cards."""

    def __init__(self, result: Replay, viewer: str | None = None) -> None:
        self.result, self.locked = result, viewer is not None
        self.hand, self.move = result.hands[0], 0
        self.typed: str | None = None  # a position on its way in
        self.notice = ""
        self.page = 0  # of remarks that are too long for the screen
        self._look_as(viewer)

    def by_move(self, way: int) -> None:
        self._step(way, "move", lambda hand: range(hand.moves + 1))

    def by_trick(self, way: int) -> None:
        self._step(way, "trick", lambda hand: trick_stops(self.lines(hand)))

    def by_hand(self, way: int) -> None:
        self._step(way, "hand", lambda _: [0])

    def by_finding(self, way: int) -> None:
        self._step(way, "finding", self._flagged)

    def to_edge(self, way: int) -> None:
        """The deal, or the end of the hand."""
        self.move = self.hand.moves if way == FORWARD else 0

    def turn_page(self) -> None:
        self.page += 1

    def type_in(self, text: str) -> None:
        self.typed = safe((self.typed or "") + text.strip())[:_LONGEST_POSITION]

    def rub_out(self) -> None:
        self.typed = self.typed and self.typed[:-1]

    def stop_typing(self, jump: bool) -> None:
        """Perhaps jump to the `H.M` typed, or to a move of this hand by its number alone."""
        typed, self.typed, self.notice, self.page = self.typed, None, "", 0
        if not (jump and typed):
            return
        try:
            number, move = parse_position(f"{self.hand.hand}.{typed}" if typed.isdigit() else typed)
            hand = self.result.hand(number)
            hand.state_at(move)
        except PositionError as error:
            self.notice = error.message
        else:
            self.hand, self.move = hand, move

    def next_view(self, way: int) -> None:
        if self.locked:
            self.notice = Message("With {flag}, the other hands stay hidden.", flag=Flag("as"))
            return
        views, now = [None, *self.hand.players], self.story.view.viewer
        self._look_as(views[(views.index(now) + way) % len(views)] if now in views else None)

    def _look_as(self, viewer: str | None) -> None:
        self.story = Story(self.result, viewer)
        self.lines = lru_cache(_HANDS_KEPT)(self._lines)

    def _lines(self, hand: HandReplay) -> list[StoryLine]:
        on_game = self.story.remarks if hand.hand == 1 else ()
        return [StoryLine("remarks", remarks=on_game)] * bool(on_game) + self.story.lines(hand)

    def _flagged(self, hand: HandReplay) -> list[int]:
        return flagged_stops(self.lines(hand)) if hand.flagged or self.result.game.faults else []

    def _step(self, way: int, kind: str, stops: Callable[[HandReplay], Sequence[int]]) -> None:
        for hand in self.result.hands[self.hand.hand - 1 :: way]:
            for move in stops(hand)[::way]:
                if hand.hand != self.hand.hand or (move - self.move) * way > 0:
                    self.hand, self.move = hand, move
                    return
        self.notice = _NO_MORE[kind][way == FORWARD]


def step_through(
    cursor: Cursor, keyboard: Input | None = None, screen: Output | None = None
) -> int:
    """Run until the user leaves, and give the exit status. The terminal is left as it was."""
    window = Window(FormattedTextControl(partial(_frame, cursor)), always_hide_cursor=True)
    app: Application[int] = Application(
        Layout(window),
        key_bindings=_bindings(cursor),
        full_screen=True,
        # The game itself may have come through standard input.
        input=keyboard or create_input(always_prefer_tty=True),
        output=screen,
    )
    app.ttimeoutlen = _ESCAPE_WAIT
    with suppress(EOFError):  # the terminal has gone
        return app.run(pre_run=partial(_leave_in_order, app), set_exception_handler=False)
    return 0


def _frame(cursor: Cursor) -> ANSI:
    output = get_app().output
    size, encoding = output.get_size(), output.encoding()
    text = draw(cursor, size.columns, size.rows)
    # prompt_toolkit would show every suit as "?" where standard output has stand-ins for them.
    return ANSI(text.encode(encoding, sys.stdout.errors or "replace").decode(encoding))


def _leave_in_order(app: Application[int]) -> None:
    """Make a signal or a fault end the application, which then restores the terminal."""

    def leave(**outcome: Any) -> None:
        if app.is_running and not app.is_done:
            app.exit(**outcome)

    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda _, fault: leave(exception=fault.get("exception", EOFError)))
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            loop.add_signal_handler(number, partial(leave, result=128 + number))


def _bindings(cursor: Cursor) -> KeyBindings:
    bindings = KeyBindings()
    typing = Condition(lambda: cursor.typed is not None)
    stepping = ~typing

    def bind(keys: str, when: FilterOrBool, action: Callable[[KeyPressEvent], None]) -> None:
        for key in keys.split():
            bindings.add(key, filter=when, eager=True)(action)

    def take(step: Callable[[int], None], way: int, _: KeyPressEvent) -> None:
        cursor.notice, cursor.page = "", 0
        step(way)

    # The English letters work too.
    ahead = {does: " ".join({str(key), said(key)}) for does, key in _LETTERS.items()}
    back = {does: keys.upper() for does, keys in ahead.items()}
    steps = {  # not a message: the keys that go back, and forward
        cursor.by_move: ("left h backspace", "right l space enter"),
        cursor.by_trick: ("up k s-left", "down j s-right"),
        cursor.by_hand: ("pageup [", "pagedown ]"),
        cursor.by_finding: (f"{back['finding']} N", f"{ahead['finding']} n"),
        cursor.to_edge: ("home", "end"),
        cursor.next_view: (back["view"], ahead["view"]),
    }
    for step, (backward, forward) in steps.items():
        bind(backward, stepping, partial(take, step, BACK))
        bind(forward, stepping, partial(take, step, FORWARD))
    bind(ahead["more"], stepping, lambda _: cursor.turn_page())
    bind(f"{ahead['go_to']} :", stepping, lambda _: cursor.type_in(""))
    bind("0 1 2 3 4 5 6 7 8 9 <bracketed-paste>", True, lambda key: cursor.type_in(key.data))
    bind(". ,", typing, lambda key: cursor.type_in(key.data))
    bind("backspace", typing, lambda _: cursor.rub_out())
    bind("enter", typing, lambda _: cursor.stop_typing(jump=True))
    bind("escape", typing, lambda _: cursor.stop_typing(jump=False))
    bind("escape", stepping, lambda key: key.app.exit(result=0))
    bind(
        f"{ahead['quit']} {back['quit']} c-c c-d <sigint>", True, lambda key: key.app.exit(result=0)
    )
    bind("c-z", True, lambda key: key.app.suspend_to_background())
    bind("c-l", True, lambda key: key.app.renderer.clear())
    return bindings


def draw(cursor: Cursor, width: int, height: int) -> str:
    """The screen as text with ANSI styles."""
    console = Console(
        file=io.StringIO(),
        width=width,
        height=height,
        force_terminal=True,
        color_system="standard",
        legacy_windows=False,
    )
    hand, story = cursor.hand, cursor.story
    scene = story.scene(hand, cursor.move)
    caption = words(story.shortened(scene.caption)).wrap(console, width)
    top = [
        *seal_alarm(story),
        _title(cursor, width),
        _rule(width),
        *_rows(console, seat_rows(story.names(hand.players), scene)),
        Text(),
        *caption,
        *[Text()] * (_CAPTION_ROWS - len(caption)),
        _rule(width),
    ]
    bottom = _footer(cursor, console)
    room = height - len(top) - len(bottom) - 1
    if room < _LEAST_LIST_ROWS or width < _LEAST_WIDTH:
        rows = [*words(_TOO_SMALL).wrap(console, width)]
    else:
        listed, more = _moves(cursor, console, room)
        rows = [*top, *listed, _rule(width, said(_MORE) if more else ""), *bottom]
    with console.capture() as captured:
        console.print(Text("\n").join(rows), no_wrap=True, overflow="ellipsis", end="")
    return captured.get()


def _rows(console: Console, renderable: RenderableType) -> list[Text]:
    return [
        Text.assemble(*((part.text, part.style or "") for part in row))
        for row in console.render_lines(renderable, pad=False)
    ]


def _title(cursor: Cursor, width: int) -> Text:
    hand, viewer = cursor.hand, cursor.story.view.viewer
    moves = Message("move {move} of {moves}") if hand.moves else Message("no moves")
    view = Message("open cards") if viewer is None else Message("as {name}", name=viewer)
    place = dotted(
        [
            Text(f"{hand.hand}.{cursor.move}", HEADING),
            Message("hand {hand} of {hands}", hand=hand.hand, hands=len(cursor.result.hands)),
            moves.fill(move=cursor.move, moves=hand.moves),
            cursor.story.shortened(view),
        ]
    )
    name = words(cursor.result.game.id, HEADING)
    name.truncate(max(1, width - place.cell_len - 2), overflow="ellipsis", pad=True)
    return Text.assemble(name, "  ", place)


def _rule(width: int, label: str = "") -> Text:
    label = label and f" {label} "
    return Text.assemble(("─" * (width - len(label) - 2), QUIET), (label, DOUBT), ("──", QUIET))


def _moves(cursor: Cursor, console: Console, room: int) -> tuple[list[Text], bool]:
    """The part of the move list around the position, and whether its own rows overflow."""
    hand, story = cursor.hand, cursor.story
    lines = [
        line._replace(remarks=tuple(r._replace(text=story.shortened(r.text)) for r in line.remarks))
        for line in cursor.lines(hand)
        if abs(line.position - cursor.move) <= room
    ]
    facts = map(story.shortened, hand_facts(hand))
    rows = [dotted([words(HAND_TITLE.fill(hand=hand.hand), HEADING), *facts])]
    own = [0] if cursor.move == 0 else []
    moves = MoveList(hand, lines, story.names(hand.players))
    for line, row in moves.rows(console, console.width - 2):
        if line and line.position == cursor.move:
            own.append(len(rows))
        rows.append(row)
    first, end = own[0], own[-1] + 1
    for row in rows[end:]:
        row.stylize(QUIET)
    rows = [Text("  ") + row for row in rows]
    rows[first] = Text("▶", HEADING) + rows[first][1:]
    rows[first].stylize("bold not dim")

    if end - first > room:
        pages = range(first, end, room)
        start = pages[cursor.page % len(pages)]
    else:
        ahead = min(room // 4, room - (end - first))
        start = max(0, min(end + ahead, len(rows)) - room)
    shown = rows[start : start + room]
    return shown + [Text()] * (room - len(shown)), end - first > room


def _footer(cursor: Cursor, console: Console) -> list[Text]:
    keys = [
        Text("   ").join(
            Text.assemble((said(key), HEADING), (f" {said(does)}", QUIET))
            for key, does in row.items()
        )
        for row in _KEYS
    ]
    if cursor.typed is not None:
        prompt = Text.assemble(words(Message("Go to: "), HEADING), cursor.typed, (" ", "reverse"))
        return [prompt, words(_HINT.fill(hand=cursor.hand.hand), QUIET)]
    notice = [*words(cursor.notice, DOUBT).wrap(console, console.width)] if cursor.notice else []
    return notice + keys[len(notice) :]
