"""`tretten correct`, `note` and `ruling`."""

import sys
from dataclasses import asdict, replace
from pathlib import Path

import click

from tretten_replay.app.amending.amend import Amended, decision_meant
from tretten_replay.app.amending.edits import NoPlaceError
from tretten_replay.app.store import Store
from tretten_replay.cli.options import db_option, follow_stored, json_option, lang_option
from tretten_replay.cli.store_commands import by_option, reason_option, say_wrapped
from tretten_replay.cli.streams import UNUSABLE, complain, print_json, tell
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.narration import RULED
from tretten_replay.text.message import Layout, Message, Plural, joined
from tretten_replay.views.summaries import finding_line

JSON_OUTPUTS = {"correct": Amended, "note": Amended, "ruling": Amended}
_FINDINGS_SHOWN = 8
_EATEN = Message("PowerShell drops a bare @9 from a command: write seq9 there.")
_REMOVED, _SETTLED = Message("Removed: {finding}"), Message("Settled: {finding}")
_WAS, _NEW, _NOW = Message("was  {entry}"), Message("new  {entry}"), Message("now  {entry}")

_DECISIONS = {
    # Translators: what a ruling means. At most 62 letters, as are the next three.
    "stands": Message("play went on"),
    "taken_back": Message("the move keeps its number, and has no effect"),
    "hand_void": Message("the hand counts for nothing (H alone names it)"),
    "game_void": Message("the game counts for nothing (@1 names its start)"),
}


class _TakesPlace(click.Command):
    """Where `@9` has vanished, an argument is missing, or the next one is taken for the place."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_place = self.name != "note" or "--at" in args
        try:
            return super().parse_args(ctx, args)
        except (click.MissingParameter, click.BadOptionUsage) as error:
            if isinstance(error, click.BadOptionUsage):
                eaten = error.option_name == "--at"
            else:
                eaten = names_place and error.param is not None and error.param.name != "game"
            if not eaten:
                raise
            raise click.UsageError(joined("\n", [error.format_message(), _EATEN]), ctx) from None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except NoPlaceError as error:
            complain(error)
            tell(_EATEN)
            sys.exit(UNUSABLE)


@click.command(
    cls=_TakesPlace,
    help=Message(
        "Mend move M of hand H, the hand's result, or the event whose seq is N (@N or seqN).\n\n"
        "The old entry stays in the record. Each LINE is a score-sheet line, in quotes, such"
        " as 'Cam: 5D'. H and H.0 take a whole new result, such as 'Result: 0 4 7 2', and"
        " 'Dealer: Cam' or 'Cam has: 5D' for the deal. H also takes a line for the score, such"
        " as 'Frozen: Cam', which --delete takes out. @1 takes 'Players:', 'Rules:',"
        " 'Scoring:', 'Stake:', 'Date:' and 'Title:'. Cards are read in the game's own"
        " language, unless --lang gives another."
    ),
)
@click.argument("game")
@click.argument("at", metavar="H.M|H|@N")
@click.argument("lines", metavar="[LINE]...", nargs=-1)
@click.option("--insert", is_flag=True, help=Message("Put the lines before the move, which stays."))
@click.option("--delete", is_flag=True, help=Message("The move, or the hand, never happened."))
@reason_option
@by_option
@lang_option
@db_option
@json_option
def correct(
    game: str,
    at: str,
    lines: tuple[str, ...],
    insert: bool,
    delete: bool,
    reason: str | None,
    by: str | None,
    lang: Language | None,
    db: Path | None,
    as_json: bool,
) -> None:
    whole = delete
    if delete and lines and at.isdigit() and not insert:  # those lines, and not the hand
        lines, whole = tuple(each for line in lines for each in (line, "undo")), False
    follow_stored(db, game)
    with Store(db) as store:
        done = store.correct(
            game, at, *lines, insert=insert, delete=whole, reason=reason, by=by, lang=lang
        )
    if as_json:
        print_json(asdict(done))
        return
    if whole:
        headline = Message("Deleted {place} of {game}.")
    elif insert:
        headline = Message("Inserted at {place} of {game}.")
    else:
        headline = Message("Corrected {place} of {game}.")
    say_wrapped(headline.fill(place=_named(at), game=done.game), "bold")
    for label, entries in ((_WAS, done.was), (_NEW if insert else _NOW, done.now)):
        for entry in entries:
            say_wrapped(label.fill(entry=entry))
    _show_effect(done, _REMOVED)


@click.command(cls=_TakesPlace, help=Message("Add a note to a stored game."))
@click.argument("game")
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option(
    "--at", metavar="H.M|H|@N", help=Message("The move, hand or event that the note is about.")
)
@by_option
@db_option
@json_option
def note(
    game: str,
    words: tuple[str, ...],
    at: str | None,
    by: str | None,
    db: Path | None,
    as_json: bool,
) -> None:
    follow_stored(db, game)
    with Store(db) as store:
        done = store.note(game, " ".join(words), at=at, by=by)
    if as_json:
        print_json(asdict(done))
        return
    say_wrapped(Message("Noted on {place}.", place=_place(at, done) if at else done.game), "bold")
    _show_seal(done)


@click.command(
    cls=_TakesPlace,
    help=joined(
        "\n",
        [
            Message(
                "Record what the table decided about move M of hand H, or the event @N (also seqN)."
            ),
            "\n\b",  # click leaves these lines as they are
            Message("DECISION is one of:"),
            *(
                Layout("  {code:11} {meaning}", code=code, meaning=meaning)
                for code, meaning in _DECISIONS.items()
            ),
        ],
    ),
)
@click.argument("game")
@click.argument("at", metavar="H.M|H|@N")
@click.argument("decision")
@reason_option
@by_option
@db_option
@json_option
def ruling(
    game: str,
    at: str,
    decision: str,
    reason: str | None,
    by: str | None,
    db: Path | None,
    as_json: bool,
) -> None:
    follow_stored(db, game)
    with Store(db) as store:
        done = store.ruling(game, at, decision, reason=reason, by=by)
    if as_json:
        print_json(asdict(done))
        return
    ruled = Message("Ruled on {place}: {decision}.")
    say_wrapped(
        ruled.fill(place=_place(at, done), decision=RULED[decision_meant(decision)]), "bold"
    )
    _show_effect(done, _SETTLED)


def _named(at: str) -> str:
    return Message("hand {hand}", hand=at) if at.isdigit() else at


def _place(at: str, done: Amended) -> str:
    place = Message("{place} of {game}", place=_named(at), game=done.game)
    return Layout("{place} ({was})", place=place, was=joined("; ", done.was)) if done.was else place


def _show_effect(done: Amended, gone: Message) -> None:
    caused = Message("Caused: {finding}")
    for label, findings, style in ((gone, done.removed, "green"), (caused, done.caused, "red")):
        for finding in findings[:_FINDINGS_SHOWN]:
            say_wrapped(label.fill(finding=finding_line(replace(finding, line=None), "")), style)
        if more := len(findings[_FINDINGS_SHOWN:]):
            say_wrapped(label.fill(finding=Message("{count:,} more", count=more)), style)
    left = Plural(
        "The game has {count:,} open finding.", "The game has {count:,} open findings.", done.open
    )
    say_wrapped(left if done.open else Message("The game has no open findings."))
    _show_seal(done)


def _show_seal(done: Amended) -> None:
    stored = Message("Stored as @{seq}. The fingerprint is now {fingerprint}.")
    say_wrapped(stored.fill(seq=done.seq, fingerprint=done.fingerprint), "dim")
