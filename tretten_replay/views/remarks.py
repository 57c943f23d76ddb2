"""What is said beside a move: findings, corrections, rulings and notes."""

from collections import defaultdict
from typing import Literal, NamedTuple

from tretten_replay.analysis.audit.history import History, HistoryEntry, substance
from tretten_replay.formats.vocabulary import offered
from tretten_replay.game.events import Correction, Note, Ruling
from tretten_replay.game.narration import PASS_RULED, describe
from tretten_replay.game.record.replay import HandReplay, Replay
from tretten_replay.game.record.steps import Step
from tretten_replay.game.record.verdict_words import explain_fault
from tretten_replay.game.record.viewpoint import Viewpoint
from tretten_replay.game.verdicts import Code, kind_of
from tretten_replay.text.message import Layout, Message, joined
from tretten_replay.text.quoting import in_quotes
from tretten_replay.text.words import listed
from tretten_replay.views.summaries import coded, if_settled

RemarkKind = Literal[
    "finding", "settled", "undecided", "legal", "correction", "ruling", "note", "advice"
]

_MARKS: dict[RemarkKind, str] = {
    "finding": "✗",
    "settled": "✗",
    "undecided": "?",
    "legal": "✓",
    "correction": "✎",
    "ruling": "§",
    "note": "#",
    "advice": "→",
}
DECISIONS = {
    "stands": Message("it stands"),
    "taken_back": Message("it is taken back"),
    "hand_void": Message("the hand is void"),
    "game_void": Message("the game is void"),
}
HELD_BACK = Message("Cards that are still held are left out until the hand is over.")
_BESIDE_A_MOVE = DECISIONS | {"taken_back": Message("taken back")}


class Remark(NamedTuple):
    kind: RemarkKind
    text: str
    verdict: str = ""  # what a drawn table says of the move, if this is a verdict on it

    @property
    def mark(self) -> str:
        return _MARKS[self.kind]

    @property
    def is_flag(self) -> bool:
        """Whether a search for the next finding stops here."""
        return self.kind in ("finding", "settled", "undecided")


def verdict_remark(result: Replay, hand: HandReplay, step: Step, view: Viewpoint) -> Remark:
    """The remark on a step that is a finding, or undecided."""
    message = view.explain(hand, step)
    if step.verdict.is_finding:
        return _finding(message, step.verdict.code, result.finding_of(hand, step).settled)
    later = hand.hindsight.verdict_on(step) if view.is_open else step.verdict
    text = Message("Undecided: {doubt}. Cards seen later show that it does")
    if later.is_undecided:
        text = Message("Undecided: {doubt}")
    elif later.is_finding:
        text = Message("Undecided: {doubt}. Cards seen later show that it does not")
    text = text.fill(doubt=message)
    return Remark("undecided", text, text)


def remarks_on_record(result: Replay, view: Viewpoint) -> dict[int, list[Remark]]:
    """Faults of the file, corrections, rulings and notes, by the index of the event concerned.

    People's own words can name any card, so one player's view leaves them out.
    """
    game, history = result.game, History(result)
    remarks: dict[int, list[Remark]] = defaultdict(list)
    settled = {(each.code, each.seq) for each in result.findings if each.settled}
    for index, fault in game.faults:
        seq = game.seqs[index]
        message = explain_fault(fault, seq)
        remarks[index].append(_finding(message, fault.code, (fault.code, seq) in settled))
    for correction in history.corrections:
        text = _correction(correction) if view.is_open else Message("The record was corrected here")
        remarks[correction.named].append(Remark("correction", text))
    entries: list[HistoryEntry[Ruling] | HistoryEntry[Note]] = [*history.rulings, *history.notes]
    for entry in sorted(entries, key=lambda each: each.address):
        event = entry.event
        if event.type == "ruling":
            text = Message("Ruling by {name}: {it}") if event.by else Message("Ruling: {it}")
            reason = event.reason if view.is_open else None
            text = text.fill(name=event.by, it=with_reason(_BESIDE_A_MOVE[event.decision], reason))
        elif view.is_open:
            text = one_line(event.text)
        else:
            text = Message("A note, left out of this view")
        remarks[entry.named].append(Remark(event.type, text))
    return remarks


def _finding(message: str, code: Code | None, settled: bool) -> Remark:
    is_foul = code and kind_of(code) == "foul"
    verdict = Message("Foul: {finding}") if is_foul else Message("Record error: {finding}")
    verdict = verdict.fill(finding=if_settled(message, settled))
    return Remark("settled" if settled else "finding", coded(message, code, settled), verdict)


def _correction(entry: HistoryEntry[Correction]) -> str:
    old, new = entry.subject, entry.event.events
    added = list(new)
    for each in map(substance, old):
        if kept := [place for place, event in enumerate(added) if substance(event) == each]:
            del added[kept[0]]
    if not new:
        change = Message("deleted {events}") if old else Message("deleted nothing more")
    elif added and len(new) == len(old) + len(added):
        change, old = Message("added {events}"), tuple(added)
    else:
        change = Message("was {events}")
    events = listed([in_quotes(describe(each, entry.players)) for each in old])
    name, reason = entry.event.by, entry.event.reason
    text = Message("Corrected by {name}: {change}") if name else Message("Corrected: {change}")
    return text.fill(name=name, change=with_reason(change.fill(events=events), reason))


def with_reason(text: str, reason: str | None) -> str:
    return Layout("{text} ({reason})", text=text, reason=reason_given(reason)) if reason else text


def reason_given(reason: str) -> str:
    """The program's own are stored in English, whatever was typed."""
    ours, _, theirs = reason.partition(": ")
    if ours == PASS_RULED:
        return joined(": ", [PASS_RULED, one_line(theirs)])
    return offered("sheet.alone.undo") if reason == "undo" else one_line(reason)


def one_line(text: str) -> str:
    return " ".join(text.split())
