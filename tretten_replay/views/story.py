"""A game told line by line. The printed replay, the stepper and the page all show this."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Literal, NamedTuple, assert_never

from tretten_replay.game.cards import Cards
from tretten_replay.game.narration import describe
from tretten_replay.game.record.replay import HandReplay, Replay
from tretten_replay.game.record.steps import Step
from tretten_replay.game.record.viewpoint import Viewpoint
from tretten_replay.game.scoring.hand_score import score_hand
from tretten_replay.text.message import Layout, Message, joined
from tretten_replay.text.words import count_hands, date_in_figures
from tretten_replay.views.remarks import Remark, remarks_on_record, verdict_remark
from tretten_replay.views.scene import Scene, bounded, scene_of
from tretten_replay.views.score import points_line
from tretten_replay.views.seal import seal_warning, shown_fingerprint
from tretten_replay.views.short_names import NAME_WIDTH, short_forms, with_short_names
from tretten_replay.views.summaries import result_sentence

HAND_TITLE = Message("Hand {hand}")
_WINS = Message("wins the trick")

Remarks = Mapping[tuple[int, int], Sequence[Remark]]  # by hand and move


class StoryLine(NamedTuple):
    """Something that happened, or remarks that belong to nothing shown."""

    kind: Literal["play", "pass", "reveal", "trade", "gap", "won", "score", "remarks"]
    seat: int | None = None
    text: str = ""
    cards: Cards = ()
    aside: str = ""  # "4 left", "implied", "taken back"
    remarks: tuple[Remark, ...] = ()
    move: int | None = None
    taken_back: bool = False
    position: int = 0  # the latest move
    trick: int = 0  # 0 before the first one
    went_out: bool = False


class HandStory(NamedTuple):
    """A hand from its deal to its result."""

    hand: HandReplay
    facts: list[str]
    dealt: Scene
    lines: list[StoryLine]
    result: str
    cards_left: str
    points: str  # empty unless the table keeps score


class Story:
    """With a `viewer`, only what that player could see. `more` go beside their moves."""

    def __init__(
        self, result: Replay, viewer: str | None = None, more: Remarks | None = None
    ) -> None:
        self.result, self.view, self._more = result, Viewpoint(viewer), more or {}
        self._people = tuple(result.game.people)
        self._on_record: dict[int, list[tuple[int, Remark]]] = defaultdict(list)
        for index, remarks in sorted(remarks_on_record(result, self.view).items()):
            record = result.game.hand_of(index)
            self._on_record[record.number if record else 0] += [(index, each) for each in remarks]
        self.seal_warning = seal_warning(result.game)
        # On the game as a whole.
        self.remarks = tuple(remark for _, remark in self._on_record[0])

    @property
    def facts(self) -> list[str]:
        """What a heading says of the game, beside its id."""
        game = self.result.game
        fingerprint = shown_fingerprint(game)
        facts = (
            game.date and date_in_figures(game.date),
            count_hands(len(game.hands)),
            not self._overridden and Message("rules: {rules}", rules=game.rules.name),
            *self.caveats,
            fingerprint and Message("fingerprint {fingerprint}", fingerprint=fingerprint),
        )
        return [fact for fact in facts if fact]

    @property
    def caveats(self) -> list[str]:
        """How this telling differs from the record."""
        rules = {"used": self.result.rules.name, "recorded": self.result.game.rules.name}
        caveats = (
            self._overridden and Message("rules: {used} (recorded under {recorded})", **rules),
            self.view.viewer and Message("as {name} saw it", name=self.view.viewer),
        )
        return [caveat for caveat in caveats if caveat]

    @cached_property
    def shows_score(self) -> bool:
        """Leftovers, priced or written, would tell one player what the others held."""
        if self.view.is_open:
            return True
        events = (event for hand in self.result.game.hands for _, event, _ in hand.entries)
        return not (self.result.rules.scheme.prices or any(e.type == "caught" for e in events))

    @property
    def _overridden(self) -> bool:
        return self.result.rules.options != self.result.game.rules.options

    def names(self, players: Sequence[str], width: int = NAME_WIDTH) -> list[str]:
        """Cut short, but unlike that of anyone else in the game, whoever has a seat."""
        short = short_forms(self._people, width)
        return [short[name] for name in players]

    def shortened(self, sentence: str, width: int = NAME_WIDTH) -> str:
        return with_short_names(sentence, self._people, width)

    def scene(self, hand: HandReplay, move: int) -> Scene:
        return scene_of(hand, self.view.position(hand, move))

    def of_hand(self, hand: HandReplay) -> HandStory:
        dealt = scene_of(hand, self.view.of(hand, hand.after_move(0)), with_result=False)
        scored = self.shows_score and (hand.rules.keeps_score or hand.state.terms.written_points)
        points = points_line(score_hand(hand)) if scored else ""
        ending = result_sentence(hand), _cards_left(hand), points
        return HandStory(hand, hand_facts(hand), dealt, self.lines(hand), *ending)

    def lines(self, hand: HandReplay) -> list[StoryLine]:
        lines: list[StoryLine] = []
        waiting = deque(self._on_record[hand.hand])
        position = trick = won = 0

        def add(line: StoryLine, *remarks: Remark) -> None:
            if line.kind != "remarks" or remarks:
                lines.append(line._replace(remarks=remarks, position=position, trick=trick))

        def add_winners(tricks: Sequence[int]) -> None:
            nonlocal won
            for winner in tricks[won:]:
                add(StoryLine("won", winner, _WINS))
                won += 1

        for step, following in zip_longest(hand.steps, hand.steps[1:]):
            add(StoryLine("remarks"), *_up_to(waiting, step.at - 1))
            add_winners(step.after.tricks[: step.trick - 1])
            line, remarks = _what_happened(hand, step, self.view), []
            if step.verdict.code:
                remarks.append(verdict_remark(self.result, hand, step, self.view))
            if following is None or following.at != step.at:
                remarks += _up_to(waiting, step.at)
            if step.move:
                line, position = line._replace(move=step.move), step.move
                remarks += self._more.get((hand.hand, step.move), ())
                # A move that changes nothing stays under the heading before it.
                trick = won + 1 if step.had_effect or step.taken_back else trick
            if step.taken_back:
                line = line._replace(aside=Message("taken back"), taken_back=True)
            add(line, *remarks)
            add_winners(step.after.tricks)
        add(StoryLine("remarks"), *(remark for _, remark in waiting))
        return lines


def hand_facts(hand: HandReplay) -> list[str]:
    """What a heading says of a hand, beside its number."""
    dealer = hand.record.deal.dealer if hand.record.deal else None
    facts = (
        dealer is not None and Message("{name} deals", name=hand.players[dealer]),
        hand.finished and not hand.moves and Message("result only"),
        hand.void and Message("void"),
    )
    return [fact for fact in facts if fact]


def trick_stops(lines: Sequence[StoryLine]) -> list[int]:
    """Where stepping by trick stops: at the deal, at each lead and at the end."""
    leads = {line.trick: line.position for line in reversed(lines)}
    return sorted({0, *leads.values(), *(line.position for line in lines[-1:])})


def flagged_stops(lines: Sequence[StoryLine]) -> list[int]:
    """The positions that have a finding or an undecided move."""
    return sorted({line.position for line in lines if any(r.is_flag for r in line.remarks)})


def _up_to(waiting: deque[tuple[int, Remark]], index: int) -> Iterator[Remark]:
    while waiting and waiting[0][0] <= index:
        yield waiting.popleft()[1]


def _what_happened(hand: HandReplay, step: Step, view: Viewpoint) -> StoryLine:
    """The words that follow a player's name, with the cards that can be seen."""
    event, cards = step.event, view.cards_of(hand, step)
    match event.type:
        case "play":
            left, exact = step.after.left[event.seat], step.after.terms.gap_at is None
            count = Message("{count} left", count=bounded(left, exact)) if left else Message("out")
            aside = count if step.stood else ""
            return StoryLine("play", event.seat, "", cards, aside, went_out=step.stood and not left)
        case "pass":
            aside = Message("implied") if step.implied else ""
            return StoryLine("pass", event.seat, Message("pass"), aside=aside)
        case "reveal":
            text = Message("shows") if cards else Message("shows cards")
            return StoryLine("reveal", event.seat, text, cards)
        case "trade":
            text = Message("trades for") if cards else Message("trades for the spare card")
            return StoryLine("trade", event.seat, text, cards)
        case "gap":
            return StoryLine("gap", text=Message("… moves were missed here"))
        case "caught" if not view.sees(hand, event.seat):
            return StoryLine("score", event.seat, Message("shows what is left"))
        case "instant_win" | "frozen" | "chop" | "caught" | "payment" | "pays_for_all":
            return StoryLine("score", text=describe(event, hand.players))
        case "game_started" | "deal" | "trick_won" | "hand_over" | "note" | "ruling" | "correction":
            return StoryLine("remarks")
        case _:
            assert_never(event)


def _cards_left(hand: HandReplay) -> str:
    """`Cards left: Ada 4, Cam 7`, unless the result's sentence has said it all."""
    counts = {seat: count for seat, count in enumerate(hand.left) if count}
    if counts.keys() <= set(() if hand.void else hand.losers):
        return ""
    each = (Layout("{name} {count}", name=hand.players[s], count=n) for s, n in counts.items())
    return Message("Cards left: {names}", names=joined(", ", each))
