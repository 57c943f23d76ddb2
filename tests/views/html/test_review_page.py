import pytest

from tests.tables import FIXTURES, events_of, game_of, log_text
from tests.views.games import crowded_events
from tests.views.html.test_replay_page import position, wait_for_position
from tests.views.html.test_verdicts_on_the_table import calls, in_view, marked_seats
from tretten_replay import analyse, replay
from tretten_replay.game.cards import spell
from tretten_replay.views.html.review_page import review_page

CLEAN = FIXTURES / "clean.jsonl"


@pytest.fixture(scope="module")
def reviewed():
    game = game_of(crowded_events(2))
    (review,) = analyse(game, samples=400)
    graded = [each for each in review.decisions if each.grade]
    assert len(graded) > 3
    return review_page([review], replay(game), None), graded


def test_it_opens_with_each_players_worst_moves_and_their_cost(opened, reviewed):
    source, graded = reviewed
    page = opened(source, width=320)
    assert in_view(page, ".worst li")
    assert len(set(page.locator(".worst h3").all_text_contents())) == 2
    for seat, section in enumerate(page.locator(".people section").all()):
        worst = sorted((d for d in graded if d.seat == seat), key=lambda d: -d.loss)[:3]
        for item, each in zip(section.locator("li").all_inner_texts(), worst, strict=True):
            assert item.split()[0] == f"1.{each.move}"
            assert f"It cost {100 * each.loss:.0f} percentage points" in item
            facing = f"with {spell(*each.table)} to beat" if each.table else "on the lead"
            assert item.replace("\ufe0e", "").endswith(f"Held: {spell(*each.held)}, {facing}")
    page.locator(".worst a").last.click()
    wait_for_position(page, f"1.{worst[-1].move}")
    assert in_view(page, ".call")


def test_next_mistake_visits_each_and_goes_round(opened, reviewed):
    source, graded = reviewed
    page = opened(source, width=390)
    for each in [*graded, graded[0]]:
        page.get_by_role("button", name="Next mistake").click()
        assert (position(page), marked_seats(page)) == (f"1.{each.move}", [each.seat])
        assert each.grade.capitalize() in calls(page)[0] and in_view(page, ".call")
    page.keyboard.press("Shift+M")
    assert position(page) == f"1.{graded[-1].move}"
    assert page.get_by_role("button", name="Next finding").is_hidden()


@pytest.mark.parametrize(
    ("other", "warning"),
    [
        ("{\n", "Left out, since it cannot be read: <stdin>:1"),
        (CLEAN.read_text(encoding="utf-8"), "2 games have the id clean. Each of them is counted."),
        (
            log_text([{"type": "game_started", "format": 1, "id": "x", "players": ["ADA", "Bo"]}]),
            "Ada and ADA count as different people",
        ),
    ],
    ids=["unreadable", "doubled", "two spellings"],
)
def test_what_bears_on_the_figures_is_said_above_them(opened, tretten, other, warning):
    arguments = "--player", "Ada", "--samples", 1, "--jobs", 1, "--html", "-"
    page = opened(tretten("analyse", CLEAN, "-", *arguments, input=other).stdout, width=320)
    assert page.locator(".warning").inner_text().startswith(warning) and in_view(page, ".warning")


@pytest.mark.parametrize(
    ("known", "said", "parts"),
    [
        ([], "No decision could be reviewed.", 0),
        ([0], "No decision could be reviewed for Bjørn, Cam and Đông.", 1),
    ],
)
def test_those_with_nothing_to_review_are_named_once(opened, known, said, parts):
    held = ["3S", "3H", "4C", "5D", "6S", "7H", "8C", "9D", "10S", "JH", "QC", "KD", "AS"]
    shown = ({"type": "reveal", "seat": seat, "cards": held} for seat in known)
    game = game_of(events_of(*shown, "0 3S; 1 4S"))
    page = opened(review_page(list(analyse(game, samples=1)), replay(game), None))
    assert page.get_by_text("No decision could").all_inner_texts() == [said]
    assert page.locator(".worst h3").count() == parts
