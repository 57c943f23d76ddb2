"""Recording for a person at the table: a line, an echo, and a question only when one is needed.

It has no terminal. `Table.dialogue` yields reports to show and things to ask. A skin sends back
what was typed, and throws in an `EOFError` when the person stops.
"""

from collections import deque
from collections.abc import Callable, Collection, Generator, Sequence
from functools import partial, reduce
from typing import NamedTuple, TypeVar

from tretten_replay.app.recording.answers import answer_to, colours_in, yes_or_no
from tretten_replay.app.recording.follow_ups import (
    AskCounts,
    AskLeftovers,
    AskOrder,
    FollowUp,
    WrongAnswerError,
    as_mend,
    follow_ups,
    readings_of,
)
from tretten_replay.app.recording.new_table import (
    ASK_RULES,
    AskPlayers,
    AskSameRules,
    AskSetting,
    next_setting,
)
from tretten_replay.app.recording.recording import Mend, Recording
from tretten_replay.app.recording.reports import Help, Leaving, Notice, Report, Stored, echoes
from tretten_replay.app.recording.requests import (
    WORDS,
    Request,
    in_full,
    look_up,
    moves,
    parse_mend,
    parse_request,
)
from tretten_replay.formats.sheet.decider import Accepted, Choice, Question, decide, which_reading
from tretten_replay.formats.sheet.grammar import Line
from tretten_replay.formats.sheet.headers import Headers
from tretten_replay.formats.sheet.lines import is_header, parse_line
from tretten_replay.formats.sheet.open_hand import OpenHand
from tretten_replay.formats.sheet.session import Session
from tretten_replay.formats.sheet.shorthand import as_typed, whole_hands_in
from tretten_replay.formats.vocabulary import offered
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import Deal
from tretten_replay.store.errors import ConflictError
from tretten_replay.text.message import Message, joined


class AskSeating(NamedTuple):
    players: tuple[str, ...]


class AskLine(NamedTuple):
    hand: OpenHand  # between hands, the next one as it would be dealt
    names: tuple[str, ...]  # those that a line may have


class AskChoice(NamedTuple):
    question: Question
    session: Session


_BeforePlay = AskPlayers | AskSameRules | AskSetting
Ask = _BeforePlay | AskSeating | AskLine | AskChoice | AskOrder | AskCounts | AskLeftovers
_Result = TypeVar("_Result")
Dialogue = Generator[Report | Ask, str, _Result]

_NOT_RECORDED = Message("Not recorded: {cause}")
# Translators: {yes} and {no} are the words to type, in your language.
_YES_OR_NO = Message(
    "Answer {yes} or {no}.", yes=offered("recorder.yes"), no=offered("recorder.no")
)
_FOLLOWS = Message("Not recorded, since it follows that: {line}")
_ASKED_AGAIN = Message('This is about "{line}". Choose an answer, or Enter to drop it.')
_MOVE_ASKED_AGAIN = Message(
    'This is about {name}\'s "{line}". Choose an answer, or Enter to drop it.'
)


