"""Clustering by k-means and by simulated annealing, and the pair counts that judge a clustering.

`KMeans` and `AnnealedKMeans` are scikit-learn estimators that keep a `Trace` of their run.
`make_points` gives points to try them on, and `pair_counts` the Rand index and its relatives.

>>> points, blobs = make_points("ring")
>>> model = AnnealedKMeans(10, random_state=0).fit(points)
>>> pair_counts(blobs, model.labels_).adjusted_rand_index
1.0
"""

from engine.clustering.annealing import AnnealedKMeans
from engine.clustering.kmeans import KMeans
from engine.clustering.pairs import PairCounts, pair_counts, shuffled_counts
from engine.clustering.shapes import SHAPES, make_points
from engine.clustering.trace import Move, Step, Trace

__all__ = [
    "SHAPES",
    "AnnealedKMeans",
    "KMeans",
    "Move",
    "PairCounts",
    "Step",
    "Trace",
    "make_points",
    "pair_counts",
    "shuffled_counts",
]
