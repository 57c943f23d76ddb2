"""An audit as a few plain lines for a group chat."""

import textwrap
from collections.abc import Iterator

from tretten_replay.analysis.audit.case_file import Audit, Case
from tretten_replay.game.rules.options import PRESETS
from tretten_replay.game.rules.rulebook import Variant
from tretten_replay.text.message import Layout, Message, Plural, joined
from tretten_replay.text.safe import safe
from tretten_replay.text.translation import said
from tretten_replay.text.words import date_in_figures, listed
from tretten_replay.views.audit import case_file
from tretten_replay.views.audit.case_rows import VERDICTS, choices, under_presets, with_full_stop
from tretten_replay.views.remarks import DECISIONS
from tretten_replay.views.seal import seal_warning
from tretten_replay.views.short_names import with_short_names
from tretten_replay.views.summaries import result_sentence

_MOST_LINES = 6
_WIDTH = 80
_ID_WIDTH = _NAME_WIDTH = 24
_VERDICT_LINES = {  # by whether it is on a move, and whether a ruling has settled it
    (True, False): Message("{verdict} at {hand}.{move}: {reason}"),
    (True, True): Message("{verdict} at {hand}.{move}, settled: {reason}"),
    (False, False): Message("{verdict} in hand {hand}: {reason}"),
    (False, True): Message("{verdict} in hand {hand}, settled: {reason}"),
}


def brief(report: Audit) -> list[str]:
    """Any broken seal, a heading, the verdict, what else there is room for, and the fingerprint."""
    game = report.replay.game
    name = safe(game.id)
    name = name if len(name) <= _ID_WIDTH else f"{name[: _ID_WIDTH - 1]}…"
    what = joined(
        ", ", [name, game.date and date_in_figures(game.date), case_file.scope_of(report)]
    )
    heading = Layout("{what} ({rules})", what=what, rules=case_file.rules_of(report))
    lines = [said(warning)] if (warning := seal_warning(game)) else []
    lines += _wrapped(heading, most=1)
    room = _MOST_LINES - 1
    verdict, *more = (with_short_names(s, game.people, _NAME_WIDTH) for s in _sentences(report))
    lines += _wrapped(verdict, room - len(lines))
    for each in filter(None, more):
        if len(lines) + len(broken := _wrapped(each, room)) <= room:
            lines += broken
    return [*lines, said(case_file.seal_words(report))]


def _wrapped(text: str, most: int) -> list[str]:
    """A chat app wraps again, so a long sentence is best broken where it pauses."""
    text = safe(text)
    for pause in (": ", ", ") if len(text) > _WIDTH and most > 1 else ():
        first, found, rest = text[:_WIDTH].rpartition(pause)
        if found and len(first) > _WIDTH // 3 and len(rest := rest + text[_WIDTH:]) <= _WIDTH:
            return [first + pause.strip(), rest]
    return textwrap.wrap(text, _WIDTH, max_lines=most, placeholder="…", break_on_hyphens=False)


def _sentences(report: Audit) -> Iterator[str]:
    """The weightiest first."""
    cases = [case for case in report.cases if case.finding or case.verdict != "legal"]
    cases.sort(key=lambda case: (not case.is_open, case.verdict == "undecided"))
    if report.move:
        yield from _on_case(report, report.move)
    elif len(cases) == 1 and not report.faults:
        yield from _on_case(report, cases[0])
    else:
        yield case_file.tally(report)
        yield from map(_verdict, cases[:1])
        if cases and cases[0].repairs and not cases[0].repairs[0].findings_left:
            yield _typo(cases[0])
        for fault in report.faults[:1]:
            yield Message("Event {seq}: {fault}.", seq=fault.seq, fault=fault.message)
        yield from map(_verdict, cases[1:3])
        yield case_file.unchecked(report)
        yield _amendments(report)
        if len(report.hands) == 1 and report.ok:
            yield result_sentence(report.hands[0])


def _verdict(case: Case) -> str:
    text = _VERDICT_LINES[bool(case.move), bool(case.finding and case.finding.settled)]
    reason = with_full_stop(case.reason)
    return text.fill(verdict=VERDICTS[case.verdict], hand=case.hand, move=case.move, reason=reason)


def _on_case(report: Audit, case: Case) -> Iterator[str]:
    yield _verdict(case)
    for ruling in report.rulings_on(case):
        decision = DECISIONS[ruling.event.decision]
        yield Message("The table ruled: {decision}.", decision=decision)
    if case.by_hindsight:
        yield Message("Unclear at the time, but cards seen later settle it.")
    if report.was_corrected(case):
        yield Message("This was corrected after it was first written down.")
    if case.verdict == "record_error":
        yield _typo(case)
    yield from (fact.text for fact in case.evidence if fact.decisive)
    now = case.situation
    if now.step.event.type == "pass" and () in case.legal_moves:
        yield now.about(now.step, Message("{name}'s choices: {moves}."), moves=choices(case, 5))
    yield from _other_rules(case)
    if case.verdict == "foul":
        yield _typo(case)
    yield _amendments(report)


def _other_rules(case: Case) -> Iterator[str]:
    would, text = "legal", Message("It would be legal {condition}.")
    if case.verdict == "legal":
        would, text = "foul", Message("It would be a foul {condition}.")
    others = [each for each in case.other_verdicts if each.verdict == would]
    # A single change says which rule the quarrel is about, and a preset's name does not.
    changes = (each.variant.condition for each in others if _is_arguable_change(each.variant))
    if case.verdict != "undecided" and (condition := next(changes, under_presets(others))):
        yield text.fill(condition=condition)
    options = {each.variant.option for each in others}
    if any(rule.reading and rule.topic in options for rule in case.rules):
        yield Message("The rule sheet leaves this open: it is the tretten preset's reading.")


def _is_arguable_change(variant: Variant) -> bool:
    """Some suit order turns almost any close call, so only the presets' own are worth a line."""
    if variant.option != "suit_order":
        return variant.option is not None
    return any(each["suit_order"] == variant.rules.suit_order for each in PRESETS.values())


def _typo(case: Case) -> str:
    return Message("Possibly a typo: {typo}.", typo=case.repairs[0].text) if case.repairs else ""


def _amendments(report: Audit) -> str:
    counts = [
        Plural("{count:,} correction", "{count:,} corrections", len(report.corrections)),
        Plural("{count:,} ruling", "{count:,} rulings", len(report.rulings)),
        Plural("{count:,} note", "{count:,} notes", len(report.notes)),
    ]
    text = Message("The record has {amendments}.")
    if len(report.hands) < len(report.replay.hands):
        text = Message("For hand {hand}, the record has {amendments}.")
    some = listed([each for each in counts if each.arguments["count"]])
    return some and text.fill(hand=report.hand, amendments=some)
