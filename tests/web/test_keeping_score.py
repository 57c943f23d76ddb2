"""Tonight, the score and a result, tapped through as a table would."""

from functools import partial

import pytest

from tests.web.serving import PLAYERS
from tretten_replay import replay, score

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

PLACES = {"preset": "mien-nam", "scoring": {"preset": "places", "stake": 5, "unit": "kr"}}
AWKWARD = ("<b>O'Hara</b>", "constructor", "Hand", 'Li, "{who}"')


def tap(page, *labels):
    """In the sheet, if one is open."""
    for label in labels:
        within = page.locator("dialog[open], main:not(:has(~ dialog[open]))").last
        within.get_by_role("button", name=label, exact=True).click()


@pytest.fixture
def phone(phone):
    return partial(phone, reduced_motion="reduce")


def saved(page, hands):
    expect(page.locator(".hands tbody tr")).to_have_count(hands)


def points(store, game="last"):
    return [list(hand.points.values()) for hand in score(store.load(game)).hands]


def test_a_new_table_is_set_and_then_ready_in_one_tap(phone, store):
    page = phone()
    tap(page, "Start the game")
    expect(page.locator("#toast")).to_have_text("It takes two to play.")
    page.get_by_label("A new name").fill("Lan, Minh ,  Tú, lan, Vy")
    tap(page, "Add", "Move Tú up", "Remove Lan", "Add Lan")
    page.get_by_role("button", name="How do you play?").click()
    page.get_by_role("button", name="for places").click()
    page.get_by_role("button", name="What is a point worth?").click()
    page.get_by_role("textbox", name="What is a point worth?").fill("lots")
    tap(page, "Save")
    expect(page.locator("#toast")).to_contain_text("lots")
    page.get_by_role("textbox", name="What is a point worth?").fill("1.000đ")
    tap(page, "Save")
    page.get_by_role("button", name="When does the evening end?").click()
    page.keyboard.type("2\n")
    expect(page.locator(".settings")).to_contain_text("When someone reaches 2")
    tap(page, "Start the game", "Vy", "Lan", "Tú", "Save")
    expect(page.locator(".reached")).to_contain_text("Vy has reached 2")
    expect(page.locator(".settling")).to_contain_text("Minh pays Vy 2,000 đ")
    first = store.load("last")
    assert (first.players, first.rules.preset) == (("Tú", "Minh", "Vy", "Lan"), "mien-nam")

    page.get_by_role("link", name="Tonight").click()
    tap(page, "Start the game")
    expect(page.get_by_text("No hand is finished yet.")).to_be_visible()
    second = store.load("last")
    assert second.id != first.id
    assert (second.players, second.rules.options) == (first.players, first.rules.options)


def test_places_take_four_taps_and_a_watcher_follows(served, phone, store):
    game = served.game(rules=PLACES)
    page, watcher = phone(), phone(role="watch")
    page.get_by_role("link", name="Carry on").click()
    tap(page, "Cam", "Ada", "Dag")
    expect(page.locator(".gain")).to_have_text(["+2", "+1", "-1", "-2"])
    assert points(store) == []
    tap(page, "Save")
    expect(watcher.locator(".leads bdi")).to_have_text("Cam")
    expect(watcher.locator("header")).to_contain_text("Bo deals")
    assert points(store, game) == [[1, -2, 2, -1]]
    tap(watcher, "Hand 1")
    expect(watcher.locator("dialog")).to_contain_text("Cam gets 2: 1st place")
    expect(watcher.locator(".dock").or_(watcher.get_by_text("Mend"))).to_have_count(0)

    tap(page, "Cam", "Ada", "Dag", "Dag ties with Ada", "Save")
    saved(page, 2)
    assert points(store)[1] == [0, -2, 2, 0]
    tap(page, "Undo")
    saved(page, 1)
    tap(page, "Players", "Remove Bo")
    page.get_by_label("A new name").fill("Olav")
    tap(page, "Save", "Olav", "Ada", "Cam", "Save")
    expect(page.locator(".board li", has_text="Bo")).to_contain_text("Not at the table")
    saved(page, 2)
    assert score(store.load(game)).totals == {"Ada": 2, "Bo": -2, "Cam": 1, "Dag": -3, "Olav": 2}


def test_all_else_that_scores_is_entered_and_mended_whatever_the_names(served, phone, store):
    a, b, c, d = AWKWARD
    game = served.game(players=AWKWARD, rules=PLACES)
    page = phone(f"#/g/{game}", width=320, height=568)
    tap(page, a, "Frozen", d, b, "Chop", a, b, "a red 2", "a quad", "Add a red 2, a quad")
    tap(page, "Leftovers", c, "a black 2", "Add a black 2", "Payment", b, c)
    page.keyboard.type("0,5\n")
    tap(page, "Save")
    saved(page, 1)
    tap(page, "More", "Instant win", c, "Save")
    saved(page, 2)
    assert points(store) == [[10, -4.5, -1.5, -4], [-4, -4, 12, -4]]
    expect(page.locator(".board bdi").first).to_have_text(c)
    expect(page.locator(".board bdi").nth(1)).to_have_text(a)

    tap(page, "Hand 1", "Mend")
    page.locator(".noted", has_text="chops").get_by_role("button").click()
    tap(page, a, a, "Pays for all", c)
    expect(page.locator(".gain")).to_have_text(["+4.5", "-4.5", "0", "0"])
    assert points(store)[0] == [10, -4.5, -1.5, -4]
    tap(page, "Save")
    expect(page.locator(".hands tbody tr").last).to_contain_text("+4.5")
    assert points(store) == [[0, 4.5, -4.5, 0], [-4, -4, 12, -4]]
    tap(page, "Undo")
    expect(page.locator(".hands tbody tr").last).to_contain_text("+10")
    tap(page, "Hand 1", "Mend", "Delete the hand")
    saved(page, 1)
    assert points(store) == [[-4, -4, 12, -4]]


