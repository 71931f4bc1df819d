"""What lessons can ask about pairs of items."""

from dataclasses import replace

import numpy as np

from engine.clustering import PairCounts, pair_counts
from pages.rand_index.pair_scene import pair_scene
from pages.rand_index.runs import PairSettings
from ui.lessons.problems import Exercise, Problem
from ui.scene import Scene

_NAMES = {
    "tp": "true positives",
    "fp": "false positives",
    "fn": "false negatives",
    "tn": "true negatives",
}


def _posed(settings: PairSettings, pick: int) -> tuple[Scene, PairCounts, str]:
    """Any `pick` but 0 moves two items to other clusters."""
    clusters, generator = list(settings.clusters), np.random.default_rng(abs(pick))
    for item in generator.integers(0, len(clusters), 2 * bool(pick)):
        clusters[item] = str(generator.integers(settings.n_clusters) + 1)
    groups = (
        f"Cluster {name}: "
        f"{' '.join(sorted(c for c, own in zip(settings.classes, clusters, strict=True) if own == name))}"
        for name in sorted(set(clusters))
    )
    return (
        pair_scene(replace(settings, clusters="".join(clusters))),
        pair_counts(list(settings.classes), clusters),
        "<br>".join(groups),
    )


def count(settings: PairSettings, result: object, pick: int) -> Problem:
    (scene, c, given), kind = (
        _posed(settings, pick),
        settings.show if settings.show in _NAMES else "tp",
    )
    sizes = {
        "tp": c.cells[:, 2],
        "fp": c.cluster_sizes,
        "fn": c.class_sizes,
        "tn": np.array([c.n_items]),
    }[kind]
    pairs = " + ".join(f"{size * (size - 1) // 2}" for size in sizes if size > 1) or "0"
    worked = {
        "tp": f"The pairs of one class within one cluster: {pairs}",
        "fp": f"The pairs within clusters, less TP: {pairs} − {c.tp}",
        "fn": f"The pairs within classes, less TP: {pairs} − {c.tp}",
        "tn": f"All pairs, less TP, FP and FN: {pairs} − {c.tp} − {c.fp} − {c.fn}",
    }[kind]
    return Problem(
        scene, 0, 0, given, f"How many {_NAMES[kind]} are there?", int(getattr(c, kind)), worked
    )


def index(settings: PairSettings, result: object, pick: int) -> Problem:
    scene, c, _ = _posed(settings, pick)
    given = f"TP = {c.tp}, FP = {c.fp}, FN = {c.fn}, TN = {c.tn}"
    return Problem(
        scene,
        0,
        0,
        given,
        "What is the Rand index?",
        float(c.rand_index),
        f"(TP + TN) / all pairs = {c.tp + c.tn} / {c.n_pairs}",
    )


EXERCISES = {pose.__name__: Exercise("pairs", PairSettings, pose) for pose in (count, index)}
