"""Games that many clients record at once, by request and reply.

A request is one transaction: its id is looked up, the game is brought to the store's end, and its
events are stored with its reply. So a request that is sent again can only find that reply.
"""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from tretten_replay.app.recording.recording import Recording
from tretten_replay.app.recording.reports import Report
from tretten_replay.app.recording.requests import in_full, parse_mend, parse_request
from tretten_replay.app.recording.resuming import undo_of
from tretten_replay.app.store import Store
from tretten_replay.formats.log.seal import fingerprint_of
from tretten_replay.formats.notation import simplified
from tretten_replay.formats.sheet.decider import Accepted, Choice, Command, Flush, Question, decide
from tretten_replay.formats.sheet.grammar import OF_THE_RULES, Line
from tretten_replay.formats.sheet.headers import Headers
from tretten_replay.formats.sheet.lines import parse_line
from tretten_replay.formats.sheet.session import Session, Undo
from tretten_replay.formats.sheet.shorthand import read_line
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import MOVES, REMARKS, Event
from tretten_replay.game.record.game import Game
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.store import catalogue, ledger, requests
from tretten_replay.store.errors import ChangedError
from tretten_replay.text.message import Message
from tretten_replay.text.quoting import quoted
from tretten_replay.text.words import either

MOST_LIVE = 8

_REMARK = re.compile(r"(note|ruling) (@?[0-9]+(?:\.[0-9]+)?) (.+)", re.DOTALL)
_RULINGS = ("stands", "taken_back", "hand_void")
_FILE = re.compile(r"\.(toml|json)")


class Entry(NamedTuple):
    """Lines that are stored, and undone, all together or not at all."""

    lines: Sequence[str]
    answers: Sequence[str] = ()  # the keys of choices, for its questions in turn
    waited: bool = False  # nobody is there to be asked


class Taken(NamedTuple):
    recording: Recording
    reports: list[Report]


class Asked(NamedTuple):
    question: Question
    session: Session  # with the entry's earlier lines
    seq: int


class Stale(NamedTuple):
    """The game has gone on from where the entry was made."""

    game: Game
    after: int
    still_fits: bool  # what came between cannot have changed what the entry means


