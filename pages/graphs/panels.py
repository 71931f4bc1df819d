"""The arithmetic of one node in either direction, and the same graph as Python."""

from typing import NamedTuple

import numpy as np

from engine.kernel import Array
from engine.neural import Node
from engine.neural.graph import shape_text
from engine.neural.operations import Elementwise
from engine.neural.session import Trace
from engine.neural.sparse import dense
from pages.graphs.runs import PREAMBLE, Pass
from ui import markup, theme
from ui.escape import for_html

FORWARD, BACKWARD = theme.BLUE, theme.HOT
MOST_ROWS, MOST_COLUMNS = 3, 3


class Step(NamedTuple):
    label: str
    direction: str
    node: Node | None
    values: dict[Node, Array]
    gradients: dict[Node, Array]  # what has arrived so far


def gradient_of(trace: Trace, node: Node) -> Array:
    return dense(trace.gradients[node])


def flows_of(trace: Trace, node: Node) -> dict[int, tuple[Node, Array]]:
    """By place: each input that gets a gradient from this node, and that gradient."""
    return {
        place: (source, dense(trace.flows[node, place]))
        for place, source in enumerate(node.inputs)
        if (node, place) in trace.flows
    }


def written(value: float, digits: int = 3) -> str:
    return "undefined" if np.isnan(value) else markup.number(float(value) + 0.0, digits)


def step_panel(run: Pass, step: Step) -> str:
    trace, node = run.trace, step.node
    if trace is None or run.fetch is None:
        story = markup.title("The graph so far") + markup.text(
            "Nothing was computed. The message above says why."
        )
    elif node is not None:
        story = (
            _forward(trace, node, run.fetch)
            if step.direction == "forward"
            else _backward(trace, step, node)
        )
    elif step.direction == "done":
        rows = (
            f"∂{for_html(run.fetch.name)}/∂{for_html(leaf.path)} = {_shown(gradient, BACKWARD)}"
            for leaf, gradient in step.gradients.items()
            if not leaf.operation
        )
        story = markup.title(
            f"{for_html(run.fetch.name)} = {_shown(trace.values[run.fetch], FORWARD)}"
        ) + markup.formula(*rows, small=True)
        story += markup.note(
            f"{markup.coloured('Values', FORWARD)} go right and "
            f"{markup.coloured('gradients', BACKWARD)} come back. Click a node, or step."
        )
    elif step.direction == "fed":
        skipped = len(run.formula.graph.nodes) - len(trace.values)
        story = markup.title("A session starts") + markup.text(
            "Placeholders get their data, and variables their first values."
            + f" Pale nodes are not needed for {for_html(run.fetch.name)}, and will not run."
            * bool(skipped)
        )
    else:
        story = markup.title("Build first, compute later") + markup.text(
            "The graph says what depends on what. It holds no results."
        )
    focus = node or run.culprit
    marked = run.formula.lines.get(focus) if focus else None
    lines = "".join(
        f'<div class="{"marked" * (number == marked)}">{for_html(line)}</div>'
        for number, line in enumerate([*PREAMBLE, *run.code], -len(PREAMBLE))
    )
    return f'{story}{markup.title("The same in Python")}<div class="code">{lines}</div>'


def _forward(trace: Trace, node: Node, fetch: Node) -> str:
    def applied(parts: list[str]) -> str:
        symbol = node.operation.symbol
        return (
            f" {symbol} ".join(parts)
            if len(parts) == 2 and len(symbol) == 1
            else f"{symbol}({', '.join(parts)})"
        )

    inputs = [trace.values[each] for each in node.inputs]
    value = trace.values[node]
    shapes = applied([shape_text(np.shape(each)) for each in inputs])
    stretched = (
        isinstance(node.operation, Elementwise) and len({np.shape(each) for each in inputs}) > 1
    )
    return (
        markup.title(f"Forward: {for_html(node.path)}")
        + markup.formula(
            applied([_shown(each, theme.INK) for each in inputs]), f"= {_shown(value, FORWARD)}"
        )
        + markup.note(
            f"Shapes: {shapes} gives {shape_text(np.shape(value))}."
            + " The smaller input is broadcast: repeated to fit." * stretched
            + " Gradients are of one number, so take its sum or mean to go backwards."
            * (node is fetch and not trace.gradients)
        )
    )


def _backward(trace: Trace, step: Step, node: Node) -> str:
    operation = node.operation
    call = trace.calls[node]
    arriving = gradient_of(trace, node)
    g = markup.symbol(
        "g", "The gradient that arrives here: how much the result changes with this node.", BACKWARD
    )
    parts = [
        markup.title(f"Backward: {for_html(node.path)}"),
        markup.formula(f"{g} = {_shown(arriving, BACKWARD)}", small=True),
    ]
    for place, (source, flow) in flows_of(trace, node).items():
        rule, worked = operation.rules[min(place, len(operation.rules) - 1)], ""
        if isinstance(operation, Elementwise):
            with np.errstate(all="ignore"):
                slope = np.asarray(operation.slope(place, call.value, *call.inputs), float)
            summed = "Σ " * (np.shape(flow) != np.shape(arriving))
            rule = f"g × ({rule})"
            worked = f"{summed}{_shown(arriving, BACKWARD)} × {_shown(slope, theme.INK)} = "
        total = step.gradients[source]
        parts += [
            markup.text(f"To {'ab'[place]}, <b>{for_html(source.path)}</b>: {rule}"),
            markup.formula(worked + _shown(flow, BACKWARD), small=True),
            markup.note(f"It is used elsewhere too, so this adds up to {_shown(total, BACKWARD)}.")
            * (not np.array_equal(total, flow, equal_nan=True)),
        ]
    return "".join(parts) + markup.note("a and b are this node's inputs, and y its output.")


def _shown(value: Array, colour: str) -> str:
    if np.ndim(value) == 0:
        return markup.coloured(written(float(value)), colour)
    table = np.atleast_2d(value)
    cut = "<td>…</td>" * (table.shape[1] > MOST_COLUMNS)
    rows = [
        "".join(f"<td>{written(each, 2 if cut else 3)}</td>" for each in row[:MOST_COLUMNS]) + cut
        for row in table[:MOST_ROWS]
    ]
    rows += ["<td>⋮</td>"] * (len(table) > MOST_ROWS)
    return f'<table class="grid" style="color:{colour}">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'
