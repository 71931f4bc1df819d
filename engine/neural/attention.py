"""Attention as one node: each query takes a mean of the keys, weighted by how well they match it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import softmax

from engine.kernel import Array
from engine.neural.graph import Call, Operation


class Attention(Operation):
    """attend(queries, keys, lengths): for each query, a mean of the keys weighted by their match.

    Both are steps × batch × size, and `lengths` says how many keys each sequence has.
    `call.saved` holds the weights: batch × queries × keys.
    """

    symbol, rules = "attention", ("through the weights", "through the weights and through the mean")
    n_inputs = 3

    def forward(self, call: Call, *inputs: Array) -> Array:
        queries, keys, lengths = inputs[0].swapaxes(0, 1), inputs[1].swapaxes(0, 1), inputs[2]
        present = np.arange(keys.shape[1]) < lengths[:, None, None]
        call.saved = softmax(np.where(present, queries @ keys.mT, -np.inf), axis=-1)
        return (call.saved @ keys).swapaxes(0, 1)

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        queries, keys, gradient = (each.swapaxes(0, 1) for each in (*inputs[:2], gradient))
        weights, by_weights = call.saved, gradient @ keys.mT
        by_scores = weights * (by_weights - (by_weights * weights).sum(axis=-1, keepdims=True))
        by_queries = by_scores @ keys
        by_keys = weights.mT @ gradient + by_scores.mT @ queries
        return by_queries.swapaxes(0, 1), by_keys.swapaxes(0, 1)


attend = Attention()
