"""The losses of the MEMM and the CRF, and the stochastic descent that trains both.

Both score a step as transitions[previous tag, tag] + Σ weights[feature, tag]. They differ only in
what they normalise over: a MEMM over the tags of one step, a CRF over whole paths.
"""

import math

import numpy as np

from engine.kernel import Array, kernel
from engine.tagging.trellis import forward_backward


@kernel
def sum_weights(features: Array, weights: Array, nodes: Array) -> None:
    """nodes[t, tag] = Σ weights[feature, tag] over the features that fire at token t."""
    for t in range(len(features)):
        for j in range(weights.shape[1]):
            nodes[t, j] = 0.0
        for f in range(features.shape[1]):
            feature = features[t, f]
            for j in range(weights.shape[1]):
                nodes[t, j] += weights[feature, j]


@kernel
def memm_gradient(
    nodes: Array, transitions: Array, gold: Array, by_node: Array, by_transition: Array
) -> float:
    """-Σ log P(tag | previous tag, words), a softmax for each token. Fills in its gradients."""
    length, n_tags = nodes.shape
    by_transition[:] = 0.0
    loss, previous = 0.0, n_tags
    for t in range(length):
        peak, total = -np.inf, 0.0
        for j in range(n_tags):
            peak = max(peak, nodes[t, j] + transitions[previous, j])
        for j in range(n_tags):
            by_node[t, j] = math.exp(nodes[t, j] + transitions[previous, j] - peak)
            total += by_node[t, j]
        loss += peak + math.log(total) - nodes[t, gold[t]] - transitions[previous, gold[t]]
        for j in range(n_tags):
            by_node[t, j] = by_node[t, j] / total - (j == gold[t])
            by_transition[previous, j] += by_node[t, j]
        previous = gold[t]
    return loss


@kernel
def crf_gradient(
    nodes: Array, transitions: Array, gold: Array, by_node: Array, by_transition: Array
) -> float:
    """log Z - score(gold path). Its gradients are expected counts less the gold path's counts."""
    length, n_tags = nodes.shape
    edges = np.empty(transitions.shape)
    for i in range(n_tags + 1):
        for j in range(n_tags):
            edges[i, j], by_transition[i, j] = math.exp(transitions[i, j]), 0.0
    forward, ahead = np.empty(nodes.shape), np.empty(nodes.shape)
    loss = forward_backward(nodes, edges, forward, by_node, ahead, np.empty(length))

    for j in range(n_tags):
        by_transition[n_tags, j] = ahead[0, j]
    for t in range(1, length):
        for i in range(n_tags):
            mass = forward[t - 1, i]
            for j in range(n_tags):
                by_transition[i, j] += mass * ahead[t, j]
    for i in range(n_tags + 1):
        for j in range(n_tags):
            by_transition[i, j] *= edges[i, j]

    previous = n_tags
    for t in range(length):
        for j in range(n_tags):
            by_node[t, j] *= forward[t, j]
        by_node[t, gold[t]] -= 1
        by_transition[previous, gold[t]] -= 1
        loss -= nodes[t, gold[t]] + transitions[previous, gold[t]]
        previous = gold[t]
    return loss


@kernel
def descend(
    order: Array,
    offsets: Array,
    features: Array,
    gold: Array,
    weights: Array,
    transitions: Array,
    history: Array,
    decay: Array,
    rate: float,
    whole_sentence: bool,
) -> float:
    """One pass of AdaGrad, a sentence at a time. Returns the summed loss.

    `history` and `decay` have an entry for each row of `weights`, then for each of `transitions`:
    the squared gradients so far, and the share of the L2 penalty that one update carries.
    """
    n_features, n_tags = weights.shape
    by_transition, loss = np.empty(transitions.shape), 0.0
    for s in order:
        fired, tags = features[offsets[s] : offsets[s + 1]], gold[offsets[s] : offsets[s + 1]]
        nodes, by_node = np.empty((len(tags), n_tags)), np.empty((len(tags), n_tags))
        sum_weights(fired, weights, nodes)
        if whole_sentence:
            loss += crf_gradient(nodes, transitions, tags, by_node, by_transition)
        else:
            loss += memm_gradient(nodes, transitions, tags, by_node, by_transition)

        for t in range(len(tags)):
            size = 0.0
            for j in range(n_tags):
                size += by_node[t, j] ** 2
            for f in range(fired.shape[1]):
                row = fired[t, f]
                history[row] += size
                step = rate / math.sqrt(history[row])
                shrink = 1 / (1 + step * decay[row])
                for j in range(n_tags):
                    weights[row, j] = shrink * (weights[row, j] - step * by_node[t, j])
        for i in range(n_tags + 1):
            for j in range(n_tags):
                history[n_features + i] += by_transition[i, j] ** 2
            step = rate / math.sqrt(history[n_features + i])
            shrink = 1 / (1 + step * decay[n_features + i])
            for j in range(n_tags):
                transitions[i, j] = shrink * (transitions[i, j] - step * by_transition[i, j])
    return loss