class Table:
    """`given` names the headers that flags have set, which last time's must not replace.

    The `scoring` lines are from flags too, and go with whichever rules are kept.
    """

    def __init__(
        self, recording: Recording, given: Collection[str] = (), scoring: Sequence[Line] = ()
    ) -> None:
        self._recording, self._given, self._scoring = recording, set(given), list(scoring)
        self._ahead = deque[str]()  # pasted lines, and an answer that turned out to be a line
        self._ended: int | None = None  # the deal of the hand that may be asked about
        self._skipped = set[object]()  # the subjects of its follow-ups

    def dialogue(self) -> Dialogue[None]:
        """Every line has been stored by the time that the next is asked for."""
        if not self._session.started:
            yield from self._set_table()
        yield self._session.headers
        if self._session.hand:
            yield moves(self._recording.game())
        try:
            while True:
                yield from self._recording.rescored()
                if self._ahead:
                    yield from self._take(self._ahead.popleft())
                elif follow_up := self._next_follow_up():
                    yield from self._guarded(self._follow_up(follow_up))
                else:
                    typed = yield AskLine(self._hand_to_play(), self._session.seated.players)
                    self._ahead.extend(line.strip() for line in typed.splitlines() or [""])
        except EOFError:
            if self._session.headers.rules.keeps_score and (score := self._recording.score()).hands:
                yield Leaving(score)
            raise

    @property
    def _session(self) -> Session:
        return self._recording.session

    def _hand_to_play(self) -> OpenHand:
        session, headers = self._session, self._session.headers
        return session.hand_in_play or OpenHand.dealt(
            session.hand, headers.players, 0, Deal(), headers.rules
        )

    def _set_table(self) -> Dialogue[None]:
        last = self._recording.last_table()
        is_new = last is None
        if not self._session.headers.players:
            is_new = not (yield from self._ask_players(last))
        ask = ASK_RULES if is_new and not ("rules" in self._given or self._scoring) else None
        while ask:
            answered = partial(ask.answered, headers=self._session.headers)
            if not (headers := (yield from self._offer(ask, answered))):
                break
            self._session.headers = headers
            ask = next_setting(ask, headers)

    def _ask_players(self, last: Headers | None) -> Dialogue[bool]:
        """Whether they play as last time."""
        session = self._session
        known = last.players if last else ()
        while not session.headers.players:
            text = yield AskPlayers(last and self._like(last)._replace(players=known))
            if request := parse_request(text, session.seated):
                yield from self._serve(request)
                continue
            try:
                line = Line("players", value=text or as_typed(known))
                line = parse_line(text, session.seated) if is_header(text) else line
                session.headers = session.headers._replace(people=known).with_line(line)
                self._given.add(line.kind)
                self._scoring += [line] * (line.kind in ("scoring", "stake"))
            except TrettenError as error:
                yield Notice(error.message, is_error=True)
        if last and (not text or (yield from self._ask_same_rules(self._like(last)))):
            session.headers = self._like(last)
            return True
        return False

    def _like(self, last: Headers) -> Headers:
        now = self._session.headers
        kept = now._replace(
            rules=(now if "rules" in self._given else last).rules,
            lang=(now if "language" in self._given else last).lang,
        )
        return reduce(Headers.with_line, self._scoring, kept)

    def _ask_same_rules(self, kept: Headers) -> Dialogue[bool]:
        now = self._session.headers
        if (kept.rules.options, kept.lang) == (now.rules.options, now.lang):
            return True
        while (same := yes_or_no(text := (yield AskSameRules(kept)))) is None:
            if parse_request(text, self._session.seated) == Request("quit"):
                raise EOFError
            yield Notice(_YES_OR_NO)
        return same

    def _take(self, text: str) -> Dialogue[None]:
        request = parse_request(text, self._session.seated)
        yield from self._guarded(self._serve(request) if request else self._record(in_full(text)))

    def _guarded(self, recording: Dialogue[None]) -> Dialogue[None]:
        try:
            yield from recording
        except ConflictError:
            raise
        except TrettenError as error:
            yield _not_recorded(error.message)
            while self._ahead:  # they would be read at the wrong turn
                if skipped := self._ahead.popleft():
                    yield Notice(_FOLLOWS.fill(line=skipped), is_error=True)

    def _serve(self, request: Request, tried: Accepted | None = None) -> Dialogue[None]:
        """`tried` has the line that a question is about."""
        if request.asked == "quit":
            raise EOFError
        yield from self._recording.catch_up()
        try:
            if request.asked == "help":
                yield Help()
            elif request.asked == "players":
                now = self._session.headers.players
                if now and (names := (yield AskSeating(now))):
                    yield from self._record(f"Players: {names}")  # not a message
            elif request.asked == "mend":
                typed = joined(" ", [WORDS["mend"], request.rest])
                yield from self._mend(parse_mend(request.rest), typed)
            else:
                yield from look_up(self._recording, request, tried)
        except ConflictError:
            raise
        except TrettenError as error:
            yield Notice(error.message, is_error=True)

    def _mend(self, mend: Mend, typed: str) -> Dialogue[None]:
        yield from self._recording.catch_up()
        amended, lines = self._recording.mend(mend, typed)
        yield Stored(lines)
        yield amended

    def _record(self, said: str | Line) -> Dialogue[None]:
        """Whenever the record changes under a line, the line is decided anew."""
        seen, choice = self._session, None
        answer: Choice | Question | None
        yield from self._recording.catch_up()
        while True:
            news, decision, effects = self._recording.submit(said, choice, seen)
            yield from news
            if isinstance(decision, TrettenError):
                raise decision
            if isinstance(decision, Accepted):
                break
            if decision.about == "colour":
                answer = yield from self._ask_typed_colour(decision)
            else:
                answer = yield from self._ask_choice(decision)
            if answer is None:
                return
            choice = answer if isinstance(answer, Choice) else None
            if choice and choice.meaning == "reading":
                said, choice = choice.lines[0], None
        hand = self._session.hand
        if hand and hand.over and hand.seq != self._ended and not self._session.undid:
            self._ended, self._skipped = hand.seq, set()
        for effect in effects:  # noqa: UP028 (a list takes no `throw`)
            yield effect

    def _ask_choice(self, question: Question) -> Dialogue[Choice | Question | None]:
        """The answer; None if the line is dropped; the question itself if it is out of date."""
        session, typed = self._session, question.line.typed
        if question.tried:
            yield from echoes(question.tried)
        while self._session is session:
            try:
                text = yield AskChoice(question, session)
                answer = answer_to(question, text, session.seated)
                if answer == "unclear" and (request := parse_request(text, session.seated)):
                    yield from self._serve(request, question.tried)
                    continue
            except EOFError:
                yield _not_recorded(typed)
                raise
            if isinstance(answer, Choice):
                return answer
            if answer == "unclear" and question.line.hand and whole_hands_in(text, session):
                answer = "retyped"
            if answer != "unclear":
                yield Notice(Message("Dropped, as a typo."))
                self._ahead.extendleft([text] if answer == "retyped" else [])
                return None
            again = _MOVE_ASKED_AGAIN if question.mover else _ASKED_AGAIN
            yield Notice(again.fill(name=question.mover, line=typed))
        return question

    def _ask_typed_colour(self, question: Question) -> Dialogue[Choice]:
        """Whatever the person does, the line that they typed is stored."""
        try:
            return (yield from self._ask_colour(question)) or question.choices[0]
        except EOFError:
            self._ahead.appendleft("quit")
            return question.choices[0]

    def _ask_colour(self, question: Question) -> Dialogue[Choice | None]:
        read = partial(colours_in, question=question, table=self._session.seated)
        return self._offer(AskChoice(question, self._session), read)

    def _next_follow_up(self) -> FollowUp | None:
        hand = self._session.hand
        if not (hand and hand.over and hand.seq == self._ended):
            return None
        asks = follow_ups(hand.replayed())
        return next((ask for ask in asks if _subject(ask) not in self._skipped), None)

    def _follow_up(self, ask: FollowUp) -> Dialogue[None]:
        session = self._session
        answer: Choice | Question | None = None
        if isinstance(ask, Question):
            answer = yield from self._ask_colour(ask)
        elif lines := (yield from self._offer(ask, partial(readings_of, ask, session=session))):
            question = which_reading(lines)
            answer = (yield from self._ask_choice(question)) if lines[1:] else question.choices[0]
        if isinstance(answer, Choice):
            line = answer.lines[0]
            mend = as_mend(line, session)
            yield from self._mend(mend, line.typed or "") if mend else self._record(line)
        elif self._session is session:
            self._skipped.add(_subject(ask))
            if session.hand and not session.headers.rules.keeps_score:  # it is all one offer
                self._skipped.update(map(_subject, follow_ups(session.hand.replayed())))

    def _offer(self, ask: Ask, read: Callable[[str], _Result]) -> Dialogue[_Result | None]:
        """None if the person skips it, or goes on with something else."""
        session = self._session
        while self._session is session and (text := (yield ask)):
            if request := parse_request(text, session.seated):
                yield from self._serve(request)
                continue
            try:
                return read(text)
            except TrettenError as error:
                lines = [line.strip() for line in text.splitlines()]
                is_line = not isinstance(decide(session, in_full(lines[0])), TrettenError)
                if is_line and not isinstance(error, WrongAnswerError):
                    self._ahead.extend(lines)
                    break
                yield _not_recorded(error.message)
        return None


def _subject(ask: FollowUp) -> object:
    """What a player may be left with narrows as the others answer."""
    return ask.name if isinstance(ask, AskLeftovers) else ask


def _not_recorded(cause: str | None) -> Notice:
    return Notice(_NOT_RECORDED.fill(cause=cause), is_error=True)
