"""Standings in a terminal."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tretten_replay.analysis.standings import Standings
from tretten_replay.views.plain import safe
from tretten_replay.views.standings_text import Grid, details, facts, left_out, ranking, verdicts
from tretten_replay.views.styles import HEADING, QUIET, joined, words

_GAP = 2
_SHORTEST_NAME = 6
_MARKS = ("*", "?")


def standings_view(standings: Standings, alone: bool, width: int) -> Iterator[RenderableType]:
    """`alone` is for the standings of one chosen player."""
    players = standings.players
    title = words(players[0].player if alone else "Standings", HEADING)
    yield joined([title, *facts(standings, alone)])
    if standings.left_out:
        yield words(f"Left out: {left_out(standings)}.", QUIET)
    yield Text()
    yield from _grid(ranking(players), width)
    yield Text()
    yield from map(words, verdicts(standings, alone))
    for grid in details(players, alone):
        yield Text()
        yield Text(grid.title, HEADING)
        yield from _grid(grid, width)


def _grid(grid: Grid, width: int) -> Iterator[RenderableType]:
    names, *figures = zip(*grid.rows, strict=True)
    columns = [_aligned(column) for column in figures]
    headings = [safe(heading) for heading in grid.headings]
    least = [_SHORTEST_NAME, *(max(map(len, column)) for column in columns)]
    wanted = [max(cell_len(safe(name)) for name in (headings[0], *names))]
    wanted += [
        max(cell_len(heading), n) for heading, n in zip(headings[1:], least[1:], strict=True)
    ]
    # Long names give way, the longest first; a figure never does.
    while sum(wanted) + _GAP * len(columns) >= width:  # one to spare, for ± shown as +-
        spare = [(n, index) for index, n in enumerate(wanted) if n > max(least[index], 3)]
        if not spare:
            break
        wanted[max(spare)[1]] -= 1
    table = Table(box=None, padding=(0, _GAP, 0, 0), pad_edge=False, header_style=QUIET)
    for index, (heading, size) in enumerate(zip(headings, wanted, strict=True)):
        padding = " " * (size - cell_len(heading)) if index else ""
        table.add_column(Text(padding + heading), width=size, no_wrap=True)
    for name, *cells in zip(names, *columns, strict=True):
        # Padded here, since Rich would drop the spaces that `_aligned` puts at the end.
        padded = map(str.rjust, cells, wanted[1:])
        table.add_row(words(name), *(Text(cell, HEADING if "*" in cell else "") for cell in padded))
    yield table
    if grid.legend:
        yield Text(grid.legend, QUIET)


def _aligned(column: tuple[str, ...]) -> list[str]:
    """Digits stay under one another when only some cells have a mark."""
    if not any(cell.endswith(_MARKS) for cell in column):
        return list(column)
    return [cell if cell.endswith(_MARKS) else f"{cell} " for cell in column]
