"""Each phone has its own language. test_routes.py tries every route in another."""

import re
from typing import get_args

import httpx
import pytest

from tests.english import english_in
from tests.random_games import PRESETS
from tests.views.html.test_languages import READ_OUT, Page
from tests.web.serving import PLAYERS, Served, states
from tests.web.test_club import awaited
from tests.web.touring import STAKES, Guide, tour
from tretten_replay import replay, score
from tretten_replay.game.verdicts import Code
from tretten_replay.text.catalogues import locales, own_name
from tretten_replay.web import club
from tretten_replay.web.app import STATIC

BROWSER = {"accept": "text/html"}
SHOWN = """(readOut) => {
  const shown = [document.title];
  for (const part of document.querySelectorAll("body *:not([lang])")) {
    for (const node of part.childNodes) if (node.data) shown.push(node.data);
    for (const name of readOut) shown.push(part.getAttribute(name) ?? "");
  }
  return shown.join("\\n");
}"""


def language_of(reply):
    (lang,) = re.findall(r'<html lang="(\w+)"', reply.text)
    return lang


@pytest.fixture
def asking(served):
    """A further client, with the record key and an Accept-Language."""
    clients = []

    def client(languages):
        clients.append(served.client(served.keys.record))
        clients[-1].headers["accept-language"] = languages
        return clients[-1]

    yield client
    for each in clients:
        each.close()


def test_a_page_follows_the_browser(served):
    for header, locale in {
        "nb-NO,nb;q=0.9,en;q=0.8": "nb",
        "no": "nb",
        "nn-NO": "nb",
        "de, VI-vn ; Q=0.7, en;q=0.5": "vi",
        "vi;q=0.5, en-GB": "en",
        "vi, nb": "vi",
        "vi;q=0, de": "en",
        "vi;q=nan, vi;q=7, ;, nb;q=0.001": "nb",
        "*": "en",
        "": "en",
    }.items():
        reply = served.watcher.get("/", headers={"accept-language": header})
        assert language_of(reply) == reply.headers["content-language"] == locale, header
        assert "Accept-Language, Cookie" in reply.headers["vary"]


def test_the_servers_own_locale_is_for_pages_alone(private_store):
    served = Served(private_store, "vi")
    try:
        pages = (served.watcher.get("/", headers={"accept-language": n}) for n in ("de", "de, en"))
        assert list(map(language_of, pages)) == ["vi", "en"]
        assert served.watcher.get("/api/games/x").headers["content-language"] == "en"
    finally:
        served.close()


@pytest.mark.parametrize(
    ("path", "who", "headers", "status"),
    [
        ("/club/standings?player=A+%26+B", "watcher", {}, 200),
        ("/club/score?game=none", "watcher", {}, 404),
        ("/club?page=0", "watcher", {}, 422),
        ("/nowhere", "watcher", {}, 404),
        ("/", "stranger", {}, 401),
        ("/", "stranger", {"host": "elsewhere.test"}, 400),
    ],
)
def test_every_page_has_a_switch_that_is_remembered(served, pseudo, path, who, headers, status):
    client = getattr(served, who)
    client.headers.update(BROWSER | headers | {"accept-language": "vi"})
    first = client.get(path)
    links = {a["lang"]: a["href"] for tag, a in tags(first) if tag == "a" and "lang" in a}
    assert list(links) == locales() and set(map(own_name, links)) <= set(Page(first.text).words)
    switched = client.get(first.url.join(links[pseudo]), follow_redirects=True)
    assert switched.url == first.url
    for reply in switched, client.get(path):
        assert (reply.status_code, language_of(reply)) == (status, pseudo)
        kept = "Tretten Replay", "Tretten", "none", pseudo.upper(), *map(own_name, locales())
        assert english_in("\n".join(Page(reply.text).words), *kept) == []


def tags(reply):
    return [(tag, dict(attributes)) for tag, attributes in Page(reply.text).frame]


def test_a_link_may_have_both_a_key_and_a_locale(served):
    reply = served.stranger.get(f"/?locale=no&key={served.keys.watch}", follow_redirects=True)
    assert (reply.status_code, language_of(reply), reply.url.query) == (200, "nb", b"")
    away = served.stranger.get(httpx.URL(served.url + "//elsewhere.test/?locale=vi"))
    assert away.headers["location"] == "/elsewhere.test/"


def test_two_languages_at_one_table(served, asking, pseudo):
    game, other = served.game(), asking(pseudo)
    lines, body = f"/api/games/{game}/lines", {"id": "a", "after": 1, "line": "Ada: 3S"}
    with states(served.recorder, game) as ours, states(other, game) as theirs:
        next(ours), next(theirs)
        seq = other.post(lines, json=body).json()["seq"]
        assert next(ours)["table"]["caption"] == "Bo to beat Ada."
        assert next(theirs)["table"]["caption"] == "Bo ţö ƀéàţ Ada."
    body = {"id": "b", "after": seq, "line": "undo"}
    first, again = (other.post(lines, json=body).json() for _ in range(2))
    assert first == again and first["said"].startswith("Ûñđöñé")
    stale = body | {"id": "c"}
    assert served.recorder.post(lines, json=stale).json()["between"] == ["Undone: Ada: 3♠"]
    assert other.post(lines, json=stale).json()["between"] == ["Ûñđöñé: Ada: 3♠"]
    assert other.post(lines, json=stale, params={"locale": "en"}).json()["detail"].isascii()


