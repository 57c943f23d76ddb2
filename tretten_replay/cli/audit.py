"""`tretten audit`."""

import sys

import click

from tretten_replay.analysis.audit.case_file import audit as audit_game
from tretten_replay.app.sources import Reading, scan
from tretten_replay.cli.correct_commands import CorrectCommands
from tretten_replay.cli.language import following
from tretten_replay.cli.options import json_option, reading_options, the_game
from tretten_replay.cli.pages import html_option, write_page
from tretten_replay.cli.streams import (
    CLEAN,
    FINDINGS,
    UNUSABLE,
    complain,
    console,
    print_json,
    tell,
    tracked,
)
from tretten_replay.game.errors import UnreadableError
from tretten_replay.text.message import Message
from tretten_replay.views.json.audit import AuditReport, audit_report, unreadable_audit
from tretten_replay.views.seal import seal_warning

JSON_OUTPUTS = {"audit": AuditReport}


@click.command(
    help=Message(
        "Lay out the case on a game, a hand or one move, with any likely typos.\n\n"
        "It changes nothing. Exits with 1 if what it covers has an unsettled finding."
    )
)
@click.argument("source")
@click.option("--hand", type=int, metavar="N", help=Message("Only this hand."))
@click.option(
    "--at", metavar="H.M", help=Message("Only move M of hand H, whether it is legal or not.")
)
@click.option("--brief", is_flag=True, help=Message("At most six plain lines, for a group chat."))
@html_option
@reading_options
@json_option
def audit(
    source: str,
    hand: int | None,
    at: str | None,
    brief: bool,
    html: str | None,
    reading: Reading,
    as_json: bool,
) -> None:
    if hand is not None and at is not None:
        raise click.UsageError(Message("give --hand or --at, not both"))
    if brief + as_json + (html == "-") > 1:
        raise click.UsageError(Message("give only one of --brief, --json and --html -"))
    just_one = brief or any(option is not None for option in (hand, at, html))
    games = [the_game(source, reading)] if just_one else following(scan([source], reading))
    status = CLEAN
    for number, game in enumerate(tracked(games, Message("games"))):
        if isinstance(game, UnreadableError):
            status = UNUSABLE
            complain(game)
            if as_json:
                print_json(unreadable_audit(game))
            continue
        report = audit_game(game, hand=hand, at=at, rules=reading.rules)
        status = max(status, CLEAN if report.ok else FINDINGS)
        commands = CorrectCommands(game, reading.db)
        if html is not None:
            from tretten_replay.views.html.audit_page import audit_page

            if warning := seal_warning(game):
                tell(warning)
            write_page(html, audit_page(report, commands))
        if as_json:
            print_json(audit_report(report, commands))
        elif brief:
            from tretten_replay.views.audit.brief import brief as brief_lines

            print(*brief_lines(report), sep="\n")
        elif html is None:
            from tretten_replay.views.terminal.audit import AuditView

            print("\n" * bool(number), end="")
            console().print(AuditView(report, commands), crop=False)
    sys.exit(status)
