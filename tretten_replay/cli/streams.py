"""Standard output and error: results go to the one, errors and progress to the other."""

import codecs
import io
import os
import re
import stat
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from tretten_replay.cli.language import diamond_letter
from tretten_replay.text.message import Layout, Message
from tretten_replay.text.safe import UNSAFE, safe
from tretten_replay.text.translation import said, said_throughout

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.progress import Progress

    from tretten_replay.formats.reading import Ask

# Exit statuses. The higher outranks the lower.
CLEAN, FINDINGS, UNUSABLE = 0, 1, 2

T = TypeVar("T")
PIPED_WIDTH = 80
_PATIENCE_SECONDS = 0.5  # before progress is shown
_bars: list["Progress"] = []  # on the screen now
_STAND_INS = {
    "♠": "S", "♥": "H", "♣": "C", "▶": ">", "✗": "x", "✓": "+", "✎": "*", "§": "$",
    "·": "-", "…": "~", "≤": "<", "±": "+-", "–": "-", "—": "-", "→": ">", "█": "#",
    "─": "-", "←": "<", "↑": "^", "↓": "v", "−": "-",
    "«": '"', "»": '"', "“": '"', "”": '"', "‘": "'", "’": "'",
    "Đ": "D", "đ": "d", "Ø": "O", "ø": "o", "Æ": "A", "æ": "a",
}  # fmt: skip


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """For a terminal that cannot show a character: the nearest one that it can."""
    assert isinstance(error, UnicodeEncodeError)
    letters = (
        diamond_letter()
        if char == "♦"
        else _STAND_INS.get(char) or unicodedata.normalize("NFKD", char)[0]
        for char in error.object[error.start : error.end]
    )
    return "".join(letter if letter.isascii() else "?" for letter in letters), error.end


def prepare_streams() -> None:
    codecs.register_error("tretten", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tretten")


def stop_writing() -> None:
    """Drop what cannot be written, or Python would complain of it again on its way out."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def console(stderr: bool = False) -> "Console":
    """A Rich console that reads no markup, and is 80 columns wide when piped."""
    from rich.console import Console

    at_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    width = None if at_terminal else PIPED_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def show(*renderables: "RenderableType") -> None:
    """Print Rich renderables as results, without the spaces that tables pad their lines with."""
    from rich.console import Group

    out = console()
    # An old Windows console has no escape codes: Rich colours it by system calls, as it writes.
    # Under a progress bar, standard output already leads through Rich.
    if out.legacy_windows and out.is_terminal and out.file is sys.stdout:
        out.print(Group(*renderables))
        return
    with out.capture() as captured:
        out.print(Group(*renderables))
    sys.stdout.write(re.sub(r" +(?=(?:\x1b\[[\d;]*m)*$)", "", captured.get(), flags=re.MULTILINE))


def say(line: str, style: str = "") -> None:
    """One line of results. A terminal wraps and colours it; in a pipe it stays one line."""
    if sys.stdout.isatty():
        from tretten_replay.views.terminal.styles import words

        show(words(line, style))
    else:
        print(safe(line))


def tell(line: str) -> None:
    """One line for the user that is no result: on standard error."""
    print(safe(line), file=sys.stderr)


def complain(error: object) -> None:
    """An error, a line for each of its problems."""
    for problem in getattr(error, "problems", None) or [error]:
        tell(Message("error: {cause}", cause=getattr(problem, "message", problem)))


def show_warning(message: Warning | str, *_where: object, **_more: object) -> None:
    """It also stands in for `warnings.showwarning`, which would show a line of the program."""
    tell(Message("warning: {text}", text=message))


def asker() -> "Ask | None":
    """None unless a person can both see a question and answer it."""
    try:
        os.get_terminal_size(sys.stderr.fileno())  # `isatty` is true of Windows' NUL
        return _choose if sys.stdin and sys.stdin.isatty() else None
    except (OSError, ValueError):
        return None


def _choose(question: str, choices: Mapping[str, str]) -> str | None:
    keys = {str(number): key for number, key in enumerate(choices, 1)}
    for bar in _bars:
        bar.stop()
    tell(question)
    for number, key in keys.items():
        tell(Layout("  {number}  {words}", number=number, words=choices[key]))
    prompt = Message("1 to {last}, or Enter to leave the file unread > ", last=len(keys))
    while True:
        print(said(prompt), end="", file=sys.stderr, flush=True)
        typed = sys.stdin.buffer.readline().decode(errors="replace").strip().lower()
        if not typed or keys.get(typed, typed) in choices:
            break
    for bar in _bars:
        bar.start()
    return keys.get(typed, typed) or None


def print_json(report: object) -> None:
    """One JSON object on a line."""
    import json  # help does not wait for it

    utf8 = (sys.stdout.encoding or "utf-8").lower().replace("-", "") == "utf8"
    line = json.dumps(said_throughout(report), ensure_ascii=not utf8, separators=(",", ":"))
    sys.stdout.write(safe_json(line) + "\n")


def safe_json(line: str) -> str:
    """The same JSON, spelled so that no terminal acts on it."""
    return line if line.isprintable() else UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def write_bytes(data: bytes) -> None:
    """A file's content, such as a log, which is UTF-8 whatever the terminal is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def write_csv(text: str) -> None:
    """Excel needs the mark to see UTF-8 in a file, while a program on a pipe would trip on it."""
    to_file = False
    with suppress(OSError):
        to_file = stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    write_bytes(codecs.BOM_UTF8 * to_file + text.encode())


def waiting(doing: str) -> AbstractContextManager[object]:
    """A spinner, for work that cannot be counted."""
    if not sys.stderr.isatty():
        return nullcontext()
    return console(stderr=True).status(f"{said(doing)}…", spinner="line")


def tracked(work: Iterable[T], unit: str, total: int | None = None) -> Iterator[T]:
    """Pass `work` through, counting it in `unit`, such as "games"."""
    items = iter(work)
    if not sys.stderr.isatty():
        yield from items
        return
    deadline, done = monotonic() + _PATIENCE_SECONDS, 0
    for item in items:
        yield item
        done += 1
        if monotonic() > deadline:
            break
    else:
        return

    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    count = Message("{done} of {total:,} {unit}") if total else Layout("{done} {unit}")

    def counted() -> str:
        return said(count.fill(done=Layout("{done:,}", done=done), total=total, unit=unit))

    with Progress(
        BarColumn(),
        TextColumn("{task.description}", markup=False),
        TimeElapsedColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        task = progress.add_task(counted(), total=total, completed=done)
        _bars.append(progress)
        try:
            for item in items:
                yield item
                done += 1
                progress.update(task, completed=done, description=counted())
        finally:
            _bars.remove(progress)
