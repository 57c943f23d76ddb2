"""How well the tuned policy and the review's choices play: `review_quality.py PART [HANDS]`.

The parts are `policy`, `reviewer`, `knowing` and `goals`. The player under test takes each seat in
turn, on deals that nothing was tuned or fitted on. Intervals are 95%. Needs Numba.
"""

import sys

from bot_tables import game_of, mean_of, played_out, player, share
from matches import Match
from timing import report
from tune_policy import SEEDS_BELOW

from tretten_replay import replay
from tretten_replay.analysis.kernels.styles import STYLES
from tretten_replay.analysis.review.chances import Sampler
from tretten_replay.analysis.review.player_view import view_in, worth_comparing
from tretten_replay.analysis.review.reading import ReviewBoard, as_odds
from tretten_replay.app.review import COMPILED_SAMPLES
from tretten_replay.game.legal_moves import choices
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.game.scoring.hand_score import score_hand

SEATS, GOAL_SAMPLES = 4, 240


def policy(hands=100_000):
    for rules in ("tretten", "tien-len", "mien-nam", "dem-la"):
        match = Match(rules)
        for tested, others in (("tuned", "careful"), ("tuned", "greedy"), ("careful", "greedy")):
            places, swings = match.against(STYLES[others]).play(STYLES[tested], SEEDS_BELOW, hands)
            figures = f"first {share(sum(places == 1), hands)}, place {mean_of(places)}"
            figures += f", last {(places == SEATS).mean():.1%}"
            if match.board.rules.keeps_score:
                figures += f", points {mean_of(swings * match.board.stakes.swing)}"
            report(f"{rules}: {tested} against three {others}", figures)


def reviewing(rules, goal, samples, plays_on=True):
    """A player who makes the move that the review finds best; the tuned bot's, in a tie."""
    board, tuned = ReviewBoard(rules, SEATS), player(rules, "tuned")

    def move(seat, state, held, random, moves):
        own = tuned(seat, state, held, random, moves)
        if state.order and not plays_on:
            return own
        view = view_in(state, seat, held[seat], moves)
        legal = worth_comparing(rules, choices(state, seat, held[seat], view.table), view.table)
        if len(options := list(dict.fromkeys([own, *legal]))) == 1:
            return own
        return Sampler(board, view, goal, 0).compare(options, samples)[0].cards

    return move


def against_careful(rules, tested, number):
    """The hand's replay, and the tested player's seat."""
    seat, careful = number % SEATS, player(rules, "careful")
    players = [tested if each == seat else careful for each in range(SEATS)]
    return replay(game_of(rules, *played_out(rules, f"measure {number}", players))).hands[0], seat


def reviewer(hands=3000):
    rules, wins = rulebook(), 0
    tested = reviewing(rules, "first", COMPILED_SAMPLES, plays_on=False)
    for number in range(1, hands + 1):
        hand, seat = against_careful(rules, tested, number)
        wins += hand.winner == seat
        if number % 250 == 0 or number == hands:
            report("the best move against three careful", share(wins, number), "40% or more")


def knowing(hands=2000):
    """The same, if the review were told that the others are careful."""
    careful = as_odds([style == "careful" for style in STYLES])
    ReviewBoard.styles_in = lambda _board, _view: [careful] * SEATS
    reviewer(hands)


def goals(hands=600):
    """The same deals, played for points and to go out first."""
    for rules in map(rulebook, ("mien-nam", "dem-la")):
        points = {}
        for goal in ("points", "first"):
            tested = reviewing(rules, goal, GOAL_SAMPLES)
            played = [against_careful(rules, tested, number) for number in range(hands)]
            points[goal] = [float(score_hand(h).points[h.players[seat]]) for h, seat in played]
            wins = share(sum(hand.winner == seat for hand, seat in played), hands)
            report(f"{rules.preset}, for {goal}", f"{mean_of(points[goal])} points; first {wins}")
        gains = [one - other for one, other in zip(*points.values(), strict=True)]
        report(
            f"{rules.preset}: the gain a hand from playing for points", mean_of(gains), "above 0"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (policy, reviewer, knowing, goals)}
    parts[sys.argv[1]](*map(int, sys.argv[2:]))
