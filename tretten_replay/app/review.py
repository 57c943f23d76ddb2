"""Which hands a review takes, and what its reader should know of them first."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

from tretten_replay.analysis.kernels.board import fastest_kernels
from tretten_replay.analysis.review.hand_review import HandToReview
from tretten_replay.analysis.review.results import Goal
from tretten_replay.analysis.standings.people import lookalikes
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.names import find_name
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import replay, seal_broken_at
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.text.message import Message
from tretten_replay.text.words import either

COMPILED_SAMPLES, PLAIN_SAMPLES = 3000, 120
MOST_SAMPLES = 100_000


class ReviewPlan(NamedTuple):
    games: Sequence[Game]
    hands: list[HandToReview]
    player: str | None  # as the games spell the name
    samples: int
    lacks_samples: bool  # it takes fewer than usual, for want of Numba
    repeated: dict[str, int]  # each id that several games have, and how many
    lookalikes: list[tuple[str, ...]]


def goal_for(rules: Rulebook, seats: int, asked: str | None) -> Goal:
    """By default, points where the table has said what it plays for."""
    has_points = not rules.scheme.places or seats in rules.scheme.places
    if asked is None:
        return "points" if rules.keeps_score and has_points else "first"
    if asked == "points" and not has_points:
        words = Message("the scoring gives no points for places at a table of {seats}")
        raise TrettenError(words.fill(seats=seats))
    goals: tuple[Goal, ...] = get_args(Goal)
    if asked not in goals:
        words = Message('no goal is called "{goal}": try {goals}')
        raise TrettenError(words.fill(goal=asked, goals=either(goals)))
    return goals[goals.index(asked)]


def samples_for(samples: int | None) -> int:
    """By default, fewer without Numba."""
    if samples is None:
        return COMPILED_SAMPLES if fastest_kernels().is_compiled else PLAIN_SAMPLES
    if not 1 <= samples <= MOST_SAMPLES:
        words = Message("a review takes 1 to {most:,} samples, not {samples:,}")
        raise TrettenError(words.fill(most=MOST_SAMPLES, samples=samples))
    return samples


def plan_review(
    games: Sequence[Game],
    hand: int | None,
    player: str | None,
    samples: int | None,
    seed: int,
    goal: str | None = None,
) -> ReviewPlan:
    """A game that lacks the hand or the player is left out."""
    lacks_samples = samples is None and not fastest_kernels().is_compiled
    samples = samples_for(samples)
    people = list(dict.fromkeys(name for game in games for name in game.people))
    name = None if player is None else find_name(player, people)
    if hand is not None:
        replay(max(games, key=lambda game: len(game.hands))).hand(hand)  # or say which there are
    dealt = [
        HandToReview(game.id, each.record, each.rules, each.previous, name, samples, seed, broken)
        for game, broken in ((game, seal_broken_at(game) is not None) for game in games)
        for each in replay(game).hands
        if hand in (None, each.hand)
    ]
    hands = [
        each._replace(goal=goal_for(each.rules, len(each.record.players), goal))
        for each in dealt
        if name in (None, *each.record.players)
    ]
    if dealt and not hands:
        if hand is None:
            raise TrettenError(Message("{name} has no seat in any hand", name=name))
        raise TrettenError(Message("{name} has no seat in hand {hand}", name=name, hand=hand))
    ids = Counter(game.id for game in games if name in (None, *game.people))
    repeated = {game: count for game, count in ids.items() if count > 1}
    alike = [names for names in lookalikes(people) if name in (None, *names)]
    return ReviewPlan(games, hands, name, samples, lacks_samples, repeated, alike)
