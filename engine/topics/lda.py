"""Latent Dirichlet allocation: the driver around the sampler in `chain` and `gibbs`."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np
import psutil

from engine.corpus.corpus import Corpus
from engine.corpus.encoding import Encoded, TokenLists, encode, renumbered
from engine.corpus.languages import normal_word
from engine.errors import InputError, check_count, check_counts, check_not_string, check_number
from engine.kernel import Array, Seed, new_generator
from engine.model import Model
from engine.progress import Callback, report
from engine.ragged import offsets_of, owners_of, unflattened
from engine.topics import gibbs, priors
from engine.topics.chain import Chain
from engine.topics.priors import checked_prior
from engine.topics.steps import GibbsStep, read_log

MAX_TOPICS = 1024
MAX_THREADS = 64
BYTES_A_CELL, BYTES_A_TOKEN = 20, 40  # a count, and its probability while that is computed
LEARN_FROM, LEARN_EVERY = 20, 10  # sweeps
INFERENCE_SWEEPS = 60
# The likelihood rises fast and then slowly, so it is measured often only at first.
MEASURED = {0, *(round(2 ** (step / 3)) for step in range(90))}


@dataclass(eq=False)
class LDA(Model):
    """LDA by collapsed Gibbs sampling (Griffiths and Steyvers 2004).

    - `n_topics`: how many to find. `n_sweeps`: how often every token's topic is drawn anew.
    - `alpha`: the Dirichlet prior of each document's mix of topics; one number, or one a topic.
    - `beta`: the Dirichlet prior of each topic's words.
    - `learn_priors`: start from those, and from sweep 20 on fit them to the counts every 10 sweeps.
    - `min_count`: rarer words are left out. By default a `Corpus` decides; token lists are taken whole.
    - `stop_words`: left out too, as are those of a `Corpus`.
    - `n_jobs`: threads. One is the exact sampler. With more, each thread sees the others' changes to
      the topics' totals only `n_jobs` times a sweep. A seed still repeats a run.

    After `fit`, `top_words()` names the topics and `doc_topic_` has each document's mix. Also:

    - `vocabulary_`, commonest first, and `word_numbers_`, each word's place in it.
    - `text_`: the words kept, as numbers.
    - `alpha_`, `beta_` and `n_sweeps_`, as they now stand.
    - `log_likelihoods_`: maps some of the sweeps to log p(words, topics) a token.
    """

    n_topics: int = 10
    _: KW_ONLY
    alpha: float | Sequence[float] = 0.1
    beta: float = 0.01
    n_sweeps: int = 200
    learn_priors: bool = False
    min_count: int | None = None
    stop_words: Collection[str] = ()
    n_jobs: int = 1
    random_state: Seed = None

    def fit(self, documents: Corpus | TokenLists, *, callback: Callback | None = None) -> Self:
        """Learn from a `Corpus`, or a list of tokens for each document."""
        self._check_settings()
        # A corpus respells some words, as hoà to hòa, and token lists are taken as they are.
        stopped = [*map(str.lower, self.stop_words), *map(normal_word, self.stop_words)]
        if isinstance(documents, Corpus):
            least = self.min_count or documents.min_count
            text = encode(documents, least, [*documents.stop_words, *stopped])
        else:
            text = encode(documents, self.min_count or 1, stopped)
        self._check_size(text)
        self.text_, self.vocabulary_ = text, text.vocabulary
        self.word_numbers_ = {word: number for number, word in enumerate(text.vocabulary)}
        self.alpha_ = checked_prior("alpha", self.alpha, self.n_topics, "topics")
        self.beta_, self.n_sweeps_ = float(self.beta), 0
        self._generator = new_generator(self.random_state)
        self._chain = self._new_chain(text.ids, text.offsets, self._generator, self.n_jobs)
        self.log_likelihoods_ = {0: self.log_likelihood()}
        if report(callback, "Sampling topics", 0, self.n_sweeps, self):
            return self
        return self.resume(self.n_sweeps, callback=callback)

    def resume(self, n_sweeps: int, *, callback: Callback | None = None) -> Self:
        """Run this many more sweeps. The result is that of one unbroken run."""
        check_count("n_sweeps", n_sweeps, minimum=0)
        last = self.n_sweeps_ + n_sweeps
        with ThreadPoolExecutor(self.n_jobs) as threads:
            for done in range(self.n_sweeps_ + 1, last + 1):
                self._chain.sweep(
                    self._priors(), self._generator, threads if self.n_jobs > 1 else None
                )
                self.n_sweeps_ = done
                if self.learn_priors and done >= LEARN_FROM and done % LEARN_EVERY == 0:
                    self.alpha_ = priors.learned_alpha(self.doc_topic_counts_, self.alpha_)
                    self.beta_ = priors.learned_beta(self._chain.word_topic, self.beta_)
                if done in MEASURED or done == last:
                    self.log_likelihoods_[done] = self.log_likelihood()
                if report(callback, "Sampling topics", done, last, self):
                    self.log_likelihoods_[done] = self.log_likelihood()
                    break
        return self

    def transform(self, documents: Corpus | TokenLists) -> Array:
        """Each new document's mix, sampled with the topics frozen. With no known word it is the prior."""
        return self.infer(documents)[0]

    def infer(self, documents: Corpus | TokenLists) -> tuple[Array, list[Array]]:
        """The mixes, and for each document the last topic drawn for each word; -1 if it is unknown.

        A mix is the mean over the later half of the sweeps. The same call gives the same result.
        """
        ids, offsets = renumbered(documents, self.vocabulary_)
        known, generator = ids >= 0, np.random.default_rng(0)
        chain = self._new_chain(ids[known].view(np.uint32), offsets_of(known)[offsets], generator)
        chain.word_topic, chain.totals = self._chain.word_topic, self._chain.totals.copy()
        counts = np.zeros(chain.doc_topic.shape)
        for done in range(INFERENCE_SWEEPS):
            chain.sweep(self._priors(frozen=True), generator)
            if done >= INFERENCE_SWEEPS // 2:
                counts += chain.doc_topic / (INFERENCE_SWEEPS // 2)
        topics = np.full(len(ids), -1)
        topics[known] = chain.topics
        return smoothed_rows(counts[:, : self.n_topics], self.alpha_), unflattened(topics, offsets)

    def trace(
        self, first_token: int, count: int, random_state: Seed | Sequence[int] = None
    ) -> list[GibbsStep]:
        """Let the kernel resample these tokens of `text_` once more, on a copy, and record each step."""
        if not 0 <= first_token < first_token + count <= len(self.text_.ids):
            raise InputError(f"The model has {len(self.text_.ids):,} tokens, so it has not those.")
        chosen = slice(first_token, first_token + count)
        words, ids = np.unique(self.text_.ids[chosen], return_inverse=True)
        of_token = owners_of(np.arange(count) + first_token, self.text_.offsets)
        documents, starts = np.unique(of_token, return_index=True)
        old = self.token_topics_[chosen]
        chain = Chain(
            ids.astype(np.uint32), np.append(starts, count), old.copy(), (len(words), self.n_topics)
        )
        chain.word_topic, chain.totals = self._chain.word_topic[words], self._chain.totals.copy()
        chain.doc_topic, log = self._chain.doc_topic[documents], gibbs.new_log(count, chain.width)
        chain.sweep(self._priors(), new_generator(random_state), log=log)
        return read_log(log, of_token, words[ids], old, chain.topics, self._priors(), self.n_topics)

    @property
    def token_topics_(self) -> Array:
        """The topic of each word kept, with all documents end to end."""
        return self._chain.topics

    @property
    def topic_word_counts_(self) -> Array:
        """Topics × words of `vocabulary_`: how many tokens."""
        return self._chain.word_topic[:, : self.n_topics].T.astype(np.int64)

    @property
    def doc_topic_counts_(self) -> Array:
        """Documents × topics: how many tokens."""
        return self._chain.doc_topic[:, : self.n_topics].astype(np.int64)

    @property
    def topic_word_(self) -> Array:
        """Topics × words of `vocabulary_`: p(word | topic). Rows sum to one."""
        return smoothed_rows(self.topic_word_counts_, self.beta_)

    @property
    def doc_topic_(self) -> Array:
        """Documents × topics: p(topic | document). Rows sum to one."""
        return smoothed_rows(self.doc_topic_counts_, self.alpha_)

    @property
    def assignments_(self) -> list[Array]:
        """For each document, the topic of each word kept."""
        return unflattened(self.token_topics_.astype(np.int64), self.text_.offsets)

    def top_words(self, count: int = 10) -> list[list[str]]:
        """Each topic's commonest words. A word that it never had is not among them."""
        check_count("count", count, minimum=0)
        return [
            [
                self.vocabulary_[word]
                for word in np.argsort(-row, kind="stable")[:count]
                if row[word]
            ]
            for row in self.topic_word_counts_
        ]

    def log_likelihood(self) -> float:
        """log p(words, topics) a token, with the mixes and the topics integrated out."""
        chain, lengths = self._chain, np.diff(self.text_.offsets).astype(float)
        total = (
            gibbs.log_rising(chain.word_topic, np.full(self.n_topics, self.beta_))
            + gibbs.log_rising(chain.doc_topic, self.alpha_)
            - gibbs.log_rising(
                chain.totals[:, None], np.array([self.beta_ * len(self.vocabulary_)])
            )
            - gibbs.log_rising(lengths[:, None], self.alpha_.sum(keepdims=True))
        )
        return total / len(self.text_.ids)

    def _new_chain(
        self, ids: Array, offsets: Array, generator: np.random.Generator, n_jobs: int = 1
    ) -> Chain:
        topics = generator.integers(0, self.n_topics, len(ids), np.uint16)
        return Chain(ids, offsets, topics, (len(self.vocabulary_), self.n_topics), n_jobs)

    def _priors(self, frozen: bool = False) -> gibbs.Priors:
        alpha = np.zeros(self._chain.width, np.float32)
        alpha[: self.n_topics] = self.alpha_
        beta_sum = self.beta_ * len(self.vocabulary_)
        return gibbs.Priors(alpha, np.float32(self.beta_), beta_sum, np.float32(not frozen))

    def _check_settings(self) -> None:
        check_count("n_topics", self.n_topics, maximum=MAX_TOPICS)
        check_count("n_jobs", self.n_jobs, maximum=MAX_THREADS)
        check_count("n_sweeps", self.n_sweeps)
        check_number("beta", self.beta)
        checked_prior("alpha", self.alpha, self.n_topics, "topics")
        check_counts(self, "min_count", optional=True)
        check_not_string("stop_words", self.stop_words, "words")

    def _check_size(self, text: Encoded) -> None:
        if max(text.counts[0], np.diff(text.offsets).max()) >= gibbs.EXACT_COUNT:
            raise InputError("No word may occur, and no document may hold, over 16,777,215 tokens.")
        rows = len(text.vocabulary) + len(text.offsets) - 1
        needed = BYTES_A_CELL * self.n_topics * rows + BYTES_A_TOKEN * len(text.ids)
        if needed > (free := psutil.virtual_memory().available):
            raise InputError(
                f"{self.n_topics:,} topics over {rows:,} words and documents need about "
                f"{needed / 2**30:.1f} GB of memory, and {free / 2**30:.1f} GB are free. "
                "Use fewer topics, or raise the minimum count."
            )


def smoothed_rows(counts: Array, prior: float | Array) -> Array:
    """The mean of each row's Dirichlet posterior."""
    rows = counts + np.asarray(prior, float)
    rows /= rows.sum(axis=1, keepdims=True)
    return rows
