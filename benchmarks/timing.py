"""What the benchmarks share: whole commands, measured by the CPU time and memory they take."""

import compileall
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

TRETTEN = (sys.executable, "-m", "tretten_replay")


class Cost(NamedTuple):
    seconds: float  # of CPU, user and system
    megabytes: float  # at the peak


def cost(*command, output=os.devnull, statuses=(0, 1)):
    """Run a command once. Its standard output goes to the file `output`."""
    with open(output, "wb") as sink:  # noqa: PTH123
        process = subprocess.Popen([str(part) for part in command], stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise subprocess.CalledProcessError(process.returncode, command)
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


def best_seconds(*commands, rounds=5):
    """Each command's least CPU time. They take turns, so that a busy spell hits them alike."""
    # An installed package has its bytecode, whatever PYTHONDONTWRITEBYTECODE says here.
    compileall.compile_dir(Path(__file__).parent.parent / "tretten_replay", quiet=1)
    times = [[cost(*command).seconds for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def report(what, measured, target=""):
    print(f"{what:58} {measured:>12}  {target}", flush=True)
