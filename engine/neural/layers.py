"""Weights, and the layer that every network here has."""

import numpy as np

from engine.errors import check_choice
from engine.kernel import Array
from engine.neural.graph import Node

INITIALISATIONS = {"glorot": 1, "zeros": 0, "large": 20}  # times Glorot and Bengio's range


def first_weights(
    generator: np.random.Generator,
    fan_in: int,
    fan_out: int,
    kind: str = "glorot",
    activation: str = "",
) -> Array:
    """Uniform in ±√(6 / (fan-in + fan-out)), and four times that before a sigmoid."""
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
        return node @ node.graph.variable("W", weights) + node.graph.variable(
            "b", np.zeros(weights.shape[1])
        )
