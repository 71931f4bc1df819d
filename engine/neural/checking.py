"""The gradient check: backpropagation against (J(θ + ε) - J(θ - ε)) / 2ε."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.errors import InputError, check_number
from engine.neural.graph import Node
from engine.neural.session import Feed, Session


class Checked(NamedTuple):
    """One parameter."""

    variable: Node
    place: tuple[int, ...]
    backpropagated: float
    above: float  # J(θ + ε)
    below: float
    epsilon: float

    @property
    def numerical(self) -> float:
        return (self.above - self.below) / (2 * self.epsilon)

    @property
    def error(self) -> float:
        """Relative to the larger of the two. Under 1e-6 that is mostly rounding, so it counts as 1e-6."""
        scale = max(abs(self.backpropagated), abs(self.numerical), 1e-6)
        return abs(self.backpropagated - self.numerical) / scale


def check_gradients(
    session: Session,
    loss: Node,
    feed: Feed | None = None,
    epsilon: float = 1e-4,
    parameters: Sequence[tuple[Node, tuple[int, ...]]] | None = None,
) -> list[Checked]:
    """Compare backpropagation with (J(θ + ε) - J(θ - ε)) / 2ε. Each result has the relative `error`.

    `parameters` are pairs of a variable and an index; by default, every one that the loss uses.
    """
    check_number("epsilon", epsilon)
    if np.dtype(session.graph.dtype) != np.float64:
        raise InputError(
            "A gradient check needs a float64 graph: in float32, rounding hides the errors."
        )
    variables = [node for node in session.needed((loss,)) if node.kind == "variable"]
    gradients = dict(zip(variables, session.gradients(loss, variables, feed)[1], strict=True))
    if not parameters:
        parameters = [(node, place) for node in variables for place in np.ndindex(node.value.shape)]
    checked = []
    for node, place in parameters:
        value = session.values[node]
        middle, losses = float(value[place]), []
        for nudge in (epsilon, -epsilon):
            value[place] = middle + nudge
            losses.append(session.run(loss, feed).item())
        value[place] = middle
        checked.append(
            Checked(node, place, float(gradients[node][place]), losses[0], losses[1], epsilon)
        )
    return checked
