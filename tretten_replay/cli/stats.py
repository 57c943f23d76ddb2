"""`tretten stats`."""

import sys
from dataclasses import asdict, replace
from typing import get_args

import click

from tretten_replay.analysis.standings.results import Order, PlayerStats
from tretten_replay.analysis.standings.tally import in_order
from tretten_replay.app.sources import Reading
from tretten_replay.app.standings import standings_csv, standings_of_games, standings_of_store
from tretten_replay.cli.options import (
    ReadableGames,
    follow_stored,
    json_option,
    period_options,
    reading_options,
)
from tretten_replay.cli.pages import html_option, write_page
from tretten_replay.cli.streams import CLEAN, console, print_json, say, show, tell, write_csv
from tretten_replay.text.message import Message
from tretten_replay.views.standings import counting_warnings, seal_alarms, why_empty

JSON_OUTPUTS = {"stats": PlayerStats}


@click.command(
    help=Message(
        "Show points, wins and ratings; of the whole store unless a SOURCE is given.\n\n"
        "Void and unfinished hands are left out."
    )
)
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--player", metavar="P", help=Message("One player, against each opponent."))
@period_options
@click.option(
    "--sort",
    type=click.Choice(get_args(Order), case_sensitive=False),
    help=Message("Who comes first. By default points, or else wins; in JSON and CSV, rating."),
)
@click.option("--csv", "as_csv", is_flag=True, help=Message("Print a spreadsheet, a row a player."))
@html_option
@json_option
@reading_options
def stats(
    sources: tuple[str, ...],
    player: str | None,
    since: str | None,
    until: str | None,
    sort: Order | None,
    as_csv: bool,
    html: str | None,
    as_json: bool,
    reading: Reading,
) -> None:
    if as_csv + as_json + (html == "-") > 1:
        raise click.UsageError(Message("only one of --csv, --json and --html - can be printed"))
    games = ReadableGames(sources, reading)
    if sources or reading.game:
        standings = standings_of_games(games, player, since, until)
    else:
        follow_stored(reading.db)
        standings = standings_of_store(reading.db, player, since, until)
    unreadable = tuple(error.message for error in games.unreadable)
    standings = replace(standings, unreadable=unreadable, omitted=tuple(games.omitted))
    standings = in_order(standings, sort or "rating")
    shown = in_order(standings, sort or standings.played_for)
    if as_csv or as_json or html is not None or not standings.players:
        for line in (*seal_alarms(standings.broken_seals), *counting_warnings(standings)):
            tell(line)
    if as_csv:
        write_csv(standings_csv(standings))
    for each in standings.players if as_json else ():
        print_json(asdict(each))
    if not standings.players:
        if games.status == CLEAN:
            (tell if as_csv or as_json or html else say)(why_empty(standings, player, not sources))
    elif html is not None:
        from tretten_replay.views.html.standings_page import standings_page

        write_page(html, standings_page(shown, alone=player is not None))
    elif not (as_csv or as_json):
        from tretten_replay.views.terminal.standings import standings_view

        show(*standings_view(shown, alone=player is not None, width=console().width))
    sys.exit(games.status)
