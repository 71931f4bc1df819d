"""Dirichlet priors: checked as given, or learned from counts by Minka's (2000) fixed-point iteration.

    prior_k ← prior_k × Σ_rows [ψ(n_k + prior_k) - ψ(prior_k)] / Σ_rows [ψ(n + Σ prior) - ψ(Σ prior)]

Rows with equal counts give equal terms, so the sums run over histograms (Wallach 2008).
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import digamma

from engine.errors import InputError, check_number
from engine.kernel import Array

ITERATIONS = 10
LIMITS = 0.001, 100.0  # a topic with no words would otherwise never get one again


def checked_prior(name: str, prior: float | Sequence[float], size: int, unit: str) -> Array:
    """A Dirichlet parameter, given as one number or as all of them."""
    numbers = np.atleast_1d(prior).tolist()
    if len(numbers) not in (1, size):
        raise InputError(f"{name} has {len(numbers)} numbers for {size} {unit}.")
    for number in numbers:
        check_number(name, number)
    return np.broadcast_to(np.array(numbers, float), size).copy()


def learned_alpha(doc_topic: Array, alpha: Array) -> Array:
    """One number for each topic."""
    rows, topics = np.nonzero(doc_topic)
    cells, times = np.unique(
        doc_topic[rows, topics].astype(int) * len(alpha) + topics, return_counts=True
    )
    counts, topics = np.divmod(cells, len(alpha))
    lengths, of_length = np.unique(doc_topic.sum(axis=1, dtype=float), return_counts=True)
    for _ in range(ITERATIONS):
        top = np.bincount(topics, times * _rise(counts, alpha[topics]), len(alpha))
        alpha = np.clip(alpha * top / (of_length @ _rise(lengths, alpha.sum())), *LIMITS)
    return alpha


def learned_beta(word_topic: Array, beta: float) -> float:
    """One number for all words."""
    counts, times = np.unique(word_topic[word_topic > 0].astype(float), return_counts=True)
    totals, size = word_topic.sum(axis=0, dtype=float), len(word_topic)
    for _ in range(ITERATIONS):
        ratio = times @ _rise(counts, beta) / (size * _rise(totals, size * beta).sum())
        beta = float(np.clip(beta * ratio, *LIMITS))
    return beta


def _rise(counts: Array, prior: Array | float) -> Array:
    return digamma(counts + prior) - digamma(prior)
