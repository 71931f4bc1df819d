"""The MEMM and the CRF: the same features and trainer under two normalisations."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from engine.corpus.encoding import TokenLists
from engine.errors import InputError, check_choice, check_count, check_number
from engine.kernel import Array, Seed, new_generator
from engine.model import Model
from engine.progress import Callback, report
from engine.tagging import gradients
from engine.tagging.base import Sentences, Tagger, Transitions, read_training
from engine.tagging.features import ABSENT, FEATURE_GROUPS, FeatureIndex, templates_of
from engine.tagging.lattice import step_normalisers

LEARNING_RATE = 0.5
FIRST_HISTORY = 0.1
CHUNK_SENTENCES = 1_000
MAX_WEIGHTS = 150_000_000


@dataclass(eq=False, kw_only=True)
class LogLinearTagger(Model, Tagger):
    features: Collection[str] = tuple(FEATURE_GROUPS)
    allowed_transitions: Transitions | None = None
    l2: float = 0.1
    epochs: int = 5
    random_state: Seed = 0

    def fit(
        self, sentences: TokenLists, tags: TokenLists, *, callback: Callback | None = None
    ) -> Self:
        """Learn from sentences of tokens, where `tags[i][j]` is the tag of `sentences[i][j]`."""
        check_number("l2", self.l2, zero=True)
        check_count("epochs", self.epochs)
        text, self.tags_, gold = read_training(sentences, tags)
        self.features_, n_tags = FeatureIndex(templates_of(self.features)), len(self.tags_)
        features = self.features_.numbers(text, learn=True)
        if len(self.features_) * n_tags > MAX_WEIGHTS:
            raise InputError(
                f"{len(self.features_):,} features and {n_tags} tags need more than "
                f"{MAX_WEIGHTS:,} weights. Use fewer groups of features, or coarser tags."
            )
        self.weights_ = np.zeros((len(self.features_), n_tags))
        self.transitions_ = np.where(self._mask(self.allowed_transitions, text, gold), 0.0, -np.inf)
        self.losses_: list[float] = []

        usable = np.flatnonzero(np.diff(text.offsets))
        uses = np.bincount(features.ravel(), minlength=len(self.features_))
        # A row is penalised only when it is updated, so each update carries its share.
        decay = 2 * self.l2 / np.maximum(np.append(uses, np.full(n_tags + 1, len(usable))), 1)
        history = np.full(len(decay), FIRST_HISTORY)
        generator = new_generator(self.random_state)
        stage, total = f"Training the {type(self).__name__}", self.epochs * len(usable)
        for epoch in range(self.epochs):
            order, loss = generator.permutation(usable), 0.0
            for first in range(0, len(order), CHUNK_SENTENCES):
                loss += gradients.descend(
                    order[first : first + CHUNK_SENTENCES],
                    text.offsets,
                    features,
                    gold,
                    self.weights_,
                    self.transitions_,
                    history,
                    decay,
                    LEARNING_RATE * (1 - epoch / self.epochs),
                    self.globally_normalised,
                )
                done = min(first + CHUNK_SENTENCES, len(order))
                if done == len(order):
                    self.losses_.append(loss / len(gold))
                if report(callback, stage, epoch * len(order) + done, total, self):
                    return self
        return self

    def fired(self, words: Sequence[str]) -> list[dict[str, Array]]:
        """For each word: the features that fire there, each with its weight for every tag."""
        return [
            {self.features_.describe(n): self.weights_[n] for n in row if n != ABSENT}
            for row in self.features_.numbers(Sentences.of([words])).tolist()
        ]

    def strongest(
        self, tag: str, count: int = 10, against: bool = False
    ) -> list[tuple[str, float]]:
        """The features that speak most for a tag, or `against` it, each with its weight."""
        check_choice("tag", tag, self.tags_)
        weights, sign = self.weights_[:, self.tags_.index(tag)], -1 if against else 1
        top = np.argsort(-sign * weights, kind="stable")[:count].tolist()
        return [
            (self.features_.describe(n), float(weights[n])) for n in top if sign * weights[n] > 0
        ]

    def _emissions(self, text: Sentences) -> Array:
        emissions = np.empty((len(text.ids), len(self.tags_)))
        gradients.sum_weights(self.features_.numbers(text), self.weights_, emissions)
        return emissions


class MEMM(LogLinearTagger):
    """A maximum-entropy Markov model: a softmax over the tags for each previous tag and word.

    It minimises -log P(tags | words) + `l2` × the sum of squared weights, in `epochs` passes of
    AdaGrad.

    - `features`: any of "word", "case" (with spelling and shape), "prefixes", "suffixes" and
      "neighbours".
    - `allowed_transitions`: the only pairs (previous tag, tag) that may occur, with None for the
      start. The others are left out of every Z, in training too.

    After `fit`: `tags_`; `weights_`, by feature and tag; `features_`, which describes each feature;
    `transitions_`, by previous tag and tag, with a last row for the start; and `losses_`, the mean
    loss of a token in each pass. `strongest` and `fired` show the weights by name.
    """

    def _local_log_z(self, emissions: Array) -> Array:
        return step_normalisers(emissions, self.transitions_)


class CRF(LogLinearTagger):
    """A linear-chain conditional random field: one softmax over all paths of a sentence.

    Its settings, `features`, `allowed_transitions`, `l2` and `epochs`, and its learned values are
    explained under `MEMM`.
    """

    globally_normalised: ClassVar[bool] = True
