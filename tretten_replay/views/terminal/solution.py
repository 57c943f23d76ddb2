"""What the solver found, in a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from tretten_replay.analysis.solver import Solution
from tretten_replay.game.cards import Cards
from tretten_replay.game.legal_moves import by_strength
from tretten_replay.game.record.replay import HandReplay
from tretten_replay.text.message import Flag, Message, Plural
from tretten_replay.text.translation import said
from tretten_replay.views.review import A_PASS
from tretten_replay.views.scene import scene_of
from tretten_replay.views.terminal.replay import position_view
from tretten_replay.views.terminal.styles import DOUBT, GOOD, HEADING, QUIET, cards_text, words


def solution_view(hand: HandReplay, solution: Solution) -> Iterator[RenderableType]:
    name = hand.players[solution.seat]
    scene = scene_of(hand, hand.after_move(solution.move), with_result=False)
    yield position_view(hand.players, scene)
    yield Text()
    if order := hand.state_at(solution.move).order:
        last = max(move for move in range(solution.move) if not hand.state_at(move).order)
        late = Message(
            "{name} cannot go out first, since {first} already has. The hand was open up to {at}."
        )
        yield words(late.fill(name=name, first=hand.players[order[0]], at=f"{hand.hand}.{last}"))
        return
    if solution.wins is None:
        nodes = Plural("{count:,} position", "{count:,} positions", solution.nodes)
        unknown = Message("Unknown: no win for {name} was found in {nodes}.")
        yield words(unknown.fill(name=name, nodes=nodes), DOUBT)
    elif solution.wins:
        wins = Message("{name} can force going out first, with:", name=name)
        yield words(wins, f"{HEADING} {GOOD}")
        yield from _moves(solution.winning_moves)
    else:
        yield words(Message("{name} cannot force going out first.", name=name), HEADING)
        yield words(
            Message("Against every move, the others together have a way to stop it."), QUIET
        )
    if solution.unknown_moves:
        unsettled = Message("Not settled, though a larger {flag} may do it:", flag=Flag("nodes"))
        yield words(unsettled, DOUBT)
        yield from _moves(solution.unknown_moves)


def _moves(moves: Sequence[Cards]) -> Iterator[Text]:
    for first, *others in by_strength(moves):
        line = Text("  ") + (cards_text(first) if first else words(A_PASS))
        if others:
            ways = Plural("{count:,} way", "{count:,} ways", len(others))
            line.append(said(Message("  (and {ways} with other suits)", ways=ways)), QUIET)
        yield line
