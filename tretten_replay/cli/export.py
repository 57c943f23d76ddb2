"""`tretten export`."""

import re
import sys
from pathlib import Path
from typing import get_args

import click

from tretten_replay.app.exporting import Export, format_for
from tretten_replay.app.store import Store
from tretten_replay.cli.language import language_asked_for
from tretten_replay.cli.options import db_option
from tretten_replay.cli.store_commands import NOTHING_STORED, wrapped
from tretten_replay.cli.streams import CLEAN, UNUSABLE, complain, tell, tracked, write_bytes
from tretten_replay.formats.files import Format
from tretten_replay.formats.vocabulary import LANGUAGES, Language
from tretten_replay.text.message import Message, Plural
from tretten_replay.text.safe import safe
from tretten_replay.text.words import count_games, listed

_STANDARD_OUTPUT = "-"
_WROTE = {
    "jsonl": Message("Wrote {games} to {file}, as a log."),
    "sheet": Message("Wrote {games} to {file}, as a score sheet."),
    "csv": Message("Wrote {games} to {file}, as CSV."),
}
_LOST = {
    "sheet": Message("A sheet does not carry {things}."),
    "csv": Message("A spreadsheet does not carry {things}."),
}
_CHANGED = Message("warning: {game} has been changed from outside: see `tretten verify`")


@click.command(
    help=Message(
        "Write stored games to a file or standard output: all of them, unless some are named.\n\n"
        "What a sheet or a spreadsheet cannot carry is told on standard error."
    )
)
@click.argument("names", metavar="[GAME]...", nargs=-1)
@click.option(
    "--format",
    "format_",
    type=click.Choice(get_args(Format), case_sensitive=False),
    help=Message(
        "A sealed log, which loses nothing, a score sheet or a spreadsheet. "
        "Otherwise a sheet for -o FILE.txt, a spreadsheet for -o FILE.csv, and else a log."
    ),
)
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    default=_STANDARD_OUTPUT,
    help=Message("Write this file, whole or not at all, in place of standard output."),
)
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help=Message("The language of a sheet or a spreadsheet. Otherwise that of --locale, or en."),
)
@db_option
def export(
    names: tuple[str, ...],
    format_: Format | None,
    output: str,
    lang: Language | None,
    db: Path | None,
) -> None:
    format_ = format_ or format_for(output)
    with Store(db) as store:
        chosen = Export(store, names, format_, lang or language_asked_for() or "en")
        if chosen.left_out:
            tell(
                Plural(
                    "Left out {count:,} deleted game, which only a log carries.",
                    "Left out {count:,} deleted games, which only a log carries.",
                    len(chosen.left_out),
                )
            )
        readable = chosen.games(complain, lambda game: tell(_CHANGED.fill(game=game)))
        games = tracked(readable, Message("games"), len(chosen.ids))
        if output != _STANDARD_OUTPUT:
            chosen.write(games, output, option="-o")
            tell(_WROTE[format_].fill(games=count_games(len(chosen.ids)), file=output))
        elif chosen.ids:
            for piece in chosen.pieces(games):
                write_bytes(_for_a_terminal(piece) if sys.stdout.isatty() else piece)
        elif not chosen.left_out:
            tell(NOTHING_STORED)
    if chosen.lost:
        sys.stdout.flush()
        for line in wrapped(_LOST[format_].fill(things=listed(sorted(chosen.lost)))):
            tell(line)
    sys.exit(CLEAN if chosen.is_whole else UNUSABLE)


def _for_a_terminal(data: bytes) -> bytes:
    """A file gets the bytes exactly. On a screen, a name must not act as a command."""
    lines = re.split(r"\r?\n", data.decode(errors="replace"))
    return "\n".join(map(safe, lines)).encode()
