"""Appending an amendment to a stored game, and what it did to the findings."""

import re
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Literal, cast, get_args

from tretten_replay.app.amending import correcting
from tretten_replay.app.amending.edits import (
    Edit,
    Place,
    Signature,
    append_signed,
    corrections_for,
    locate,
    renaming,
    ruling_on,
    seated_before,
)
from tretten_replay.formats.vocabulary import Language, code_for
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import Decision, Event, Note
from tretten_replay.game.names import unaccented
from tretten_replay.game.narration import PASS_RULED, describe
from tretten_replay.game.record.game import Game, seating_of
from tretten_replay.game.record.replay import Finding, HandReplay, Replay, replay
from tretten_replay.game.record.steps import Step
from tretten_replay.game.record.summary import day_set_by
from tretten_replay.store import ledger
from tretten_replay.text.message import Message, joined
from tretten_replay.text.quoting import quoted
from tretten_replay.text.words import either

How = Literal["replace", "insert", "delete"]
_BEFORE_ANY_DEAL = Message(
    'that would leave a move or a result before the first deal: give the line "Hand" first for a '
    "hand that was missed, or rule hand_void for one that does not count"
)
_CHANGES_NOTHING = Message("that changes nothing: {place} of {game} is already `{stands}`")


@dataclass(frozen=True)
class Amended:
    """A correction, note or ruling that was stored, as `--json` reports it."""

    game: str
    seq: int  # of the last event that was appended
    fingerprint: str
    was: tuple[str, ...]  # what stood at the place, in words
    now: tuple[str, ...]  # what stands there now
    removed: tuple[Finding, ...]  # open before, and now gone or settled
    caused: tuple[Finding, ...]
    open: int  # how many unsettled findings the game is left with


def correct(
    db: Connection,
    game: Game,
    at: str,
    lines: Sequence[str],
    how: How,
    lang: Language | None,
    signature: Signature,
) -> Amended:
    result = replay(game)
    place = locate(result, at, inserting=how == "insert")
    of_result, following = None, []
    if how == "delete":
        edits = correcting.deletion_edits(result, place)
    elif how == "insert":
        new = correcting.retyped(result, place, lines, lang, inserting=True)
        edits = correcting.insertion_edits(result, place.just_before(), new.events)
    else:
        new = correcting.retyped(result, place, lines, lang, inserting=False)
        of_result = correcting.result_edits(game, place, new)
        edits = of_result or [Edit(place, new.events)]
        if _changes_nothing(game, place.hand, edits):
            stands = joined("; ", _was(game, edits))
            raise TrettenError(_CHANGES_NOTHING.fill(place=at, game=game.id, stands=stands))
        if place.events:
            following = renaming(game, _respelled(game, place, new.events[0]), first=place.at + 1)

    done, after = _amend(db, result, corrections_for(game, [*edits, *following]), signature)
    # The caller's transaction is undone if these refuse.
    if _begins_undealt(after.game) and not _begins_undealt(game):
        raise TrettenError(_BEFORE_ANY_DEAL)
    was = () if how == "insert" else _was(game, edits)
    if of_result and place.hand:
        hand = after.hand(place.hand.hand)
        if correcting.gives_result(new.events):
            correcting.check_result(hand)
        edits = [Edit(each._replace(hand=hand), events) for each, events in edits]  # its new seats
    return replace(done, was=was, now=tuple(w for edit in edits for w in _in_words(game, *edit)))


def _begins_undealt(game: Game) -> bool:
    return bool(game.hands) and game.hands[0].deal is None


def _changes_nothing(game: Game, hand: HandReplay | None, edits: Sequence[Edit]) -> bool:
    seating = hand.players if hand else game.players
    # In a corrected hand a derived event is ignored, so to report the same is to add something.
    heeded = [event for _, event, _ in hand.record.entries] if hand else []
    was = [event for edit in edits for event in edit.place.events]
    now = [event for edit in edits for event in edit.events]
    return len(was) == len(now) and all(
        correcting.content_of(old, seating) == correcting.content_of(new, seating)
        and _implies_passes(old) == _implies_passes(new)
        and new.at in (None, old.at)
        and (not old.derived or old in heeded)
        for old, new in zip(was, now, strict=True)
    )


def _implies_passes(event: Event) -> bool:
    return event.type == "deal" and bool(event.implied_passes)


