"""Long names cut to fit a column, so that they still differ."""

import re
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from tretten_replay.views.plain import safe

NAME_WIDTH = 14


def short_names(players: Sequence[str], width: int = NAME_WIDTH) -> list[str]:
    """Names that begin alike keep their last letters, or failing that get their seat's number."""
    names = [safe(name) for name in players]
    short = [_cut(name, width) for name in names]
    for ends in (
        [name[-min(3, width // 3) :] for name in names],
        map(str, range(1, len(names) + 1)),
    ):
        short = [
            _cut(name, width, end) if short.count(so_far) > 1 else so_far
            for name, so_far, end in zip(names, short, ends, strict=True)
        ]
    return short


def with_short_names(sentence: str, players: Sequence[str], width: int = NAME_WIDTH) -> str:
    short = dict(zip(map(safe, players), short_names(players, width), strict=True))
    longest_first = "|".join(map(re.escape, sorted(short, key=len, reverse=True)))
    return re.sub(longest_first, lambda name: short[name[0]], safe(sentence))


def _cut(name: str, width: int, end: str = "") -> str:
    if cell_len(name) <= width:
        return name
    return f"{set_cell_size(name, width - 1 - cell_len(end)).rstrip()}…{end}"
