"""The textbook move of annealing: one random point changes to a random other cluster."""

import numpy as np

from engine.clustering import lloyd
from engine.clustering.base import Problem
from engine.clustering.metropolis import metropolis
from engine.kernel import Array, below, borrowing, uniform


class Exchange:
    """A chain of changes of membership. `best` holds the lowest-cost labels that it has met."""

    init = "random"

    def __init__(self, problem: Problem, state: lloyd.Assignment, stream: Array) -> None:
        self.problem, self.state, self.stream = problem, state, stream
        self.points = np.ascontiguousarray(problem.columns.T)
        self.best = lloyd.new_assignment(state.centers, problem.n_points)
        self.best.labels[:] = state.labels
        self.best_cost = problem.cost(state)

    def default_moves(self) -> int:
        """Enough for each point to be offered each other cluster about twenty times."""
        return 20 * self.problem.n_points * (len(self.state.centers) - 1)

    def default_temperature(self) -> float:
        """Just below twice the largest variance, above which all clusters stay melted together."""
        covariance = self.problem.columns @ self.points / len(self.points)
        return 1.6 * float(np.linalg.eigvalsh(covariance)[-1])

    def default_n_temperatures(self) -> int:
        """Enough for T ← 0.9 T to fall to a tenth of one point's cost, where the clusters freeze."""
        frozen = 0.1 * self.best_cost / self.problem.n_points
        needed = np.log(frozen / self.default_temperature()) / np.log(0.9) if frozen > 0 else 0
        return int(np.clip(needed, 50, 150))

    def run(self, temperature: float, n_moves: int, tally: Array, costs: Array) -> None:
        state, n_points = self.state, self.problem.n_points
        self.best_cost = exchange_members(
            self.points,
            state.centers,
            state.labels,
            self.best.labels,
            self.problem.cost(state),
            self.best_cost,
            temperature,
            n_moves,
            self.stream,
            tally,
            costs,
            np.zeros(len(state.centers)),
            np.empty(n_points, np.int64),
            np.zeros(n_points, np.bool_),
        )
        lloyd.move_to_means(self.problem.columns, state)  # sheds the rounding of the updates

    def finish(self) -> lloyd.Assignment:
        lloyd.move_to_means(self.problem.columns, self.best)
        return self.best


@borrowing
def exchange_members(
    points: Array,
    centers: Array,
    labels: Array,
    best_labels: Array,
    cost: float,
    best_cost: float,
    temperature: float,
    n_moves: int,
    stream: Array,
    tally: Array,
    costs: Array,
    sizes: Array,
    stale: Array,
    is_stale: Array,
) -> float:
    """Try `n_moves` moves at one temperature, and return the lowest cost met so far.

    The last three are blank working memory. `stale` lists the points whose best label may be out
    of date, so that a new best costs no full copy.
    """
    n, dimensions = points.shape
    k, n_stale = len(centers), 0
    for i in range(n):
        sizes[labels[i]] += 1
        if labels[i] != best_labels[i]:
            stale[n_stale], is_stale[i] = i, True
            n_stale += 1

    for part in range(len(costs)):
        for _ in range(n_moves * (part + 1) // len(costs) - n_moves * part // len(costs)):
            i = below(stream, n)
            source, target = labels[i], below(stream, k - 1)
            target += target >= source
            if sizes[source] == 1:  # there must stay k clusters
                continue
            # Δ = nₜ/(nₜ + 1) ‖x - cₜ‖² - nₛ/(nₛ - 1) ‖x - cₛ‖², as both means move too.
            to_source = to_target = 0.0
            for j in range(dimensions):
                to_source += (points[i, j] - centers[source, j]) ** 2
                to_target += (points[i, j] - centers[target, j]) ** 2
            delta = sizes[target] / (sizes[target] + 1) * to_target
            delta -= sizes[source] / (sizes[source] - 1) * to_source
            if not metropolis(delta, temperature, uniform(stream), tally, i, source, target):
                continue

            sizes[source] -= 1
            sizes[target] += 1
            for j in range(dimensions):
                centers[source, j] -= (points[i, j] - centers[source, j]) / sizes[source]
                centers[target, j] += (points[i, j] - centers[target, j]) / sizes[target]
            labels[i] = target
            cost += delta
            if not is_stale[i]:
                stale[n_stale], is_stale[i] = i, True
                n_stale += 1
            if cost < best_cost:
                for s in range(n_stale):
                    best_labels[stale[s]], is_stale[stale[s]] = labels[stale[s]], False
                best_cost, n_stale = cost, 0
        costs[part] = cost
    return best_cost
