"""The main directions of a sparse matrix, by randomised SVD (Halko, Martinsson and Tropp 2011).

scikit-learn has the same method, but cannot report progress, and its products with the matrix wait
for memory once the vocabulary outgrows the cache.
"""

import numpy as np
from scipy import linalg, sparse

from engine.kernel import Array, Seed, aligned_zeros, borrowing, new_generator
from engine.lanes import LANES, load, multiply_add, spread, store
from engine.progress import Callback, report

EXACT_SVD_SIZE = 300
SPARE_DIRECTIONS, N_PRODUCTS = 10, 10
STRIP = 4 * LANES  # columns that are multiplied at once: few enough to stay in the cache


def main_directions(
    matrix: sparse.csr_array, count: int, random_state: Seed = 0, callback: Callback | None = None
) -> tuple[Array, Array, Array]:
    """U, S and Vᵀ for the largest singular values: exact if the matrix is small."""
    if max(matrix.shape) <= EXACT_SVD_SIZE:
        left, values, right = np.linalg.svd(matrix.toarray().astype(float), full_matrices=False)
        return left[:, :count], values[:count], right[:count]
    shape = matrix.shape[1], min(count + SPARE_DIRECTIONS, *matrix.shape)
    found = new_generator(random_state).standard_normal(shape, np.float32)
    sides = matrix, matrix.T.tocsr()
    for turn in range(N_PRODUCTS):
        report(callback, "Taking the SVD", turn, N_PRODUCTS + 1)
        # Or all columns would turn towards the first direction. Only the last basis must be orthogonal.
        if turn == N_PRODUCTS - 1:
            basis = linalg.qr(found, mode="economic", check_finite=False)[0]
        else:
            basis = linalg.lu(found, permute_l=True, check_finite=False)[0] if turn else found
        found = _product(sides[turn % 2], basis)
    report(callback, "Taking the SVD", N_PRODUCTS, N_PRODUCTS + 1)
    right, values, turned = linalg.svd(found, full_matrices=False, check_finite=False)
    return basis @ turned[:count].T, values[:count], right[:, :count].T


def _product(matrix: sparse.csr_array, dense: Array) -> Array:
    starts, columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False)
    values = matrix.data.astype(np.float32, copy=False)
    result = np.empty((matrix.shape[0], dense.shape[1]), np.float32, order="F")
    for first in range(0, dense.shape[1], STRIP):
        part = dense[:, first : first + STRIP]
        given, made = aligned_zeros(len(dense), STRIP), aligned_zeros(len(result), STRIP)
        given[:, : part.shape[1]] = part
        _multiply(starts, columns, values, given, made)
        result[:, first : first + STRIP] = made[:, : part.shape[1]]
    return result


@borrowing
def _multiply(starts: Array, columns: Array, values: Array, given: Array, made: Array) -> None:
    """made = the matrix @ given."""
    for row in range(len(made)):
        a = b = c = d = spread(np.float32(0))
        for cell in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            value, at = spread(values[cell]), columns[cell] * STRIP
            a = multiply_add(value, load(given, at), a)
            b = multiply_add(value, load(given, at + LANES), b)
            c = multiply_add(value, load(given, at + 2 * LANES), c)
            d = multiply_add(value, load(given, at + 3 * LANES), d)
        for part, lanes in enumerate((a, b, c, d)):
            store(made, row * STRIP + part * LANES, lanes)
