"""A grid in a terminal. The layouts differ in what gives way when it is too wide."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.table import Table
from rich.text import Text

from tretten_replay.text.safe import safe
from tretten_replay.views.grid import Grid, Marked, as_said
from tretten_replay.views.short_names import short_forms
from tretten_replay.views.terminal.styles import HEADING, QUIET, words

_GAP = "  "
_SHORTEST_NAME = 6
_LEAST_FOR_THE_LAST = 10


def wrapped_grid(grid: Grid, *, aside: bool = False) -> Table:
    """Figures after names that are short already. An `aside` is indented, with quiet headings."""
    grid = as_said(grid)
    padding, style = ((0, 0, 0, 2), QUIET) if aside else ((0, 1, 0, 1), HEADING)
    table = Table(box=None, padding=padding, pad_edge=aside, header_style=style)
    table.add_column(grid.headings[0], no_wrap=not aside)
    for heading in grid.headings[1:]:
        table.add_column(heading, justify="right")
    for row in grid.rows:
        table.add_row(*map(Text, row))
    return table


def fitted_grid(grid: Grid, people: Sequence[str], width: int) -> Table:
    """The names of `people` give way, the longest first; a figure never does."""
    grid = as_said(grid)
    names, *figures = zip(*grid.rows, strict=True)
    columns = list(map(_aligned, figures))
    least = [_SHORTEST_NAME, *(max(map(len, column)) for column in columns)]
    wanted = [
        max(cell_len(safe(text)) for text in (heading, *column))
        for heading, column in zip(grid.headings, (names, *columns), strict=True)
    ]
    while sum(wanted) + len(_GAP) * len(columns) >= width:  # one to spare, for ± shown as +-
        spare = [(n, index) for index, n in enumerate(wanted) if n > max(least[index], 3)]
        if not spare:
            break
        wanted[max(spare)[1]] -= 1
    short = {size: short_forms(tuple(people), size) for size in {*wanted}}
    table = Table(box=None, padding=(0, len(_GAP), 0, 0), pad_edge=False, header_style=QUIET)
    for index, (heading, size) in enumerate(zip(grid.headings, wanted, strict=True)):
        shown = short[size].get(heading, heading)
        padding = " " * (size - cell_len(shown)) if index else ""
        table.add_column(Text(padding + shown), width=size, no_wrap=True)
    for (name, *row), *cells in zip(grid.rows, *columns, strict=True):
        # Padded here, since Rich would drop the spaces that `_aligned` puts at the end.
        padded = map(str.rjust, cells, wanted[1:])
        styles = (HEADING if isinstance(cell, Marked) and cell.tone else "" for cell in row)
        table.add_row(words(short[wanted[0]][name]), *map(Text, padded, styles))
    return table


def _aligned(column: Sequence[str]) -> list[str]:
    """Digits stay under one another when only some cells have a mark."""
    marks = [cell.mark if isinstance(cell, Marked) else "" for cell in column]
    room = max(map(len, marks))
    return [cell + mark.ljust(room) for cell, mark in zip(column, marks, strict=True)]


def grid_lines(grid: Grid, width: int) -> Iterator[str]:
    """Plain text, quick enough for many thousand rows. Only the last column is cut, at a comma."""
    heads, rows = list(map(safe, grid.headings)), grid.rows
    table = [heads, *([safe(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    numeric = [all(cell.replace(",", "").isdigit() for cell in c) for c in zip(*rows, strict=True)]
    room = width - sum(widths[1:-1]) - len(_GAP) * (len(widths) - 1)
    widths[0] = max(min(widths[0], room - _LEAST_FOR_THE_LAST), len(heads[0]))
    widths[-1] = max(min(widths[-1], room - widths[0]), _LEAST_FOR_THE_LAST)
    for first, *middle, last in table:
        if cell_len(first) > widths[0]:
            yield from chop_cells(first, width)
            first = ""
        below: list[str] = []
        if cell_len(last) > widths[-1]:
            # Half a name could be someone else's, so one that has no room gets a line of its own.
            whole, _, _ = set_cell_size(last, widths[-1] - 2).rpartition(",")
            last, below = (f"{whole}, …", []) if whole else ("", chop_cells(last, width - 2))
        cells = [
            cell.rjust(size) if number and place else set_cell_size(cell, size)
            for place, (cell, size, number) in enumerate(
                zip((first, *middle, last), widths, numeric, strict=True)
            )
        ]
        yield _GAP.join(cells).rstrip()
        yield from (_GAP + line for line in below)
