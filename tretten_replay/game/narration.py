"""An event in a few words, to show where two records differ or what a correction changed."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from tretten_replay.game.amounts import exact, figure
from tretten_replay.game.cards import spell
from tretten_replay.game.events import (
    Caught,
    Chop,
    Deal,
    Decision,
    Event,
    Frozen,
    HandOver,
    InstantWin,
    ScoreLine,
)
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.game.scoring.prices import things_named
from tretten_replay.text.message import Layout, Message, Term, joined
from tretten_replay.text.quoting import quoted

# A correction's reason. Its English is stored, and is known again by these very words.
PASS_RULED = Message("the table ruled that this pass was made")
RULED: dict[Decision, str] = {
    "stands": Term("what the table ruled, after a colon", "stands"),
    "taken_back": Term("what the table ruled, after a colon", "taken back"),
    "hand_void": Term("what the table ruled, after a colon", "hand void"),
    "game_void": Term("what the table ruled, after a colon", "game void"),
}


def describe(event: Event, players: Sequence[str]) -> str:
    seat = getattr(event, "seat", None)
    name = "" if seat is None else _name(seat, players)
    match event.type:
        case "play":
            return Layout("{name}: {cards}", name=name, cards=spell(*event.cards))
        case "pass":
            return Message("{name}: pass", name=name)
        case "reveal":
            return Message("{name} shows {cards}", name=name, cards=spell(*event.cards))
        case "trade":
            if event.card:
                return Message("{name} trades for {card}", name=name, card=spell(event.card))
            return Message("{name} trades", name=name)
        case "trick_won":
            return Message("{name} wins the trick", name=name)
        case "gap":
            return Message("a gap")
        case "deal":
            return _deal(event, event.players or players)
        case "hand_over":
            return _result(event, players)
        case "instant_win" | "frozen" | "chop" | "caught" | "payment" | "pays_for_all":
            return _for_the_score(event, name, players)
        case "note":
            return Message("the note {text}", text=quoted(event.text))
        case "ruling":
            ruling = Message("the ruling {decision} on @{seq}")
            return ruling.fill(decision=RULED[event.decision], seq=event.of)
        case "correction":
            return Message("a correction of @{seq}", seq=event.of)
        case "game_started":
            rules = rulebook(event.rules)
            changes = (f"{option}={_plain(value)}" for option, value in rules.changes.items())
            seated = joined(", ", event.players)
            return joined("; ", (event.title, event.at, seated, rules.preset, *changes))
        case _:
            assert_never(event)


def _for_the_score(
    event: InstantWin | Frozen | ScoreLine, name: str, players: Sequence[str]
) -> str:
    match event.type:
        case "instant_win":
            return Message("{name} wins at once", name=name)
        case "frozen":
            return Message("{name} is frozen", name=name)
        case "chop":
            chops = Message("{name} chops {victim}: {what}")
            return chops.fill(name=name, victim=_name(event.victim, players), what=_things(event))
        case "caught":
            return Message("{name} is caught with {what}", name=name, what=_things(event))
        case "payment":
            pays, points = Message("{name} pays {other}: {points}"), figure(exact(event.points))
            return pays.fill(name=name, other=_name(event.to, players), points=points)
        case "pays_for_all":
            return Message("{name} pays for all", name=name)
        case _:
            assert_never(event)


def _things(event: Chop | Caught) -> str:
    things = things_named(event.things or ())
    return joined(", ", (*things, spell(*event.cards or ()))) or Message("nothing")


def _plain(value: object) -> str:
    return value if isinstance(value, str) else quoted(value, limit=200)


def _name(seat: int, players: Sequence[str]) -> str:
    return players[seat] if seat < len(players) else Message("seat {seat}", seat=seat)


def _deal(deal: Deal, players: Sequence[str]) -> str:
    if deal.dealer is None:
        what = Message("a deal to {players}") if deal.players else Message("a deal")
    elif deal.players:
        what = Message("a deal by {dealer} to {players}")
    else:
        what = Message("a deal by {dealer}")
    parts = [what.fill(dealer=_name(deal.dealer or 0, players), players=joined(", ", players))]
    parts += [
        Message("{name} has {cards}", name=_name(seat, players), cards=spell(*cards))
        for seat, cards in enumerate(deal.hands or ())
        if cards
    ]
    return joined("; ", [*parts, Message("passes implied") if deal.implied_passes else None])


def _result(end: HandOver, players: Sequence[str]) -> str:
    def each_with(values: Iterable[object]) -> list[str]:
        given = ((seat, value) for seat, value in enumerate(values) if value is not None)
        return [Layout("{name} {n}", name=_name(seat, players), n=n) for seat, n in given]

    points = (None if each is None else figure(exact(each), True) for each in end.points or ())
    lists: list[tuple[Message, Sequence[str]]] = [
        (Message("Result: {players}"), each_with(end.left or ())),
        (Message("Order: {players}"), [_name(seat, players) for seat in end.order or ()]),
        (Message("Loser: {players}"), [_name(seat, players) for seat in end.losers or ()]),
        (Message("Places: {players}"), each_with(end.places or ())),
        (Message("Points: {players}"), each_with(points)),
    ]
    parts = (line.fill(players=joined(", ", some)) for line, some in lists if some)
    return joined("; ", parts) or Message("End")
