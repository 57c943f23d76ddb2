"""`tretten replay`."""

import click

from tretten_replay.cli.options import json_option, one_game, reading_options
from tretten_replay.cli.streams import print_json, show
from tretten_replay.game.names import find_name
from tretten_replay.game.positions import parse_position
from tretten_replay.game.replay import replay as replay_game
from tretten_replay.sources import Reading
from tretten_replay.views.reports import PositionReport, move_report, position_report
from tretten_replay.views.transcript import Transcript

JSON_OUTPUTS = {"replay": PositionReport}


@click.command()
@click.argument("source")
@click.option("--at", metavar="H.M", help="Show hand H after its move M; H.0 is the deal.")
@click.option("--as", "viewer", metavar="PLAYER", help="Hide what this player could not see.")
@reading_options
@json_option
def replay(
    source: str, at: str | None, viewer: str | None, reading: Reading, as_json: bool
) -> None:
    """Show a game trick by trick, or one position of it."""
    game = one_game(source, reading)
    result = replay_game(game, reading.rules)
    transcript = Transcript(result, None if viewer is None else find_name(viewer, game.people))
    if at is not None:
        number, move = parse_position(at)
        hand = result.hand(number)
        if as_json:
            print_json(position_report(transcript.position(hand, move)))
        else:
            show(transcript.at(hand, move))
    elif as_json:
        for hand in result.hands:
            for move in range(hand.moves + 1):
                report = position_report(transcript.position(hand, move))
                print_json(report | {"last_move": move_report(hand, move) if move else None})
    else:
        for part in transcript.whole():
            show(part)
