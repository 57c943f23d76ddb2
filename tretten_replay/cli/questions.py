"""`tretten check` and `tretten rules`: questions that need no game."""

import sys
from dataclasses import asdict
from itertools import takewhile

import click

from tretten_replay.app import checking
from tretten_replay.cli.options import json_option, lang_option, rules_option
from tretten_replay.cli.streams import CLEAN, FINDINGS, print_json, show
from tretten_replay.formats.rules_file import load_rules
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.check import Check
from tretten_replay.game.rules.options import DEFAULT_PRESET
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.text.message import Layout, Message
from tretten_replay.views.json.reports import RulesReport, rules_report
from tretten_replay.views.terminal.rules import check_answer, rule_sheet

JSON_OUTPUTS = {"check": Check, "rules": RulesReport}
_EXAMPLE = 'tretten check "7S 7D" --on "7C 7H"'  # not a message
_ON_FIRST = Message('put PLAY before --on, or quote both: check "7S 7D" --on "7H 7C"')


class CardsCommand(click.Command):
    """Unquoted cards after `--on` belong to the table, where click would give them to PLAY."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for start, word in enumerate(args):
            if word == "--on" or word.startswith("--on="):
                first = start + (word == "--on")
                words = list(takewhile(lambda each: not each.startswith("--"), args[first + 1 :]))
                rest = [*args[:start], *args[first + 1 + len(words) :]]
                play = self.make_parser(ctx).parse_args(list(rest))[0].get("play")
                if words and isinstance(play, tuple) and play:
                    args = [*rest, "--on", " ".join([args[first].removeprefix("--on="), *words])]
                elif len(words) > 1:
                    ctx.fail(_ON_FIRST)
                break
        return super().parse_args(ctx, args)


@click.command(
    cls=CardsCommand,
    help=Layout(
        "{what}\n\n\b\n{example}",
        what=Message("Does PLAY beat the table, and why? Exits with 1 if it does not."),
        example=_EXAMPLE,
    ),
)
@click.argument("play", metavar="PLAY", nargs=-1, required=True)
@click.option(
    "--on", metavar="TABLE", help=Message("The cards to beat. Without it, PLAY is a lead.")
)
@rules_option
@lang_option
@json_option
def check(
    play: tuple[str, ...],
    on: str | None,
    rules: Rulebook | None,
    lang: Language | None,
    as_json: bool,
) -> None:
    answer = checking.check(play, on, rules, lang=lang or "en")
    if as_json:
        print_json(asdict(answer))
    else:
        show(check_answer(answer))
    sys.exit(FINDINGS if answer.legal is False else CLEAN)


@click.command(
    help=Message("Explain a preset, or a TOML or JSON file of house rules, and list the presets.")
)
@click.argument("given", metavar="[R]", default=DEFAULT_PRESET)
@json_option
def rules(given: str, as_json: bool) -> None:
    book = load_rules(given)
    if as_json:
        print_json(rules_report(book))
    else:
        show(rule_sheet(book))
