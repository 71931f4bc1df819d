"""Generated 2-D point sets on which k-means tends to stick."""

from dataclasses import dataclass

import numpy as np

from engine.errors import check_choice
from engine.kernel import Array, Seed, new_generator


@dataclass(frozen=True)
class Shape:
    """Round blobs: a centre and a number of points for each, and one spread for all."""

    title: str
    centers: list[tuple[float, float]]
    sizes: list[int]
    spread: float


def _grid(columns: int, rows: int) -> list[tuple[float, float]]:
    return [(x, y) for y in range(rows) for x in range(columns)]


_RING = [(1.5 * np.cos(angle), 1.5 * np.sin(angle)) for angle in np.arange(10) * np.pi / 5]
_ISLANDS = [(x + 3 * side, y + side / 2) for side in (0, 1) for x, y in _grid(2, 2)]

SHAPES = {
    "grid": Shape("Grid of 12 blobs", _grid(4, 3), [15] * 12, 0.12),
    "ring": Shape("Ring of 10 blobs", _RING, [18] * 10, 0.11),
    "uneven": Shape("6 blobs of uneven size", _grid(3, 2), [70, 8, 8, 70, 8, 8], 0.12),
    "islands": Shape("2 islands of 4 blobs", _ISLANDS, [22] * 8, 0.11),
}


def make_points(shape: str, random_state: Seed = 0) -> tuple[Array, Array]:
    """The points of "grid", "ring", "uneven" or "islands", and the blob that each was drawn from."""
    check_choice("shape", shape, SHAPES)
    chosen = SHAPES[shape]
    blobs = np.repeat(np.arange(len(chosen.sizes)), chosen.sizes)
    noise = new_generator(random_state).normal(0, chosen.spread, (len(blobs), 2))
    return np.array(chosen.centers, float)[blobs] + noise, blobs
