"""`tretten search`."""

import sys
from collections.abc import Sequence
from itertools import groupby

import click

from tretten_replay.analysis import search as searching
from tretten_replay.analysis.search import SHAPE_WORDS, Match
from tretten_replay.app.search import SearchedGames
from tretten_replay.app.sources import Reading
from tretten_replay.cli.options import RULES_AS_TYPED, ReadableGames, json_option, reading_options
from tretten_replay.cli.shell import command_line
from tretten_replay.cli.streams import CLEAN, print_json, say, tell
from tretten_replay.cli.usage import OptionWithArguments
from tretten_replay.formats.notation import parse_cards
from tretten_replay.formats.vocabulary import code_for
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.text.message import Layout, Message, Plural, joined
from tretten_replay.text.words import date_in_figures
from tretten_replay.views.seal import ALARM
from tretten_replay.views.standings import seal_alarms

JSON_OUTPUTS = {"search": Match}

_NO_MATCH = Message("Nothing matches.")
_NOTHING_STORED = Message(
    "No games are stored yet. Start with `tretten record` or `tretten import FILE`."
)


@click.command(
    help=Message(
        "Find moves and hands, as positions to replay; in the whole store unless a SOURCE is"
        " given.\n\n"
        "All that is asked for must hold. With no --shape, --cards or --finding, it lists"
        " hands."
    )
)
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--player", metavar="P", help=Message("Only this player's moves, findings or hands."))
@click.option(
    "--shape",
    cls=OptionWithArguments,
    metavar="S",
    help=Message("Plays of a shape: {shapes}.", shapes=", ".join(SHAPE_WORDS)),
)
@click.option(
    "--cards", metavar="C", help=Message("Plays that hold these cards; 22 is any two 2s.")
)
@click.option(
    "--finding",
    metavar="CODE",
    help=Message("Findings with a code, such as too_low; or foul, record, any, undecided."),
)
@json_option
@reading_options
def search(
    sources: tuple[str, ...],
    player: str | None,
    shape: str | None,
    cards: str | None,
    finding: str | None,
    as_json: bool,
    reading: Reading,
) -> None:
    wanted = parse_cards(cards or "", reading.lang or "en", rulebook(reading.rules))
    if cards is not None and not wanted:
        raise TrettenError(Message("--cards names no card: write some, such as 2S or 22"))
    shape = shape and code_for(shape, "commands.shapes", "cards.combinations")
    finding = finding and code_for(finding, "commands.findings")
    games = ReadableGames(sources, reading)
    searched = SearchedGames(games, reading, click.get_current_context().meta[RULES_AS_TYPED])
    matches = searching.search(searched, player=player, shape=shape, cards=wanted, finding=finding)
    for alarm in seal_alarms(list(searched.broken_seals)):
        tell(alarm) if as_json else say(alarm, ALARM)
    if not matches:
        if games.status == CLEAN:
            (tell if as_json else say)(_NO_MATCH if searched.origins else _NOTHING_STORED)
    elif as_json:
        for _, match in matches:
            print_json(vars(match))
    else:
        _show(matches)
        _offer(len(matches), searched.replay_arguments(*matches[0], all_read=not games.unreadable))
    sys.exit(games.status)


def _show(matches: Sequence[tuple[int, Match]]) -> None:
    for (_, date), group in groupby(matches, lambda each: (each[0], each[1].date)):
        found = [match for _, match in group]
        say(
            joined(
                " · ",
                dict.fromkeys((found[0].game, date and date_in_figures(date), found[0].source)),
            ),
            "bold",
        )
        for match in found:
            line = Layout("  {at:6} {message}", at=match.position or "", message=match.message)
            say(joined(" ", [line, match.finding and f"[{match.finding}]"]))


def _offer(count: int, arguments: list[str] | None) -> None:
    if command := arguments and command_line("tretten", "replay", *arguments):
        say(
            Plural(
                "{count} match. To see it: {command}",
                "{count:,} matches. To see one: {command}",
                count,
                command=command,
            ),
            "dim",
        )
    else:
        say(Plural("{count} match.", "{count:,} matches.", count), "dim")
