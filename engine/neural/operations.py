"""The operations, each with its derivative right under its forward rule.

In `rules`, a and b are the inputs, y is the output, and g is the gradient that arrives for y.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from engine.errors import check_number
from engine.kernel import Array
from engine.neural.graph import Call, Node, Operation
from engine.neural.sparse import Rows


class Elementwise(Operation):
    """Its inputs broadcast. `rules` are the local derivatives, by which g is multiplied."""

    fitting = (
        "It works element by element, so from the last axis back, the lengths must be equal or 1."
    )

    def slope(self, place: int, y: Array, *inputs: Array) -> Array | int:
        """The derivative of y by the input at this place."""
        raise NotImplementedError

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        flows: list[Array | None] = [None] * len(inputs)
        for place, given in enumerate(inputs):
            if call.wanted[place]:
                slope = self.slope(place, call.value, *inputs)
                flow = gradient if isinstance(slope, int) and slope == 1 else gradient * slope
                flows[place] = unbroadcast(flow, given.shape)
        return flows


def unbroadcast(gradient: Array, shape: tuple[int, ...]) -> Array:
    """A number that was used in many places gets the sum of their gradients."""
    if gradient.shape == shape:
        return gradient
    extra = gradient.ndim - len(shape)
    repeated = (*range(extra), *(extra + axis for axis, size in enumerate(shape) if size == 1))
    return np.asarray(gradient.sum(axis=repeated)).reshape(shape)


def _elementwise(name: str, symbol: str, value: Any, *slopes: tuple[str, Any]) -> Any:
    """`slopes` has, for each input, its derivative as text and as a function of y and the inputs."""
    members = {
        "symbol": symbol,
        "rules": tuple(text for text, _ in slopes),
        "n_inputs": len(slopes),
        "__doc__": f"The node {name}({', '.join('ab'[: len(slopes)])}), element by element.",
        "forward": lambda self, call, *inputs: value(*inputs),
        "slope": lambda self, place, y, *inputs: slopes[place][1](y, *inputs),
        "__reduce__": lambda self: name,  # pickled as this module's attribute
        "__module__": __name__,
    }
    return type(name, (Elementwise,), members)()


add = _elementwise("add", "+", np.add, ("1", lambda y, a, b: 1), ("1", lambda y, a, b: 1))
subtract = _elementwise(
    "subtract", "−", np.subtract, ("1", lambda y, a, b: 1), ("−1", lambda y, a, b: -1)
)
multiply = _elementwise(
    "multiply", "×", np.multiply, ("b", lambda y, a, b: b), ("a", lambda y, a, b: a)
)
divide = _elementwise(
    "divide", "÷", np.divide, ("1 / b", lambda y, a, b: 1 / b), ("−y / b", lambda y, a, b: -y / b)
)
power = _elementwise(
    "power",
    "^",
    np.power,
    ("b × a^(b − 1)", lambda y, a, b: b * a ** np.where(b == 0, 1, b - 1)),
    ("y × log a", lambda y, a, b: y * np.log(a)),
)
maximum = _elementwise(
    "maximum",
    "max",
    np.maximum,
    ("1 where a ≥ b, else 0", lambda y, a, b: a >= b),
    ("1 where b > a, else 0", lambda y, a, b: b > a),
)
negate = _elementwise("negate", "neg", np.negative, ("−1", lambda y, a: -1))
exp = _elementwise("exp", "exp", np.exp, ("y", lambda y, a: y))
log = _elementwise("log", "log", np.log, ("1 / a", lambda y, a: 1 / a))
absolute = _elementwise("absolute", "abs", np.abs, ("the sign of a", lambda y, a: np.sign(a)))
sigmoid = _elementwise("sigmoid", "σ", expit, ("y × (1 − y)", lambda y, a: y * (1 - y)))
tanh = _elementwise("tanh", "tanh", np.tanh, ("1 − y²", lambda y, a: 1 - y * y))
relu = _elementwise(
    "relu", "relu", lambda a: np.maximum(a, 0), ("1 where a > 0, else 0", lambda y, a: a > 0)
)
softplus = _elementwise(
    "softplus", "softplus", lambda a: np.logaddexp(0, a), ("σ(a)", lambda y, a: expit(a))
)
ACTIVATIONS = {"sigmoid": sigmoid, "tanh": tanh, "relu": relu}


class MatMul(Operation):
    """b is a vector or a matrix. a may have further axes in front, which count as more rows."""

    symbol, rules = "@", ("g @ bᵀ", "aᵀ @ g")
    n_inputs = 2
    fitting = "A matrix product needs the first one's last length to equal the second one's first."

    def forward(self, call: Call, *inputs: Array) -> Array:
        a, b = inputs
        if b.ndim > 2:
            raise ValueError
        return np.asarray(a.reshape(-1, a.shape[-1]) @ b).reshape(a.shape[:-1] + b.shape[1:])

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        a, b = inputs
        rows, columns = a.reshape(-1, len(b)), b.reshape(len(b), -1)
        gradient = gradient.reshape(len(rows), columns.shape[1])
        return (
            (gradient @ columns.T).reshape(a.shape) if call.wanted[0] else None,
            (rows.T @ gradient).reshape(b.shape) if call.wanted[1] else None,
        )


class Transpose(Operation):
    """transpose(a): the axes in reverse order."""

    symbol, rules = "transpose", ("gᵀ",)
    n_inputs = 1

    def forward(self, call: Call, *inputs: Array) -> Array:
        return inputs[0].T

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        return (gradient.T,)


class Total(Operation):
    """total(a): the sum of all elements."""

    symbol, rules = "sum", ("g, for every element",)
    n_inputs = 1

    def forward(self, call: Call, *inputs: Array) -> Array:
        return inputs[0].sum()

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        return (np.full_like(inputs[0], gradient),)


class Mean(Operation):
    """mean(a): the mean of all elements."""

    symbol, rules = "mean", ("g / n, for each of the n elements",)
    n_inputs = 1

    def forward(self, call: Call, *inputs: Array) -> Array:
        return inputs[0].mean()

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        return (np.full_like(inputs[0], gradient / inputs[0].size),)


class Softmax(Operation):
    """softmax(a), over the last axis."""

    symbol, rules = "softmax", ("y × (g − Σ g × y)",)
    n_inputs, fitting = 1, "It needs a vector or a matrix."

    def forward(self, call: Call, *inputs: Array) -> Array:
        powers = np.exp(inputs[0] - inputs[0].max(axis=-1, keepdims=True))
        return powers / powers.sum(axis=-1, keepdims=True)

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        return (call.value * (gradient - (gradient * call.value).sum(axis=-1, keepdims=True)),)


class Concatenate(Operation):
    """concatenate(a, b, …), along the last axis."""

    symbol, rules = "concat", ("its own part of g",)
    fitting = "All lengths but the last must be equal."

    def forward(self, call: Call, *inputs: Array) -> Array:
        return np.concatenate(inputs, axis=-1)

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        parts, first = [], 0
        for each in inputs:
            parts.append(gradient[..., first : first + each.shape[-1]])
            first += each.shape[-1]
        return parts


class Flatten(Operation):
    """flatten(a): the last two axes become one, as a window's vectors go end to end."""

    symbol, rules = "flatten", ("g, in the shape of a",)
    n_inputs = 1

    def forward(self, call: Call, *inputs: Array) -> Array:
        *front, rows, columns = inputs[0].shape
        return inputs[0].reshape(*front, rows * columns)

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        return (gradient.reshape(inputs[0].shape),)


