"""Finished runs, on disk and in memory. Both are bounded; anything dropped is computed again."""

import pickle
import shutil
import threading
import time
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ui.jobs.run import Run
from ui.places import write_atomically

DISK_BYTES = 3 * 2**30
MEMORY_BYTES = 2**30
# Results that no page has used for a while get only this much of it.
IDLE_BYTES, IDLE_SECONDS = 2**27, 15


class _Held(NamedTuple):
    value: Any
    size: int
    used: float


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._memory: OrderedDict[Path, _Held] = OrderedDict()
        self._lock = threading.Lock()

    def path(self, run: Run[Any]) -> Path:
        return self.folder / run.group / f"{run.key}.run"

    def on_disk(self, run: Run[Any]) -> bool:
        return self.path(run).exists()

    def get(self, run: Run[Any]) -> Any:
        """The result, or None."""
        path = self.path(run)
        with self._lock:
            if path in self._memory:
                self._memory.move_to_end(path)
                held = self._memory[path] = self._memory[path]._replace(used=time.monotonic())
                return held.value
        try:
            content = path.read_bytes()
            value = pickle.loads(content)
        except FileNotFoundError:
            return None
        except Exception:  # damaged, or written by another version of a library
            path.unlink(missing_ok=True)
            return None
        path.touch()
        self.remember(run, value, len(content))
        return value

    def remember(self, run: Run[Any], value: Any, size: int) -> None:
        with self._lock:
            self._memory[self.path(run)] = _Held(value, size, time.monotonic())
        self.trim()

    def trim(self) -> None:
        """Drop from memory the least recently used."""
        with self._lock:
            total = sum(held.size for held in self._memory.values())
            for path, held in list(self._memory.items())[:-1]:
                idle = time.monotonic() - held.used > IDLE_SECONDS
                if total <= (IDLE_BYTES if idle else MEMORY_BYTES):
                    break
                total -= self._memory.pop(path).size

    def save(self, run: Run[Any], value: Any) -> None:
        self.path(run).parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(self.path(run), pickle.dumps(value, protocol=5))
        with suppress(OSError):  # another worker may be trimming too
            files = sorted(
                (p.stat().st_mtime, p.stat().st_size, p) for p in self.folder.glob("*/*")
            )
            excess = sum(size for _, size, _ in files) - DISK_BYTES
            for _, size, path in files[:-1]:
                if excess > 0:
                    path.unlink()
                    excess -= size

    def forget(self, group: str) -> None:
        shutil.rmtree(self.folder / group, ignore_errors=True)
        with self._lock:
            for path in [path for path in self._memory if path.parent.name == group]:
                del self._memory[path]
