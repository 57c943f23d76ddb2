"""Errors that are the user's to mend. The command line shows them without a traceback."""


class TrettenError(Exception):
    """Something asked for cannot be done; the message says why."""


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

    def __str__(self) -> str:
        place = place_of(self.source, self.line)
        return f"{place}: {self.cause}" if place else self.cause


class NotationError(TrettenError):
    """Typed cards have no reading, or more than one."""


class PositionError(TrettenError):
    """A position is malformed, or is not in the game."""


def system_cause(error: OSError) -> str:
    """The system's words for a failure, without its number or the file's name."""
    return (error.strerror or str(error)).lower()


def place_of(source: str, line: int | None) -> str:
    """`file:line`, or as much of it as is known."""
    if line is None:
        return source
    return f"{source}:{line}" if source else f"line {line}"
