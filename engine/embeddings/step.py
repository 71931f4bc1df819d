"""One step of word2vec, which is one window.

Its inputs v should score high against the centre word's output vector u, and low against the
other targets. With negative sampling those are a few random words, shared by the whole window:

    loss = -Σ over inputs [log σ(v · u_centre) + Σ over negatives n log σ(-v · u_n)]

With the full softmax they are all other words, and loss = -Σ log softmax(v · u)[centre].

In skip-gram each context word is an input; in CBOW their mean is the only one. Either way the step
is three small matrix products, done three rows at a time so that each number is loaded once.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.kernel import Array, aligned_zeros, borrowing, for_kernels_only, inlined, sigmoid

Width = tuple[int, ...]  # see engine.kernel.compiled_width
f32, u32 = np.float32, np.uint32


class Objective(NamedTuple):
    n_others: int  # targets besides the centre word
    softmax: bool
    learns_words: bool  # false while a new document's vector is inferred


class Scratch(NamedTuple):
    """Working memory of one thread. Rows and targets are padded to a multiple of three."""

    rows: Array  # the input rows of this window
    targets: Array  # its output rows: the centre word, then the others
    old_outputs: Array  # those rows before the step
    scores: Array  # flat (rows, targets): v · u
    errors: Array  # flat (rows, targets): learning rate × (label - probability)
    mean: Array  # two rows: the mean of the inputs after the step, and before it
    first_row: Array  # zeros: the `rows` by which `mean` is read


def new_scratch(max_rows: int, n_others: int, width: Width) -> Scratch:
    n_rows, n_targets, size = max_rows + 3, (n_others + 3) // 3 * 3, 16 * len(width)
    old_outputs, mean = aligned_zeros(n_targets, size).ravel(), aligned_zeros(2, size).ravel()
    scores, errors = np.zeros((2, n_rows * n_targets + 16), f32)
    rows, targets = np.zeros(n_rows, u32), np.zeros(n_targets, u32)
    return Scratch(rows, targets, old_outputs, scores, errors, mean, np.zeros(3, u32))


@for_kernels_only
@inlined
def window_step(
    inputs: Array,
    rows: Array,
    n_rows: int,
    outputs: Array,
    scratch: Scratch,
    objective: Objective,
    rate: np.float32,
    width: Width,
) -> None:
    """One gradient step on these rows of `inputs` and on `scratch.targets` of `outputs`.

    Both matrices are flat. All gradients are taken before any row changes.
    """
    targets, old = scratch.targets, scratch.old_outputs
    scores, errors = scratch.scores, scratch.errors
    n_others = objective.n_others
    size, n_targets = np.uint64(16 * len(width)), len(targets)
    for j in range(n_targets):
        to, source = u32(j) * size, targets[j] * size
        for d in range(size):
            old[to + d] = outputs[source + d]

    for i in range(n_rows):
        v = rows[i] * size
        for j in range(0, n_targets, 3):
            u, at = u32(j) * size, u32(i * n_targets + j)
            first = second = third = f32(0)
            for d in range(size):
                first += inputs[v + d] * old[u + d]
                second += inputs[v + d] * old[u + size + d]
                third += inputs[v + d] * old[u + size + size + d]
            scores[at], scores[at + u32(1)], scores[at + u32(2)] = first, second, third

    if objective.softmax:
        for i in range(n_rows):
            log_z = _log_sum_exp(scores, i * n_targets, n_others + 1)
            for pair in range(i * n_targets, (i + 1) * n_targets):
                errors[pair] = -rate * math.exp(scores[pair] - log_z)
    else:
        for pair in range((n_rows * n_targets + 7) // 8 * 8):
            errors[pair] = -rate * sigmoid(scores[pair])
    for i in range(n_rows):
        errors[i * n_targets] += rate
    for j in range(1, n_targets):
        if j > n_others or targets[j] == targets[0]:  # padding, or the centre drawn as a negative
            for i in range(n_rows):
                errors[i * n_targets + j] = 0
    for pair in range(n_rows * n_targets, (n_rows + 2) * n_targets):
        errors[u32(pair)] = 0

    for j in range(n_others + 1 if objective.learns_words else 0):
        u = targets[j] * size
        if n_rows == 1:  # CBOW and paragraph vectors, where two rows in three would be padding
            v, x = rows[0] * size, errors[j]
            for d in range(size):
                outputs[u + d] += x * inputs[v + d]
            continue
        for i in range(0, n_rows, 3):
            a, b, c = rows[u32(i)] * size, rows[u32(i + 1)] * size, rows[u32(i + 2)] * size
            at, down = u32(i * n_targets + j), u32(n_targets)
            x, y, z = errors[at], errors[at + down], errors[at + down + down]
            for d in range(size):
                outputs[u + d] += x * inputs[a + d] + y * inputs[b + d] + z * inputs[c + d]
    for i in range(n_rows):
        v = rows[i] * size
        for j in range(0, n_targets, 3):
            u, at = u32(j) * size, u32(i * n_targets + j)
            x, y, z = errors[at], errors[at + u32(1)], errors[at + u32(2)]
            for d in range(size):
                inputs[v + d] += (
                    x * old[u + d] + y * old[u + size + d] + z * old[u + size + size + d]
                )


@for_kernels_only
@inlined
def mean_step(
    inputs: Array,
    n_rows: int,
    outputs: Array,
    scratch: Scratch,
    objective: Objective,
    rate: np.float32,
    width: Width,
) -> None:
    """The step for the mean of `scratch.rows`.

    As in the original word2vec, each row then moves as far as the mean did. While words are
    frozen only the last row moves, which is the document's.
    """
    rows, mean, size = scratch.rows, scratch.mean, np.uint64(16 * len(width))
    share = f32(1) / f32(n_rows)
    for d in range(size):
        mean[d] = 0
    for i in range(n_rows):
        v = rows[i] * size
        for d in range(size):
            mean[d] += share * inputs[v + d]
    for d in range(size):
        mean[size + d] = mean[d]
    window_step(mean, scratch.first_row, 1, outputs, scratch, objective, rate, width)
    for i in range(0 if objective.learns_words else n_rows - 1, n_rows):
        v = rows[u32(i)] * size
        for d in range(size):
            inputs[v + d] += mean[d] - mean[size + d]


@for_kernels_only
@borrowing
def window_loss(scratch: Scratch, n_inputs: int, objective: Objective) -> float:
    """The loss of the window that `window_step` has just scored."""
    targets, scores, loss = scratch.targets, scratch.scores, 0.0
    for i in range(n_inputs):
        first = i * len(targets)
        if objective.softmax:
            loss += _log_sum_exp(scores, first, objective.n_others + 1) - scores[first]
            continue
        for j in range(objective.n_others + 1):
            if j == 0 or targets[j] != targets[0]:
                wrongness = float(scores[first + j] if j else -scores[first])
                loss += max(wrongness, 0.0) + math.log1p(math.exp(-abs(wrongness)))
    return loss


@for_kernels_only
@inlined
def _log_sum_exp(values: Array, first: int, count: int) -> float:
    peak, total = values[first], 0.0
    for j in range(first, first + count):
        peak = max(peak, values[j])
    for j in range(first, first + count):
        total += math.exp(values[j] - peak)
    return peak + math.log(total)
