"""From a file's bytes to games, whichever format it is in."""

from collections.abc import Iterator
from typing import BinaryIO

from tretten_replay.formats.log import read_log
from tretten_replay.formats.notation import Language
from tretten_replay.game.errors import UnreadableError
from tretten_replay.game.record import Game
from tretten_replay.game.rulebook import Rulebook

SUFFIXES = (".jsonl",)


def read_file(
    stream: BinaryIO,
    source: str,
    rules: Rulebook | None = None,
    lang: Language | None = None,
    players: tuple[str, ...] | None = None,
) -> Iterator[Game | UnreadableError]:
    """Each game, or in its place why it cannot be read. The rest fills in what is left out."""
    return read_log(stream, source, rules)
