import pytest

from tests.web.touring import Guide
from tretten_replay.web import advice


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"cards": ""}, "name the cards in your hand"),
        ({"cards": "4 " * 101}, "at most 200 characters"),
        ({"cards": "4 4 4 4 4"}, "only 4 can be in play"),
        ({"left": "1," * 8}, "1 to 7 opponents"),
        ({"left": "99"}, "not 99"),
        ({"on": "<b>"}, "<b>"),
    ],
)
def test_a_refusal_starts_no_work(served, monkeypatch, given, words):
    monkeypatch.setattr(advice, "_ADVISER", None)
    reply = served.watcher.get("/api/advice", params={"cards": "4", "left": "3"} | given)
    assert reply.status_code == 422 and words in reply.json()["detail"]


def test_a_busy_server_says_so(served, monkeypatch):
    monkeypatch.setattr("tretten_replay.web.worker.MOST_JOBS", 0)
    reply = served.watcher.get("/api/advice", params={"cards": "5 6", "left": "3"})
    assert reply.status_code == 503 and "try again" in reply.json()["detail"]


def test_a_watcher_gets_advice_by_the_games_scoring_and_by_none_of_its_cards(served, phone):
    game = served.game("Ada has: 3S 2H", "Ada: 3S", players=["Ada", "Bo"], rules="mien-nam")
    guide = Guide(phone(f"#/g/{game}", role="watch", width=360, height=640))
    guide.tap("advice", "[data-key='4']", "[data-key='2']", "[data-key='♥']")
    guide.tap(".tray[data-key=on]", "[data-key=K]")
    guide.find("[data-key=opponents]").select_option("1")
    guide.find("[data-key='left 0']").select_option("1")
    guide.tap("advice_ask", then=".options li")
    best, passing = guide.page.locator(".options ol li").all_inner_texts()
    assert best.startswith("2♥") and "Risks being caught with the 2♥" in passing
