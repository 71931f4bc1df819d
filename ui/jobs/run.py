"""The description of a piece of work, which is also its identity."""

import hashlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import engine

T = TypeVar("T")
SHARED = "shared"


@dataclass(frozen=True)
class Run(Generic[T]):
    """`task(reporter, *arguments)`, where an argument that is a `Run` stands for its result.

    The task is a module-level function, and the arguments have a `repr` that says all about them.
    """

    task: Callable[..., T]
    arguments: tuple[Any, ...] = ()
    cheap: bool = False  # computed inline
    late: bool = False  # at start-up it waits for the headline views' runs
    resumes: bool = False  # after Stop, the task can go on from its snapshot: `reporter.resumed`
    lane: str = "general"  # "map" is the worker that has paid for importing umap-learn
    corpus_id: str | None = None  # results are filed under their corpus, and deleted with it

    @property
    def needs(self) -> list["Run[Any]"]:
        return [argument for argument in self.arguments if isinstance(argument, Run)]

    @property
    def is_warm_up(self) -> bool:
        """A task with no arguments only loads code. It has no result, and runs at every start."""
        return not self.arguments

    @property
    def checkpoint(self) -> "Run[T]":
        """The name under which the snapshot to go on from is filed."""
        return replace(self, arguments=(*self.arguments, "stopped"))

    @property
    def group(self) -> str:
        return self.corpus_id or next((n.group for n in self.needs if n.group != SHARED), SHARED)

    @cached_property
    def key(self) -> str:
        arguments = [each.key if isinstance(each, Run) else each for each in self.arguments]
        identity = (code_version(self.task.__module__), self.task.__name__, arguments)
        return hashlib.sha256(ascii(identity).encode()).hexdigest()[:32]


class Unfinished(Exception):
    """A result that was asked for is not there yet."""


class ResultOf(Protocol):
    """Gives a run's final result, or raises `Unfinished`."""

    def __call__(self, run: Run[T], /) -> T: ...


@cache
def code_version(module: str) -> str:
    """A hash of the engine's source and the task's, so that no result outlives its code."""
    digest = hashlib.sha256(engine.__version__.encode())
    engine_files = sorted(Path(engine.__file__).parent.rglob("*.py"))
    for path in (*engine_files, Path(str(sys.modules[module].__file__))):
        digest.update(path.read_bytes())
    return digest.hexdigest()
