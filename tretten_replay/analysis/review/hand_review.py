"""The review of one hand."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from tretten_replay.analysis.kernels.board import fastest_kernels
from tretten_replay.analysis.review.chances import Sampler
from tretten_replay.analysis.review.player_view import PlayerView, Situation, situation_of
from tretten_replay.analysis.review.reading import ReviewBoard
from tretten_replay.analysis.review.reasons import Reasons
from tretten_replay.analysis.review.results import (
    Chance,
    Decision,
    Goal,
    HandReview,
    MissedWin,
    PlayerReview,
    Skip,
    grade_of,
)
from tretten_replay.analysis.solver import Solver, next_to_play, open_position
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.play.state import Previous
from tretten_replay.game.record.game import HandRecord
from tretten_replay.game.record.replay import HandReplay
from tretten_replay.game.rules.rulebook import Rulebook

_NODES_A_SAMPLE = 25  # for the search for a forced win at each decision
_CHANCE_SHARE = 6  # a point on the graph needs fewer samples than a comparison of moves
_FEWEST_FOR_A_CHANCE = 60  # at a decision, if so many are asked for


class HandToReview(NamedTuple):
    """A hand to review, in a form that another process can be sent."""

    game: str
    record: HandRecord
    rules: Rulebook
    previous: Previous
    player: str | None
    samples: int
    seed: int
    broken_seal: bool = False
    goal: Goal = "first"


def judge(
    board: ReviewBoard,
    situation: Situation,
    move: int,
    hand: HandReplay,
    task: HandToReview,
    chance: float,
) -> Decision:
    view, played, moves = situation
    sampler = Sampler(board, view, task.goal, task.seed)
    values = sampler.compare(moves, task.samples)
    best, own = values[0], next(each for each in values if each.cards == played)
    at_best = min(max(chance + best.chance - own.chance, 0), 1)
    chances = chance, _rounded(at_best), _rounded(own.chance_error)
    value, top, error = _rounded(own.value), _rounded(best.value), _rounded(own.value_error)
    lost, swing = _rounded(abs(top - value)), sampler.swing
    grade = grade_of(lost / swing, error / swing)
    habit, reason = None, None
    if grade:
        habit, reason = Reasons(view, hand.rules, hand.players, own.goal).against(
            played, best.cards
        )
    return Decision(
        move, view.seat, played, best.cards, *chances, grade, habit, reason, view.lacks_suits,
        view.held, own.goal, value, top, lost, error, swing, bool(view.order), view.table,
    )  # fmt: skip


def _rounded(figure: float) -> float:
    return round(figure, 4) + 0.0  # and never -0.0


def _mean(figures: list[float]) -> float | None:
    return _rounded(sum(figures) / len(figures)) if figures else None


def review_hand(task: HandToReview) -> HandReview:
    hand = HandReplay(task.record, task.rules, task.previous)
    seats = [seat for seat, name in enumerate(hand.players) if task.player in (None, name)]
    board = ReviewBoard(task.rules, len(hand.players))
    decisions, chances, skipped = [], [], Counter[Skip]()
    for move, step in enumerate(hand.move_steps, 1):
        if step.seat not in seats:
            continue
        situation = situation_of(hand, step)
        if not isinstance(situation, Situation):
            skipped[situation] += 1
            continue
        view, played, moves = situation
        chance = 0.0
        if not view.order:
            samples = ceil(task.samples / _CHANCE_SHARE)
            if len(moves) > 1:
                samples = max(samples, min(task.samples, _FEWEST_FOR_A_CHANCE))
            chance = _rounded(Sampler(board, view, "first", task.seed).chance(played, samples))
            chances.append(Chance(move, view.seat, chance))
        if len(moves) > 1:
            decisions.append(judge(board, situation, move, hand, task, chance))
        else:
            skipped["forced"] += 1
    players = [_player(board, hand, seat, task, decisions) for seat in seats]
    missed, unsolved = _missed_wins(hand, decisions, _NODES_A_SAMPLE * task.samples)
    return HandReview(
        task.game,
        hand.hand,
        task.samples,
        tuple(decisions),
        tuple(players),
        dict(skipped),
        tuple(chances),
        tuple(missed),
        unsolved,
        task.broken_seal,
        task.goal,
    )


def _missed_wins(
    hand: HandReplay, decisions: list[Decision], nodes: int
) -> tuple[list[MissedWin], int]:
    """Those that open cards show, and at how many decisions the search gave up."""
    missed, unsolved = [], 0
    for decision in (each for each in decisions if not each.someone_out):
        try:
            position = open_position(hand, decision.move - 1)
        except TrettenError:
            continue
        if position.seat != decision.seat or decision.played not in position.moves:
            continue
        solver = Solver(position, nodes, fastest_kernels())
        wins = solver.settle([decision.played]).get(decision.played)
        winning = solver.winning_move() if wins is False else None
        if winning is not None:
            missed.append(MissedWin(decision.move, decision.seat, decision.played, winning))
        elif not wins and solver.is_spent:
            unsolved += 1
    return missed, unsolved


def _luck(board: ReviewBoard, hand: HandReplay, seat: int, task: HandToReview) -> float | None:
    """Players of the usual styles play the dealt cards, with the same seat leading first."""
    held, left, opener = hand.hindsight.hands(0)[seat], hand.dealt.left, next_to_play(hand, 0)
    if hand.void or opener is None or len(held) != left[seat]:
        return None
    sampler = Sampler(board, PlayerView(seat, held, left, opener), "first", task.seed)
    return _rounded(sampler.chance(None, task.samples) - 1 / len(left))


def _player(
    board: ReviewBoard, hand: HandReplay, seat: int, task: HandToReview, decisions: list[Decision]
) -> PlayerReview:
    made = [each for each in decisions if each.seat == seat]
    grades = Counter(each.grade for each in made)
    counts = grades["inaccuracy"], grades["mistake"], grades["blunder"]
    chance = _mean([each.chance_best - each.chance_played for each in made if not each.someone_out])
    value = _mean([each.value_lost for each in made if each.goal == task.goal])
    luck = _luck(board, hand, seat, task)
    unnoted = _unnoted(hand, seat)
    return PlayerReview(hand.players[seat], seat, luck, len(made), chance, *counts, value, unnoted)


def _unnoted(hand: HandReplay, seat: int) -> int:
    end = hand.state_at(hand.moves)
    known = hand.hindsight.hands(hand.moves)[seat]
    return max(end.left[seat] - len(known), 0) if end.terms.counts_are_exact else 0
