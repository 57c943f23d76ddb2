"""The recorder and the stepper in the reader's language."""

import json
import os
import re
import subprocess
import sys
from typing import get_args

import pytest
from prompt_toolkit.document import Document

from tests.cli.test_record_at_table import FOUR, sit
from tests.cli.test_record_redirected import pty, read_until
from tests.english import english_in
from tests.sheets import story
from tests.tables import NAMES
from tests.views.games import fixture
from tests.views.terminal import test_stepper_keys as stepper
from tretten_replay.cli.prompt import Prompt, WordCompleter
from tretten_replay.formats.vocabulary import Typed
from tretten_replay.game.verdicts import Code
from tretten_replay.text.catalogues import catalogue_of
from tretten_replay.text.message import Message
from tretten_replay.text.translation import said, speak, translated
from tretten_replay.views.terminal.recorder_help import _LAST as HELP_ENDS
from tretten_replay.views.terminal.stepper import FORWARD, Cursor, draw

NO_WORDS = re.compile(r"\b[0-9a-f]{12}\b|\d{4}-\d\d-\d\d-[0-9a-f-]+|^.*tretten correct .*$", re.M)
# Names, presets, schemes and units stay as they are, and so does a slip that is quoted back.
KEPT = (*NAMES, "Olav", "tretten", "tien-len", "places", "kr", "zz", "stdin")

WITH_SCORE = (
    "Ada|Ada, Bjørn, Cam, Đông|9|2|3|5 kr|?|moves|score|33|c|zz|4|zz||4|b|55|4|l|9h|9h|s|a:3|# zz"
    "|check 7s|check|check 7s on 7h|check 7 on 7|audit|moves 1|moves zz|mend|mend 1.1 c:3s 3h"
    "|u|u|moves|audit|...|winner a|||||a chops c 2|zz|r|Cam pays|frozen d|score|score 1|score 9"
    "|standings|a c b d||3 2 1 4|1|+3 -1 -1 -1|+Eli|Passes: all|dealer c|Ada has 3s 5|a:3"
    "|Cam shows 4|misdeal|players||"
)
WITHOUT_SCORE = (
    "Ada, Cam|zz|n|||a:3-2|zz|3 4||0 4|a:3|!4|3|!s|winner a|g|Players: Ada, Cam, Eli|Ada trades 9d"
    "|33-55||a:3|end|Language: no"
)


@pytest.fixture
def disguised(pseudo, monkeypatch):
    """The pseudo-locale has no table of words to type, so those that come from one are masked."""
    monkeypatch.setattr(Typed, "template_in", lambda self, _: re.sub(r"[^\W\d]{2,}", "§", self))
    return pseudo


def left_in(text, *kept):
    return english_in(NO_WORDS.sub("", text), *KEPT, *get_args(Code), *kept)


def test_an_evening_at_the_prompt(disguised, monkeypatch, capsys):
    ask = Prompt.ask

    def shown(prompt, question, status="", default=""):
        print(said(status), said(question), sep="\n")
        return ask(prompt, question, status, default)

    monkeypatch.setattr(Prompt, "ask", shown)
    speak(catalogue_of(disguised))
    sit(WITH_SCORE, players=())
    sit("", resume="last")
    sit(WITHOUT_SCORE, players=(), meanwhile=lambda store: store.note("last", "zz"))
    text = capsys.readouterr().out
    assert left_in(text, "no") == []


@pytest.mark.parametrize("scoring", [[], ["--scoring", "places", "--stake", "5 kr"]])
def test_a_pipe(disguised, tretten, scoring):
    lines = "a:33|4|u|55|Cam takes back|...|winner a|a c b d|3 2 1 4|Cam pays|Regel: zz|+Eli"
    players = ["--players", ",".join(FOUR)]
    done = tretten(
        "record", "--locale", disguised, *players, *scoring, input=lines.replace("|", "\n")
    )
    assert len(done.output.splitlines()) > 20
    assert left_in(done.output, "Regel") == []


@pytest.mark.parametrize("name", ["disputed", "sparse"])
def test_the_stepper(disguised, name):
    speak(catalogue_of(disguised))
    result = fixture(name)
    cursor, screens = Cursor(result), []
    while not cursor.notice:
        screens.append(draw(cursor, 200, 40))
        cursor.by_trick(FORWARD)
    screens += [draw(cursor, 30, 5)]
    for keys, viewer in (("g1", None), ("g9.9\r", None), ("vf", None), ("v", "Ada")):
        screens += stepper.after(keys, result, viewer, width=200)
    text = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(screens))
    notes = [
        getattr(e, field, None) or "" for e in result.game.events for field in ("text", "reason")
    ]
    assert left_in(text, result.game.id, "PgUp", "PgDn", "Home", "End", *filter(None, notes)) == []


@pytest.mark.parametrize(
    ("flags", "system", "card", "lang"),
    [
        ("", "nb_NO.UTF-8", "KD", None),
        ("--locale nb", "C", "QC", "no"),
        ("--locale nb --lang en", "C", "KD", None),
        ("--locale vi", "C", "KD", "vi"),
    ],
)
def test_a_new_games_letters_follow_a_locale_that_is_asked_for(
    tretten, store, monkeypatch, flags, system, card, lang
):
    monkeypatch.setenv("LANG", system)
    tretten("record", "--players", "Ada,Cam", *flags.split(), input="a:3\nKD\n")
    game = store.load("last")
    assert (story(game)[0][1], (game.started.meta or {}).get("lang")) == (f"Cam {card}", lang)


def test_a_resumed_game_keeps_its_letters(tretten, store):
    tretten("record", "--players", "Ada,Cam", input="a:3\n")
    tretten("record", "--resume", "last", "--locale", "nb", input="KD\n")
    assert story(store.load("last")) == [["Ada 3?", "Cam KD"]]


def test_nothing_stored_depends_on_who_reads(disguised):
    def stored():
        game = sit("a:3|9h|4|b|K|mend 1.1 a:3s|u|+Eli|...|winner a|||||", given=["rules"])
        return re.sub(rb'"(at|hash|id)":"[^"]*"', b"", b"\n".join(game.written))

    english = stored()
    speak(catalogue_of(disguised))
    assert stored() == english


def test_the_readers_words_are_completed_first():
    def offered(typed):
        return [each.text for each in WordCompleter().get_completions(Document(typed), None)]

    assert offered("st") == ["standings"]
    speak(catalogue_of("nb"))
    assert (offered("st"), offered("stan")) == (["stilling"], ["standings"])


def test_the_prompt_speaks_the_systems_language_and_then_the_games():
    screen, keyboard = pty.openpty()
    command = [sys.executable, "-m", "tretten_replay", "record", "--players", "Ada,Cam", "--json"]
    environment = os.environ | {"LANGUAGE": "vi", "PYTHONUTF8": "1"}
    streams = {"stdin": keyboard, "stdout": subprocess.PIPE, "stderr": keyboard}
    with subprocess.Popen([*command, "--rules", "tretten"], env=environment, **streams) as run:
        try:
            for locale, typed in (("vi", b"Language: no\r?\r"), ("nb", b"a:3\rquit\r")):
                wanted = Message("? for help") if locale == "vi" else HELP_ENDS
                read_until(screen, translated(wanted, catalogue_of(locale))[:20].encode())
                os.write(screen, typed)
            output, _ = run.communicate(timeout=30)
        finally:
            run.kill()
            os.close(screen)
            os.close(keyboard)
    assert json.loads(output.splitlines()[0])["meta"] == {"lang": "no"}