class Lookup(Operation):
    """lookup(table, indices): those rows. Its gradient lists only them."""

    symbol, rules = "lookup", ("g, added to the rows that were used",)
    n_inputs, indices = 2, (1,)
    fitting = "The table must be a matrix, and every index one of its rows."

    def forward(self, call: Call, *inputs: Array) -> Array:
        table, indices = inputs
        if table.ndim != 2:
            raise ValueError
        return table.take(indices, axis=0)

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        table, indices = inputs
        return Rows.summed(indices.ravel(), gradient.reshape(-1, table.shape[1]), len(table)), None


class Pick(Operation):
    """pick(a, rows, columns): a[rows, columns]."""

    symbol, rules = "pick", ("g, added to the elements that were used",)
    n_inputs, indices = 3, (1, 2)

    def forward(self, call: Call, *inputs: Array) -> Array:
        return inputs[0][inputs[1:]]

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        flow = np.zeros_like(inputs[0])
        np.add.at(flow, inputs[1:], gradient)
        return (flow,)


@dataclass
class Part(Operation):
    """a[index], for an index of numbers and slices."""

    index: Any
    symbol, rules = "part", ("g in that part, and 0 elsewhere",)

    def forward(self, call: Call, *inputs: Array) -> Array:
        return inputs[0][self.index]

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        if gradient.size == inputs[0].size:
            return (gradient.reshape(inputs[0].shape),)
        flow = np.zeros(inputs[0].shape, gradient.dtype)
        flow[self.index] = gradient
        return (flow,)


@dataclass
class Dropout(Operation):
    """See `dropout`."""

    rate: float
    symbol, rules = "dropout", ("g, through the same mask",)

    def forward(self, call: Call, *inputs: Array) -> Array:
        (a,) = inputs
        if call.generator is None:
            return a
        kept = call.generator.random(a.shape, np.float32) >= self.rate
        call.saved = kept / a.dtype.type(1 - self.rate)
        return a * call.saved

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        return (gradient if call.saved is None else gradient * call.saved,)


def dropout(node: Node, rate: float) -> Node:
    """In training it zeroes this share of the node, and scales up the rest. Otherwise it does nothing."""
    check_number("dropout", rate, zero=True, below=1)
    return Dropout(rate)(node) if rate else node


matmul, transpose, total, mean, softmax = MatMul(), Transpose(), Total(), Mean(), Softmax()
concatenate, flatten, lookup, pick = Concatenate(), Flatten(), Lookup(), Pick()
