"""Many small matrix products with the same right side.

BLAS rearranges that side anew at each call, which for one step of a recurrent layer costs about as
much as the arithmetic. Here it is done once.
"""

import math

import numpy as np

from engine.kernel import Array, borrowing
from engine.lanes import LANES, load, multiply_add, spread, store

ROWS, COLUMNS = 4, 2 * LANES  # a tile of the result, which stays in registers


def packed(matrix: Array) -> Array:
    """Strips of the matrix's columns, one after another, padded with zeros."""
    depth, width = matrix.shape
    n_strips = math.ceil(width / COLUMNS)
    if width % COLUMNS:
        matrix = np.pad(matrix, ((0, 0), (0, n_strips * COLUMNS - width)))
    return np.ascontiguousarray(matrix.reshape(depth, n_strips, COLUMNS).transpose(1, 0, 2))


def room_for(n_rows: int, strips: Array) -> Array:
    return np.empty((math.ceil(n_rows / ROWS) * ROWS, len(strips) * COLUMNS), strips.dtype)


@borrowing
def multiply(left: Array, strips: Array, result: Array) -> None:
    """result = left @ the packed matrix. Its padding gets values that mean nothing."""
    last, depth, width = len(left) - 1, strips.shape[1], result.shape[1]
    for strip in range(len(strips)):
        for i in range(0, len(left), ROWS):
            r0, r1 = left[i], left[min(i + 1, last)]
            r2, r3 = left[min(i + 2, last)], left[min(i + 3, last)]
            a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = spread(left.dtype.type(0))
            at = strip * depth * COLUMNS
            for k in range(np.uint64(depth)):
                low, high = load(strips, at), load(strips, at + LANES)
                x0, x1, x2, x3 = spread(r0[k]), spread(r1[k]), spread(r2[k]), spread(r3[k])
                a0, b0 = multiply_add(x0, low, a0), multiply_add(x0, high, b0)
                a1, b1 = multiply_add(x1, low, a1), multiply_add(x1, high, b1)
                a2, b2 = multiply_add(x2, low, a2), multiply_add(x2, high, b2)
                a3, b3 = multiply_add(x3, low, a3), multiply_add(x3, high, b3)
                at += COLUMNS
            at = i * width + strip * COLUMNS
            for low, high in ((a0, b0), (a1, b1), (a2, b2), (a3, b3)):
                store(result, at, low)
                store(result, at + LANES, high)
                at += width
