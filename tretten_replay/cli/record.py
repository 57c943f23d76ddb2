"""`tretten record`."""

import io
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from tretten_replay.app.recording.pipe import SOURCE, Pipe
from tretten_replay.app.recording.recording import Recording
from tretten_replay.app.recording.reports import Audited, Echo, Report, Stored
from tretten_replay.app.store import Store
from tretten_replay.cli.language import at_a_prompt, follow, language_asked_for, letters_followed
from tretten_replay.cli.options import db_option, lang_option, players_option, rules_option
from tretten_replay.cli.shell import command_line
from tretten_replay.cli.streams import (
    UNUSABLE,
    complain,
    console,
    safe_json,
    show,
    show_warning,
    tell,
    write_bytes,
)
from tretten_replay.formats.decoding import encoding_of, text_lines
from tretten_replay.formats.sheet.grammar import Line
from tretten_replay.formats.sheet.headers import Headers
from tretten_replay.formats.sheet.names import check_decoded
from tretten_replay.formats.sheet.reader import Numbered
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.errors import TrettenError, UnreadableError, place_of
from tretten_replay.game.events import MAX_NAME
from tretten_replay.game.record.verdict_words import explain
from tretten_replay.game.rules.rulebook import Rulebook, rulebook
from tretten_replay.text.message import Flag, Layout, Message


@click.command(
    help=Message(
        "Record a game at the table, from score-sheet lines and `undo`. Type ? for help.\n\n"
        "Each line is stored at once, so stopping loses nothing. From a pipe it asks no"
        " questions: a foul stands, and an unreadable line is reported, changes nothing, and"
        " makes it exit with 2."
    )
)
@players_option
@click.option(
    "--id", "game_id", metavar="ID", help=Message("The game's id. Otherwise made from the date.")
)
@rules_option
@click.option(
    "--scoring",
    metavar="S",
    help=Message("A scheme (points, places, count-cards, big-two), or changes to one."),
)
@click.option("--stake", metavar="N", help=Message('What a point is worth, such as "5 kr".'))
@lang_option
@click.option(
    "--all-passes", is_flag=True, help=Message("Every pass will be typed, so infer none.")
)
@click.option("--by", metavar="NAME", help=Message("Who is writing it down."))
@click.option(
    "--resume", metavar="GAME", help=Message("Carry on with a stored game, such as last.")
)
@db_option
@click.option(
    "--json", "as_json", is_flag=True, help=Message("Print each event once it is safely stored.")
)
def record(
    players: tuple[str, ...] | None,
    game_id: str | None,
    rules: Rulebook | None,
    scoring: str | None,
    stake: str | None,
    lang: Language | None,
    all_passes: bool,
    by: str | None,
    resume: str | None,
    db: Path | None,
    as_json: bool,
) -> None:
    _check_text(by=by, id=game_id, players="".join(players) if players is not None else None)
    _check_text(scoring=scoring, stake=stake)
    played_for = [Line("scoring", value=scoring)] if scoring else []
    played_for += [Line("stake", value=stake)] if stake else []
    if by and len(by) > MAX_NAME:
        too_long = Message("{flag}: a name is over the limit of {most} characters")
        raise TrettenError(too_long.fill(flag=Flag("by"), most=MAX_NAME))
    if resume is not None and game_id is not None:
        raise click.UsageError(Message("--id names a new game, so it cannot go with --resume"))
    if live := sys.stdin.isatty():
        at_a_prompt(lang)
    if resume is None:
        lang = lang or language_asked_for()
    with Store(db) as store:
        if game_id and game_id in store:
            taken = Message('the store already has a game "{id}": carry on with {command}')
            raise TrettenError(taken.fill(id=game_id, command=_resuming(game_id, db) or "--resume"))
        recording = Recording.new(store, Headers(rulebook(rules)), by, live)
        if resume is not None:
            recording.resume(resume)
        recording.set_table(players, game_id, rules, lang, all_passes, played_for)
        printer = Printer(store.path, as_json)

        def reply(number: int | None, report: Report | UnreadableError) -> None:
            _follow(pipe.recordings[-1])
            printer.reply(number, report)

        pipe = Pipe(recording, reply, with_standings=not as_json)
        _follow(recording)
        try:
            if live:
                given = [name for name, flag in (("rules", rules), ("language", lang)) if flag]
                _record_at_table(recording, given, played_for, printer)
            else:
                pipe.record(_until_cut_off(printer), show_warning)
        finally:
            _take_leave(pipe.recordings, db, as_json)
    if printer.refused:
        sys.exit(UNUSABLE)


