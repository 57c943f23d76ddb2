"""What comes of a command: events, a question or a refusal. No terminal, no store and no I/O.

A sheet, a pipe and a person at the table all send theirs here. Only the person is asked anything:
for the others a foul stands, and a line that is not clear is refused.
"""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Literal, NamedTuple

from tretten_replay.formats.sheet.events import WhoseMoveError
from tretten_replay.formats.sheet.grammar import RESULTS, Line, TwoReadingsError
from tretten_replay.formats.sheet.session import Session
from tretten_replay.formats.sheet.shorthand import read_line
from tretten_replay.formats.vocabulary import meanings
from tretten_replay.game.cards import RANK_OF, TWO
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import MOVES, Pass, Play
from tretten_replay.game.play.turns import next_leader
from tretten_replay.game.record.steps import Step
from tretten_replay.game.scoring.prices import Thing, turns_on_colour, twos_in
from tretten_replay.game.verdicts import kind_of

Meaning = Literal["stands", "save", "taken_back", "led", "gap", "reading", "no_colour"]
# In English, which a phone sends back whatever it shows.
KEYS: dict[str, str] = {
    meaning: key for key, meaning in meanings("recorder.keys", lang="en").items()
}
KEYS["save"] = KEYS["stands"]


class Choice(NamedTuple):
    """An answer to a question, and itself a command."""

    meaning: Meaning
    key: str  # the shortest answer that picks it
    lines: tuple[Line, ...]


class Flush(Enum):
    """The commands for when no more lines will come."""

    WAITING = auto()  # write all that waits, except a `Hand` with nothing in it
    DEAL = auto()  # write that too


Command = str | Line | Choice | Flush


class Accepted(NamedTuple):
    """The events are those that `after` has `written`. `before` is as it was."""

    before: Session
    after: Session

    def steps(self) -> list[Step]:
        """What the engine makes of the events that this adds to the hand."""
        earlier, hand = self.before.hand, self.after.hand
        if hand is None or self.after.undid:
            return []
        if earlier is None or earlier.seq != hand.seq:
            return hand.replayed().steps
        if self.changed_deal:
            return hand.replayed().steps[:1]
        return hand.steps_since(earlier, self.before.seq)

    def findings(self) -> list[Step]:
        return [step for step in self.steps() if step.verdict.is_finding]

    @property
    def changed_deal(self) -> bool:
        return any(event.type == "correction" for event in self.after.written)


class Question(NamedTuple):
    """Nothing is written until it is answered. `tried` is as if the line had been accepted."""

    about: Literal["finding", "reading", "mover", "colour"]
    line: Line
    choices: tuple[Choice, ...]
    tried: Accepted | None = None

    @property
    def mover(self) -> str | None:
        hand = self.tried.after.hand if self.tried and self.line.kind in MOVES else None
        if hand and hand.latest and isinstance(move := hand.latest[1], Play | Pass):
            return hand.players[move.seat]
        return self.line.player


def decide(
    session: Session, command: Command, turn_moved: bool = False
) -> Accepted | Question | TrettenError:
    """`turn_moved` says that the turn is not the one that the person saw as they typed."""
    try:
        if isinstance(command, str):
            command = read_line(command, session)
        elif isinstance(command, Choice) and command.meaning == "reading":
            command = command.lines[0]
        if isinstance(command, Line):
            if session.live:
                return _accepted_or_asked(session, command, turn_moved)
            return Accepted(session, session.take(command))
        if isinstance(command, Choice):
            return Accepted(session, session.take(*command.lines))
        return Accepted(session, session.flushed(with_empty_hand=command is Flush.DEAL))
    except TwoReadingsError as error:
        if not (session.live and error.readings):
            return error
        return which_reading(error.readings)
    except TrettenError as error:
        return error


def which_reading(readings: Sequence[Line]) -> Question:
    choices = (Choice("reading", str(n), (each,)) for n, each in enumerate(readings, 1))
    return Question("reading", readings[0], tuple(choices))


def which_colour(line: Line) -> Question:
    """A choice's key has a letter for each 2 of no colour: `r`, `rb`. The empty key leaves them."""
    things = (*line.things, *twos_in(line.cards))
    unknown, known = things.count("2"), tuple(each for each in things if each != "2")
    rest = line._replace(cards=tuple(card for card in line.cards if RANK_OF[card] != TWO))
    choices = [Choice("no_colour", "", (line,))]
    for red in range(unknown + 1):
        key = "r" * red + "b" * (unknown - red)
        twos: list[Thing] = ["red_2" if letter == "r" else "black_2" for letter in key]
        choices.append(Choice("reading", key, (rest._replace(things=(*twos, *known)),)))
    return Question("colour", line, tuple(choices))


def _accepted_or_asked(session: Session, line: Line, turn_moved: bool) -> Accepted | Question:
    if turn_moved and line.kind in MOVES and line.player is None and line.times == 1:
        return _whose_move(session, line)
    try:
        tried = Accepted(session, session.take(line))
    except WhoseMoveError:
        return _whose_move(session, line)
    if findings := tried.findings():
        return Question("finding", line, _choices_after(session, line, findings[-1]), tried)
    if line.kind in ("chops", "caught"):
        things = (*line.things, *twos_in(line.cards))
        if turns_on_colour(things, session.headers.rules.scheme.prices):
            return which_colour(line)
    return tried


def _whose_move(session: Session, line: Line) -> Question:
    players = (session.hand_in_play or session.headers).players
    choices = (Choice("reading", name, (line._replace(player=name),)) for name in players)
    return Question("mover", line, tuple(choices))


def _choices_after(session: Session, line: Line, finding: Step) -> tuple[Choice, ...]:
    """What may have happened, other than a typo. A mended story is offered only if it is legal."""
    assert finding.verdict.code is not None
    ways: dict[Meaning, tuple[Line, ...]] = {}
    is_foul = kind_of(finding.verdict.code) == "foul"
    if is_foul:
        ways["stands"] = (line, Line("stands"))
    if is_foul and finding.move:
        ways["taken_back"] = (line, Line("takes_back"))
    if hand := session.hand_in_play:
        if line.kind == "play" and hand.state.table:
            leader = hand.players[next_leader(hand.state, hand.state.owner) or 0]
            passes = [Line("pass")] * hand.state.answerers.bit_count()
            lead = (*passes, line._replace(player=leader))
            if line.player in (None, leader) and _is_legal(session, lead):
                ways["led"] = lead
        may_follow_gap = line.kind in RESULTS or (line.player and "led" not in ways)
        if may_follow_gap and _is_legal(session, (Line("gap"), line)):
            ways["gap"] = (Line("gap"), line)
    if not is_foul:
        # No ruling: the mistake may be in an earlier line, and is still to be found.
        ways["save"] = (line,)
    return tuple(Choice(meaning, KEYS[meaning], lines) for meaning, lines in ways.items())


def _is_legal(session: Session, lines: tuple[Line, ...]) -> bool:
    with suppress(TrettenError):
        return not Accepted(session, session.take(*lines)).findings()
    return False
