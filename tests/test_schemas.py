"""The published schemas, under a validator that knows nothing of pydantic."""

import json

import pytest
from jsonschema import Draft202012Validator
from jsonschema.validators import SPECIFICATIONS
from referencing.jsonschema import DRAFT202012

from schemas.generate import FOLDER, schemas
from tests.released.calls import CALLS, furnish, run, schema_name
from tests.tables import FIXTURES
from tretten_replay.cli.main import COMMANDS

LOGS = sorted(FIXTURES.rglob("*.jsonl"))
# Of commands that the first release did not have. They run among the files that `furnish` makes.
LATER_CALLS = [
    "list --all --json",
    "score --scoring places --stake 2.5 --json",
    "score --hand 1 --json",
    "advise --cards 4S,9H,2H --on KS --left 5,9,2 --samples 5 --json",
    "delete quiet --json",
    "restore last --json",
    "backup copy.db --json",
    "players rename Cam Camilla --json",
]
JSON_CALLS = [call for call in CALLS if "--json" in call] + LATER_CALLS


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


@pytest.mark.parametrize("call", JSON_CALLS)
def test_json_output_passes(tretten, tmp_path, monkeypatch, call):
    furnish(tretten, tmp_path, monkeypatch)
    if call.startswith(("restore", "list --all")):
        tretten("delete", "quiet")
    printed, schema = run(tretten, call).objects, validator(schema_name(call))
    assert printed
    assert [error.message for each in printed for error in schema.iter_errors(each)] == []


def test_no_json_output_goes_unchecked(tretten):
    with_json = {name for name in COMMANDS if "--json" in tretten(name, "--help").stdout}
    published = {path.name.removesuffix(".schema.json") for path in FOLDER.glob("*.output.*")}
    with_json.remove("serve")  # it does not end: see tests/cli/test_serve.py
    published.remove("serve.output")
    remedy = "add a call with --json to LATER_CALLS in tests/test_schemas.py"
    assert with_json - {call.split()[0] for call in JSON_CALLS} == set(), remedy
    assert published - set(map(schema_name, JSON_CALLS)) == set(), remedy


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.schema.json")), ids=lambda path: path.name)
def test_a_schema_has_only_the_standards_own_keywords(path):
    """A strict validator, such as Ajv, refuses any other."""
    draft = "https://json-schema.org/draft/2020-12/meta/"
    vocabularies = [SPECIFICATIONS.contents(uri) for uri in SPECIFICATIONS if uri.startswith(draft)]
    known = {keyword for vocabulary in vocabularies for keyword in vocabulary["properties"]}
    pending = [json.loads(path.read_text(encoding="utf-8"))]
    for schema in pending:
        assert schema.keys() - known == set()
        pending += [each for each in DRAFT202012.subresources_of(schema) if isinstance(each, dict)]
