"""Advice in a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tretten_replay.analysis.review.advice import Advice
from tretten_replay.views.advice import method_words, options_in, position_lines
from tretten_replay.views.terminal.styles import HEADING, QUIET, words

_MOVE_WIDTH = 24


def advice_view(advice: Advice) -> Iterator[RenderableType]:
    yield from map(words, position_lines(advice))
    yield Text()
    grid = Table.grid(padding=(0, 2))
    grid.add_column()
    grid.add_column(max_width=_MOVE_WIDTH)
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(overflow="fold")
    for place, option in enumerate(options_in(advice), 1):
        grid.add_row(f"{place}.", *(words(cell, HEADING * (place == 1)) for cell in option))
    yield grid
    yield Text()
    yield words(method_words(advice), QUIET)
