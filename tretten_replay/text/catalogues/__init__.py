"""The compiled catalogues, a file for each locale. English needs none, and opens none."""

import os
import re
from functools import cache
from gettext import GNUTranslations
from typing import TYPE_CHECKING

from tretten_replay.text.message import Term
from tretten_replay.text.translation import spoken, translated

if TYPE_CHECKING:
    from pathlib import Path

ENGLISH = "en"
_OWN_NAME = Term("this language's name for itself", "English")
_OTHER_CODES = Term("the codes that also choose this language, with spaces between", "en")


def locales() -> list[str]:
    return [ENGLISH, *sorted(_files())]


def locale_named(name: str) -> str | None:
    """The locale for `nb`, `no`, `nb-NO` or `nb_NO.UTF-8`, if there is one."""
    code = re.split("[-_.@]", name.strip().lower())[0]
    if code == ENGLISH or code in _files():
        return code
    return next((each for each in _files() if code in _said_in(each, _OTHER_CODES).split()), None)


def catalogue_of(locale: str) -> GNUTranslations | None:
    return None if locale == ENGLISH else _read(_files()[locale])


def own_name(locale: str) -> str:
    return _said_in(locale, _OWN_NAME)


def locale_spoken() -> str:
    """The reader's, as a page's `lang` has it."""
    catalogue = spoken()
    return catalogue.info()["language"] if catalogue else ENGLISH


def _said_in(locale: str, term: Term) -> str:
    catalogue = catalogue_of(locale)
    return str(translated(term, catalogue) if catalogue else term)


def _files() -> dict[str, "Path"]:
    return _files_in(os.environ.get("TRETTEN_CATALOGUES"))


@cache
def _files_in(further: str | None) -> dict[str, "Path"]:
    from pathlib import Path  # a tenth of the time that English help takes

    folders = [Path(__file__).parent, *([Path(further)] if further else [])]
    return {path.stem: path for folder in folders for path in folder.glob("*.mo")}


@cache
def _read(path: "Path") -> GNUTranslations:
    with path.open("rb") as file:
        return GNUTranslations(file)
