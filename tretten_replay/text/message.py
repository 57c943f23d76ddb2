"""A sentence that still knows how it was made, so that it can be said in another language."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from gettext import NullTranslations


class Message(str):
    """A whole English template with its arguments. As a `str`, it is the English.

    With no arguments it is also a template that waits for them: see `fill`. Adding to it or
    formatting it gives a plain `str`, which can no longer be translated.
    """

    __slots__ = ("arguments", "template")
    template: str
    arguments: dict[str, Any]

    def __new__(cls, template: str, /, **arguments: object) -> Self:
        message = str.__new__(cls, template.format_map(arguments) if arguments else template)
        message.template, message.arguments = template, arguments
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (type(self), str(self), self.template, self.arguments)

    def fill(self, /, **arguments: object) -> "Message":
        """This template with its arguments. Those that it has no place for are ignored."""
        return Message(self.template, **arguments)

    def template_in(self, catalogue: "NullTranslations") -> str:
        return catalogue.gettext(self.template)


class Plural(Message):
    """A sentence whose form depends on a number, which it has as `{count}`."""

    __slots__ = ()

    def __new__(cls, one: str, other: str, count: int, /, **arguments: object) -> Self:
        template = one if count == 1 else other
        return super().__new__(cls, template, count=count, forms=(one, other), **arguments)

    def template_in(self, catalogue: "NullTranslations") -> str:
        one, other = self.arguments["forms"]
        return catalogue.ngettext(one, other, self.arguments["count"])


class Term(Message):
    """Words that English uses in several senses, for which another language needs several."""

    __slots__ = ()

    def __new__(cls, sense: str, words: str, /) -> Self:
        return super().__new__(cls, words, _sense=sense)

    def template_in(self, catalogue: "NullTranslations") -> str:
        return catalogue.pgettext(self.arguments["_sense"], self.template)


class Layout(Message):
    """Messages set side by side. Its template has no words, so no catalogue has it."""

    __slots__ = ()

    def template_in(self, catalogue: "NullTranslations") -> str:
        return self.template


class Flag(str):
    """A setting that an error offers as the remedy. The command line spells it `--name`."""

    __slots__ = ()

    def __new__(cls, name: str) -> Self:
        return super().__new__(cls, f"--{name}")

    def __getnewargs__(self) -> tuple[str]:
        return (self.name,)

    @property
    def name(self) -> str:
        return self.removeprefix("--")


def joined(separator: str, parts: Iterable[str | None]) -> Message:
    """The parts that are not empty, with punctuation between them."""
    named = {f"_{number}": part for number, part in enumerate(filter(None, parts))}
    return Layout(separator.join(f"{{{name}}}" for name in named), **named)


def with_arguments_changed(text: str, change: Callable[[str], str]) -> str:
    """The same sentence, with `change` made to all in it that is not our own words.

    That is each argument of plain text, however deep, or the whole of a text that is no message.
    """
    if not isinstance(text, Message):
        return text if isinstance(text, Flag) else change(text)
    if not text.arguments:
        return text
    arguments = {
        key: with_arguments_changed(each, change)
        if isinstance(each, str) and key != "_sense"
        else each
        for key, each in text.arguments.items()
    }
    return _rebuilt(type(text), text.template.format_map(arguments), text.template, arguments)


def _rebuilt(kind: type[Message], text: str, template: str, arguments: dict[str, Any]) -> Message:
    message = str.__new__(kind, text)
    message.template, message.arguments = template, arguments
    return message


_FIRST_ARGUMENT = re.compile(r"\{(\w+)")


class Capitalised(Message):
    """It keeps, as `_clause`, the message that it was made from, which is in the catalogues."""

    __slots__ = ()


def capitalised(clause: str) -> str:
    """Only a template's own words get one. A name stays as its owner spells it."""
    if not isinstance(clause, Message) or isinstance(clause, Capitalised):
        return clause
    template, arguments = with_capital(clause.template, clause.arguments)
    return Capitalised(template, **arguments, _clause=clause)


def with_capital(template: str, arguments: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    if (first := _FIRST_ARGUMENT.match(template)) and first[1] in arguments:
        return template, arguments | {first[1]: capitalised(arguments[first[1]])}
    return template[:1].upper() + template[1:], arguments
