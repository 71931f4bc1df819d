"""Word vectors without training: count contexts, weigh the counts, and keep the main directions."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from engine.corpus.corpus import Corpus
from engine.corpus.encoding import Encoded, TokenLists, encode
from engine.embeddings.neighbours import WordVectors
from engine.errors import check_choice, check_count
from engine.kernel import Array, Seed
from engine.model import Model
from engine.progress import Callback, report

EXACT_SVD_SIZE = 300


@dataclass(eq=False, kw_only=True)
class CountVectors(Model, WordVectors):
    """A sparse matrix of words by contexts, reduced by SVD.

    - `context`: "window" counts the words within `window` places in a sentence; "document" counts
      occurrences in each document, which is LSA.
    - `weighting`: "raw"; "ppmi", which is max(0, ln [p(w, c) / p(w) p(c)]); or "tfidf", which is
      the count × ln(contexts / contexts that have the word).
    - `min_count`: rarer words get no vector.

    After `fit`: `vocabulary_`, `counts_`, the weighted `matrix_`, `singular_values_`, and
    `vectors_` = U √S, with up to `vector_size` columns.
    """

    context: str = "window"
    window: int = 5
    weighting: str = "ppmi"
    vector_size: int = 100
    min_count: int = 5
    random_state: Seed = 0

    def fit(self, documents: Corpus | TokenLists, *, callback: Callback | None = None) -> Self:
        """Learn from a `Corpus` or lists of tokens."""
        check_choice("context", self.context, ("window", "document"))
        check_choice("weighting", self.weighting, ("raw", "ppmi", "tfidf"))
        check_count("window", self.window)
        check_count("vector_size", self.vector_size)
        text = encode(documents, self.min_count, by_sentence=self.context == "window")
        self.vocabulary_, self.counts_ = text.vocabulary, text.counts
        if self.context == "window":
            counts = _count_neighbours(text, self.window, callback)
        else:
            counts = count_in_documents(text).T.tocsr()
        self.matrix_ = _weighed(counts, self.weighting)
        report(callback, "Taking the SVD", 0, 1)
        self._left, self.singular_values_, self._right = main_directions(
            self.matrix_, self.vector_size, self.random_state
        )
        self.vectors_ = (self._left * np.sqrt(self.singular_values_)).astype(np.float32)
        self._forget_queries()
        return self

    def reconstruction(self, rank: int, rows: Array, columns: Array) -> Array:
        """These cells of `matrix_`, rebuilt from the first `rank` singular values."""
        scaled = self._left[rows, :rank] * self.singular_values_[:rank]
        return scaled @ self._right[:rank, columns]


def count_in_documents(text: Encoded) -> sparse.csr_array:
    shape = (len(text.offsets) - 1, len(text.vocabulary))
    counts = sparse.csr_array(
        (np.ones(len(text.ids), np.float32), text.ids, text.offsets), shape, copy=True
    )
    counts.sum_duplicates()
    return counts


def main_directions(
    matrix: sparse.csr_array, count: int, random_state: Seed = 0
) -> tuple[Array, Array, Array]:
    """U, S and Vᵀ for the largest singular values: exact if the matrix is small."""
    from sklearn.utils.extmath import randomized_svd

    if max(matrix.shape) <= EXACT_SVD_SIZE:
        left, values, right = np.linalg.svd(matrix.toarray().astype(float), full_matrices=False)
        return left[:, :count], values[:count], right[:count]
    return randomized_svd(matrix, min(count, *matrix.shape), n_iter=4, random_state=random_state)


def _count_neighbours(text: Encoded, window: int, callback: Callback | None) -> sparse.csr_array:
    shape, ids = (len(text.vocabulary),) * 2, text.ids.astype(np.int32)
    sentences = np.arange(len(text.offsets) - 1, dtype=np.int32).repeat(np.diff(text.offsets))
    counts = sparse.csr_array(shape, dtype=np.float32)
    for distance in range(1, window + 1):
        report(callback, "Counting neighbours", distance - 1, window)
        together = sentences[:-distance] == sentences[distance:]
        pairs = ids[:-distance][together], ids[distance:][together]
        counts += sparse.csr_array((np.ones(len(pairs[0]), np.float32), pairs), shape)
    return sparse.csr_array(counts + counts.T)


def _weighed(counts: sparse.csr_array, weighting: str) -> sparse.csr_array:
    in_row = np.diff(counts.indptr)
    if weighting == "ppmi":
        words, contexts = counts.sum(axis=1, dtype=float), counts.sum(axis=0, dtype=float)
        lift = counts.data * words.sum() / (words.repeat(in_row) * contexts[counts.indices])
        counts.data[:] = np.maximum(np.log(lift), 0)
    elif weighting == "tfidf":
        counts.data *= np.log(counts.shape[1] / in_row.repeat(in_row))
    counts.eliminate_zeros()
    return counts
