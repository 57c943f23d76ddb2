"""A quarrel: the audit's verdict on a move with what can be done about it, and "does it beat?"."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from pydantic import BaseModel, Field

from tretten_replay.analysis.audit.case_file import Audit, Case
from tretten_replay.app.recording.mends import Mends, mend_line
from tretten_replay.app.recording.recording import Mend
from tretten_replay.formats.sheet.grammar import Line
from tretten_replay.formats.sheet.writing import spelled
from tretten_replay.game.cards import NO_SUIT, RANKS, SUIT_NAMES, SUIT_SYMBOLS, Cards, spell
from tretten_replay.game.check import check_cards
from tretten_replay.game.record.replay import HandReplay
from tretten_replay.game.record.steps import Step
from tretten_replay.game.rules.options import PRESET_SUMMARIES
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.store.ledger import StoredGame
from tretten_replay.text.message import Message, capitalised
from tretten_replay.views.audit import case_file, case_rows
from tretten_replay.views.audit.case_rows import VERDICTS, Row, Tone, with_full_stop
from tretten_replay.views.phone.names import key_names
from tretten_replay.views.phone.words import Sentence
from tretten_replay.views.remarks import HELD_BACK
from tretten_replay.views.seal import seal_warning
from tretten_replay.views.short_names import with_short_names
from tretten_replay.views.summaries import result_sentence

_CASES_IN_A_HAND = 5
_NAME_ON_A_KEY, _NAME_IN_A_VERDICT = 8, 28
_RULINGS = {
    "stands": Message("It stands"),
    "taken_back": Message("Take it back"),
    "hand_void": Message("Void the hand"),
}
_ANSWERS: dict[bool | None, tuple[str, Tone]] = {
    True: (Message("Yes"), "good"),
    False: (Message("No"), "foul"),
    None: (Message("It depends"), "doubt"),
}
_CARDS = "CARDS"  # where they go in a line


class Verdict(BaseModel):
    word: Sentence
    tone: Tone
    reason: Sentence
    remarks: list[Sentence] = []


class Said(BaseModel):
    text: Sentence
    tone: Tone = ""
    lines: list[str] = Field(default=[], description="What to send to make it so.")


class Part(BaseModel):
    label: Sentence
    rows: list[Said]


class Deck(BaseModel):
    """A card is a rank and then a suit's symbol, or `no_suit`. `between` goes between cards."""

    ranks: Sequence[str] = RANKS
    suits: dict[str, Sentence] = Field(description="Each symbol's name, the lowest first.")
    no_suit: str = NO_SUIT
    between: str = ", "  # as every language reads them


class Mover(BaseModel):
    """The line for a play is `before`, the cards, and `after`."""

    name: str
    short: str
    before: str
    after: str
    passes: str


class Editor(BaseModel):
    seat: int
    cards: list[str]
    replacing: list[Mover]
    inserting: list[Mover]
    delete: str | None
    deck: Deck


class Judged(BaseModel):
    verdict: Verdict
    grounds: list[Part]
    circumstances: list[Part]
    rulings: list[Said]


class ListedMove(BaseModel):
    position: str
    name: str
    cards: list[str]
    aside: Sentence
    tone: Tone


class Quarrel(BaseModel):
    """On one move, or else on a hand: its `moves`, and `cases` on whatever else is amiss."""

    seq: int
    title: Sentence
    hand: str
    alarm: Sentence
    remarks: list[Sentence]
    cases: list[Judged]
    moves: list[ListedMove] | None
    previous: str | None
    next: str | None
    editor: Editor | None
    void: Said | None


class Answer(BaseModel):
    verdict: Verdict | None
    rule_sets: dict[str, Sentence] = Field(description="Those to choose from, and their names.")
    deck: Deck


def quarrel_of(report: Audit, can_record: bool) -> Quarrel:
    """A watcher's `report` is to be on the public game."""
    game, (hand,), case = report.replay.game, report.hands, report.move
    can_mend = can_record and report.seal != "broken"
    remarks: list[str] = [] if isinstance(game, StoredGame) else [HELD_BACK]
    if case and case.move:
        title = Message("Move {hand}.{move}", hand=hand.hand, move=case.move)
        cases, moves = [case], None
        here, last, stem = case.move, hand.moves, f"{hand.hand}."
    else:
        title = Message("Hand {hand}", hand=hand.hand)
        cases = [each for each in report.cases if not each.move][:_CASES_IN_A_HAND]
        disputed = {each.move: each for each in report.cases}
        moves = [_move(hand, step, disputed.get(step.move)) for step in hand.move_steps]
        here, last, stem = hand.hand, len(report.replay.hands), ""
        remarks[:0] = [case_file.tally(report), result_sentence(hand), case_file.unchecked(report)]
    return Quarrel(
        seq=game.seqs[-1],
        title=title,
        hand=str(hand.hand),
        alarm=seal_warning(game),
        remarks=list(filter(None, remarks)),
        cases=[_judged(report, each, can_mend) for each in cases],
        moves=moves,
        previous=f"{stem}{here - 1}" if here > 1 else None,
        next=f"{stem}{here + 1}" if here < last else None,
        editor=_editor(hand, case.situation.step) if case and can_mend else None,
        void=_ruling(f"{hand.hand}.0", "hand_void") if can_mend and not hand.void else None,
    )


