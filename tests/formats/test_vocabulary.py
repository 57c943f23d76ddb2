import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from scripts import catalogues
from tretten_replay.formats import vocabulary
from tretten_replay.formats.vocabulary import LANGUAGES, language_name, language_of_locale, meanings
from tretten_replay.text.catalogues import locale_named, locales

FOLDER = Path(vocabulary.__file__).parent
OF_DATES = "abbreviated_before_time whole_weekday day day_first before_month month_numbers"
NOT_IN_ENGLISH = {
    "cards.accented_ranks",
    "cards.own_ranks",
    "cards.spoken_ranks",
    "cards.suits_after_spoken",
    "sheet.before_owner",
    "sheet.like_cards",
    *(f"dates.{entry}" for entry in OF_DATES.split()),
}


def entries(lang):
    """The name of each list or table of words, and whether it is a table."""
    found = {}
    for name, part in tomllib.loads((FOLDER / f"{lang}.toml").read_text("utf-8")).items():
        if isinstance(part, dict) and name != "languages":
            found |= {f"{name}.{key}": isinstance(each, dict) for key, each in part.items()}
    return found


MADE_UP = """
[languages]
zz = "Zedish, zz, ia"
[cards]
pass = "nix"
[cards.own_ranks]
J = "b"
[cards.own_suits]
D = "z"
[sheet.headers]
players = "folk"
[sheet.results]
winner = "topp"
"""


def test_each_catalogue_has_its_table():
    assert sorted(map(language_of_locale, locales())) == sorted(LANGUAGES)
    assert [locale_named(language_of_locale(each)) for each in locales()] == locales()
    assert list(map(language_name, ["en", "no", "vi"])) == ["English", "Norwegian", "Vietnamese"]


def test_a_further_language_is_two_files_and_no_code(tmp_path, pseudo_folder):
    package = shutil.copytree(catalogues.PACKAGE, tmp_path / catalogues.PACKAGE.name)
    (package / "formats" / "vocabulary" / "zz.toml").write_text(MADE_UP)
    shutil.copy(pseudo_folder / f"{catalogues.PSEUDO}.mo", package / "text" / "catalogues")

    def run(*arguments, typed=""):
        command = [sys.executable, "-m", package.name, *arguments]
        environment = os.environ | {"PYTHONUTF8": "1"}
        return subprocess.check_output(
            command, input=typed, cwd=tmp_path, env=environment, encoding="utf-8"
        )

    shown = run("record", "--locale", "ia", typed="Folk: Ada, Cam\nAda: bz\nnix\n...\ntopp a\n")
    assert "Ĥàñđ 1" in shown
    lines = set(run("export", "--format", "sheet", "--lang", "zz").splitlines())
    assert {"Folk: Ada, Cam", "Language: zz", "Ada: J♦", "Cam: nix", "Topp: Ada"} <= lines


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_entry_is_misspelt(lang):
    assert set(entries(lang)) <= set(entries("en")) | NOT_IN_ENGLISH


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_word_means_something_else_in_another_language(lang):
    shared = [name for name, table in entries(lang).items() if table and ".own_" not in name]
    assert shared
    for name in shared:
        assert meanings(name, lang=lang).items() <= meanings(name).items()
