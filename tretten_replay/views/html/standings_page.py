"""Standings as a page, with the ratings over time."""

from tretten_replay.analysis.standings import Standings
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
_DATES_SHOWN = 3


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
    dated = sorted({(p.hands, p.date) for points in histories.values() for p in points if p.date})
    labels = {}
    if len({date for _, date in dated}) > 1:
        first, span = dated[0][0], dated[-1][0] - dated[0][0]
        for tick in range(_DATES_SHOWN):
            spot = first + span * tick / (_DATES_SHOWN - 1)
            hands, date = next(point for point in dated if point[0] >= spot)
            labels[hands] = date
    return render(
        "standings.html",
        title=players[0].player if alone else "Standings",
        facts=facts(standings, alone),
        left_out=left_out(standings),
        ranking=ranking(players),
        verdicts=verdicts(standings, alone),
        details=details(players, alone),
        lines=lines,
        labels=labels,
        fewer=len(shown) if len(shown) < len(players) else None,
    )