def answer_to(play: Cards, on: Cards, rules: Rulebook, own: Rulebook) -> Answer:
    """`own` are the table's rules, which go by an empty key."""
    verdict = None
    if play:
        check = check_cards(play, on, rules)
        word, tone = _ANSWERS[check.legal]
        verdict = Verdict(word=word, tone=tone, reason=with_full_stop(capitalised(check.message)))
    others = {name: summary for name, summary in PRESET_SUMMARIES.items() if name != own.name}
    names = {"": PRESET_SUMMARIES.get(own.name, own.name)} | others
    return Answer(verdict=verdict, rule_sets=names, deck=_deck(rules))


def _move(hand: HandReplay, step: Step, case: Case | None) -> ListedMove:
    cards = hand.rules.sort(step.event.cards) if step.event.type == "play" else ()
    aside = Message("implied") if step.implied else ""
    if step.taken_back:
        aside = Message("taken back")
    elif case:
        aside = VERDICTS[case.verdict]
    return ListedMove(
        position=f"{hand.hand}.{step.move}",
        name=key_names(hand.players, _NAME_ON_A_KEY)[hand.players[step.seat or 0]],
        cards=list(map(spell, cards)),
        aside=aside,
        tone=case_rows.tone_of(case) if case else "",
    )


def _judged(report: Audit, case: Case, can_mend: bool) -> Judged:
    game, step = report.replay.game, case.situation.step
    tone = case_rows.tone_of(case, trusted=report.seal != "broken")
    reason, *remarks = (row.text for row in case_rows.verdict_rows(case, tone))
    reason = with_short_names(reason, case.situation.hand.players, _NAME_IN_A_VERDICT)
    rulings = [each.event.decision for each in game.amendments.rulings if each.target == step.at]
    if rulings[-1:] == ["stands"] and not step.implied:
        remarks.append(Message("The table let it stand."))
    if report.was_corrected(case):
        remarks.append(Message("This was corrected after it was first written down."))
    grounds = _parts(
        [*case_rows.ground_rows(case), *case_rows.other_rule_rows(case, with_settings=False)]
    )
    if typos := list(_typos(case, Mends(game, in_letters=False) if can_mend else None)):
        grounds.append(Part(label=Message("Typo?"), rows=typos))
    place = f"{case.hand}.{case.move}" if case.move else f"@{game.seqs[step.at]}"
    decisions = {
        "stands": step.taken_back or case.is_open or case.verdict == "undecided",
        "taken_back": case.move and not (step.implied or step.taken_back),
    }
    return Judged(
        verdict=Verdict(word=VERDICTS[case.verdict], tone=tone, reason=reason, remarks=remarks),
        grounds=grounds,
        circumstances=_parts(case_rows.circumstance_rows(case)),
        rulings=[_ruling(place, each) for each, fits in decisions.items() if fits and can_mend],
    )


def _parts(rows: Iterable[Row]) -> list[Part]:
    return [
        Part(label=label, rows=[Said(text=row.text, tone=row.tone) for row in same])
        for label, same in groupby(rows, attrgetter("label"))
    ]


def _typos(case: Case, mends: Mends | None) -> Iterator[Said]:
    for repair in (case.repairs or [])[: case_rows.TYPOS_SHOWN]:
        lines = list(map(mend_line, mends(repair))) if mends else []
        text = with_full_stop(case_rows.typo_words(repair))
        yield Said(text=text, lines=list(filter(None, lines)) if all(lines) else [])


def _ruling(place: str, decision: str) -> Said:
    return Said(text=_RULINGS[decision], lines=[f"ruling {place} {decision}"])  # not a message


def _editor(hand: HandReplay, step: Step) -> Editor:
    place = f"{hand.hand}.{step.move}"

    def mover(name: str, insert: bool) -> Mover:
        play, passes = (
            mend_line(Mend(place, (spelled(line),), insert)) or ""
            for line in (Line("play", name, cards=(_CARDS,)), Line("pass", name))
        )
        before, _, after = play.rpartition(_CARDS)
        short = key_names(hand.players, _NAME_ON_A_KEY)[name]
        return Mover(name=name, short=short, before=before, after=after, passes=passes)

    cards = hand.rules.sort(step.event.cards) if step.event.type == "play" else ()
    return Editor(
        seat=step.seat or 0,
        cards=list(map(spell, cards)),
        replacing=[mover(name, False) for name in hand.players],
        inserting=[mover(name, True) for name in hand.players],
        delete=None if step.implied else mend_line(Mend(place, (), delete=True)),
        deck=_deck(hand.rules),
    )


def _deck(rules: Rulebook) -> Deck:
    return Deck(suits={SUIT_SYMBOLS[suit]: SUIT_NAMES[suit] for suit in rules.suit_order})
