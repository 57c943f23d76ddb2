"""The library's functions. They take what the commands take, and pass it to the layers below."""

import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, cast, get_args

from tretten_replay.analysis import search as searching
from tretten_replay.analysis import solver
from tretten_replay.analysis.audit import case_file as auditing
from tretten_replay.analysis.bots import BotName, simulate_events
from tretten_replay.analysis.review.advice import Advice
from tretten_replay.analysis.review.hand_review import review_hand
from tretten_replay.analysis.review.results import HandReview
from tretten_replay.analysis.standings.results import Order, Standings
from tretten_replay.analysis.standings.tally import in_order
from tretten_replay.app.advice import advise_at, advise_on
from tretten_replay.app.arguments import GivenRules, language_from, refusal, rules_from, text_from
from tretten_replay.app.checking import cards_from, typed_from
from tretten_replay.app.review import plan_review
from tretten_replay.app.scoring import GivenScoring, WhatIf
from tretten_replay.app.sources import Source, read_games
from tretten_replay.app.standings import standings_of_games
from tretten_replay.formats.dates import period_end
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.record import replay as replaying
from tretten_replay.game.record.game import Game
from tretten_replay.game.rules.rulebook import Rulebook, rulebook
from tretten_replay.game.scoring.scorecard import Score, score_of
from tretten_replay.text.catalogues import catalogue_of, locale_named, locales
from tretten_replay.text.message import Message
from tretten_replay.text.translation import translated
from tretten_replay.text.words import either

Games = Game | Source | Iterable[Game | Source]


def translate(message: str | TrettenError, locale: str) -> str:
    """A result's sentence, or an error's, in another language. Other text stays as it is."""
    if not isinstance(message, str | TrettenError):
        raise refusal("message", Message("text"), message)
    if not (code := locale_named(text_from(locale, "locale"))):
        raise refusal("locale", either(locales()), locale)
    catalogue = catalogue_of(code)
    return str(translated(message, catalogue) if catalogue else message)


def simulate(
    *,
    games: int = 1,
    hands: int = 1,
    players: int = 4,
    rules: GivenRules | None = None,
    seed: int = 0,
    bot: str = "policy",
) -> Iterator[Game]:
    """Games between bots, the same for the same seed."""
    sizes = _count(games, "games"), _count(hands, "hands"), _count(players, "players")
    name = cast(BotName, text_from(bot, "bot").lower())
    return map(Game, simulate_events(*sizes, rulebook(rules_from(rules)), seed, bot=name))


def replay(game: Games, rules: GivenRules | None = None) -> replaying.Replay:
    """Replay a game's corrected line, under its own rules unless others are given."""
    book = rules_from(rules)
    return replaying.replay(_one_game(game, book), book)


def audit(
    game: Games, *, hand: int | None = None, at: str | None = None, rules: GivenRules | None = None
) -> auditing.Audit:
    """The case file of a game, of one `hand`, or of the move `at` a position such as "1.7".

    It goes by the game's own rules unless others are given, and changes nothing.
    """
    book = rules_from(rules)
    return auditing.audit(
        _one_game(game, book),
        hand=None if hand is None else _count(hand, "hand"),
        at=None if at is None else _position(at),
        rules=book,
    )


def score(
    game: Games, *, scoring: GivenScoring | None = None, stake: float | str | None = None
) -> Score:
    """A game's points, totals and who pays whom. `scoring` and `stake` ask what if."""
    asked, found = WhatIf(scoring, stake), _one_game(game)
    return score_of(replaying.replay(found), asked.scheme_for(found.rules))


def stats(
    games: Games,
    *,
    player: str | None = None,
    since: date | str | int | None = None,
    until: date | str | int | None = None,
    sort: Order = "rating",
) -> Standings:
    """Standings over the finished hands of some games, from `since` through `until`.

    Each is a day, a month or a year. With `player`, only that person is listed, with the same
    figures as among the others.
    """
    first, last = period_end(since, "since", last=False), period_end(until, "until", last=True)
    if sort not in get_args(Order):
        raise refusal("sort", either(get_args(Order)), sort)
    return in_order(standings_of_games(_games(games), _text(player, "player"), first, last), sort)


