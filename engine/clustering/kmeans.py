"""Plain k-means, with every iteration on record."""

from typing import Any, Self

from engine.clustering.base import MAX_LLOYD_STEPS, Clusterer
from engine.kernel import Seed
from engine.progress import Callback, report


class KMeans(Clusterer):
    """Lloyd's algorithm: it only ever lowers the cost, so it stops in the first valley it finds.

    It finds `n_clusters` clusters. `init` is "k-means++", or "random" to start around random points.
    After `fit`: `labels_`, `cluster_centers_`, `inertia_` (the sum of squared distances) and `trace_`.

    >>> KMeans(2, random_state=0).fit([[0.0], [1.0], [10.0], [11.0]]).inertia_
    1.0
    """

    def __init__(
        self, n_clusters: int = 8, *, init: str = "k-means++", random_state: Seed = None
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.random_state = random_state

    def fit(self, X: Any, y: None = None, *, callback: Callback | None = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        problem, state, _ = self._start(X, self.init)
        for iteration in range(1, MAX_LLOYD_STEPS + 1):
            if not problem.lloyd_step(state):
                break
            self._record(problem.snapshot(state))
            if report(callback, "k-means", iteration, MAX_LLOYD_STEPS, self):
                break
        return self
