"""Sequences of unequal lengths as padded batches."""

import numpy as np

from engine.kernel import Array


def padded(values: Array, offsets: Array, chosen: Array, fill: int = 0) -> Array:
    """Steps × batch: sequence s is `values[offsets[s]:offsets[s + 1]]`, and `fill` after its end."""
    lengths = offsets[chosen + 1] - offsets[chosen]
    steps = np.arange(lengths.max())[:, None]
    present = steps < lengths
    batch = values[np.where(present, offsets[chosen] + steps, 0)]
    batch[~present] = fill
    return batch


def like_lengths(
    lengths: Array, size: int, generator: np.random.Generator | None = None
) -> list[Array]:
    """The sequences that are not empty, in batches with little padding. A generator shuffles them."""
    keys = lengths if generator is None else lengths + 3 * generator.random(len(lengths))
    order = np.argsort(keys, kind="stable")
    order = order[lengths[order] > 0]
    batches = [order[first : first + size] for first in range(0, len(order), size)]
    if generator is None:
        return batches
    return [batches[b] for b in generator.permutation(len(batches))]
