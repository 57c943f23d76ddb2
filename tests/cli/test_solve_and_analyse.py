import json
import shlex

import pytest
from jsonschema import validate

from tests.tables import FIXTURES, ROOT, events_of, log_text
from tretten_replay.analysis.kernels.board import NO_NUMBA

CLEAN = FIXTURES / "clean.jsonl"


def schema(name):
    return json.loads((ROOT / "schemas" / f"{name}.output.schema.json").read_text(encoding="utf-8"))


def test_solve_json(tretten):
    (report,) = tretten("solve", CLEAN, "--at", "1.32", "--json").objects
    validate(report, schema("solve"))
    assert (report["seat"], report["wins"]) == (0, True)
    assert ["JH", "JD"] in report["winning_moves"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["1.32"], 0, "Ada can force going out first, with:"),
        (["1.20"], 0, "Ada cannot force going out first."),
        (["1.0", "--nodes", 3], 0, "Unknown: no win for Ada was found in 3 positions."),
        (["1.41"], 0, "Đông already has. The hand was open up to 1.39."),
        (["1.51"], 2, "nobody is on turn at 1.51: the hand is over"),
    ],
)
def test_solve_in_words(tretten, arguments, status, words):
    result = tretten("solve", CLEAN, "--at", *arguments)
    assert result.exit_code == status and words in " ".join(result.output.split())


def test_analyse_json(tretten):
    (report,) = tretten("analyze", CLEAN, "--samples", 20, "--json").objects
    validate(report, schema("analyse"))
    assert (report["game"], report["hand"], len(report["players"])) == ("clean", 1, 4)
    assert all(0 <= d["chance_played"] <= d["chance_best"] <= 1 for d in report["decisions"])
    assert [d["table"] for d in report["decisions"][:2]] == [[], ["3S", "3H"]]


def test_a_players_review_has_a_graph_habits_and_fits(tretten):
    text = tretten("analyse", CLEAN, "--player", "ada", "--samples", 100).stdout
    for words in ("█", "Better: J♥ J♦", "In hindsight", "Ada's costliest habits", "clean 1.33"):
        assert words in text
    assert "Held: 4♠ 5♦ 6♠ J♥ J♦, on the lead" in text and "against unknown" in text
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("first", ["% against", "percentage points in all"]),
        ("place", ["Better: J♥ J♦, with a mean place of 1.", "places in all"]),
        ("points", ["points against", "points in all"]),
    ],
)
def test_a_review_is_worded_by_its_goal(tretten, goal, words):
    arguments = "--player", "Ada", "--samples", 60, "--goal", goal
    log = CLEAN.read_text(encoding="utf-8").replace('"chops"', '"scoring":"places","chops"', 1)
    text = " ".join(tretten("analyse", "-", *arguments, input=log).stdout.split())
    assert all(each in text for each in words) and "…" not in text


def test_the_command_that_it_gives_for_leftovers_works(tretten):
    sheet = (
        "Players: Ada, O'Bo\nAda 3 4 5 6 7 8 9 10 J Q\nAda 4\nO'Bo A\n"
        "O'Bo 5 6 7 8 9 10 J Q\nO'Bo 7\nAda 2\nAda K\n"
    )
    assert tretten("import", "-", input=sheet).exit_code == 0
    text = tretten("analyse", "last", "--samples", 1).stdout
    assert "leftover cards were not noted: O'Bo (3 cards)." in text
    assert tretten(*shlex.split(text.splitlines()[-1])[1:]).exit_code == 0
    (review,) = tretten("analyse", "last", "--samples", 1, "--json").objects
    assert "cards_unknown" not in review["skipped"]


def test_advice_in_words_and_as_json(tretten):
    typed = "advise", "--cards", "4 9 9 2", "--on", "K", "--left", "5,9,2", "--samples", 20
    text = tretten(*typed).stdout
    assert "You hold: 4 9 9 2\nTo beat: K, from opponent 3\n" in text and "?" not in text
    (report,) = tretten("advise", CLEAN, "--at", "1.32", "--samples", 60, "--json").objects
    validate(report, schema("advise"))
    assert report["moves"][0]["cards"] == ["JH", "JD"]


@pytest.mark.parametrize(
    "arguments", [[], [CLEAN], ["--cards", "4", "5"], [CLEAN, "--at", "1.1", "--on", "4"]]
)
def test_advice_needs_a_position_or_cards(tretten, arguments):
    result = tretten("advise", *arguments)
    assert result.exit_code == 2 and "give a SOURCE with --at" in result.stderr


def test_without_numba_it_takes_fewer_samples_and_says_how_to_get_the_speed(tretten, monkeypatch):
    monkeypatch.setenv(NO_NUMBA, "1")
    log = log_text(events_of("0 3S"))
    result = tretten("analyse", "-", "--json", input=log)
    assert result.objects[0]["samples"] == 120 and "[fast]" in result.stderr


@pytest.mark.parametrize(
    ("events", "words"),
    [
        (events_of()[:1], "no hand has been dealt yet"),
        (events_of(), "no moves were written down"),
        (events_of("0 3S; 1 -"), "2 where the player's cards are not all known"),
    ],
)
def test_nothing_to_review(tretten, events, words):
    result = tretten("analyse", "-", "--samples", 1, input=log_text(events))
    assert result.exit_code == 0 and words in " ".join(result.output.split())


def test_an_unreadable_source_does_not_stop_the_rest(tretten):
    result = tretten("analyse", "missing.jsonl", CLEAN, "--samples", 1, "--json")
    assert result.exit_code == 2 and len(result.objects) == 1


@pytest.mark.parametrize("games", [1, 2])
def test_names_stay_text_in_the_terminal_and_the_page(tretten, games):
    name = "<i>[/b]"
    log = CLEAN.read_text(encoding="utf-8").replace('"Ada"', json.dumps(name)) * games
    arguments = "analyse", "-", "--player", "<", "--samples", 60, "--jobs", 1
    assert "<i>[/b] plays" in tretten(*arguments, input=log).stdout
    page = tretten(*arguments, "--html", "-", input=log).stdout
    assert "<i>[/b]" not in page and "&lt;i&gt;[/b] plays" in page
    assert page.count('class="chart"') == games and ('id="positions"' in page) == (games == 1)
