"""The Rand index and its relatives, from a sparse table of classes against clusters."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from engine.display import brief
from engine.errors import InputError
from engine.kernel import Array, Seed, borrowing, new_generator


@dataclass(frozen=True, eq=False)
class PairCounts:
    """How a clustering treats every pair of items. The counts are exact Python integers.

    `tp` pairs share a class and a cluster, `fp` only a cluster, `fn` only a class, and `tn` neither.
    Classes and clusters are numbered in order of first appearance. `cells` has a row
    (class, cluster, items) for each cell of the contingency table that is not empty.
    """

    tp: int
    fp: int
    fn: int
    tn: int
    class_names: Array
    cluster_names: Array
    class_sizes: Array
    cluster_sizes: Array
    cells: Array

    def __repr__(self) -> str:
        return brief(self, "tp", "fp", "fn", "tn", "rand_index", "adjusted_rand_index")

    @property
    def n_pairs(self) -> int:
        """TP + FP + FN + TN."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def rand_index(self) -> float:
        """(TP + TN) / all pairs; 1 where there is no pair."""
        return (self.tp + self.tn) / self.n_pairs if self.n_pairs else 1.0

    @property
    def adjusted_rand_index(self) -> float:
        """The Rand index rescaled so that chance scores 0 and a perfect match 1."""
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        if fp == fn == 0:
            return 1.0
        return 2 * (tp * tn - fn * fp) / ((tp + fn) * (fn + tn) + (tp + fp) * (fp + tn))

    @property
    def precision(self) -> float:
        """Of the pairs put together, the share that belong together; 1 if there are none."""
        return self.tp / (self.tp + self.fp) if self.tp + self.fp else 1.0

    @property
    def recall(self) -> float:
        """Of the pairs that belong together, the share put together; 1 if there are none."""
        return self.tp / (self.tp + self.fn) if self.tp + self.fn else 1.0

    @property
    def f_measure(self) -> float:
        """The harmonic mean of `precision` and `recall`."""
        return 2 * self.tp / (2 * self.tp + self.fp + self.fn) if self.fp + self.fn else 1.0

    @property
    def expected_tp(self) -> float:
        """The mean TP of random clusters of the same sizes."""
        return (self.tp + self.fp) * (self.tp + self.fn) / max(self.n_pairs, 1)

    @property
    def expected_rand_index(self) -> float:
        """The mean Rand index of random clusters of the same sizes."""
        return self.rand_index + 2 * (self.expected_tp - self.tp) / max(self.n_pairs, 1)

    @property
    def n_items(self) -> int:
        """How many items were labelled."""
        return int(self.class_sizes.sum())

    @property
    def majority_items(self) -> int:
        """The items that belong to the commonest class of their cluster."""
        most = np.zeros(len(self.cluster_sizes), np.int64)
        np.maximum.at(most, self.cells[:, 1], self.cells[:, 2])
        return int(most.sum())

    @property
    def purity(self) -> float:
        """The share of `majority_items` among all items."""
        return self.majority_items / self.n_items

    @property
    def entropies(self) -> tuple[float, float]:
        """Of the classes and of the clusters, in bits."""
        return _entropy(self.class_sizes), _entropy(self.cluster_sizes)

    @property
    def mutual_information(self) -> float:
        """What an item's cluster tells about its class, in bits."""
        return max(sum(self.entropies) - _entropy(self.cells[:, 2]), 0.0)

    @property
    def nmi(self) -> float:
        """The mutual information over the mean of the two entropies."""
        return 2 * self.mutual_information / sum(self.entropies) if self.fp + self.fn else 1.0

    def block_matrix(self, size: int) -> Array:
        """`pair_kinds` of up to `size` items, evenly spaced in order of cluster and then class."""
        cells = self.cells[np.lexsort((self.cells[:, 0], self.cells[:, 1]))]
        size = min(size, self.n_items)
        items = (np.arange(size) + 0.5) * self.n_items / size
        chosen = cells[np.searchsorted(cells[:, 2].cumsum(), items)]
        return pair_kinds(chosen[:, 0], chosen[:, 1])


def pair_counts(classes: Iterable[Any], clusters: Iterable[Any]) -> PairCounts:
    """Compare a clustering with the true classes. Labels may be of any hashable type.

    >>> counts = pair_counts("AAAAAB" "ABBBBC" "AACCC", "111111" "222222" "33333")
    >>> counts.tp, counts.fp, counts.fn, counts.tn, round(counts.rand_index, 2)
    (20, 20, 24, 72, 0.68)
    """
    class_ids, class_names = _numbered(classes, "class")
    cluster_ids, cluster_names = _numbered(clusters, "cluster")
    if len(class_ids) != len(cluster_ids):
        raise InputError(
            f"There are {len(class_ids):,} class labels and {len(cluster_ids):,} cluster labels; "
            "each item needs one of each."
        )
    if not len(class_ids):
        raise InputError("There are no labels to compare.")
    class_sizes, cluster_sizes = np.bincount(class_ids), np.bincount(cluster_ids)
    cells = _contingency_cells(class_ids, cluster_ids, class_sizes, len(cluster_sizes))
    tp = pairs_within(cells[:, 2])
    fp, fn = pairs_within(cluster_sizes) - tp, pairs_within(class_sizes) - tp
    tn = comb(len(class_ids), 2) - tp - fp - fn
    return PairCounts(tp, fp, fn, tn, class_names, cluster_names, class_sizes, cluster_sizes, cells)


