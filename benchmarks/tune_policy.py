"""Teach a style's network by self-play: `tune_policy.py tuned|novice|beginner`. Needs Numba.

It starts from random weights, and writes the style's file. Each round plays for new `lessons`,
and then fits the network to recent ones: its output for a move should be that move's payoff, less
the other moves' in the lesson. The moves that it likes best weigh most, and more so as it learns.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from lessons import FIRST_ROW, MOVE_WORDS, MOVES, PAYOFF, ROW_COUNT, WHOLE, practise
from matches import Match
from numba import njit

from tretten_replay.analysis.kernels.layout import MOST_NOTES, UNITS
from tretten_replay.analysis.kernels.network import MIDDLE, OUT_BITS
from tretten_replay.analysis.kernels.outlook import AT_A_GLANCE, INPUTS
from tretten_replay.analysis.kernels.styles import CAREFUL, STYLES, network_file, packed

SEEDS_BELOW = 1 << 30  # the measurements take their deals from above
# Rules and seats, and the lessons from each in a round.
TABLES = {
    ("tretten", 4): 9000, ("tien-len", 4): 3500, ("mien-nam", 4): 2500, ("dem-la", 4): 2000,
    ("tretten", 2): 400, ("tretten", 3): 600, ("tien-len", 3): 500, ("tretten", 6): 500,
}  # fmt: skip
ROUNDS_KEPT, STEPS, BATCH = 100, 24, 4096
RATES, SOFTNESS = (0.008, 0.0002), (0.12, 0.02)  # at first and at last
ROW_COUNT_IN_ALL = sum(map(len, INPUTS.values()))
SCALE = 256  # of a row's weights, as whole numbers
LARGEST = (MIDDLE - 1) // MOST_NOTES  # so that no sum leaves its lane


class Course(NamedTuple):
    rounds: int
    inputs: tuple
    others: tuple  # the styles that it plays against
    seed: int


COURSES = {
    "tuned": Course(1200, (*INPUTS,), (*["careful"] * 3, *["itself"] * 2, "greedy", "loose"), 0),
    "novice": Course(40, AT_A_GLANCE, ("itself",), 2),
    "beginner": Course(3, AT_A_GLANCE, ("itself",), 3),
}


@njit(nogil=True, fastmath=True)
def slopes(lessons, picked, rows, out, softness):
    """Of the weighted squared error, in the rows' weights and the output's."""
    in_rows, in_out = np.zeros_like(rows), np.zeros_like(out)
    units, back = np.zeros((MOVES, UNITS), np.float32), np.zeros(UNITS, np.float32)
    worths, misses, shares = np.zeros(MOVES), np.zeros(MOVES), np.zeros(MOVES)
    for number in picked:
        lesson, count = lessons[number], 0
        while count < MOVES and lesson[count, ROW_COUNT]:
            units[count], worth = 0, 0.0
            for place in range(FIRST_ROW, FIRST_ROW + lesson[count, ROW_COUNT]):
                row = lesson[count, place]
                for unit in range(UNITS):
                    units[count, unit] += rows[row, unit]
            for unit in range(UNITS):
                worth += max(units[count, unit], 0) * out[unit]
            worths[count], misses[count] = worth, worth - lesson[count, PAYOFF] / WHOLE
            count += 1
        best, total, mean = worths[:count].max(), 0.0, 0.0
        for move in range(count):
            shares[move] = np.exp((worths[move] - best) / softness) + 0.02
            total, mean = total + shares[move], mean + shares[move] * misses[move]
        for move in range(count):
            slope = np.float32(shares[move] / total * (misses[move] - mean / total))
            for unit in range(UNITS):
                in_out[unit] += slope * max(units[move, unit], 0)
                back[unit] = slope * out[unit] * (units[move, unit] > 0)
            for place in range(FIRST_ROW, FIRST_ROW + lesson[move, ROW_COUNT]):
                row = lesson[move, place]
                for unit in range(UNITS):
                    in_rows[row, unit] += back[unit]
    return in_rows, in_out


def neighbours():
    """A step in one level of an input moves the levels beside it too, as they are much alike."""
    spread = np.eye(ROW_COUNT_IN_ALL, dtype=np.float32) / 2
    for own in INPUTS.values():
        apart = np.subtract.outer(own, own) / (len(own) / 8)
        spread[np.ix_(own, own)] += np.exp(-(apart**2) / 2) / len(own) * 3
    return spread


class Network:
    """In floating point, stepped by Adam."""

    def __init__(self, random, inputs):
        self.rows = random.normal(0, 0.08, (ROW_COUNT_IN_ALL, UNITS)).astype(np.float32)
        self._inputs = {name: INPUTS[name] for name in inputs}
        self.out = np.resize(np.float32([0.03, -0.03]), UNITS)
        self._spread, self._means, self._squares = neighbours(), [0, 0], [0, 0]
        self._steps = 0

    def step(self, in_rows, in_out, rate):
        self._steps, moves = self._steps + 1, []
        for part, slope in enumerate((self._spread @ in_rows, in_out)):
            self._means[part] = 0.9 * self._means[part] + 0.1 * slope
            self._squares[part] = 0.995 * self._squares[part] + 0.005 * slope**2
            size = np.sqrt(self._squares[part] / (1 - 0.995**self._steps))
            moves.append(rate * self._means[part] / (size + 1e-4))
        self.rows -= self._spread @ moves[0]
        self.rows = self.rows.clip(-LARGEST / SCALE, LARGEST / SCALE)
        self.out -= moves[1] / 20

    def weights(self):
        rows = np.rint(self.rows * SCALE).astype(int)
        out = np.rint(self.out * (WHOLE << OUT_BITS) / SCALE).astype(int)
        return {"output": [out.tolist()]} | {n: rows[at].tolist() for n, at in self._inputs.items()}

    def style(self):
        return CAREFUL._replace(network=packed(self.weights()))


def learn(rounds, inputs, others, seed, tables=TABLES):
    """The network after each round."""
    random, pool = np.random.default_rng(seed), ThreadPoolExecutor(2)
    network, matches = Network(random, inputs), [Match(*table) for table in tables]
    size = sum(tables.values())
    kept = np.zeros((min(rounds, ROUNDS_KEPT) * size, MOVES, MOVE_WORDS), np.int16)
    practise(matches[0].against(CAREFUL), network.style(), 0, 1)  # compile it in one thread
    for done in range(rounds):
        own, along = network.style(), done / rounds
        for match in matches:
            match.against(*(STYLES.get(name, own) for name in others))
        seeds = random.integers(SEEDS_BELOW - size * 100, size=len(matches)).tolist()
        new = pool.map(practise, matches, [own] * len(matches), seeds, tables.values())
        first = done % ROUNDS_KEPT * size
        kept[first : first + size] = np.concatenate(list(new))
        rate, softness = (a * (b / a) ** along for a, b in (RATES, SOFTNESS))
        for _ in range(STEPS):
            halves = random.integers(min((done + 1) * size, len(kept)), size=(2, BATCH // 2))
            jobs = [
                pool.submit(slopes, kept, h, network.rows, network.out, softness) for h in halves
            ]
            network.step(*map(sum, zip(*(job.result() for job in jobs), strict=True)), rate)
        yield network


def write(weights, file):
    blocks = (
        f'"{name}": [\n' + ",\n".join(json.dumps(row).replace(" ", "") for row in rows) + "\n]"
        for name, rows in weights.items()
    )
    Path(file).write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


def main(name):
    course, trial = COURSES[name], Match("tretten").against(CAREFUL)
    for done, network in enumerate(learn(*course), 1):
        if done % 100 == 0 or done == course.rounds:
            write(network.weights(), network_file(name))
            places, _ = trial.play(network.style(), 0, 40_000)
            print(done, f"first {np.mean(places == 1):.1%}, place {places.mean():.3f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
