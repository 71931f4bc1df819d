"""The state of a Gibbs sampler, and one sweep of it on any number of threads."""

import math
from concurrent.futures import Executor
from itertools import pairwise

import numpy as np

from engine.kernel import Array, aligned_zeros, new_stream
from engine.ragged import offsets_of
from engine.topics import gibbs


class Chain:
    """Every token's topic, and the counts that follow from those.

    For n threads, documents and words are each dealt into n groups. In each of n rounds, a thread
    takes the tokens of its own documents and of one group of words, so no two threads touch the same
    row (Yan, Xu and Qi 2009). Only the topics' totals are out of date until the round ends.
    """

    def __init__(
        self,
        ids: Array,
        offsets: Array,
        topics: Array,
        shape: tuple[int, int],
        n_threads: int = 1,
    ) -> None:
        """`shape` is the number of words and of topics."""
        n_words, self.n_topics = shape
        self.width = math.ceil(self.n_topics / gibbs.BLOCK) * gibbs.BLOCK
        lengths = np.diff(offsets)
        documents = np.arange(len(lengths), dtype=np.uint32).repeat(lengths)
        self.word_topic = aligned_zeros(n_words, self.width)
        self.doc_topic = aligned_zeros(len(lengths), self.width)
        gibbs.count_pairs(ids, topics, self.word_topic)
        gibbs.count_pairs(documents, topics, self.doc_topic)
        self.totals = np.bincount(topics, minlength=self.width).astype(float)

        self._n_threads, self._order, edges = n_threads, None, np.array([0, len(ids)])
        if n_threads > 1:
            # Common and rare words cost differently, so they are dealt out in turn, a few rows at a time.
            word_group = np.arange(n_words) // 4 % n_threads
            document_group = offsets[:-1] * n_threads // len(ids)
            cells = (document_group.repeat(lengths) * n_threads + word_group[ids]).astype(np.uint16)
            self._order = np.argsort(cells, kind="stable").astype(np.uint32)
            edges = offsets_of(np.bincount(cells, minlength=n_threads**2))
            ids, topics, documents = ids[self._order], topics[self._order], documents[self._order]
        self._ids, self._topics, self._runs = ids, topics, []
        for first, last in pairwise(edges):
            changes = np.diff(documents[first:last].view(np.int32), prepend=-1)
            starts = first + np.flatnonzero(changes)
            self._runs.append((np.append(starts, last), documents[starts]))

    @property
    def topics(self) -> Array:
        """In the order of the text."""
        if self._order is None:
            return self._topics
        topics = np.empty_like(self._topics)
        topics[self._order] = self._topics
        return topics

    def sweep(
        self,
        priors: gibbs.Priors,
        generator: np.random.Generator,
        threads: Executor | None = None,
        log: gibbs.Log | None = None,
    ) -> None:
        n = self._n_threads

        def sample(cell: int, stream: Array) -> Array:
            totals = self.totals.copy()
            gibbs.sweep(
                gibbs.Tokens(self._ids, self._topics, *self._runs[cell]),
                gibbs.Counts(self.word_topic.ravel(), self.doc_topic.ravel(), totals),
                priors,
                gibbs.new_scratch(self.width),
                log or gibbs.new_log(0, self.width),
                stream,
            )
            return totals - self.totals

        for turn in range(n):
            cells = [thread * n + (thread + turn) % n for thread in range(n)]
            streams = [new_stream(generator) for _ in cells]
            changes = list((threads.map if threads else map)(sample, cells, streams))
            self.totals += sum(changes)
