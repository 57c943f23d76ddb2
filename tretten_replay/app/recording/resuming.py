"""A session that carries on where a stored game stops."""

from collections import Counter
from collections.abc import Collection, Sequence

from tretten_replay.formats.sheet.lines import parse_line
from tretten_replay.formats.sheet.open_hand import OpenHand
from tretten_replay.formats.sheet.session import REMEMBERED, Session, Undo
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import REMARKS, Deal, Event, HandOver, Note, Ruling, unnumbered
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import HandReplay, replay
from tretten_replay.text.message import Message


def resumed(game: Game, fresh: Session) -> Session:
    """`undo` reaches back through the game, as far as no correction stands in the way."""
    if game.amendments.game_void:
        raise TrettenError(Message('"{id}" was ruled void: record a new game', id=game.id))
    session = fresh.copy()
    session.started = game.started
    session.headers = fresh.headers._replace(
        id=game.id, title=game.started.title, rules=game.rules, players=game.players,
        people=game.people, date=None,
    )  # fmt: skip
    line = [(at, event) for at, event, _ in game.amendments.line[1:] if not event.derived]
    sharing = Counter(at for at, _ in line)
    hands = replay(game).hands
    for at, event in line:
        before, session, seq = session, session.copy(), game.seqs[at]
        alone = sharing[at] == 1
        is_remark = isinstance(event, Note | Ruling)
        if event.type == "deal" or not (session.hand or is_remark):
            _begin_hand(session, hands, seq, fixed=not alone or event.type != "deal")
        followed = event.type == "deal" or _follow(session, seq, event)
        undone = (event.model_copy(update={"seq": seq}),)
        session.undo = Undo(before, undone, event.typed) if alone and followed else None
    if session.hand:
        session.hand = session.hand.ending_as(hands[session.hand.number - 1])
    session.seq = game.seqs[-1]
    return session


def competes(game: Game, session: Session, news: Sequence[Event]) -> bool:
    """Whether `news`, the end of a game that the session has not seen, carries the play further."""
    if any(event.type not in REMARKS or _reseats(event, session) for event in news):
        return True
    hand = session.hand_in_play
    if hand is None or len(game.hands) != hand.number:
        return False
    # A correction can add a move at the end, which may be the one that is being typed.
    known = [unnumbered(event) for _, event, _ in hand.record().entries]
    told = [unnumbered(event) for _, event, _ in game.hands[-1].entries if not event.derived]
    return len(told) > len(known) and told[: len(known)] == known


def _reseats(event: Event, session: Session) -> bool:
    if not (isinstance(event, Note) and event.keeps_header):
        return False
    told = session.copy()
    _recall_header(told, event.text)
    return told.headers.players != session.headers.players


def caught_up(game: Game, session: Session, amended: Collection[int]) -> Session:
    """The session at the game's end, still with all that it was told and has not written.

    `undo` keeps to the session's own lines, and stops at a `seq` that others have `amended`.
    """
    old = session.headers
    after = resumed(game, Session(old, session.live, session.stamp))
    was, now = (each.hand or each.started for each in (session, after))
    assert was is not None and now is not None
    renamed = {
        name: new
        for name, new in zip(was.players, now.players, strict=False)
        if name not in game.people and new not in was.players
    }
    waiting = tuple(renamed.get(name, name) for name in old.players)
    after.headers = after.headers._replace(
        players=now.players if old.players == was.players else waiting,
        lang=old.lang, date=old.date, all_passes=old.all_passes,
    )  # fmt: skip
    after.waiting = tuple(
        line._replace(player=renamed.get(line.player or "", line.player))
        for line in session.waiting
    )
    after.notes, after.reseated = session.notes, session.reseated
    after.written, after.undid, after.undo = session.written, session.undid, session.undo
    if undo := session.undo:
        seqs = [each.of if each.type == "correction" else each.seq for each in undo.events]
        if any(seq in amended for seq in (*seqs, *dict(undo.restores))):
            after.undo = None
    return after


def undo_of(written: Sequence[Event], old: Game, before: Session, typed: str | None) -> Undo:
    """What takes back events that were `written` after the `old` game, corrections included."""
    restores = tuple(
        (each.of, tuple(event for at, event, _ in old.amendments.line if old.seqs[at] == each.of))
        for each in written
        if each.type == "correction"
    )
    added = tuple(each for each in written if each.type != "correction")
    return Undo(before, added, typed, restores)


def _begin_hand(session: Session, hands: Sequence[HandReplay], seq: int, fixed: bool) -> None:
    before = session.hand and session.hand.ending_as(hands[session.hand.number - 1])
    record = hands[before.number if before else 0].record
    deal = record.deal or Deal()
    hand = OpenHand.dealt(before, record.players, seq, deal, session.headers.rules)
    session.hand, session.reseated = hand._replace(fixed_deal=fixed), False
    session.headers = session.headers._replace(
        players=record.players, all_passes=not deal.implied_passes
    )


def _follow(session: Session, seq: int, event: Event) -> bool:
    """Bring the session past an event. False if its effect lies beyond the current hand."""
    hand = session.hand
    if isinstance(event, Note):
        if event.keeps_header:
            _recall_header(session, event.text)
        return True
    if hand is None:
        return False
    if isinstance(event, Ruling):
        if event.of < hand.seq or event.of > seq:
            return False
        session.hand = hand.with_ruling(event)
        return True
    hand = hand.with_event(seq, event)
    session.hand = hand._replace(results=hand.results | _result_kinds(event))
    return True


def _result_kinds(event: Event) -> set[str]:
    if not isinstance(event, HandOver):
        return set()
    order = "winner" if len(event.order or ()) == 1 and not event.places else "order"
    told = {order: event.order or event.places, "loser": event.losers, "result": event.left}
    return {kind for kind, value in told.items() if value}


def _recall_header(session: Session, text: str) -> None:
    try:
        line = parse_line(text, session.seated)
        if line.kind in REMEMBERED:
            session.headers = session.headers.with_line(line)
            session.reseated |= line.kind == "players" and not session.hand_in_play
    except TrettenError:
        return  # another program's note, or one that has been reworded
