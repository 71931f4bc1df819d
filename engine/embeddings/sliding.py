"""The kernel that slides a window over text and takes a step at each word."""

from typing import Literal, NamedTuple

import numpy as np

from engine.embeddings.step import Objective, Scratch, Width, mean_step, window_loss, window_step
from engine.kernel import Array, below, borrowing, for_kernels_only, inlined, uniform
from engine.lanes import prefetch

LOSS_EVERY = 16  # the loss needs a logarithm a pair, so it is measured on a sample of windows


class Text(NamedTuple):
    ids: Array
    keep_probability: Array  # of each word
    noise: Array  # word numbers, each as often as it should be drawn, shuffled


class Inputs(NamedTuple):
    """What predicts the centre word."""

    window: int  # context words on each side; 0 in PV-DBOW
    shrink: bool  # each window draws its reach from 1 to `window`, so near words count more often
    first_document: int  # the input row of document 0; -1 where documents have no vectors


class Log(NamedTuple):
    """The first windows of a run, as they were. It usually has room for none."""

    filled: Array  # one number: how many windows
    centres: Array  # the centre's position among the words kept of its sentence
    rows: Array  # padded with -1
    targets: Array
    scores: Array
    errors: Array
    rates: Array
    inputs: Array  # both matrices after the step
    outputs: Array


def new_log(n_windows: int, scratch: Scratch, inputs: Array, outputs: Array) -> Log:
    def room(like: Array, kind: type = np.float32) -> Array:
        return np.empty((n_windows, like.size), kind)

    return Log(
        np.zeros(1, np.int64),
        np.empty(n_windows, np.int64),
        room(scratch.rows, np.int64),
        room(scratch.targets, np.int64),
        room(scratch.scores),
        room(scratch.errors),
        np.empty(n_windows, np.float32),
        room(inputs),
        room(outputs),
    )


@borrowing
def train_sentences(
    text: Text,
    offsets: Array,
    documents: Array,
    inputs: Array,
    outputs: Array,
    kind: Inputs,
    averaged: Literal[True] | None,
    objective: Objective,
    rates: tuple[float, float],
    scratch: Scratch,
    sentence: Array,
    log: Log,
    stream: Array,
    width: Width,
) -> tuple[float, int]:
    """Train on the sentences between these offsets. Returns a sample of the loss, and its size.

    `sentence` is room for the longest of them. `averaged` is None rather than False, because
    Numba then compiles only the kind of step that is taken.
    """
    ids, noise, rows, targets = text.ids, text.noise, scratch.rows, scratch.targets
    loss, n_predictions, n_windows, n_others = 0.0, 0, 0, objective.n_others
    for s in range(len(offsets) - 1):
        progress = (offsets[s] - offsets[0]) / max(offsets[-1] - offsets[0], 1)
        rate = np.float32(rates[0] + (rates[1] - rates[0]) * progress)
        length = 0
        for token in range(offsets[s], offsets[s + 1]):  # skip frequent words at random
            sentence[length] = ids[token]
            length += uniform(stream) < text.keep_probability[ids[token]]

        drawn = below(stream, len(noise))  # reading on from here tells which negatives come next
        for centre in range(length):
            reach, n_rows = 1 + below(stream, kind.window) if kind.shrink else kind.window, 0
            for position in range(max(centre - reach, 0), min(centre + reach + 1, length)):
                rows[n_rows] = sentence[position]
                n_rows += position != centre
            if kind.first_document >= 0:
                rows[n_rows] = kind.first_document + documents[s]
                n_rows += 1
            if n_rows == 0:
                continue
            targets[0] = sentence[centre]
            if objective.softmax:  # every word but the centre
                for j in range(1, n_others + 1):
                    targets[j] = j - (j <= targets[0])
            else:
                drawn = 0 if drawn + 2 * n_others > len(noise) else drawn
                for j in range(n_others):
                    targets[j + 1] = noise[drawn + j]
                    _prefetch_row(outputs, noise[drawn + n_others + j], width)
                drawn += n_others
            _prefetch_row(outputs, sentence[min(centre + 1, length - 1)], width)
            if kind.window:
                _prefetch_row(inputs, sentence[min(centre + kind.window + 1, length - 1)], width)

            if averaged is None:
                window_step(inputs, rows, n_rows, outputs, scratch, objective, rate, width)
            else:
                mean_step(inputs, n_rows, outputs, scratch, objective, rate, width)
            if n_windows % LOSS_EVERY == 0:
                n_inputs = n_rows if averaged is None else 1
                loss += window_loss(scratch, n_inputs, objective)
                n_predictions += n_inputs
            n_windows += 1
            if log.filled[0] < len(log.centres):
                _record(log, centre, n_rows, rate, scratch, inputs, outputs)
    return loss, n_predictions


@for_kernels_only
@inlined
def _prefetch_row(matrix: Array, row: int, width: Width) -> None:
    """A large vocabulary's rows are not in the cache, so the next window's are sent for early."""
    for line in range(len(width)):
        prefetch(matrix, 16 * (len(width) * np.int64(row) + line))


@for_kernels_only
@borrowing
def _record(
    log: Log, centre: int, n_rows: int, rate: float, scratch: Scratch, inputs: Array, outputs: Array
) -> None:
    at = log.filled[0]
    log.filled[0], log.centres[at], log.rates[at] = at + 1, centre, rate
    for i in range(len(scratch.rows)):
        log.rows[at, i] = np.int64(scratch.rows[i]) if i < n_rows else -1
    for j in range(len(scratch.targets)):
        log.targets[at, j] = scratch.targets[j]
    for pair in range(len(scratch.scores)):
        log.scores[at, pair], log.errors[at, pair] = scratch.scores[pair], scratch.errors[pair]
    for d in range(len(inputs)):
        log.inputs[at, d] = inputs[d]
    for d in range(len(outputs)):
        log.outputs[at, d] = outputs[d]
