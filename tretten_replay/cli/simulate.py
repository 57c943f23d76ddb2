"""`tretten simulate`."""

import secrets
from typing import get_args

import click

from tretten_replay.analysis.bots import BotName, simulate_events
from tretten_replay.cli.options import rules_option
from tretten_replay.cli.streams import tracked, write_bytes
from tretten_replay.formats.log.lines import log_lines
from tretten_replay.game.rules.rulebook import Rulebook, rulebook
from tretten_replay.game.seats import MAX_PLAYERS, MIN_PLAYERS
from tretten_replay.text.message import Message

# Even with eight players, this many hands stay under the limit on a game's events.
_MAX_HANDS = 1000


@click.command(
    context_settings={"show_default": True},
    help=Message("Write complete, unsealed logs of games between bots to standard output."),
)
@click.option("--games", type=click.IntRange(min=1), default=1, help=Message("How many games."))
@click.option(
    "--hands", type=click.IntRange(1, _MAX_HANDS), default=1, help=Message("Hands in each game.")
)
@click.option(
    "--players",
    type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS),
    default=4,
    help=Message("How many bots."),
)
@rules_option
@click.option(
    "--seed", type=int, help=Message("The same seed gives the same games. It is in their ids.")
)
@click.option(
    "--bot",
    type=click.Choice(get_args(BotName), case_sensitive=False),
    default="policy",
    help=Message("Play with care, make any legal move, or play as well as the bots can."),
)
def simulate(
    games: int, hands: int, players: int, rules: Rulebook | None, seed: int | None, bot: BotName
) -> None:
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    simulated = simulate_events(games, hands, players, rulebook(rules), seed, bot=bot)
    for events in tracked(simulated, Message("games"), games):
        write_bytes(b"\n".join(log_lines(events)) + b"\n")
