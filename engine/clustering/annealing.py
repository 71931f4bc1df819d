"""Simulated annealing on the k-means cost."""

from dataclasses import replace
from itertools import product
from typing import Any, Self

import numpy as np

from engine.clustering import metropolis
from engine.clustering.base import Clusterer
from engine.clustering.exchange import Exchange
from engine.clustering.swap import Swap
from engine.errors import check_choice, check_count, check_counts, check_number
from engine.kernel import Seed
from engine.progress import Callback, report

CHAINS: dict[str, type[Exchange | Swap]] = {"swap": Swap, "exchange": Exchange}
COSTS_PER_STEP = 3


class AnnealedKMeans(Clusterer):
    """Clustering that sometimes accepts a worse state, and so can leave a poor local minimum.

    At each temperature T it proposes `moves_per_temperature` moves. One that lowers the cost is
    taken; one that raises it by Δ is taken with probability exp(-Δ/T).

    - `n_clusters`: how many to find.
    - `moves`: "swap" relocates a centre and repairs with Lloyd steps, which solves large, hard
      sets. "exchange" is the textbook move: one point changes cluster.
    - `init`: "random" or "k-means++". By default, random for exchange and k-means++ for swap.
    - `temperature`: the starting T, in units of the cost. By default it is calibrated from the
      data. 0 takes no uphill move.
    - `cooling`: "geometric" (T ← `cooling_rate` × T), "linear", "logarithmic" or "quench".
    - `n_temperatures`, `moves_per_temperature`: by default they suit the kind of move and the data.
    - `steps_per_temperature`: into how many steps of the trace each temperature is divided.

    After `fit`, `labels_`, `cluster_centers_` and `inertia_` (the sum of squared distances) are
    the best state seen, `temperature_` and `moves_per_temperature_` are as they were used, and
    `trace_` records the run.

    >>> AnnealedKMeans(2, random_state=0).fit([[0.0], [1.0], [10.0], [11.0]]).inertia_
    1.0
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        moves: str = "swap",
        init: str | None = None,
        temperature: float | None = None,
        cooling: str = "geometric",
        cooling_rate: float = 0.9,
        n_temperatures: int | None = None,
        moves_per_temperature: int | None = None,
        steps_per_temperature: int = 1,
        random_state: Seed = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.moves = moves
        self.init = init
        self.temperature = temperature
        self.cooling = cooling
        self.cooling_rate = cooling_rate
        self.n_temperatures = n_temperatures
        self.moves_per_temperature = moves_per_temperature
        self.steps_per_temperature = steps_per_temperature
        self.random_state = random_state

    def fit(self, X: Any, y: None = None, *, callback: Callback | None = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        self._check_settings()
        kind = CHAINS[self.moves]
        problem, start, stream = self._start(X, self.init or kind.init)
        chain = kind(problem, start, stream)
        self.temperature_ = (
            chain.default_temperature() if self.temperature is None else float(self.temperature)
        )
        self.moves_per_temperature_ = self.moves_per_temperature or chain.default_moves()
        if self.n_clusters == 1:
            return self
        n_temperatures = self.n_temperatures or chain.default_n_temperatures()
        parts = self.steps_per_temperature
        schedule = metropolis.schedule(
            self.cooling, self.temperature_, self.cooling_rate, n_temperatures
        )
        n_moves = np.diff(np.arange(parts + 1) * self.moves_per_temperature_ // parts).tolist()
        plan = list(product(schedule.tolist(), n_moves))

        for done, (temperature, count) in enumerate(plan, start=1):
            tally, costs = metropolis.new_tally(), np.empty(COSTS_PER_STEP)
            chain.run(temperature, count, tally, costs)
            move = metropolis.tallied_move(tally, temperature)
            step = problem.snapshot(
                chain.state,
                temperature=temperature,
                uphill_proposed=int(tally[metropolis.PROPOSED]),
                uphill_accepted=int(tally[metropolis.ACCEPTED]),
                costs=costs,
                move=move and replace(move, point=int(problem.blocks.order[move.point])),
            )
            self._record(step)
            if report(callback, "Annealing", done, len(plan), self):
                break
        self._adopt(problem.snapshot(chain.finish()))
        return self

    def _check_settings(self) -> None:
        check_choice("moves", self.moves, CHAINS)
        check_choice("cooling", self.cooling, metropolis.COOLINGS)
        check_number("cooling_rate", self.cooling_rate, below=1)
        check_count("steps_per_temperature", self.steps_per_temperature)
        if self.temperature is not None:
            check_number("temperature", self.temperature, zero=True)
        check_counts(self, "n_temperatures", "moves_per_temperature", optional=True)
