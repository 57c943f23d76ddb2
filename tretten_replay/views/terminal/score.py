"""The score in a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.padding import Padding
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from tretten_replay.game.record.replay import HandReplay
from tretten_replay.text.safe import safe
from tretten_replay.views.grid import Grid, Marked, as_said
from tretten_replay.views.score import SETTLING_UP, explanation, points_line, reached_line
from tretten_replay.views.scorecards import Scorecard
from tretten_replay.views.seal import ALARM
from tretten_replay.views.short_names import NAME_WIDTH, short_forms
from tretten_replay.views.summaries import result_sentence
from tretten_replay.views.terminal.styles import DOUBT, GOOD, HEADING, QUIET, dotted, words

_GAP = 2
_SHORTEST_NAME = 6
_END_OF_A_LABEL = 11
_HEADINGS_AGAIN_AFTER = 20  # rows, since by then the first ones have scrolled away


def score_view(
    cards: Sequence[Scorecard],
    alarms: Sequence[str],
    warnings: Sequence[str],
    explained: HandReplay | None = None,
) -> Iterator[RenderableType]:
    yield from (words(alarm, ALARM) for alarm in alarms)
    yield from (words(warning, DOUBT) for warning in warnings)
    for number, card in enumerate(cards):
        yield from [Text()] * (2 if number else bool(alarms or warnings))
        yield from (words(card.title, HEADING), dotted(card.facts, QUIET))
        for part in _one_hand(card, explained) if explained else _whole(card):
            yield from (Text(), *part) if part else ()
    if cards[0].hint and len(cards) == 1 and not explained:
        yield from (Text(), words(cards[0].hint, QUIET))


def _whole(card: Scorecard) -> Iterator[Sequence[RenderableType]]:
    yield [ScoreTable(card.grid)]
    yield [words(note, DOUBT) for note in card.notes]
    yield [words(line, f"{HEADING} {GOOD}") for line in [reached_line(card.score)] if line]
    heading = [words(SETTLING_UP, HEADING)] if card.score.settle else []
    yield [*heading, *map(words, card.settling)]


def _one_hand(card: Scorecard, hand: HandReplay) -> Iterator[Sequence[RenderableType]]:
    (scored,) = card.score.hands
    lines = explanation(scored, card.score.scheme)
    yield [words(result_sentence(hand)), *(Padding.indent(words(line), 2) for line in lines)]
    yield [words(points_line(scored), HEADING)] if scored.points else []
    yield [words(note, DOUBT) for note in card.notes]


@dataclass(frozen=True)
class ScoreTable:
    """A grid of points. Names are cut to fit, and then the people are split among several tables.

    It is drawn in segments, since Rich's own table takes longer over a hand than the engine does.
    """

    grid: Grid

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        (heading, *people), rows, *_ = as_said(self.grid)
        names, *columns = zip(*rows, strict=True)
        labels = [_label(name) for name in (heading, *names)]
        margin = max(map(cell_len, labels))
        labels = [label + " " * (margin - cell_len(label)) for label in labels]
        figures = [max(map(len, column)) for column in columns]
        room = options.max_width - margin
        for number, block in enumerate(_blocks(people, figures, room)):
            shown = _fitted(people, block, figures, room)
            widths = [_GAP + max(cell_len(name), figures[at]) for at, name in shown.items()]
            top = labels[0] + "".join(
                " " * (width - cell_len(name)) + name
                for name, width in zip(shown.values(), widths, strict=True)
            )
            yield Segment("\n" * bool(number))
            yield from _line(top, HEADING)
            *hands, totals = zip(*(columns[at] for at in block), strict=True)
            for label, name, cells in zip(labels[1:], names, hands, strict=False):
                if any(cells):
                    line = label + "".join(map(str.rjust, cells, widths))
                    yield from _line(line, DOUBT if isinstance(name, Marked) else "")
            yield from _line("─" * (margin + sum(widths)), QUIET)
            if len(hands) > _HEADINGS_AGAIN_AFTER:
                yield from _line(top, HEADING)
            yield Segment(labels[-1], Style.parse(HEADING))
            for total, width in zip(totals, widths, strict=True):
                leads = isinstance(total, Marked) and total.tone
                yield Segment(total.rjust(width), Style.parse(f"{HEADING} {GOOD * bool(leads)}"))
            yield Segment.line()


def _label(name: str) -> str:
    """A long id keeps both of its ends."""
    text, kept = safe(name), _END_OF_A_LABEL
    short = f"{text[:kept]}…{text[-kept:]}" if len(text) > 2 * kept + 1 else text
    return short + getattr(name, "mark", "")


def _line(text: str, style: str) -> tuple[Segment, Segment]:
    return Segment(text, Style.parse(style) if style else None), Segment.line()


def _blocks(people: Sequence[str], figures: Sequence[int], room: int) -> list[range]:
    """The columns in as few even parts as fit."""
    least = [
        _GAP + max(width, min(cell_len(safe(name)), _SHORTEST_NAME))
        for name, width in zip(people, figures, strict=True)
    ]
    for parts in range(1, len(people) + 1):
        size = ceil(len(people) / parts)
        blocks = [range(len(people))[at : at + size] for at in range(0, len(people), size)]
        if all(sum(least[at] for at in block) <= room for block in blocks):
            break
    return blocks


def _fitted(
    people: Sequence[str], block: range, figures: Sequence[int], room: int
) -> dict[int, str]:
    """By column, the longest forms of the names that fit."""
    for width in range(NAME_WIDTH, _SHORTEST_NAME - 1, -1):
        short = short_forms(tuple(people), width)
        shown = {at: short[people[at]] for at in block}
        if sum(_GAP + max(cell_len(name), figures[at]) for at, name in shown.items()) <= room:
            break
    return shown
