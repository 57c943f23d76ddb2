"""The review's CPU time and standard error: `review_speed.py plain`, or `review_speed.py CHECKOUT`.

The first is compiled against plain Python. The second is this code against another checkout's,
taking turns hand by hand. Hands are reviewed whole: the engine, the luck and the search too.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import process_time

from timing import report

from tretten_replay import analyse, simulate
from tretten_replay.analysis.kernels.board import NO_NUMBA, fastest_kernels
from tretten_replay.app.review import COMPILED_SAMPLES, PLAIN_SAMPLES

TABLES = [("tretten", 4, 12), ("tretten", 8, 3), ("mien-nam", 4, 6)]  # rules, seats and hands


def timed(game, **options):
    """The review, its CPU seconds, and its errors in the chance of going out first.

    Where the move played is the best, the error is 0 by definition, so those are left out.
    """
    start = process_time()
    (review,) = analyse(game, **options)
    seconds, open_ = process_time() - start, {each.move for each in review.chances}
    errors = [100 * d.error for d in review.decisions if d.best != d.played and d.move in open_]
    return review, seconds, errors


def serve():
    """Review a hand for each line of input."""
    analyse(next(simulate()), samples=1)  # compile, or load the cache
    for line in sys.stdin:
        rules, players, seed = json.loads(line)
        review, *cost = timed(next(simulate(players=players, rules=rules, seed=seed)))
        print(json.dumps([len(review.decisions), *cost]), flush=True)


def against(other):
    workers = {
        name: subprocess.Popen(
            [sys.executable, __file__, "serve"],
            env=os.environ | {"PYTHONPATH": str(root)},
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
        )
        for name, root in (("the other", other), ("this", Path(__file__).parent.parent))
    }  # fmt: skip
    unit = None  # the other's time for a hand at the first table
    for rules, seats, hands in TABLES:
        rows = {name: [] for name in workers}
        for seed in range(hands):
            for name, worker in workers.items():
                print(json.dumps([rules, seats, seed]), file=worker.stdin, flush=True)
                rows[name].append(json.loads(worker.stdout.readline()))
        for name, own in rows.items():
            decisions, seconds, errors = zip(*own, strict=True)
            each, errors = sum(seconds) / hands, [error for some in errors for error in some]
            unit = unit or each
            figures = (
                f"{each:.2f} s, {each / unit:.2f} times; {sum(decisions) / hands:.0f} decisions"
            )
            report(f"{rules} at {seats}, {name}", f"{figures}; median error {median(errors):.2f}")
    for worker in workers.values():
        worker.communicate()


def plain():
    game = next(simulate(seed=1))
    analyse(game, samples=1)
    fast, fast_seconds, _ = timed(game, player="Ada", samples=COMPILED_SAMPLES // 4)
    games = simulate(games=12, seed=1)
    errors = [error for each in games for error in timed(each, samples=PLAIN_SAMPLES)[2]]
    report(f"at {PLAIN_SAMPLES} samples: median error of {len(errors)}", f"{median(errors):.2f}")
    os.environ[NO_NUMBA] = "1"
    report(f"plain, {PLAIN_SAMPLES} samples: CPU seconds a hand", f"{timed(game)[1]:.1f}")
    slow, slow_seconds, _ = timed(game, player="Ada", samples=COMPILED_SAMPLES // 4)
    assert slow == fast
    report("times faster compiled", f"{slow_seconds / fast_seconds:.0f}", "at least 15")


if __name__ == "__main__":
    if not fastest_kernels().is_compiled:
        sys.exit("This needs Numba: install the `fast` extra.")
    {"serve": serve, "plain": plain}.get(sys.argv[1], lambda: against(sys.argv[1]))()
