"""`tretten analyse`."""

import sys
from collections.abc import Iterable
from dataclasses import asdict
from itertools import chain
from typing import get_args

import click

from tretten_replay.analysis.review.parallel import review_all
from tretten_replay.analysis.review.results import Goal, HandReview
from tretten_replay.app.review import COMPILED_SAMPLES, MOST_SAMPLES, PLAIN_SAMPLES, plan_review
from tretten_replay.app.sources import Reading
from tretten_replay.cli.options import Command, ReadableGames, json_option, reading_options
from tretten_replay.cli.pages import html_option, write_page
from tretten_replay.cli.streams import print_json, say, show, tell, tracked, waiting
from tretten_replay.cli.usage import OptionWithArguments
from tretten_replay.game.record.replay import replay
from tretten_replay.text.message import Message
from tretten_replay.views.review import seal_alarms, speed_notes, warnings
from tretten_replay.views.seal import ALARM

JSON_OUTPUTS = {"analyse": HandReview}
_goal_option = click.option(
    "--goal",
    type=click.Choice(get_args(Goal), case_sensitive=False),
    help=Message("What to play for. By default points, if the rules keep score; otherwise first."),
)
_samples_option = click.option(
    "--samples",
    cls=OptionWithArguments,
    metavar="N",
    type=click.IntRange(1, MOST_SAMPLES),
    help=Message(
        "Deals to try at each decision: {usual}, or {few} without Numba.",
        usual=COMPILED_SAMPLES,
        few=PLAIN_SAMPLES,
    ),
)
_seed_option = click.option(
    "--seed", metavar="S", default=0, help=Message("The same seed gives the same answer.")
)


def sampling_options(command: Command) -> Command:
    return _goal_option(_samples_option(_seed_option(command)))


@click.command(help=Message("Review each unforced decision, from what its player could see."))
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--hand", metavar="N", type=int, help=Message("Review only this hand."))
@click.option(
    "--player", metavar="P", help=Message("Review only this player, and name the habits.")
)
@sampling_options
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(min=1),
    help=Message("Cores to use; by default, all."),
)
@html_option
@reading_options
@json_option
def analyse(
    sources: tuple[str, ...],
    hand: int | None,
    player: str | None,
    goal: str | None,
    samples: int | None,
    seed: int,
    jobs: int | None,
    html: str | None,
    reading: Reading,
    as_json: bool,
) -> None:
    readable = ReadableGames(sources, reading)
    if not (games := list(readable)):
        sys.exit(readable.status)
    plan = plan_review(games, hand, player, samples, seed, goal)
    if not plan.hands:
        tell(Message("Nothing to review: no hand has been dealt yet."))
        sys.exit(readable.status)
    alarms = seal_alarms(plan)
    for alarm in alarms:
        tell(alarm) if as_json or html is not None else say(alarm, ALARM)
    for line in warnings(plan) + speed_notes(plan):
        tell(line)
    coming = review_all(plan.hands, jobs)
    with waiting(Message("Reviewing")):
        first = next(coming)
    reviews: Iterable[HandReview] = tracked(
        chain([first], coming), Message("hands"), len(plan.hands)
    )
    if html is not None:
        from tretten_replay.views.html.review_page import review_page

        reviews, only_game = list(reviews), replay(games[0]) if len(games) == 1 else None
        doubts = warnings(plan, readable.unreadable)
        write_page(html, review_page(reviews, only_game, plan.player, alarms, doubts))
    if as_json:
        for review in reviews:
            # Programs may count on this field, even where no such move was skipped.
            print_json(asdict(review) | {"skipped": {"already_won": 0} | review.skipped})
    elif html is None:
        from tretten_replay.views.terminal.review import review_view

        for part in review_view(plan, reviews):
            show(*part)
    sys.exit(readable.status)
