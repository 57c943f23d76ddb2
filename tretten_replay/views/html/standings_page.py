"""Standings as a page, with the ratings over time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from tretten_replay.analysis.standings.results import RatingPoint, Standings
from tretten_replay.game.names import unaccented
from tretten_replay.text.message import Message
from tretten_replay.text.words import date_in_figures
from tretten_replay.views import standings as wording
from tretten_replay.views.html.pages import render

_LINES_SHOWN = 8
_LABELS_AT = (0, 0.45, 1)  # of the width; the last label ends at its place, the others are centred


def standings_page(
    standings: Standings, alone: bool, own_page: Callable[[str], str] | None = None
) -> str:
    """`alone` is for one chosen player. Otherwise each has a part, or else an `own_page`."""
    players = standings.players
    shown = {
        p.player: standings.history[p.player] for p in wording.most_active(players, _LINES_SHOWN)
    }
    by_name = sorted(players, key=lambda each: unaccented(each.player))
    return render(
        "standings.html",
        title=players[0].player if alone else wording.TITLE,
        alone=alone,
        own_page=own_page,
        alarms=wording.seal_alarms(standings.broken_seals),
        warnings=wording.warnings(standings),
        facts=wording.facts(standings, alone),
        left_out=wording.left_out(standings),
        leading=wording.leading(standings, alone),
        details=wording.details(players, alone),
        lines={name: list(_level_while_away(points)) for name, points in shown.items()},
        labels=_date_labels([point for points in shown.values() for point in points]),
        fewer=len(shown) if len(shown) < len(players) else None,
        anchors={} if alone else {p.player: f"player-{n}" for n, p in enumerate(by_name, 1)},
        people=[(each, wording.verdicts_on(each), wording.opponents(each)) for each in by_name],
        own_lines={
            name: [(point.own_hands, point.rating) for point in points]
            for name, points in standings.history.items()
        },
    )


def _level_while_away(points: Sequence[RatingPoint]) -> Iterator[tuple[int, float]]:
    yield points[0].hands, points[0].rating
    for before, point in pairwise(points):
        back = point.hands - (point.own_hands - before.own_hands)
        if back > before.hands:
            yield back, before.rating
        yield point.hands, point.rating


def _date_labels(points: list[RatingPoint]) -> dict[float, str]:
    """None within one day, where the hands are numbered instead."""
    if len({point.date for point in points}) == 1:
        return {}
    points = sorted(points, key=lambda point: (point.hands, point.date or ""))
    first, span = points[0].hands, points[-1].hands - points[0].hands
    spots = [first + span * share for share in _LABELS_AT]
    days = {at: next(p.date for p in points if p.hands >= at) for at in spots}
    return {at: date_in_figures(day) if day else Message("undated") for at, day in days.items()}
