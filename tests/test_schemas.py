"""The published schemas, under a validator that knows nothing of pydantic."""

import json

import pytest
from jsonschema import Draft202012Validator

from schemas.generate import FOLDER, schemas
from tests.tables import FIXTURES

LOGS = sorted(FIXTURES.rglob("*.jsonl"))


def validator(name):
    schema = json.loads((FOLDER / f"{name}.schema.json").read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def test_the_schemas_are_not_stale():
    on_disk = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.json")}
    assert on_disk == dict(schemas()), "run python schemas/generate.py"


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.name)
def test_every_fixture_passes(path):
    events, rules = validator("event"), validator("rules")
    for event in map(json.loads, path.read_bytes().splitlines()):
        assert list(events.iter_errors(event)) == []
        assert rules.is_valid(event.get("rules", "tretten"))


@pytest.mark.parametrize(
    "event",
    [
        {},
        {"type": "pass", "seat": "1"},
        {"type": "gap", "seat": 1},
        {"type": "play", "seat": 1, "cards": ["1S"]},
    ],
)
def test_a_bad_event_fails(event):
    assert not validator("event").is_valid(event)


@pytest.mark.parametrize(
    "command",
    [
        ["validate", *LOGS, FIXTURES / "missing.jsonl"],
        ["replay", FIXTURES / "sparse.jsonl"],
        ["replay", FIXTURES / "clean.jsonl", "--at", "1.7"],
        ["check", "7?", "--on", "7H"],
        ["rules", "southern"],
    ],
    ids=lambda command: command[0],
)
def test_json_output_passes(tretten, command):
    printed, schema = tretten(*command, "--json").objects, validator(f"{command[0]}.output")
    assert printed
    assert [error.message for each in printed for error in schema.iter_errors(each)] == []
