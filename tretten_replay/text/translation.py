"""A message in its reader's language. Only what shows text to a person sets that language."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from string import Formatter
from typing import TYPE_CHECKING, Any

from tretten_replay.text.message import Capitalised, Flag, Message, Term, capitalised, with_capital

if TYPE_CHECKING:
    from gettext import NullTranslations

# What a language does with names and numbers is in its catalogue too.
_THOUSANDS = Term("the mark between thousands", ",")
_DECIMALS = Term("the mark before decimals", ".")
_PERCENT = Message("{number}%")
_POSSESSIVE = Message("{owner}'s")
_POSSESSIVE_AFTER_S = Message("{owner_ending_in_s}'")
_LIKE_S = Term("the last letters that make a name an owner_ending_in_s", "s")
POSSESSIVES = _POSSESSIVE, _POSSESSIVE_AFTER_S, _LIKE_S  # for a page's script to do the same

_readers: ContextVar["NullTranslations | None"] = ContextVar("catalogue", default=None)


def speak(catalogue: "NullTranslations | None") -> None:
    """From now on, in this thread or task. None is English."""
    _readers.set(catalogue)


@contextmanager
def speaking(catalogue: "NullTranslations | None") -> Iterator[None]:
    before = _readers.set(catalogue)
    try:
        yield
    finally:
        _readers.reset(before)


def spoken() -> "NullTranslations | None":
    return _readers.get()


def said(text: str) -> str:
    """In the reader's language. Call it before text is measured, cut, glued or written."""
    catalogue = _readers.get()
    return text if catalogue is None else translated(text, catalogue)


def said_throughout(data: Any) -> Any:
    """Data for JSON, with each message among its values said. Keys and codes are no messages."""
    if _readers.get() is None:
        return data
    if isinstance(data, dict):
        return {key: said_throughout(each) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return [said_throughout(each) for each in data]
    return said(data) if isinstance(data, str) else data


def translated(
    text: object, catalogue: "NullTranslations", spell: Callable[[Flag], str] = str
) -> Any:
    """A message in a catalogue's language. Anything else, such as a name, stays as it is."""
    if isinstance(text, Exception):
        text = getattr(text, "message", text.args[0] if len(text.args) == 1 else text)
    if isinstance(text, Flag):
        return spell(text)
    if not isinstance(text, Message):
        return text
    clause = text.arguments["_clause"] if isinstance(text, Capitalised) else text
    template, arguments = clause.template_in(catalogue), clause.arguments
    if clause is not text:  # which argument comes first depends on the language
        template, arguments = with_capital(template, arguments)
    return _Filler(catalogue, spell).vformat(template, (), arguments) if arguments else template


class _Filler(Formatter):
    """A translation may also ask for `{name:possessive}`, or for `{words:capital}`."""

    def __init__(self, catalogue: "NullTranslations", spell: Callable[[Flag], str]) -> None:
        self._catalogue, self._spell = catalogue, spell

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, int | float):
            return self._number(value, format_spec)
        if format_spec == "capital":
            return self._said(capitalised(value))
        text = self._said(value)
        if format_spec == "possessive":
            like_s = text.lower().endswith(tuple(self._said(_LIKE_S).split()))
            form = _POSSESSIVE_AFTER_S if like_s else _POSSESSIVE
            return self._said(form.fill(owner=text, owner_ending_in_s=text))
        return format(text, format_spec)

    def _number(self, number: float, format_spec: str) -> str:
        marks = {ord(mark): self._said(mark) for mark in (_THOUSANDS, _DECIMALS)}
        text = format(number, format_spec).translate(marks)
        return self._said(_PERCENT.fill(number=text[:-1])) if text.endswith("%") else text

    def _said(self, value: object) -> str:
        return str(translated(value, self._catalogue, self._spell))
