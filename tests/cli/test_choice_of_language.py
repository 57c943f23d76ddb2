"""Which language a command speaks."""

import ctypes
import io
import os
import plistlib
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from tests.tables import ROOT
from tretten_replay.cli import language
from tretten_replay.cli.main import main
from tretten_replay.text.catalogues import catalogue_of, locale_spoken, locales
from tretten_replay.text.translation import spoken, translated
from tretten_replay.text.words import count_hands

SHEET = "Game: {0}\nPlayers: Ada, Cam\nLanguage: {1}\nResult: 0 {2}\n"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def sheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for left, lang in enumerate(("en", "no", "vi"), 1):
        Path(f"{lang}.txt").write_text(SHEET.format(f"in-{lang}", lang, left))
    Path("no2.txt").write_text(SHEET.format("again", "no", 9))


@pytest.fixture
def heard(monkeypatch):
    """The locales in which a command's output counts one hand."""

    def run(command, stream=Terminal, **environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        with redirect_stdout(stream()) as screen, pytest.raises(SystemExit):
            main(command.split())
        return {
            each for each in locales() if any(in_(each, n) in screen.getvalue() for n in (1, 2))
        }

    def in_(locale, hands):
        catalogue = catalogue_of(locale)
        return translated(count_hands(hands), catalogue) if catalogue else count_hands(hands)

    return run


@pytest.mark.parametrize(
    ("command", "environment", "locale"),
    [
        ("validate en.txt", {}, "en"),
        ("validate no.txt --lang no --locale vi", {"TRETTEN_LOCALE": "nb"}, "vi"),
        ("--locale=no validate vi.txt", {}, "nb"),
        ("--locale nb validate en.txt --locale VI_vn.utf8", {}, "vi"),
        ("validate no.txt --lang no", {"TRETTEN_LOCALE": "en"}, "en"),
        ("validate no.txt --locale vi", {"TRETTEN_LOCALE": "xx"}, "vi"),
        ("validate no.txt", {"TRETTEN_LOCALE": ""}, "nb"),
        ("validate no.txt --lang vi", {}, "vi"),
        ("validate no.txt --lang en", {"LANG": "nb_NO"}, "en"),
        ("validate no.txt", {"LANG": "vi_VN"}, "nb"),
        ("validate no.txt no2.txt", {}, "nb"),
        ("validate no.txt vi.txt", {}, "en"),
        ("validate no.txt en.txt", {"LANG": "vi_VN"}, "vi"),
        ("audit vi.txt", {}, "vi"),
        ("audit vi.txt --brief", {}, "vi"),
        ("score no.txt", {}, "nb"),
        ("validate en.txt", {"LANG": "nb_NO.UTF-8"}, "nb"),
        ("validate en.txt", {"LANG": "nb_NO", "LC_MESSAGES": "vi_VN"}, "vi"),
        ("validate en.txt", {"LC_MESSAGES": "vi_VN", "LC_ALL": "C"}, "en"),
        ("validate en.txt", {"LC_ALL": "nb_NO", "LANGUAGE": "de:vi:nb"}, "vi"),
        ("validate en.txt", {"LANG": "de_DE"}, "en"),
    ],
)
def test_at_a_terminal(heard, command, environment, locale):
    assert heard(command, **environment) == {locale}


def test_a_pipe_is_english_unless_a_locale_is_asked_for(heard):
    assert heard("validate no.txt --lang no", io.StringIO, LANG="vi_VN") == {"en"}
    assert heard("validate no.txt", io.StringIO, TRETTEN_LOCALE="vi") == {"vi"}


@pytest.mark.parametrize("flag", ["--json", "--csv"])
def test_so_is_what_a_program_reads_at_a_terminal(flag, monkeypatch):
    monkeypatch.setenv("LANG", "vi_VN")
    with redirect_stdout(Terminal()), language.chosen(["score", flag, "--lang", "no"]):
        language.follow("no")
        assert locale_spoken() == "en"


def test_commands_on_the_store_follow_its_games(tretten, heard):
    tretten("import", "no.txt", "no2.txt")
    assert heard("stats") == {"nb"}
    tretten("import", "vi.txt")
    assert heard("delete in-vi") == heard("restore last") == {"vi"}
    assert heard("delete in-no") == {"nb"}
    assert heard("stats") == {"en"}


def test_a_page_is_in_the_terminals_language(heard):
    for stream, locale in ((Terminal, "nb"), (io.StringIO, "en")):
        heard("replay no.txt --html a.html", stream)
        assert f'<html lang="{locale}"' in Path("a.html").read_text(encoding="utf-8")


def test_an_unknown_locale_is_refused_with_those_that_there_are(tretten, monkeypatch):
    by_flag = tretten("rules", "--help", "--locale", "de")
    monkeypatch.setenv("TRETTEN_LOCALE", "de")
    for result, setting in ((by_flag, "--locale"), (tretten("rules"), "TRETTEN_LOCALE")):
        assert (result.exit_code, result.stdout) == (2, "")
        assert result.stderr.startswith(f'error: {setting}: no language has the code "de": try en')
        assert all(f"{each} (" in result.stderr for each in locales())


def test_what_follows_two_dashes_is_no_flag(tretten):
    tretten("import", "en.txt")
    assert "Noted on in-en" in tretten("note", "last", "--", "--locale", "vi").stdout


def test_a_run_leaves_the_process_as_it_was(tretten):
    before = dict(os.environ), vars(click.core)["_"], tretten("--help").stdout
    assert tretten("--help", "--locale", "vi").stdout != before[-1]
    assert (dict(os.environ), vars(click.core)["_"], tretten("--help").stdout) == before
    assert spoken() is None


def test_windows_and_macos_are_asked_for_their_languages(monkeypatch, tmp_path):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0414)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert language._desktops("win32") == ["nb_NO"]
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert language._desktops("darwin") == []
    (folder := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    settings = plistlib.dumps({"AppleLanguages": ["vi-VN", "en"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(settings)
    assert language._desktops("darwin") == ["vi-VN", "en"]


@pytest.mark.parametrize("command", ["--help", "rules"])
def test_a_terminal_that_lacks_a_letter_gets_the_nearest(command):
    done = subprocess.run(
        [sys.executable, "-m", "tretten_replay", command, "--locale", "vi"],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp850", "PYTHONPATH": str(ROOT)},
    )
    shown = (done.stdout + done.stderr).decode("cp850")
    assert "tretten" in shown and "Traceback" not in shown and "\\u" not in shown
    assert shown.count("?") < 5
