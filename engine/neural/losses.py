"""Softmax and cross-entropy as one node, which stays finite where the two apart would not."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.kernel import Array, borrowing
from engine.neural.graph import Call, Operation


class CrossEntropy(Operation):
    """cross_entropy(scores, labels): the mean of -log softmax(scores)[label], in nats.

    `labels` has a column's number for each row of `scores`; -1 marks padding, which is left out.
    """

    symbol, rules = "cross-entropy", ("g × (softmax(a) − the one-hot label) / n",)
    n_inputs, indices = 2, (1,)
    fitting = "It needs a label for each row of scores, and each label must be one of the columns."

    def forward(self, call: Call, *inputs: Array) -> Array:
        scores, labels = inputs
        if scores.shape[:-1] != labels.shape or labels.max(initial=0) >= scores.shape[-1]:
            raise ValueError
        rows, labels = np.ascontiguousarray(scores.reshape(-1, scores.shape[-1])), labels.ravel()
        share, call.saved = 1 / max(int(np.count_nonzero(labels >= 0)), 1), np.empty_like(rows)
        picked = _shift(rows, labels, call.saved)
        np.exp(call.saved, out=call.saved)  # NumPy's is vectorised, and Numba's is not
        return np.asarray(share * (_normalise(call.saved, labels, share) - picked), scores.dtype)

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        return ((call.saved if gradient == 1 else call.saved * gradient).reshape(inputs[0].shape),)


cross_entropy = CrossEntropy()


@borrowing
def _shift(scores: Array, labels: Array, shifted: Array) -> float:
    """Take each row's largest score from it. Returns the sum of what is left at the labels."""
    picked = 0.0
    for i in range(len(scores)):
        peak = scores[i, 0]
        for j in range(scores.shape[1]):
            peak = scores[i, j] if scores[i, j] > peak else peak
        for j in range(scores.shape[1]):
            shifted[i, j] = scores[i, j] - peak
        picked += shifted[i, labels[i]] if labels[i] >= 0 else 0.0
    return picked


@borrowing
def _normalise(powers: Array, labels: Array, share: float) -> float:
    """Turn the powers into the gradient. Returns Σ log Z."""
    log_z = 0.0
    for i in range(len(powers)):
        z = powers.dtype.type(0)
        for j in range(powers.shape[1]):
            z += powers[i, j]
        scale = powers.dtype.type(share / z if labels[i] >= 0 else 0)
        for j in range(powers.shape[1]):
            powers[i, j] *= scale
        if labels[i] >= 0:
            powers[i, labels[i]] -= share
            log_z += math.log(z)
    return log_z
