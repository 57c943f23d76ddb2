"""A whole game in a terminal, trick by trick."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tretten_replay.game.messages import counted, explain, explain_fault, listed
from tretten_replay.game.positions import Position
from tretten_replay.game.replay import HandReplay, Replay
from tretten_replay.game.steps import Step
from tretten_replay.views.position import NAME_WIDTH, name_cell, position_view, seats_table
from tretten_replay.views.styles import DOUBT, FOUL, HEADING, QUIET, cards_text, joined, words
from tretten_replay.views.summaries import result_sentence

_DECISIONS = {
    "stands": "it stands",
    "taken_back": "taken back",
    "hand_void": "the hand is void",
    "game_void": "the game is void",
}


class Remark(NamedTuple):
    mark: str
    text: str
    style: str


class Transcript:
    """With a `viewer`, only what that player could see."""

    def __init__(self, result: Replay, viewer: str | None = None) -> None:
        self.result, self.viewer = result, viewer
        self._on_record = _remarks_on_record(result)

    def whole(self) -> Iterator[RenderableType]:
        """The game, a hand at a time."""
        yield self._heading()
        for hand in self.result.hands:
            yield Group(Text(), *self._hand(hand))

    def at(self, hand: HandReplay, move: int) -> RenderableType:
        when = f"after move {move} of {hand.moves}" if move else "as dealt"
        title = joined([words(self.result.game.id, HEADING), f"hand {hand.hand}, {when}"])
        last = self._grid(hand)
        if move:
            self._add_step(last, hand, hand.step_at(move))
        shown = position_view(hand, self.position(hand, move))
        return Group(title, Text(), last, Text(), shown) if move else Group(title, Text(), shown)

    def position(self, hand: HandReplay, move: int) -> Position:
        position = hand.at(move)
        if self.viewer is None:
            return position
        seated = self.viewer in hand.players
        return position.seen_by(hand.players.index(self.viewer) if seated else None)

    def _heading(self) -> RenderableType:
        game = self.result.game
        facts = [game.date, counted(len(game.hands), "hand"), f"rules: {self.result.rules.name}"]
        facts.append(game.fingerprint and f"fingerprint {game.fingerprint}")
        lines = [joined([words(game.id, HEADING), *facts])]
        lines += [words(game.started.title, QUIET)] if game.started.title else []
        first_hand = game.hands[0].start if game.hands else len(game.events)
        remarks = (each for index in range(first_hand) for each in self._on_record.get(index, ()))
        return Group(*lines, *(words(f"{r.mark} {r.text}", r.style) for r in remarks))

    def _hand(self, hand: HandReplay) -> Iterator[RenderableType]:
        dealer = hand.record.deal.dealer if hand.record.deal else None
        dealt_by = None if dealer is None else f"{hand.players[dealer]} deals"
        yield joined([Text(f"Hand {hand.hand}", "bold underline"), dealt_by, listed(hand.players)])
        if any((dealt := self.position(hand, 0)).hands):
            yield seats_table(hand, dealt)
        grid, trick = self._grid(hand), None
        remarked = sorted(i for i in self._on_record if self.result.game.hand_of(i) is hand.record)
        for step, following in zip(hand.steps, [*hand.steps[1:], None], strict=False):
            number = len(step.before.tricks)
            if step.move and number != trick and not _idle(step):
                trick = number
                grid.add_row("", Text(f"Trick {number + 1}", QUIET))
            self._add_step(grid, hand, step, with_record=False)
            while remarked and not step.implied and (not following or remarked[0] < following.at):
                _add_remarks(grid, self._on_record[remarked.pop(0)])
        if grid.row_count:
            yield grid
        yield words(result_sentence(hand), HEADING)
        counts = zip(hand.players, hand.left, strict=True)
        left = [f"{name} {count}" for name, count in counts if count]
        if len(left) > 1:
            yield words(f"Cards left: {', '.join(left)}", QUIET)

    def _grid(self, hand: HandReplay) -> Table:
        grid = Table.grid(padding=(0, 1))
        longest = max(name_cell(name).cell_len for name in hand.players)
        grid.add_column(justify="right", style=QUIET, no_wrap=True, min_width=5)
        grid.add_column(no_wrap=True, min_width=min(NAME_WIDTH, max(longest, len("Trick 10"))))
        grid.add_column(justify="right", style=QUIET, no_wrap=True)
        grid.add_column(overflow="fold")
        return grid

    def _add_step(
        self, grid: Table, hand: HandReplay, step: Step, with_record: bool = True
    ) -> None:
        if what := self._what(hand, step):
            seat = step.seat
            position = f"{hand.hand}.{step.move}" if step.move else ""
            name = "" if seat is None else name_cell(hand.players[seat])
            stood = step.event.type == "play" and not step.taken_back
            left = f"{step.after.left[seat]} left" if stood and seat is not None else ""
            if left and step.after.terms.gap_at is not None and left != "0 left":
                left = f"≤{left}"
            grid.add_row(position, name, "out" if left == "0 left" else left, what)
        if step.verdict.code:
            _add_remarks(grid, [self._verdict(hand, step)])
        if with_record and not step.implied:
            _add_remarks(grid, self._on_record.get(step.at, []))

    def _what(self, hand: HandReplay, step: Step) -> Text | None:
        event = step.event
        hidden = step.seat is not None and self.viewer not in (None, hand.players[step.seat])
        if event.type == "play":
            text = cards_text(hand.hindsight.cards_of(step))
        elif event.type == "pass":
            text = Text("pass (implied)" if step.implied else "pass", QUIET)
        elif event.type == "reveal":
            shown = Text("cards") if hidden else cards_text(hand.rules.sort(event.cards))
            text = Text.assemble("shows ", shown)
        elif event.type == "trade":
            taken = cards_text((event.card,)) if event.card and not hidden else "the spare card"
            text = Text.assemble("trades for ", taken)
        elif event.type == "gap":
            text = Text("… moves were missed here", DOUBT)
        else:
            return None
        return text.append(" (taken back)", QUIET) if step.taken_back else text

    def _verdict(self, hand: HandReplay, step: Step) -> Remark:
        message = explain(step, hand.players, discreet=self.viewer is not None)
        if step.verdict.is_undecided:
            return Remark("?", f"Undecided: {message}", DOUBT)
        settled = self.result.finding_of(hand, step).settled
        return Remark("✗", f"{message} [{step.verdict.code}]", QUIET if settled else FOUL)


def _idle(step: Step) -> bool:
    """A move that changes nothing belongs to the trick before it."""
    return step.after is step.before and not step.taken_back


def _add_remarks(grid: Table, remarks: list[Remark]) -> None:
    for mark, text, style in remarks:
        grid.add_row("", "", Text(mark, f"not dim {style}"), words(text, style))


def _remarks_on_record(result: Replay) -> dict[int, list[Remark]]:
    """Notes, rulings, corrections and faults of the file, by the index of the event concerned."""
    game = result.game
    index_of = {seq: index for index, seq in enumerate(game.seqs)}
    remarks: dict[int, list[Remark]] = defaultdict(list)
    for index, verdict in game.faults:
        message = explain_fault(verdict, game.seqs[index])
        remarks[index].append(Remark("✗", f"{message} [{verdict.code}]", FOUL))
    for event in game.events:
        if event.type == "correction":
            text = "Corrected" if event.events else "An event was deleted here"
            remarks[index_of[event.of]].append(Remark("✎", _because(text, event.reason), QUIET))
    for index, event in game.amendments.line:
        if event.type == "ruling":
            text = _because(f"Ruling: {_DECISIONS[event.decision]}", event.reason)
            remarks[index_of[event.of]].append(Remark("§", text, DOUBT))
        elif event.type == "note":
            concerned = index if event.of is None else index_of[event.of]
            remarks[concerned].append(Remark("#", event.text, "italic"))
    return remarks


def _because(text: str, reason: str | None) -> str:
    return f"{text} ({reason})" if reason else text
