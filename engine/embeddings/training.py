"""The driver that word vectors and paragraph vectors share."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise
from typing import ClassVar

import numpy as np

from engine.corpus.encoding import Encoded
from engine.embeddings import sliding
from engine.embeddings.neighbours import WordVectors
from engine.embeddings.step import Objective, Scratch, new_scratch
from engine.errors import InputError, check_choice, check_count, check_counts, check_number
from engine.kernel import Array, Seed, aligned_zeros, compiled_width, new_generator, new_stream
from engine.model import Model
from engine.progress import Callback, report
from engine.ragged import owners_of

CHUNK_TOKENS = 100_000
LONGEST_SENTENCE = 10_000
FINAL_RATE = 0.0001
STARTING_REACH = 0.4
MAX_SOFTMAX_WORDS = 2_000
MAX_NEGATIVES = 1_000  # well under the noise table's length, which the kernel reads ahead in


@dataclass(eq=False)
class WindowModel(Model, WordVectors):
    architecture: str
    _: KW_ONLY
    vector_size: int = 100
    window: int = 5
    shrink_windows: bool = True
    negative: int = 5
    objective: str = "negative sampling"
    min_count: int = 5
    sample: float = 0.001
    epochs: int = 5
    learning_rate: float = 0.025
    n_jobs: int = 1
    random_state: Seed = None

    architectures: ClassVar[tuple[str, ...]]

    def _start(self, text: Encoded, n_documents: int = 0) -> np.random.Generator:
        """Make the matrices. Documents' vectors are further rows of the inputs."""
        n_words, size = len(text.vocabulary), self.vector_size
        if self.objective == "softmax" and n_words > MAX_SOFTMAX_WORDS:
            raise InputError(
                f"The full softmax takes up to {MAX_SOFTMAX_WORDS:,} words, and there are "
                f"{n_words:,}. Raise min_count, or use negative sampling."
            )
        generator = new_generator(self.random_state)
        # The padding columns start at zero on both sides, so their gradients stay zero.
        columns = 16 * len(compiled_width(size))
        self._inputs = aligned_zeros(n_words + n_documents, columns)
        self._outputs = aligned_zeros(n_words, columns)
        self._inputs[:, :size] = self._random_rows(generator, n_words + n_documents)
        self.vocabulary_, self.counts_ = text.vocabulary, text.counts
        self.vectors_, self.output_vectors_ = self._inputs[:n_words, :size], self._outputs[:, :size]
        self._keep = keep_probabilities(text.counts, self.sample)
        self._noise = generator.permutation(noise_table(text.counts))
        self.losses_: list[float] = []
        return generator

    def _train(
        self,
        text: Encoded,
        generator: np.random.Generator,
        callback: Callback | None,
        log: sliding.Log | None = None,
    ) -> None:
        offsets, documents = in_pieces(text.offsets)
        chunks, total = _chunks(offsets, self.n_jobs), self.epochs * len(text.ids)
        stage, done = f"Training {type(self).__name__}", 0

        def train(first: int, last: int, shares: Array, stream: Array) -> tuple[float, int]:
            part = offsets[first : last + 1], documents[first:last]
            return self._slide(text.ids, *part, self._inputs, shares, stream, log)

        # Corpora are often sorted, by year or by source. In that order the last part would
        # overwrite the others, so each pass takes the chunks in a new order.
        order = np.concatenate([generator.permutation(chunks) for _ in range(self.epochs)])
        rounds = np.split(order, range(self.n_jobs, len(order), self.n_jobs))
        with ThreadPoolExecutor(self.n_jobs) as threads:
            for batch in [*rounds, order[:0]]:
                self._forget_queries()
                if report(callback, stage, done, total, self) or not len(batch):
                    break
                size = int(np.diff(offsets[batch]).sum())
                shares, done = np.array([done, done + size]) / total, done + size
                running = [
                    threads.submit(train, first, last, shares, new_stream(generator))
                    for first, last in batch
                ]
                loss, n_predictions = np.sum([future.result() for future in running], axis=0)
                if n_predictions:
                    self.losses_.append(float(loss / n_predictions))
        if not np.isfinite(self._inputs).all():
            raise InputError(f"Training diverged: lower learning_rate ({self.learning_rate}).")

    def _slide(
        self,
        ids: Array,
        offsets: Array,
        documents: Array,
        inputs: Array,
        shares: Array,
        stream: Array,
        log: sliding.Log | None = None,
        learns_words: bool = True,
    ) -> tuple[float, int]:
        """Run the kernel from one share of the whole training to another."""
        window = 0 if self.architecture == "dbow" else self.window
        first_document = len(self.vocabulary_) if self.architecture in ("dbow", "dm") else -1
        scratch = self._scratch()
        first_rate, last_rate = np.maximum(self.learning_rate * (1 - shares), FINAL_RATE).tolist()
        return sliding.train_sentences(
            sliding.Text(ids, self._keep, self._noise),
            offsets,
            documents,
            inputs.ravel(),
            self._outputs.ravel(),
            sliding.Inputs(int(window), bool(self.shrink_windows and window), first_document),
            True if self.architecture in ("cbow", "dm") else None,
            Objective(self._n_others, self.objective == "softmax", learns_words),
            (first_rate, last_rate),
            scratch,
            np.empty(LONGEST_SENTENCE + 1, np.uint32),
            log or sliding.new_log(0, scratch, inputs, inputs),
            stream,
            compiled_width(self.vector_size),
        )

    @property
    def _n_others(self) -> int:
        return len(self.vocabulary_) - 1 if self.objective == "softmax" else int(self.negative)

    def _scratch(self) -> Scratch:
        return new_scratch(2 * self.window, self._n_others, compiled_width(self.vector_size))

    def _random_rows(self, generator: np.random.Generator, count: int) -> Array:
        """Learning takes off in proportion to these, so word2vec's ±1 / size wastes a short run."""
        reach = np.float32(STARTING_REACH / self.vector_size**0.5)
        return reach * (2 * generator.random((count, self.vector_size), np.float32) - 1)

    def _check_settings(self) -> None:
        check_choice("architecture", self.architecture, self.architectures)
        check_choice("objective", self.objective, ("negative sampling", "softmax"))
        check_counts(self, "vector_size", "window", "epochs", "n_jobs")
        check_count("negative", self.negative, maximum=MAX_NEGATIVES)
        check_number("sample", self.sample, zero=True, below=1)
        check_number("learning_rate", self.learning_rate)


