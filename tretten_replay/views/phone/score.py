"""The score for a glance across the table, and one hand's reasons."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from tretten_replay.app.recording.follow_ups import AskCounts, AskLeftovers, AskOrder, follow_ups
from tretten_replay.app.recording.recording import Recording
from tretten_replay.app.recording.running_score import Scored
from tretten_replay.formats.sheet.grammar import Line
from tretten_replay.formats.sheet.writing import spelled
from tretten_replay.game.amounts import Points, figure
from tretten_replay.game.play.dealing import dealers_after
from tretten_replay.game.play.state import Phase
from tretten_replay.game.record.replay import HandReplay
from tretten_replay.game.record.verdict_words import explain
from tretten_replay.game.scoring.hand_score import HandScore, score_hand
from tretten_replay.game.scoring.prices import Thing, things_named
from tretten_replay.text.message import Message, Plural, capitalised, joined
from tretten_replay.text.words import either, listed
from tretten_replay.views import score as scores
from tretten_replay.views.asking import follow_up_question
from tretten_replay.views.phone.names import key_names
from tretten_replay.views.phone.result import MEND, Form, form_for_next, form_to_mend
from tretten_replay.views.phone.words import Sentence
from tretten_replay.views.short_names import initials
from tretten_replay.views.summaries import result_sentence

_LETTERS_ACROSS, _MOST_ABREAST = 36, 4  # for the keys with names, on the smallest phone
_TWOS: tuple[Thing, ...] = ("black_2", "red_2")


class Person(BaseModel):
    name: str
    short: str
    initials: str
    total: Sentence
    note: Sentence  # the money, or the hands won
    rank: int
    leads: bool
    progress: float  # the total, from -1 to 1 beside the largest, or towards `play_to`
    seated: bool


class Row(BaseModel):
    """`points` has a cell for each of the people, which is empty for one who had no seat."""

    hand: int
    points: list[Sentence]
    open: bool


class Answer(BaseModel):
    label: Sentence
    line: str


class FollowUp(BaseModel):
    """What has no ready answer is entered in the hand's form, in that `way`."""

    text: Sentence
    answers: list[Answer] = []
    way: Literal["order", "left"] | None = None


class ScoreView(BaseModel):
    people: list[Person]  # in order of arrival
    seating: list[str]  # of the next hand
    rows: list[Row]
    hand: int  # the one under way, or else the next
    under_way: bool
    deals: Sentence
    played_for: Sentence
    reached: Sentence
    settling: list[Sentence]
    can_undo: bool
    follow_up: FollowUp | None  # about the last hand
    form: Form | None


class HandView(BaseModel):
    hand: int
    result: Sentence
    points: dict[str, Sentence]
    why: list[Sentence]
    notes: list[Sentence]
    follow_ups: list[FollowUp]
    form: Form | None


def score_view(recording: Recording, can_record: bool) -> ScoreView:
    session = recording.session
    scored = recording._score.at(session, recording.id or "")
    score, hand, seating = scored.score, session.hand, session.headers.players
    playing, scheme = session.hand_in_play, score.scheme
    people = list(_people(scored, (*(playing.players if playing else ()), *seating)))
    names = [each.name for each in people]
    ended = hand if hand and not playing else None
    dealers = [seating[seat] for seat in dealers_after(ended.carried, seating)] if ended else []
    stake = scheme.stake and scores.stake_line(scheme)
    goal = scheme.play_to and Message("to {total}", total=figure(scheme.play_to))
    asks = _follow_ups(ended.replayed()) if ended and can_record else iter(())
    return ScoreView(
        people=people,
        seating=list(seating),
        rows=[Row(hand=h.hand, points=_cells(h, names), open=h.open) for h in score.hands],
        hand=len(score.hands) + 1,
        under_way=bool(playing and playing.latest),
        deals=Message("{names} deals", names=either(dealers)) if dealers else "",
        played_for=joined(" · ", [stake or "", goal or ""]),
        reached=scores.reached_line(score),
        settling=list(scores.settling_lines(score)),
        can_undo=can_record and session.seq > 1,
        follow_up=next(asks, None),
        form=form_for_next(session) if can_record else None,
    )


def hand_view(hand: HandReplay, can_record: bool) -> HandView:
    """A hand under way is unscored, so nothing in it is told."""
    score = score_hand(hand)
    flagged = hand.flagged if hand.state.phase is Phase.OVER else ()
    wrong = (explain(s, hand.players) for s in flagged if s.verdict.code == "wrong_result")
    return HandView(
        hand=hand.hand,
        result=result_sentence(hand),
        points={name: figure(points, signed=True) for name, points in score.points.items()},
        why=scores.explanation(score, hand.rules.scheme),
        notes=[*wrong, *scores.hand_notes(score)],
        follow_ups=list(_follow_ups(hand)) if can_record else [],
        form=form_to_mend(hand) if can_record and not hand.void else None,
    )


def _people(scored: Scored, seated: Sequence[str]) -> Iterator[Person]:
    """At a table that names no scoring, the hands won part those who are level."""
    scheme, wins = scored.score.scheme, scored.wins
    totals: dict[str, Points] = scored.score.totals.copy()
    totals |= {name: 0 for name in seated if name not in totals}
    merits = {name: (total, (wins or {}).get(name, 0)) for name, total in totals.items()}
    widest = max(abs(float(each)) for each in (*totals.values(), scheme.play_to or 0)) or 1
    names = list(totals)
    cut = key_names(names, _LETTERS_ACROSS // min(len(names), _MOST_ABREAST))
    for name, short, letters in zip(names, cut.values(), initials(names), strict=True):
        total, won = merits[name]
        note = Plural("{count} win", "{count} wins", won) if won else ""
        rank = 1 + sum(other > merits[name] for other in merits.values())
        yield Person(
            name=name,
            short=short,
            initials=letters,
            total=figure(total, signed=True),
            note=scores.money(total * scheme.stake, scheme) if scheme.stake and total else note,
            rank=rank,
            leads=rank == 1 and len({*merits.values()}) > 1,
            progress=round(float(total) / widest, 3),
            seated=name in seated,
        )


def _cells(hand: HandScore, people: Sequence[str]) -> list[str]:
    return [scores.cell(hand.points, name) if name in hand.players else "" for name in people]


def _follow_ups(hand: HandReplay) -> Iterator[FollowUp]:
    """Only those that would change the score."""

    def answer(line: Line) -> Answer:
        things = listed(things_named(line.things)) or Message("nothing")
        mend = MEND.format(hand=hand.hand, lines=spelled(line))
        return Answer(label=capitalised(things), line=mend)

    for ask in follow_ups(hand) if hand.rules.keeps_score else ():
        text = follow_up_question(ask)
        if isinstance(ask, AskOrder | AskCounts):
            yield FollowUp(text=text, way="order" if isinstance(ask, AskOrder) else "left")
        elif isinstance(ask, AskLeftovers):
            things = (t for each in ask.possible for t in (_TWOS if each == "2" else (each,)))
            lines = (Line("caught", ask.name, things=each) for each in ((), *zip(things)))
            yield FollowUp(text=text, answers=list(map(answer, lines)))
        else:
            yield FollowUp(text=text, answers=[answer(each.lines[0]) for each in ask.choices[1:]])
