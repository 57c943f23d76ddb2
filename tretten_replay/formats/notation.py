"""Cards as people type them."""

import re
from typing import Literal

from tretten_replay.game.cards import NO_SUIT, RANK_OF, SUIT_SYMBOLS, Cards
from tretten_replay.game.errors import NotationError
from tretten_replay.game.rulebook import Rulebook

Language = Literal["en", "no", "vi"]

_LETTERS = str.maketrans({symbol: suit for suit, symbol in SUIT_SYMBOLS.items()} | {",": " "})


def parse_cards(text: str, lang: Language, rules: Rulebook) -> Cards:
    """The cards that some text names, in the order typed; none for blank text."""
    words = re.sub("T", "10", text.upper().translate(_LETTERS)).split()
    cards = tuple(word if word in RANK_OF else word + NO_SUIT for word in words)
    for word, card in zip(words, cards, strict=True):
        if card not in RANK_OF:
            raise NotationError(f'"{word}" is not a card: write a rank and a suit, such as 10H')
    return cards
