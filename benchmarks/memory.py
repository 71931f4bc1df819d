"""The memory of a process and all that it started."""

import threading
import time
from contextlib import suppress

import psutil


class MemoryWatch:
    """Resident memory added up over the processes, so pages that they share count several times."""

    def __init__(self, pid: int, every: float = 0.5, children: bool = True) -> None:
        self._every, self._children = every, children
        self._process, self.samples = psutil.Process(pid), list[tuple[float, float]]()
        threading.Thread(target=self._watch, daemon=True).start()

    def megabytes(self) -> float:
        total, others = 0, self._process.children(recursive=True) if self._children else []
        for process in (self._process, *others):
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total / 2**20

    def peak(self, since: float = 0, until: float = float("inf")) -> float:
        """Between two readings of `time.perf_counter`."""
        found = [size for at, size in self.samples if since <= at <= until]
        return max(found or [self.megabytes()])

    def _watch(self) -> None:
        with suppress(psutil.Error):
            while self._process.is_running():
                self.samples.append((time.perf_counter(), self.megabytes()))
                time.sleep(self._every)
