"""What can be typed at the recorder, in the words that the reader's language has for it."""

from collections.abc import Iterator

from tretten_replay.app.recording.requests import WORDS
from tretten_replay.formats.sheet.grammar import ENTRIES
from tretten_replay.formats.vocabulary import offered
from tretten_replay.text.message import Layout, Message, Term
from tretten_replay.text.translation import said

_WIDTH, _BETWEEN = 80, "   "
_WORDS = {
    **{kind: offered(entry) for kind, entry in ENTRIES.items()},
    **{thing: offered(f"sheet.things.{thing}") for thing in ("red_2", "quad")},
    **WORDS,
    "u": offered("recorder.undo"),
}
_ROWS = {
    # Translators: the recorder's help has nine such headings, of at most 12 letters.
    Term("recorder help", "A move"): (
        # Translators: in the recorder's help, three spaces part the examples and their
        # explanations. Arguments are the words to type, in your language. Long lines are wrapped.
        Message("7   77   7h   345   3-7   10 J Q   by the player on turn"),
        Message("c:77   Cam 77   by Cam; whoever was skipped has passed"),
        Message("p   a pass          ppp   three of them"),
    ),
    Term("recorder help", "Mistakes"): (
        Message("{undo} (or {u})   Cam {takes_back}   {misdeal}   ...   moves were missed"),
    ),
    Term("recorder help", "The deal"): (
        Layout("{dealer} Cam    Ada {has} 3s 5d    Ada {trades} 9d    Cam {shows} 4h 9"),
    ),
    Term("recorder help", "A whole hand"): (
        Message("0 4 7 2   cards left    a c b d   the order    +3 -1 -1 -1   points"),
    ),
    Term("recorder help", "The end"): (
        Layout("{end}   {winner} Ada   {loser} Cam   {order} a c=b   {result} 0 4 7 2"),
    ),
    Term("recorder help", "The score"): (
        Layout("{score}   {score} 2   {frozen} Cam   {instant_win} Ada   Cam {pays} Ada: 5"),
        Layout("Ada {chops} Cam: {red_2}   Cam {caught}: {quad}   Cam {pays_for_all}"),
    ),
    Term("recorder help", "The table"): (
        Message("+Olav   -Cam   {players}   from the next hand     # a note"),
    ),
    Term("recorder help", "A quarrel"): (
        Layout("{moves}   {moves} 2   {standings}   {audit}   {audit} 1.7   {check} 7s {on} 7h"),
        Layout("{mend} 1.7 Cam: 5d   {mend} 1.7 {delete}   {mend} 1.7 {insert} Cam: 5d"),
        Message("{mend} 2 {result} 0 4 7 2   for hand 2's result"),
    ),
    # Translators: a row of the recorder's help about another language. Yours is "In English".
    Term("recorder help", "På norsk"): (
        # Translators: yours is "undo  score  moves  standings  audit  check 7s on 7h  mend 1.7".
        Message("angre  poeng  trekk  stilling  gransk  sjekk 7s på 7h  rett 1.7"),
    ),
}
_LAST = Message("Tab completes names and words. Ctrl-D stops; every line is already saved.")


def help_lines() -> Iterator[str]:
    indent = max(len(said(heading)) for heading in _ROWS) + 1
    for heading, rows in _ROWS.items():
        filled = (type(row)(row.template, **_WORDS) for row in rows)
        lines = (line for row in filled for line in _wrapped(said(row), _WIDTH - indent))
        for number, line in enumerate(lines):
            yield ("" if number else said(heading)).ljust(indent) + line
    yield _LAST


def _wrapped(text: str, width: int) -> Iterator[str]:
    """Only between two examples."""
    while len(text) > width and (cut := text.rfind(_BETWEEN, 0, width + len(_BETWEEN))) > 0:
        yield text[:cut].rstrip()
        text = text[cut:].lstrip()
    yield text
