"""The worker's side of a job, and the folder through which it talks to the server."""

import math
import os
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from engine import Progress
from ui.jobs.results import Results
from ui.jobs.run import Run
from ui.places import write_atomically

PROGRESS_SECONDS = 0.2
SNAPSHOT_SECONDS = 1.5


class Stopped(Exception):
    """Nobody waits for this job any more."""


class TookLong(Exception):
    """The job has outstayed a slot that is kept for short ones."""


@dataclass(frozen=True)
class Channel:
    """Plain files work on every system, and a killed worker leaves no lock held."""

    folder: Path

    def write(self, name: str, value: Any) -> None:
        with suppress(OSError):  # Windows refuses to replace a file while it is being read
            write_atomically(self.folder / name, pickle.dumps(value, protocol=5))

    def read(self, name: str) -> Any:
        try:
            return pickle.loads((self.folder / name).read_bytes())
        except OSError:
            return None


class Reporter:
    """What a task gives the engine as its callback. Inline work has one with no channel."""

    def __init__(self, channel: Channel | None = None, patience: float = math.inf) -> None:
        self._deadline = time.monotonic() + patience
        self._channel, self._snapshots = channel, 0
        self._last = Progress("", 0, 1)
        self.resumed: Any = None
        self._next_progress = self._next_snapshot = 0.0

    def __call__(self, progress: Progress) -> None:
        due = time.monotonic() >= self._next_progress or progress.stage != self._last.stage
        if self._channel and due:
            if self._channel.read("stop"):
                raise Stopped
            if time.monotonic() > self._deadline:
                raise TookLong
            self._last, self._next_progress = progress, time.monotonic() + PROGRESS_SECONDS
            share = progress.done / max(progress.total, 1)
            self._channel.write("progress", (progress.stage, share, self._snapshots))

    def begin(self, stage: str) -> None:
        self(Progress(stage, 0, 1))

    def snapshot(self, make: Callable[[], Any]) -> None:
        """Offer the result so far. It is made only now and then, to cost a tenth of the time."""
        if self._channel and (started := time.monotonic()) >= self._next_snapshot:
            self._channel.write("snapshot", make())
            self._snapshots += 1
            self._next_snapshot = started + max(SNAPSHOT_SECONDS, 10 * (time.monotonic() - started))


def compute(run: Run[Any], results: Results, reporter: Reporter) -> Any:
    """Call the task. Its inputs are normally finished; one that was dropped is made again."""

    def value_of(argument: Any) -> Any:
        if not isinstance(argument, Run):
            return argument
        found = results.get(argument)
        return compute(argument, results, reporter) if found is None else found

    arguments = [*map(value_of, run.arguments)]
    reporter.resumed = results.get(run.checkpoint) if run.resumes else None
    return run.task(reporter, *arguments)


def work(run: Run[Any], results_folder: Path, channel: Channel, patience: float) -> None:
    results = Results(results_folder)
    value = compute(run, results, Reporter(channel, patience))
    if channel.read("stop"):
        raise Stopped
    if not run.is_warm_up:
        results.save(run, value)
        results.path(run.checkpoint).unlink(missing_ok=True)


def start_worker(server_pid: int, niceness: int) -> None:
    """Leave Ctrl+C to the server, give way to its pages, and do not outlive it."""
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", niceness))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.filterwarnings("ignore", "It diverged")  # the page says so
    # If init is the parent already, the server ended while this process was starting.
    parent = server_pid if os.getppid() == 1 else os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
