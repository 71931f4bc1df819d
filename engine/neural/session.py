"""Runs a graph forwards, and backwards for gradients (reverse-mode differentiation)."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.display import brief
from engine.kernel import Array, Seed, new_generator
from engine.neural.graph import Call, Graph, GraphError, Node, shape_text
from engine.neural.sparse import Gradient, added, dense

Feed = Mapping[Node, ArrayLike]
BackwardRule = Callable[..., Sequence[Any]]


@dataclass
class Trace:
    """One pass in each direction. `flows[node, i]` is what `node` sent back to its i-th input."""

    values: dict[Node, Array] = field(default_factory=dict)
    calls: dict[Node, Call] = field(default_factory=dict)
    gradients: dict[Node, Gradient] = field(default_factory=dict)
    flows: dict[tuple[Node, int], Gradient] = field(default_factory=dict)


class Session:
    """Holds the variables' values. Nothing else is kept from one run to the next.

    Call `initialise` first. A feed is a dict from placeholders to their values.
    `random_state` seeds dropout, which acts only in a run with `training`.

    `rules` replaces the backward rule of the operations with these symbols: for planting a bug.
    `largest` limits the elements of any computed value.

    >>> graph = Graph()
    >>> x, w = graph.placeholder("x"), graph.variable("w", 3.0)
    >>> value, (slope,) = Session(graph).initialise().gradients((w * x) ** 2, [w], {x: 2.0})
    >>> float(value), float(slope)
    (36.0, 24.0)
    """

    def __init__(
        self,
        graph: Graph,
        random_state: Seed = None,
        rules: Mapping[str, BackwardRule] | None = None,
        largest: int | None = None,
    ) -> None:
        self.graph, self.rules, self.largest = graph, dict(rules or {}), largest
        self.values: dict[Node, Array] = {}
        self.generator = new_generator(random_state)
        self._plans: dict[tuple[Node, ...], list[Node]] = {}

    def __repr__(self) -> str:
        return brief(self, "graph")

    def initialise(self) -> "Session":
        """Give every variable its first value."""
        self.values = {node: node.value.copy() for node in self.graph.variables.values()}
        return self

    def run(
        self, fetch: Node | Sequence[Node], feed: Feed | None = None, *, training: bool = False
    ) -> Any:
        """The value of a node, or a list for several. Only what they need is computed."""
        fetches = (fetch,) if isinstance(fetch, Node) else tuple(fetch)
        values = self.forward(fetches, feed, training=training).values
        found = [
            values[node] if node.kind == "operation" else values[node].copy() for node in fetches
        ]
        return found[0] if isinstance(fetch, Node) else found

    def gradients(
        self, loss: Node, of: Sequence[Node], feed: Feed | None = None, *, training: bool = False
    ) -> tuple[Array, list[Array]]:
        """The loss, and its gradient for each node in `of`."""
        if isinstance(of, Node):
            raise GraphError("Gradients are of a list of nodes, even if it has only one.", of)
        trace = self.trace(loss, of, feed, training=training)
        zero = {node: self.values.get(node, trace.values.get(node, 0.0)) for node in of}
        found = [
            np.array(dense(trace.gradients.get(node, np.zeros_like(zero[node])))) for node in of
        ]
        return trace.values[loss], found

    def needed(self, fetches: tuple[Node, ...]) -> list[Node]:
        """The fetches and all that they depend on, inputs first."""
        if fetches not in self._plans:
            if not all(isinstance(node, Node) for node in fetches):
                raise GraphError("A session fetches nodes, not names or numbers.")
            if any(node.graph is not self.graph for node in fetches):
                raise GraphError("That node belongs to another graph than this session's.")
            found, waiting = set(fetches), list(fetches)
            while waiting:  # a loop, since recursion would limit the depth
                fresh = set(waiting.pop().inputs) - found
                found |= fresh
                waiting += fresh
            self._plans[fetches] = sorted(found, key=lambda node: node.number)
        return self._plans[fetches]

    def forward(
        self, fetches: tuple[Node, ...], feed: Feed | None, *, training: bool = False
    ) -> Trace:
        """The forward pass alone, with the value of every node on the way."""
        trace, generator = Trace(), self.generator if training else None
        values = trace.values
        with np.errstate(all="ignore"):  # whoever reads a value decides what infinity means
            for node in self.needed(fetches):
                if node.operation is None:
                    values[node] = self._leaf(node, feed or {})
                    continue
                call = trace.calls[node] = Call([values[each] for each in node.inputs], generator)
                try:
                    values[node] = call.value = node.operation.forward(call, *call.inputs)
                except (ValueError, IndexError) as error:
                    raise GraphError(_misfit(node, call.inputs), node) from error
                if self.largest and np.size(call.value) > self.largest:
                    raise GraphError(f"{node.path} would hold over {self.largest:,} numbers.", node)
        return trace

    def trace(
        self,
        loss: Node,
        of: Sequence[Node] | None = None,
        feed: Feed | None = None,
        *,
        training: bool = False,
    ) -> Trace:
        """Both passes. Gradients go back as far as the nodes in `of`; by default, to every input."""
        trace, plan = self.forward((loss,), feed, training=training), self.needed((loss,))
        if np.size(trace.values[loss]) != 1:
            raise GraphError(
                f"A gradient is of one number, and {loss.path} has the shape "
                f"{shape_text(np.shape(trace.values[loss]))}. Take its sum or its mean.",
                loss,
            )
        wanted = (
            {n for n in plan if n.kind != "constant" and not n.integer} if of is None else set(of)
        )
        for node in plan:
            if not wanted.isdisjoint(node.inputs):
                wanted.add(node)
        gradients = trace.gradients
        gradients[loss] = np.ones_like(trace.values[loss])
        with np.errstate(all="ignore"):
            for node in reversed(plan):
                if node.operation is None or node not in gradients:
                    continue
                call = trace.calls[node]
                call.wanted = [each in wanted for each in node.inputs]
                backward = self.rules.get(node.operation.symbol, node.operation.backward)
                for place, flow in enumerate(backward(call, dense(gradients[node]), *call.inputs)):
                    if call.wanted[place] and flow is not None:
                        source = node.inputs[place]
                        trace.flows[node, place] = flow
                        gradients[source] = (
                            added(gradients[source], flow) if source in gradients else flow
                        )
        return trace

    def _leaf(self, node: Node, feed: Feed) -> Array:
        if node.kind == "constant":
            return node.value
        if node.kind == "variable":
            if node not in self.values:
                raise GraphError(
                    f"The variable {node.path} has no value yet. The graph only says how it starts; "
                    "a session holds the values, once you call its initialise().",
                    node,
                )
            return self.values[node]
        if node not in feed and node.name in feed:
            raise GraphError(
                f"A feed's keys are placeholders, not names such as {node.name!r}.", node
            )
        if node not in feed:
            raise GraphError(
                f"The placeholder {node.path} was not fed. It stands for data that comes at run time, "
                "so every run that needs it must give it a value.",
                node,
            )
        given = feed[node]
        value = _as_indices(given, node) if node.integer else self.graph.as_array(given, node.path)
        if node.shape is not None and (
            len(node.shape) != value.ndim
            or any(
                size not in (None, given)
                for size, given in zip(node.shape, value.shape, strict=True)
            )
        ):
            raise GraphError(
                f"The placeholder {node.path} has the shape {shape_text(node.shape)}, "
                f"and was fed {shape_text(value.shape)}.",
                node,
            )
        return value


def _as_indices(given: ArrayLike, node: Node) -> Array:
    with suppress(ValueError):  # rows of unequal lengths
        value = np.asarray(given)
        if value.dtype.kind in "biu" or (value.dtype.kind == "f" and not (value % 1).any()):
            return np.asarray(value, np.int64, order="C")
    raise GraphError(f"{node.path} must be fed whole numbers, in lists of equal lengths.", node)


def _misfit(node: Node, inputs: list[Array]) -> str:
    shapes = (
        f"{each.path} ({shape_text(np.shape(value))})"
        for each, value in zip(node.inputs, inputs, strict=True)
    )
    return (
        f"The shapes do not fit: {node.operation.symbol} was given "
        f"{' and '.join(shapes)}. {node.operation.fitting}"
    ).strip()
