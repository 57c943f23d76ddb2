import csv
import io
import json
import shlex

import jsonschema
import pytest

from tests.tables import CASES, FIXTURES, ROOT, events_of, log_text, needs_cases

RESULTS, MOVES = FIXTURES / "results.csv", FIXTURES / "moves.csv"
AWKWARD = ["=1+1", "[/bold]", "<script>x</script>", "\x1b[2J", "W" * 100, "東京" * 20, "a*", "b?"]


@pytest.fixture
def awkward(tmp_path):
    hands = [{"type": "hand_over", "left": [0, 1, 2, 3, 4, 5, 6, 7]}, "deal"] * 30
    events = events_of(*hands, "0 3S; 1 3S 4S", players=8)
    events[0]["players"] = AWKWARD
    (tmp_path / "awkward.jsonl").write_text(log_text(events), "utf-8")
    return tmp_path / "awkward.jsonl"


@needs_cases
def test_the_2013_totals_from_the_file_and_from_the_store(tretten):
    source = CASES / "results" / "cards-left-2013.csv"
    with source.with_suffix(".totals.csv").open() as totals:
        kept = {
            row["Player"]: [int(row["Games"]), int(row["Wins"])] for row in csv.DictReader(totals)
        }
    found = tretten("stats", source, "--json").objects
    assert {each["player"]: [each["hands"], each["wins"]] for each in found} == kept
    assert len(kept) == 20
    tretten("import", source)
    assert tretten("stats", "--json").objects == found


def test_the_store_gives_what_its_files_give(tretten):
    sources = [RESULTS, FIXTURES / "clean.jsonl", FIXTURES / "disputed.jsonl"]
    tretten("import", *sources)
    assert tretten("stats", "--json").objects == tretten("stats", *sources, "--json").objects != []


@pytest.mark.parametrize("command", ["stats", "search"])
def test_json_fits_its_schema(tretten, command):
    schema = json.loads((ROOT / "schemas" / f"{command}.output.schema.json").read_text("utf-8"))
    objects = tretten(command, RESULTS, MOVES, "--json").objects
    assert objects
    for each in objects:
        jsonschema.validate(each, schema)


@pytest.mark.parametrize("command", ["stats", "search"])
def test_an_empty_store_gets_a_sentence_and_is_not_created(tretten, private_store, command):
    for options in ([], ["--player", "Ada"]):
        result = tretten(command, *options)
        assert (result.exit_code, "tretten import" in result.stdout) == (0, True)
    as_json = tretten(command, "--json")
    assert (as_json.objects, "tretten import" in as_json.stderr) == ([], True)
    assert not private_store.exists()


@pytest.mark.parametrize("command", ["stats", "search"])
def test_an_unknown_player_is_told_who_there_is(tretten, command):
    result = tretten(command, RESULTS, "--player", "Zed")
    assert (result.exit_code, "Ada, Bjørn, Cam, Đông and Eli" in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["stats", "search"])
def test_an_unreadable_source_does_not_stop_the_others(tretten, command):
    result = tretten(command, "missing.csv", RESULTS, "--json")
    assert (result.exit_code, "missing.csv" in result.stderr, bool(result.objects)) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("period", "hands"),
    [
        (["--since", "2026"], 12),
        (["--until", "2026-02"], 8),
        (["--since", "21.2.2026", "--until", "2026-02-21"], 4),
    ],
)
def test_a_period_is_a_day_a_month_or_a_year(tretten, period, hands):
    assert (
        tretten("stats", RESULTS, *period, "--player", "Ada", "--json").objects[0]["hands"] == hands
    )


def test_says_why_there_is_nothing_to_count(tretten):
    assert "12 hands outside the period" in tretten("stats", RESULTS, "--since", "2027").stdout
    assert "Left out: 1 unfinished hand." in tretten("stats", MOVES).stdout
    assert "--since" in tretten("stats", RESULTS, "--since", "1/2/2026").stderr


def test_warns_of_a_game_given_twice_and_of_two_spellings(tretten):
    assert "Each of them is counted" in tretten("stats", RESULTS, RESULTS).stderr
    assert "players merge" in tretten("stats", RESULTS, "-", input="Bjorn,Ada\n0,3\n").stderr


def test_calls_a_lead_only_when_it_is_clear(tretten):
    assert "Too close to call" in tretten("stats", RESULTS).stdout
    assert (
        "Ada leads by more than luck"
        in tretten("stats", "-", input="Ada,Cam" + "\n0,3" * 40).stdout
    )


@pytest.mark.parametrize("options", [[], ["--player", "W"]])
def test_names_stay_text_and_fit_the_terminal(tretten, awkward, options):
    from rich.cells import cell_len

    shown = tretten("stats", awkward, *options).stdout
    assert ("[/bold]" in shown, "\x1b" in shown) == (True, False)
    assert max(map(cell_len, shown.splitlines())) <= 80


def test_csv_has_the_json_figures_and_no_formula(tretten, awkward):
    first, *_ = csv.DictReader(io.StringIO(tretten("stats", awkward, "--csv").stdout))
    assert (first["player"], first["wins"], first["expected_wins"]) == ("'=1+1", "30", "3.75")
    assert (first["place_1"], first["place_8"], first["provisional"]) == ("30", "0", "false")


@pytest.mark.parametrize(("options", "lines"), [([], 8), (["--player", "<"], 3)])
def test_the_page_has_a_line_a_player_and_runs_no_name(tretten, awkward, options, lines):
    page = tretten("stats", awkward, *options, "--html", "-").stdout
    assert (page.count("<li><svg"), "<script" in page, "&lt;script&gt;" in page) == (
        lines,
        False,
        True,
    )


@pytest.mark.parametrize("stored", [False, True])
def test_the_command_that_search_offers_opens_the_move(tretten, stored):
    if stored:
        tretten("import", MOVES)
    shown = tretten("search", *[MOVES][stored:], "--cards", "jack of hearts").stdout
    command = shlex.split(shown.partition("To see it: ")[2])
    assert tretten(*command[1:], "--json").objects[0]["table"] == {"seat": 3, "cards": ["JH"]}


def test_nothing_found_is_no_error(tretten):
    result = tretten("search", MOVES, "--shape", "quad")
    assert (result.exit_code, result.stdout) == (0, "Nothing matches.\n")
