"""The case on one move, as labelled rows for a terminal and a page alike."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, Protocol

from tretten_replay.analysis.audit.case_file import Case
from tretten_replay.analysis.audit.other_rules import OtherVerdict
from tretten_replay.analysis.audit.repairs import Repair
from tretten_replay.analysis.audit.situation import EarlierPass
from tretten_replay.game.cards import spell
from tretten_replay.game.play.state import Phase
from tretten_replay.game.record.steps import Step
from tretten_replay.game.rules.rulebook import READING_NOTE
from tretten_replay.text.message import Layout, Message, Plural, capitalised, joined
from tretten_replay.text.words import count_findings, either

Tone = Literal["", "good", "foul", "doubt", "quiet", "command"]
TYPOS_SHOWN = 3
_CHOICES_SHOWN = 12
_TRICK_SHOWN = 16
VERDICTS = {
    "legal": Message("Legal"),
    "foul": Message("Foul"),
    "record_error": Message("Record error"),
    "undecided": Message("Undecided"),
}
_TONES: dict[str, Tone] = {"legal": "good", "undecided": "doubt"}
_BASES = {
    "recorded": Message("Recorded"),
    "deduced": Message("Deduced"),
    "unknown": Message("Unknown"),
}
_NO_OTHER_VERDICT = {
    "legal": Message("No preset makes it a foul, nor any single change that was tried."),
    "undecided": Message("No preset makes it certain, nor any single change that was tried."),
}
_NEVER_LEGAL = Message("No preset makes it legal, nor any single change that was tried.")


class Commands(Protocol):
    """How a repair would be made, which depends on where the game is kept."""

    @property
    def first(self) -> str | None: ...
    def __call__(self, repair: Repair) -> list[str]: ...
    def advice(self, repair: Repair) -> str: ...


class NoCommands:
    """For a move that is not stored, or a reader who has no terminal."""

    first = None

    def __call__(self, repair: Repair) -> list[str]:
        return []

    def advice(self, repair: Repair) -> str:
        return ""


class Row(NamedTuple):
    label: str
    text: str
    tone: Tone = ""


class Section(NamedTuple):
    position: str  # `1.7`; `1.0` for the rest of a hand; empty for the game
    title: str
    tone: Tone
    rows: list[Row]


def with_full_stop(clause: str) -> str:
    """A name at its end may bring a stop of its own."""
    return clause if clause.endswith((".", "!", "…")) else Layout("{clause}.", clause=clause)


def case_section(case: Case, commands: Commands, in_full: bool, trusted: bool) -> Section:
    tone = tone_of(case, trusted)
    rows = list(verdict_rows(case, tone))
    if in_full:
        rows += [*ground_rows(case), *circumstance_rows(case), *other_rule_rows(case)]
        rows += _typo_rows(case, commands)
    return Section(f"{case.hand}.{case.move or 0}", _title(case), tone, rows)


def tone_of(case: Case, trusted: bool = True) -> Tone:
    """Nothing is shown as good in a record that is not `trusted`."""
    if case.finding and case.finding.settled:
        return "quiet"
    tone = _TONES.get(case.verdict, "foul")
    return "doubt" if tone == "good" and not trusted else tone


def _title(case: Case) -> str:
    now = case.situation
    place = now.position(case.move) if now.step.implied else now.written_at(now.step)
    title = Message("{verdict} at {place}")
    if not case.move:
        title = Message("{verdict} at {place}, hand {hand}")
    title = title.fill(verdict=VERDICTS[case.verdict], place=place, hand=case.hand)
    return joined(" ", [title, f"[{case.finding.code}]"]) if case.finding else title


def verdict_rows(case: Case, tone: Tone) -> Iterator[Row]:
    yield Row(Message("Verdict"), with_full_stop(capitalised(case.reason)), tone)
    if case.by_hindsight:
        text = Message("It could not be told at the time. Cards seen later settle it.")
        yield Row("", text, "quiet")
    if case.situation.step.taken_back:
        yield Row("", Message("The table took it back, so it has no effect."), "quiet")
    elif case.finding and case.finding.settled:
        yield Row("", Message("A ruling has settled this."), "quiet")


def ground_rows(case: Case) -> Iterator[Row]:
    if case.verdict == "record_error":
        text = Message("The record cannot be true as written. That accuses nobody.")
        yield Row("", text, "quiet")
    for rule in case.rules:
        text = Layout("{heading}: {text}", heading=rule.heading, text=rule.text)
        yield Row(Message("Rule"), joined(" ", [text, "*" * rule.reading]))
    if any(rule.reading for rule in case.rules):
        yield Row(Message("Rule"), Layout("* {note}.", note=capitalised(READING_NOTE)), "quiet")
    yield from (Row(_BASES[fact.basis], fact.text) for fact in case.evidence)


def circumstance_rows(case: Case) -> Iterator[Row]:
    if case.move:
        yield from _trick_rows(case)
        yield from _holding_rows(case)
        yield Row(Message("Passes"), _passes(case))


def other_rule_rows(case: Case, with_settings: bool = True) -> Iterator[Row]:
    """A setting, such as `after_pass=may_play`, is of use only to one who can type it."""
    if case.verdict != "record_error" or case.legal_under:
        yield from (Row(Message("Other rules"), text) for text in _other_rules(case, with_settings))


def _trick_rows(case: Case) -> Iterator[Row]:
    now, moves = case.situation, case.situation.trick_moves
    label = Message("Last trick") if moves and moves[0].trick < now.trick else Message("Trick")
    if (earlier := len(moves) - _TRICK_SHOWN) > 0:
        text = Plural("… {count:,} earlier move", "… {count:,} earlier moves", earlier)
        yield Row(label, text, "quiet")
    for step in moves[-_TRICK_SHOWN:]:
        cards, asides = now.spelled(step), _asides(step)
        line = Layout("{position} {name}: {move} ({asides})")
        if not asides:
            line = Layout("{position} {name}: {move}")
        move = now.about(step, line, move=cards or Message("pass"), asides=asides)
        yield Row(label, move, "" if cards else "quiet")


def _asides(step: Step) -> str:
    asides = [
        (Message("inferred"), step.implied),
        (Message("taken back"), step.taken_back),
        (Message("out"), step.stood and not step.after.left[step.seat or 0]),
        (step.verdict.code, step.verdict.is_finding),
    ]
    return joined(", ", (words for words, applies in asides if applies))


def _holding_rows(case: Case) -> Iterator[Row]:
    state, (recorded, deduced, unknown) = case.situation.state, case.holding
    label = Message("Held")
    if recorded:
        yield Row(label, Message("{cards} (recorded in the deal)", cards=spell(*recorded)))
    if deduced:
        text = Message("{cards} (deduced from the rest of the hand)", cards=spell(*deduced))
        yield Row(label, text)
    if unknown and state.terms.gap_at is None:
        yield Row(label, Plural("{count:,} unknown card", "{count:,} unknown cards", unknown))
    elif unknown:
        text = Plural("up to {count:,} unknown card", "up to {count:,} unknown cards", unknown)
        yield Row(label, text)
    elif not case.held:
        yield Row(label, Message("no cards"))
    if len(case.held) > state.left[case.seat or 0]:
        text = Message("Not all of these: a miswritten play hides which had gone.")
        yield Row(label, text, "quiet")
    if state.phase is not Phase.OVER:
        yield Row(Message("Choices"), choices(case))


def choices(case: Case, most: int = _CHOICES_SHOWN) -> str:
    """What the player could have done."""
    plays = [spell(*cards) for cards in case.legal_moves if cards]
    if (more := len(plays) - most + 1) > 1:
        plays[most - 1 :] = [Plural("{count} more play", "{count} more plays", more)]
    may_pass, unknown = () in case.legal_moves, case.holding.unknown
    if plays:
        moves = either(plays + [Message("a pass")] * may_pass)
        as_known = Message("{moves}, going by the cards that are known", moves=moves)
        return as_known if unknown else moves
    if may_pass and unknown:
        return Message("a pass, or whatever the unknown cards allowed")
    if may_pass:
        return Message("only a pass")
    if case.situation.state.frozen_out >> (case.seat or 0) & 1:
        return Message("none: a frozen player takes no further part")
    if case.situation.state.turn in (None, case.seat):
        return Message("none known")
    return Message("none: it was another player's turn")


def _passes(case: Case) -> str:
    def some(passes: Sequence[EarlierPass]) -> str:
        kinds = [
            (Message("{moves} (written)") if written else Message("{moves} (inferred)")).fill(
                moves=", ".join(case.situation.position(each.move) for each in group)
            )
            for written, group in groupby(passes, lambda each: each.written)
        ]
        return joined(", ", kinds) or Message("none")

    if not case.passes:
        return Message("none so far in this hand")
    now = [each for each in case.passes if each.trick == case.situation.trick]
    text = Message("{passes} in this trick")
    if earlier := case.passes[: len(case.passes) - len(now)]:
        text = Message("{passes} in this trick; in earlier ones {earlier}")
    return text.fill(passes=some(now), earlier=some(earlier))


def under_presets(verdicts: Sequence[OtherVerdict]) -> str:
    """The condition that holds for those of the verdicts that are a preset's, if any are."""
    names = either([each.variant.label for each in verdicts if not each.variant.option])
    return names and Message("under {preset} rules", preset=names)