def test_cards_left_and_points_go_by_the_number_pad(served, phone, store):
    page = phone(f"#/g/{served.game(rules='dem-la')}")
    tap(page, "Bo", "4", "12", "Back", "11", "Not known", "Save")
    expect(page.locator(".asks")).to_contain_text("Cards left for Dag?")
    assert points(store) == [[-4, 15, -11, 0]]
    tap(page, "Enter it", "2", "Save")
    expect(page.locator(".hands tbody")).to_contain_text("+17")
    tap(page, "More", "Points", "1", "2", "Next", "Change the sign", "9", "Next", "3")
    tap(page, "Change the sign", "Save")
    saved(page, 2)
    assert points(store) == [[-4, 17, -11, -2], [12, -9, -3, 0]]


def test_a_hand_begun_by_moves_is_finished_by_its_result(served, phone, store):
    game = served.game("Ada: 3S", "Bo: 2", "Cam: 5555", rules=PLACES)
    page = phone(f"#/g/{game}")
    tap(page, "Dag", "Cam", "Bo", "Save")
    expect(page.locator(".asks")).to_contain_text("Red or black, the 2 that Cam chopped?")
    tap(page, "A red 2")
    expect(page.locator(".asks")).to_contain_text("Is Ada left with")
    tap(page, "Nothing")
    expect(page.locator(".asks")).to_have_count(0)
    assert points(store) == [[-2, -3, 3, 2]]
    result = replay(store.load(game))
    assert (result.hands[0].moves, list(result.findings)) == (3, [])


def test_results_are_entered_without_a_connection(served, phone, store):
    page = phone(f"#/g/{served.game(rules=PLACES)}")
    expect(page.locator(".tiles")).to_be_visible()
    expect(page.locator("nav [aria-current]")).to_have_text("Score")
    served.stop()
    for _ in range(2):
        tap(page, *PLAYERS[:3])
        expect(page.get_by_text("The points will show when")).to_be_visible()
        tap(page, "Save")
        expect(page.locator("main.score")).to_be_visible()
    served.start()
    saved(page, 2)
    assert points(store) == [[2, 1, -1, -2]] * 2


def test_a_hand_that_another_phone_has_saved_is_not_saved_twice(served, phone, store):
    game = served.game(rules=PLACES)
    page = phone(f"#/g/{game}")
    tap(page, "Ada", "Bo")
    served.send(game, "Order: Ada, Bo, Cam, Dag")
    expect(page.locator("h1")).to_have_text("Hand 2")
    tap(page, "Cam", "Save")
    expect(page.locator("dialog")).to_contain_text("Someone else got there first")
    assert points(store) == [[2, 1, -1, -2]]


def test_a_keyboard_keeps_its_place(served, phone):
    page = phone(f"#/g/{served.game(rules=PLACES)}")
    expect(page).to_have_title("Score · Tretten")
    for label in ("Cam", "Ada", "Dag", "Save"):
        page.get_by_role("button", name=label, exact=True).press("Enter")
    saved(page, 1)
    expect(page.locator(".tiles button").first).to_be_focused()
    page.get_by_role("button", name="Players").press("Enter")
    for label in ("Remove Bo", "Add Bo", "Move Cam up"):
        page.get_by_role("button", name=label).press("Enter")
        expect(page.locator("dialog :focus")).to_have_count(1)
    served.send(page.url.rpartition("/")[2], "Order: Ada, Bo, Cam, Dag")
    saved(page, 2)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Players")).to_be_focused()


def test_a_large_family_is_told_apart_on_the_smallest_phone(served, phone):
    given = ("Thảo", "Linh", "Lan", "Mai", "Vy", "Hà", "Nga", "Anh")
    family = [f"Nguyễn Thị {name}" for name in given]
    game = served.game(f"Order: {', '.join(family)}", players=family, rules=PLACES)
    page = phone(f"#/g/{game}", width=320, height=568)
    expect(page.locator(".tiles bdi")).to_have_text(list(given))
    tap(page, "Players")
    expect(page.get_by_role("button", name="Save")).to_be_in_viewport(ratio=1)
    tap(page, "Close", "Hand 1", "Mend")
    expect(page.locator(".dock h2")).to_have_text("Tap what is wrong")
    is_whole = "names => names.map(name => name.scrollWidth <= name.clientWidth)"
    assert page.locator(".finish bdi").evaluate_all(is_whole) == [True] * 8
    tap(page, family[0])
    expect(page.locator(".dock h2")).to_have_text("Ready to save")


def test_saving_the_stake_as_it_is_shown_keeps_it(served, phone):
    scoring = {"preset": "places", "stake": 2.125, "unit": "kr"}
    served.game(players=["Ada", "Bo"], rules={"preset": "mien-nam", "scoring": scoring})
    page = phone("#/tonight")
    page.locator("[data-key=stake_question]").click()
    with page.expect_response("**/api/tonight/setting") as reply:
        page.get_by_role("button", name="Save").click()
    assert (
        scoring.items() - {("preset", "places")} <= reply.value.json()["rules"]["scoring"].items()
    )
