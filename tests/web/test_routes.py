"""Every route of the app, found by walking it, so that a new one is tried too."""

import html
import json
import re
import time
from itertools import product
from typing import get_args

import pytest
import schemathesis
from fastapi.routing import iter_route_contexts
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    response_schema_conformance,
    status_code_conformance,
)
from starlette.routing import Mount

from tests.english import english_in
from tests.random_games import PRESETS
from tests.views.html.test_languages import Page
from tests.web.serving import Served
from tretten_replay.game.cards import spell
from tretten_replay.game.verdicts import Code
from tretten_replay.text.catalogues import locales, own_name
from tretten_replay.web.app import STATIC, create_app

APP = create_app(None)
ROUTES = {
    f"{method} {route.path}": route
    for route in iter_route_contexts(APP.routes)
    if not isinstance(route.original_route, Mount)
    for method in sorted(route.methods - {"HEAD"})
}
FOR_RECORDERS = {"GET /api/invitation"}  # and all that is not a GET

# Hand 2 is under way, and ends in a foul. Each of these is written down in it, and not played.
HELD = ["8D", "9C", "JH", "QD", "KC", "8H", "9D", "JC", "QH"]
EVENING = [
    "Ada: 4S", "Bo: 5S", "Gap", "Order: Bo, Ada", "Hand",
    "Ada has: 3S 4H 6S 8D 9C JH", "Bo has: 5H 7S 8H 9D", "Ada: 3S # she keeps 8D", "Bo: 5H",
    "Bo shows: JC", "Ada shows: QH", "undo", "mend 2.1 Ada: 4H", "note 2.2 he has QD",
    "Ada: 6S", "ruling 2.3 stands # she might have played KC", "Bo: 4D",
]  # fmt: skip

# What to give a route's parameters, by name. One with a few fixed values gets each of them.
VALUES = {
    "hand": [1, 2],
    "at": ["1.1", "2", "2.1", "2.2", "2.3", "2.4"],
    "rules": ["southern"],
    "player": ["Ada"],
    "play": ["4S"],
    "on": ["3S"],
    "cards": ["4S 2H"],
    "left": ["1"],
    "page": [1],
    "part": [1],
}
BODIES = {
    "POST /api/games": {"players": ["Cam", "Dag"]},
    "POST /api/games/{game}/lines": {"id": "a", "after": 1, "line": "Ada: 3S"},
    "POST /api/games/{game}/preview": {"line": "Winner: Ada"},
    "POST /api/games/{game}/hands/{hand}/preview": {"line": "mend 1.2 Bo: 6S"},
    "POST /api/tonight/setting": {"rules": {}, "preset": "southern"},
}
# The fields that hold ids, codes and lines to send back; and the names that are in sentences.
FOR_PROGRAMS = {
    "game", "lang", "preset", "scheme", "rules", "url", "code", "state", "mark", "tone", "effect",
    "way", "ways", "line", "lines", "templates", "opening", "delete", "before", "after", "passes",
    "typed",
}  # fmt: skip
KEPT = ["Ada", "Bo", "Cam", "Dag", "Eli", "cards-left", *PRESETS, *get_args(Code)]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    served = Served(tmp_path_factory.mktemp("served") / "store.db")
    served.fresh = served.game(players=["Ada", "Eli"])
    served.evening = planted(served)
    yield served
    served.close()


def planted(served):
    game = served.game(players=["Ada", "Bo"])
    served.send(game, *EVENING, waited=True)
    return game


def replies(served, client, name):
    """To each way of filling in the route. A stream gives its first state."""
    method, route = name.split()[0], ROUTES[name]
    known = VALUES | {"game": [served.fresh if name.endswith("/lines") else served.evening]}
    needs = getattr(route, "dependant", None)
    choices = {}
    for field in needs.path_params + needs.query_params if needs else ():
        fixed = [each for each in get_args(field.field_info.annotation) if isinstance(each, str)]
        assert fixed or field.name in known, f"give {field.name} a value in VALUES"
        left_out = [] if field.field_info.is_required() else [None]
        choices[field.name] = [*(fixed or known[field.name]), *left_out]
    assert method == "GET" or name in BODIES, f"give {name} a body in BODIES"
    for values in product(*choices.values()):
        given = {key: value for key, value in zip(choices, values, strict=True) if value}
        query = {key: value for key, value in given.items() if f"{{{key}}}" not in route.path}
        yield awaited(client, method, route.path.format(**given), query, BODIES.get(name))


def awaited(client, method, path, query, body):
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        with client.stream(method, path, params=query, json=body, timeout=60) as reply:
            is_stream = "event-stream" in reply.headers.get("content-type", "")
            lines = reply.iter_lines()
            reply.said = next(n for n in lines if "data:" in n) if is_stream else "\n".join(lines)
        if reply.status_code != 202:  # a review is being worked out
            return reply
    pytest.fail(f"{path} was never ready")


def cards_in(text):
    """However a log, a sentence or a page spells them."""
    text = html.unescape(text).replace("\ufe0e", "")
    text = re.sub(r"\\u(266.)", lambda escape: chr(int(escape[1], 16)), text)
    text += re.sub(r"<[^<>]*>", "", text)  # a card's rank and suit may be two elements
    spelled = {card: rf"(?<![\w+/-]){card}(?![\w+/-])|{spell(card)}" for card in HELD}
    return {card for card, pattern in spelled.items() if re.search(pattern, text)}