def _other_rules(case: Case, with_settings: bool) -> list[str]:
    """Under which other rules the verdict would be another."""
    sentences = []
    for verdict in ("legal", "foul"):
        others = [each for each in case.other_verdicts if each.verdict == verdict != case.verdict]
        if presets := [each for each in others if not each.variant.option]:
            fewest = min(presets, key=lambda each: each.new_findings)
            sentences.append(_would_be(fewest, under_presets(presets)))
        for each in others:
            if each.variant.option:
                setting = f"({each.variant.label})" if with_settings else None
                condition = joined(" ", [each.variant.condition, setting])
                sentences.append(_would_be(each, condition))
    if case.other_verdicts and not sentences:
        return [_NO_OTHER_VERDICT.get(case.verdict, _NEVER_LEGAL)]
    return sentences


def _would_be(other: OtherVerdict, condition: str) -> str:
    if other.verdict != "legal":
        return Message("A foul {condition}.", condition=condition)
    if not other.new_findings:
        return Message("Legal {condition}.", condition=condition)
    return Plural(
        "Legal {condition}, but then the hand has {count:,} new finding.",
        "Legal {condition}, but then the hand has {count:,} new findings.",
        other.new_findings,
        condition=condition,
    )


def typo_words(repair: Repair) -> str:
    if not repair.findings_left:
        return Message("Perhaps {typo}. That would make the hand clean", typo=repair.text)
    text = Message("Perhaps {typo}. That would leave {findings}")
    return text.fill(typo=repair.text, findings=count_findings(repair.findings_left))


def _typo_rows(case: Case, commands: Commands) -> Iterator[Row]:
    label = Message("Typo?")
    if case.repairs is None:
        yield Row(label, Message("Not looked for: mend the earlier findings first."), "quiet")
    elif case.is_open and not case.repairs:
        yield Row(label, Message("No small slip in writing that was tried explains it."), "quiet")
    for repair in (case.repairs or [])[:TYPOS_SHOWN]:
        text = typo_words(repair)
        if lines := commands.advice(repair):
            text = joined(" ", [text, Message("(edit {lines})", lines=lines)])
        yield Row(label, with_full_stop(text))
        yield from (Row(label, command, "command") for command in commands(repair))
