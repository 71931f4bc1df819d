"""What k-means and annealing share: checked points, a starting state and the learned values."""

from dataclasses import is_dataclass
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from engine.clustering import lloyd
from engine.clustering.trace import Step, Trace
from engine.errors import InputError, check_choice, check_count
from engine.kernel import Array, Seed, borrowing, new_generator, new_stream

MAX_LLOYD_STEPS = 300


class Problem:
    """The points as the kernels take them: centred, for precision, and sorted into blocks."""

    def __init__(self, points: Array) -> None:
        self.mean = np.einsum("ij->j", points) / len(points)
        self.blocks = lloyd.sort_into_blocks(points - self.mean)
        self.columns = self.blocks.columns
        self.n_points = len(points)

    def cost(self, state: lloyd.Assignment) -> float:
        return lloyd.cost_of(self.columns, state.centers, state.labels)

    def lloyd_step(self, state: lloyd.Assignment) -> bool:
        """One k-means iteration. Returns whether any point changed cluster."""
        before = state.labels.copy()
        lloyd.assign(self.blocks, state)
        lloyd.move_to_means(self.columns, state)
        return not np.array_equal(before, state.labels)

    def snapshot(self, state: lloyd.Assignment, **details: Any) -> Step:
        """The state in the user's coordinates and order."""
        labels = np.empty_like(state.labels)
        labels[self.blocks.order] = state.labels
        return Step(self.cost(state), state.centers + self.mean, labels, **details)


class Clusterer(ClusterMixin, BaseEstimator):
    n_clusters: int
    random_state: Seed

    def predict(self, X: Any) -> Array:
        """The nearest centre of each point."""
        check_is_fitted(self)
        problem = Problem(self._checked(X, reset=False))
        state = lloyd.new_assignment(self.cluster_centers_ - problem.mean, problem.n_points)
        lloyd.assign(problem.blocks, state)
        return np.asarray(problem.snapshot(state).labels)

    def _checked(self, X: Any, reset: bool) -> Array:
        if is_dataclass(X):
            raise InputError(
                "Pass a table of numbers, such as the .points of what read_points returns."
            )
        try:
            points = validate_data(
                self, X, dtype=np.float64, order="C", reset=reset, ensure_all_finite=False
            )
        except ValueError as error:
            raise InputError(f"The points must be a table of numbers. {error}") from error
        if not np.isfinite(points).all():
            row = np.flatnonzero(~np.isfinite(points).all(axis=1))[0]
            raise InputError(f"Point {row + 1} has a coordinate that is NaN or infinite.")
        return points

    def _start(self, X: Any, init: str) -> tuple[Problem, lloyd.Assignment, Array]:
        """The same seed and `init` give every clusterer the same starting clusters."""
        check_count("n_clusters", self.n_clusters)
        check_choice("init", init, ("random", "k-means++"))
        points, k = self._checked(X, reset=True), self.n_clusters
        distinct = _find_distinct(points, np.empty(min(k, len(points)), np.int64))
        if distinct < k:
            raise InputError(
                f"{k} clusters need {k} distinct points, and the data has {distinct} "
                f"(n_samples={len(points)})."
            )
        problem, generator = Problem(points), new_generator(self.random_state)
        state = lloyd.new_assignment(np.zeros((k, points.shape[1])), len(points))
        if init == "random":
            state.centers[:] = points[generator.permutation(len(points))[:k]] - problem.mean
        else:
            state.centers[:] = lloyd.plus_plus_centers(problem.columns, k, new_stream(generator))
        lloyd.assign(problem.blocks, state)
        lloyd.move_to_means(problem.columns, state)
        self.trace_ = Trace()
        self._record(problem.snapshot(state))
        return problem, state, new_stream(generator)

    def _record(self, step: Step) -> None:
        self.trace_.record(step)
        self._adopt(step)

    def _adopt(self, step: Step) -> None:
        self.labels_, self.cluster_centers_ = np.asarray(step.labels), step.centers
        self.inertia_ = step.cost


@borrowing
def _find_distinct(points: Array, rows: Array) -> int:
    """Fill `rows` with those of different points. Returns how many it found."""
    found = 0
    for i in range(len(points)):
        for earlier in range(found):
            same = True
            for j in range(points.shape[1]):
                same &= points[i, j] == points[rows[earlier], j]
            if same:
                break
        else:
            rows[found] = i
            found += 1
            if found == len(rows):
                break
    return found
