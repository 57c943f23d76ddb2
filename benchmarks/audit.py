"""How often the audit suggests the true move, and what an audit costs beside `validate`.

python benchmarks/audit.py [typos|time] [HANDS]
"""

import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from random import Random

from timing import TRETTEN, best_seconds, report

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests import slipping
from tretten_replay import Game, replay, simulate

TABLES = [
    (rules, seats) for seats in (4, 3, 4, 2, 4, 6) for rules in ("tretten", "tien-len", "southern")
]
RECORDS = {
    "known deal": {},
    "hidden deal": {"deal": False},
    "hidden, no passes": {"deal": False, "passes": False},
    "hidden, no passes or suits": {"deal": False, "passes": False, "suits": False},
}
SLIPS = {
    "wrong suit": slipping.wrong_suit,
    "neighbouring rank": slipping.next_rank,
    "any other rank": slipping.any_rank,
    "wrong seat": slipping.wrong_seat,
    "missing pass": slipping.missing_pass,
    "missing play": slipping.missing_play,
    "doubled move": slipping.doubled_move,
    "two moves swapped": slipping.swapped_moves,
}
NEEDS = {"wrong suit": "suits", "missing pass": "passes"}


def hands(count):
    tables = enumerate(islice(cycle(TABLES), count), 1000)
    return [next(simulate(players=n, rules=rules, seed=seed)) for seed, (rules, n) in tables]


def typos(count):
    games = hands(count)
    for record, leaves in RECORDS.items():
        for name, slip in SLIPS.items():
            if leaves.get(NEEDS.get(name), True):
                places = [slipping.place_of_truth(game, slip, **leaves) for game in games]
                places = [place for place in places if place is not None]
                first, three = (sum(0 < p <= most for p in places) / len(places) for most in (1, 3))
                report(f"{record}: {name}", f"{three:.1%}", f"first {first:.0%}, of {len(places)}")


def one_hand_files():
    def slipped(players, slip, **leaves):
        true = slipping.as_recorded(next(simulate(players=players, seed=1)), **leaves)
        tries = (slipping.flagged(slip(true, Random(seed))) for seed in range(1000))
        return next(filter(None, tries)).events

    yield "a wrong suit, known deal", slipped(4, slipping.wrong_suit)
    yield "a wrong rank, hidden deal", slipped(4, slipping.next_rank, deal=False)
    sparse = {"deal": False, "passes": False, "suits": False}
    yield "a wrong seat, no suits or passes", slipped(4, slipping.wrong_seat, **sparse)
    yield "the same with eight players", slipped(8, slipping.wrong_seat, **sparse)
    events, random = slipping.as_recorded(next(simulate(players=6, seed=1))), Random(1)
    while len(replay(Game(events)).findings) < 50:
        events = random.choice([slipping.any_rank, slipping.wrong_seat])(events, random)
    yield "fifty findings", events


def time(_count):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "hand.jsonl"
        for name, events in one_hand_files():
            path.write_text(slipping.log_of(events), encoding="utf-8")
            commands = (["validate"], ["audit"], ["audit", "--json"])
            base, *audits = best_seconds(*((*TRETTEN, *each, path) for each in commands), rounds=9)
            text, as_json = (seconds / base for seconds in audits)
            report(f"audit / validate: {name}", f"{text:.2f}", f"--json {as_json:.2f}")


if __name__ == "__main__":
    parts = {"typos": typos, "time": time}
    for part in sys.argv[1:2] or parts:
        parts[part](int(sys.argv[2]) if sys.argv[2:] else 360)
