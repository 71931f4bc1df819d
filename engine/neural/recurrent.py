"""A whole recurrent layer as one node, and backpropagation through time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.kernel import Array, borrowing, for_kernels_only, inlined
from engine.neural import cells
from engine.neural.graph import Call, Operation
from engine.neural.operations import unbroadcast
from engine.neural.products import multiply, packed, room_for

# Each cell's gates, in the order of their blocks of weights.
CELLS = {
    "rnn": ("new",),
    "irnn": ("new",),
    "gru": ("reset", "update", "new"),
    "lstm": ("input", "forget", "output", "new"),
}
RNN, IRNN, GRU, LSTM = range(4)


@dataclass
class Recurrent(Operation):
    """Its inputs are Wx + b for all steps, U, the first states, and each sequence's length.

    Past a sequence's end its state stands still. `call.saved` holds the gates.
    """

    cell: str
    reverse: bool = False
    symbol, rules = "recurrent", ("backpropagation through time",)
    fitting = "It needs steps × batch × (gates × size), size × (gates × size), the states and the lengths."

    def forward(self, call: Call, *inputs: Array) -> Array:
        drive, weights = inputs[:2]
        (n_steps, batch, width), size = drive.shape, len(weights)
        if not weights.shape[1] == width == size * len(CELLS[self.cell]):
            raise ValueError
        first, lengths = self._starts(inputs)
        states, strips = np.empty((len(first), n_steps, batch, size), drive.dtype), packed(weights)
        call.saved = np.empty((n_steps, batch, 4 * size * (width > size)), drive.dtype)
        _forward(
            list(CELLS).index(self.cell),
            self.reverse,
            np.ascontiguousarray(drive),
            strips,
            first,
            lengths,
            states,
            call.saved,
            room_for(batch, strips),
        )
        return states

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        drive, weights = inputs[:2]
        first, lengths = self._starts(inputs)
        states, strips = call.value, packed(weights.T)
        by_drive, by_first = np.empty(drive.shape, drive.dtype), np.zeros_like(first)
        by_product = np.empty_like(by_drive) if self.cell == "gru" else by_drive
        _backward(
            list(CELLS).index(self.cell),
            self.reverse,
            strips,
            first,
            lengths,
            states,
            call.saved,
            np.ascontiguousarray(gradient),
            by_drive,
            by_product,
            by_first,
            room_for(drive.shape[1], strips),
        )
        by_weights = None
        if call.wanted[1] and len(drive):
            if self.reverse:
                before, after, start = states[0, 1:], by_product[:-1], -1
            else:
                before, after, start = states[0, :-1], by_product[1:], 0
            by_weights = before.reshape(-1, len(weights)).T @ after.reshape(-1, drive.shape[2])
            by_weights += first[0].T @ by_product[start]
        return (
            by_drive,
            by_weights,
            unbroadcast(by_first, inputs[2].shape) if call.wanted[2] else None,
        )

    def _starts(self, inputs: Sequence[Array]) -> tuple[Array, Array]:
        drive, weights, state, length = inputs
        first = np.empty((1 + (self.cell == "lstm"), drive.shape[1], len(weights)), drive.dtype)
        lengths = np.empty(drive.shape[1], np.int64)
        first[:], lengths[:] = state, length
        return first, lengths


@borrowing
def _forward(
    cell: int,
    reverse: bool,
    drive: Array,
    strips: Array,
    first: Array,
    lengths: Array,
    states: Array,
    gates: Array,
    product: Array,
) -> None:
    h, c = first[0], first[-1]
    for step in range(len(drive)):
        t = len(drive) - 1 - step if reverse else step
        multiply(h, strips, product)
        for b in range(len(lengths)):
            x, u, new_h, new_c = drive[t, b], product[b], states[0, t, b], states[-1, t, b]
            if t >= lengths[b]:
                for j in range(len(new_h)):
                    new_h[j], new_c[j] = h[b, j], c[b, j]
            elif cell == LSTM:
                cells.lstm_step(x, u, c[b], gates[t, b], new_c, new_h)
            elif cell == GRU:
                cells.gru_step(x, u, h[b], gates[t, b], new_h)
            else:
                cells.plain_step(x, u, new_h, cell == IRNN)
        h, c = states[0, t], states[-1, t]


@borrowing
def _backward(
    cell: int,
    reverse: bool,
    strips: Array,
    first: Array,
    lengths: Array,
    states: Array,
    gates: Array,
    by_states: Array,
    by_drive: Array,
    by_product: Array,
    carried: Array,
    product: Array,
) -> None:
    """`carried` is the gradient of the states, and ends as that of the first ones."""
    n_steps = len(by_drive)
    for step in range(n_steps - 1, -1, -1):
        t = n_steps - 1 - step if reverse else step
        before = t + 1 if reverse else t - 1
        h, c = (states[0, before], states[-1, before]) if step else (first[0], first[-1])
        for b in range(len(lengths)):
            dh, dx, du = carried[0, b], by_drive[t, b], by_product[t, b]
            for part in range(len(carried)):
                _add(carried[part, b], by_states[part, t, b])
            if t >= lengths[b]:
                for j in range(len(dx)):
                    dx[j] = du[j] = 0
            elif cell == LSTM:
                cells.lstm_back(c[b], states[1, t, b], gates[t, b], dh, carried[1, b], dx)
            elif cell == GRU:
                cells.gru_back(h[b], gates[t, b], dh, dx, du)
            else:
                cells.plain_back(states[0, t, b], dh, dx, cell == IRNN)
        multiply(by_product[t], strips, product)
        for b in range(len(lengths)):
            _add(carried[0, b], product[b])


@for_kernels_only
@inlined
def _add(total: Array, more: Array) -> None:
    for j in range(len(total)):
        total[j] += more[j]
