"""What a review finds, for one hand and summed up by person.

A chance is that of going out first, from 0 to 1; a pass has no cards. A value is in the unit of a
goal: such a chance, a mean place from 1, or the table's own points for the hand.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tretten_replay.game.cards import Cards

Goal = Literal["first", "place", "points"]
Grade = Literal["inaccuracy", "mistake", "blunder"]
Habit = Literal[
    "misses_going_out",
    "ignores_threat",
    "breaks_combination",
    "passes_too_readily",
    "spends_high_cards",
    "answers_needlessly",
    "plays_too_low",
    "wrong_lead",
    "misses_chop",
    "risks_freezing",
    "risks_leftovers",
]
Skip = Literal["forced", "already_won", "cards_unknown", "after_gap", "foul", "taken_back", "void"]

# The least loss for each grade, in swings and worst first, and how many errors make it clear.
GRADES: dict[Grade, float] = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}
CLEAR_ERRORS = 3
_HABITS_SHOWN = _EXAMPLES = 3


def grade_of(loss: float, error: float) -> Grade | None:
    if loss <= CLEAR_ERRORS * error:
        return None
    return next((grade for grade, least in GRADES.items() if round(loss, 9) >= least), None)


class MoveValue(NamedTuple):
    """One of the moves in a position. Each error is that of its difference from the best."""

    cards: Cards
    goal: Goal
    value: float
    value_lost: float  # against the best move, and never below 0
    value_error: float
    chance: float
    chance_error: float


@dataclass(frozen=True)
class Decision:
    """One unforced move. `best` and `grade` go by its goal.

    The values are for a player who goes on to play well. `chance_played` is for one who goes on as
    they began, and `chance_best` adds what the best move gains with good play. `error` is the
    standard error of that gain, and `value_error` of the difference between the values.
    """

    move: int
    seat: int
    played: Cards
    best: Cards
    chance_played: float
    chance_best: float
    error: float
    grade: Grade | None
    habit: Habit | None  # this and the reason come with a grade
    reason: str | None
    suits_drawn: bool  # the record lacks some suits, so they were drawn at random
    held: Cards
    goal: Goal  # `place` stands in for `first` once someone is out
    value_played: float
    value_best: float
    value_lost: float
    value_error: float
    swing: float  # about what lies between going out first and coming last, in the goal's unit
    someone_out: bool  # so both chances are 0
    table: Cards  # to beat: none on a lead

    @property
    def loss(self) -> float:
        """In swings, so that losses can be ranked and graded whatever their goals."""
        return self.value_lost / self.swing


@dataclass(frozen=True)
class MissedWin:
    """Hindsight: with open cards `winning` forces going out first, and `played` does not."""

    move: int
    seat: int
    played: Cards
    winning: Cards


@dataclass(frozen=True)
class Chance:
    """A player's chance just after moving, going by what that player could see."""

    move: int
    seat: int
    chance: float


@dataclass(frozen=True)
class PlayerReview:
    """`luck` is the chance that the deal gave, less an even share; None if it is not known."""

    player: str
    seat: int
    luck: float | None
    decisions: int
    chance_lost: float | None  # for each decision before anyone was out, on average
    inaccuracies: int
    mistakes: int
    blunders: int
    value_lost: float | None  # for each decision that has the review's goal, on average
    unnoted: int = 0  # how many of the cards that the player was left with the record lacks


@dataclass(frozen=True)
class HandReview:
    """One hand. `skipped` counts the moves that were not judged, by the reason why."""

    game: str
    hand: int
    samples: int
    decisions: tuple[Decision, ...]
    players: tuple[PlayerReview, ...]
    skipped: dict[Skip, int]
    chances: tuple[Chance, ...]
    missed_wins: tuple[MissedWin, ...]
    unsolved: int  # decisions with open cards at which the search for a forced win gave up
    broken_seal: bool = False  # the game was changed after it was sealed
    goal: Goal = "first"

    def name_of(self, seat: int) -> str:
        return next(each.player for each in self.players if each.seat == seat)


class Example(NamedTuple):
    game: str
    hand: int
    decision: Decision


def _add_loss(totals: dict[Goal, float], decision: Decision) -> None:
    totals[decision.goal] = totals.get(decision.goal, 0) + decision.value_lost


@dataclass
class HabitCost:
    habit: Habit
    times: int = 0
    lost: float = 0.0  # in swings
    value_lost: dict[Goal, float] = field(default_factory=dict)
    examples: list[Example] = field(default_factory=list)  # the costliest


@dataclass
class PlayerTotals:
    """One person's reviewed hands."""

    known_deals: int = 0
    total_luck: float = 0.0
    decisions: int = 0
    open_decisions: int = 0  # those before anyone was out
    total_lost: float = 0.0  # of the chance, in those
    goals: Counter[Goal] = field(default_factory=Counter)  # how many decisions had each
    value_lost: dict[Goal, float] = field(default_factory=dict)  # in all of those
    grades: Counter[Grade] = field(default_factory=Counter)
    habits: dict[Habit, HabitCost] = field(default_factory=dict)

    @property
    def luck(self) -> float | None:
        return self.total_luck / self.known_deals if self.known_deals else None

    @property
    def chance_lost(self) -> float | None:
        return self.total_lost / self.open_decisions if self.open_decisions else None

    @property
    def costliest_habits(self) -> list[HabitCost]:
        return sorted(self.habits.values(), key=lambda each: -each.lost)[:_HABITS_SHOWN]

    @property
    def worst_moves(self) -> list[Example]:
        examples = (each for cost in self.habits.values() for each in cost.examples)
        return sorted(examples, key=lambda each: -each.decision.loss)[:_EXAMPLES]

    def add(self, example: Example) -> None:
        decision = example.decision
        self.decisions += 1
        self.open_decisions += not decision.someone_out
        self.total_lost += decision.chance_best - decision.chance_played
        self.goals[decision.goal] += 1
        _add_loss(self.value_lost, decision)
        if decision.grade and decision.habit:
            self.grades[decision.grade] += 1
            cost = self.habits.setdefault(decision.habit, HabitCost(decision.habit))
            cost.times += 1
            cost.lost += decision.loss
            _add_loss(cost.value_lost, decision)
            examples = sorted([*cost.examples, example], key=lambda each: -each.decision.loss)
            cost.examples = examples[:_EXAMPLES]


class ReviewTotals:
    """Takes reviews one at a time, and does not grow with their number."""

    def __init__(self, *reviews: HandReview) -> None:
        self.hands = self.decisions = self.suits_drawn = self.unsolved = 0
        self.skipped: Counter[Skip] = Counter()
        self.people: dict[str, PlayerTotals] = {}
        for review in reviews:
            self.add(review)

    def add(self, review: HandReview) -> None:
        self.hands += 1
        self.decisions += len(review.decisions)
        self.suits_drawn += sum(each.suits_drawn for each in review.decisions)
        self.unsolved += review.unsolved
        self.skipped.update(review.skipped)
        for player in review.players:
            own = self.people.setdefault(player.player, PlayerTotals())
            own.known_deals += player.luck is not None
            own.total_luck += player.luck or 0.0
        for decision in review.decisions:
            own = self.people[review.name_of(decision.seat)]
            own.add(Example(review.game, review.hand, decision))
