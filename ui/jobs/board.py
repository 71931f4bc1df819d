"""The server's queue of jobs, and the worker processes that take them."""

import logging
import math
import pickle
import secrets
import shutil
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import loky

from engine import InputError
from ui import places
from ui.jobs import worker
from ui.jobs.process import Process
from ui.jobs.results import Results
from ui.jobs.run import Run, Unfinished
from ui.jobs.worker import Channel, Reporter

SERVER = "server"  # the visitor in whose name default runs are computed
# A slot that takes waiting general jobs, and hands back any that turns out long.
EXPRESS = "express"
EXPRESS_SECONDS = 3
TIDY_AFTER_SECONDS = 1  # a shorter job leaves little behind
# Pages go first, then short jobs. A map has its PCA stand-in, so it can wait longest.
NICENESS = {EXPRESS: 2, "general": 4, "map": 16}
_LOG = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    run: Run[Any]
    channel: Channel
    needs: list["Job"]
    visitors: set[str] = field(default_factory=set)
    started: bool = False
    is_long: bool = False
    place: int = 0  # in its lane's queue, from 1
    ended: threading.Event = field(default_factory=threading.Event)
    error: str | None = None
    worth_retrying: bool = False

    def progress(self) -> tuple[str, float, int]:
        """The stage, the share of it that is done, and how many snapshots there have been."""
        for need in self.needs:
            if not need.ended.is_set():
                return (*need.progress()[:2], 0)
        waiting = (
            "Starting" if self.started or not self.place else f"Number {self.place} in the queue"
        )
        return self.channel.read("progress") or (waiting, 0.0, 0)


class Board:
    """Each run is computed once, however many visitors ask. Each slot has a process of its own."""

    def __init__(self, results: Results, lanes: Collection[str]) -> None:
        self.results = results
        self._channels = Path(tempfile.mkdtemp(prefix="lexiscope-"))
        self._jobs: dict[str, Job] = {}
        self._changed = threading.Condition()
        self._inline_locks = [threading.RLock() for _ in range(64)]
        self._idle: Counter[str] = Counter(lanes)
        self._closed = False
        self._processes = [Process(NICENESS[lane]) for lane in lanes]
        for slot in zip(lanes, self._processes, strict=True):
            threading.Thread(target=self._serve, args=slot, daemon=True).start()

    def request(self, run: Run[Any], visitor: str) -> Job:
        """The job that computes this run. It is made if there is none."""
        with self._changed:
            needs = [self.request(n, visitor) for n in run.needs if not self.results.on_disk(n)]
            if run.key not in self._jobs:
                channel = Channel(self._channels / secrets.token_hex(8))
                self._jobs[run.key] = Job(run, channel, needs)
            self._jobs[run.key].visitors.add(visitor)
            self._queue(run.lane)
            self._changed.notify_all()
            return self._jobs[run.key]

    def is_pending(self, run: Run[Any]) -> bool:
        return run.key in self._jobs

    def inline(self, run: Run[Any]) -> Any:
        with self._inline_locks[hash(run.key) % len(self._inline_locks)]:
            value = self.results.get(run)
            if value is None:
                value = worker.compute(run, self.results, Reporter())
                self.results.remember(run, value, len(pickle.dumps(value, protocol=5)))
            return value

    def finished(self, run: Run[Any]) -> Any:
        """The result, if it is there or cheap."""
        if (value := self.results.get(run)) is not None:
            return value
        if not run.cheap:
            raise Unfinished
        return self.inline(run)

    def withdraw(self, visitor: str, keep: Collection[Job] = ()) -> None:
        """The visitor waits only for `keep` now. A job that nobody waits for is stopped."""
        kept = list(keep)
        for job in kept:
            kept += job.needs
        with self._changed:
            for job in list(self._jobs.values()):
                if job not in kept:
                    job.visitors.discard(visitor)
                    if not job.visitors:
                        self._cancel(job)

    def forget(self, group: str) -> None:
        """Stop and delete everything that was derived from a corpus."""
        with self._changed:
            for job in [job for job in self._jobs.values() if job.run.group == group]:
                self._cancel(job)
        self.results.forget(group)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for process in self._processes:
            process.close()
        shutil.rmtree(self._channels, ignore_errors=True)

    def _cancel(self, job: Job) -> None:
        job.channel.write("stop", True)
        self._end(job, "The run was stopped.", worth_retrying=True)

    def _end(self, job: Job, error: str | None = None, worth_retrying: bool = False) -> None:
        with self._changed:
            if not job.ended.is_set():
                job.error, job.worth_retrying = error, worth_retrying
                del self._jobs[job.run.key]
                job.ended.set()
                for other in list(self._jobs.values()):
                    if error and job in other.needs:
                        self._end(other, error, worth_retrying)
            self._changed.notify_all()

    def _queue(self, lane: str) -> list[Job]:
        """The jobs whose inputs are ready. Visitors take turns, and go before the server's own runs."""
        running = [job for job in self._jobs.values() if job.started]
        turns = Counter(visitor for job in running for visitor in job.visitors)
        ranks = {}
        for job in self._jobs.values():  # in the order in which they were asked for
            if (
                job.run.lane == lane
                and not job.started
                and all(need.ended.is_set() for need in job.needs)
            ):
                people = job.visitors - {SERVER}
                ranks[job] = (
                    (0, min(turns[each] for each in people)) if people else (1, job.run.late)
                )
                turns.update(people)
        queue = sorted(ranks, key=ranks.__getitem__)
        for place, job in enumerate(queue, 1):
            job.place = place
        return queue

    def _take(self, lane: str) -> Job | None:
        with self._changed:
            while not self._closed:
                queue = self._queue("general" if lane == EXPRESS else lane)
                if lane == EXPRESS:
                    queue = [
                        job
                        for job in queue[self._idle["general"] :]
                        if not job.is_long and job.visitors != {SERVER}
                    ]
                if queue:
                    job = queue[0]
                    job.started = True
                    job.channel.folder.mkdir(parents=True, exist_ok=True)
                    self._idle[lane] -= 1
                    self._changed.notify_all()
                    return job
                self._changed.wait()
            return None

    def _serve(self, lane: str, process: Process) -> None:
        patience = EXPRESS_SECONDS if lane == EXPRESS else math.inf
        while job := self._take(lane):
            started = time.monotonic()
            try:
                process.call(worker.work, job.run, self.results.folder, job.channel, patience)
            except worker.Stopped:
                pass
            except worker.TookLong:
                with self._changed:
                    shutil.rmtree(job.channel.folder, ignore_errors=True)
                    job.started, job.is_long = False, True
                    self._idle[lane] += 1
                    self._changed.notify_all()
                continue
            except InputError as error:
                self._end(job, str(error))
            except loky.BrokenProcessPool:
                self._end(job, "The worker died, perhaps for lack of memory.", worth_retrying=True)
            except Exception as error:
                _LOG.exception("%s failed", job.run.task.__name__)
                self._end(job, f"The run failed: {error!r}", worth_retrying=True)
            with self._changed:
                self._idle[lane] += 1
                self._end(job)
            shutil.rmtree(job.channel.folder, ignore_errors=True)
            if time.monotonic() - started > TIDY_AFTER_SECONDS:
                process.tidy()


_CREATING = threading.Lock()


def board() -> Board:
    """The server's one board."""
    with _CREATING:
        return _board(places.home())


@cache
def _board(home: Path) -> Board:
    general = min(max(loky.cpu_count() - 1, 2), 4)
    return Board(Results(home / "runs"), ["general"] * general + [EXPRESS, "map"])
