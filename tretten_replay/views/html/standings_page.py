"""Standings as a page, with the ratings over time."""

from tretten_replay.analysis.standings import RatingPoint, Standings
from tretten_replay.views.html.pages import render
from tretten_replay.views.standings_text import (
    details,
    facts,
    left_out,
    most_active,
    ranking,
    verdicts,
)

_LINES_SHOWN = 8
_LABELS_AT = (0, 0.45, 1)  # of the width; the last label ends at its place, the others are centred


def standings_page(standings: Standings, alone: bool) -> str:
    """`alone` is for the standings of one chosen player."""
    players = standings.players
    shown = most_active(players, _LINES_SHOWN)
    histories = {each.player: standings.history[each.player] for each in shown}
    lines = {name: [(p.hands, p.rating) for p in points] for name, points in histories.items()}
    if alone:
        (points,) = histories.values()
        lines["plus its error"] = [(p.hands, p.rating + p.error) for p in points]
        lines["less its error"] = [(p.hands, p.rating - p.error) for p in points]
    return render(
        "standings.html",
        title=players[0].player if alone else "Standings",
        facts=facts(standings, alone),
        left_out=left_out(standings),
        ranking=ranking(players),
        verdicts=verdicts(standings, alone),
        details=details(players, alone),
        lines=lines,
        labels=_date_labels([p for points in histories.values() for p in points]),
        fewer=len(shown) if len(shown) < len(players) else None,
    )


def _date_labels(points: list[RatingPoint]) -> dict[float, str]:
    """None within one day, where the hands are numbered instead."""
    if len({point.date for point in points}) == 1:
        return {}
    points = sorted(points, key=lambda point: (point.hands, point.date or ""))
    first, span = points[0].hands, points[-1].hands - points[0].hands
    spots = [first + span * share for share in _LABELS_AT]
    return {at: next(p.date for p in points if p.hands >= at) or "undated" for at in spots}
