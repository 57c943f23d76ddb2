"""Reading a score sheet, one game at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain

from tretten_replay.formats.game_ids import game_id
from tretten_replay.formats.reading import MAX_PROBLEMS, MAX_UNREAD, InputFile, Problems, Warn
from tretten_replay.formats.sheet.decider import Accepted, Command, Flush, Question, decide
from tretten_replay.formats.sheet.events import WhoseMoveError
from tretten_replay.formats.sheet.grammar import (
    HEADERS,
    RESULTS,
    Line,
    NoPlayersError,
    close_keyword,
    is_possible,
    offered_keyword,
)
from tretten_replay.formats.sheet.headers import Headers, header_meant, is_labelled
from tretten_replay.formats.sheet.lines import is_header, parse_line
from tretten_replay.formats.sheet.names import players_called
from tretten_replay.formats.sheet.session import Session
from tretten_replay.formats.sheet.sums import Sums, sum_in
from tretten_replay.game.errors import TrettenError, UnreadableError
from tretten_replay.game.events import MAX_NOTE, Event
from tretten_replay.game.names import caseless, unaccented
from tretten_replay.game.record.game import Game
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.text.message import Message, Plural
from tretten_replay.text.quoting import quoted

Numbered = tuple[int, str]

_MOST_ALIKE = 10


class SheetGame:
    """One game's lines, and the problems with them. A line that has one changes nothing."""

    def __init__(self, source: str, headers: Headers | None = None) -> None:
        self.source = source
        self.session = Session(headers or Headers(rulebook()))
        self.problems = Problems()
        self._unread = 0  # characters since the first problem, while no hand has begun
        self._events: list[Event] = []
        self._numbers: list[int | None] = []
        self._first: int | None = None  # the game's first line
        self._noted: list[int | None] = []  # the lines of the notes that wait
        self._dealt: int | None = None  # the line that stands for the deal that waits
        self._named = False  # by a `Game:` line
        self._astray = False  # a line is missing from this hand, so the turn may be wrong
        self.sums = Sums()
        self._late_passes: int | None = None  # a `Passes:` line within the hand under way

    def parse(self, number: int, text: str) -> Line | None:
        if self.problems and not self.session.started:
            self._unread += min(len(text), MAX_UNREAD // 4)  # a long line or two is no prose
            if self._unread > MAX_UNREAD:
                raise self.problems.as_prose(self.source, number)
        if len(self.problems) > MAX_PROBLEMS and not is_header(text):
            return None
        try:
            return parse_line(text, self.session.seated)
        except TrettenError as error:
            self._stumble(number, error)
            return None

    def add(self, number: int | None, line: Line) -> None:
        if not (accepted := self._send(number, line)):
            return
        if self._first is None and (line.note or line.kind != "note"):
            self._first = number
        self._named |= line.kind == "game"
        if line.kind == "hand":
            self._astray = False
        if line.note:
            self._noted.append(number)
        self._check_passes(number, line, accepted)
        self._keep(accepted, number)
        if accepted.after.waiting and (self._dealt is None or line.kind == "dealer"):
            self._dealt = number

    def refuse(self, number: int | None, cause: str) -> None:
        self._astray = True
        self.problems.add(number, cause)

    def is_ended_by(self, game_id: str) -> bool:
        """Whether a `Game:` line here begins another game, rather than naming this one."""
        return bool(self._named or self.session.started or self.session.waiting)

    def close(self) -> None:
        if accepted := self._send(self._first, Flush.WAITING):
            self._keep(accepted, self._first)

    def finish(self) -> Game | UnreadableError:
        self.close()
        named = self.session.headers.id
        if self.problems:
            return _each_fault_once(self.problems).as_error(self.source, named)
        events = self._events
        if named is None:
            events = [events[0].model_copy(update={"id": game_id(events)}), *events[1:]]
        return Game(events, source=self.source, lines=self._numbers)

    def next_game(self) -> "SheetGame":
        following = SheetGame(self.source)
        following.session = self.session.for_next_game()
        return following

    def _send(self, number: int | None, command: Command) -> Accepted | None:
        decision = self._decide(command)
        assert not isinstance(decision, Question)
        if isinstance(decision, Accepted):
            return decision
        self._stumble(number, decision)
        return None

    def _decide(self, command: Command) -> Accepted | Question | TrettenError:
        return decide(self.session, command)

    def _check_passes(self, number: int | None, line: Line, accepted: Accepted) -> None:
        """`Passes:` is for the next hand, so no more moves of this one may follow it."""
        before, after = accepted
        if self._late_passes and before.passes_wait and line.kind in ("play", "pass"):
            cause = Message(
                '"Passes:" cannot change a hand that is under way: write it between hands'
            )
            self.refuse(self._late_passes, cause)
            self._late_passes = None
        elif not after.passes_wait:
            self._late_passes = None
        elif line.kind == "passes":
            self._late_passes = number

    def _stumble(self, number: int | None, error: TrettenError) -> None:
        """Report an error, unless it only follows from an earlier one."""
        follows = (isinstance(error, NoPlayersError) and self.problems) or (
            isinstance(error, WhoseMoveError) and self._astray
        )
        if not follows:
            self.refuse(number, error.message)

    def _keep(self, accepted: Accepted, number: int | None) -> None:
        self.session = accepted.after
        self.sums.follow(self.session.hand)
        for event in accepted.after.written:
            written_at = number
            if event.type == "game_started":
                written_at = self._first
            elif event.type == "deal":
                written_at, self._dealt = self._dealt or number, None
            elif event.type == "note" and self._noted and not event.meta:
                written_at = self._noted.pop(0)
            self._events.append(event)
            self._numbers.append(written_at)


def _each_fault_once(problems: Problems) -> Problems:
    """The same words are said once, and the same sentence about other things a few times."""
    lines: dict[str, list[int | None]] = {}
    kinds: dict[str, list[str]] = {}
    for line, cause in problems:
        alike = kinds.setdefault(getattr(cause, "template", cause), [])
        if cause not in lines and len(alike) < _MOST_ALIKE:
            alike.append(cause)
        lines.setdefault(cause if cause in alike else alike[-1], []).append(line)
    return Problems((at[0], _with_others(cause, at[1:])) for cause, at in lines.items())


def _with_others(cause: str, lines: list[int | None]) -> str:
    if not lines:
        return cause
    return Plural(
        "{cause} (likewise line {last})",
        "{cause} (likewise {count:,} more lines, up to line {last})",
        len(lines),
        cause=cause,
        last=lines[-1],
    )


def read_sheet(lines: Iterable[Numbered], file: InputFile) -> Iterator[Game | UnreadableError]:
    """Each game of a sheet, or in its place all the reasons that it cannot be read."""
    first = SheetGame(file.name, Headers.assumed_for(file))
    if file.players:
        first.add(None, Line("players", names=tuple(file.players)))
        first.session.undo = None
    for game in filter(None, sheet_games(lines, first, file.warn)):
        yield game.finish()


def sheet_games(
    lines: Iterable[Numbered], game: SheetGame, warn: Warn | None
) -> Iterator[SheetGame | None]:
    """Feed the lines to a game and those that follow it. Each is given when it has all of its.

    None is given after every line, so that a pipe can answer before it waits for the next.
    """
    title, body = _split_title(iter(lines), game)
    title, file = _without_headers(title, game), InputFile(game.source, warn=warn)
    if title:
        game.add(title[0][0], Line("title", value=_title_of(title)))
    has_lines = False
    for number, text in body:
        has_lines = True
        if (written := sum_in(text, game.session.seated.players)) and game.session.hand:
            for words in game.sums.check(written, game.session):
                file.omit(number, words)
        elif line := game.parse(number, text):
            if line.kind == "game" and game.is_ended_by(line.value):
                _check_title(title, game, file)
                following, title = game.next_game(), []
                yield game
                game = following
            game.add(number, line)
        yield None
    if has_lines:
        _check_title(title, game, file)
        yield game


def _split_title(
    lines: Iterator[Numbered], game: SheetGame
) -> tuple[list[Numbered], Iterator[Numbered]]:
    """The lines above the first header or `Hand`, and the rest. With neither, there is no title."""
    above: list[Numbered] = []
    size, started = 0, game.session.started
    if started and not started.title:
        return [], lines
    for number, text in lines:
        if not text.strip():
            continue
        kind = _kind_of(text, game.session)
        if is_header(text) or kind in HEADERS or kind == "hand":
            if started and _title_of(above) != started.title:  # too late for another title
                return [], chain(above, [(number, text)], lines)
            return above, chain([(number, text)], lines)
        above.append((number, text))
        size += len(text) + 1
        if kind not in (None, "note", "divider", "gap") or size > MAX_NOTE:
            break
    return [], chain(above, lines)


def _title_of(lines: list[Numbered]) -> str:
    return "\n".join(text.lstrip("# ").strip() for _, text in lines)


def _kind_of(text: str, session: Session) -> str | None:
    try:
        line = parse_line(text, session.seated)
        if line.kind in HEADERS:
            session.headers.with_line(line)
    except TrettenError:
        return None
    # "Players of the cabin" is a title.
    if line.hand:
        return "hand"
    return None if line.kind == "players" and "," not in text else line.kind


def _without_headers(title: list[Numbered], game: SheetGame) -> list[Numbered]:
    """A line that looks like a header is refused at once, before any move is read without it."""
    kept = []
    for number, text in title:
        meant = None if text.lstrip().startswith("#") else header_meant(text)
        if meant and meant in HEADERS:
            cause = Message(
                '{line} cannot be read as a header: did you mean "{header}:"?'
                " If it is part of the title, put # before it"
            )
            header = offered_keyword(meant, colon="")
            game.refuse(number, cause.fill(line=quoted(text.strip()), header=header))
        else:
            kept.append((number, text))
    return kept


def _check_title(title: list[Numbered], game: SheetGame, file: InputFile) -> None:
    """Nor may a move or a result vanish into the title. To tell, the players must be known."""
    people = game.session.headers.people
    for number, text in title:
        head, colon, _ = text.strip().partition(":")
        as_title = Message(
            "{line} is read as part of the title, and not as a header", line=quoted(text.strip())
        )
        if head.startswith("#"):
            if is_header(text.lstrip("# ")):
                file.omit(number, as_title)
            continue
        close = close_keyword(head) if colon else None
        meant = header_meant(text)
        if colon and players_called(head, people, beginnings=False):
            cause = Message('this move is above the first header: put it below "Players:"')
        elif close and close.lower().rstrip(":") == head.lower():
            cause = Message('{word} is above the first header: put it below "Players:"')
        elif _is_of_a_hand(text, game.session):
            cause = Message('this line is above the first header: put it below "Players:"')
        elif close := close or (meant and offered_keyword(meant)):
            cause = Message('{word} is no header: did you mean "{header}"?')
        else:
            if is_labelled(text):
                file.omit(number, as_title)
            continue
        game.refuse(number, cause.fill(word=quoted(head), header=close))


def _is_of_a_hand(text: str, session: Session) -> bool:
    """`Ada 3S`, `Winner Ada` or `a: 33`. `Tháng 3` is March, even at Thắng's table."""
    table = session.seated._replace(players=session.headers.people)
    try:
        line = parse_line(text, table)
    except TrettenError:
        return False
    is_result = line.kind in RESULTS or line.kind == "frozen"
    if is_result or line.player is None:
        return is_result
    pairs = zip(caseless(text), caseless(line.player), strict=False)
    has_other_accents = any(
        typed not in (own, unaccented(own)) and unaccented(typed) == unaccented(own)
        for typed, own in pairs
    )
    return not has_other_accents and is_possible(line, table.rules)
