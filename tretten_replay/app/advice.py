"""Advice for a position in a record, or for typed cards."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tretten_replay.analysis.review.advice import Advice, advice_for, advice_in
from tretten_replay.analysis.review.player_view import PlayerView
from tretten_replay.analysis.review.typed_position import typed_names, typed_position
from tretten_replay.app.arguments import refusal
from tretten_replay.app.review import goal_for, samples_for
from tretten_replay.formats.notation import parse_cards, parse_holding
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.play.state import State
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import parse_position, replay, seal_broken_at
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.text.message import Message

_COUNT = re.compile("[0-9]{1,9}")


def advise_at(
    game: Game,
    at: str,
    goal: str | None,
    samples: int | None,
    seed: int,
    rules: Rulebook | None = None,
) -> Advice:
    number, move = parse_position(at)
    hand = replay(game, rules).hand(number)
    chosen = goal_for(hand.rules, len(hand.players), goal)
    advice = advice_in(hand, move, chosen, samples_for(samples), seed)
    return replace(advice, broken_seal=seal_broken_at(game) is not None)


def advise_on(
    cards: str,
    on: str,
    left: object,
    rules: Rulebook,
    lang: Language,
    goal: str | None = None,
    samples: int | None = None,
    seed: int = 0,
) -> Advice:
    state, view = position_from(cards, on, left, rules, lang)
    seats = len(view.left)
    chosen = goal_for(rules, seats, goal)
    return advice_for(state, view, typed_names(seats), chosen, samples_for(samples), seed)


def position_from(
    cards: str, on: str, left: object, rules: Rulebook, lang: Language
) -> tuple[State, PlayerView]:
    held, table = parse_holding(cards, lang, rules), parse_cards(on, lang, rules)
    return typed_position(rules, held, table, None if left is None else _counts(left))


def _counts(given: object) -> list[int]:
    """Numbers, in a list or in one text."""
    if isinstance(given, str):
        parts = given.replace(",", " ").split()
    elif isinstance(given, Iterable) and not isinstance(given, bytes):
        parts = list(map(str, given))
    else:
        parts = [str(given)]
    if not all(map(_COUNT.fullmatch, parts)):
        wanted = Message("each opponent's count of cards, such as 5,9,13")
        raise refusal("left", wanted, ",".join(parts) if isinstance(given, list | tuple) else given)
    return list(map(int, parts))
