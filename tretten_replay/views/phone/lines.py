"""What a phone is told of the lines that it sends."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel, Field

from tretten_replay.app.amending.amend import Amended
from tretten_replay.app.amending.correcting import language_of
from tretten_replay.app.recording import reports, shared
from tretten_replay.formats.sheet import decider
from tretten_replay.formats.sheet.session import Session, Undo
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.amounts import figure
from tretten_replay.game.events import Event, Note, Ruling
from tretten_replay.game.narration import describe
from tretten_replay.game.record.game import Game, seating_of
from tretten_replay.game.record.verdict_words import explain
from tretten_replay.game.scoring.hand_score import score_hand
from tretten_replay.game.scoring.prices import things_named
from tretten_replay.text.message import Layout, Message, capitalised, joined
from tretten_replay.text.words import listed
from tretten_replay.views import recorder, score
from tretten_replay.views.phone.words import Sentence

_MOST_BETWEEN = 20
_CHANGED = Message("The record was changed.")
_CHOICES = {
    "stands": Message("It stands"),
    "save": Message("Save it as it is"),
    "taken_back": Message("It was taken back"),
    "led": Message("Everyone passed, and {name} led it"),
    "gap": Message("Moves were missed"),
    "no_colour": Message("Not known"),
}


class Choice(BaseModel):
    key: str
    label: Sentence


class Question(BaseModel):
    text: Sentence
    choices: list[Choice]


class Stored(BaseModel):
    """The lines are safely stored."""

    seq: int
    said: Sentence = Field(description="How they were read.")
    findings: list[Sentence] = Field(description="What is wrong with them, and left open.")

    @classmethod
    def of(cls, taken: shared.Taken) -> "Stored":
        said = (_said(report, taken.recording.session.headers.lang) for report in taken.reports)
        is_ruled = any(isinstance(report, Ruling) for report in taken.reports)
        findings = [] if is_ruled else list(_findings(taken.reports))
        return cls(seq=taken.recording.session.seq, said=joined(" · ", said), findings=findings)


class Asked(BaseModel):
    """Nothing is stored until the request is sent again with a choice's key as its `answer`."""

    seq: int
    question: Question

    @classmethod
    def of(cls, asked: shared.Asked) -> "Asked":
        question, session = asked.question, asked.session
        choices = [
            Choice(key=each.key, label=_label(each, question, session)) for each in question.choices
        ]
        return cls(seq=asked.seq, question=Question(text=_asking(question), choices=choices))


class Stale(BaseModel):
    """Nothing is stored, since the game does not end at `after`."""

    detail: Sentence
    seq: int
    between: list[Sentence] = Field(description="The latest of what others have recorded.")
    still_fits: bool = Field(description="It may be sent again without asking anyone.")

    @classmethod
    def of(cls, stale: shared.Stale) -> "Stale":
        return cls(
            detail=Message("Someone else got there first"),
            seq=stale.game.seqs[-1],
            between=list(_since(stale.game, stale.after))[-_MOST_BETWEEN:] or [_CHANGED],
            still_fits=stale.still_fits,
        )


class Preview(BaseModel):
    """The latest hand, as the lines would leave it. It has no points until it is over."""

    hand: int
    points: dict[str, Sentence]
    why: list[Sentence]
    notes: list[Sentence] = Field(description="What is wrong with it, or not known.")

    @classmethod
    def of(cls, session: Session) -> "Preview":
        if not (hand := session.hand) or not hand.over:
            return cls(hand=hand.number if hand else 0, points={}, why=[], notes=[])
        replayed = hand.replayed()
        scored = score_hand(replayed)
        wrong = (s for s in replayed.flagged if s.verdict.is_finding and not s.move)
        return cls(
            hand=hand.number,
            points={name: figure(each, signed=True) for name, each in scored.points.items()},
            why=score.explanation(scored, session.headers.rules.scheme),
            notes=[*(explain(step, hand.players) for step in wrong), *score.hand_notes(scored)],
        )


