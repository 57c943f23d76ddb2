"""Combinations by name: `pair of 7s`, `par i 7`, `sảnh 3 7`, `ba đôi thông 4`."""

import re
from collections.abc import Callable

from tretten_replay.formats.vocabulary import any_of, meanings, spellings
from tretten_replay.game.cards import NO_SUIT, RANK_OF, RANKS, Cards, has_suit
from tretten_replay.game.names import unaccented

# For each name, how many cards of a rank, and how many ranks: None is any run.
_SHAPES = {
    "single": (1, 1), "pair": (2, 1), "triple": (3, 1), "quad": (4, 1),
    "straight": (1, None), "pairs": (2, None), **{f"pairs{n}": (2, n) for n in range(3, 7)},
}  # fmt: skip
_NAMES = {
    word: _SHAPES[name]
    for entry in ("sheet.things", "cards.combinations")
    for word, name in meanings(entry, unaccented).items()
    if name in _SHAPES
}
_COUNTS, _SPOKEN, _PLURALS, _COLOURS = (
    meanings(f"cards.{entry}", unaccented)
    for entry in ("counts", "spoken_ranks", "plural_ranks", "colours")
)
_NAMED = re.compile(
    rf"(?:{any_of('cards.before_name')} )??({'|'.join(sorted(_NAMES, key=len, reverse=True))})"
    rf"(?:[ ,:]+|(?=[0-9]))(?:{any_of('cards.after_name')} )?(.+)"
)
_ENDING = re.compile(rf"(10|[2-9jqka])['’-]?{any_of('cards.plural_endings')}")
_SPOKEN_CARD = re.compile(rf"\b({'|'.join(_SPOKEN)})(?= {any_of('cards.suits_after_spoken')}\b)")
_FROM, _TO = spellings("cards.from"), spellings("cards.to")
_TWOS = spellings("sheet.things.2")
_SHORTEST_RUN = 3


def is_named(plain: str) -> bool:
    """Whether simplified text begins with a combination's name, or is such as `three kings`."""
    return bool(_NAMED.fullmatch(plain)) or bool(counted(plain))


def spoken_cards_in_figures(plain: str) -> str:
    """`ba bích` is the 3♠, though `ba` before a rank is three of them."""
    return _SPOKEN_CARD.sub(lambda found: _in_figures([found[1]]), plain)


def counted(plain: str) -> Cards:
    """`three kings` or `to 7ere`. Without the plural, `three 4` could be two cards."""
    count, _, word = plain.partition(" ")
    rank = _plural_rank(word)
    return (rank + NO_SUIT,) * int(_COUNTS[count]) if rank and count in _COUNTS else ()


def of_a_colour(plain: str, read: Callable[[str], Cards]) -> Cards:
    """The two cards that `red 2` or `con heo đỏ` may be."""
    if (named := _NAMED.fullmatch(plain)) and _NAMES[named[1]] == _SHAPES["single"]:
        plain = named[2]
    words = plain.split()
    colours = [word for word in words if word in _COLOURS]
    if len(words) != 2 or len(colours) != 1:
        return ()
    words.remove(colours[0])
    cards = read("2" if words[0] in _TWOS else _in_figures(words))
    if len(cards) != 1 or has_suit(cards[0]):
        return ()
    return tuple(RANKS[RANK_OF[cards[0]]] + suit for suit in _COLOURS[colours[0]])


def named_cards(plain: str, read: Callable[[str], Cards]) -> list[Cards]:
    """Each thing that it may mean. `read` gives the cards that some text spells, if any."""
    if not (named := _NAMED.fullmatch(plain)):
        return []
    width, length = _NAMES[named[1]]
    words = re.split("[ ,]+", named[2])
    if length != 1:
        return _runs(words, width, length, read)
    colour = next((word for word in (words[0], words[-1]) if word in _COLOURS), None)
    words = [word for word in words if word != colour]
    plural = _plural_rank(words[0]) if len(words) == 1 and width > 1 else None
    cards = read(plural.lower() if plural else _in_figures(words))
    if len({RANK_OF[card] for card in cards}) != 1 or len(cards) not in (1, width):
        return []
    rank = RANKS[RANK_OF[cards[0]]]
    if colour:
        is_clear = width == len(_COLOURS[colour]) and cards == (rank + NO_SUIT,)
        return [tuple(rank + suit for suit in _COLOURS[colour])] if is_clear else []
    return [(rank + NO_SUIT,) * (width - len(cards)) + cards]


def _plural_rank(word: str) -> str | None:
    return ending[1].upper() if (ending := _ENDING.fullmatch(word)) else _PLURALS.get(word)


def _in_figures(words: list[str]) -> str:
    return " ".join(_SPOKEN.get(word, word).lower() for word in words)


def _runs(
    words: list[str], width: int, length: int | None, read: Callable[[str], Cards]
) -> list[Cards]:
    """From all its cards, each of its ranks, both its ends, or one end and its length."""
    is_first, is_last = words[0] in _FROM and len(words) > 1, words[0] in _TO
    words = [word for word in words[is_first:] if word not in _TO]
    if width > 1:
        words = [(_plural_rank(word) or word).lower() for word in words]
    cards = read(_in_figures(words))
    ranks = [RANK_OF[card] for card in cards]
    if not cards or (len(cards) == 2 and ranks[0] > ranks[1]):  # `A 5` may mean a low ace
        return []
    low, high = min(ranks), max(ranks)
    runs = [range(low, high + 1)]
    if len(cards) == 1 and length:
        runs = [range(low, low + length)] * (not is_last)
        runs += [range(low - length + 1, low + 1)] * (not is_first)
        # A run that could only end in 2s is not what a bare rank means.
        runs = [run for run in runs if run[0] >= 0 and run[-1] <= max(high, len(RANKS) - 2)]
    elif len(cards) > 2 and sorted(ranks) not in (list(runs[0]), sorted([*runs[0]] * width)):
        return []
    return [
        tuple(card for rank in run for card in _of_rank(rank, width, cards))
        for run in runs
        if len(run) == (length or max(len(run), _SHORTEST_RUN))
    ]


def _of_rank(rank: int, width: int, written: Cards) -> Cards:
    known = tuple(card for card in written if RANK_OF[card] == rank)
    return (RANKS[rank] + NO_SUIT,) * (width - len(known)) + known
