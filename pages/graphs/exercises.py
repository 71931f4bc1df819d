"""What lessons can ask about a graph of single numbers."""

import numpy as np

from engine import InputError
from engine.neural.operations import Elementwise
from engine.neural.session import Trace
from pages.graphs.graph_scene import graph_scene
from pages.graphs.panels import flows_of, gradient_of
from pages.graphs.runs import GraphSettings, Pass, run_formula
from ui.escape import for_html
from ui.lessons.problems import Exercise, Problem, picked
from ui.markup import number


def _passed(settings: GraphSettings) -> tuple[Pass, Trace]:
    run = run_formula(settings.filled_in())
    if run.mistake or run.trace is None:
        raise InputError(str(run.mistake))
    return run, run.trace


def value(settings: GraphSettings, result: object, pick: int) -> Problem:
    run, trace = _passed(settings)
    nodes = list(trace.calls)
    node = picked(
        [n for n in nodes if all(np.ndim(trace.values[each]) == 0 for each in (n, *n.inputs))],
        pick,
        "node of single numbers",
    )
    at, inputs = (
        2 + nodes.index(node),
        " and ".join(number(float(trace.values[each])) for each in node.inputs),
    )
    given = (
        f"The next node to run is {node.operation.symbol}, on "
        f"{' and '.join(for_html(each.name) for each in node.inputs)}."
    )
    return Problem(
        graph_scene(run),
        at - 1,
        at,
        given,
        "What is its value?",
        float(trace.values[node]),
        f"{node.operation.symbol} of {inputs}",
    )


def gradient(settings: GraphSettings, result: object, pick: int) -> Problem:
    run, trace = _passed(settings)
    nodes = [node for node in reversed(trace.calls) if node in trace.gradients]
    single = [
        n for n in nodes if isinstance(n.operation, Elementwise) and np.ndim(trace.values[n]) == 0
    ]
    node, place = picked(
        [(n, place) for n in single for place in flows_of(trace, n)],
        pick,
        "gradient of a single number",
    )
    at, (source, flow), call = (
        2 + len(trace.calls) + nodes.index(node),
        flows_of(trace, node)[place],
        trace.calls[node],
    )
    arriving, slope = (
        float(gradient_of(trace, node)),
        float(node.operation.slope(place, call.value, *call.inputs)),
    )
    given = (
        f"The gradient {number(arriving)} has reached the node {node.operation.symbol}, "
        f"whose value is {number(float(call.value))}."
    )
    question = f"What does it send back to its {['first', 'second'][place]} input, {source.name}?"
    worked = f"gradient × local derivative = {number(arriving)} × {number(slope)}"
    return Problem(graph_scene(run), at - 1, at, given, question, float(flow), worked)


EXERCISES = {pose.__name__: Exercise("flow", GraphSettings, pose) for pose in (value, gradient)}