def _said(report: reports.Report, letters: Language) -> str | None:
    match report:
        case reports.Echo(hand, step) if step.event.type not in ("deal", "gap"):
            return recorder.told(step.event, hand.players, step.before.terms.rules, letters)
        case Undo():
            return recorder.undone(report)
        case Ruling():
            return recorder.RULINGS[report.decision]
        case Note():
            return Message("Noted: {text}", text=report.text)
        case reports.HeaderChanged():
            return recorder.header_changed(report)
        case Amended(was=was, now=now) if was != now:
            return _mended(was, now)
        case Amended():
            return Message("Saved.")
    return None


def _mended(was: Sequence[str], now: Sequence[str]) -> str:
    if was and now:
        return Message("Mended: {now}, and not {was}", now=joined("; ", now), was=joined("; ", was))
    told = Message("Added: {line}") if now else Message("Deleted: {line}")
    return told.fill(line=joined("; ", now or was))


def _findings(told: Sequence[reports.Report]) -> Iterator[str]:
    for report in told:
        if isinstance(report, reports.Echo) and report.step.verdict.is_finding:
            yield explain(report.step, report.hand.players)
        elif isinstance(report, Amended):
            yield from (finding.message for finding in report.caused)


def _asking(question: decider.Question) -> str:
    if tried := question.tried:
        assert tried.after.hand
        players = tried.after.hand.players
        return joined(" ", (Layout("{why}.", why=explain(s, players)) for s in tried.findings()))
    if question.about == "colour":
        return Message("Red or black, {twos}?", twos=recorder.twos_in_question(question))
    if question.about == "mover":
        return Message("Whose move?")
    return Message('What does "{line}" mean?', line=question.line.typed)


def _label(choice: decider.Choice, question: decider.Question, session: Session) -> str:
    line = choice.lines[-1]
    name = line.player or session.on_turn or Message("the opener")
    if choice.meaning != "reading":
        return _CHOICES[choice.meaning].fill(name=name)
    if question.about == "colour":
        return capitalised(listed(things_named(line.things[: len(choice.key)])))
    if question.about == "mover":
        return name
    return capitalised(recorder.reading(line, name, session.headers.lang))


def _since(game: Game, after: int) -> Iterator[str]:
    """A line for each thing that was written after that `seq`."""
    written: dict[int, tuple[Event, Sequence[str]]] = {}
    players: Sequence[str] = game.players

    def told(event: Event, players: Sequence[str]) -> str:
        if event.type == "note":
            return event.text if event.meta else Message("Noted: {text}", text=event.text)
        if event.type == "ruling" and event.decision in ("stands", "taken_back"):
            return joined(" · ", [told(*written[event.of]), recorder.RULINGS[event.decision]])
        if event.type == "ruling" and event.decision == "hand_void":
            return recorder.RULINGS[event.decision]
        if event.type in ("gap", "hand_over") or getattr(event, "seat", 0) >= len(players):
            return describe(event, players)
        return recorder.told(event, players, game.rules, language_of(game))

    seatings = {at: seating_of(event) for at, event, _ in game.amendments.line if seating_of(event)}
    for at, (seq, event) in enumerate(zip(game.seqs, game.events, strict=True)):
        players = seatings.get(at) or players
        written[seq] = event, players
        if seq <= after or event.derived or (event.type == "deal" and event.dealer is None):
            continue
        if event.type in ("ruling", "correction") and not (event.of in written and event.of < seq):
            continue
        if event.type != "correction":
            yield told(event, players)
            continue
        old, seated = written[event.of]
        if event.reason == "undo" and not event.events:
            if old.type not in ("deal", "ruling") or old.typed:
                yield Message("Undone: {line}", line=told(old, seated))
        else:
            yield _mended([told(old, seated)], [told(each, seated) for each in event.events])
