"""Standings in a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from tretten_replay.analysis.standings.results import Standings
from tretten_replay.text.message import Message
from tretten_replay.views import standings as wording
from tretten_replay.views.grid import Grid
from tretten_replay.views.seal import ALARM
from tretten_replay.views.terminal.grids import fitted_grid
from tretten_replay.views.terminal.styles import DOUBT, HEADING, QUIET, dotted, words


def standings_view(standings: Standings, alone: bool, width: int) -> Iterator[RenderableType]:
    """`alone` is for the standings of one chosen player."""
    players = standings.players
    people = [each.player for each in players]
    people += [met.opponent for met in players[0].head_to_head] if alone else []
    yield from (words(alarm, ALARM) for alarm in wording.seal_alarms(standings.broken_seals))
    yield from (words(warning, DOUBT) for warning in wording.warnings(standings))
    title = words(players[0].player if alone else wording.TITLE, HEADING)
    yield dotted([title, *wording.facts(standings, alone)])
    if standings.left_out:
        yield words(Message("Left out: {hands}.", hands=wording.left_out(standings)), QUIET)
    for grid, verdicts in wording.leading(standings, alone):
        yield from _grid(grid, people, width)
        if verdicts:
            yield Text()
            yield from map(words, verdicts)
    for grid in wording.details(players, alone):
        yield from _grid(grid, people, width)


def _grid(grid: Grid, people: Sequence[str], width: int) -> Iterator[RenderableType]:
    yield Text()
    yield words(grid.title, HEADING)
    yield fitted_grid(grid, people, width)
    if grid.legend:
        yield words(grid.legend, QUIET)