class SharedGames:
    """The games of one store, and of one thread as the store is. The latest few stay live."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._live: dict[str, Recording] = {}

    def recording(self, game: str) -> Recording:
        """At the store's end. It is only to be read, and a later write makes another."""
        with self.store._file.reading() as db:
            game_id = catalogue.find(db, game)
            end = db and ledger.end_of(db, game_id)
        recording = self._live.get(game_id)
        if not (recording and end and fingerprint_of(end.hash) == recording.fingerprint):
            recording = self._resumed(game_id)
        return self._keep(recording)

    def take(
        self, game: str, request_id: str, after: int, entry: Entry, reply: Callable[[Taken], str]
    ) -> str | Asked | Stale:
        """The `reply` that is stored with the entry, by this request or an earlier copy of it."""
        with self.store._file.reading() as db:
            game_id = catalogue.find(db, game)
        with suppress(TrettenError):  # so that no replay holds up other writers
            self.recording(game_id)
        with self.store._file.as_one() as db:
            if first := requests.reply_to(db, game_id, request_id):
                return first
            recording = self.recording(game_id)
            if recording.session.seq != after:
                stored, requested = recording.game(), requests.written_together(db, game_id)
                fits = _still_fits(entry, stored, after, recording.session, requested)
                return Stale(stored, after, fits)
            taken = self._enter(db, recording, entry)
            if isinstance(taken, Asked):
                db.rollback()
                return taken
            seqs, said = range(after + 1, taken.recording.session.seq + 1), reply(taken)
            if not seqs:
                raise TrettenError(Message("that line records nothing"))
            requests.remember(db, game_id, request_id, seqs, said)
        self._keep(taken.recording)
        return said

    def preview(self, game: str, entry: Entry) -> Session:
        """The session as the entry would leave it, if no question about it were answered."""
        recording = self.recording(game)
        with self.store._file.as_one() as db:
            taken = self._enter(db, recording, entry._replace(waited=True))
            db.rollback()
        assert isinstance(taken, Taken)
        return taken.recording.session

    def _keep(self, recording: Recording) -> Recording:
        self._live.pop(str(recording.id), None)
        self._live[str(recording.id)] = recording
        if len(self._live) > MOST_LIVE:
            del self._live[next(iter(self._live))]
        return recording

    def _resumed(self, game_id: str) -> Recording:
        recording = Recording.new(self.store, Headers(rulebook()), None, live=True)
        recording.resume(game_id)
        recording.session.undo = None  # it would part what was written together: see `_undo`
        return recording

    def _enter(self, db: Connection, live: Recording, entry: Entry) -> Taken | Asked:
        recording, answers, reports = live.copy(), iter(entry.answers), list[Report]()
        for text in map(in_full, entry.lines):
            if amended := self._amend(recording, text):
                recording = self._resumed(str(live.id))
                reports += amended
                continue
            line = _read(text, recording.session)
            if isinstance(line, Line) and line.kind == "undo":
                if entry.lines[1:] or line.note:
                    raise TrettenError(Message("undo is sent alone"))
                return self._undo(db, recording)
            command = _decided(recording.session, line, answers, entry.waited)
            if isinstance(command, Question):
                return Asked(command, recording.session, live.session.seq)
            reports += _submitted(recording, command)
        is_one = not (entry.lines[1:] or recording.session.waiting)
        if recording.session.waiting:
            reports += _submitted(recording, Flush.DEAL)
        if not is_one or recording.session.undo is live.session.undo:
            recording.session.undo = None
        return Taken(recording, reports)

    def _amend(self, recording: Recording, text: str) -> list[Report]:
        """`mend 1.7 Cam: 5d`, `ruling 1.7 stands # why` or `note 1.7 text`, as the commands do."""
        game, session = str(recording.id), recording.session
        if (request := parse_request(text, session.seated)) and request.asked == "mend":
            at, lines, insert, delete = parse_mend(request.rest)
            refuse_files(*lines)
            lang = session.headers.lang
            return [self.store.correct(game, at, *lines, insert=insert, delete=delete, lang=lang)]
        if not (remark := _REMARK.fullmatch(text)):
            return []
        with suppress(TrettenError):
            if parse_line(text, session.seated).player:  # who is called Note
                return []
        kind, at, rest = remark.groups()
        if kind == "note":
            return [self.store.note(game, rest, at=at)]
        decision, _, reason = (part.strip() for part in rest.partition("#"))
        if decision not in _RULINGS:
            unknown = Message("{typed} is no ruling: {rulings}")
            raise TrettenError(unknown.fill(typed=quoted(decision), rulings=either(_RULINGS)))
        return [self.store.ruling(game, at, decision, reason=reason or None)]

    def _undo(self, db: Connection, recording: Recording) -> Taken:
        """The session remembers single lines. Anything else is worked out from the store."""
        if recording.session.undo:
            return Taken(recording, _submitted(recording, Line("undo")))
        game = self.store.load(str(recording.id))
        if game.broken_seal is not None:
            raise ChangedError(game.id)
        recording.session = recording.session.copy()
        undo = _last_entry(game, requests.written_together(db, game.id), recording.session)
        recording.session.undo = undo
        undone = recording.session.take(Line("undo"))
        self.store.append(game.id, undone.written, after=game.seqs[-1])
        return Taken(self._resumed(game.id), [undo])


def refuse_files(*values: str) -> None:
    """For what a client gives as rules or a scoring: the server's files are not its to name."""
    if any(_FILE.search(value.lower()) or _FILE.search(simplified(value)) for value in values):
        raise TrettenError(Message("a file cannot be named here: give a name or a JSON object"))


