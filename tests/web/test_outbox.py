"""In Chromium: what is entered waits on the phone, and is stored exactly once."""

import os
import subprocess
import sys

import pytest

from tests.stores import moves_of
from tests.tables import ROOT
from tests.web.troubles import full_disk

expect = pytest.importorskip("playwright.sync_api").expect


def opened(page, game):
    page.evaluate(
        """async (game) => {
          const {seen} = await import("/static/live.js");
          while (!seen(game)) await new Promise((go) => setTimeout(go, 10));
        }""",
        game,
    )
    return page


def enter(page, game, *lines, wait=True):
    """The statuses that the lines get."""
    return page.evaluate(
        """async ([game, lines, wait]) => {
          const {send} = await import("/static/outbox.js"), statuses = [];
          for (const line of lines) {
            const outcome = send(game, [line], {label: line.slice(0, 30)});
            if (wait) statuses.push((await outcome).status);
          }
          return statuses;
        }""",
        [game, lines, wait],
    )


def cut(page):
    page.context.route("**/lines", lambda route: route.abort())


def mend(page):
    page.context.unroute("**/lines")


def all_saved(page):
    expect(page.locator(".unsaved")).to_be_hidden(timeout=15_000)


def test_moves_wait_through_a_reload_and_a_second_tab_and_can_be_undone(phone, served, store):
    game = served.game("Ada: 3")
    page = opened(phone(f"#/g/{game}"), game)
    assert not page.evaluate("isSecureContext")
    cut(page)
    lines = ("Bo: 4", "undo", "Bo: 9", "Cam: 5", "Dag: 2", "undo")
    statuses = ["waiting", "dropped", "waiting", "waiting", "waiting", "dropped"]
    assert enter(page, game, *lines) == statuses
    page.reload()
    second = page.context.new_page()
    second.goto(page.url)
    for tab in (page, second):
        expect(tab.locator(".unsaved")).to_contain_text("Not yet savedCam: 5")
    store.note(game, "tea")  # which costs no question
    mend(page)
    all_saved(second)
    all_saved(page)
    assert moves_of(store, game) == "0 3?; 1 9?; 2 5?"
    assert store.load(game).events[-1].type == "play"  # the foul is left open


def test_a_conflict_with_what_another_tab_turns_out_to_have_sent_is_dropped(phone, served, store):
    game = served.game("Ada: 3")
    page = opened(phone(f"#/g/{game}"), game)
    before = store.load(game).seqs[-1]
    cut(page)
    enter(page, game, "Cam: 9")
    body = {"id": "other-tab", "after": before, "line": "Bo: 4"}
    seq = served.recorder.post(f"/api/games/{game}/lines", json=body).json()["seq"]
    mend(page)
    expect(page.get_by_role("dialog")).to_contain_text("Bo")
    # The other tab's note of what it sent arrives late.
    second = page.context.new_page()
    second.goto(page.url.partition("#")[0] + "static/outbox.css")
    step = f"tretten.passed.{before}.{game}", f'{{"to": {seq}, "at": 9e15}}'
    second.evaluate("(step) => localStorage.setItem(...step)", step)
    all_saved(page)
    assert moves_of(store, game) == "0 3?; 1 4?; 2 9?"


def test_a_move_whose_reply_was_lost_is_stored_once_and_can_still_be_undone(phone, served, store):
    game = served.game("Ada: 3")
    page = opened(phone(f"#/g/{game}"), game)

    def lose_reply(route):
        served.recorder.post(f"/api/games/{game}/lines", json=route.request.post_data_json)
        route.abort()

    page.context.route("**/lines", lose_reply)
    assert enter(page, game, "Bo: 4") == ["waiting"]
    assert moves_of(store, game) == "0 3?; 1 4?"
    page.get_by_role("button", name="Undo the last that is not yet saved").click()
    enter(page, game, "Bo: 5")
    store.note(game, "tea")  # an undo leaves that, so it costs no question
    mend(page)
    all_saved(page)
    assert moves_of(store, game) == "0 3?; 1 5?"


def test_the_person_chooses_after_a_foul_a_conflict_and_a_refusal(phone, served, store):
    game = served.game("Ada: 3", "Bo: 9")
    page = opened(phone(f"#/g/{game}"), game)
    sheet = page.get_by_role("dialog")
    enter(page, game, "Cam: 4", wait=False)
    expect(sheet).to_contain_text("does not beat")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Not yet saved", exact=False).first.click()
    sheet.get_by_role("button", name="It was taken back").click()
    all_saved(page)

    cut(page)
    enter(page, game, "Cam: J", "Zed: <b>Q", "Dag: K")
    served.send(game, "Cam: J")
    mend(page)
    expect(sheet.locator("section")).to_have_text(
        ["Saved meanwhileCam: J", "On this phoneCam: JZed: <b>QDag: K"]
    )
    sheet.get_by_role("button", name="Drop only Cam: J").click()
    sheet.get_by_role("button", name="Add mine after theirs").click()
    expect(sheet).to_contain_text("Not recorded")
    sheet.get_by_role("button", name="Drop only Zed").click()
    all_saved(page)
    assert moves_of(store, game) == "0 3?; 1 9?; 2 4?!; 2 J?; 3 K?"


def test_a_full_disk_and_a_stopped_server_are_said_and_the_move_is_kept(phone, served, store):
    game = served.game("Ada: 3")
    page = opened(phone(f"#/g/{game}"), game)
    with full_disk(served):
        assert enter(page, game, "Bo: 4 # " + "long " * 1900) == ["waiting"]
        expect(page.locator(".unsaved")).to_contain_text("the disk is full")
    all_saved(page)
    served.stop()
    expect(page.locator(".unsaved")).to_have_text("No connection. Trying again…")
    store.note(game, "tea")
    served.start()
    all_saved(page)
    seen = page.evaluate("async (game) => (await import('/static/live.js')).seen(game)", game)
    assert seen == store.load(game).seqs[-1]
    assert moves_of(store, game) == "0 3?; 1 4?"


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_a_short_run_of_repeats_delays_and_kills(browser):
    command = [sys.executable, ROOT / "benchmarks" / "bad_connection.py", "--kills", "2"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert ran.returncode == 0, ran.stderr
    counts = dict(line.rsplit(maxsplit=1) for line in ran.stdout.splitlines())
    assert int(counts["moves entered, each stored once"]) > 0
