"""The gradient of a table of which only some rows were used."""

from dataclasses import dataclass

import numpy as np

from engine.kernel import Array, kernel


@dataclass(frozen=True, slots=True)
class Rows:
    """Row `numbers[i]` has the gradient `values[i]`. No row is listed twice."""

    numbers: Array
    values: Array
    n_rows: int

    @classmethod
    def summed(cls, numbers: Array, values: Array, n_rows: int) -> "Rows":
        """A row that is listed several times gets the sum."""
        distinct, sums = _sum_repeats(numbers, np.ascontiguousarray(values), n_rows)
        return cls(distinct, sums, n_rows)


Gradient = Array | Rows


def dense(gradient: Gradient) -> Array:
    if not isinstance(gradient, Rows):
        return gradient
    whole = np.zeros((gradient.n_rows, gradient.values.shape[1]), gradient.values.dtype)
    whole[gradient.numbers] = gradient.values
    return whole


def stored(gradient: Gradient) -> Array:
    """The numbers that are not known to be zero."""
    return gradient.values if isinstance(gradient, Rows) else gradient


def scaled(gradient: Gradient, factor: float) -> Gradient:
    if factor == 1:
        return gradient
    if isinstance(gradient, Rows):
        return Rows(gradient.numbers, factor * gradient.values, gradient.n_rows)
    return factor * gradient


def added(first: Gradient, second: Gradient) -> Gradient:
    if isinstance(first, Rows) and isinstance(second, Rows):
        numbers = np.concatenate([first.numbers, second.numbers])
        return Rows.summed(numbers, np.concatenate([first.values, second.values]), first.n_rows)
    return dense(first) + dense(second)


@kernel
def _sum_repeats(numbers: Array, values: Array, n_rows: int) -> tuple[Array, Array]:
    places, distinct, count = np.full(n_rows, -1, np.int32), np.empty_like(numbers), 0
    sums = np.zeros((min(len(numbers), n_rows), values.shape[1]), values.dtype)
    for i, number in enumerate(numbers):
        if places[number] < 0:
            places[number], distinct[count] = count, number
            count += 1
        place = places[number]
        for d in range(values.shape[1]):
            sums[place, d] += values[i, d]
    return distinct[:count], sums[:count]
