"""What the recorder shows: how it read a line, where the hand stands, and how the evening goes."""

from collections import Counter
from collections.abc import Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tretten_replay.game.cards import spell
from tretten_replay.game.dealing import dealers_after
from tretten_replay.game.events import Deal
from tretten_replay.game.messages import explain, listed
from tretten_replay.game.state import Outcome, Phase, Previous, State
from tretten_replay.game.steps import Step
from tretten_replay.views.short_names import short_names
from tretten_replay.views.styles import DOUBT, FOUL, HEADING, QUIET, joined, words

HELP = """\
A move       7   77   7h   345   3-7   10 J Q   by the player on turn
             c:77   Cam 77   by Cam; whoever was skipped has passed
             p   a pass          ppp   three of them
Mistakes     undo (or u)   Cam takes back   misdeal   ...   moves were missed
The deal     dealer Cam    Ada has 3s 5d    Ada trades 9d    Cam shows 4h 9
The end      end   winner Ada   loser Cam   order a c b   result 0 4 7 2
The table    players   change the seating, from the next hand     # a note
Tab completes names and words. Ctrl-D stops; every line is already saved."""


def indented(text: Text) -> RenderableType:
    return Padding(text, (0, 0, 0, 2), expand=False)


def echo(steps: Sequence[Step], players: Sequence[str], hand: int) -> list[RenderableType]:
    """How a line was read, with the passes that were inferred and anything that is wrong."""
    shown: list[RenderableType] = []
    inferred: list[str] = []
    for step in steps:
        if step.implied:
            inferred.append(players[step.seat or 0])
            continue
        if isinstance(step.event, Deal):
            shown.append(_deal_line(step.event, players, hand))
        else:
            parts = [words(f"{hand}.{step.move} " if step.move else "", QUIET)]
            if inferred:
                parts.append(words(f"({listed(inferred)} passed) ", QUIET))
            parts.append(joined([_told(step, players), words(_sequel(step, players), QUIET)]))
            shown.append(indented(Text.assemble(*parts)))
            inferred = []
        if step.verdict.is_finding:
            shown.append(indented(words(f"✗ {explain(step, players)}", FOUL)))
        elif step.verdict.is_undecided and step.verdict.doubt != "gap":
            shown.append(indented(words(f"? {explain(step, players)}", DOUBT)))
    return shown


def _deal_line(deal: Deal, players: Sequence[str], hand: int) -> Text:
    held = zip(players, deal.hands or (), strict=False)
    return joined(
        [
            words(f"Hand {hand}", HEADING),
            ", ".join(players) if deal.players else None,
            None if deal.dealer is None else f"{players[deal.dealer]} deals",
            *(f"{name} has {_cards(cards)}" for name, cards in held if cards),
        ]
    )


def _cards(cards: Sequence[str]) -> str:
    return spell(*cards).replace("?", "")


def _told(step: Step, players: Sequence[str]) -> str:
    event, name = step.event, players[step.seat or 0]
    if event.type == "play":
        return f"{name}: {_cards(step.before.terms.rules.sort(event.cards))}"
    if event.type == "pass":
        return f"{name} passes"
    if event.type == "reveal":
        return f"{name} shows {_cards(event.cards)}"
    if event.type == "trade":
        return f"{name} trades" + (f", and takes {_cards([event.card])}" if event.card else "")
    if event.type == "hand_over":
        left = [
            f"{who} {n}" for who, n in zip(players, event.left or (), strict=False) if n is not None
        ]
        out = ", then ".join(players[seat] for seat in event.order or ())
        lost = listed([players[seat] for seat in event.losers or ()])
        claims = {"Cards left": ", ".join(left), "Out": out, "Lost": lost}
        return "; ".join(f"{what}: {who}" for what, who in claims.items() if who) or "Stopped"
    return 'Moves were missed. Name the next player, and end with "result" or "winner".'


def _sequel(step: Step, players: Sequence[str]) -> str:
    before, after = step.before, step.after
    if len(after.order) > len(before.order):
        return f"{players[after.order[-1]]} is out"
    if step.move and after.table is None and len(after.tricks) > len(before.tricks):
        return f"{players[after.owner]}'s trick"
    return ""


def cards_left_line(state: State, players: Sequence[str]) -> str:
    bound = "" if state.terms.gap_at is None else "≤"
    counts = (f"{bound}{left}" if left else "out" for left in state.left)
    return " · ".join(f"{name} {n}" for name, n in zip(short_names(players), counts, strict=True))


def turn_line(state: State, players: Sequence[str]) -> str:
    """`Cam on Bjørn's 9 9`"""
    if state.turn is None:
        return "who opens? name:cards" if state.phase is Phase.OPENING else "who plays? name:cards"
    names = short_names(players)
    name = names[state.turn]
    if state.table is None:
        return f"{name} {'opens' if state.phase is Phase.OPENING else 'leads'}"
    return f"{name} on {names[state.owner]}'s {_cards(state.table.cards)}"


def standings(hands: Sequence[tuple[Sequence[str], Outcome]]) -> RenderableType:
    """Of the hands that count, each with its seating. Cards left count where all are known."""
    played, won, lost, left = (Counter[str]() for _ in range(4))
    for players, outcome in hands:
        played.update(players)
        won.update([] if outcome.winner is None else [players[outcome.winner]])
        lost.update(players[seat] for seat in outcome.losers)
        if None not in outcome.left:
            left.update(dict(zip(players, outcome.left, strict=True)))
    table = Table(box=None, padding=(0, 0, 0, 2), header_style=QUIET)
    table.add_column("So far")
    for heading in ("hands", "won", "lost", "cards left"):
        table.add_column(heading, justify="right")
    short = dict(zip(played, short_names(list(played)), strict=True))
    for name in sorted(played, key=lambda name: (-won[name], lost[name], left[name])):
        counts = (played[name], won[name], lost[name], left.get(name, "-"))
        table.add_row(Text(short[name]), *map(str, counts))
    return table


def next_dealer(previous: Previous, players: tuple[str, ...]) -> str:
    dealers = [players[seat] for seat in dealers_after(previous, players)]
    return f"{listed(dealers, 'or') or 'Anyone'} deals next"
