"""The words that people type, in one table a language. en.toml says what each entry is for.

Each table in this folder is a language. Every language's words are understood everywhere, except
for the letters of cards and the replay's keys, which clash. The first spelling of an entry is the
one that is offered to a reader, and written in an export.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from tretten_replay.game.names import unaccented
from tretten_replay.text.message import Message

_FILES = {path.stem: path for path in Path(__file__).parent.glob("[a-z]*.toml")}
LANGUAGES = ("en", *sorted(_FILES.keys() - {"en"}))

if TYPE_CHECKING:
    from gettext import NullTranslations

    Language = str
else:
    Language = Literal[LANGUAGES]  # so that options and requests are checked against them

LIKENESS = 0.75  # of a slip to the word that was meant
Form = Callable[[str], str]  # how a word of the table is made ready for comparing


class Typed(Message):
    """Something to type, or a message about that, from its reader's table. No catalogue has it."""

    __slots__ = ()

    def __new__(cls, spell: Callable[[Language], str], /) -> Self:
        spelled = {lang: spell(lang) for lang in LANGUAGES}
        messages = {lang: text for lang, text in spelled.items() if isinstance(text, Message)}
        texts = {
            lang: f"{{{lang}}}" if lang in messages else re.sub("[{}]", r"\g<0>\g<0>", text)
            for lang, text in spelled.items()
        }
        return super().__new__(cls, texts["en"], _texts=texts, **messages)

    def template_in(self, catalogue: "NullTranslations") -> str:
        return str(self.arguments["_texts"][language_of_locale(catalogue.info()["language"])])


def offered(entry: str) -> Typed:
    """The word for an entry such as `sheet.alone.undo`, as a message's argument."""
    return Typed(partial(first_word, entry))


def offered_key(entry: str) -> Typed:
    """As `offered`, but the shortest of its spellings."""
    return Typed(lambda lang: min(_own_or_english(entry, lang), key=len))


def offered_for_slip(typed: str, close: str, *entries: str) -> Typed:
    """A hint: the reader's own word for a slip, or else `close`, the nearest in any language."""
    return Typed(lambda lang: own_word_for_slip(typed, close, entries, lang) or close)


def own_word_for_slip(typed: str, close: str, entries: Iterable[str], lang: Language) -> str | None:
    """The language's word that is like what was typed, or else its word for what `close` means."""
    if lang == "en":
        return close
    words = [each for entry in entries for each in _words_of(entry)]
    own = {as_keyword(word): word for language, _, word in words if language == lang}
    if alike := get_close_matches(as_keyword(typed), own, 1, LIKENESS):
        return own[alike[0]]
    meant = {entry for _, entry, word in words if as_keyword(word) == as_keyword(close)}
    return next((word for each, entry, word in words if each == lang and entry in meant), None)


def _words_of(entry: str) -> Iterator[tuple[Language, str, str]]:
    """Each word of a list or a table, after its language and the entry that lists it."""
    for lang in LANGUAGES:
        for found in _entries(entry, lang):
            for each in [entry] if isinstance(found, str) else (f"{entry}.{key}" for key in found):
                yield from ((lang, each, word) for word in spellings(each, str, lang))


@cache
def first_word(entry: str, lang: Language) -> str:
    return _own_or_english(entry, lang)[0]


@cache
def language_of_locale(locale: str) -> Language:
    """The table that has a locale among its words for itself, as `no` has `nb`; or English."""
    return meanings("languages").get(as_keyword(locale), "en")


def language_name(lang: Language) -> Typed:
    """In the reader's language, or failing that in its own."""
    entry = f"languages.{lang}"
    return Typed(lambda reader: (spellings(entry, str, reader) or spellings(entry, str, lang))[0])


def as_keyword(phrase: str) -> str:
    return unaccented(phrase).replace(" ", "_")


def meanings(entry: str, form: Form = as_keyword, lang: Language | None = None) -> dict[str, str]:
    """Each spelling's meaning, in a table such as `cards.ranks`."""
    return {
        form(word): meaning
        for table in _entries(entry, lang)
        for meaning, words in table.items()
        for word in _split(words)
    }


def code_for(typed: str, *entries: str) -> str:
    """What a word of these tables stands for. Any other text stays as it is."""
    word = as_keyword(re.sub("[-_]", " ", typed))
    return next((table[word] for table in map(meanings, entries) if word in table), typed)


def spellings(entry: str, form: Form = unaccented, lang: Language | None = None) -> tuple[str, ...]:
    """The words of a list such as `cards.pass`, a language at a time."""
    return tuple(form(word) for words in _entries(entry, lang) for word in _split(words))


def any_of(entry: str, *forms: Form) -> str:
    """A pattern for a list's words, in any of the forms. It tries the longest first."""
    words = {word for form in forms or [unaccented] for word in spellings(entry, form)}
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


def _own_or_english(entry: str, lang: Language) -> tuple[str, ...]:
    return spellings(entry, str, lang) or spellings(entry, str, "en")


@cache
def _table(lang: Language) -> dict[str, Any]:
    """Read when first needed, which for a log is never."""
    return tomllib.loads(_FILES[lang].read_text(encoding="utf-8"))


def _entries(entry: str, lang: Language | None = None) -> Iterator[Any]:
    for each in [lang] if lang else LANGUAGES:
        found: Any = _table(each)
        for key in entry.split("."):
            found = found.get(key, {})
        if found:
            yield found


def _split(words: str) -> list[str]:
    return [word.strip() for word in words.split(",")]
