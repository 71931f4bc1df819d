"""Lloyd's iteration: give each point to its nearest centre, then move each centre to its mean.

Points are sorted once into blocks of close neighbours. A block is compared only with the centres
that can be nearest or second nearest to some point of its bounding box, so the result is exact.
"""

from typing import NamedTuple

import numpy as np

from engine.kernel import Array, borrowing, for_kernels_only, kernel, uniform

BLOCK = 64


class Blocks(NamedTuple):
    order: Array  # the original row of each sorted point
    columns: Array  # (d, n): the sorted points, one coordinate a row
    low: Array  # (blocks, d): the corners of each block's bounding box
    high: Array


class Assignment(NamedTuple):
    """Where the sorted points go, given `centers`."""

    centers: Array
    labels: Array
    nearest: Array  # squared distance to the nearest centre
    second: Array  # and to the second nearest


def sort_into_blocks(points: Array) -> Blocks:
    order = _neighbourly_order(points)
    in_order = points[order]
    starts = np.arange(0, len(points), BLOCK)
    low, high = np.minimum.reduceat(in_order, starts), np.maximum.reduceat(in_order, starts)
    return Blocks(order, np.ascontiguousarray(in_order.T), low, high)


def new_assignment(centers: Array, n_points: int) -> Assignment:
    labels = np.zeros(n_points, np.int32)
    return Assignment(centers.copy(), labels, np.empty(n_points), np.empty(n_points))


def _neighbourly_order(points: Array) -> Array:
    """The order of a Z-curve through the (at most three) widest coordinates."""
    by_coordinate = np.ascontiguousarray(points.T)
    low, extent = by_coordinate.min(axis=1), np.ptp(by_coordinate, axis=1)
    widest = np.argsort(-extent, kind="stable")[:3]
    bits = 16 // len(widest)
    cells = (by_coordinate[widest] - low[widest, None]) * ((2**bits - 1) / (extent.max() or 1))
    codes = np.zeros(len(points), np.uint16)
    _interleave_bits(cells.astype(np.uint16), bits, codes)
    return np.argsort(codes, kind="stable")


@borrowing
def _interleave_bits(cells: Array, bits: int, codes: Array) -> None:
    for bit in range(bits - 1, -1, -1):
        for axis in range(len(cells)):
            for i in range(len(codes)):
                codes[i] = (codes[i] << 1) | ((cells[axis, i] >> bit) & 1)


def assign(blocks: Blocks, state: Assignment) -> float:
    """Fill in `state` for its centres, and return the cost: the sum of squared distances."""
    k = len(state.centers)
    return _assign(blocks, state, state.centers.T.copy(), np.empty(k), np.empty(k), np.empty(BLOCK))


@borrowing
def _assign(
    blocks: Blocks,
    state: Assignment,
    center_columns: Array,
    closest: Array,
    farthest: Array,
    distance: Array,
) -> float:
    """`closest` and `farthest` bound each centre's distance to the block in hand."""
    columns, centers = blocks.columns, state.centers
    k, dimensions = centers.shape
    cost = 0.0
    for block in range(len(blocks.low)):
        for c in range(k):
            closest[c] = farthest[c] = 0.0
        for j in range(dimensions):
            low, high = blocks.low[block, j], blocks.high[block, j]
            for c in range(k):
                to_low, to_high = low - center_columns[j, c], center_columns[j, c] - high
                closest[c] += max(to_low, to_high, 0.0) ** 2
                farthest[c] += min(to_low, to_high) ** 2
        best = reach = np.inf  # every point of the block has two centres within `reach`
        for c in range(k):
            if farthest[c] < reach:
                best, reach = min(best, farthest[c]), max(best, farthest[c])

        start = np.uint64(block * BLOCK)
        size = np.uint64(min(BLOCK, columns.shape[1] - block * BLOCK))
        labels, nearest, second = state.labels, state.nearest, state.second
        for i in range(size):
            nearest[start + i] = second[start + i] = np.inf
        for c in range(k):
            if closest[c] > reach:
                continue
            for i in range(BLOCK):
                distance[i] = 0.0
            for j in range(dimensions):
                coordinate = centers[c, j]
                for i in range(size):
                    distance[i] += (columns[j, start + i] - coordinate) ** 2
            for i in range(size):
                new, old, label = distance[i], nearest[start + i], labels[start + i]
                second[start + i] = min(second[start + i], max(new, old))
                nearest[start + i] = min(new, old)
                labels[start + i] = c if new < old else label
        for i in range(size):
            cost += nearest[start + i]
    return cost


def move_to_means(columns: Array, state: Assignment) -> None:
    """Put each centre at the mean of its points. An empty cluster takes the worst-served point."""
    state.centers.fill(0)
    sizes = np.zeros(len(state.centers), np.int64)
    _move_to_means(columns, state.centers, state.labels, state.nearest, sizes)


@borrowing
def _move_to_means(
    columns: Array, centers: Array, labels: Array, nearest: Array, sizes: Array
) -> None:
    start = 0
    while start < len(labels):  # neighbours mostly share a label, so sum them run by run
        label, stop = labels[start], start + 1
        while stop < len(labels) and labels[stop] == label:
            stop += 1
        sizes[label] += stop - start
        for j in range(len(columns)):
            total = 0.0
            for i in range(np.uint64(start), np.uint64(stop)):
                total += columns[j, i]
            centers[label, j] += total
        start = stop
    for c in range(len(centers)):
        if sizes[c] == 0:
            worst = -1
            for i in range(len(labels)):
                if sizes[labels[i]] > 1 and (worst < 0 or nearest[i] > nearest[worst]):
                    worst = i
            for j in range(len(columns)):
                centers[labels[worst], j] -= columns[j, worst]
                centers[c, j] = columns[j, worst]
            sizes[labels[worst]] -= 1
            labels[worst], sizes[c] = c, 1
    for c in range(len(centers)):
        for j in range(len(columns)):
            centers[c, j] /= sizes[c]


@kernel
def cost_of(columns: Array, centers: Array, labels: Array) -> float:
    cost = 0.0
    for j in range(len(columns)):
        for i in range(len(labels)):
            cost += (columns[j, i] - centers[np.uint32(labels[i]), j]) ** 2
    return cost


@for_kernels_only
@kernel
def draw_by_weight(weights: Array, stream: Array) -> int:
    """An index, drawn with probability proportional to its weight."""
    remaining = 0.0
    for i in range(len(weights)):
        remaining += weights[i]
    remaining *= uniform(stream)
    for i in range(len(weights) - 1):
        remaining -= weights[i]
        if remaining < 0:
            return i
    return len(weights) - 1


@kernel
def plus_plus_centers(columns: Array, k: int, stream: Array) -> Array:
    """k-means++: each centre is a point drawn by its squared distance to the centres so far."""
    dimensions, n = columns.shape
    centers, nearest, distance = np.empty((k, dimensions)), np.empty(n), np.empty(n)
    nearest[:] = 1.0
    for c in range(k):
        point = draw_by_weight(nearest, stream)
        distance[:] = 0.0
        for j in range(dimensions):
            coordinate = centers[c, j] = columns[j, point]
            for i in range(n):
                distance[i] += (columns[j, i] - coordinate) ** 2
        for i in range(n):
            nearest[i] = min(nearest[i], distance[i]) if c else distance[i]
    return centers
