"""Options that several commands share, and the games that they lead to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

from tretten_replay.app.arguments import names_from, rules_from
from tretten_replay.app.sources import Reading, one_game, scan
from tretten_replay.cli.language import follow_games, following
from tretten_replay.cli.streams import CLEAN, UNUSABLE, asker, complain, show_warning, tracked
from tretten_replay.cli.usage import OptionWithArguments
from tretten_replay.formats.reading import Numbers
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.errors import UnreadableError
from tretten_replay.game.record.game import Game
from tretten_replay.game.rules.options import PRESETS
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.text.message import Flag, Message

Command = Callable[..., None]
RULES_AS_TYPED = "tretten.rules"  # in click's `meta`


def _rules(context: click.Context, _option: click.Parameter, given: str | None) -> Rulebook | None:
    context.meta[RULES_AS_TYPED] = given
    return rules_from(given)


def _path(_context: click.Context, _option: click.Parameter, given: str | None) -> Path | None:
    if given == "":
        raise click.BadParameter(Message("the path is empty"))
    return None if given is None else Path(given)


db_option = click.option(
    "--db",
    metavar="PATH",
    callback=_path,
    help=Message("The store. Otherwise TRETTEN_DB, or a file in your data folder."),
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help=Message("Print JSON, an object a line.")
)
rules_option = click.option(
    "--rules",
    metavar="R",
    callback=_rules,
    cls=OptionWithArguments,
    help=Message(
        "A preset ({presets}), or a TOML or JSON file of changes to one.",
        presets=", ".join(PRESETS),
    ),
)
lang_option = click.option(
    "--lang",
    type=click.Choice(get_args(Language), case_sensitive=False),
    help=Message("The language of the letters in typed cards."),
)
players_option = click.option(
    "--players", metavar="A,B,C,D", type=names_from, help=Message("The players, in seat order.")
)


def _day(_context: click.Context, option: click.Parameter, given: str | None) -> str | None:
    """A date; for a year or a month, its first day or its last."""
    from tretten_replay.formats.dates import period_end  # it reads every table of words

    return period_end(given, Flag(option.name or ""), last=option.name == "until")


def period_options(command: Command) -> Command:
    for flag, words in (
        ("--until", Message("Through this day, month or year.")),
        ("--since", Message("From this day, month or year.")),
    ):
        command = click.option(flag, metavar="D", callback=_day, help=words)(command)
    return command


def reading_options(command: Command) -> Command:
    """Add the options for reading a SOURCE. The command gets them as one `reading`."""

    @click.option("--game", metavar="ID", help=Message("Pick one game by its id."))
    @rules_option
    @lang_option
    @players_option
    @click.option(
        "--numbers",
        metavar="KIND",
        type=click.Choice(get_args(Numbers), case_sensitive=False),
        help=Message("What a grid of results holds: cards, points, penalties, places or wins."),
    )
    @click.option("--running", is_flag=True, help=Message("Its numbers are totals so far."))
    @db_option
    @wraps(command)
    def with_reading(**given: Any) -> None:
        given |= {"warn": show_warning, "ask": asker()}
        reading = Reading(**{field.name: given.pop(field.name) for field in fields(Reading)})
        command(reading=reading, **given)

    return with_reading


def the_game(source: str, reading: Reading) -> Game:
    """The one game that a source names. From here on, its language is followed."""
    return next(following(iter([one_game(source, reading)])))


def follow_stored(db: Path | None, game: str | None = None) -> None:
    """Follow the language of a stored game, or of the store's."""
    follow_games(scan([], Reading(game=game, db=db)))


class ReadableGames:
    """The sources' games, or with none the store's. An unreadable one sets the exit `status`."""

    def __init__(self, sources: Sequence[str], reading: Reading) -> None:
        self._warn = reading.warn
        self._found = scan(sources, replace(reading, warn=self._omit))
        self.status = CLEAN
        self.unreadable: list[UnreadableError] = []
        self.omitted: list[str] = []  # rows and columns of files that could be read

    def _omit(self, warning: str) -> None:
        self.omitted.append(warning)
        if self._warn:
            self._warn(warning)

    def __iter__(self) -> Iterator[Game]:
        for found in tracked(following(self._found), Message("games")):
            if isinstance(found, Game):
                yield found
            else:
                complain(found)
                self.unreadable.append(found)
                self.status = UNUSABLE