def _read(text: str, session: Session) -> Line | str:
    """The text itself if it has no one reading, for `decide` to ask about or refuse."""
    try:
        line = read_line(text, session)
    except TrettenError:
        return text
    if line.kind in OF_THE_RULES:
        refuse_files(line.value)
    return line


def _decided(
    session: Session, command: Command, answers: Iterator[str], waited: bool
) -> Command | Question:
    """The command that needs no more questions, or the first that has no answer."""
    while isinstance(question := decide(session, command), Question):
        key = next(answers, None)
        if choice := next((each for each in question.choices if each.key == key), None):
            command = choice
        elif not waited:
            return question
        elif question.about in ("finding", "colour"):
            command = Choice("save", "", (question.line,))
        else:
            unclear = Message("{line} can be read in more than one way: enter it again")
            raise TrettenError(unclear.fill(line=quoted(question.line.typed or "")))
    return command


def _submitted(recording: Recording, command: Command) -> list[Report]:
    _, decision, effects = recording.submit(command)
    if isinstance(decision, TrettenError):
        raise decision
    assert isinstance(decision, Accepted)
    return effects


def _still_fits(
    entry: Entry, game: Game, after: int, session: Session, requested: Container[int]
) -> bool:
    """After notes and rulings it does, unless they took away the hand or the turn that it meant."""
    between = {seq: event for seq, event in zip(game.seqs, game.events, strict=True) if seq > after}
    lines = [_read(in_full(text), session) for text in entry.lines]
    is_named = all(isinstance(n, Line) and (n.player or n.kind not in MOVES) for n in lines)
    undoes = any(isinstance(line, Line) and line.kind == "undo" for line in lines)

    def is_harmless(seq: int, event: Event) -> bool:
        if undoes:  # it would take back anything but a command's note
            return event.type == "note" and not _is_entered(seq, event, requested)
        if event.type != "ruling":
            return event.type == "note" and not event.meta
        is_earlier = session.hand is not None and event.of < session.hand.seq
        is_taken_back = event.decision == "taken_back"
        return event.decision == "stands" or is_earlier or (is_taken_back and is_named)

    return bool(between) and all(map(is_harmless, between, between.values()))


def _last_entry(game: Game, together: Mapping[int, range], session: Session) -> Undo:
    """The latest request or recorder's line that is not undone. What commands wrote is left."""
    versions: dict[int, list[int]] = {}  # each event's own `seq`, then those of its corrections
    events = dict(zip(game.seqs, game.events, strict=True))
    for seq, event in events.items():
        if event.type != "correction":
            versions[seq] = [] if event.derived or event.type == "game_started" else [seq]
        elif event.reason == "undo":
            del versions.get(event.of, [])[-1:]
        else:
            versions.setdefault(event.of, []).append(seq)
    there = {game.seqs[at] for at, _, _ in game.amendments.line}
    standing = sorted(
        seq
        for of, seqs in versions.items()
        for seq in seqs
        if (seq != of or seq in there) and _is_entered(seq, events[seq], together)
    )
    if not standing:
        raise TrettenError(Message("there is nothing to undo"))
    # A recorder's first line of a hand writes the deal too, which then says nothing itself.
    last, deal = standing[-1], events.get(standing[-1] - 1)
    dealt = deal and deal.type == "deal" and not (deal.hands or deal.dealer is not None)
    span = together.get(last, [last - 1, last] if dealt and last - 1 not in together else [last])
    if any({*seqs} & {*span} and seqs[-1] not in span for seqs in versions.values()):
        raise TrettenError(Message('undo stops at what has been amended since: use "mend"'))
    written = [events[seq] for seq in standing if seq in span]
    old = Game([event for seq, event in events.items() if seq < span[0]])
    return undo_of(written, old, session, next((e.typed for e in written[::-1] if e.typed), None))


def _is_entered(seq: int, event: Event, requested: Container[int]) -> bool:
    """By a request or a recorder, so that undo takes it back."""
    return seq in requested or event.type not in REMARKS or bool(event.typed or event.meta)
