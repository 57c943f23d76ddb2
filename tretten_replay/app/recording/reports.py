"""What a recorder has to tell, as data. A skin chooses the words, or shows none."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from tretten_replay.analysis.standings.results import Standings
from tretten_replay.app.amending.amend import Amended
from tretten_replay.app.recording.running_score import Scored
from tretten_replay.formats.sheet.decider import Accepted
from tretten_replay.formats.sheet.headers import Headers
from tretten_replay.formats.sheet.open_hand import OpenHand
from tretten_replay.formats.sheet.session import Undo
from tretten_replay.game.check import Check
from tretten_replay.game.engine import outcome_of
from tretten_replay.game.events import Event, Note, Ruling
from tretten_replay.game.play.dealing import dealers_after
from tretten_replay.game.record.replay import HandReplay, Replay
from tretten_replay.game.record.steps import Step
from tretten_replay.game.scoring.scorecard import Score

if TYPE_CHECKING:  # it is slow to import
    from tretten_replay.analysis.audit.case_file import Audit


class Notice(NamedTuple):
    """A remark on the recording itself, and not on the game."""

    message: str
    is_error: bool = False


class Help(NamedTuple):
    """What can be typed has been asked for."""


class News(NamedTuple):
    """What someone else has written, and the hand in play if it is more than notes."""

    events: Sequence[Event]
    hand: OpenHand | None


class Stored(NamedTuple):
    """Log lines that are safe in the store."""

    lines: Sequence[bytes]


class Echo(NamedTuple):
    """How one event was read."""

    hand: OpenHand
    step: Step
    passed: tuple[str, ...]  # whose passes it implies

    @property
    def went_out(self) -> str | None:
        before, after = self.step.before.order, self.step.after.order
        return self.hand.players[after[-1]] if len(after) > len(before) else None

    @property
    def won_trick(self) -> str | None:
        before, after = self.step.before, self.step.after
        won = self.step.move and after.table is None and len(after.tricks) > len(before.tricks)
        return self.hand.players[after.owner] if won else None


class HeaderChanged(NamedTuple):
    header: Literal["players", "lang", "rules", "all_passes"]
    headers: Headers
    from_next_hand: bool


class HandEnded(NamedTuple):
    """Or its result has changed."""

    hand: OpenHand
    dealers: Sequence[str]  # who may deal next; with none, anyone
    fingerprint: str | None


class WholeScore(NamedTuple):
    """Every hand, and who pays whom; or where each point of one `hand` came from."""

    score: Score
    hand: int | None = None


class Leaving(NamedTuple):
    score: Score


class Moves(NamedTuple):
    result: Replay
    hand: HandReplay | None  # None is for the latest moves


class Audited(NamedTuple):
    audit: "Audit"
    can_mend: bool  # not when it takes in a line that is not stored


Effect = Echo | Undo | Ruling | Note | HeaderChanged | HandEnded  # of a line
# `Headers` say who plays and how, as the recording begins.
Scores = Scored | WholeScore | Leaving
Told = Effect | Scores | Notice | Help | Headers | News | Standings | Moves | Check | Amended
Report = Told | Stored | Audited


def echoes(accepted: Accepted) -> Iterator[Echo]:
    passed: tuple[str, ...] = ()
    if hand := accepted.after.hand:
        for step in accepted.steps():
            if step.implied:
                passed += (hand.players[step.seat or 0],)
            elif not (step.event.type == "gap" and hand.over):  # its echo says how to go on
                yield Echo(hand, step, passed)
                passed = ()


def other_effects(accepted: Accepted, fingerprint: str | None) -> Iterator[Effect]:
    """All that a stored line did, other than its moves."""
    before, after = accepted
    if after.undid:
        yield after.undid
        return
    for event in after.written:
        if event.type == "ruling" or (event.type == "note" and not event.meta):
            yield event
    waits = after.hand_in_play is not None and not accepted.changed_deal
    for header in ("players", "lang", "rules", "all_passes"):
        if getattr(before.headers, header) != getattr(after.headers, header):
            yield HeaderChanged(header, after.headers, waits)
    if (hand := after.hand) and hand.over and _ending(hand) != _ending(before.hand):
        seated = after.headers.players
        dealers = [seated[seat] for seat in dealers_after(hand.carried, seated)]
        yield HandEnded(hand, dealers, fingerprint)


def _ending(hand: OpenHand | None) -> object:
    return hand and (hand.seq, hand.over, hand.void, outcome_of(hand.state))
