"""Rows under headings, as a terminal and a page both draw them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from tretten_replay.text.message import Layout
from tretten_replay.text.translation import said, spoken

Tone = Literal["", "winning", "losing", "favourite"]


class Grid(NamedTuple):
    """The first cell of a row names it. Any other may be `Marked`."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    legend: str = ""


class Marked(Layout):
    """A figure with a mark, which the grid's legend explains."""

    __slots__ = ("mark", "tone")
    mark: str
    tone: Tone

    def __new__(cls, figure: str, mark: str, tone: Tone = "") -> Self:
        cell = super().__new__(cls, "{figure}", figure=figure)
        cell.mark, cell.tone = mark, tone
        return cell


def as_said(grid: Grid) -> Grid:
    """In the reader's language, to be measured. A cell keeps its mark."""
    if not spoken():
        return grid
    rows = [[_cell_as_said(cell) for cell in row] for row in grid.rows]
    return Grid(list(map(said, grid.headings)), rows, said(grid.title), said(grid.legend))


def _cell_as_said(cell: str) -> str:
    return Marked(said(cell), cell.mark, cell.tone) if isinstance(cell, Marked) else said(cell)
