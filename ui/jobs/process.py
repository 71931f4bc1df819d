"""The process behind one slot of the board, started on first use and again if it dies."""

import os
from typing import Any

import loky

from ui.jobs import worker


class Process:
    """One worker. loky fails every task of a pool whose worker dies, so a pool has just one."""

    def __init__(self, pids: set[int], niceness: int) -> None:
        self._pids, self._pid, self._niceness = pids, 0, niceness
        self._pool: loky.ProcessPoolExecutor | None = None

    def call(self, *task: Any) -> None:
        try:  # a worker that died while idle must not fail the next job
            pid = self._pool.submit(os.getpid).result() if self._pool else None
        except loky.BrokenProcessPool:
            pid = None
        if pid is None or self._pool is None:
            # The workers share the cores, so each keeps its BLAS to one.
            one_thread = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1")
            # loky takes a worker that grows for a leaking one, and would restart it after loading UMAP.
            environment = one_thread | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
            self._pool = loky.ProcessPoolExecutor(
                1,
                initializer=worker.start_worker,
                initargs=(os.getpid(), self._niceness),
                env=environment,
            )
            pid = self._pool.submit(os.getpid).result()
        self._pids.discard(self._pid)
        self._pids.add(pid)
        self._pid = pid
        try:
            self._pool.submit(*task).result()
        except loky.BrokenProcessPool:
            self._pids.discard(pid)
            raise
