"""A graph whose values fill in from the left, and whose gradients then come back from the right."""

import numpy as np

from engine.kernel import Array
from engine.neural import Node
from engine.neural.graph import shape_text
from pages.graphs import panels
from pages.graphs.layout import lay_out
from pages.graphs.panels import BACKWARD, FORWARD, Step
from pages.graphs.runs import Pass
from ui import figures, theme
from ui.escape import for_plot
from ui.scene import Scene
from ui.spacing import shortened

HEIGHT, ROW, COLUMN = 392, 94, 92  # pixels; the last two at the least
_SHAPES = {
    "placeholder": "square",
    "variable": "diamond",
    "constant": "square",
    "operation": "circle",
}


def graph_scene(run: Pass) -> Scene:
    nodes = run.formula.graph.nodes
    places, routes = lay_out(nodes)
    x, y = np.array([places[node] for node in nodes]).T
    reach = (
        max(abs(height) for route in [[*places.values()], *routes.values()] for _, height in route)
        + 0.55
    )
    scopes = for_plot(", ".join(dict.fromkeys(node.scope for node in nodes if node.scope)))
    key = (
        "□ placeholder or constant   ◇ variable   ○ operation"
        + f"   shaded: scope {scopes}" * bool(scopes)
    )
    layout = figures.figure(
        max(HEIGHT, int(2 * reach * ROW)),
        xaxis=figures.bare_axis((-0.55, x.max() + 0.55)),
        yaxis=figures.bare_axis((max(reach, 1.3) + 0.1, -max(reach, 1.3) + 0.1)),
        annotations=[figures.key(key, 1, 1.02, theme.MUTED)],
    )
    scene = Scene(
        layout, "A computation graph", step_ms=1100, min_width=int(COLUMN * (x.max() + 1.1))
    )
    steps = _steps(run)
    unit = 2 * max(reach, 1.3) / (layout["layout"]["height"] - 16)

    def edges(of: list[Node]) -> Array:
        lines = [[*route, (np.nan, np.nan)] for (node, _), route in routes.items() if node in of]
        return np.array([point for line in lines for point in line]).reshape(-1, 2)

    scene.add_moving(figures.line(theme.FAINT, 2), [edges(nodes)] * len(steps))
    for colour, direction in ((FORWARD, "forward"), (BACKWARD, "backward")):
        active = [
            edges([step.node] if step.node and step.direction == direction else [])
            for step in steps
        ]
        scene.add_moving(figures.line(colour, 4.5), active)
    idle = [run.trace is not None and node not in run.trace.values for node in nodes]
    marker = {
        "symbol": [_SHAPES[node.kind] for node in nodes],
        "size": [{"constant": 30, "variable": 40}.get(node.kind, 42) for node in nodes],
        "color": [
            theme.HOT if node is run.culprit else theme.FAINT if node.scope else theme.PAPER
            for node in nodes
        ],
        "line": {"color": [theme.FAINT if unused else theme.INK for unused in idle], "width": 1.5},
        "opacity": 1,
    }
    inside = [for_plot(shortened(n.operation.symbol if n.operation else n.name, 7)) for n in nodes]
    boxes = figures.words(
        x=x, y=y, text=[f"<b>{text}</b>" for text in inside], mode="markers+text", marker=marker
    )
    boxes["textfont"] = {
        "size": [17 if len(text) < 4 else 12 for text in inside],
        "color": [theme.MUTED if unused else theme.INK for unused in idle],
    }
    shown_at = {step.node: number for number, step in reversed(list(enumerate(steps)))}
    scene.add(
        boxes
        | {
            "customdata": [shown_at.get(node, len(steps) - 1) for node in nodes],
            "meta": {"sets": "step", "reach": 24},
            "hoverinfo": "none",
        }
    )
    named = [bool(node.operation) and node.name != node.operation.symbol for node in nodes]

    above = [
        for_plot(shortened(node.name, 12)) * own for node, own in zip(nodes, named, strict=True)
    ]
    scene.add(figures.words(theme.INK, 15, x=x, y=y - 33 * unit, text=above))

    computed = [n for n in nodes if n.kind != "constant" or n.value.ndim]
    for colour, drop, field in ((FORWARD, 35, "values"), (BACKWARD, 53, "gradients")):
        texts = [
            [_brief(getattr(step, field).get(n)) if n in computed else "" for n in nodes]
            for step in steps
        ]
        scene.add(figures.words(colour, 15, x=x, y=y + drop * unit), text=texts)
    for step in steps:
        scene.panel.append(panels.step_panel(run, step))
        scene.labels.append(step.label)
        scene.in_sight.append((places[step.node][0] + 0.55) / (x.max() + 1.1) if step.node else 0)
    return scene


def _steps(run: Pass) -> list[Step]:
    steps = [Step("Built: nothing has run", "built", None, {}, {})]
    trace = run.trace
    if trace is None or run.fetch is None:
        return steps
    values = {node: value for node, value in trace.values.items() if not node.operation}
    steps.append(Step("Feed and initialise", "fed", None, values, {}))
    for node in trace.calls:
        values = values | {node: trace.values[node]}
        steps.append(Step(f"Forward: {node.name}", "forward", node, values, {}))
    if not trace.gradients:
        return steps
    gradients = {run.fetch: panels.gradient_of(trace, run.fetch)}
    for node in reversed(trace.calls):
        if node in trace.gradients:
            gradients = dict(gradients)
            for source, flow in panels.flows_of(trace, node).values():
                gradients[source] = gradients.get(source, 0) + flow
            steps.append(Step(f"Backward: {node.name}", "backward", node, values, gradients))
    return [*steps, Step("All gradients", "done", None, values, gradients)]


def _brief(value: Array | None) -> str:
    if value is None:
        return ""
    if np.size(value) > 2 or np.ndim(value) > 1:
        return f"({shape_text(np.shape(value))})"
    numbers = ", ".join(
        panels.written(each, 3 if np.ndim(value) == 0 else 2) for each in np.ravel(value)
    )
    return f"<b>{numbers if np.ndim(value) == 0 else f'[{numbers}]'}</b>"
