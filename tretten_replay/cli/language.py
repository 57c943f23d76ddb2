"""Which language a command speaks: the one asked for, or at a terminal the likeliest."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain, islice, pairwise, takewhile
from typing import TYPE_CHECKING, TypeVar

from tretten_replay.game.errors import TrettenError
from tretten_replay.text.catalogues import (
    ENGLISH,
    catalogue_of,
    locale_named,
    locales,
    own_name,
)
from tretten_replay.text.message import Flag, Layout, Message
from tretten_replay.text.translation import speak, speaking
from tretten_replay.text.words import either

if TYPE_CHECKING:
    from tretten_replay.game.record.game import Game

Found = TypeVar("Found", bound="Game | TrettenError")

VARIABLE = "TRETTEN_LOCALE"
_FOR_PROGRAMS = {"--json", "--csv"}
_GAMES_ASKED = 20  # results are shown as games are read, so the first few must decide
_left_to_the_game = ContextVar("left_to_the_game", default=False)
_asked_for = ContextVar[str | None]("asked_for", default=None)
_letters = ContextVar[str | None]("letters", default=None)  # in which cards would be typed back


@contextmanager
def chosen(arguments: Sequence[str]) -> Iterator[None]:
    """For one run. The flags are read ahead of click, whose help and errors need the answer."""
    words = list(takewhile(lambda word: word != "--", arguments))
    at_terminal = bool(sys.stdout and sys.stdout.isatty()) and not _FOR_PROGRAMS & set(words)
    flag, variable = _value("--locale", words), os.environ.get(VARIABLE) or None
    asked = variable if flag is None else flag
    locale = None if asked is None else locale_named(asked)
    if at_terminal and not locale:
        locale = _known(_value("--lang", words))
    _asked_for.set(locale_named(asked) if asked else None)
    _letters.set(_value("--lang", words))
    before = _left_to_the_game.set(at_terminal and not locale)
    try:
        with speaking(catalogue_of(locale or (_of_the_system() if at_terminal else ENGLISH))):
            if asked is not None and not locale_named(asked):
                raise _unknown(asked, VARIABLE if flag is None else Flag("locale"))
            yield
    finally:
        _left_to_the_game.reset(before)
        _asked_for.set(None)
        _letters.set(None)


def language_asked_for() -> str | None:
    """The table of words that goes with `--locale` or its variable. Never with the system's."""
    from tretten_replay.formats.vocabulary import language_of_locale

    return (locale := _asked_for.get()) and language_of_locale(locale)


def at_a_prompt(lang: str | None) -> None:
    """Choose as at a terminal, wherever standard output goes. `lang` is the flag's."""
    if not _asked_for.get():
        _left_to_the_game.set(not _known(lang))
        speak(catalogue_of(_known(lang) or _of_the_system()))


def diamond_letter() -> str:
    """For a screen without ♦. The other suits' English letters are read in every language."""
    from tretten_replay.formats.vocabulary import first_word

    return first_word("cards.own_suits.D", letters_followed()).upper()


def letters_followed() -> str:
    """The language in which the game's cards are typed, whatever its reader's is."""
    from tretten_replay.formats.vocabulary import LANGUAGES

    lang = (_letters.get() or ENGLISH).lower()
    return lang if lang in LANGUAGES else ENGLISH


def follow(lang: str | None, letters: str | None = None) -> None:
    """Speak a game's language from now on, unless the choice is made. None is the system's."""
    _letters.set(letters or lang or _letters.get())
    if _left_to_the_game.get():
        speak(catalogue_of(_known(lang) or _of_the_system()))


def asked_for() -> str:
    """The locale that was asked for, or else English, whatever the system's is."""
    return _asked_for.get() or ENGLISH


def follow_games(games: Iterable[Found]) -> list[Found]:
    """Follow their language, if they agree on one. It returns those that it had to read."""
    if not _left_to_the_game.get():
        return []
    first = list(islice(games, _GAMES_ASKED))
    named = {_named_by(each) for each in first if not isinstance(each, TrettenError)}
    follow(named.pop() if len(named) == 1 else None)
    return first


def following(games: Iterator[Found]) -> Iterator[Found]:
    """Pass games through, with the language settled before the first is shown."""
    given = _letters.get()
    for each in chain(follow_games(games), games):
        _letters.set(given if isinstance(each, TrettenError) else _named_by(each) or given)
        yield each


def _named_by(game: "Game") -> str | None:
    lang = (game.started.meta or {}).get("lang")
    return lang if isinstance(lang, str) else None


def _value(flag: str, words: Sequence[str]) -> str | None:
    """The last that is given, as with any option."""
    found = None
    for before, word in pairwise(["", *words]):
        if before == flag:
            found = word
        elif word.startswith(f"{flag}="):
            found = word.partition("=")[2]
    return found


def _unknown(asked: str, setting: str) -> TrettenError:
    there_are = [Layout("{code} ({name})", code=each, name=own_name(each)) for each in locales()]
    cause = Message('{setting}: no language has the code "{code}": try {languages}')
    return TrettenError(cause.fill(setting=setting, code=asked, languages=either(there_are)))


def _known(name: str | None) -> str | None:
    if not name:
        return None
    return ENGLISH if name.split(".")[0] in ("C", "POSIX") else locale_named(name)


def _of_the_system() -> str:
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    wanted = [*os.environ.get("LANGUAGE", "").split(":"), *([setting] if setting else _desktops())]
    return next(filter(None, map(_known, wanted)), ENGLISH)


def _desktops(platform: str = sys.platform) -> list[str]:
    """Windows and macOS keep the user's languages outside the environment."""
    with suppress(OSError, ValueError, LookupError):
        if platform == "win32":
            import ctypes
            from locale import windows_locale

            return [windows_locale[vars(ctypes)["windll"].kernel32.GetUserDefaultUILanguage()]]
        if platform == "darwin":
            import plistlib
            from pathlib import Path

            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(settings.read_bytes())["AppleLanguages"])
    return []
