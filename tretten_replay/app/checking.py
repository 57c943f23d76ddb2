"""`check`, and cards as arguments. Apart from the library, which waits for all the analysis."""

from collections.abc import Iterable, Sequence

from tretten_replay.app.arguments import GivenRules, language_from, rules_from, text_from
from tretten_replay.formats.notation import parse_cards
from tretten_replay.game.cards import Cards
from tretten_replay.game.check import Check, check_cards
from tretten_replay.game.rules.rulebook import Rulebook, rulebook


def check(
    play: str | Sequence[str],
    on: str | Sequence[str] | None = None,
    rules: GivenRules | None = None,
    *,
    lang: str | None = "en",
) -> Check:
    """Does `play` beat the cards `on` the table, or may it be led? Text or lists of cards."""
    book = rulebook(rules_from(rules))
    return check_cards(
        cards_from(play, "play", lang, book), cards_from(on or "", "on", lang, book), book
    )


def typed_from(given: object, name: str) -> str:
    words = given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    return " ".join(text_from(word, name) for word in words)


def cards_from(given: object, name: str, lang: str | None, rules: Rulebook) -> Cards:
    return parse_cards(typed_from(given, name), language_from(lang) or "en", rules)
