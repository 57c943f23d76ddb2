"""`tretten score`."""

import sys
from collections.abc import Sequence
from dataclasses import replace

import click

from tretten_replay.app.scoring import Evening, Scorer, WhatIf, score_csv
from tretten_replay.app.sources import Reading
from tretten_replay.cli.options import ReadableGames, json_option, period_options, reading_options
from tretten_replay.cli.pages import html_option, write_page
from tretten_replay.cli.streams import CLEAN, print_json, say, show, tell, write_csv
from tretten_replay.text.message import Message
from tretten_replay.text.safe import safe
from tretten_replay.views.json.score import ScoreReport, score_report
from tretten_replay.views.scorecards import as_counted, brief, doubts, scorecards
from tretten_replay.views.standings import counting_warnings, seal_alarms, warnings

JSON_OUTPUTS = {"score": ScoreReport}


@click.command(
    help=Message(
        "Show the score, and who pays whom.\n\n"
        "With no SOURCE it is that of the last game, or with a period that of the whole"
        " store."
    )
)
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--hand", metavar="N", type=int, help=Message("Explain each point of one hand."))
@click.option(
    "--scoring",
    metavar="S",
    help=Message(
        "What if it were scored so: cards-left, points, places, count-cards, big-two,"
        " or changes to one as JSON or in a file."
    ),
)
@click.option("--stake", metavar="N", help=Message("What if a point were worth 5, or '5 kr'."))
@period_options
@click.option("--brief", "as_brief", is_flag=True, help=Message("Only the totals, for a chat."))
@click.option("--csv", "as_csv", is_flag=True, help=Message("Print a spreadsheet, a row a hand."))
@html_option
@json_option
@reading_options
def score(
    sources: tuple[str, ...],
    hand: int | None,
    scoring: str | None,
    stake: str | None,
    since: str | None,
    until: str | None,
    as_brief: bool,
    as_csv: bool,
    html: str | None,
    as_json: bool,
    reading: Reading,
) -> None:
    if as_brief + as_csv + as_json + (html == "-") > 1:
        cause = Message("only one of --brief, --csv, --json and --html - can be printed")
        raise click.UsageError(cause)
    if hand is not None and (since or until):
        raise click.UsageError(Message("give --hand or a period, not both"))
    if not (sources or since or until or reading.game):
        reading = replace(reading, game="last")
    games = ReadableGames(sources, reading)
    scorer = Scorer(WhatIf(scoring, stake), hand, since, until)
    evenings = list(scorer.evenings(games))
    counted = as_counted(evenings)
    alarms, doubted = seal_alarms(counted.broken_seals), list(doubts(evenings, scorer.undated))
    if as_csv or as_json or html is not None or not evenings:
        for line in (*alarms, *doubted, *counting_warnings(counted)):
            tell(line)
    if as_csv:
        write_csv(score_csv(evenings))
    for each in evenings if as_json else ():
        print_json(score_report(each, explained=hand is not None))
    if not evenings:
        if games.status == CLEAN:
            (tell if as_csv or as_json or html else say)(Message("No hands in that period."))
        sys.exit(games.status)
    unreadable = tuple(error.message for error in games.unreadable)
    doubted += warnings(replace(counted, unreadable=unreadable, omitted=tuple(games.omitted)))
    if html is not None:
        from tretten_replay.views.html.score_page import score_page

        write_page(html, score_page(evenings, scorer.only, alarms, doubted))
    if as_brief:
        _say_briefly(evenings, [*alarms, *doubted], hand is not None)
    elif not (as_csv or as_json or html is not None):
        from tretten_replay.views.terminal.score import score_view

        explained = scorer.only.hand(hand) if scorer.only and hand else None
        show(*score_view(scorecards(evenings), alarms, doubted, explained))
    sys.exit(games.status)


def _say_briefly(evenings: Sequence[Evening], first: Sequence[str], explained: bool) -> None:
    """A chat wraps lines by itself, so they are left whole."""
    parts = [first, *(list(brief(card, explained)) for card in scorecards(evenings, most=1))]
    print("\n\n".join("\n".join(map(safe, part)) for part in parts if part))
