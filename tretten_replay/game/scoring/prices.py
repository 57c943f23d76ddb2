"""What has a price when it is chopped or left in a hand: 2s, quads and runs of pairs."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, get_args

from tretten_replay.game.amounts import Points
from tretten_replay.game.cards import RANK_OF, RED, TWO, Card, Cards, has_suit
from tretten_replay.text.message import Message
from tretten_replay.text.words import in_words

Priced = Literal["black_2", "red_2", "pairs3", "quad", "pairs4"]
# A plain "2" is one whose colour nobody wrote down.
Thing = Literal[Priced, "2", "pairs5", "pairs6"]
Prices = Mapping[str, Points]

PRICED: tuple[Priced, ...] = get_args(Priced)
THING_NAMES = {
    "2": Message("a 2"),
    "black_2": Message("a black 2"),
    "red_2": Message("a red 2"),
    "quad": Message("a quad"),
    "pairs3": Message("three pairs"),
    "pairs4": Message("four pairs"),
    "pairs5": Message("five pairs"),
    "pairs6": Message("six pairs"),
}
# Translators: {number} is in words, and is two or more.
_SEVERAL = {
    "2": Message("{number} 2s"),
    "black_2": Message("{number} black 2s"),
    "red_2": Message("{number} red 2s"),
    "quad": Message("{number} quads"),
}
# Translators: {number} is in words, and {pairs} is such as "three pairs".
_SEVERAL_RUNS = Message("{number} runs of {pairs}")
_RUNS: dict[int, Thing] = {3: "pairs3", 4: "pairs4", 5: "pairs5", 6: "pairs6"}
_CARDS: dict[Thing, int] = {"quad": 4, **{run: 2 * length for length, run in _RUNS.items()}}


def things_named(things: Iterable[Thing]) -> list[Message]:
    """Each kind once, with how many there are of it."""
    return [
        _SEVERAL.get(thing, _SEVERAL_RUNS).fill(number=in_words(count), pairs=THING_NAMES[thing])
        if count > 1
        else THING_NAMES[thing]
        for thing, count in Counter(things).items()
    ]


def cards_in(things: Iterable[Thing]) -> int:
    return sum(_CARDS.get(thing, 1) for thing in things)


def price_of(things: Iterable[Thing], prices: Prices) -> Points:
    return sum(_price(thing, prices) for thing in things)


def _price(thing: Thing, prices: Prices) -> Points:
    if thing == "2":
        return min(_price("black_2", prices), _price("red_2", prices))
    return prices.get("pairs4" if thing in ("pairs5", "pairs6") else thing, 0)


def turns_on_colour(things: Iterable[Thing], prices: Prices) -> bool:
    return "2" in things and _price("black_2", prices) != _price("red_2", prices)


def twos_in(cards: Iterable[Card]) -> tuple[Thing, ...]:
    twos = (card for card in cards if RANK_OF[card] == TWO)
    return tuple("red_2" if two[-1] in RED else "black_2" if has_suit(two) else "2" for two in twos)


def things_in(cards: Cards, prices: Prices) -> tuple[Thing, ...]:
    """Each 2, and the dearest reading of the rest in which no card counts twice."""
    ranks = [RANK_OF[card] for card in cards]
    if len(ranks) - len(set(ranks)) < 3:  # a quad has three repeats, and so have three pairs
        return twos_in(cards)
    pairs = tuple(ranks.count(rank) // 2 for rank in range(TWO))
    return twos_in(cards) + _dearest(pairs, tuple(prices.items()))


@lru_cache(4096)
def _dearest(pairs: tuple[int, ...], prices: tuple[tuple[str, Points], ...]) -> tuple[Thing, ...]:
    """`pairs` counts them by rank. The lowest pair is in nothing, in a quad, or begins a run."""
    if sum(pairs) < 2:
        return ()
    readings = [_dearest(pairs[1:], prices)]
    if pairs[0] >= 2:
        readings.append(("quad", *_dearest((pairs[0] - 2, *pairs[1:]), prices)))
    for length, run in _RUNS.items():
        if length <= len(pairs) and all(pairs[:length]):
            rest = (*(count - 1 for count in pairs[:length]), *pairs[length:])
            readings.append((run, *_dearest(rest, prices)))
    return max(readings, key=lambda things: price_of(things, dict(prices)))
