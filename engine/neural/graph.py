"""A computation graph: it says what to compute, and holds no results. A `Session` runs it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from engine.display import brief
from engine.errors import InputError
from engine.kernel import Array


class GraphError(InputError):
    """A mistake in building or running a graph. `node` is where it is."""

    def __init__(self, message: str, node: "Node | None" = None) -> None:
        super().__init__(message)
        self.node = node


@dataclass(slots=True)
class Call:
    """One use of an operation: what the forward pass leaves for the backward one."""

    inputs: list[Array]
    generator: np.random.Generator | None  # None outside training
    value: Any = None
    saved: Any = None
    wanted: Sequence[bool] = ()  # which inputs need a gradient


class Operation:
    symbol: ClassVar[str]
    rules: ClassVar[tuple[str, ...]]  # in words: each input's gradient, from g, a, b and y
    indices: ClassVar[tuple[int, ...]] = ()  # which of its inputs are whole numbers
    n_inputs: ClassVar[int | None] = None  # None for any number
    fitting: ClassVar[str] = ""  # what it asks of its inputs' shapes

    def __repr__(self) -> str:
        return f"<function {self.symbol} of nodes>"

    def forward(self, call: Call, *inputs: Array) -> Array:
        raise NotImplementedError

    def backward(self, call: Call, gradient: Array, *inputs: Array) -> Sequence[Any]:
        """The gradient for each input. One that is not wanted may be None."""
        raise NotImplementedError

    def __call__(self, *inputs: "Node | ArrayLike") -> "Node":
        if self.n_inputs not in (None, len(inputs)):
            raise GraphError(
                f"{self.symbol} was given {len(inputs)} inputs, and takes {self.n_inputs}."
            )
        graphs = {each.graph for each in inputs if isinstance(each, Node)}
        if len(graphs) != 1:
            raise GraphError(f"{self.symbol} needs at least one node, and all from one graph.")
        (graph,) = graphs
        nodes = [each if isinstance(each, Node) else graph.constant(each) for each in inputs]
        for node in (nodes[place] for place in self.indices if not nodes[place].integer):
            if node.kind != "constant" or (node.value % 1).any():
                raise GraphError(
                    f"{self.symbol} needs whole numbers for {node.path}: a list, or "
                    "a placeholder with integer=True.",
                    node,
                )
            node.value, node.integer = node.value.astype(np.int64), True
        return graph.add("operation", self.symbol, operation=self, inputs=tuple(nodes))


def _operator(name: str, reflected: bool = False) -> Any:
    def build(*operands: Any) -> "Node":
        from engine.neural import operations  # it imports this module

        return getattr(operations, name)(*(reversed(operands) if reflected else operands))

    return build


@dataclass(eq=False, repr=False)
class Node:
    """A value in a graph, which a `Session` computes. Arithmetic on nodes makes new nodes.

    `kind` is "constant", "placeholder", "variable" or "operation".
    """

    graph: "Graph"
    number: int
    kind: str
    name: str
    scope: str
    operation: Any = None
    inputs: tuple["Node", ...] = ()
    value: Any = None  # a constant's, or a variable's first
    shape: tuple[int | None, ...] | None = None  # a placeholder's, with None for any length
    integer: bool = False

    __array_ufunc__ = None  # so that `array @ node` builds a node
    __add__, __radd__ = _operator("add"), _operator("add", True)
    __sub__, __rsub__ = _operator("subtract"), _operator("subtract", True)
    __mul__, __rmul__ = _operator("multiply"), _operator("multiply", True)
    __truediv__, __rtruediv__ = _operator("divide"), _operator("divide", True)
    __matmul__, __rmatmul__ = _operator("matmul"), _operator("matmul", True)
    __pow__, __rpow__ = _operator("power"), _operator("power", True)
    __neg__ = _operator("negate")

    @property
    def path(self) -> str:
        """Its name, after those of its scopes."""
        return f"{self.scope}/{self.name}" if self.scope else self.name

    def named(self, name: str) -> "Node":
        """Rename this node, and return it."""
        self.name = name
        return self

    def __repr__(self) -> str:
        return f"<{self.kind} {self.path}>"


class Graph:
    """Says what to compute, in numbers of `dtype`. It holds no results: a `Session` runs it.

    `nodes` are in the order in which they were made, so that each comes after its inputs.
    `variables` has the variables by their path.
    """

    def __init__(self, dtype: type = np.float64) -> None:
        self.dtype, self.nodes = dtype, list[Node]()
        self.variables: dict[str, Node] = {}
        self._scope, self._reuse = "", False

    def __repr__(self) -> str:
        return brief(self, "nodes", "variables")

    def constant(self, value: ArrayLike, name: str = "") -> Node:
        """A value that never changes. Numbers and arrays beside a node become one by themselves."""
        array = self.as_array(value, "A constant")
        return self.add(
            "constant", name or (f"{array:g}" if array.ndim == 0 else "constant"), value=array
        )

    def placeholder(
        self, name: str, shape: Sequence[int | None] | None = None, *, integer: bool = False
    ) -> Node:
        """A value that is fed at each run. An `integer` one holds indices, and has no gradient.

        A `shape`, such as (None, 3) for any number of rows, is checked against what is fed.
        """
        if not isinstance(shape, Sequence | None):
            raise GraphError(f"A shape lists the length of each axis, such as ({shape!r},).")
        return self.add(
            "placeholder", name, shape=None if shape is None else tuple(shape), integer=integer
        )

    def variable(self, name: str, value: ArrayLike | None = None) -> Node:
        """A value that training changes. In a scope with `reuse`, the one made before under this name."""
        path = f"{self._scope}/{name}" if self._scope else name
        if self._reuse and path not in self.variables:
            raise GraphError(
                f"There is no variable {path} to reuse. Make it first, in a scope without reuse."
            )
        if self._reuse:
            return self.variables[path]
        if path in self.variables:
            raise GraphError(
                f"A variable named {path} exists already. To share its weights, ask for it in the same "
                "scope with reuse=True. For separate weights, use another name or scope.",
                self.variables[path],
            )
        if value is None:
            raise GraphError(f"The new variable {path} needs a first value.")
        self.variables[path] = self.add("variable", name, value=self.as_array(value, path))
        return self.variables[path]

    @contextmanager
    def scope(self, name: str, reuse: bool = False) -> Iterator[None]:
        """Names inside get this prefix. Inner scopes inherit `reuse`."""
        outer = self._scope, self._reuse
        self._scope, self._reuse = f"{self._scope}/{name}".strip("/"), reuse or self._reuse
        try:
            yield
        finally:
            self._scope, self._reuse = outer

    def add(self, kind: str, name: str, **fields: Any) -> Node:
        """Append a node as it is. Operations call this."""
        self.nodes.append(Node(self, len(self.nodes), kind, name, self._scope, **fields))
        return self.nodes[-1]

    def as_array(self, value: ArrayLike, owner: str) -> Array:
        """`value` in the graph's `dtype`. An error calls it `owner`."""
        try:
            return np.asarray(value, self.dtype, order="C")
        except (ValueError, TypeError, OverflowError) as error:
            raise GraphError(
                f"{owner} must be a number, or lists of numbers of equal lengths."
            ) from error


def shape_text(shape: Sequence[int | None]) -> str:
    """
    >>> shape_text(()), shape_text((3,)), shape_text((None, 2))
    ('scalar', '3', 'any×2')
    """
    return "×".join("any" if size is None else str(size) for size in shape) or "scalar"
