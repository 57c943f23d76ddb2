"""A review as a page: beside the replay for one game, and as a report for several."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from tretten_replay.analysis.review.results import HandReview, ReviewTotals
from tretten_replay.game.record.replay import Replay
from tretten_replay.text.message import Message, joined
from tretten_replay.views import review as wording
from tretten_replay.views.html.charts import Point
from tretten_replay.views.html.pages import render
from tretten_replay.views.html.replay_page import WIDE_NAME, replay_page
from tretten_replay.views.remarks import Remark
from tretten_replay.views.short_names import short_forms


def review_page(
    reviews: Sequence[HandReview],
    only_game: Replay | None,
    player: str | None,
    alarms: Sequence[str] = (),
    warnings: Sequence[str] = (),
) -> str:
    """`alarms` are broken seals, and `warnings` whatever else bears on the figures."""
    totals = ReviewTotals(*reviews)
    short = short_forms(tuple(totals.people), WIDE_NAME)
    context = {
        "reviews": reviews,
        "totals": totals,
        "short": short,
        "unreviewed": [short[name] for name, own in totals.people.items() if not own.decisions],
        "alarms": alarms,
        "warnings": warnings,
        "player": player,
        "wording": wording,
        "lines_of": partial(_lines, short),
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


def _lines(short: Mapping[str, str], review: HandReview) -> dict[str, list[Point]]:
    lines: dict[str, list[Point]] = {player.player: [] for player in review.players}
    for each in review.chances:
        lines[review.name_of(each.seat)].append((each.move, 100 * each.chance))
    return {short[name]: line for name, line in lines.items() if line}


def _marks(review: HandReview) -> list[tuple[int, float, str]]:
    return [
        (
            each.move,
            100 * each.chance_played,
            joined(": ", [f"{review.hand}.{each.move}", wording.GRADES[each.grade]]),
        )
        for each in review.decisions
        if each.grade and not each.someone_out
    ]


def _remarks(reviews: Sequence[HandReview]) -> dict[tuple[int, int], list[Remark]]:
    remarks = defaultdict(list)
    for review in reviews:
        for each in review.decisions:
            if each.grade:
                grade, better = wording.GRADE_TITLES[each.grade], wording.better_words(each)
                named = wording.verdict_words(each, review.name_of(each.seat))
                held = wording.held_words(each)
                text = joined(". ", [joined(": ", [grade, each.reason]), held, better])
                advice = Remark("advice", text, joined(". ", [grade, named, held, better]))
                remarks[review.hand, each.move].append(advice)
        for missed in review.missed_wins:
            words = Message("In hindsight: with open cards, {winning} forces a win")
            note = Remark("note", words.fill(winning=wording.move_words(missed.winning)))
            remarks[review.hand, missed.move].append(note)
    return remarks
