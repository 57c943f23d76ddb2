"""Whether the review's chances come true: `calibration.py tables DIR [HANDS]`, or `... LOG...`.

The first writes logs of bots' tables, on deals that nothing was fitted on. The second measures any
logs with full deals, also with an older checkout on the path. It takes the chance given to the
move played at each decision before anyone is out. The 95% intervals resample whole hands.
"""

import sys
from pathlib import Path
from random import Random

import numpy as np
from timing import report

from tretten_replay import read_games, replay
from tretten_replay.analysis.review import chances
from tretten_replay.analysis.review.player_view import Situation, situation_of

SAMPLES = 240
BANDS = 5
HANDS_IN_FULL = 150  # of a longer log, a share of the decisions is drawn, to as many as these have
RESAMPLINGS = 1000


def write_tables(folder, hands=1000):
    from bot_tables import at_random, game_of, played_out, player, stranger

    from tretten_replay.formats.log.lines import log_lines
    from tretten_replay.game.rules.rulebook import rulebook

    for rules in map(rulebook, ("tretten", "mien-nam")):
        kinds = {"random": at_random} | {
            s: player(rules, s) for s in ("greedy", "careful", "tuned")
        }
        for table in ("random", "greedy", "careful", "mixed", "strangers"):
            lines = []
            for number in range(int(hands)):
                seed = f"calibrate {table} {number}"
                random = Random(f"who plays {seed}")
                if table == "mixed":
                    players = random.choices(list(kinds.values()), k=4)
                else:
                    players = [kinds.get(table) or stranger(rules, random)] * 4
                played = played_out(rules, seed, players)
                lines += log_lines(game_of(rules, *played).events)
            Path(folder, f"{rules.preset}-{table}.jsonl").write_bytes(b"\n".join(lines) + b"\n")


def forecaster(rules, seats):
    if hasattr(chances, "ReviewBoard"):
        board = chances.ReviewBoard(rules, seats)
        return lambda now: chances.Sampler(board, now.view, "first", 0).chance(now.played, SAMPLES)
    from tretten_replay.analysis.kernels.board import Board, fastest_kernels

    board = Board(rules, seats, fastest_kernels())
    return lambda now: chances.Sampler(board, now.view, 0).compare([now.played], SAMPLES)[1]


def sums_by_hand(log):
    """For each hand and band: the decisions, the chances given, the wins and the squared misses."""
    forecasters = {}
    hands, random = [hand for game in read_games(log) for hand in replay(game).hands], Random(0)
    share = min(1, HANDS_IN_FULL / len(hands))
    for hand in hands:
        table, sums = (hand.rules, len(hand.players)), np.zeros((BANDS, 4))
        if table not in forecasters:
            forecasters[table] = forecaster(*table)
        for step in (step for step in hand.move_steps if not step.before.order):
            now = random.random() < share and situation_of(hand, step)
            if isinstance(now, Situation) and len(now.moves) > 1:
                said, won = forecasters[table](now), step.seat == hand.winner
                sums[min(int(said * BANDS), BANDS - 1)] += 1, said, won, (said - won) ** 2
        yield sums


def figures(hands):
    """The mean gap over the bands in points, and the Brier score."""
    count, said, won, misses = hands.sum(axis=0).T
    return 100 * np.mean(abs(won - said) / np.maximum(count, 1)), misses.sum() / count.sum()


def measure(log):
    hands, random = np.array(list(sums_by_hand(log))), np.random.default_rng(0)
    again = [figures(random.choice(hands, len(hands))) for _ in range(RESAMPLINGS)]
    (gap, brier), (low, high) = figures(hands), np.percentile(again, (2.5, 97.5), axis=0)
    report(
        f"{Path(log).stem}: {len(hands)} hands, {hands[..., 0].sum():,.0f} decisions",
        f"gap {gap:.1f} ({low[0]:.1f}-{high[0]:.1f}),"
        f" Brier {brier:.4f} ({low[1]:.4f}-{high[1]:.4f})",
        "gap at most 4",
    )
    bands = (f"{said / n:.1%} {won / n:.1%}" for n, said, won, _ in hands.sum(axis=0) if n)
    print("  said and won:", " | ".join(bands), flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "tables":
        write_tables(*sys.argv[2:])
    else:
        for log in sys.argv[1:]:
            measure(log)
