"""Games to and from a file's bytes, in whichever format, and a file written whole or not at all."""

import errno
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal, NamedTuple, get_args

from tretten_replay.formats.file_kinds import WORKBOOK_HEADERS, is_log, not_read, other_kind
from tretten_replay.formats.log.reader import read_log
from tretten_replay.formats.reading import MAX_LINE, Ask, InputFile, Numbers, Warn, asking_once
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.errors import TrettenError, UnreadableError
from tretten_replay.game.record.game import Game
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.text.message import Message
from tretten_replay.text.quoting import quoted
from tretten_replay.text.words import either

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

SUFFIXES = (".jsonl", ".txt", ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

_HEAD = 3 * MAX_LINE  # enough to see that a line of UTF-16 is too long
_EVENT = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{[ \t]*"')

Format = Literal["jsonl", "sheet", "csv"]


def is_denied(path: str | os.PathLike[str]) -> bool:
    """Whether a folder's permissions hide if it is there. `Path.is_file` may just say no."""
    try:
        os.stat(path)  # noqa: PTH116
    except (OSError, ValueError) as error:
        return isinstance(error, PermissionError)
    return False


def read_file(
    stream: BinaryIO,
    source: str,
    rules: Rulebook | None = None,
    lang: Language | None = None,
    players: tuple[str, ...] | None = None,
    warn: Warn | None = None,
    numbers: Numbers | None = None,
    running: bool = False,
    ask: Ask | None = None,
) -> Iterator[Game | UnreadableError]:
    """Each game, or in its place why it cannot be read. The rest fills in what is left out."""
    # A log is known by its first bytes, so one that comes down a pipe is read as it comes.
    if hasattr(stream, "peek") and _EVENT.match(head := stream.peek()) and is_log(head):
        return read_log(stream, source, rules)
    # Seeking back is no use on a pipe, which on Windows even claims that it can.
    head = stream.read(_HEAD)
    stream = io.BufferedReader(_Resumed(head, stream))
    file = InputFile(source, rules, lang, players, warn, numbers, running, ask and asking_once(ask))
    if kind := other_kind(head, source):
        return iter([file.error(not_read(kind))])
    if head.startswith(WORKBOOK_HEADERS):
        from tretten_replay.formats.spreadsheet.workbook import read_workbook

        return read_workbook(stream, file)
    if _EVENT.match(head):
        return read_log(stream, source, rules)

    from tretten_replay.formats.text_files import read_text_file

    return read_text_file(stream, head, file)


class _Resumed(io.RawIOBase):
    """A stream with the bytes that were taken from it put back."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        self._read_some = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._head.read(len(view)) or self._read_some(len(view))
        view[: len(data)] = data
        return len(data)


class Exported(NamedTuple):
    data: bytes
    lost: tuple[str, ...]  # such as "the seal"


def exported(
    games: Iterable[Game], format: Format, lost: set[str], lang: Language = "en"
) -> Iterator[bytes]:
    """One file, piece by piece. What its format cannot carry is added to `lost`."""
    if format == "jsonl":
        yield from (b"\n".join(game.written or ()) + b"\n" for game in games)
    elif format == "csv":
        from tretten_replay.formats.spreadsheet.export import spreadsheet_lines

        yield from spreadsheet_lines(games, lost, lang)
    elif format == "sheet":
        from tretten_replay.formats.sheet.export import sheet_text

        for number, game in enumerate(games):
            yield b"\n" * (number > 0) + sheet_text(game, lost, lang).encode()
    else:
        cause = Message("{name} is no format: {formats}")
        raise TrettenError(cause.fill(name=quoted(format), formats=either(get_args(Format))))


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """An empty file to write, which takes the place of `path` if the block ends well."""
    if path.exists() and not os.access(path, os.W_OK):  # a rename would get round that
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = path.with_name(f".tretten-{os.getpid()}-{os.urandom(4).hex()}.tmp")
    draft.touch(exist_ok=False)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(data)
