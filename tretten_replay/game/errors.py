"""Errors that are the user's to mend. The command line shows them without a traceback."""

import errno

from tretten_replay.text.message import Message, joined

_SYSTEM_CAUSES: dict[int | None, str] = {
    errno.EACCES: Message("permission denied"),
    errno.EADDRINUSE: Message("address already in use"),
    errno.EADDRNOTAVAIL: Message("cannot assign requested address"),
    errno.EDQUOT: Message("disk quota exceeded"),
    errno.EEXIST: Message("file exists"),
    errno.EFBIG: Message("file too large"),
    errno.EIO: Message("input/output error"),
    errno.EISDIR: Message("is a directory"),
    errno.ELOOP: Message("too many levels of symbolic links"),
    errno.ENAMETOOLONG: Message("file name too long"),
    errno.ENOENT: Message("no such file or directory"),
    errno.ENOSPC: Message("no space left on device"),
    errno.ENOTDIR: Message("not a directory"),
    errno.EPERM: Message("operation not permitted"),
    errno.EROFS: Message("read-only file system"),
}


class TrettenError(Exception):
    """Something asked for cannot be done; the message says why."""

    @property
    def message(self) -> str:
        """As `str()` gives it, but still a `Message`, to be put in another or translated."""
        return str(self) if len(self.args) != 1 else self.args[0]


class UnreadableError(TrettenError):
    """A file, or one game in it, cannot be read."""

    def __init__(
        self, cause: str, *, source: str = "", line: int | None = None, game: str | None = None
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line
        self.game = game
        self.more: list[UnreadableError] = []

    @property
    def problems(self) -> list["UnreadableError"]:
        """This error, and any others that were found in the same game."""
        return [self, *self.more]

    @property
    def message(self) -> str:
        return joined(": ", [place_of(self.source, self.line), self.cause])

    def __str__(self) -> str:
        return str(self.message)


class NotationError(TrettenError):
    """Typed cards have no reading, or more than one."""


class RulesError(TrettenError):
    """Rules are refused, for the sake of `field`: an option, or a preset's name."""

    def __init__(self, cause: str, field: str = "") -> None:
        super().__init__(cause)
        self.field = field


class PositionError(TrettenError):
    """A position is malformed, or is not in the game."""


def system_cause(error: OSError) -> str:
    """The system's words for a failure, without its number or the file's name."""
    return _SYSTEM_CAUSES.get(error.errno) or (error.strerror or str(error)).lower()


def place_of(source: str, line: int | None) -> str:
    """`file:line`, or as much of it as is known."""
    if line is None:
        return source
    return f"{source}:{line}" if source else Message("line {line}", line=line)
