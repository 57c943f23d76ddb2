"""Slow pages, made one at a time in a process of low priority, so that no move waits for them."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from tretten_replay.game.errors import TrettenError
from tretten_replay.text.catalogues import catalogue_of, locale_spoken
from tretten_replay.text.message import Message
from tretten_replay.text.translation import speak

MOST_JOBS = 4  # that run or wait
MOST_KEPT = 12
MOST_SECONDS = 600.0
_STOPPED = Message("the work was stopped before it was done: try again")

# It gives a page; or else how much is done, from 0 to 1, as it goes, and then the page.
Work = Callable[[], str | Iterable[float | str]]


@dataclass
class Job:
    work: Work
    locale: str
    done: float | None = None  # None while it waits
    result: str | TrettenError = field(default_factory=lambda: TrettenError(_STOPPED))
    ended: threading.Event = field(default_factory=threading.Event)


class Worker:
    """A key is for the language that is spoken, so a page is made and kept once in each."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}  # the one last asked for is last
        self._lock, self._turn = threading.Lock(), threading.Lock()

    def find(self, key: Hashable) -> Job | None:
        key = key, locale_spoken()
        with self._lock:
            if job := self._jobs.pop(key, None):
                self._jobs[key] = job
            return job

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._jobs.pop((key, locale_spoken()), None)

    def start(self, key: Hashable, work: Work) -> Job | None:
        """The job with that key, which may be done already. None if too many are waiting."""
        key = key, locale_spoken()
        with self._lock:
            ended = [each for each, job in self._jobs.items() if job.ended.is_set()]
            if key not in self._jobs:
                if len(self._jobs) - len(ended) >= MOST_JOBS:
                    return None
                for old in ended[:-MOST_KEPT]:
                    del self._jobs[old]
                self._jobs[key] = Job(work, locale_spoken())
                threading.Thread(target=self._run, args=[self._jobs[key]], daemon=True).start()
            return self._jobs[key]

    def _run(self, job: Job) -> None:
        # A pipe breaks, or ends in mid-word, if the process is killed.
        try:
            with self._turn, suppress(OSError, EOFError, pickle.PickleError), _process() as child:
                assert child.stdin and child.stdout
                job.done, limit = 0.0, threading.Timer(MOST_SECONDS, child.kill)
                limit.daemon = True
                limit.start()
                try:
                    pickle.dump((job.work, job.locale), child.stdin)
                    child.stdin.flush()
                    while isinstance(word := pickle.load(child.stdout), float):
                        job.done = word
                    job.result = word
                finally:
                    limit.cancel()
                    child.kill()
        finally:
            job.ended.set()


def _process() -> "subprocess.Popen[bytes]":
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, 19)
    return child


def _work() -> None:
    """Its input closes when the server ends, however that happens."""

    def die_with_the_server() -> None:
        os.read(0, 1)
        os._exit(0)

    def tell(word: object) -> None:
        pickle.dump(word, sys.stdout.buffer)
        sys.stdout.flush()

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    work, locale = pickle.load(sys.stdin.buffer)
    speak(catalogue_of(locale))
    threading.Thread(target=die_with_the_server, daemon=True).start()
    try:
        made = work()
        for word in [made] if isinstance(made, str) else made:
            tell(word)
    except TrettenError as error:
        tell(TrettenError(error.message))


if __name__ == "__main__":
    with suppress(BrokenPipeError, EOFError):
        _work()
