"""The process behind one slot of the board, started on first use and again if it dies."""

import os
import threading
from contextlib import suppress
from typing import Any

import loky

from ui.jobs import worker
from ui.memory import release_memory

ENVIRONMENT = {
    # The workers share the cores, so each keeps its BLAS to one.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    # loky takes a worker that grows for a leaking one, and would restart it after loading UMAP.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",
}


class Process:
    """One worker. loky fails every task of a pool whose worker dies, so a pool has just one."""

    def __init__(self, niceness: int) -> None:
        self._niceness, self._closed = niceness, False
        self._pool: loky.ProcessPoolExecutor | None = None
        self._changing = threading.Lock()

    def call(self, *task: Any) -> None:
        try:
            self._living_pool().submit(*task).result()
        except Exception as error:
            if self._closed:
                raise worker.Stopped from error
            raise

    def tidy(self) -> None:
        """After a job has been handed over, so that nobody waits for this."""
        with suppress(worker.Stopped, loky.BrokenProcessPool):
            self.call(release_memory)

    def close(self) -> None:
        with self._changing:
            self._closed, pool, self._pool = True, self._pool, None
        if pool:
            pool.shutdown(kill_workers=True)

    def _living_pool(self) -> loky.ProcessPoolExecutor:
        # A worker that died while idle must not fail the next job.
        with suppress(loky.BrokenProcessPool):
            if pool := self._pool:
                pool.submit(os.getpid).result()
                return pool
        with self._changing:
            if self._closed:
                raise worker.Stopped
            # A killed worker leaves a semaphore of Numba's. Python's tracker frees it, and need not say so.
            os.environ.setdefault("PYTHONWARNINGS", "ignore:::multiprocessing.resource_tracker")
            self._pool = loky.ProcessPoolExecutor(
                1,
                initializer=worker.start_worker,
                initargs=(os.getpid(), self._niceness),
                env=ENVIRONMENT,
            )
            return self._pool
