"""Word vectors without training: count contexts, weigh the counts, and keep the main directions."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from engine.corpus.corpus import Corpus
from engine.corpus.encoding import Encoded, TokenLists, encode
from engine.embeddings.neighbours import WordVectors
from engine.embeddings.svd import main_directions
from engine.errors import check_choice, check_count
from engine.kernel import Array, Seed, borrowing
from engine.lanes import prefetch
from engine.model import Model
from engine.progress import Callback, report
from engine.ragged import offsets_of, owners_of

BLOCK_TOKENS = 1_000_000  # between two reports of progress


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
        self._left, self.singular_values_, self._right = main_directions(
            self.matrix_, self.vector_size, self.random_state, callback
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


def _count_neighbours(text: Encoded, window: int, callback: Callback | None) -> sparse.csr_array:
    size, n_tokens = len(text.vocabulary), len(text.ids)
    sentences = np.arange(len(text.offsets) - 1, dtype=np.int32).repeat(np.diff(text.offsets))
    one_hot = sparse.csr_array((np.ones(n_tokens, bool), text.ids, np.arange(n_tokens + 1)))
    by_word = one_hot.tocsc()
    places, starts = by_word.indices.astype(np.int64, copy=False), offsets_of(text.counts)
    firsts = owners_of(np.arange(0, n_tokens, BLOCK_TOKENS), starts)
    blocks, window = [], min(window, int(np.diff(text.offsets).max()))
    for first, last in pairwise(np.unique([*firsts, size])):
        report(callback, "Counting neighbours", int(starts[first]), n_tokens)
        room = np.minimum(2 * window * text.counts[first:last], size).sum()
        cells = (
            np.zeros(room, np.float32),
            np.empty(room, np.int32),
            np.zeros(last - first + 1, np.int32),
        )
        own = starts[first : last + 1]
        _count_rows(text.ids, sentences, places, own, window, np.full(size, -1), *cells)
        blocks.append(sparse.csr_array(cells, (last - first, size)))
    return sparse.vstack(blocks)


@borrowing
def _count_rows(
    ids: Array,
    sentences: Array,
    places: Array,
    starts: Array,
    window: int,
    cell_of: Array,
    counts: Array,
    columns: Array,
    row_starts: Array,
) -> None:
    """Row r counts the words around `places[starts[r]:starts[r + 1]]`. Nothing has to be sorted."""
    n_cells = 0
    for row in range(len(starts) - 1):
        for turn in range(starts[row], starts[row + 1]):
            place, coming = places[turn], places[min(turn + 8, len(places) - 1)]
            for end in (max(coming - window, 0), min(coming + window, len(ids) - 1)):
                prefetch(ids, end)
                prefetch(sentences, end)
            for near in range(max(place - window, 0), min(place + window + 1, len(ids))):
                if near != place and sentences[near] == sentences[place]:
                    # Without a branch, which the processor could not predict.
                    word = ids[near]
                    is_new = cell_of[word] < row_starts[row]
                    cell = cell_of[word] = n_cells if is_new else cell_of[word]
                    columns[cell], n_cells = word, n_cells + is_new
                    counts[cell] += 1
        row_starts[row + 1] = n_cells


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