@dataclass
class Printer:
    """Rich is slow to import, and a pipe that wants only JSON never needs it."""

    db: Path
    as_json: bool
    aside: bool = False  # standard output is taken, so it speaks on standard error
    refused: bool = False  # any line of a pipe

    def reply(self, number: int | None, report: Report | UnreadableError) -> None:
        """To a pipe's line. With JSON, a finding is all that is put in words."""
        if isinstance(report, UnreadableError):
            self.refuse(report)
        elif isinstance(report, Stored) or not self.as_json:
            self.show(report)
        elif isinstance(report, Echo) and report.step.verdict.is_finding:
            finding, code = explain(report.step, report.hand.players), report.step.verdict.code
            place = place_of(SOURCE, number)
            tell(Layout("{place}: {finding} [{code}]", place=place, finding=finding, code=code))

    def refuse(self, error: object) -> None:
        self.refused = True
        complain(error)

    def show(self, report: Report) -> None:
        if isinstance(report, Stored):
            for line in report.lines if self.as_json else ():
                write_bytes(f"{safe_json(line.decode())}\n".encode())
        elif isinstance(report, Audited):
            self._show_audit(report)
        else:
            from tretten_replay.views.terminal.recorder import report_view

            view = report_view(report, letters_followed())
            if self.aside:
                console(stderr=True).print(*view, sep="\n")
            else:
                show(*view)
        sys.stdout.flush()

    def _show_audit(self, report: Audited) -> None:
        """With no line cut short, so that a command in it can be copied."""
        from tretten_replay.cli.correct_commands import CorrectCommands
        from tretten_replay.views.audit.case_rows import NoCommands
        from tretten_replay.views.terminal.audit import AuditView

        game = report.audit.replay.game
        commands = CorrectCommands(game, self.db) if report.can_mend else NoCommands()
        console(stderr=self.aside).print(AuditView(report.audit, commands), crop=False)


def _record_at_table(
    recording: Recording, given: list[str], scoring: list[Line], printer: Printer
) -> None:
    from tretten_replay.app.recording.table import Table
    from tretten_replay.cli.prompt import Prompt, at_terminal  # slow to import

    with at_terminal(output_taken=printer.as_json) as aside:
        printer.aside = aside
        dialogue = Table(recording, given, scoring).dialogue()
        Prompt().hold(dialogue, printer.show, before_each=partial(_follow, recording))


def _follow(recording: Recording) -> None:
    """A game in English letters has named no language, so the system's is spoken."""
    lang = recording.session.headers.lang
    follow(None if lang == "en" else lang, letters=lang)


def _until_cut_off(printer: Printer) -> Iterator[Numbered]:
    """The pipe's lines, up to one that cannot be decoded, or to Ctrl-C."""
    try:
        yield from input_lines()
    except UnreadableError as error:
        printer.refuse(Message("{cause}; nothing from here on is recorded", cause=error.message))
    except KeyboardInterrupt:
        return


def input_lines() -> Iterator[Numbered]:
    stream = sys.stdin.buffer
    # Looking ahead must not wait for more than has been sent.
    reader = stream if isinstance(stream, io.BufferedReader) else io.BytesIO(stream.read())
    head = reader.getvalue() if isinstance(reader, io.BytesIO) else reader.peek()
    return enumerate(text_lines(reader, SOURCE, encoding_of(head)), 1)


def _check_text(**flags: str | None) -> None:
    for flag, text in flags.items():
        if text is not None and not text.strip():
            raise click.UsageError(Message("{flag} is empty", flag=Flag(flag)))
        check_decoded(text or "")


def _take_leave(recordings: list[Recording], db: Path | None, quietly: bool) -> None:
    stored = [each for each in recordings if each.id]
    for each in () if quietly else stored:
        tell(
            Message(
                "Saved as {id}, fingerprint {fingerprint}.",
                id=each.id,
                fingerprint=each.fingerprint,
            )
        )
    if not stored and not quietly:
        tell(Message("Nothing was recorded."))
    elif stored and sys.stdin.isatty():
        command = _resuming(str(stored[-1].id), db) or "--resume last"  # not a message
        tell(Message("Carry on with: {command}", command=command))


def _resuming(game_id: str, db: Path | None) -> str | None:
    where = ["--db", str(db)] if db else []
    return command_line("tretten", "record", "--resume", game_id, *where)
