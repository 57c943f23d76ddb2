"""`tretten solve`."""

from dataclasses import asdict

import click

from tretten_replay.analysis import solver
from tretten_replay.analysis.kernels.board import fastest_kernels
from tretten_replay.app.sources import Reading
from tretten_replay.cli.options import json_option, reading_options, the_game
from tretten_replay.cli.streams import print_json, say, show, tell, waiting
from tretten_replay.game.record.replay import replay
from tretten_replay.text.message import Message
from tretten_replay.views.review import HOW_TO_GO_FASTER
from tretten_replay.views.seal import ALARM, seal_warning

JSON_OUTPUTS = {"solve": solver.Solution}


@click.command(
    help=Message(
        "With open cards: can the player on turn force going out first, and with which moves?\n\n"
        "The others see every card too, and play together to stop that player."
    )
)
@click.argument("source")
@click.option(
    "--at", metavar="H.M", required=True, help=Message("Hand H after its move M; H.0 is the deal.")
)
@click.option(
    "--nodes",
    metavar="N",
    type=click.IntRange(min=1),
    default=solver.DEFAULT_NODES,
    show_default=True,
    help=Message("How many positions to look at before giving up."),
)
@reading_options
@json_option
def solve(source: str, at: str, nodes: int, reading: Reading, as_json: bool) -> None:
    game = the_game(source, reading)
    if warning := seal_warning(game):
        tell(warning) if as_json else say(warning, ALARM)
    with waiting(Message("Searching")):
        solution = solver.solve(game, at, nodes=nodes)
    if as_json:
        print_json(asdict(solution))
    else:
        from tretten_replay.views.terminal.solution import solution_view

        show(*solution_view(replay(game).hand(solution.hand), solution))
    if solution.unknown_moves and not fastest_kernels().is_compiled:
        tell(HOW_TO_GO_FASTER)
