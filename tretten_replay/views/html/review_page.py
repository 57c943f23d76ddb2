"""A review as a page: beside the replay for one game, and as a report for several."""

from collections import defaultdict
from collections.abc import Sequence

from tretten_replay.analysis.decisions.habits import Summary
from tretten_replay.analysis.decisions.reviews import HandReview
from tretten_replay.game.replay import Replay
from tretten_replay.views import review_words as wording
from tretten_replay.views.html.pages import render
from tretten_replay.views.html.replay_page import replay_page
from tretten_replay.views.remarks import Remark

Point = tuple[int, float]


def review_page(reviews: Sequence[HandReview], only_game: Replay | None, player: str | None) -> str:
    context = {
        "reviews": reviews,
        "summary": Summary(*reviews),
        "player": player,
        "wording": wording,
        "lines_of": _lines,
        "marks_of": _marks,
    }
    if only_game is None:
        return render("reviews.html", **context)
    hands = [only_game.hand(review.hand) for review in reviews]
    return replay_page(
        only_game,
        viewer=None,
        at=None,
        hands=hands,
        remarks=_remarks(reviews),
        template="review.html",
        **context,
    )


def _lines(review: HandReview) -> dict[str, list[Point]]:
    lines: dict[str, list[Point]] = {player.player: [] for player in review.players}
    for each in review.chances:
        lines[review.name_of(each.seat)].append((each.move, 100 * each.chance))
    return {name: line for name, line in lines.items() if line}


def _marks(review: HandReview) -> list[tuple[int, float, str]]:
    return [
        (each.move, 100 * each.chance_played, f"{review.hand}.{each.move}: {each.grade}")
        for each in review.decisions
        if each.grade
    ]


def _remarks(reviews: Sequence[HandReview]) -> dict[tuple[int, int], list[Remark]]:
    remarks = defaultdict(list)
    for review in reviews:
        for each in review.decisions:
            if each.grade:
                text = f"{each.grade.capitalize()}: {each.reason}. {wording.better_words(each)}"
                remarks[review.hand, each.move].append(Remark("advice", text))
        for missed in review.missed_wins:
            text = (
                f"In hindsight: with open cards, {wording.move_words(missed.winning)} forces a win"
            )
            remarks[review.hand, missed.move].append(Remark("note", text))
    return remarks
