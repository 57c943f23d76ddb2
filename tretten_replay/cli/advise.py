"""`tretten advise`."""

from dataclasses import asdict

import click

from tretten_replay.analysis.review.advice import Advice
from tretten_replay.app.advice import advise_at, advise_on
from tretten_replay.app.sources import Reading
from tretten_replay.cli.analyse import sampling_options
from tretten_replay.cli.options import json_option, reading_options, the_game
from tretten_replay.cli.streams import print_json, say, show, tell, waiting
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.text.message import Layout, Message
from tretten_replay.views.seal import ALARM, seal_warning

JSON_OUTPUTS = {"advise": Advice}
_EXAMPLE = 'tretten advise --cards "4 9 9 2H" --on K --left 5,9,2'  # not a message
_ONE_OR_THE_OTHER = Message(
    'give a SOURCE with --at, or your own cards in quotes, as in --cards "4 9 9 2"'
)


@click.command(
    help=Layout(
        "{what}\n\n\b\n{example}",
        what=Message(
            "Show the best few moves, for your own cards or for the player on turn in a record."
            " It uses only what that player can see."
        ),
        example=_EXAMPLE,
    )
)
@click.argument("source", required=False)
@click.option("--at", metavar="H.M", help=Message("Hand H after its move M; H.0 is the deal."))
@click.option("--cards", metavar="C", help=Message("Your hand, with or without suits."))
@click.option("--on", metavar="TABLE", help=Message("The cards to beat. Without it, you lead."))
@click.option(
    "--left",
    metavar="N,N,N",
    help=Message("Each opponent's count of cards, from the next player on."),
)
@sampling_options
@reading_options
@json_option
def advise(
    source: str | None,
    at: str | None,
    cards: str | None,
    on: str | None,
    left: str | None,
    goal: str | None,
    samples: int | None,
    seed: int,
    reading: Reading,
    as_json: bool,
) -> None:
    if source is not None and at is not None and (cards, on, left) == (None, None, None):
        game = the_game(source, reading)
        if warning := seal_warning(game):
            tell(warning) if as_json else say(warning, ALARM)
        with waiting(Message("Reviewing")):
            advice = advise_at(game, at, goal, samples, seed, reading.rules)
    elif cards is not None and (source, at) == (None, None):
        rules, lang = rulebook(reading.rules), reading.lang or "en"
        with waiting(Message("Reviewing")):
            advice = advise_on(cards, on or "", left, rules, lang, goal, samples, seed)
    else:
        raise click.UsageError(_ONE_OR_THE_OTHER)
    if as_json:
        print_json(asdict(advice))
    else:
        from tretten_replay.views.terminal.advice import advice_view

        show(*advice_view(advice))
