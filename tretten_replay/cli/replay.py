"""`tretten replay`."""

import os
import sys

import click

from tretten_replay.app.sources import STANDARD_INPUT, Reading
from tretten_replay.cli.options import json_option, reading_options, the_game
from tretten_replay.cli.pages import html_option, write_page
from tretten_replay.cli.streams import print_json, show, tell
from tretten_replay.game.names import find_name
from tretten_replay.game.record.replay import HandReplay, Replay, parse_position
from tretten_replay.game.record.replay import replay as replay_game
from tretten_replay.game.record.viewpoint import Viewpoint
from tretten_replay.text.message import Message
from tretten_replay.views.json.reports import PositionReport, position_report, position_reports
from tretten_replay.views.seal import seal_warning
from tretten_replay.views.story import Story

JSON_OUTPUTS = {"replay": PositionReport}

Spot = tuple[HandReplay, int]


@click.command(
    help=Message(
        "Step through a game, or show one position of it.\n\n"
        "In a terminal the arrow keys step and q quits. Piped, the game is printed whole."
        " With --html, the page opens at the position that --at gives."
    )
)
@click.argument("source")
@click.option("--at", metavar="H.M", help=Message("Show hand H after its move M; H.0 is the deal."))
@click.option(
    "--as", "viewer", metavar="PLAYER", help=Message("Hide what this player could not see.")
)
@html_option
@reading_options
@json_option
def replay(
    source: str,
    at: str | None,
    viewer: str | None,
    html: str | None,
    reading: Reading,
    as_json: bool,
) -> None:
    if html is not None and as_json:
        raise click.UsageError(Message("give --html or --json, not both"))
    game = the_game(source, reading)
    result = replay_game(game, reading.rules)
    viewer = None if viewer is None else find_name(viewer, game.people)
    spot = None if at is None else _spot(result, at)
    if (as_json or html is not None) and (warning := seal_warning(game)):
        tell(warning)
    if as_json and spot:
        print_json(position_report(result, Viewpoint(viewer).position(*spot)))
    elif as_json:
        for report in position_reports(result, Viewpoint(viewer)):
            print_json(report)
    elif html is not None:
        from tretten_replay.views.html.replay_page import replay_page

        write_page(html, replay_page(result, viewer=viewer, at=spot and (spot[0].hand, spot[1])))
    elif spot is None and result.hands and _has_keyboard(source):
        from tretten_replay.views.terminal.stepper import Cursor, step_through

        sys.exit(step_through(Cursor(result, viewer)))
    else:
        from tretten_replay.views.terminal.replay import one_position, whole_game

        story = Story(result, viewer)
        for part in [one_position(story, *spot)] if spot else whole_game(story):
            show(part)


def _spot(result: Replay, at: str) -> Spot:
    number, move = parse_position(at)
    hand = result.hand(number)
    hand.state_at(move)  # refuses a move that the hand does not have
    return hand, move


def _has_keyboard(source: str) -> bool:
    """Whether someone is at a terminal that can be drawn on."""
    keys = source == STANDARD_INPUT or (sys.stdin is not None and sys.stdin.isatty())
    return keys and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
