"""`tretten validate`."""

import sys
from collections import Counter

import click

from tretten_replay.app.sources import Reading, scan
from tretten_replay.cli.language import following
from tretten_replay.cli.options import json_option, reading_options
from tretten_replay.cli.streams import CLEAN, FINDINGS, UNUSABLE, complain, print_json, say, tracked
from tretten_replay.game.errors import UnreadableError
from tretten_replay.game.record.replay import Replay, replay
from tretten_replay.text.message import Message
from tretten_replay.views.json.reports import GameReport, game_report, unreadable_report
from tretten_replay.views.summaries import finding_line, tally_line, undecided_line

JSON_OUTPUTS = {"validate": GameReport}


@click.command(
    help=Message(
        "Replay each game, and report its fouls and record errors.\n\n"
        "Exits with 1 if a finding is unsettled, and with 2 if a game cannot be read."
    )
)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@reading_options
@json_option
def validate(sources: tuple[str, ...], reading: Reading, as_json: bool) -> None:
    status = CLEAN
    tally: Counter[str] = Counter()
    for found in tracked(following(scan(sources, reading)), Message("games")):
        if isinstance(found, UnreadableError):
            status = UNUSABLE
            tally["unreadable"] += 1
            complain(found)
            if as_json:
                print_json(unreadable_report(found))
            continue
        result = replay(found, reading.rules)
        status = max(status, CLEAN if result.ok else FINDINGS)
        if as_json:
            print_json(game_report(result))
        else:
            _show(result, tally)
    if not as_json and tally["games"]:
        say(tally_line(tally), "bold green" if status == CLEAN else "bold")
    sys.exit(status)


def _show(result: Replay, tally: Counter[str]) -> None:
    game = result.game
    tally.update(games=1, hands=len(result.hands), moves=sum(hand.moves for hand in result.hands))
    for finding in sorted(result.findings, key=lambda each: each.code != "broken_seal"):
        tally["settled" if finding.settled else "findings"] += 1
        say(finding_line(finding, game.source), "dim" if finding.settled else "")
    for hand in result.hands:
        for step in hand.flagged:
            if step.verdict.is_undecided:
                tally["undecided"] += 1
                say(undecided_line(game, hand, step), "dim")