def test_a_refusal_is_in_the_language_that_was_asked_for(served, pseudo):
    lines, sent = f"/api/games/{served.game()}/lines", {"id": "a", "after": 1, "line": "Eli: 3"}
    for client, path, body, status in [
        (served.stranger, lines, sent, 401),
        (served.watcher, lines, sent, 403),
        (served.recorder, "/api/games/0/lines", sent, 404),
        (served.recorder, "/api/tonight", sent, 405),
        (served.recorder, lines, sent | {"line": "3" * 70_000}, 413),
        (served.recorder, lines, sent, 422),
        (served.recorder, "/api/games", {"players": ["Ada", "Ada"]}, 422),
    ]:
        reply = client.post(path, json=body, params={"locale": pseudo})
        assert reply.status_code == status
        assert english_in(reply.json()["detail"], "Eli", *PLAYERS) == []


def test_a_game_is_stored_the_same_in_any_language(served, pseudo):
    lines = ["Ada: 3S", "Bo: 7H", "Cam: 4S", "ruling 1.3 stands", "mend 1.2 Bo: 8H", "undo"]
    lines += ["Gap", "Order: Bo, Ada, Cam, Dag", "Ada pays Bo: 0,5", "+Eli", "Misdeal"]

    def stored():
        game = served.game(rules=STAKES)
        served.send(game, *lines, waited=True)
        log = served.recorder.get("/club/log", params={"game": game}).text.replace(game, "")
        return re.sub(r'"(at|hash)": ?"[^"]*"', "", log)

    english = stored()
    served.recorder.headers["accept-language"] = pseudo
    assert stored() == english and "correction" in english


def test_a_workers_page_is_kept_for_each_language(served, asking, pseudo, monkeypatch):
    game = served.game("Order: Ada, Bo, Cam, Dag")
    monkeypatch.setattr(club, "QUICK_EVENTS", 0)
    for locale in (pseudo, "en"):
        reply = awaited(asking(locale), "/club/score", game=game)
        assert language_of(reply) == locale and ("Total" in reply.text) == (locale == "en")


def test_no_style_sheet_has_words():
    for path in STATIC.glob("*.css"):
        assert not re.search(r"(?<![\w-])content: *[\"'][^\"']", path.read_text("utf-8")), path


def test_no_english_is_left_on_any_screen(served, phone, pseudo):
    page, left = phone(locale=pseudo, reduced_motion="reduce"), []
    kept = *PLAYERS, *PRESETS, *get_args(Code), "Tretten", pseudo.upper()
    for screen in tour(served, page):
        shown = page.evaluate(SHOWN, READ_OUT)
        assert not re.search(r"[{}]|undefined", shown), screen
        left += [f"{screen}: {line}" for line in english_in(shown.replace("\ufe0e", ""), *kept)]
    assert left == []


def test_switching_loses_nothing(served, store, phone, pseudo):
    page = phone(reduced_motion="reduce")
    guide = Guide(page)
    page.get_by_label("A new name").fill("Ada, Bo, Cam")
    guide.tap("add", "[data-key=rules_question]", ".choice:has-text('for places')")
    page.locator("dialog").wait_for(state="detached")
    page.get_by_label("A new name").fill("Dag")
    guide.switch(pseudo)
    guide.tap("start")
    guide.name("Bo")
    guide.tap(".extras button")
    guide.name("Ada", "Bo")
    guide.tap(".things button", ".primary")
    guide.name("Dag")
    guide.switch("en")
    assert page.locator(".noted").inner_text() == "Ada chops Bo: a black 2"
    guide.tap("back")
    guide.name("Cam", "Dag")
    page.route("**/lines", lambda route: route.abort())
    guide.tap("save", then="main.score")
    guide.switch(pseudo)
    page.unroute("**/lines")
    guide.tap(then=".hands")
    (hand,) = score(store.load("last")).hands
    assert hand.points == {"Ada": -1, "Bo": 1, "Cam": 1, "Dag": -1}

    guide.tap("[data-key='hand 1']", "mend")
    guide.name("Bo")
    guide.switch("en")
    page.get_by_text("Ada chops Bo: a black 2").wait_for()
    assert page.locator("h1").inner_text() == "Mend hand 1"
    assert page.locator(".finish bdi").all_inner_texts() == ["Cam", "Dag", "Ada", "Bo"]
    guide.switch(pseudo)

    guide.tap("[data-screen=moves]", ".shape >> nth=4", ".rank")
    guide.switch("en")
    guide.tap("keep_taps", ".rank >> nth=2", then=".recent li")
    assert replay(store.load("last")).hand(2).moves == 1
    guide.tap(".shape", ".name >> nth=2", ".rank >> nth=9", "close")
    guide.switch(pseudo)
    assert english_in(page.locator("dialog .asked").inner_text(), *PLAYERS) == []
    guide.tap("close")

    served.stop()
    guide.tap("#language", "button[lang=en]", then="#toast .foul")
    assert page.locator(f"html[lang={pseudo}] .rank").count()
    served.start()


def test_points_are_typed_with_the_languages_decimal_mark(served, store, phone):
    guide = Guide(phone(f"#/g/{served.game(players=['Ada', 'Bo'])}", locale="nb-NO"))
    guide.tap("other_result", "points", "[data-key='1']", "[data-key=',']", "[data-key='5']")
    assert guide.find(".gain").inner_text() == "1,5"
    guide.tap("next", "[data-key='0']", "save", then=".hands")
    assert score(store.load("last")).totals == {"Ada": 1.5, "Bo": 0}
