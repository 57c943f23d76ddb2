"""`tretten search`."""

import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

import click

from tretten_replay.analysis import search as searching
from tretten_replay.analysis.search import SHAPE_WORDS, Match
from tretten_replay.cli.options import ReadableGames, json_option, reading_options
from tretten_replay.cli.streams import CLEAN, print_json, say, tell
from tretten_replay.formats.notation import parse_cards
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.record import Game
from tretten_replay.game.rulebook import rulebook
from tretten_replay.sources import Reading

JSON_OUTPUTS = {"search": Match}


@click.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--player", metavar="P", help="Only this player's moves, findings or hands.")
@click.option("--shape", metavar="S", help=f"Plays of a shape: {', '.join(SHAPE_WORDS)}.")
@click.option("--cards", metavar="C", help="Plays that hold these cards; 22 is any two 2s.")
@click.option(
    "--finding",
    metavar="CODE",
    help="Findings with a code, such as too_low; or foul, record, any, undecided.",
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
    """Find moves and hands, as positions to replay; in the whole store unless a SOURCE is given.

    All that is asked for must hold. With no --shape, --cards or --finding, it lists hands.
    """
    wanted = parse_cards(cards or "", reading.lang or "en", rulebook(reading.rules))
    if cards is not None and not wanted:
        raise TrettenError("--cards names no card: write some, such as 2S or 22")
    games = ReadableGames(sources, reading)
    searched: list[str] = []
    matches = searching.search(
        _noting(games, searched), player=player, shape=shape, cards=wanted, finding=finding
    )
    for match in matches if as_json else ():
        print_json(asdict(match))
    if matches and not as_json:
        _show(matches, reading, searched)
    elif not matches and games.status == CLEAN:
        empty = "No games are stored yet. Start with `tretten record` or `tretten import FILE`."
        (tell if as_json else say)("Nothing matches." if searched else empty)
    sys.exit(games.status)


def _noting(games: Iterable[Game], sources: list[str]) -> Iterator[Game]:
    for game in games:
        sources.append(game.source)
        yield game


def _show(matches: Sequence[Match], reading: Reading, searched: list[str]) -> None:
    for (game, date, source), found in groupby(matches, lambda m: (m.game, m.date, m.source)):
        say(" · ".join(filter(None, dict.fromkeys((game, date, source)))), "bold")
        for match in found:
            code = f" [{match.finding}]" if match.finding else ""
            say(f"  {match.position or '':6} {match.message}{code}")
    first = matches[0]
    command = ["tretten", "replay", "-" if first.source == "<stdin>" else first.source]
    command += ["--game", first.game] if searched.count(first.source) > 1 else []
    command += ["--at", first.position] if first.position else []
    command += ["--db", str(reading.db)] if reading.db and first.source == first.game else []
    command += ["--lang", reading.lang] if reading.lang else []
    command += ["--players", ",".join(reading.players)] if reading.players else []
    count = "1 match. To see it" if len(matches) == 1 else f"{len(matches):,} matches. To see one"
    say(f"{count}: {shlex.join(command)}", "dim")
