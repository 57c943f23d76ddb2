"""`tretten correct`, `note` and `ruling`."""

from dataclasses import asdict, replace
from pathlib import Path

import click

from tretten_replay.cli.keeping import by_option, say_wrapped
from tretten_replay.cli.options import db_option, json_option, lang_option
from tretten_replay.cli.streams import print_json
from tretten_replay.formats.notation import Language
from tretten_replay.game.messages import counted
from tretten_replay.store.amending import Amended
from tretten_replay.store.store import Store
from tretten_replay.views.summaries import finding_line

JSON_OUTPUTS = {"correct": Amended, "note": Amended, "ruling": Amended}
_FINDINGS_SHOWN = 8

_reason_option = click.option("--reason", metavar="TEXT", help="Why. It is kept in the record.")


@click.command()
@click.argument("game")
@click.argument("at", metavar="H.M|@N")
@click.argument("lines", metavar="[LINE]...", nargs=-1)
@click.option("--insert", is_flag=True, help="Put the lines before the move, which stays.")
@click.option("--delete", is_flag=True, help="The move never happened.")
@_reason_option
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
    """Mend move M of hand H, or the event whose seq is N. The old entry stays in the record.

    Each LINE is a score-sheet line, in quotes, such as 'Cam: 5D'. H.0 is the deal, and takes
    'Dealer: Cam' or 'Cam has: 5D'. @1 takes 'Players:', 'Rules:', 'Date:' and 'Title:'.
    Cards are read in the game's own language, unless --lang gives another.
    """
    with Store(db) as store:
        done = store.correct(
            game, at, *lines, insert=insert, delete=delete, reason=reason, by=by, lang=lang
        )
    if as_json:
        print_json(asdict(done))
        return
    verb = "Deleted" if delete else "Inserted at" if insert else "Corrected"
    say_wrapped(f"{verb} {at} of {done.game}.", "bold")
    for label, words in (("was", done.was), ("new" if insert else "now", done.now)):
        for each in words:
            say_wrapped(f"{label}  {each}")
    _show_effect(done, "Removed")


@click.command()
@click.argument("game")
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("--at", metavar="H.M|@N", help="The move or event that the note is about.")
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
    """Add a note to a stored game."""
    with Store(db) as store:
        done = store.note(game, " ".join(words), at=at, by=by)
    if as_json:
        print_json(asdict(done))
        return
    say_wrapped(f"Noted on {_place(at, done) if at else done.game}.", "bold")
    _show_seal(done)


@click.command()
@click.argument("game")
@click.argument("at", metavar="H.M|@N")
@click.argument("decision")
@_reason_option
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
    """Record what the table decided about move M of hand H, or the event whose seq is N.

    \b
    DECISION is one of:
      stands      play went on
      taken_back  the move keeps its number, and has no effect
      hand_void   the hand counts for nothing (H.0 names its deal)
      game_void   the game counts for nothing (@1 names its start)
    """
    with Store(db) as store:
        done = store.ruling(game, at, decision, reason=reason, by=by)
    if as_json:
        print_json(asdict(done))
        return
    say_wrapped(f"Ruled on {_place(at, done)}: {decision.replace('_', ' ')}.", "bold")
    _show_effect(done, "Settled")


def _place(at: str, done: Amended) -> str:
    return f"{at} of {done.game}" + (f" ({'; '.join(done.was)})" if done.was else "")


def _show_effect(done: Amended, gone: str) -> None:
    for label, findings, style in ((gone, done.removed, "green"), ("Caused", done.caused, "red")):
        for finding in findings[:_FINDINGS_SHOWN]:
            say_wrapped(f"{label}: {finding_line(replace(finding, line=None), '')}", style)
        if more := len(findings[_FINDINGS_SHOWN:]):
            say_wrapped(f"{label}: {more:,} more", style)
    left = counted(done.open, "open finding") if done.open else "no open findings"
    say_wrapped(f"The game has {left}.")
    _show_seal(done)


def _show_seal(done: Amended) -> None:
    say_wrapped(f"Stored as @{done.seq}. The fingerprint is now {done.fingerprint}.", "dim")
