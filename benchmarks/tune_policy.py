"""Tune the `tuned` style by CMA-ES: `tune_policy.py [GENERATIONS] [HANDS] [careful|tuned] [SIGMA]`.

It starts from the style named, and writes `kernels/tuned.json`. In a generation every candidate
plays the same deals, against the careful style and the generation's own mean, for the real payoff:
going out first and place where no score is kept, and otherwise points. Needs Numba and cmaes.
"""

import json
import sys
from pathlib import Path

import numpy as np
from cmaes import CMA
from matches import Match

from tretten_replay.analysis.kernels.outlook import OF_PLAY, OF_POSITION
from tretten_replay.analysis.kernels.styles import CAREFUL, STYLES, TUNED_FILE

SEEDS_BELOW = 1 << 30  # the measurements take their deals from above
POPULATION = 32
AVERAGED = 15  # the last generations, whose means give the result
NAMES = {"answering": OF_POSITION + OF_PLAY, "leading": OF_PLAY}
# How far a step of 1 moves each weight.
STEPS = {
    "beaten": 15, "slopes": 1.5, "lifts": 20, "eagerness": 25, "lead_worth": 6, "caution": 4,
    "size_worth": 6, "finish_worth": 20, "threat_worth": 4, "answering": 25, "leading": 40,
}  # fmt: skip


def moved(start, steps):
    steps, fields = iter(steps), {}
    for field, size in STEPS.items():
        old = getattr(start, field)
        new = [round(each + size * next(steps)) for each in np.atleast_1d(old).tolist()]
        fields[field] = tuple(new) if isinstance(old, tuple) else new[0]
    return start._replace(**fields)


def payoff(tables, style, seed, hands):
    """In swings, so that each table counts alike; but the default rules count most."""
    total = 0
    for rules, match in tables.items():
        weight = 6 if rules == "tretten" else 1
        places, points = match.play(style, seed, weight * hands)
        for_points = match.board.rules.keeps_score
        total += weight * np.mean(points if for_points else (places == 1) * 2 / 3 - places / 9)
    return total


def write(style):
    fields = {field: getattr(style, field) for field in STEPS}
    fields |= {
        field: dict(zip(names, fields[field], strict=True)) for field, names in NAMES.items()
    }
    lines = ",\n".join(f"  {json.dumps(field)}: {json.dumps(v)}" for field, v in fields.items())
    Path(TUNED_FILE).write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def main(generations=105, hands=500, start="careful", sigma=1):
    start, hands = STYLES[start], int(hands)
    if not start.answering:
        start = start._replace(**{field: (0,) * len(names) for field, names in NAMES.items()})
    tables = {rules: Match(rules) for rules in ("tretten", "tien-len", "mien-nam", "dem-la")}
    size = sum(np.size(getattr(start, field)) for field in STEPS)
    search = CMA(np.zeros(size), float(sigma), population_size=POPULATION, seed=hands)
    means, random = [], np.random.default_rng(hands)
    for generation in range(1, int(generations) + 1):
        seed = int(random.integers(SEEDS_BELOW - 6 * hands))
        for match in tables.values():
            match.against(CAREFUL, CAREFUL, moved(start, search.mean))
        asked = [search.ask() for _ in range(POPULATION)]
        search.tell([(each, -payoff(tables, moved(start, each), seed, hands)) for each in asked])
        means.append(search.mean.copy())
        if generation % AVERAGED == 0:
            style = moved(start, np.mean(means[-AVERAGED:], axis=0))
            write(style)
            places, _ = tables["tretten"].against(CAREFUL).play(style, 0, 20_000)
            print(
                generation,
                f"first {np.mean(places == 1):.1%}, place {places.mean():.3f}",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
