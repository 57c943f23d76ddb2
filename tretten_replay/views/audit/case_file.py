"""A whole audit in words: its cases, and the state of the record."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from tretten_replay.analysis.audit.case_file import Audit
from tretten_replay.analysis.audit.history import HistoryEntry
from tretten_replay.game.events import Correction
from tretten_replay.game.narration import describe
from tretten_replay.text.message import Flag, Layout, Message, Plural, joined
from tretten_replay.text.words import (
    count_findings,
    count_hands,
    count_moves,
    date_in_figures,
    listed,
)
from tretten_replay.views.audit.case_rows import Commands, Row, Section, case_section
from tretten_replay.views.remarks import DECISIONS, one_line, reason_given, with_reason
from tretten_replay.views.summaries import coded, hand_and_move

_CASES_IN_FULL = 5  # for each hand; the rest get their verdict alone
_CASES_SHOWN = 60
_NO_FINDING = {
    "undecided": Message("{moves} undecided"),
    "foul": Message("{moves} shown foul by later cards"),
    "legal": Message("{moves} shown legal by later cards"),
}
_SEALS = {
    "unsealed": Message("Not sealed, so an edit would not show. No fingerprint"),
    "broken": Message("The seal is BROKEN, so no fingerprint vouches for this copy"),
    "intact": Message("The seal is intact. Fingerprint {fingerprint}"),
}
_SIGNATURES = {  # by whether it is known who wrote it, and when
    (True, True): Message("{place}, by {name} on {time} (event {seq})"),
    (True, False): Message("{place}, by {name} (event {seq})"),
    (False, True): Message("{place}, on {time} (event {seq})"),
    (False, False): Message("{place} (event {seq})"),
}


def scope_of(report: Audit) -> str:
    move = report.move.move if report.move else None
    return hand_and_move(report.hand, move) or count_hands(len(report.hands))


def rules_of(report: Audit) -> str:
    return Message("rules: {rules}", rules=report.replay.rules.name)


def tally(report: Audit) -> str:
    """`2 findings (1 settled by a ruling), 1 undecided move.`"""
    found = count_findings(len(report.findings)) if report.findings else Message("No findings")
    if settled := sum(finding.settled for finding in report.findings):
        found = Message("{findings} ({count} settled by a ruling)", findings=found, count=settled)
    parts = [found]
    for verdict, text in _NO_FINDING.items():
        if count := sum(not case.finding and case.verdict == verdict for case in report.cases):
            parts.append(text.fill(moves=count_moves(count)))
    return Layout("{tally}.", tally=joined(", ", parts))


def unchecked(report: Audit) -> str:
    """What a clean audit cannot vouch for."""
    terms = [hand.state.terms for hand in report.hands]
    lacks = [
        (Message("{hands} with only a result"), sum(each.results_only for each in terms)),
        (Message("{hands} with a gap"), sum(each.gap_at is not None for each in terms)),
    ]
    hands = listed([text.fill(hands=count_hands(count)) for text, count in lacks if count])
    return hands and Message(
        "Moves that nobody wrote down cannot be checked: {hands}.", hands=hands
    )


def seal_words(report: Audit) -> str:
    return _SEALS[report.seal].fill(fingerprint=report.replay.game.fingerprint)


def sections(report: Audit, commands: Commands) -> Iterator[Section]:
    """The cases, then what has been done to the record."""
    for hand, of_hand in groupby([report.move] if report.move else report.cases, lambda c: c.hand):
        cases = list(of_hand)
        weighty = sorted(cases, key=lambda case: (not case.is_open, case.verdict == "legal"))
        in_full, shown = set(weighty[:_CASES_IN_FULL]), set(weighty[:_CASES_SHOWN])
        for case in filter(shown.__contains__, cases):
            yield case_section(case, commands, case in in_full, trusted=report.seal != "broken")
        if len(cases) > _CASES_IN_FULL:
            text = Message("Give {flag} H.M for the whole case on any move.", flag=Flag("at"))
            rows = [Row("", text, "quiet")]
            if left_out := len(cases) - len(shown):
                text = Message("{count:,} more are left out: validate lists them all.")
                rows.append(Row("", text.fill(count=left_out)))
            yield Section("", Message("More on hand {hand}", hand=hand), "", rows)
    rows = [*_history_rows(report), *_record_rows(report), *_typo_rows(report, commands)]
    yield Section("", Message("The record"), "", rows)


def _history_rows(report: Audit) -> Iterator[Row]:
    for correction in report.corrections:
        yield from _correction_rows(correction)
    for ruling in report.rulings:
        decision = with_reason(DECISIONS[ruling.event.decision], ruling.event.reason)
        yield Row(Message("Ruling"), joined(": ", [_signed(ruling), decision]))
    for note in report.notes:
        text = Layout("{signed}: {text}", signed=_signed(note), text=one_line(note.event.text))
        yield Row(Message("Note"), text)


def _correction_rows(entry: HistoryEntry[Correction]) -> Iterator[Row]:
    text = _signed(entry)
    if not entry.holds:
        text = joined(", ", [text, Message("and corrected again later")])
    if reason := entry.event.reason:
        text = Layout("{signed}: {reason}", signed=text, reason=reason_given(reason))
    else:
        text = Message("{signed}, with no reason given", signed=text)
    yield Row(Message("Corrected"), text)
    versions = (Message("before"), entry.subject), (Message("after"), entry.event.events)
    for label, events in versions:
        text = joined("; ", (describe(each, entry.players) for each in events))
        yield Row(Layout("  {label}", label=label), text or Message("nothing"))


def _signed(entry: HistoryEntry[Any]) -> Message:
    """What it is about, who wrote it and when."""
    place = Message("Move {hand}.{move}") if entry.move else Message("Hand {hand}")
    place = place.fill(hand=entry.hand, move=entry.move) if entry.hand else Message("The game")
    name, time = entry.event.by, _when(entry.event.at or "")
    text = _SIGNATURES[bool(name), bool(time)]
    return text.fill(place=place, name=name, time=time, seq=entry.seq)


def _when(at: str) -> str:
    """To the minute, by the writer's clock. A `Z` is nobody's clock, so it is named."""
    day, _, hour = at.replace("T", " ").partition(" ")
    if clock := re.match(r"(\d\d):?(\d\d)?", hour):
        hour = f"{clock[1]}:{clock[2] or '00'}"
    return joined(" ", [date_in_figures(day), hour, "UTC" if at.endswith("Z") else ""])


def _record_rows(report: Audit) -> Iterator[Row]:
    for fault in report.faults:
        place = Message("Event {seq}, line {line}") if fault.line else Message("Event {seq}")
        place = place.fill(seq=fault.seq, line=fault.line)
        text = joined(": ", [place, coded(fault.message, fault.code, fault.settled)])
        yield Row(Message("Fault"), text, "foul")
    if report.move and (others := _other_findings(report)):
        yield Row(Message("Also"), others, "doubt")
    if not report.move and (lacking := unchecked(report)):
        yield Row(Message("Unknown"), lacking)
    text = Layout("{seal}.", seal=seal_words(report))
    yield Row(Message("Seal"), text, "foul" if report.seal == "broken" else "")
    if report.seal == "intact":
        text = Message("Only a fingerprint noted earlier can show a forged copy.")
        yield Row(Message("Seal"), text, "quiet")


def _other_findings(report: Audit) -> str:
    others = [
        f for f in report.replay.findings if f.hand == report.hand and f not in report.findings
    ]
    if not others:
        return ""
    if not others[0].move:
        return Plural(
            "This hand has {count:,} other finding.",
            "This hand has {count:,} other findings.",
            len(others),
        )
    return Plural(
        "This hand has {count:,} other finding, the first at {position}.",
        "This hand has {count:,} other findings, the first at {position}.",
        len(others),
        position=Layout("{hand}.{move}", hand=report.hand, move=others[0].move),
    )


def _typo_rows(report: Audit, commands: Commands) -> Iterator[Row]:
    label, repairs = Message("Typos"), [each for c in report.cases for each in c.repairs or ()]
    if repairs:
        text = Message("These are possibilities only, and nothing has been changed.")
        yield Row(label, text, "quiet")
    if repairs and commands.first and any(map(commands, repairs)):
        text = Message("The commands need the game in the store. Import it first:")
        yield Row(label, text, "quiet")
        yield Row(label, commands.first, "command")
