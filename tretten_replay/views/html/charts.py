"""Where a line chart's parts go, in percent of its plot, so that it fits any width."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from tretten_replay.text.message import Layout

Point = tuple[float, float]
Tick = tuple[float, str]  # its place and its label
Dot = tuple[float, float, str]

_MOST_STEPS = 5
_MOST_WIDE_STEPS = 3  # labels such as 1,000 run together on a phone
_MOST_NAMED_TICKS = 4


class Chart(NamedTuple):
    paths: dict[str, str]
    dots: list[Dot]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    x_range: tuple[float, float]


def lay_out_chart(
    lines: Mapping[str, Sequence[Point]],
    x_range: tuple[float, float] | None = None,
    y_range: tuple[float, float] | None = None,
    x_labels: Mapping[float, str] | None = None,
    marks: Sequence[Dot] = (),
) -> Chart:
    points = [point for line in lines.values() for point in line]
    left, right = _spread(x_range or [x for x, _ in points])
    low, high = _spread(y_range or [y for _, y in points])
    y_step = _round_step(high - low)
    if not y_range:
        low, high = floor(low / y_step) * y_step, ceil(high / y_step) * y_step
    across, down = _scale(left, right), _scale(high, low)
    if x_labels:
        named = sorted(x_labels.items())
        x_ticks = named[:: ceil(len(named) / _MOST_NAMED_TICKS)]
    else:
        steps = _MOST_STEPS if right < 1000 else _MOST_WIDE_STEPS
        x_ticks = _numbered(left, right, max(1, _round_step(right - left, steps)))
    return Chart(
        {name: _path([(across(x), down(y)) for x, y in line]) for name, line in lines.items()},
        [(across(x), down(y), label) for x, y, label in marks],
        [(across(x), label) for x, label in x_ticks],
        [(down(y), label) for y, label in _numbered(low, high, y_step)],
        (left, right),
    )


def _spread(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values, default=0), max(values, default=0)
    return (low, high) if low < high else (low - 1, high + 1)


def _scale(start: float, end: float) -> Callable[[float], float]:
    return lambda value: round(100 * (value - start) / (end - start), 2) + 0.0  # never -0.0


def _round_step(span: float, steps: int = _MOST_STEPS) -> float:
    unit = 10.0 ** floor(log10(span / steps))
    return next(unit * size for size in (1, 2, 5, 10, 20) if unit * size * steps >= span)


def _numbered(low: float, high: float, step: float) -> list[Tick]:
    first, last = ceil(round(low / step, 6)), floor(round(high / step, 6))
    ticks = (count * step for count in range(first, last + 1))
    return [(at, Layout("{tick:,.10g}", tick=at)) for at in ticks]


def _path(line: Sequence[Point]) -> str:
    """It is drawn from its first point to that same point, so that a lone one shows."""
    places = [f"{x:g},{y:g}" for x, y in line]
    return f"M{places[0]}L{' '.join(places)}" if places else ""
