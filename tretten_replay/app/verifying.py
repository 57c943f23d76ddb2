"""Checking that nothing has been changed since it was sealed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from sqlite3 import Connection

from tretten_replay.formats.log.seal import FINGERPRINT_DIGITS
from tretten_replay.game.errors import TrettenError, UnreadableError
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.verdict_words import explain_fault
from tretten_replay.store import catalogue, ledger, projections
from tretten_replay.store.file import StoreFile, damage_to
from tretten_replay.text.message import Flag, Message, joined
from tretten_replay.text.quoting import quoted
from tretten_replay.text.words import count_events, count_games

_FINGERPRINT = re.compile(f"[0-9a-f]{{{FINGERPRINT_DIGITS},64}}")
_AT_ONCE = 100  # games, so that a recorder never has long to wait
_NO_FINGERPRINT = Message("{typed} is no fingerprint: that is {digits} digits, 0-9 and a-f")
_NOT_THIS_GAME = Message(
    "it does not lead to the fingerprint {fingerprint}: that is another game's, or was copied "
    "wrong, or the record has been changed or cut short"
)
_NOT_ANY_GAME = Message(
    "no game leads to the fingerprint {fingerprint}: that is another game's, or was copied "
    "wrong, or the record has been changed or cut short"
)
_ROWS_CHANGED = Message(
    "its events are whole, but its rows in the other tables were changed: "
    "`tretten verify {rebuild}` makes them afresh",
    rebuild=Flag("rebuild"),
)


@dataclass(frozen=True)
class Verified:
    """One game, as `verify --json` reports it. `game` is null for a problem of no one game."""

    game: str | None
    ok: bool
    problems: tuple[str, ...]
    events: int = 0
    fingerprint: str | None = None
    matched_seq: int | None = None  # where the game had the fingerprint that was asked about
    events_since: int = 0


def verify(file: StoreFile, game: str | None, typed: str | None) -> Iterator[Verified]:
    """One game, or else each game and then any problems of the whole store."""
    fingerprint = _fingerprint_from(typed)

    def checked(name: str) -> Verified:
        with file.reading() as db:
            game_id = name if game is None else catalogue.find(db, name)
            assert db
            return _verify_stored(db, game_id, fingerprint)

    if game is not None:
        verified = checked(game)
        if fingerprint and verified.matched_seq is None:
            problems = (*verified.problems, _NOT_THIS_GAME.fill(fingerprint=fingerprint))
            verified = replace(verified, ok=False, problems=problems)
        yield verified
        return
    with file.reading() as db:
        ids, problems = (_every_id(db), tuple(_store_problems(db))) if db else ([], ())
    yield from _with_a_match(map(checked, ids), fingerprint)
    if problems:
        yield Verified(None, False, problems)


def verify_logs(games: Iterable[Game], typed: str | None) -> Iterator[Verified]:
    """Games that were read from a file."""
    fingerprint = _fingerprint_from(typed)
    return _with_a_match((_verify_seal(game, fingerprint) for game in games), fingerprint)


def broken_seals(path: Path) -> list[str]:
    """The stored games that have been changed from outside, found without replaying any."""
    with closing(StoreFile(path)) as file:
        with file.reading() as db:
            ids = sorted({*_every_id(db), *projections.orphans(db)}) if db else []
        broken = []
        for first in range(0, len(ids), _AT_ONCE):
            with file.reading() as db:
                assert db
                broken += [
                    each for each in ids[first : first + _AT_ONCE] if not _is_whole(db, each)
                ]
        return broken


def _is_whole(db: Connection, game_id: str) -> bool:
    lines, end = ledger.lines_of(db, game_id), ledger.end_of(db, game_id)
    if not (end and lines) or len(lines) != end.events:
        return False
    if f'"{end.hash}"'.encode() in lines[-1] and projections.has_checksum(db, game_id, lines):
        return True
    try:
        return ledger.first_changed(lines, end.hash) is None
    except (ValueError, TypeError, AttributeError):  # a line is no longer a JSON object
        return False


def _with_a_match(checked: Iterable[Verified], fingerprint: str | None) -> Iterator[Verified]:
    """Pass them through, and add a problem if none of them has had the fingerprint."""
    matched = False
    for verified in checked:
        matched = matched or verified.matched_seq is not None
        yield verified
    if fingerprint and not matched:
        yield Verified(None, False, (_NOT_ANY_GAME.fill(fingerprint=fingerprint),))


def _fingerprint_from(typed: str | None) -> str | None:
    """As copied from paper or a chat: in any case, and perhaps in groups."""
    if typed is None:
        return None
    digits = re.sub(r"[\s.:-]", "", typed).lower()
    if not _FINGERPRINT.fullmatch(digits):
        raise TrettenError(_NO_FINGERPRINT.fill(typed=quoted(typed), digits=FINGERPRINT_DIGITS))
    return digits


def _verify_seal(game: Game, fingerprint: str | None) -> Verified:
    """A game's chain, and whether it once ended in `fingerprint`."""
    problems, whole = [], len(game.events)
    if game.fingerprint is None:
        problems.append(Message("it is not sealed"))
    for index, verdict in game.faults:
        if verdict.code == "broken_seal":
            whole, seq = index, game.seqs[index]
            problems.append(
                Message("at @{seq} {fault}", seq=seq, fault=explain_fault(verdict, seq))
            )
    verified = Verified(game.id, not problems, tuple(problems), len(game.events), game.fingerprint)
    for index, event in enumerate(game.events[:whole]):
        if fingerprint and (event.hash or "").startswith(fingerprint):
            since = len(game.events) - 1 - index
            return replace(verified, matched_seq=game.seqs[index], events_since=since)
    return verified


def _verify_stored(db: Connection, game_id: str, fingerprint: str | None) -> Verified:
    end, lines = ledger.end_of(db, game_id), ledger.lines_of(db, game_id)
    problems: list[str] = []
    if end is None:
        problems.append(Message("the store has no note of where it ends"))
    elif len(lines) != end.events:
        miscounted = Message("it has {events}, but {stored:,} were stored")
        problems.append(miscounted.fill(events=count_events(len(lines)), stored=end.events))
    try:
        # A lost end has been told of already, and breaks no link of the chain.
        game = ledger.StoredGame(game_id, lines, end.hash if end and not problems else None)
    except UnreadableError as error:
        if lines:
            unread = Message("event {number} cannot be read: {cause}")
            problems.append(unread.fill(number=error.line or 1, cause=error.cause))
        return Verified(game_id, False, tuple(problems), len(lines))
    verified = _verify_seal(game, fingerprint)
    problems += verified.problems
    if game.id != game_id:
        problems.append(Message("it holds the events of {game}", game=quoted(game.id)))
    if end and not problems and projections.were_changed(db, game, end):
        problems.append(_ROWS_CHANGED)
    return replace(verified, game=game_id, ok=not problems, problems=tuple(problems))


def _every_id(db: Connection) -> list[str]:
    return list(dict.fromkeys(ledger.game_ids(db) + ledger.ids_with_events(db)))


def _store_problems(db: Connection) -> Iterator[str]:
    if damage := damage_to(db):
        yield Message("the store's file is damaged: {damage}", damage=damage)
    gone = projections.orphans(db)
    if lost := max(ledger.lost_ends(db), len(gone)):
        loss = Message("the store has lost {games}", games=count_games(lost))
        yield joined(": ", [loss, joined(", ", map(quoted, gone))])
