"""Sequences of unequal lengths in one flat array: sequence s is `values[offsets[s]:offsets[s + 1]]`."""

from itertools import pairwise
from typing import Any

import numpy as np

from engine.kernel import Array


def offsets_of(lengths: Array) -> Array:
    return np.append(0, lengths.cumsum())


def offsets_without(dropped: Array, offsets: Array) -> Array:
    """The offsets once the values marked in `dropped` are taken out.

    >>> offsets_without(np.array([False, True, False]), np.array([0, 2, 3])).tolist()
    [0, 1, 2]
    """
    return offsets - np.searchsorted(np.flatnonzero(dropped), offsets)


def owners_of(places: Any, offsets: Array) -> Any:
    """The sequence in which each place of the flat array lies.

    >>> owners_of([0, 1, 2], offsets_of(np.array([2, 0, 1]))).tolist()
    [0, 0, 2]
    """
    return np.searchsorted(offsets, places, side="right") - 1


def unflattened(values: Any, offsets: Array) -> list[Any]:
    """The slice of an array or a list for each sequence."""
    return [values[start:end] for start, end in pairwise(offsets.tolist())]
