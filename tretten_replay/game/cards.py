"""Cards, spelled as in the log: a rank, then a suit or `?`."""

import re
from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
TWO = RANKS.index("2")
SUITS = "SHCD"
NO_SUIT = "?"
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦", NO_SUIT: "?"}
SUIT_NAMES = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}

DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
RANK_OF = {rank + suit: index for index, rank in enumerate(RANKS) for suit in SUITS + NO_SUIT}
# A card with a suit, as `spell` writes it. The group is the suit's symbol.
SPELLED_CARD = re.compile(f"(?:{'|'.join(RANKS)})([♠♥♣♦])")


def has_suit(card: Card) -> bool:
    return card[-1] != NO_SUIT


def suitless(card: Card) -> Card:
    return card[:-1] + NO_SUIT


def by_rank(cards: Iterable[Card]) -> dict[int, Cards]:
    groups: dict[int, Cards] = {}
    for card in cards:
        rank = RANK_OF[card]
        groups[rank] = (*groups.get(rank, ()), card)
    return groups


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """`cards` less one copy for each of `taken` that is among them."""
    rest = list(cards)
    for card in taken:
        if card in rest:
            rest.remove(card)
    return tuple(rest)


def spell(*cards: Card) -> str:
    """Cards for people to read: `5♠ 5♥`."""
    return " ".join(card[:-1] + SUIT_SYMBOLS[card[-1]] for card in cards)
