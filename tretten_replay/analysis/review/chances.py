"""What each of some moves is worth, over the same sampled deals."""

from collections.abc import Sequence
from math import dist, sqrt
from random import Random

from tretten_replay.analysis.kernels.board import (
    SAMPLES_AT_ONCE,
    Endings,
    Until,
)
from tretten_replay.analysis.kernels.layout import SWING
from tretten_replay.analysis.review.laying_out import lay_out
from tretten_replay.analysis.review.player_view import PlayerView
from tretten_replay.analysis.review.reading import STRONGEST, ReviewBoard
from tretten_replay.analysis.review.results import CLEAR_ERRORS, Goal, MoveValue
from tretten_replay.game.cards import Cards
from tretten_replay.game.rules.rulebook import Rulebook

# Once this share of the samples is in, at most so many moves stay in the race.
_HEATS = ((1 / 2, 4), (1 / 4, 6), (1 / 8, 10))
_FEWEST_SAMPLES = 20  # before any move is dropped
# Sampling stops early once the errors are no larger than all the samples would leave them if one
# sample varied by so many swings: in the best move's result, and in its gap to another's.
_VALUE_SPREAD, _GAP_SPREAD = 0.65, 0.47
_FEWEST_TO_STOP = 120
_UNTIL: dict[Goal, Until] = {
    "first": Until.FIRST_IS_OUT,
    "place": Until.VIEWER_IS_OUT,
    "points": Until.HAND_IS_OVER,
}


def value_moves(
    rules: Rulebook,
    view: PlayerView,
    moves: Sequence[Cards],
    goal: Goal,
    samples: int,
    seed: int = 0,
    keep: int = 3,
) -> list[MoveValue]:
    """The best `keep` of the moves, best first."""
    sampler = Sampler(ReviewBoard(rules, len(view.left)), view, goal, seed)
    return sampler.compare(moves, samples, keep)[:keep]


def error_between(one: Sequence[float], other: Sequence[float], swing: int) -> float:
    """The standard error of the difference between two moves, from their results in each sample.

    Half a sample that each wins by a swing is added, so that a few lucky ones prove nothing.
    """
    count, squares = len(one) + 2, dist(one, other) ** 2 + swing**2
    return sqrt(squares - (sum(one) - sum(other)) ** 2 / count) / count


class Sampler:
    """Its randomness comes from the seed and the view alone."""

    def __init__(self, board: ReviewBoard, view: PlayerView, goal: Goal, seed: int) -> None:
        self._board, self._view = board, view
        self.goal: Goal = "place" if goal == "first" and view.order else goal
        # How far the best result lies above the worst, in the goal's unit and in the kernels'.
        self.swing, self._swing = {
            "first": (1, 1),
            "place": (board.seats - 1, -2 * (board.seats - 1)),
            "points": (board.stakes.swing, SWING),
        }[self.goal]
        # By the order and the values of its fields: another order would give other reviews.
        self._random = Random(repr((seed, *view)))
        self._suits: Cards = ()  # the viewer's cards, in the order of `view.held`
        self._trick = 0
        self._made: dict[Cards | None, tuple[int, int]] = {}

    def compare(self, moves: Sequence[Cards], samples: int, keep: int = 1) -> list[MoveValue]:
        """Best first. Moves that fall clearly behind drop out early, and are left out.

        The first move stays, and wins a tie; and so do the best `keep`. The viewer goes on to play
        well, or a poor player would be forgiven any move for being likely to waste a better one.
        """
        styles = self._board.styles_in(self._view)
        styles[self._view.seat] = STRONGEST
        self._board.suspect(styles, self._view.clues)
        wins: dict[Cards, list[int]] = {move: [] for move in moves}
        results = wins if self.goal == "first" else {move: [] for move in moves}
        racing, done = list(moves), 0
        batch = min(SAMPLES_AT_ONCE, max(samples // 8, _FEWEST_SAMPLES))
        while done < samples and not self._is_exact([results[m] for m in racing], samples):
            count = min(batch, samples - done)
            for move, (won, payoffs) in zip(racing, self._play(racing, count), strict=True):
                wins[move] += won
                if results is not wins:
                    results[move] += payoffs
            done += count
            ranked = sorted(racing, key=lambda move: -sum(results[move]) / self._swing)
            if len(racing) > keep + (moves[0] not in ranked[:keep]):
                room = next((n for share, n in _HEATS if done >= share * samples), len(racing))
                close = (m for m in ranked[keep:room] if self._is_close(results, ranked[0], m))
                staying = {moves[0], *ranked[:keep], *close}
                racing = [move for move in racing if move in staying]
        best = ranked[0]
        return [self._value(move, best, wins, results) for move in ranked if move in racing]

    def _is_exact(self, results: list[list[int]], samples: int) -> bool:
        done, usual = len(results[0]), abs(self._swing) / sqrt(samples)
        if done < max(samples / 8, _FEWEST_TO_STOP):
            return False
        best = max(results, key=lambda own: sum(own) / self._swing)
        if error_between(best, [sum(best) / done] * done, self._swing) > _VALUE_SPREAD * usual:
            return False
        gaps = (error_between(best, own, self._swing) for own in results if own is not best)
        return all(gap <= _GAP_SPREAD * usual for gap in gaps)

    def _is_close(self, results: dict[Cards, list[int]], best: Cards, move: Cards) -> bool:
        lead, own = results[best], results[move]
        error = error_between(lead, own, self._swing)
        return abs(sum(lead) - sum(own)) <= CLEAR_ERRORS * len(own) * error

    def _value(
        self,
        move: Cards,
        best: Cards,
        wins: dict[Cards, list[int]],
        results: dict[Cards, list[int]],
    ) -> MoveValue:
        samples, unit, differs = len(wins[move]), self.swing / abs(self._swing), move != best
        value, top = (sum(results[each]) / samples * unit for each in (move, best))
        return MoveValue(
            move,
            self.goal,
            value,
            abs(top - value),
            error_between(results[best], results[move], self._swing) * unit * differs,
            sum(wins[move]) / samples,
            error_between(wins[best], wins[move], 1) * differs,
        )

    def chance(self, move: Cards | None, samples: int) -> float:
        """Of going out first, in the viewer's own style. With None, no move is made first."""
        view = self._view
        if move is not None and (view.gone or view.table):  # the move tells of that style too
            view = view._replace(earlier=((view, move), *view.earlier))
        self._board.suspect(self._board.styles_in(view), view.clues)
        wins: list[int] = []
        while len(wins) < samples and not self._is_exact([wins], samples):
            wins += self._play([move], min(SAMPLES_AT_ONCE, samples - len(wins)))[0].wins
        return sum(wins) / len(wins)

    def _play(self, moves: Sequence[Cards | None], samples: int) -> list[Endings]:
        board, view = self._board, self._view
        if not self._suits or view.lacks_suits:
            (self._suits, self._trick), self._made = lay_out(board, view, self._random), {}
        made, seed = list(map(self._make, moves)), self._random.getrandbits(32)
        return list(board.sample(self._trick, made, _UNTIL[self.goal], seed, samples))

    def _make(self, move: Cards | None) -> tuple[int, int]:
        if move not in self._made:
            held = self._view.held
            cards = move and tuple(
                self._suits[held.index(card) + move[:place].count(card)]
                for place, card in enumerate(move)
            )
            self._made[move] = self._board.candidate(self._view.seat, cards)
        return self._made[move]
