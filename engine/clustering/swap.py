"""The large move of annealing: a centre is relocated, and a few Lloyd steps repair the rest."""

import numpy as np

from engine.clustering import lloyd
from engine.clustering.base import MAX_LLOYD_STEPS, Problem
from engine.clustering.metropolis import metropolis
from engine.kernel import Array, for_kernels_only, kernel, uniform

REPAIR_STEPS = 2


class Swap:
    """A chain of centre swaps. `best_centers` are the lowest-cost centres that it has met."""

    init = "k-means++"

    def __init__(self, problem: Problem, state: lloyd.Assignment, stream: Array) -> None:
        self.problem, self.state, self.stream = problem, state, stream
        self.trial = lloyd.new_assignment(state.centers, problem.n_points)
        self.best_centers, self.best_cost = state.centers.copy(), problem.cost(state)

    def default_moves(self) -> int:
        return 2 + len(self.state.centers) // 12

    def default_temperature(self) -> float:
        """A tenth of one cluster's share of the cost, as a swap disturbs only a few clusters."""
        return 0.1 * self.best_cost / len(self.state.centers)

    def default_n_temperatures(self) -> int:
        return 20

    def run(self, temperature: float, n_moves: int, tally: Array, costs: Array) -> None:
        blocks, state = self.problem.blocks, self.state
        cost = lloyd.assign(blocks, state)
        costs[:] = cost
        for move in range(n_moves):
            source, point = propose_swap(state, self.stream)
            self.trial.centers[:] = state.centers
            self.trial.centers[source] = blocks.columns[:, point]
            for _ in range(REPAIR_STEPS):
                lloyd.assign(blocks, self.trial)
                lloyd.move_to_means(blocks.columns, self.trial)
            delta = lloyd.assign(blocks, self.trial) - cost
            target, draw = int(state.labels[point]), uniform(self.stream)
            if metropolis(delta, temperature, draw, tally, point, source, target):
                state, self.trial, cost = self.trial, state, cost + delta
                self._keep_if_best(state, cost)
            costs[move * len(costs) // n_moves :] = cost
        lloyd.move_to_means(blocks.columns, state)
        self._keep_if_best(state, self.problem.cost(state))
        self.state = state

    def finish(self) -> lloyd.Assignment:
        """Let k-means settle the best centres."""
        self.trial.centers[:] = self.best_centers
        self.trial.labels[:] = -1
        for _ in range(MAX_LLOYD_STEPS):
            if not self.problem.lloyd_step(self.trial):
                break
        return self.trial

    def _keep_if_best(self, state: lloyd.Assignment, cost: float) -> None:
        if cost < self.best_cost:
            self.best_centers, self.best_cost = state.centers.copy(), cost


@kernel
def propose_swap(state: lloyd.Assignment, stream: Array) -> tuple[int, int]:
    """A centre that is cheap to lose, and a badly served point of a costly cluster to put it on."""
    labels, nearest = state.labels, state.nearest
    loss, error = np.zeros(len(state.centers)), np.zeros(len(state.centers))
    for i in range(len(labels)):
        loss[labels[i]] += state.second[i] - nearest[i]
        error[labels[i]] += nearest[i]
    source = _draw_among_largest(-loss, stream)
    error[source] = -np.inf
    target = _draw_among_largest(error, stream)
    weights = np.empty(len(labels))
    for i in range(len(labels)):
        weights[i] = nearest[i] if labels[i] == target else 0.0
    return source, lloyd.draw_by_weight(weights, stream)


@for_kernels_only
@kernel
def _draw_among_largest(values: Array, stream: Array) -> int:
    """The index of the largest value, or with falling odds of the second, the third and so on."""
    chosen, ceiling = 0, np.inf
    while True:
        largest = -np.inf
        for c in range(len(values)):
            if largest < values[c] < ceiling:
                chosen, largest = c, values[c]
        ceiling = largest
        if largest == -np.inf or uniform(stream) < 0.4:
            return chosen
