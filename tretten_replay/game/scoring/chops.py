"""The chops that a hand's moves show, in chains."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, cast

from tretten_replay.game.cards import TWO, Cards
from tretten_replay.game.combinations import Combination, answer
from tretten_replay.game.record.replay import HandReplay
from tretten_replay.game.record.steps import Step
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.game.scoring.colours import coloured
from tretten_replay.game.scoring.prices import Thing, twos_in


class Chain(NamedTuple):
    """Chops that answer each other. The last victim pays the last chopper for all of them."""

    chopper: int
    victim: int
    chopped: tuple[Thing, ...]
    move: int | None = None  # the last chop's, unless the chain was written by hand


def chains_in(hand: HandReplay) -> list[Chain]:
    entries, taken_back = hand.record.entries, hand.record.taken_back
    plays = [each.cards for at, each, _ in entries if each.type == "play" and at not in taken_back]
    # Most hands have no play that could chop the one before, and need no second replay.
    rules, answers = hand.rules, (pair for pair in pairwise(plays) if len(pair[1]) > 3)
    if any(prey_of(rules.read(play), rules.read(table), rules) for table, play in answers):
        return list(_chains(hand))
    return []


def _chains(hand: HandReplay) -> Iterator[Chain]:
    chain = None
    for earlier, step in pairwise(step for step in hand.steps if step.stood):
        if step.event.type == "play" and (
            chopped := _chopped(hand, step.event.cards, step, earlier)
        ):
            so_far = chain.chopped if chain else ()
            chain = Chain(step.event.seat, step.before.owner, so_far + chopped, step.move)
        elif chain:
            yield chain
            chain = None
    if chain:
        yield chain


def _chopped(hand: HandReplay, cards: Cards, step: Step, earlier: Step) -> tuple[Thing, ...]:
    table, victim = step.before.table, step.before.owner
    if table is None or earlier.trick != step.trick:
        return ()
    things = prey_of(hand.rules.read(cards), table, hand.rules)
    if "2" not in things or earlier.after.cards is earlier.before.cards:  # an impossible play
        return things
    way = next(iter(earlier.after.cards.in_full().ranks[TWO][victim].each))
    return coloured(things, hand, victim, len(way.plays) - 1)


def prey_of(play: Combination, table: Combination, rules: Rulebook) -> tuple[Thing, ...]:
    """What a play would chop of a table: its 2s, or its shape if the rules name that."""
    shapes = rules.chops.keys()
    if shapes.isdisjoint(play.names) or answer(play, table).is_finding:
        return ()
    if table.is_twos:
        return twos_in(table.cards)
    return cast(tuple[Thing, ...], tuple((shapes | play.chops) & table.names - {"any"}))
