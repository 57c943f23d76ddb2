"""What storing a move and importing cost: `python benchmarks/store_speed.py`."""

import json
import statistics
import tempfile
import time
from pathlib import Path

from timing import TRETTEN, cost, report

from tretten_replay import Store, simulate

GAMES, COPIES = 1_000, 10  # of one hand each; the big store has them all ten times
LONG_GAME, HANDS_TIMED, ROUNDS = 100, 10, 2


def copied(log, path):
    games = log.read_bytes()
    with path.open("wb") as big:
        for copy in range(COPIES):
            big.write(games.replace(b'"id":"sim', b'"id":"copy-%d' % copy))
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
        database.write_bytes(b"")
        commands = (("import", log, "--db", database), ("validate", "--json", log))
        times.append([cost(*TRETTEN, *command).seconds for command in commands])
    return [min(column) for column in zip(*times, strict=True)]


def imports(folder):
    small, sealed = folder / "small.jsonl", folder / "sealed.jsonl"
    cost(*TRETTEN, "simulate", "--games", GAMES, "--bot", "random", "--seed", 1, output=small)
    big = copied(small, folder / "big.jsonl")
    logs = {
        "1,000 games": small,
        "1,000 sealed": sealed,
        "1,000 with no seq or derived events": without_what_follows(small, folder / "bare.jsonl"),
        "10,000 games": big,
    }
    seconds = {}
    for name, log in logs.items():
        seconds[log], validating = import_and_validate(log, folder / "big.db")
        report(f"import, {name}: times validate", f"{seconds[log] / validating:.2f}", "at most 4")
        if log is small:
            cost(*TRETTEN, "export", "--db", folder / "big.db", output=sealed)
    report("import, ten times the games: times the time", f"{seconds[big] / seconds[small]:.1f}")
    events = small.read_bytes().count(b"\n") * COPIES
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
