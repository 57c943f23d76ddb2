import html
import re
import sqlite3

import pytest

import tretten_replay
from tests.web.serving import NAME
from tretten_replay.web import club
from tretten_replay.web.worker import Worker

MARKUP = "<i>Ada</i> & ?=#/"
HAND = ["Ada: 3S", "Bo: 5S", "Gap", "Order: Bo, Ada"]


def awaited(client, path, **query):
    """As a browser follows a page that refreshes."""
    reply = client.get(path, params=query)
    while reply.status_code == 202:
        reply = client.get(reply.headers["refresh"].partition("url=")[2])
    return reply


def links(reply, beginning):
    return [html.unescape(to) for to in re.findall(f'href="({beginning}[^"]*)"', reply.text)]


def test_an_empty_club_says_so_and_makes_no_store(served):
    assert "No evenings yet" in served.watcher.get("/club").text
    assert "No hands to count" in served.watcher.get("/club/standings").text
    missing = served.watcher.get("/club/score", params={"game": "<b>"})
    assert missing.status_code == 404 and links(missing, "/") == ["/", "/club"]
    assert not served.path.exists()


def test_evenings_come_a_page_at_a_time_the_latest_first_without_the_deleted(served, store):
    store.import_games(tretten_replay.simulate(games=33, players=2))
    ids = store.ids()
    store.delete(ids.pop(5))
    first = served.watcher.get("/club")
    second = served.watcher.get(*links(first, r"/club\?page"))
    shown = links(first, "/club/score") + links(second, "/club/score")
    assert shown == [f"/club/score?game={game}" for game in reversed(ids)]
    assert served.watcher.get("/club?page=999").text.replace("page=999", "page=2") == second.text


def test_a_latecomer_has_that_evening_among_their_own(served):
    game = served.game(
        "Result: Ada 0, Bo 3", "+Cam", "Result: Cam 0, Ada 1, Bo 2", players=["Ada", "Bo"]
    )
    served.game("Result: Ada 0, Bo 4", players=["Ada", "Bo"])
    own = served.watcher.get("/club?player=Cam")
    assert links(own, "/club/score") == [f"/club/score?game={game}"]
    assert re.findall("<bdi>(.*?)</bdi> <b>(.*?)</b>", own.text) == [
        ("Cam", "0"), ("Ada", "-1"), ("Bo", "-5"),
    ]  # fmt: skip


def test_a_watchers_log_is_sealed_and_ends_before_the_hand_under_way(served, store, tmp_path):
    game = served.game(*HAND, players=["Ada", "Bo"])
    before = store.export(game).data
    served.send(game, "Hand", "Ada has: 9D 4H", "Bo: 3S")
    assert (
        served.recorder.get("/club/log", params={"game": game}).content == store.export(game).data
    )
    reply = served.watcher.get("/club/log", params={"game": game})
    assert reply.content == before != store.export(game).data
    assert reply.headers["content-disposition"] == f'attachment; filename="{game}.jsonl"'


def test_a_broken_seal_is_shown_to_a_watcher_in_mid_hand(served):
    game = served.game(*HAND, "Hand", "Bo: 3S", players=["Ada", "Bo"])
    with sqlite3.connect(served.path) as db:
        db.execute("DROP TRIGGER events_never_change")
        db.execute("UPDATE events SET line = replace(line, '3S', '3H') WHERE number > 6")
    db.close()
    for page in ("score", "replay", "audit"):
        assert "BROKEN" in served.watcher.get(f"/club/{page}", params={"game": game}).text


def test_a_review_is_made_once_while_a_hand_goes_on_and_again_after_a_correction(
    served, monkeypatch
):
    started = []

    class Counting(Worker):
        def _run(self, job):
            started.append(job)
            super()._run(job)

    monkeypatch.setattr(club, "REVIEWS", Counting())
    game = served.game(players=["Ada", "Bo"])
    assert "once it is over" in awaited(served.watcher, "/club/review", game=game).text
    served.send(game, *HAND, "Hand", "Bo: 3S")
    first = awaited(served.watcher, "/club/review", game=game)
    served.send(game, "Ada: 4S")
    assert awaited(served.recorder, "/club/review", game=game).text == first.text
    assert "Review of" in first.text and len(started) == 1
    served.send(game, "mend 1.2 Bo: KS")
    assert "K♠" in awaited(served.watcher, "/club/review", game=game).text
    assert "K♠" not in first.text and len(started) == 2


def test_reviews_beyond_a_few_are_turned_away(served, monkeypatch):
    class Stuck(Worker):
        def _run(self, job):
            pass

    monkeypatch.setattr(club, "REVIEWS", Stuck())
    monkeypatch.setattr(club, "_PATIENCE_SECONDS", 0)
    games = [served.game("Winner: Ada") for _ in range(5)]
    replies = [served.watcher.get("/club/review", params={"game": game}) for game in games]
    assert [reply.status_code for reply in replies] == [202] * 4 + [503]
    assert "<progress" in replies[0].text and all("refresh" in each.headers for each in replies)


@pytest.mark.parametrize("page", ["standings", "replay"])
def test_a_long_page_is_the_same_from_the_worker_and_keeps_to_its_role(served, monkeypatch, page):
    game = served.game(*HAND, "Hand", "Ada has: 9D 4H", "Bo: 3S", players=["Ada", "Bo"])
    clients = served.recorder, served.watcher
    quick = [client.get(f"/club/{page}", params={"game": game}).text for client in clients]
    monkeypatch.setattr(club, "QUICK_HANDS", 0)
    monkeypatch.setattr(club, "QUICK_EVENTS", 0)
    monkeypatch.setattr(club, "LONG_PAGES", worker := Worker())
    assert awaited(served.recorder, f"/club/{page}", game=game).text == quick[0]
    ((_, version),) = worker._jobs
    assert awaited(served.watcher, f"/club/{page}", game=game, of=version).text == quick[1]


def test_a_watcher_goes_round_the_club_under_its_policy_and_back_to_the_table(served, phone):
    game = served.game("Bo: 3S", "Gap", "Winner: Bo", players=[MARKUP, "Bo"], id="a <b>?#")
    page = phone("/club", role="watch", width=320)

    def follow(name):
        page.get_by_role("link", name=name).first.click()
        page.wait_for_load_state()
        assert page.locator("form, i:text('Ada')").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 320

    follow("Standings")
    follow(MARKUP)
    assert page.inner_text("h1") == MARKUP
    for name in ("Evenings", "1 hand", "Audit", "Replay"):
        follow(name)
    page.get_by_role("button", name="Next move").click()
    assert page.inner_text(".position").startswith("1.1")
    page.get_by_role("link", name="The table").click()
    page.wait_for_url(f"http://{NAME}:{served.port}/#/g/*")
    assert page.evaluate("decodeURIComponent(location.hash)") == f"#/g/{game}"
