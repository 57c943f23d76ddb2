"""An audit in a terminal."""

from collections.abc import Iterator
from functools import cache, partial

from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.text import Text

from tretten_replay.analysis.audit.case_file import Audit
from tretten_replay.text.message import Message
from tretten_replay.text.safe import safe
from tretten_replay.text.translation import said
from tretten_replay.text.words import date_in_figures, listed
from tretten_replay.views.audit.case_file import rules_of, scope_of, sections, tally
from tretten_replay.views.audit.case_rows import Commands, Row
from tretten_replay.views.seal import ALARM, seal_warning
from tretten_replay.views.terminal.styles import DOUBT, FOUL, GOOD, HEADING, QUIET, dotted, words

_STYLES = {"": "", "good": GOOD, "foul": FOUL, "doubt": DOUBT, "quiet": QUIET, "command": "cyan"}
_MARGIN = 15  # at least, for the labels


class AuditView:
    """A command is never wrapped, so that it can be copied. Print it with `crop=False`."""

    def __init__(self, report: Audit, commands: Commands) -> None:
        self._report, self._commands = report, commands

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[Text | Segment]:
        report, game = self._report, self._report.replay.game
        if warning := seal_warning(game):
            yield words(warning, ALARM)
        day = game.date and date_in_figures(game.date)
        yield dotted([words(game.id, HEADING), day, scope_of(report), rules_of(report)])
        if len(report.hands) == 1:
            yield words(Message("Clockwise: {names}", names=listed(report.hands[0].players)), QUIET)
        if not report.move:
            yield words(tally(report), f"bold {GOOD}" if report.ok else HEADING)
        parts = list(sections(report, self._commands))
        labels = {each: f"  {said(each)}  " for each in {r.label for s in parts for r in s.rows}}
        room = max(_MARGIN, *map(cell_len, labels.values()))
        lines_of = cache(partial(_lines, console, max(options.max_width - room, _MARGIN)))
        for section in parts:
            yield Text()
            yield words(section.title, f"bold {_STYLES[section.tone]}")
            label = ""
            for row in section.rows:
                margin = Segment(" " * room)
                if row.label not in ("", label):
                    margin = Segment(
                        set_cell_size(labels[row.label], room), console.get_style(QUIET)
                    )
                for line in lines_of(row):
                    yield from (margin, *line, Segment.line())
                    margin = Segment(" " * room)
                label = row.label


def _lines(console: Console, width: int, row: Row) -> list[list[Segment]]:
    # Wrapping and colouring are slow, and most rows need neither.
    text = words(row.text, _STYLES[row.tone]) if console.color_system else Text(safe(row.text))
    lines = [text] if row.tone == "command" or text.cell_len <= width else text.wrap(console, width)
    return [_segments(line, console) for line in lines]


def _segments(line: Text, console: Console) -> list[Segment]:
    line.rstrip()
    if line.spans:
        return list(line.render(console))
    return [Segment(line.plain, console.get_style(line.style) if line.style else None)]
