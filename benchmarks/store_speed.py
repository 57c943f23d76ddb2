"""What storing a move and importing cost: `python benchmarks/store_speed.py`."""

import json
import statistics
import tempfile
import time
from pathlib import Path

from timing import TRETTEN, cost, report

from tretten_replay import Store, read_games, simulate

BIG_STORE, LONG_GAME = 10_000, 100  # games; hands
SMALL_IMPORT = 1_000  # games of one hand, a tenth of the big store
HANDS_TIMED, ROUNDS = 10, 2


def simulated(path, games):
    cost(*TRETTEN, "simulate", "--games", games, "--bot", "random", "--seed", 1, output=path)
    return path


def without_what_follows(log, path):
    """The log with no `seq` and no derived events, which an import has to work out."""
    with log.open("rb") as lines, path.open("w") as bare:
        for event in map(json.loads, lines):
            del event["seq"]
            if not event.get("derived"):
                print(json.dumps(event), file=bare)
    return path


def import_and_validate(log, database):
    """The least CPU time of each, taking turns. The store is left behind."""
    times = []
    for _ in range(ROUNDS):
        database.unlink(missing_ok=True)
        commands = (("import", log, "--db", database), ("validate", "--json", log))
        times.append([cost(*TRETTEN, *command).seconds for command in commands])
    return [min(column) for column in zip(*times, strict=True)]


def imports(folder):
    small = simulated(folder / "small.jsonl", SMALL_IMPORT)
    big = simulated(folder / "big.jsonl", BIG_STORE)
    sealed = folder / "sealed.jsonl"
    seconds = {}
    bare = without_what_follows(big, folder / "bare.jsonl")
    logs = {"1,000 games": small, "10,000 bare": bare, "10,000 games": big, "10,000 sealed": sealed}
    for name, log in logs.items():
        seconds[log], validating = import_and_validate(log, folder / "big.db")
        report(f"import, {name}: times validate", f"{seconds[log] / validating:.2f}", "at most 4")
        if log is big:
            cost(*TRETTEN, "export", "--db", folder / "big.db", output=sealed)
    report("import, ten times the games: times the time", f"{seconds[big] / seconds[small]:.1f}")
    events = sum(len(game.events) for game in read_games(big))
    report(
        f"import, {events:,} events: microseconds an event", f"{seconds[big] / events * 1e6:.0f}"
    )
    report("the store: bytes an event", f"{(folder / 'big.db').stat().st_size / events:.0f}")


def appends(folder):
    """The same hands are typed into three stores, which take turns at every move."""
    cpu, wall = ({"empty": [], "big": [], "long": []} for _ in range(2))
    for seed in range(HANDS_TIMED):
        (game,) = simulate(hands=LONG_GAME, seed=100 + seed, bot="random")
        last = game.hands[-1].start
        stores = {name: Store(folder / f"{name}-{seed}.db") for name in ("empty", "long")}
        stores["big"] = Store(folder / "big.db")
        ends = {
            name: store.start(game.events[: last if name == "long" else 1]).seq
            for name, store in stores.items()
        }
        for event in game.events[last:]:
            for name, store in stores.items():
                began = time.process_time(), time.perf_counter()
                ends[name] = store.append(game.id, [event], ends[name]).seq
                cpu[name].append(time.process_time() - began[0])
                wall[name].append(time.perf_counter() - began[1])
        for store in stores.values():
            store.close()
    for clock, times, average in (("CPU", cpu, statistics.mean), ("wall", wall, statistics.median)):
        empty = average(times["empty"])
        report(f"a move in an empty store: {clock} milliseconds", f"{empty * 1e3:.2f}")
        for name, where in (("big", "among 10,000 games"), ("long", "in hand 100")):
            ratio = f"{average(times[name]) / empty:.2f}"
            report(f"a move {where}: times that", ratio, "at most 1.5")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        imports(Path(name))
        appends(Path(name))
