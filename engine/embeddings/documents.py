"""Documents as vectors, from the words that they hold."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from engine.corpus.corpus import Corpus
from engine.corpus.encoding import encode
from engine.corpus.languages import best_names
from engine.embeddings.counts import count_in_documents
from engine.embeddings.neighbours import WordVectors, largest, unit_rows
from engine.embeddings.svd import main_directions
from engine.kernel import Array
from engine.progress import Callback


class WeightedWords(NamedTuple):
    """TF-IDF, with a row of length one for each document that has a word left to weigh."""

    documents: Array
    vocabulary: list[str]
    weights: sparse.csr_array

    def latent(self, size: int = 100, callback: Callback | None = None) -> Array:
        """The rows on their `size` main directions (LSA), scaled to length one."""
        left, values, _ = main_directions(self.weights, size, callback=callback)
        return unit_rows(left * values)

    def typical_of(self, members: Array, count: int) -> list[str]:
        """The words that weigh most in these rows, against their weight in all rows."""
        own = self.weights[members].mean(axis=0)
        scores = np.where(own > 0, own - self.weights.mean(axis=0), -np.inf)
        ranked = largest(scores, min(3 * count, int((own > 0).sum())))
        return best_names([self.vocabulary[word] for word in ranked], count)


def weigh_words(corpus: Corpus) -> WeightedWords:
    from sklearn.feature_extraction.text import TfidfTransformer

    text = encode(corpus, corpus.min_count, corpus.stop_words)
    counts, documents = count_in_documents(text), np.flatnonzero(np.diff(text.offsets))
    weights = TfidfTransformer(sublinear_tf=True).fit_transform(counts[documents])
    return WeightedWords(documents, text.vocabulary, sparse.csr_array(weights))


def mean_word_vectors(corpus: Corpus, model: WordVectors) -> Array:
    """For each document, the mean of the vectors of its words, stop words left out."""
    text = encode(corpus, corpus.min_count, corpus.stop_words)
    rows = np.array([model.index_of(word) if word in model else -1 for word in text.vocabulary])
    sums = count_in_documents(text) @ (model.vectors_[rows] * (rows >= 0)[:, None])
    return sums / np.maximum(np.diff(text.offsets), 1)[:, None]
