"""The `tretten` command. Each subcommand is imported only when it is run."""

import gc
import sys
import warnings
from collections.abc import Sequence
from copy import copy
from importlib import import_module
from typing import Any

import click

from tretten_replay.cli import language
from tretten_replay.cli.streams import (
    UNUSABLE,
    complain,
    prepare_streams,
    show_warning,
    stop_writing,
)
from tretten_replay.cli.usage import click_translated, worded
from tretten_replay.game.errors import TrettenError, system_cause
from tretten_replay.text.message import Message, joined
from tretten_replay.text.translation import said

# By heading: each command's name, its module in this package, and what it is for.
SECTIONS = {
    Message("Check and replay"): {
        "validate": ("validate", Message("Replay games and report fouls and record errors.")),
        "replay": ("replay", Message("Step through a game, or show one position.")),
        "check": ("questions", Message("Does this beat that, and why?")),
        "rules": ("questions", Message("Explain a rule set in plain words.")),
        "audit": ("audit", Message("Lay out the case on a disputed hand or move.")),
    },
    Message("Record and keep"): {
        "serve": ("serve", Message("Keep score and record on a phone.")),
        "record": ("record", Message("Record a game at the table.")),
        "score": ("score", Message("Show the score, and who pays whom.")),
        "import": ("importing", Message("Put logs, score sheets and spreadsheets in the store.")),
        "list": ("housekeeping", Message("List the stored games.")),
        "export": ("export", Message("Write stored games as a log, a sheet or a spreadsheet.")),
        "correct": ("amend", Message("Mend a move or a result that was written down wrong.")),
        "note": ("amend", Message("Add a note to a stored game.")),
        "ruling": ("amend", Message("Record what the table decided about a move.")),
        "verify": ("housekeeping", Message("Check that no stored game has been changed.")),
        "players": ("housekeeping", Message("List people, rename one, or merge two spellings.")),
        "delete": ("housekeeping", Message("Make a game void and hide it. Nothing is erased.")),
        "restore": ("housekeeping", Message("Bring back a deleted game.")),
        "backup": ("housekeeping", Message("Copy the store to a file, even while recording.")),
    },
    Message("Learn"): {
        "stats": ("stats", Message("Show standings and ratings.")),
        "search": ("search", Message("Find moves and hands, as positions to replay.")),
        "solve": ("solve", Message("With open cards: can the player on turn force a win?")),
        "analyse": ("analyse", Message("Review the players' decisions, without hindsight.")),
        "advise": ("advise", Message("What should I play? The best few moves, and why.")),
        "simulate": ("simulate", Message("Write logs of games between bots.")),
    },
}
COMMANDS = {name: module for each in SECTIONS.values() for name, (module, _) in each.items()}
_ALIASES = {"analyze": "analyse"}
_FUNCTIONS = {"import": "import_", "list": "list_"}  # Python has taken these names

_WINDOWS = sys.platform == "win32"
_LOCALE = click.Option(
    ["--locale"],
    metavar="L",
    expose_value=False,  # `language.chosen` has read it
    help=Message("The language to answer in, by its code. Otherwise TRETTEN_LOCALE."),
)


class LazyGroup(click.Group):
    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        options["windows_expand_args"] = False
        prepare_streams()
        try:
            with (
                language.chosen(sys.argv[1:] if args is None else args),
                click_translated(),
                warnings.catch_warnings(),
            ):
                warnings.showwarning = show_warning
                return click.Group.main(worded(self, click.Context(self)), args, *more, **options)
        except TrettenError as error:  # no such language
            complain(error)
            sys.exit(UNUSABLE)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _ALIASES.get(cmd_name, cmd_name)
        if name not in COMMANDS:
            return None
        module = import_module(f"{__package__}.{COMMANDS[name]}")
        command: click.Command = copy(getattr(module, _FUNCTIONS.get(name, name)))
        command.params = [*command.params, _LOCALE]
        if _WINDOWS:
            from tretten_replay.cli.shell import expanding_paths

            command = expanding_paths(command)
        return worded(command, ctx)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS | _ALIASES and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for name in get_close_matches(args[0], COMMANDS, 1):
                ctx.fail(
                    Message(
                        "No such command {typed!r}. Did you mean {name}?", typed=args[0], name=name
                    )
                )
            ctx.fail(Message("No such command {typed!r}.", typed=args[0]))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, commands in SECTIONS.items():
            with formatter.section(said(heading)):
                formatter.write_dl(
                    [(f"{name:8}", said(text)) for name, (_, text) in commands.items()]
                )

    def invoke(self, ctx: click.Context) -> Any:
        # Replays make many objects and few cycles: at its usual pace, collecting takes up to a
        # quarter of the time.
        gc.set_threshold(100_000)
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except TrettenError as error:
            complain(error)
        except BrokenPipeError:
            stop_writing()
        except OSError as error:
            complain(joined(": ", [error.filename and str(error.filename), system_cause(error)]))
            stop_writing()
        sys.exit(UNUSABLE)


@click.group(
    cls=LazyGroup,
    params=[_LOCALE],
    context_settings={"help_option_names": ["-h", "--help"]},
    help=Message("Keep, settle and learn from games of Tretten (Thirteen, Tien len)."),
)
@click.version_option(
    package_name="tretten-replay", prog_name="tretten", help=Message("Show the version and exit.")
)
def main() -> None:
    pass
