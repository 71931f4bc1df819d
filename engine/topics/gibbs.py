"""The kernels of collapsed Gibbs sampling for LDA.

Each token in turn is taken out of the counts and given topic k with probability

    p(k) ∝ (n_dk + α_k) × (n_wk + β) / (n_k + Vβ)

where n_dk counts topic k in its document, n_wk its word in topic k, and n_k all of topic k.
Counts are float32, which is exact up to 2²⁴, so that the sum over topics vectorises.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.kernel import (
    Array,
    aligned_zeros,
    borrowing,
    for_kernels_only,
    inlined,
    uniform,
)
from engine.lanes import prefetch

EXACT_COUNT = 2**24
LEAST_LEFT = 1e-3  # of a sum after a subtraction, for float32 to keep four digits
BLOCK = 8  # rows are padded to a multiple of this, with topics whose α is 0
AHEAD = 8  # tokens: a word's counts are fetched from memory this long before its turn
f32, u32, u64 = np.float32, np.uint32, np.uint64


class Tokens(NamedTuple):
    """Run r is the tokens from offsets[r] to offsets[r + 1], all of document `documents[r]`."""

    ids: Array
    topics: Array
    offsets: Array
    documents: Array


class Counts(NamedTuple):
    """Both matrices are flat."""

    word_topic: Array
    doc_topic: Array
    totals: Array


class Priors(NamedTuple):
    alpha: Array
    beta: np.float32
    beta_sum: float
    own: np.float32  # a token's own part in the word counts: 1, or 0 if the topics are frozen


class Scratch(NamedTuple):
    """Working memory of one thread, with an entry for each topic."""

    factor: Array  # (n_dk + α_k) / (n_k + Vβ)
    inverse: Array  # 1 / (n_k + Vβ)
    inverse_without: Array  # the same with one token taken out
    inverse_with: Array  # and with one more, so that a move need not wait for a division
    weights: Array
    live: Array  # the topics that occur in this document


class Log(NamedTuple):
    """The first steps of a sweep, as they were. It usually has room for none."""

    counts: Array  # for each step: n_dk, n_wk and n_k, with the token still in
    live: Array  # padded with -1
    draws: Array  # the uniform number, and the sum of weights that it was scaled by


def new_scratch(width: int) -> Scratch:
    factor, inverse, inverse_without, inverse_with, weights = aligned_zeros(5, width)
    return Scratch(
        factor, inverse, inverse_without, inverse_with, weights, np.zeros(width + 1, u32)
    )


def new_log(n_steps: int, width: int) -> Log:
    return Log(
        np.empty((n_steps, 3, width)), np.empty((n_steps, width), int), np.empty((n_steps, 2))
    )


@borrowing
def sweep(
    tokens: Tokens, counts: Counts, priors: Priors, scratch: Scratch, log: Log, stream: Array
) -> None:
    """Resample every token once."""
    ids, topics, offsets, documents = tokens
    word_topic, doc_topic, totals = counts
    alpha, beta, beta_sum, own = priors
    factor, inverse, inverse_without, inverse_with, _, live = scratch
    size, last_token = u64(len(alpha)), u64(len(ids) - 1)
    for k in range(size):
        inverse[k] = 1 / (totals[k] + beta_sum)
        inverse_without[k] = 1 / (totals[k] - own + beta_sum)
        inverse_with[k] = 1 / (totals[k] + own + beta_sum)

    for run in range(len(documents)):
        here, n_live = documents[run] * size, u32(0)
        for k in range(size):
            factor[k] = (doc_topic[here + k] + alpha[k]) * inverse[k]
        for k in range(size):
            live[n_live] = k
            n_live = u32(n_live + (doc_topic[here + k] > 0))

        for token in range(u64(offsets[run]), u64(offsets[run + 1])):
            row, old = ids[token] * size, u32(topics[token])
            coming = ids[min(token + u64(AHEAD), last_token)] * size
            for line in range(0, size, 16):
                prefetch(word_topic, coming + u64(line))
            # The old topic is weighed without this token. Most tokens stay, and write nothing.
            stay = (doc_topic[here + old] - f32(1) + alpha[old]) * inverse_without[old]
            stay *= word_topic[row + old] - own + beta
            # Writing to `factor` just before the sum would stall it, so the old term is taken off after.
            with_own = _weigh(factor, word_topic, row, beta)
            leave = with_own - factor[old] * (word_topic[row + old] + beta)
            if stay + leave < with_own * f32(LEAST_LEFT):
                factor_of_old, factor[old] = factor[old], f32(0)
                leave, factor[old] = _weigh(factor, word_topic, row, beta), factor_of_old
            draw = f32(uniform(stream))
            if token < u64(len(log.draws)):
                _record(log, token, counts, here, row, live, n_live, draw, stay + leave)
            remaining = draw * (stay + leave) - stay
            if remaining < 0:
                continue

            # Walk the weights until the draw is used up, the document's own topics first.
            new, factor[old] = old, f32(0)
            for i in range(n_live):
                remaining -= factor[live[i]] * (word_topic[row + live[i]] + beta)
                if remaining < 0:
                    new = live[i]
                    break
            else:
                new = live[n_live] = _absent_topic(remaining, old, counts, here, row, beta, scratch)
                n_live = u32(n_live + (new != old))

            topics[token] = new
            word_topic[row + old] -= own
            word_topic[row + new] += own
            doc_topic[here + old] -= f32(1)
            doc_topic[here + new] += f32(1)
            inverse_with[old], inverse[old] = inverse[old], inverse_without[old]
            inverse_without[new], inverse[new] = inverse[new], inverse_with[new]
            factor[old] = (doc_topic[here + old] + alpha[old]) * inverse[old]
            factor[new] = (doc_topic[here + new] + alpha[new]) * inverse[new]
            totals[old] -= own
            totals[new] += own
            inverse_without[old] = f32(1) / f32(totals[old] - own + beta_sum)
            inverse_with[new] = f32(1) / f32(totals[new] + own + beta_sum)
            if doc_topic[here + old] == 0:
                kept = u32(0)
                for i in range(n_live):
                    live[kept] = live[i]
                    kept = u32(kept + (live[i] != old))
                n_live = kept


@for_kernels_only
@inlined
def _weigh(factor: Array, word_topic: Array, row: int, beta: float) -> np.float32:
    total = f32(0)
    for k in range(u64(len(factor))):
        total += factor[k] * (word_topic[row + k] + beta)
    return total


@for_kernels_only
@inlined
def _absent_topic(
    remaining: np.float32,
    old: int,
    counts: Counts,
    here: int,
    row: int,
    beta: float,
    scratch: Scratch,
) -> np.uint32:
    """Walk on through the topics that the document lacks, a block at a time."""
    weights, size, first = scratch.weights, u64(len(scratch.weights)), u64(0)
    for k in range(size):
        weight = scratch.factor[k] * (counts.word_topic[row + k] + beta)
        weights[k] = f32(0) if counts.doc_topic[here + k] > 0 else weight
    while first + u64(BLOCK) < size:
        block = f32(0)
        for k in range(BLOCK):
            block += weights[first + u64(k)]
        if remaining < block:
            break
        remaining, first = remaining - block, first + u64(BLOCK)
    found = first
    for k in range(BLOCK - 1):
        remaining -= weights[first + u64(k)]
        found += u64(remaining >= 0)
    return u32(found) if weights[found] > 0 else u32(old)  # rounding may overshoot the last weight


@for_kernels_only
@borrowing
def _record(
    log: Log,
    step: int,
    counts: Counts,
    here: int,
    row: int,
    live: Array,
    n_live: int,
    draw: float,
    total: float,
) -> None:
    log.draws[step, 0], log.draws[step, 1] = draw, total
    for k in range(u64(len(counts.totals))):
        log.counts[step, 0, k] = counts.doc_topic[here + k]
        log.counts[step, 1, k] = counts.word_topic[row + k]
        log.counts[step, 2, k] = counts.totals[k]
        log.live[step, k] = np.int64(live[k]) if k < n_live else -1


@borrowing
def count_pairs(rows: Array, topics: Array, counts: Array) -> None:
    """Add one to counts[row, topic] for each token."""
    for token in range(len(rows)):
        counts[rows[token], topics[token]] += 1


def log_rising(counts: Array, priors: Array) -> float:
    """Σ log Γ(count + prior) - log Γ(prior) over a matrix, with a prior for each column."""
    return _log_rising(counts, priors, np.zeros((len(priors), 32)))


@borrowing
def _log_rising(counts: Array, priors: Array, small: Array) -> float:
    """Nearly all counts are small, so `small` becomes a table of their terms."""
    for k in range(len(priors)):
        for count in range(1, 32):
            small[k, count] = small[k, count - 1] + math.log(priors[k] + count - 1)
    total = 0.0
    for row in range(len(counts)):
        for k in range(len(priors)):
            if counts[row, k] < 32:
                total += small[k, u32(counts[row, k])]
            else:
                total += math.lgamma(counts[row, k] + priors[k]) - math.lgamma(priors[k])
    return total