def pair_kinds(classes: Iterable[Any], clusters: Iterable[Any]) -> Array:
    """For few items: the matrix of every pair's kind, as 0 (TP), 1 (FP), 2 (FN) or 3 (TN)."""
    by_class, by_cluster = _numbered(classes, "class")[0], _numbered(clusters, "cluster")[0]
    return (by_class[:, None] != by_class) + 2 * (by_cluster[:, None] != by_cluster)


def shuffled_counts(
    classes: Iterable[Any], clusters: Iterable[Any], random_state: Seed = None
) -> Iterator[PairCounts]:
    """Without end, the counts after dealing the items into clusters of the same sizes at random."""
    class_ids, cluster_ids = _numbered(classes, "class")[0], _numbered(clusters, "cluster")[0]
    generator = new_generator(random_state)
    while True:
        yield pair_counts(class_ids, generator.permutation(cluster_ids))


def sample_pairs(
    same: Iterable[Any], different: Iterable[Any], count: int, random_state: Seed = None
) -> list[tuple[int, int]]:
    """Up to `count` pairs of items, drawn evenly from those alike in one label and not the other.

    (clusters, classes) gives false positives, and (classes, clusters) false negatives.
    """
    groups, others = _numbered(same, "first")[0], _numbered(different, "second")[0]
    cells = pd.factorize(groups * (others.max() + 1) + others)[0]
    n_partners = np.bincount(groups)[groups] - np.bincount(cells)[cells]
    generator = new_generator(random_state)
    found: dict[tuple[int, int], None] = {}  # a set that keeps its order
    wanted = min(count, n_partners.sum() // 2)
    while len(found) < wanted:
        item = int(generator.choice(len(groups), p=n_partners / n_partners.sum()))
        partners = np.flatnonzero((groups == groups[item]) & (cells != cells[item]))
        partner = int(generator.choice(partners))
        found[min(item, partner), max(item, partner)] = None
    return list(found)


def _entropy(sizes: Array) -> float:
    shares = sizes / sizes.sum()
    return abs(float(shares @ np.log2(shares)))


def pairs_within(sizes: Array) -> int:
    """Σ C(n, 2) over groups of these sizes."""
    return int((sizes * (sizes - 1) // 2).sum())


def _numbered(labels: Iterable[Any], kind: str) -> tuple[Array, Array]:
    if not isinstance(labels, np.ndarray | pd.Series):
        labels = np.fromiter(labels, object)
    if labels.ndim != 1:
        raise InputError(f"The {kind} labels must be one column, not of shape {labels.shape}.")
    ids, names = pd.factorize(labels)
    missing = np.flatnonzero(ids < 0) + 1
    if len(missing):
        rows = ", ".join(map(str, missing[:10])) + (", …" if len(missing) > 10 else "")
        raise InputError(f"The {kind} label is missing in these rows: {rows}.")
    return ids, np.asarray(names)


def _contingency_cells(
    classes: Array, clusters: Array, class_sizes: Array, n_clusters: int
) -> Array:
    cells = np.empty((min(len(classes), len(class_sizes) * n_clusters), 3), np.int64)
    grouped, tally = np.empty(len(classes), np.int64), np.zeros(n_clusters, np.int64)
    starts = class_sizes.cumsum() - class_sizes
    return cells[: _fill_cells(classes, clusters, class_sizes, starts, grouped, tally, cells)]


@borrowing
def _fill_cells(
    classes: Array,
    clusters: Array,
    class_sizes: Array,
    ends: Array,
    grouped: Array,
    tally: Array,
    cells: Array,
) -> int:
    """Group the items by class with a counting sort, then tally the clusters within each class.

    `ends` begins as each class's start in `grouped`. Returns the number of cells.
    """
    for i in range(len(classes)):
        grouped[ends[classes[i]]] = clusters[i]
        ends[classes[i]] += 1

    n_cells = 0
    for c in range(len(class_sizes)):
        first = n_cells
        for i in range(ends[c] - class_sizes[c], ends[c]):
            if tally[grouped[i]] == 0:
                cells[n_cells, 0], cells[n_cells, 1] = c, grouped[i]
                n_cells += 1
            tally[grouped[i]] += 1
        for cell in range(first, n_cells):
            cells[cell, 2], tally[cells[cell, 1]] = tally[cells[cell, 1]], 0
    return n_cells