def _respelled(game: Game, place: Place, new: Event) -> dict[str, str]:
    """The names that a mended seating spells anew. Later ones follow, or one person becomes two."""
    was, now = seating_of(place.events[0]), seating_of(new)
    kept = {*now, *seated_before(game, place)}
    fresh = {unaccented(name): name for name in now if name not in game.people}
    return {
        name: fresh.pop(unaccented(name))
        for name in was
        if name not in kept and unaccented(name) in fresh
    }


def note(db: Connection, game: Game, text: str, at: str | None, by: str | None) -> Amended:
    if not text.strip():
        raise TrettenError(Message("the note is empty"))
    result = replay(game)
    place = None if at is None else locate(result, at)
    # Checked like any event, when its line is read back.
    remark = Note.model_construct(text=text, of=game.seqs[place.at] if place else None)
    return _amend(db, result, [remark], Signature(by), place)[0]


def decision_meant(decision: str) -> Decision:
    decided = re.sub(r"[\s-]+", "_", code_for(decision, "commands.rulings").strip().lower())
    if decided not in (known := get_args(Decision)):
        unknown = Message("{typed} is no ruling: {rulings}")
        raise TrettenError(unknown.fill(typed=quoted(decision), rulings=either(known)))
    return cast(Decision, decided)


def rule(db: Connection, game: Game, at: str, decision: str, signature: Signature) -> Amended:
    decided = decision_meant(decision)
    result = replay(game)
    place = locate(result, at)
    events = ruling_on(game, place, decided)
    if place.implied and decided == "stands":
        why = [str(PASS_RULED), signature.reason]
        signature = signature._replace(reason=": ".join(filter(None, why)))
    return _amend(db, result, events, signature, place)[0]


def _amend(
    db: Connection,
    before: Replay,
    events: Sequence[Event],
    signature: Signature,
    about: Place | None = None,
) -> tuple[Amended, Replay]:
    """Sign and append the events. Gives what they did to the findings, and the game after."""
    game = before.game
    append_signed(db, game, events, signature)
    after = replay(ledger.load(db, game.id))
    rewritten = {event.of for event in events if event.type == "correction"}
    rewritten.update(after.game.seqs[len(game.events) :])
    old, new = _open(before), _open(after)
    removed, caused = _unmatched(old, new, rewritten), _unmatched(new, old, rewritten)
    seq, fingerprint = after.game.seqs[-1], after.game.fingerprint or ""
    words = _in_words(game, about) if about else ()
    return Amended(game.id, seq, fingerprint, words, words, removed, caused, len(new)), after


def _was(game: Game, edits: Sequence[Edit]) -> tuple[str, ...]:
    return tuple(words for edit in edits for words in _in_words(game, edit.place))


def _in_words(game: Game, place: Place, events: Sequence[Event] | None = None) -> tuple[str, ...]:
    """What is written at a place, or else the `events` that are meant for it."""
    players = place.hand.players if place.hand else game.players
    if events is None and place.implied:
        return (Message("{move} (implied)", move=describe(place.implied.event, players)),)
    words = []
    for event in place.events if events is None else events:
        players = seating_of(event) or players
        words.append(joined("; ", [describe(event, players), day_set_by(event)]))
    return tuple(words)


def _open(result: Replay) -> list[tuple[Finding, Hashable]]:
    """Each unsettled finding, with what it is: that has seats in it, and no names or numbering."""
    about = {
        result.finding_of(hand, step): _subject(step)
        for hand in result.hands
        for step in hand.flagged
        if step.verdict.is_finding
    }
    return [(each, (each.code, about.get(each))) for each in result.findings if not each.settled]


def _subject(step: Step) -> Hashable:
    """A play that is still too low is the same foul, though what it answers has been corrected."""
    if step.event.type == "play":
        return step.seat, tuple(sorted(step.event.cards))
    return step.seat, step.event.type, step.verdict


def _unmatched(
    these: Sequence[tuple[Finding, Hashable]],
    those: Sequence[tuple[Finding, Hashable]],
    rewritten: Collection[int],
) -> tuple[Finding, ...]:
    """A finding keeps its seq, unless its move was shifted among the `rewritten` ones."""
    left, others = list(these), list(those)
    for exactly in (True, False):
        for entry in list(left):
            finding, what = entry
            for other in others:
                shifted = not exactly and finding.seq in rewritten and other[0].seq in rewritten
                if other[1] == what and (other[0].seq == finding.seq or shifted):
                    left.remove(entry)
                    others.remove(other)
                    break
    return tuple(finding for finding, _ in left)
