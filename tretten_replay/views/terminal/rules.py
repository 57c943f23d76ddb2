"""A rule set in a terminal, and its answer on one play."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tretten_replay.game.check import Check
from tretten_replay.game.rules.options import PRESET_SUMMARIES
from tretten_replay.game.rules.rulebook import READING_NOTE, Rulebook, rule_texts
from tretten_replay.text.message import Message, capitalised
from tretten_replay.text.translation import said
from tretten_replay.views.terminal.styles import DOUBT, FOUL, GOOD, HEADING, QUIET, words

_ANSWERS = {
    True: (Message("Yes"), GOOD),
    False: (Message("No"), FOUL),
    None: (Message("Undecided"), DOUBT),
}


def check_answer(answer: Check) -> Text:
    word, style = _ANSWERS[answer.legal]
    return words(f"{said(word)}. ", f"bold {style}") + words(
        f"{said(capitalised(answer.message))}."
    )


def rule_sheet(rules: Rulebook) -> RenderableType:
    texts = rule_texts(rules)
    sheet = Table.grid(padding=(0, 2))
    for rule in texts:
        text = words(rule.text)
        if rule.topic in rules.changes:
            text.append(" " + said(Message("(house rule)")), DOUBT)
        sheet.add_row(words(rule.heading, HEADING), text.append(" *" * rule.reading, DOUBT))
    footnote = (
        [Text(), words(f"* {said(READING_NOTE)}", DOUBT)] if any(r.reading for r in texts) else []
    )
    presets = Table.grid(padding=(0, 2))
    for name, summary in PRESET_SUMMARIES.items():
        presets.add_row(Text(name, HEADING), Text(said(summary)))
    title = words(Message("Rules: {rules}", rules=rules.name), "bold underline")
    return Group(title, Text(), sheet, *footnote, Text(), words(Message("Presets"), QUIET), presets)
