"""How people read a topic model: the words that characterise a topic, and a map of the topics."""

import numpy as np
from scipy.special import entr

from engine.kernel import Array, as_matrix


def relevance(topic_word: Array, word_shares: Array, weight: float) -> Array:
    """λ log p(w | topic) + (1 - λ) log [p(w | topic) / p(w)] (Sievert and Shirley 2014).

    λ = 1 ranks a topic's words by frequency, and λ = 0 by how exclusive they are to it.
    λ is `weight`. For a fitted LDA, pass its `topic_word_` and `text_.counts / text_.counts.sum()`.
    """
    return np.log(topic_word) - (1 - weight) * np.log(word_shares)


def topic_map(topic_word: Array) -> Array:
    """2-D positions whose distances follow the Jensen-Shannon distances between the topics."""
    rows = as_matrix(topic_word, "topic_word").astype(np.float32)
    entropy = entr(rows).sum(axis=1, dtype=float)
    divergence = np.zeros((len(rows), len(rows)))
    for k in range(1, len(rows)):
        mixed = entr((rows[:k] + rows[k]) / 2).sum(axis=1, dtype=float)
        divergence[k, :k] = divergence[:k, k] = mixed - (entropy[:k] + entropy[k]) / 2
    # Classical scaling. The divergence is the square of the distance.
    centring = np.eye(len(rows)) - 1 / len(rows)
    values, axes = np.linalg.eigh(-centring @ divergence @ centring / 2)
    positions = (axes * np.sqrt(np.maximum(values, 0)))[:, ::-1][:, :2]
    return np.pad(positions, ((0, 0), (0, 2 - positions.shape[1])))
