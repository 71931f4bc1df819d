"""Keeps labels from colliding. Positions and sizes are in pixels."""

import unicodedata

import numpy as np

from engine.kernel import Array


def text_width(text: str, size: float) -> float:
    """An estimate, a little on the wide side."""
    return size * sum(1.05 if unicodedata.east_asian_width(c) == "W" else 0.54 for c in text)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def push_apart(centres: Array, sizes: Array, area: tuple[float, float], movable: int) -> Array:
    """Move the first `movable` boxes until they overlap no other, within the area. Returns them."""
    # Across and down are the first axis, since NumPy is slow to reduce a short last one.
    places, halves = np.array(centres.T, float, order="C"), np.array(sizes.T / 2, order="C")
    moving, low = places[:, :movable], halves[:, :movable]
    high, reach = np.array(area)[:, None] - low, low[..., None] + halves[:, None]
    reach[:, range(movable), range(movable)] = 0  # a box does not hit itself
    tie_break = 1e-6 * (np.arange(movable)[:, None] - np.arange(len(centres)))
    for _ in range(400):
        np.minimum(np.maximum(moving, low), high, out=moving)
        offset = moving[..., None] - places[:, None] + tie_break
        overlap = reach - np.abs(offset)
        least = np.minimum(*overlap)
        if not (colliding := least > 0.5).any():
            break
        moving += 0.55 * (np.sign(offset) * (overlap == least) * (least * colliding)).sum(axis=2)
    return np.clip(moving, low, high).T


def first_that_fit(centres: Array, sizes: Array, taken: int = 0, limit: int = 1000) -> list[int]:
    """The boxes, in order, that overlap none before them. The first `taken` are there already."""
    across, down = (
        np.abs(at[:, None] - at) <= (size[:, None] + size) / 2
        for at, size in zip(centres.T, sizes.T, strict=True)
    )
    overlaps, kept = across & down, list[int]()
    blocked = overlaps[:taken].any(axis=0)
    for box in range(taken, len(centres)):
        if len(kept) < limit and not blocked[box]:
            kept.append(box - taken)
            blocked |= overlaps[box]
    return kept


def to_area(
    positions: Array, area: tuple[float, float], margin: float, like: Array | None = None
) -> Array:
    """Stretch positions, or others `like` them, over an area."""
    like = positions if like is None else like
    low, extent = like.min(axis=0), np.ptp(like, axis=0)
    shares = np.where(extent > 1e-9, (positions - low) / np.maximum(extent, 1e-9), 0.5)
    return margin + shares * (np.array(area) - 2 * margin)