def keep_probabilities(counts: Array, sample: float) -> Array:
    """The chance that a token survives subsampling, by the rule of the original word2vec."""
    if sample == 0:
        return np.ones(len(counts), np.float32)
    ratio = sample * counts.sum() / counts
    return np.minimum(np.sqrt(ratio) + ratio, 1).astype(np.float32)


def noise_table(counts: Array) -> Array:
    """Word numbers, each repeated in proportion to its count to the power 0.75."""
    weights = counts**0.75
    edges = np.round(weights.cumsum() / weights.sum() * (16 * len(counts) + 20_000)).astype(int)
    return np.arange(len(counts), dtype=np.uint32).repeat(np.diff(edges, prepend=0))


def in_pieces(offsets: Array) -> tuple[Array, Array]:
    """The offsets with endless sentences cut up, and the sentence that each piece is of."""
    cuts = [
        np.arange(offsets[long], offsets[long + 1], LONGEST_SENTENCE)
        for long in np.flatnonzero(np.diff(offsets) > LONGEST_SENTENCE)
    ]
    pieces = np.unique(np.concatenate([offsets, *cuts]))
    return pieces, owners_of(pieces[:-1], offsets)


def _chunks(offsets: Array, n_jobs: int) -> list[tuple[int, int]]:
    """Runs of sentences of about equal length, a multiple of `n_jobs` of them."""
    n_chunks = n_jobs * max(math.ceil(offsets[-1] / (CHUNK_TOKENS * n_jobs)), 4)
    edges = np.searchsorted(offsets, np.linspace(0, offsets[-1], n_chunks + 1))
    return list(pairwise(np.unique(edges).tolist()))
