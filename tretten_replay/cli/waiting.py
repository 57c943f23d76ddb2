"""A spinner on standard error, for work that cannot be counted."""

import sys
from contextlib import AbstractContextManager, nullcontext

from tretten_replay.cli.streams import console


def waiting(doing: str) -> AbstractContextManager[object]:
    if not sys.stderr.isatty():
        return nullcontext()
    return console(stderr=True).status(f"{doing}…", spinner="line")