def search(
    games: Games,
    *,
    player: str | None = None,
    shape: str | None = None,
    cards: str | Sequence[str] | None = (),
    finding: str | None = None,
    lang: str | None = None,
) -> list[searching.Match]:
    """The plays that have this `shape` and hold these `cards`, or the findings with this code.

    A card without a suit stands for any of its rank. All that is given must hold. With `player`
    alone, or with nothing, the matches are whole hands.
    """
    found = searching.search(
        _games(games, lang=lang),
        player=_text(player, "player"),
        shape=_text(shape, "shape"),
        cards=cards_from(cards or "", "cards", lang, rulebook()),
        finding=_text(finding, "finding"),
    )
    return [match for _, match in found]


def solve(game: Games, at: str, *, nodes: int = solver.DEFAULT_NODES) -> solver.Solution:
    """Can the player on turn at `H.M` force going out first? It looks at `nodes` positions at most.

    The others see all the cards too, and play together to stop that player. Raises
    `TrettenError` if the record does not show every card that is left.
    """
    return solver.solve(_one_game(game), _position(at), nodes=_count(nodes, "nodes"))


def analyse(
    game: Games,
    *,
    hand: int | None = None,
    player: str | None = None,
    samples: int | None = None,
    seed: int = 0,
    goal: str | None = None,
) -> list[HandReview]:
    """Review every hand, or one; and every player's decisions, or one's.

    The `goal` is "first", "place" or "points": by default points, if the game keeps score.
    The same `samples` and `seed` give the same answer, with or without Numba. By default there
    are fewer samples without it.
    """
    plan = plan_review(
        [_one_game(game)],
        hand=None if hand is None else _count(hand, "hand"),
        player=_text(player, "player"),
        samples=None if samples is None else _count(samples, "samples"),
        seed=seed,
        goal=_goal(goal),
    )
    return list(map(review_hand, plan.hands))


def advise(
    game: Games | None = None,
    at: str | None = None,
    *,
    cards: str | Sequence[str] | None = None,
    on: str | Sequence[str] | None = None,
    left: str | Sequence[int] | None = None,
    rules: GivenRules | None = None,
    lang: str | None = None,
    goal: str | None = None,
    samples: int | None = None,
    seed: int = 0,
) -> Advice:
    """The best few moves: for the player on turn in a `game` `at` a position, or for your `cards`.

    `on` is the table to beat, and `left` each opponent's count of cards from the next player on.
    `goal`, `samples` and `seed` are as in `analyse`.
    """
    book, count = rules_from(rules), None if samples is None else _count(samples, "samples")
    if game is not None and (cards, on, left) == (None, None, None):
        found = _one_game(game, book, lang)
        return advise_at(found, _position(at), _goal(goal), count, seed, book)
    if cards is None or (game, at) != (None, None):
        raise TrettenError(Message("advice needs either a game and a position, or your cards"))
    held, table, letters = (
        typed_from(cards, "cards"),
        typed_from(on or "", "on"),
        language_from(lang),
    )
    return advise_on(held, table, left, rulebook(book), letters or "en", _goal(goal), count, seed)


def _goal(given: object) -> str | None:
    return None if given is None else text_from(given, "goal").lower()


def _games(given: Games, rules: Rulebook | None = None, lang: str | None = None) -> Iterator[Game]:
    several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    for each in cast(Iterable[object], given) if several else [given]:
        if isinstance(each, Game):
            yield each
        elif isinstance(each, str | os.PathLike):
            yield from read_games(each, rules=rules, lang=lang)
        else:
            raise refusal(Message("a game"), Message("a Game, a file or a stored game's id"), each)


def _one_game(given: Games, rules: Rulebook | None = None, lang: str | None = None) -> Game:
    games = _games(given, rules, lang)
    first = next(games, None)
    if first is None:
        raise TrettenError(Message("one game is needed, and there is none"))
    if next(games, None):
        raise TrettenError(
            Message("one game is needed, and there are several: pick one with read_games")
        )
    return first


def _count(given: Any, name: str) -> int:
    try:
        if (count := int(given) if isinstance(given, str) else operator.index(given)) >= 0:
            return count
    except (TypeError, ValueError):
        pass
    raise refusal(name, Message("a positive whole number"), given)


def _position(given: object) -> str:
    """Never a number, which cannot tell move 1.1 from move 1.10."""
    if not isinstance(given, str):
        raise refusal("at", Message('text such as "1.7"'), given)
    return given


def _text(given: object, name: str) -> str | None:
    return None if given is None else text_from(given, name)
