"""What a table is told in its language, it can type back, and its money looks like money."""

import re
from typing import get_args

import pytest

from tretten_replay.analysis.search import FINDING_WORDS, SHAPE_WORDS
from tretten_replay.formats.vocabulary import meanings
from tretten_replay.game.events import Decision
from tretten_replay.game.narration import PASS_RULED, RULED
from tretten_replay.game.rules.options import PRESETS
from tretten_replay.text.catalogues import catalogue_of, locales
from tretten_replay.text.quoting import quoted
from tretten_replay.text.translation import translated
from tretten_replay.views.remarks import reason_given

TABLE = "Players: Åse, Lars\n"
FOUL = f"{TABLE}Åse: 3s 3h\nLars: 5\n"


@pytest.mark.parametrize("locale", [each for each in locales() if each != "en"])
@pytest.mark.parametrize("decision", get_args(Decision))
def test_a_ruling_is_taken_as_it_is_said(tretten, locale, decision):
    tretten("record", input=FOUL)
    at = {"hand_void": "1", "game_void": "@1"}.get(decision, "1.2")
    ruled = tretten("ruling", "last", at, translated(RULED[decision], catalogue_of(locale)))
    assert f": {RULED[decision]}." in ruled.stdout
    assert f'"{decision}"' in tretten("export", "last").stdout


def test_a_ruling_that_is_undone_is_named_in_the_language(tretten):
    tretten("record", input=f"{FOUL}Lars takes back\nundo\n")
    shown = tretten("audit", "last", "--locale", "nb").stdout
    assert "tatt tilbake" in shown
    assert "taken" not in shown


@pytest.mark.parametrize(
    ("option", "word", "move"),
    [
        ("--shape", "par", 1),
        ("--shape", "Đôi", 1),
        ("--shape", "singel", 2),
        ("--finding", "regelbrudd", 2),
        ("--finding", "pham luat", 2),
    ],
)
def test_search_takes_the_languages_words(tretten, option, word, move):
    tretten("record", input=FOUL)
    assert [each["move"] for each in tretten("search", option, word, "--json").objects] == [move]


def test_each_word_stands_for_a_code():
    assert {*meanings("commands.shapes").values(), *meanings("cards.combinations").values()} == {
        *SHAPE_WORDS
    }
    assert set(meanings("commands.findings").values()) <= set(FINDING_WORDS)
    assert set(meanings("commands.rulings").values()) == set(get_args(Decision))


@pytest.mark.parametrize("card", ["spar tre", "ruter to", "kløver fem"])
def test_a_number_in_norwegian_gets_no_english_suggestion(tretten, card):
    assert "in figures, such as spar 3" in tretten("check", card).stderr


@pytest.mark.parametrize(("stake", "shown"), [("2,50 kr", "2,50"), ("0.1255 kr", "0,1255")])
def test_a_stake_is_written_alike_everywhere(tretten, stake, shown):
    tretten("record", "--stake", stake, "--scoring", "count-cards", input=f"{TABLE}0 3\n")
    for command in ("score", "stats"):
        assert f" {shown} kr" in tretten(command, "--locale", "nb").stdout


def test_winnings_have_their_cents(tretten):
    tretten("record", "--stake", "2.5 kr", "--scoring", "count-cards", input=f"{TABLE}0 3\n")
    assert "+7.50" in tretten("stats").stdout


def test_a_stake_on_the_default_scoring_says_how_to_get_paid(tretten):
    tretten("record", "--stake", "2 kr", input=f"{TABLE}0 3\n")
    assert "score by count-cards" in tretten("score").stdout
    assert "Lars pays Åse 6 kr" in tretten("score", "--scoring", "count-cards").stdout


def test_quotation_marks_are_the_catalogues():
    class Catalogue:
        def gettext(self, template):
            return {'"{text}"': "«{text}»"}[template]

    assert quoted("{kn}\x1b") == '"{kn}\\u001b"'
    assert translated(quoted("{kn}\x1b"), Catalogue()) == "«{kn}\\u001b»"
    assert translated(quoted(["kn"]), Catalogue()) == '["kn"]'


@pytest.mark.parametrize(
    ("locale", "name", "text", "hint"),
    [
        ("nb", "a.txt", f"{TABLE}Plassering: Åse", "Rekkefølge:"),
        ("nb", "a.txt", f"{TABLE}Rekkefolg: Åse", "Rekkefølge:"),
        ("nb", "a.txt", f"{TABLE}Winer: Åse", "Vinner:"),
        ("vi", "a.txt", f"{TABLE}Winer: Åse", "Người thắng:"),
        ("en", "a.txt", f"{TABLE}Winer: Åse", "Winner:"),
        ("nb", "a.txt", f"{TABLE}Åse: kløvr 5", "kløver"),
        ("nb", "a.txt", f"{TABLE}Åse: qeen", "dame"),
        ("vi", "a.txt", f"{TABLE}Åse: tn", "10H"),
        ("vi", "a.txt", f"{TABLE}Åse thối heo dne", '"heo đen"?'),
        ("nb", "a.csv", "spiller,kort,handlng\nÅse,3,spiller\nLars,4,spiller", "handling"),
        ("vi", "a.csv", "player,cards,action\nÅse,3,play\nLars,,bo luott", "bỏ lượt"),
    ],
)
def test_a_hint_is_in_the_readers_own_words(tretten, tmp_path, locale, name, text, hint):
    (path := tmp_path / name).write_text(f"{text}\n", "utf-8")
    assert hint in tretten("validate", str(path), "--locale", locale).stderr


def test_repeated_things_are_counted(tretten):
    left = "Lars caught with: black 2, pairs3, black 2, pairs3"
    tretten("record", "--scoring", "places", input=f"{TABLE}Order: Åse, Lars\n{left}\n")
    shown = " ".join(tretten("score", "last", "--hand", "1").stdout.split())
    assert "two black 2s and two runs of three pairs" in shown


def test_a_ruled_pass_is_stored_in_english_and_shown_in_the_language(tretten):
    tretten("record", input=f"{TABLE}Åse: 3s\nÅse: 5 5\n")
    tretten("ruling", "last", "1.2", "stands", "--reason", "vi så det", "--locale", "nb")
    stored = f"{PASS_RULED}: vi så det"
    assert stored == "the table ruled that this pass was made: vi så det"
    assert stored in tretten("export", "last").stdout
    assert stored in " ".join(tretten("audit", "last").stdout.split())
    assert reason_given(stored).arguments["_0"] is PASS_RULED


def test_the_audit_gives_the_time_to_the_minute(tretten):
    tretten("record", input=FOUL)
    tretten("note", "last", "hei")
    assert re.search(r"-\d\d \d\d:\d\d(?!:\d)", tretten("audit", "last").stdout)


def test_an_undecided_check_is_two_sentences(tretten):
    assert tretten("check", "7", "--on", "7h").stdout.startswith("Undecided. Whether")


def test_the_help_names_every_preset(tretten):
    shown = re.sub(r"\s", "", tretten("check", "--help").stdout)
    assert ",".join(PRESETS) in shown


def test_players_are_sorted_without_their_accents(tretten):
    tretten("record", input="Players: Minh, Đức, an\n0 4 2\n")
    assert [each["player"] for each in tretten("players", "--json").objects] == [
        "an",
        "Đức",
        "Minh",
    ]


def test_a_long_quotation_is_left_to_the_catalogue_too():
    assert (quoted("abcdefgh", 6), quoted("abcdefgh", 6).arguments) == ('"abcd…', {"text": "abcd"})
