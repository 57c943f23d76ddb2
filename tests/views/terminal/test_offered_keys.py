"""A key that is shown in a language works there, and so does the English one."""

import re
from contextlib import suppress

import pytest

from tests.app.recording.test_questions_at_table import after
from tests.views.games import fixture
from tests.views.terminal import test_stepper_keys as stepper
from tretten_replay.app.recording.answers import answer_to, colours_in, yes_or_no
from tretten_replay.app.recording.new_table import AskSameRules
from tretten_replay.app.recording.requests import is_undo, parse_request
from tretten_replay.app.recording.table import AskChoice
from tretten_replay.formats.notation import is_pass, parse_cards
from tretten_replay.formats.sheet.decider import decide, which_colour
from tretten_replay.formats.sheet.grammar import ENTRIES, Line
from tretten_replay.formats.sheet.lines import parse_line
from tretten_replay.formats.vocabulary import LANGUAGES, first_word, language_of_locale, meanings
from tretten_replay.game.errors import NotationError, TrettenError
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.text.catalogues import catalogue_of, locales
from tretten_replay.text.translation import said, speak
from tretten_replay.views.terminal.recorder import ask_view
from tretten_replay.views.terminal.recorder_help import help_lines


@pytest.fixture(params=locales())
def lang(request):
    speak(catalogue_of(request.param))
    return language_of_locale(request.param)


def could_be_a_move(key):
    for letters in LANGUAGES:
        with suppress(NotationError):
            return bool(parse_cards(key, letters, rulebook()))
    return is_pass(key)


@pytest.mark.parametrize("line", ["4", "5h", "Hân: 4"])
def test_after_a_finding(lang, line):
    session = after("ka:3|5h", lang=lang)
    question = decide(session, line)
    asked, hint = ask_view(AskChoice(question, session), "en")
    shown = re.findall(r"\((\w+)\)", said(asked.arguments["choices"]))
    for key, choice in zip(shown, question.choices, strict=True):
        assert answer_to(question, key, session.seated) == choice
        assert answer_to(question, choice.key, session.seated) == choice
        assert not could_be_a_move(key) and not parse_request(key, session.seated)
    assert is_undo(undo := said(hint.arguments["undo"])) and not could_be_a_move(undo)


def test_red_or_black(lang):
    session, question = after("", lang=lang), which_colour(Line("caught", "Ola", things=("2", "2")))
    asked, _ = ask_view(AskChoice(question, session), "en")
    red, black = (said(asked.arguments[colour]) for colour in ("red", "black"))
    answers = (red, black, f"{red} {black}", "r", "b", "rb")
    keys = [colours_in(text, question, session.seated).key for text in answers]
    assert keys == ["rr", "bb", "rb"] * 2
    assert not (could_be_a_move(red) or could_be_a_move(black))


def test_no(lang):
    key = said(ask_view(AskSameRules(after("").headers), "en")[0].arguments["key"])
    assert (yes_or_no(key), yes_or_no("n"), could_be_a_move(key)) == (False, False, False)


def test_the_examples_in_the_help(lang):
    table, shown = after("", ("Ada", "Bjørn", "Cam"), lang).seated, list(help_lines())
    assert max(map(len, shown[:-1])) <= 80
    for word, asked in meanings("recorder.requests", str, lang).items():
        assert parse_request(word, table).asked == asked
    examples = [each for line in shown for each in line.split("   ")]
    for kind in ("takes_back", "has", "shows", "loser", "order", "frozen", "chops", "caught"):
        word = first_word(ENTRIES[kind], lang)
        found = (re.search(rf"(?:(?:Ada|Cam) )?\b{word}\b.*", each) for each in examples)
        assert kind in [kind_of(each[0], table) for each in found if each]


def kind_of(text, table):
    with suppress(TrettenError):
        return parse_line(text, table).kind


def test_in_the_stepper(lang):
    english = {does: key for key, does in meanings("replay.keys", lang="en").items()}
    own = english | {does: key for key, does in meanings("replay.keys", lang=lang).items()}
    taken = {*english.values(), *"hjkln"}
    assert len({*own.values()}) == len(own) and all(len(key) == 1 for key in own.values())
    assert all(key == english[does] or key not in taken for does, key in own.items())

    def screen(keys):
        typed = "{go_to}2\r{view}{finding}{finding}{back}{quit}]]"
        return stepper.after(typed.format(**keys, back=keys["finding"].upper()), result)

    result = fixture("disputed")
    rows = screen(own)
    assert rows == screen(english) != stepper.after("", result)
    shown = [each.split()[0] for each in rows[-1].split("   ")]
    assert shown == [own[does] for does in ("go_to", "finding", "view", "quit")]
