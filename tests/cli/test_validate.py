"""`validate`, and what every command has in common."""

import os
import subprocess
import sys

import pytest

from tests.tables import FIXTURES, events_of, log_text

CLEAN, DISPUTED = FIXTURES / "clean.jsonl", FIXTURES / "disputed.jsonl"


def run(*arguments, python=(), **environment):
    command = [sys.executable, *python, "-m", "tretten_replay", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment)


def test_a_finding_is_one_line_with_its_place(tretten):
    result = tretten("validate", DISPUTED)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        f"{DISPUTED}:14: hand 1 move 11: Cam's 5♠ does not beat Bjørn's 5♥: "
        "spades rank below hearts [too_low]",
        "1 game, 1 hand, 51 moves: 1 finding",
    ]


def test_json(tretten):
    (report,) = tretten("validate", "--json", DISPUTED).objects
    assert (report["game"], report["ok"], report["fingerprint"]) == ("hytta", False, "54a7b6f818d2")
    (hand,), (finding,) = report["hands"], report["findings"]
    assert (hand["order"], hand["losers"], hand["left"]) == ([3, 0, 2], [1], [0, 1, 0, 0])
    assert [finding[key] for key in ("code", "move", "seq", "seat")] == ["too_low", 11, 14, 2]


def test_undecided_is_listed_but_clean(tretten):
    result = tretten("validate", FIXTURES / "sparse.jsonl")
    assert result.exit_code == 0
    assert "hand 1 move 13: undecided" in result.stdout


def test_an_unreadable_game_outranks_a_finding_and_stops_nothing(tretten):
    log = CLEAN.read_bytes()[:-20] + b"\n" + DISPUTED.read_bytes()
    result = tretten("validate", "-", "--json", input=log)
    assert (result.exit_code, [each["game"] for each in result.objects]) == (2, ["clean", "hytta"])
    line = result.objects[0]["error"]["line"]
    assert f"<stdin>:{line}: the line is cut off" in result.stderr


def test_rules_override_the_records(tretten):
    assert tretten("validate", CLEAN).exit_code == 0
    assert "not_a_combination" in tretten("validate", CLEAN, "--rules", "tien-len").stdout


def test_game_picks_one(tretten):
    picked = tretten("validate", CLEAN, DISPUTED, "--game", "clean", "--json")
    assert (picked.exit_code, len(picked.objects)) == (0, 1)
    assert 'no game has the id "x"' in tretten("validate", CLEAN, "--game", "x").stderr


@pytest.mark.parametrize("source", ["no-such-file.jsonl", "-"])
def test_nothing_to_read_is_an_error(tretten, source):
    result = tretten("validate", source, input=b"")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("error: ")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_names_stay_text(tretten, flags):
    events = events_of("0 3S; 1 5H; 2 5S")
    events[0]["players"] = ["A", "[/bold]", "\x1b[2J\x9b\n:spades:", "D"]
    result = tretten("validate", "-", *flags, input=log_text(events))
    assert "[/bold]" in result.stdout and ":spades:" in result.stdout
    assert not {"\x1b", "\x9b"} & set(result.stdout)


def test_a_terminal_without_suit_symbols():
    result = run("validate", DISPUTED, PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (1, b"")
    assert b"Cam's 5S does not beat Bjorn's 5H" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"pydantic", "rich"}),
        (["validate", "--json", CLEAN], {"rich", "jinja2", "sqlite_utils", "numpy", "openskill"}),
        (["simulate"], {"rich", "numba", "numpy"}),
    ],
)
def test_commands_import_only_what_they_need(arguments, unwanted):
    lines = run(*arguments, python=["-X", "importtime"]).stderr.decode().splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "click" in imported
    assert not unwanted & imported


def test_a_reader_that_stops_early_causes_no_traceback():
    command = [sys.executable, "-m", "tretten_replay", "simulate", "--games", "500"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_mistyped_command_gets_a_suggestion(tretten):
    result = tretten("valdate")
    assert result.exit_code == 2
    assert "validate" in result.stderr
