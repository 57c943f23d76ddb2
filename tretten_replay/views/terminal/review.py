"""A review in a terminal."""

from collections.abc import Iterable, Iterator, Mapping
from textwrap import fill

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tretten_replay.analysis.review.results import HandReview, PlayerTotals, ReviewTotals
from tretten_replay.app.review import ReviewPlan
from tretten_replay.text.message import Layout, Message
from tretten_replay.text.safe import safe
from tretten_replay.text.translation import said
from tretten_replay.views import review as wording
from tretten_replay.views.short_names import short_forms
from tretten_replay.views.terminal.grids import wrapped_grid
from tretten_replay.views.terminal.styles import DOUBT, FOUL, GOOD, HEADING, QUIET, words

_GRADE_STYLES = {"inaccuracy": "cyan", "mistake": DOUBT, "blunder": FOUL}
_BARS, _ASCII_BARS = " ▁▂▃▄▅▆▇█", " __..--=#"
_ROWS = 2  # of bars, for each player
_NAME_WIDTH = 16
_HEADING_WIDTH = 8


class ChanceGraph:
    """A band of bars for each player, from 0 to 100%, with a graded move in its grade's colour."""

    def __init__(self, review: HandReview, names: Mapping[str, str]) -> None:
        self._review, self._names = review, names

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        review = self._review
        bars = _ASCII_BARS if options.ascii_only else _BARS
        seats = sorted({each.seat for each in review.chances})
        names = [Text(self._names[review.name_of(seat)]) for seat in seats]
        margin = max(name.cell_len for name in names) + 1
        full = _percent(1)
        last, room = review.chances[-1].move, max(options.max_width - margin - len(full) - 1, 1)
        columns = min(last * min(max(room // last, 1), 3), room)
        moves = [-(-last * (column + 1) // columns) for column in range(columns)]
        yield words(wording.CHART_TITLE, QUIET)
        for seat, name in zip(seats, names, strict=True):
            levels = [self._level(seat, move) for move in moves]
            for row in reversed(range(_ROWS)):
                line = Text() if row else name.copy()
                line.pad_right(margin - line.cell_len)
                for height, style in levels:
                    line.append(bars[min(max(height - 8 * row, 0), 8)], style)
                if not row:
                    latest = [each.chance for each in review.chances if each.seat == seat][-1]
                    line.append(f" {_percent(latest):>{len(full)}}")
                yield line
        first, end = f"{review.hand}.1", f"{review.hand}.{last}"
        yield Text(" " * margin + first + end.rjust(max(columns - len(first), len(end) + 1)), QUIET)

    def _level(self, seat: int, move: int) -> tuple[int, str]:
        """The height, in eighths of a row, after the seat's latest move."""
        made = [each for each in self._review.chances if each.seat == seat and each.move <= move]
        if not made:
            return 0, ""
        graded = (each.grade for each in self._review.decisions if each.move == made[-1].move)
        style = _GRADE_STYLES.get(next(graded, None) or "", GOOD)
        return max(round(made[-1].chance * 8 * _ROWS), 1), style


def _percent(chance: float) -> str:
    return said(Layout("{chance:.0%}", chance=chance))


def review_view(plan: ReviewPlan, reviews: Iterable[HandReview]) -> Iterator[list[RenderableType]]:
    """Each hand as soon as it is reviewed, and then the totals."""
    people = dict.fromkeys(name for hand in plan.hands for name in hand.record.players)
    names, totals = short_forms(tuple(people), _NAME_WIDTH), ReviewTotals()
    remedy = None
    for review in reviews:
        totals.add(review)
        remedy = remedy or wording.how_to_note([review])
        yield list(_hand(review, names))
    if totals.decisions:
        yield [*_totals(totals, plan, names), *([Text()] if remedy else [])]
    if remedy:
        yield list(map(words, remedy))


def _hand(review: HandReview, names: Mapping[str, str]) -> Iterator[RenderableType]:
    yield words(Message("{game}, hand {hand}", game=review.game, hand=review.hand), HEADING)
    if review.decisions:
        yield from _decisions(review, names)
    else:
        yield words(wording.nothing_to_review(review.skipped))
    if unnoted := wording.unnoted_words(review):
        yield words(unnoted, DOUBT)
    yield Text()


def _decisions(review: HandReview, names: Mapping[str, str]) -> Iterator[RenderableType]:
    if review.chances:
        yield ChanceGraph(review, names)
        yield Text()
    yield words(wording.goal_words([review]), QUIET)
    graded = [
        (
            Text(f"{review.hand}.{each.move}"),
            words(wording.GRADES[each.grade], _GRADE_STYLES[each.grade]),
            Text("\n").join(
                map(
                    words,
                    (
                        wording.verdict_words(each, review.name_of(each.seat)),
                        wording.held_words(each),
                        wording.better_words(each),
                    ),
                )
            ),
        )
        for each in review.decisions
        if each.grade
    ]
    yield _hanging(graded) if graded else words(wording.no_loss_words(len(review.decisions)), GOOD)
    if review.missed_wins:
        yield Text()
        yield words(wording.HINDSIGHT_TITLE, QUIET)
        yield _hanging(
            (
                Text(f"{review.hand}.{each.move}"),
                words(wording.missed_win_words(each, review.name_of(each.seat))),
            )
            for each in review.missed_wins
        )


def _totals(
    totals: ReviewTotals, plan: ReviewPlan, names: Mapping[str, str]
) -> Iterator[RenderableType]:
    grid = wording.luck_and_skill(totals, names)
    # Left to itself, the table would rather cut a long word short than break a heading in two.
    headings = [fill(said(each), _HEADING_WIDTH, break_long_words=False) for each in grid.headings]
    yield wrapped_grid(grid._replace(headings=tuple(headings)))
    yield words(grid.legend, QUIET)
    if plan.player is not None and totals.people[plan.player].habits:
        yield Text()
        yield words(Message("{name}'s costliest habits", name=plan.player), HEADING)
        yield from _habits(totals.people[plan.player])
    yield Text()
    yield words(wording.method_words(totals, plan.samples), QUIET)


def _habits(own: PlayerTotals) -> Iterator[RenderableType]:
    for place, cost in enumerate(own.costliest_habits, 1):
        yield Text(f"{place}. {said(wording.habit_words(cost))}")
        examples = (
            (
                Text(f"{safe(each.game)} {each.hand}.{each.decision.move}"),
                words(wording.example_words(each.decision))
                + Text("\n")
                + words(wording.held_words(each.decision)),
            )
            for each in cost.examples
        )
        yield Padding(_hanging(examples), (0, 0, 0, 3))


def _hanging(rows: Iterable[tuple[Text, ...]]) -> Table:
    """Sentences that wrap beside their positions."""
    grid = Table.grid(padding=(0, 2))
    for row in rows:
        for _ in row[len(grid.columns) :]:
            grid.add_column(overflow="fold")
        grid.add_row(*row)
    return grid
