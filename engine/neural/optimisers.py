"""Rules that turn gradients into changes of the variables."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine.errors import check_choice, check_number
from engine.kernel import Array, borrowing
from engine.neural.graph import Node
from engine.neural.sparse import Gradient, Rows, dense

_ONE_ROW = np.zeros(1, np.int64)


@dataclass
class Optimiser:
    rate: float
    state: dict[Node, Array] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        check_number("learning_rate", self.rate)

    def update(self, node: Node, value: Array, gradient: Gradient, step: int) -> None:
        """Change `value` in place. `step` counts from 1."""
        raise NotImplementedError

    def _memory(self, node: Node, value: Array, count: int = 1) -> Array:
        if node not in self.state:
            self.state[node] = np.zeros((count, *value.shape), value.dtype)
        return self.state[node]


class SGD(Optimiser):
    """θ ← θ - rate × g. Of a table it touches only the rows in the batch."""

    def update(self, node: Node, value: Array, gradient: Gradient, step: int) -> None:
        rows, values = _as_rows(gradient)
        _descend(value.reshape(-1, values.shape[1]), rows, values, value.dtype.type(self.rate))


@dataclass
class Momentum(Optimiser):
    """v ← momentum × v + g, and θ ← θ - rate × v."""

    momentum: float = 0.9

    def update(self, node: Node, value: Array, gradient: Gradient, step: int) -> None:
        velocity = self._memory(node, value)[0, ...]
        velocity *= self.momentum
        velocity += dense(gradient)
        value -= self.rate * velocity


class AdaGrad(Optimiser):
    """θ ← θ - rate × g / √(Σ g² so far). Of a table it touches only the rows in the batch."""

    def update(self, node: Node, value: Array, gradient: Gradient, step: int) -> None:
        rows, values = _as_rows(gradient)
        shape, rate = (-1, values.shape[1]), value.dtype.type(self.rate)
        _adagrad(value.reshape(shape), self._memory(node, value).reshape(shape), rows, values, rate)

    def rates(self, node: Node) -> Array:
        """What each element's gradient is now multiplied by; infinite if it has had none."""
        with np.errstate(divide="ignore"):
            return self.rate / np.sqrt(self.state[node][0])


class Adam(Optimiser):
    """The running mean of g over the root of that of g² (Kingma and Ba 2015)."""

    def update(self, node: Node, value: Array, gradient: Gradient, step: int) -> None:
        means, squares = self._memory(node, value, 2).reshape(2, -1)
        scales = np.array([self.rate / (1 - 0.9**step), (1 - 0.999**step) ** -0.5], value.dtype)
        _adam(value.reshape(-1), means, squares, dense(gradient).ravel(), *scales)


@dataclass
class LineSearch:
    """One of SciPy's methods, "L-BFGS-B" or "CG". They choose their own steps, and need a fixed loss."""

    method: str
    rate = np.nan

    def __post_init__(self) -> None:
        check_choice("method", self.method, ("L-BFGS-B", "CG"))


# Each with its usual rate, or its method.
OPTIMISERS: dict[str, tuple[Any, Any]] = {
    "sgd": (SGD, 0.15),
    "momentum": (Momentum, 0.05),
    "adagrad": (AdaGrad, 0.05),
    "adam": (Adam, 0.003),
    "l-bfgs": (LineSearch, "L-BFGS-B"),
    "cg": (LineSearch, "CG"),
}


def new_optimiser(name: str, rate: float | None = None) -> Optimiser | LineSearch:
    kind, usual = OPTIMISERS[name]
    return kind(usual if rate is None or kind is LineSearch else rate)


def _as_rows(gradient: Gradient) -> tuple[Array, Array]:
    """A dense gradient counts as one long row."""
    if isinstance(gradient, Rows):
        return gradient.numbers, gradient.values
    return _ONE_ROW, np.ascontiguousarray(gradient).reshape(1, -1)


@borrowing
def _descend(value: Array, rows: Array, gradient: Array, rate: float) -> None:
    for i in range(len(rows)):
        row = rows[i]
        for d in range(gradient.shape[1]):
            value[row, d] -= rate * gradient[i, d]


@borrowing
def _adagrad(value: Array, squares: Array, rows: Array, gradient: Array, rate: float) -> None:
    tiny = value.dtype.type(1e-10)
    for i in range(len(rows)):
        row = rows[i]
        for d in range(gradient.shape[1]):
            squares[row, d] += gradient[i, d] * gradient[i, d]
            value[row, d] -= rate * gradient[i, d] / (np.sqrt(squares[row, d]) + tiny)


@borrowing
def _adam(
    value: Array, means: Array, squares: Array, gradient: Array, rate: float, unbias: float
) -> None:
    number = value.dtype.type
    for d in range(len(value)):
        means[d] += number(0.1) * (gradient[d] - means[d])
        # Left to decay, the means of unused rows would become subnormal, which is very slow.
        means[d] = means[d] if abs(means[d]) > number(1e-20) else number(0)
        squares[d] += number(0.001) * (gradient[d] * gradient[d] - squares[d])
        value[d] -= rate * means[d] / (np.sqrt(squares[d]) * unbias + number(1e-8))
