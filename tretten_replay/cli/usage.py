"""Help and usage errors in the reader's language: click's own words, and those that it is given."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Self, TypeVar

import click

from tretten_replay.text.message import Message, Term
from tretten_replay.text.translation import said, spoken

Command = TypeVar("Command", bound=click.Command)

# They stand for what is typed, as in `tretten validate SOURCE`.
_PLACEHOLDERS = (
    Term("a placeholder in help, spelled alike in each sentence that has it", "OPTIONS"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "ADDRESS"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "ARGS"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "CODE"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "COMMAND"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "DECISION"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "FILE"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "GAME"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "ID"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "INTEGER"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "KIND"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "LINE"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "NAME"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "NEW"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "OLD"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "PATH"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "PLAY"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "PLAYER"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "SOURCE"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "TABLE"),
    Term("a placeholder in help, spelled alike in each sentence that has it", "TEXT"),
)
_NO_OPTION = Message("No such option {name!r}.")
_PERHAPS = Message("Did you mean one of {possibilities}?")
# What click can come to say here, by its own words. Any that a later click rewords stays English.
_CLICKS: dict[str, Message] = {
    each.template: each
    for each in (
        Message("Aborted!"),
        Message("Did you mean {possibility}?"),
        Message("Error: {message}"),
        Message("Got unexpected extra argument ({args})"),
        Message("Got unexpected extra arguments ({args})"),
        Message("Invalid value for {param_hint}: {message}"),
        # Translators: the argument's name and a full stop follow.
        Message("Missing argument"),
        Message("Missing command."),
        # Translators: the option's name and a full stop follow.
        Message("Missing option"),
        Message("Option {name!r} does not take a value."),
        Message("Option {name!r} requires an argument."),
        Message("Options"),
        Message("Show this message and exit."),
        Message("Try '{command} {option}' for help."),
        Message("Usage:"),
        Message("default: {default}"),
        # Translators: of an option that must be given.
        Message("required"),
        Message("{value!r} is not one of {choices}."),
        # Translators: the range is written as 1<=x<=8.
        Message("{value} is not in the range {range}."),
        _NO_OPTION,
    )
}
_CLICKS |= {  # not a message: click's words, for which ours are different
    "No such option: {name}": _NO_OPTION,
    "(Did you mean one of: {possibilities}?)": _PERHAPS,
    "(Possible options: {possibilities})": _PERHAPS,
    "{value!r} is not a valid {number_type}.": Message("{value!r} is not a whole number."),
}


class OptionWithArguments(click.Option):
    """For help that has arguments. Click would keep only its English, which no catalogue has."""

    def __init__(self, *declared: Any, help: Message, **more: Any) -> None:
        super().__init__(*declared, **more)
        self.help = help


def worded(command: Command, context: click.Context) -> Command:
    """A copy of the command, with its help and its placeholders as the reader has them."""
    command = copy(command)
    if spoken():
        command.help = said(command.help or "")
        command.params = [_worded(parameter, context) for parameter in command.params]
        command.options_metavar = _placeholders(command.options_metavar or "")
        if isinstance(command, click.Group):
            command.subcommand_metavar = _placeholders(command.subcommand_metavar)
    return command


def _worded(parameter: click.Parameter, context: click.Context) -> click.Parameter:
    parameter = copy(parameter)
    parameter.metavar = _placeholders(parameter.make_metavar(context).removesuffix(" RANGE"))
    if isinstance(parameter, click.Option) and (words := parameter.help):
        # It was written as a message, and click has kept its English alone.
        whole = words if isinstance(words, Message) else Message(words)  # not a message
        parameter.help = said(whole)
    return parameter


def _placeholders(text: str) -> str:
    words = {str(each): said(each) for each in _PLACEHOLDERS}
    return re.sub("[A-Z]+", lambda found: words.get(found[0], found[0]), text)


class _Template(str):
    """Click fills it with `format`, and what it fills in may be a message too."""

    __slots__ = ("message",)
    message: Message

    def __new__(cls, message: Message) -> Self:
        template = super().__new__(cls, said(message))
        template.message = message
        return template

    def format(self, *_none: object, **arguments: object) -> str:
        return said(self.message.fill(**arguments))


def _gettext(words: str) -> str:
    return _Template(_CLICKS[words]) if spoken() and words in _CLICKS else words


def _ngettext(one: str, other: str, count: int) -> str:
    return _gettext(one if count == 1 else other)


@contextmanager
def click_translated() -> Iterator[None]:
    """Click asks gettext, which knows no language but the environment's. Meanwhile it asks us."""
    modules = click.core, click.decorators, click.exceptions, click.formatting, click.parser
    ours = {"_": _gettext, "ngettext": _ngettext}
    spaces = [vars(module) for module in (*modules, click.types)]
    theirs = [{name: space[name] for name in ours if name in space} for space in spaces]
    for space, had in zip(spaces, theirs, strict=True):
        space.update({name: ours[name] for name in had})
    try:
        yield
    finally:
        for space, had in zip(spaces, theirs, strict=True):
            space.update(had)