@pytest.mark.parametrize("name", ROUTES)
def test_with_no_key(served, name):
    is_static = name.startswith("GET /static/")
    for reply in replies(served, served.stranger, name):
        assert reply.status_code == (200 if is_static else 401)
        assert "Ada" not in reply.said and served.evening not in reply.said


@pytest.mark.parametrize("name", ROUTES)
def test_with_the_watch_key(served, name):
    stored, found = served.path.read_bytes(), list(replies(served, served.watcher, name))
    statuses = {reply.status_code for reply in found}
    if name in FOR_RECORDERS or not name.startswith("GET"):
        assert statuses == {403}
    else:
        assert 200 in statuses and max(statuses) < 500
    for reply in found:
        assert cards_in(reply.said) == set(), reply.url
        assert served.keys.record not in f"{reply.said} {reply.headers}"
    assert served.path.read_bytes() == stored


@pytest.mark.parametrize("name", ROUTES)
def test_with_the_record_key(served, name):
    for reply in replies(served, served.recorder, name):
        assert reply.status_code == 200, (reply.url, reply.said)
        policy = reply.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert not re.search(r"script-src[^;]*unsafe", policy)
        assert reply.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("name", [name for name in ROUTES if name.startswith("GET /club")])
def test_odd_parameters_are_no_server_error_where_openapi_does_not_reach(served, name):
    route = ROUTES[name]
    path = route.path.format(kind="score")
    for field, odd in product(route.dependant.query_params, ("", "\0", "-1", "9" * 30, "../<b>")):
        reply = served.watcher.get(path, params={"game": served.fresh, field.name: odd}, timeout=60)
        assert reply.status_code < 500, reply.url


def texts_in(data, field=""):
    """Each text in JSON, with the name of its field."""
    if isinstance(data, dict):
        for key, each in data.items():
            yield from texts_in(each, field if field in FOR_PROGRAMS else key)
    elif isinstance(data, list):
        for each in data:
            yield from texts_in(each, field)
    elif isinstance(data, str):
        yield field, data


@pytest.mark.parametrize("name", [name for name in ROUTES if re.search(" /api/(?!openapi)", name)])
def test_in_another_language_every_sentence_changes_and_nothing_else(served, pseudo, name):
    served.fresh = served.game(players=["Ada", "Eli"])
    with served.client(served.keys.record) as client:
        client.headers["accept-language"] = pseudo
        pairs = list(
            zip(*(replies(served, n, name) for n in (client, served.recorder)), strict=True)
        )
    for pair in pairs:
        theirs, ours = (texts_in(json.loads(each.said.removeprefix("data:"))) for each in pair)
        for (field, text), (_, english) in zip(theirs, ours, strict=True):
            if field not in FOR_PROGRAMS:
                assert english_in(re.sub(r"{\w+}", "", text), *KEPT) == [], field
            elif name != "POST /api/games":
                assert text == english, field


@pytest.mark.parametrize(
    "name", [name for name in ROUTES if not re.search("/(api|static|log)", name)]
)
def test_no_english_is_left_on_a_page(served, pseudo, name):
    kept = "Tretten Replay", "Tretten", pseudo.upper(), *map(own_name, locales()), *KEPT
    kept += "tretten correct", "shows"  # to be typed
    with served.client(served.keys.watch) as client:
        client.headers["accept-language"] = pseudo
        for reply in replies(served, client, name):
            words = re.sub(r"\b[0-9a-f]{6,}\b", "", "\n".join(Page(reply.said).words))  # ids
            assert english_in(words, *kept) == [], reply.url


def test_the_search_would_find_a_held_card(served):
    log = served.recorder.get("/club/log", params={"game": served.evening})
    page = served.recorder.get("/club/replay", params={"game": served.evening})
    assert cards_in(log.text) == set(HELD) and {"9C", "8H"} <= cards_in(page.text)


def test_no_held_card_is_pushed_as_a_hand_is_written(served):
    game = served.game(players=["Ada", "Bo"])
    with served.watcher.stream("GET", f"/api/games/{game}/events") as stream:
        pushed = stream.iter_lines()
        for line in EVENING:
            seq = served.send(game, line, waited=True)
            for text in pushed:
                assert cards_in(text) == set(), line
                if f'"seq":{seq},"can_record"' in text:
                    break


def test_only_static_files_are_mounted_and_they_need_no_key(served):
    assert [route.path for route in APP.routes if isinstance(route, Mount)] == ["/static"]
    for path in STATIC.iterdir():
        assert served.stranger.get(f"/static/{path.name}").content == path.read_bytes()
    assert served.stranger.post("/static/app.js").status_code == 401


SCHEMA = schemathesis.openapi.from_dict(APP.openapi())
OPERATIONS = [each.ok() for each in SCHEMA.get_all_operations() if "/events" not in each.ok().path]


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_schemathesis_finds_no_server_error(served, operation):
    game = planted(served)
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    known = {"path_parameters": {"game": game}} if operation.path.count("{") == 1 else {}
    valid, invalid = (operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @given(operation.as_strategy(**known) | valid | invalid)
    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    def ask(case):
        if isinstance(case.body, dict) and isinstance(case.body.get("after"), int):
            case.body["after"] = served.send(game)  # or each line would merely be stale
        key = {"Authorization": f"Bearer {served.keys.record}"}
        case.call_and_validate(served.url, headers=key, checks=checks)

    ask()
