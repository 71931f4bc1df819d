"""Fit one model under many settings, such as seeds and numbers of topics, through joblib."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeVar

from joblib import Parallel, delayed, effective_n_jobs

from engine.errors import InputError
from engine.progress import Callback, Progress, report

T = TypeVar("T")


def sweep(
    model: Any,
    data: Any,
    grid: Mapping[str, Sequence[Any]],
    judge: Callable[[Any], T],
    *,
    n_jobs: int | None = None,
    callback: Callback | None = None,
) -> Iterator[tuple[dict[str, Any], T]]:
    """For each combination in `grid`, in order: its settings, and `judge` of a copy fitted on `data`.

    Only what `judge` returns comes back from a worker. `n_jobs` and the backend are joblib's. The
    `callback` hears of the whole sweep, and ends it early by returning True. Nothing is fitted
    until you iterate.

    >>> from engine.clustering import KMeans
    >>> list(sweep(KMeans(), [[0], [2]], {"n_clusters": [1, 2]}, lambda model: model.inertia_))
    [({'n_clusters': 1}, 2.0), ({'n_clusters': 2}, 0.0)]
    """
    for name, values in grid.items():
        if name not in vars(model):
            raise InputError(f"{type(model).__name__} has no setting {name!r}.")
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise InputError(f"The grid must list the values of {name}, such as [{values!r}].")
    combinations = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    count, stage, stopped = len(combinations), f"Training {len(combinations)} models", False

    def within(number: int) -> Callback:
        def watch(progress: Progress) -> bool:
            nonlocal stopped
            stopped = report(
                callback, stage, number * progress.total + progress.done, count * progress.total
            )
            return stopped

        return watch

    here = effective_n_jobs(n_jobs) == 1  # a callback cannot follow a fit into another process
    tasks = (
        delayed(_judged)(
            model, settings, data, judge, within(number) if here and callback else None
        )
        for number, settings in enumerate(combinations)
    )
    for number, result in enumerate(Parallel(n_jobs, return_as="generator")(tasks)):
        if stopped:
            return
        yield combinations[number], result
        if report(callback, stage, number + 1, count):
            return


def _judged(
    model: Any,
    settings: dict[str, Any],
    data: Any,
    judge: Callable[[Any], T],
    callback: Callback | None,
) -> T:
    fitted = copy.copy(model)
    vars(fitted).update(settings)
    return judge(fitted.fit(data, callback=callback))
