"""Weights, and the layers that networks are made of."""

from typing import NamedTuple

import numpy as np

from engine.errors import check_choice
from engine.kernel import Array
from engine.neural.graph import Node
from engine.neural.operations import Part, lookup
from engine.neural.recurrent import CELLS, Recurrent

INITIALISATIONS = {"glorot": 1, "zeros": 0, "large": 20}  # times Glorot and Bengio's range


def first_weights(
    generator: np.random.Generator,
    fan_in: int,
    fan_out: int,
    kind: str = "glorot",
    activation: str = "",
) -> Array:
    """A fan-in × fan-out matrix, uniform in ±√(6 / (fan-in + fan-out)), or 4 times that for a sigmoid.

    That is the `kind` "glorot"; "large" is 20 times as wide, and "zeros" is all 0.
    """
    check_choice("initialisation", kind, INITIALISATIONS)
    reach = (
        INITIALISATIONS[kind]
        * (4 if activation == "sigmoid" else 1)
        * (6 / (fan_in + fan_out)) ** 0.5
    )
    return generator.uniform(-reach, reach, (fan_in, fan_out))


def affine(node: Node, name: str, weights: Array) -> Node:
    """node @ W + b, in a scope of this name."""
    with node.graph.scope(name):
        product = node @ node.graph.variable("W", weights)
        return product + node.graph.variable("b", np.zeros(weights.shape[1]))


class RecurrentLayer(NamedTuple):
    drive: Node  # Wx + b for every gate: steps × batch × (gates × size)
    weights: Node  # from the previous state
    states: Node  # h, and an LSTM's c: 1 or 2 × steps × batch × size
    outputs: Node  # h
    last: Node  # the states after each sequence's end: 1 or 2 × batch × size


def recurrent_layer(
    inputs: Node,
    name: str,
    cell: str,
    sizes: tuple[int, int],
    generator: np.random.Generator,
    *,
    rows: Node | None = None,
    state: Node | None = None,
    lengths: Node | None = None,
    reverse: bool = False,
    extra: Node | None = None,
    scale: float = 1,
    keep_bias: float = 1,
) -> RecurrentLayer:
    """Add a layer of "rnn", "irnn", "gru" or "lstm" cells. The result has `outputs` and `last`.

    `inputs` is steps × batch × sizes[0], and the state has sizes[1] units.

    - `state`: the first state, by default zeros. `lengths`: of each sequence, if they are padded.
    - `reverse`: read from the last step to the first.
    - `rows`: the inputs are a small table, to be read at these indices. It is multiplied first, which
      is less work.
    - `extra`: added to Wx + b.
    - `scale`: of the first recurrent weights, which are a random rotation, or an IRNN's identity.
    - `keep_bias`: the first bias of the gate that keeps the state.
    """
    check_choice("cell", cell, CELLS)
    graph, gates = inputs.graph, CELLS[cell]
    fan_in, size = sizes
    blocks = [
        np.eye(size) if cell == "irnn" else np.linalg.qr(generator.normal(size=(size, size)))[0]
        for _ in gates
    ]
    first = np.hstack([first_weights(generator, fan_in, size) for _ in gates])
    if cell == "irnn":
        first *= 0.1
    with graph.scope(name):
        bias = graph.variable(
            "bias", np.repeat([keep_bias * (gate in ("forget", "update")) for gate in gates], size)
        )
        drive = inputs @ graph.variable("input weights", first) + bias
        drive = drive if rows is None else lookup(drive, rows)
        drive = drive if extra is None else drive + extra
        weights = graph.variable("recurrent weights", scale * np.hstack(blocks))
        states = Recurrent(cell, reverse)(drive, weights, state or 0, lengths or 2**24)
        return RecurrentLayer(
            drive, weights, states, Part(0)(states), Part(np.s_[:, 0 if reverse else -1])(states)
        )
