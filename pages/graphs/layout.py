"""Places a graph's nodes in columns from left to right, so that few edges cross."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from engine.neural import Node

Edge = tuple[Node, int]  # a node, and which of its inputs
Place = tuple[int, float]  # a column, and a height around 0 in which a node takes 1
BEND_HEIGHT = 0.3


def lay_out(nodes: Sequence[Node]) -> tuple[dict[Node, Place], dict[Edge, list[Place]]]:
    """An edge that spans several columns gets a bend in each, which keeps it clear of the nodes."""
    column: dict[Node, int] = {}
    for node in nodes:
        column[node] = 1 + max((column[each] for each in node.inputs), default=-1)
    for node in reversed(nodes):  # as late as its first use allows
        column[node] = min(
            (column[user] - 1 for user in nodes if node in user.inputs), default=column[node]
        )

    # Edges from one node share their bends.
    routes = {
        (node, place): [
            *((source, c) for c in range(column[source], column[node])),
            (node, column[node]),
        ]
        for node in nodes
        for place, source in enumerate(node.inputs)
    }
    stops = list(
        dict.fromkeys(
            [*((node, column[node]) for node in nodes), *(s for r in routes.values() for s in r)]
        )
    )
    before, after = defaultdict(list), defaultdict(list)
    for route in routes.values():
        for first, second in pairwise(route):
            before[second].append(first)
            after[first].append(second)
    height = dict.fromkeys(stops, 0.0)
    columns = [[stop for stop in stops if stop[1] == c] for c in range(max(column.values()) + 1)]
    for sweep in range(7):
        neighbours = before if sweep % 2 else after
        for members in columns[:: 1 if sweep % 2 else -1]:
            wanted = {
                s: np.mean([height[n] for n in neighbours[s]] or [height[s]]) for s in members
            }
            members.sort(key=wanted.__getitem__)
            sizes = np.array([1 if column[node] == c else BEND_HEIGHT for node, c in members])
            height.update(
                zip(members, (sizes.cumsum() - sizes / 2 - sizes.sum() / 2).tolist(), strict=True)
            )
    places = {node: (column[node], height[node, column[node]]) for node in nodes}
    return places, {
        edge: [(stop[1], height[stop]) for stop in route] for edge, route in routes.items()
    }
