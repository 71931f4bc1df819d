"""Measures of a topic model: are its topics coherent, distinct, predictive and repeatable?"""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.corpus.corpus import Corpus
from engine.corpus.encoding import TokenLists, renumbered, token_lists
from engine.errors import InputError, check_count
from engine.kernel import Array, as_matrix
from engine.ragged import owners_of
from engine.topics.lda import LDA

_TINY = 1e-12  # keeps the logarithm finite for words that never meet


def coherence(
    topics: Sequence[Sequence[str]], documents: Corpus | TokenLists, window: int = 10
) -> Array:
    """For each list of top words: the mean over its pairs of NPMI, from -1 to 1 (Röder et al. 2015).

        NPMI(a, b) = log [p(a, b) / (p(a) p(b))] / -log p(a, b)

    p is the share of sliding windows that hold the words. A shorter document is one window. A list of
    under two words gets NaN.
    """
    check_count("window", window, minimum=2)
    _check_topics(topics)
    words = list(dict.fromkeys(word for topic in topics for word in topic))
    ids, offsets = renumbered(documents, words)
    n_windows = np.maximum(np.diff(offsets) - window + 1, 1)
    tokens = np.flatnonzero(ids >= 0)
    ids, document = ids[tokens], owners_of(tokens, offsets)
    place, first_window = tokens - offsets[document], (n_windows.cumsum() - n_windows)[document]
    earliest = first_window + np.maximum(place - window + 1, 0)
    latest = first_window + np.minimum(place, n_windows[document] - 1)
    occurrences = np.bincount(ids, minlength=len(words))
    if not occurrences.all():
        raise InputError(f"“{words[occurrences.argmin()]}” does not occur in the documents.")

    scores = np.full(len(topics), np.nan)
    for k, topic in enumerate(topics):
        if len(own := [*dict.fromkeys(map(words.index, topic))]) < 2:
            continue
        places = np.full(len(words), -1, np.int32)
        places[own] = np.arange(len(own))
        mine = np.flatnonzero((places >= 0)[ids])
        together = (
            _shared_windows(places[ids[mine]], earliest[mine], latest[mine]) / n_windows.sum()
        )
        alone, joint = together.diagonal(), together + _TINY
        npmi = np.log(joint / np.outer(alone, alone)) / -np.log(joint)
        scores[k] = np.where(together < 1, npmi, 1)[np.triu_indices(len(own), 1)].mean()
    return scores


def _shared_windows(ids: Array, earliest: Array, latest: Array) -> Array:
    """For each pair of words: how many windows hold both. A token is in those from earliest to latest."""
    size, firsts = ids.max() + 1, earliest.copy()
    for word in range(size):  # a window counts for only the first of a word's tokens in it
        own = np.flatnonzero(ids == word)
        firsts[own[1:]] = np.maximum(earliest[own[1:]], latest[own[:-1]] + 1)
    shared, left, gap = np.zeros(size * size), np.arange(len(ids) - 1), 1
    while len(left := left[earliest[left + gap] <= latest[left]]):
        right = left + gap
        overlap = np.maximum(latest[left] + 1 - np.maximum(firsts[left], firsts[right]), 0)
        shared += np.bincount(ids[left] * size + ids[right], overlap, size * size)
        left, gap = left[right + 1 < len(ids)], gap + 1
    shared = shared.reshape(size, size)
    return shared + shared.T + np.diag(np.bincount(ids, latest + 1 - firsts))


def diversity(topics: Sequence[Sequence[str]]) -> float:
    """The share of the topics' top words that are different words (Dieng et al. 2020)."""
    _check_topics(topics)
    return len({word for topic in topics for word in topic}) / max(sum(map(len, topics)), 1)


def _check_topics(topics: Sequence[Sequence[str]]) -> None:
    if not isinstance(topics, Iterable) or any(isinstance(topic, str) for topic in topics):
        raise InputError("Each topic must be a list of words, not a string. top_words gives them.")


def completion_perplexity(model: LDA, documents: Corpus | TokenLists) -> float:
    """Infer each new document's mix from its first half, and predict its second half.

    Words that the model does not know are left out. It is NaN if no document has two known words.
    """
    known = [[w for w in words if w in model.word_numbers_] for words in token_lists(documents)]
    known = [words for words in known if len(words) > 1]
    if not known:
        return np.nan
    mixes = model.transform([words[: len(words) // 2] for words in known])
    topics = model.topic_word_
    chances = [
        mix @ topics[:, [model.word_numbers_[word] for word in words[len(words) // 2 :]]]
        for mix, words in zip(mixes, known, strict=True)
    ]
    return float(np.exp(-np.log(np.concatenate(chances)).mean()))


def overlaps(first: Array, second: Array) -> Array:
    """For each pair of rows: the probability that the two distributions share, from 0 to 1."""
    return np.array([np.minimum(row, second).sum(axis=1) for row in first]).reshape(len(first), -1)


def match_topics(first: Array, second: Array) -> tuple[Array, Array]:
    """Pair the rows one to one, with the most overlap in all.

    Returns, for each row of `first`, its row of `second` and their overlap; or -1 and 0.
    """
    from scipy.optimize import linear_sum_assignment  # it is slow to import

    first, second = as_matrix(first, "first"), as_matrix(second, "second")
    if first.shape[1] != second.shape[1]:
        raise InputError(
            f"The topics are over {first.shape[1]:,} and {second.shape[1]:,} words. "
            "Only models of one vocabulary can be matched."
        )
    shared = overlaps(first, second)
    rows, columns = linear_sum_assignment(shared, maximize=True)
    partners, strengths = np.full(len(first), -1), np.zeros(len(first))
    partners[rows], strengths[rows] = columns, shared[rows, columns]
    return partners, strengths
