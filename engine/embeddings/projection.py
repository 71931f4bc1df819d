"""Maps: vectors laid out in two or three dimensions."""

import warnings
from typing import Any

import numpy as np
from scipy.linalg import orthogonal_procrustes

from engine.embeddings.neighbours import nearest_neighbours, unit_rows
from engine.errors import InputError, check_choice
from engine.kernel import Array, Seed, as_matrix

N_NEIGHBOURS = 15


def project(
    vectors: Any,
    n_components: int = 2,
    *,
    method: str = "umap",
    start: Array | None = None,
    random_state: Seed = 0,
) -> Array:
    """A position for each vector, such that those with a high cosine lie close together.

    "umap" keeps neighbourhoods, and "pca" the directions of most variance. Vectors of the same
    direction get the same position. With 15 directions or fewer, "umap" gives the PCA map.
    UMAP sets out from the PCA map, or from `start`, the map of similar vectors.
    The first UMAP map of a process takes up to a minute more, while umap-learn compiles.
    """
    check_choice("method", method, ("umap", "pca"))
    check_choice("n_components", n_components, (2, 3))
    vectors = as_matrix(vectors, "The vectors of a map").astype(np.float32, copy=False)
    if not vectors.size or not np.isfinite(vectors).all():
        raise InputError("A map needs a matrix of finite numbers with a row for each vector.")
    units = unit_rows(vectors)
    keys = np.ascontiguousarray(units + 0.0).view(f"V{units.itemsize * units.shape[1]}").ravel()
    _, firsts, copies = np.unique(keys, return_index=True, return_inverse=True)
    distinct = units[firsts]
    positions = principal_components(distinct, n_components)
    if method == "umap" and len(distinct) > N_NEIGHBOURS:
        positions = _umap(distinct, positions if start is None else start[firsts], random_state)
    return positions[copies]


def principal_components(rows: Array, n_components: int) -> Array:
    """The centred rows on their main axes. Missing axes are zero."""
    centred = rows - rows.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :n_components]
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return np.pad(centred @ axes, ((0, 0), (0, n_components - axes.shape[1])))


def aligned(positions: Array, target: Array, scale: bool = True) -> Array:
    """A map turned, mirrored, shifted and perhaps scaled to lie as much like `target` as it can."""
    centred, centre = positions - positions.mean(axis=0), target.mean(axis=0)
    rotation, _ = orthogonal_procrustes(centred, target - centre)
    stretch = np.linalg.norm(target - centre) / (np.linalg.norm(centred) or 1)
    return centre + centred @ rotation * (stretch if scale else 1)


def place_by_neighbours(vectors: Array, mapped: Array, positions: Array) -> Array:
    """Put further vectors on a finished map, each on the median of its three nearest."""
    rows, _ = nearest_neighbours(unit_rows(vectors), unit_rows(mapped), 3)
    return np.median(positions[rows], axis=1)


def _umap(units: Array, start: Array, random_state: Seed) -> Array:
    import umap  # slow, so only when it is needed

    # Exact neighbours by BLAS are faster at this size than the library's approximate search.
    rows, cosines = nearest_neighbours(units, units, N_NEIGHBOURS)
    distances = np.maximum(1 - cosines, 0)
    distances[rows == np.arange(len(units))[:, None]] = 0
    reducer = umap.UMAP(
        n_neighbors=N_NEIGHBOURS,
        n_components=start.shape[1],
        metric="cosine",
        precomputed_knn=(rows.astype(np.int32), distances, None),
        init=(20 * (start - start.mean(axis=0)) / np.ptp(start)).astype(np.float32),
        n_epochs=150,
        # More repulsion than the default keeps more true neighbours together.
        repulsion_strength=2,
        negative_sample_rate=7,
        compatibility_layout=False,
        random_state=random_state,
    )
    with warnings.catch_warnings():
        # It warns that a seed means one thread, and that it could not place new points.
        warnings.filterwarnings("ignore", message="n_jobs value|precomputed_knn")
        return np.asarray(reducer.fit_transform(units), np.float32)
