"""Viterbi, n-best and forward-backward, written once for every tagger.

A path scores Σ transitions[previous tag, tag] + nodes[position, tag], in logs; -inf forbids.
`transitions` has one more row than there are tags: the last is for the start of the sentence.
"""

import math

import numpy as np

from engine.kernel import Array, borrowing, for_kernels_only

TIE = 1e-12  # equal products can differ by this much as sums of logs


@borrowing
def viterbi(nodes: Array, transitions: Array, best: Array, back: Array, path: Array) -> None:
    """best[t, j] = max over i of best[t-1, i] + transitions[i, j], plus nodes[t, j].

    back[t, j] is that i. `back` may have no rows: then only the best path's pointers are worked out.
    """
    length, n_tags = nodes.shape
    if length == 0:
        return
    for j in range(n_tags):
        best[0, j] = transitions[n_tags, j] + nodes[0, j]
    for t in range(1, length):
        for j in range(n_tags):
            top = -np.inf
            for i in range(n_tags):
                score = best[t - 1, i] + transitions[i, j]
                top = score if score > top else top
            best[t, j] = top + nodes[t, j]
    for t in range(len(back)):
        for j in range(n_tags):
            back[t, j] = _best_source(best, transitions, t, j) if t else n_tags
    tag = 0
    for j in range(n_tags):
        if best[length - 1, j] > best[length - 1, tag] + TIE:
            tag = j
    path[length - 1] = tag
    for t in range(length - 1, 0, -1):
        path[t - 1] = _best_source(best, transitions, t, path[t])


@for_kernels_only
@borrowing
def _best_source(best: Array, transitions: Array, t: int, tag: int) -> int:
    """Of tied tags, the first wins."""
    bar, source = -np.inf, 0
    for i in range(best.shape[1]):
        score = best[t - 1, i] + transitions[i, tag]
        if score > bar:
            bar, source = score + TIE, i
    return source


def decode_all(nodes: Array, offsets: Array, transitions: Array) -> Array:
    """The best path of each sentence, end to end. One that has no path gets -1."""
    best = np.empty((np.diff(offsets).max(initial=0), nodes.shape[1]))
    paths, no_pointers = np.empty(len(nodes), np.int64), np.empty((0, 0), np.int64)
    _decode_all(nodes, offsets, transitions, best, no_pointers, paths)
    return paths


@borrowing
def _decode_all(
    nodes: Array, offsets: Array, transitions: Array, best: Array, back: Array, paths: Array
) -> None:
    for s in range(len(offsets) - 1):
        first, last = offsets[s], offsets[s + 1]
        viterbi(nodes[first:last], transitions, best, back, paths[first:last])
        if last > first and best[last - first - 1, paths[last - 1]] == -np.inf:
            paths[first] = -1


def n_best(nodes: Array, transitions: Array, count: int) -> list[Array]:
    """Viterbi in which each cell keeps its `count` best paths, and not only the best."""
    length, n_tags = nodes.shape
    best = np.full((n_tags, count), -np.inf)
    best[:, 0] = transitions[n_tags] + nodes[0]
    pointers = []  # for each tag and rank: previous tag × count + previous rank
    for t in range(1, length):
        arriving = best.ravel() + transitions[:n_tags].T.repeat(count, axis=1)
        pointers.append(np.argsort(-arriving.round(11), axis=1, kind="stable")[:, :count])
        best = np.take_along_axis(arriving, pointers[-1], axis=1) + nodes[t, :, None]
    ends = np.argsort(-best.ravel().round(11), kind="stable")[:count]
    places = [ends[best.ravel()[ends] > -np.inf]]
    for column in reversed(pointers):
        places.append(column.ravel()[places[-1]])
    return list(np.array(places[::-1]).T // count)


@borrowing
def forward_backward(
    nodes: Array, edges: Array, forward: Array, backward: Array, ahead: Array, scales: Array
) -> float:
    """Returns log Z, the log of the sum over all paths. `edges` is exp(transitions).

    Column t is divided by exp(scales[t]) so that nothing underflows, in such a way that
    P(tag j at t) = forward[t, j] × backward[t, j], and
    P(tag i at t-1, tag j at t) = forward[t-1, i] × edges[i, j] × ahead[t, j].
    """
    length, n_tags = nodes.shape
    log_z = 0.0
    for t in range(length):
        peak = -np.inf
        for j in range(n_tags):
            peak = max(peak, nodes[t, j])
            forward[t, j] = edges[n_tags, j] if t == 0 else 0.0
        for i in range(n_tags if t else 0):
            mass = forward[t - 1, i]
            for j in range(n_tags):
                forward[t, j] += mass * edges[i, j]
        total = 0.0
        for j in range(n_tags):
            ahead[t, j] = math.exp(nodes[t, j] - peak)
            forward[t, j] *= ahead[t, j]
            total += forward[t, j]
        if not total > 0:
            return -np.inf
        for j in range(n_tags):
            forward[t, j] /= total
            ahead[t, j] /= total
        scales[t] = peak + math.log(total)
        log_z += scales[t]

    for t in range(length - 1, -1, -1):
        for i in range(n_tags):
            mass = 1.0 if t == length - 1 else 0.0
            for j in range(n_tags if t < length - 1 else 0):
                mass += edges[i, j] * ahead[t + 1, j]
            backward[t, i] = mass
        for j in range(n_tags):
            ahead[t, j] *= backward[t, j]
    return log_z
