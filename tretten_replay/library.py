"""Library functions that join layers which do not know each other."""

from collections.abc import Iterator, Sequence

from tretten_replay.analysis.bots import BotName
from tretten_replay.analysis.simulation import simulate_events
from tretten_replay.formats.notation import Language, parse_cards
from tretten_replay.game.question import Check, check_cards
from tretten_replay.game.record import Game
from tretten_replay.game.rulebook import RulesLike, rulebook


def check(
    play: str | Sequence[str],
    on: str | Sequence[str] | None = None,
    rules: RulesLike | None = None,
    *,
    lang: Language = "en",
) -> Check:
    """Does `play` beat the cards `on` the table, or may it be led? Text or lists of cards."""
    book = rulebook(rules)
    cards, table = (
        parse_cards(typed if isinstance(typed, str) else " ".join(typed), lang, book)
        for typed in (play, on or "")
    )
    return check_cards(cards, table, book)


def simulate(
    *,
    games: int = 1,
    hands: int = 1,
    players: int = 4,
    rules: RulesLike | None = None,
    seed: int = 0,
    bot: BotName = "policy",
) -> Iterator[Game]:
    """Games between bots, the same for the same seed."""
    return map(Game, simulate_events(games, hands, players, rulebook(rules), seed, bot=bot))
