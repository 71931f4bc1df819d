"""The window classifier: a word's tag from the vectors of the words around it (Collobert et al. 2011)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine import neural
from engine.corpus.corpus import Corpus
from engine.corpus.encoding import TokenLists, token_lists
from engine.embeddings.neighbours import WordVectors
from engine.errors import InputError, check_choice, check_count, check_counts, check_number
from engine.kernel import Array, Seed, new_generator
from engine.model import Model
from engine.neural.operations import ACTIVATIONS
from engine.neural.optimisers import OPTIMISERS, new_optimiser
from engine.neural.session import Feed
from engine.progress import Callback, report
from engine.tagging.base import Sentences, named_tags, read_training, sentences_of
from engine.tagging.window_network import LOSSES, ByTag, Network, Windows
from engine.tagging.word_inputs import EDGE, WordInputs

MEASURED_WORDS = 5_000
BATCH_WORDS = 4_000  # outside training


@dataclass(eq=False, kw_only=True)
class WindowClassifier(Model):
    """A network on the vectors of `window` words to each side, end to end.

    - `vector_size`: of a word's vector, unless `vectors` are given.
    - `hidden`: the size of each hidden layer. With none it is a softmax or logistic regression.
    - `activation`: "relu", "tanh" or "sigmoid". `initialisation`: "glorot", "zeros" or "large".
    - `loss`: "softmax" cross-entropy; "logistic", a yes or no for each tag; or "margin", by which a
      window's own tag must score 1 more than it does on a sampled window of another tag, and 1 more
      than that other tag does here.
    - `spelling`: also read the centre word's shape, first letters and last letters.
    - `vectors`: a fitted model of word vectors to start from. `retrain=False` freezes the word vectors.
    - `optimiser`: "adagrad", "sgd", "momentum" or "adam", on batches of `batch_size` words (None for
      all); or SciPy's "l-bfgs" or "cg", which take all words and no dropout. `learning_rate` is by
      default the optimiser's usual one.
    - `epochs`: passes over the words. `n_jobs`: threads for the matrix products.
    - `dropout`: the share of the inputs and the hidden units that is zeroed in training.
    - `l1`, `l2`: times the summed sizes or squares of the layers' weights, added to the mean loss.
    - `halving`, `patience`: halve the rate after each epoch that fails to improve the validation
      loss, or stop after this many in a row.

    After `fit`: `tags_`, `word_vectors_`, and `history_`, with `steps_per_epoch_` losses an epoch.
    `inputs_` numbers the words; `network_`, `session_` and `trainer_` are the graph, its weights and
    its loop. A run that diverges stops, keeps the weights of its last whole epoch, and warns.

    >>> WindowClassifier(epochs=20).fit([["dogs", "bark"]], [["N", "V"]]).predict([["dogs", "bark"]])
    [['N', 'V']]
    """

    window: int = 2
    vector_size: int = 32
    hidden: Sequence[int] = (64,)
    activation: str = "relu"
    initialisation: str = "glorot"
    loss: str = "softmax"
    spelling: bool = True
    vectors: WordVectors | None = None
    retrain: bool = True
    optimiser: str = "adagrad"
    learning_rate: float | None = None
    batch_size: int | None = 64
    epochs: int = 4
    l1: float = 0.0
    l2: float = 0.0
    dropout: float = 0.0
    halving: bool = False
    patience: int | None = None
    n_jobs: int = 1
    random_state: Seed = 0

    def fit(
        self,
        sentences: TokenLists,
        tags: TokenLists,
        *,
        other_tags: TokenLists | None = None,
        validation: tuple[TokenLists, TokenLists] | None = None,
        callback: Callback | None = None,
    ) -> Self:
        """Learn from sentences of tokens, where `tags[i][j]` is the tag of `sentences[i][j]`.

        `other_tags` is a second task on the same hidden layers. `validation` is a pair of further
        sentences and their tags, which is measured after each epoch.
        """
        self._check_settings(validation is not None)
        if validation is not None and not (
            isinstance(validation, Sequence) and len(validation) == 2
        ):
            raise InputError("validation must be a pair: (sentences, tags).")
        sentences = token_lists(sentences)
        tasks = [read_training(sentences, each) for each in (tags, other_tags) if each is not None]
        text, self._tag_sets = tasks[0][0], [names for _, names, _ in tasks]
        self.tags_, self.inputs_ = self._tag_sets[0], WordInputs(text, self.vectors)
        generator = new_generator(self.random_state)
        self.network_ = network = Network(
            self, self.inputs_, [*map(len, self._tag_sets)], generator
        )
        self.session_ = neural.Session(network.graph, self.random_state).initialise()
        self.trainer_ = neural.Trainer(
            self.session_,
            network.objective,
            new_optimiser(self.optimiser, self.learning_rate),
            frozen=[] if self.retrain else [network.vectors],
            halving=self.halving,
            patience=self.patience,
            n_jobs=self.n_jobs,
        )
        self.history_ = self.trainer_.history
        windows = self.windows(text, np.column_stack([gold for *_, gold in tasks]))
        whole = self.batch_size is None or OPTIMISERS[self.optimiser][0] is neural.LineSearch
        size = len(text.ids) if whole else int(self.batch_size or 0)
        self.steps_per_epoch_ = steps = math.ceil(len(text.ids) / size)
        shuffled, by_tag = windows, ByTag(windows)

        def feed_at(step: int) -> Feed:
            nonlocal shuffled
            if step % steps == 0:
                shuffled = windows.rows(generator.permutation(len(text.ids)))
                shuffled = shuffled._replace(words=self.inputs_.blurred(shuffled.words, generator))
            first = step % steps * size
            return network.feed(shuffled.rows(slice(first, first + size)), by_tag, generator)

        measured = {} if validation is None else self._samples(windows, validation, by_tag)

        def measure() -> dict[str, float]:
            found: dict[str, float] = {}
            for name, (gold, feed) in measured.items():
                loss, scores = self.session_.run([network.losses[0], network.scores[0]], feed)
                found |= {
                    name: float(loss),
                    f"{name} accuracy": float(np.mean(scores[: len(gold)].argmax(axis=1) == gold)),
                }
            return found

        total, stage = self.epochs * steps, "Training the window classifier"
        self.trainer_.run(
            feed_at,
            total,
            measure=measure,
            measure_every=steps,
            should_stop=lambda done: report(callback, stage, done, total, self),
        )
        self.trainer_.warn_if_diverged()
        return self

    @property
    def word_vectors_(self) -> dict[str, Array]:
        """The vector of each word, under its lower-case form."""
        table = self.session_.values[self.network_.vectors]
        return {word: table[row] for word, row in self.inputs_.rows.items()}

    def predict(
        self,
        sentences: Corpus | TokenLists,
        *,
        other: bool = False,
        callback: Callback | None = None,
    ) -> list[list[str]]:
        """The tags of each sentence; with `other`, those of the second task."""
        if other and len(self._tag_sets) < 2:
            raise InputError("This model was fitted without other_tags.")
        text = Sentences.of(sentences_of(sentences))
        scores = self.values(self.network_.scores[other], text, callback)
        return named_tags(self._tag_sets[other], scores.argmax(axis=1), text.offsets)

    def values(self, node: neural.Node, text: Sentences, callback: Callback | None = None) -> Array:
        """A node of `network_` at each token."""
        windows = self.windows(text, np.zeros((len(text.ids), 0), int))
        found = []
        for first in range(0, len(text.ids) or 1, BATCH_WORDS):
            report(callback, "Tagging", first, len(text.ids))
            part = windows.rows(slice(first, first + BATCH_WORDS))
            found.append(self.session_.run(node, self.network_.input_feed(part)))
        return np.concatenate(found)

    def windows(self, text: Sentences, labels: Array) -> Windows:
        """What the network is fed for each token, with these labels."""
        columns = [self.inputs_.numbers(text)]
        for _ in range(self.window):
            columns = [text.before(columns[0], EDGE), *columns, text.after(columns[-1], EDGE)]
        return Windows(
            np.column_stack(columns), self.inputs_.spellings.numbers(text).astype(np.int64), labels
        )

    def _samples(
        self, training: Windows, validation: tuple[TokenLists, TokenLists], by_tag: ByTag
    ) -> dict[str, tuple[Array, Feed]]:
        """The true tags and the feed of the words on which each epoch is measured."""
        held, names, gold = read_training(*validation)
        numbers = np.array([self.tags_.index(name) if name in self.tags_ else -1 for name in names])
        labels = np.full((len(gold), len(self._tag_sets)), -1)
        labels[:, 0] = numbers[gold]
        samples: dict[str, tuple[Array, Feed]] = {}
        for name, windows in (("training", training), ("validation", self.windows(held, labels))):
            order = np.random.default_rng(0).permutation(len(windows.words))
            part = windows.rows(order[:MEASURED_WORDS])
            feed = self.network_.feed(part, by_tag, np.random.default_rng(0))
            samples[name] = part.labels[:, 0], feed
        return samples

    def _check_settings(self, validated: bool) -> None:
        check_choice("activation", self.activation, ACTIVATIONS)
        check_choice("loss", self.loss, LOSSES)
        check_choice("optimiser", self.optimiser, OPTIMISERS)
        check_count("window", self.window, minimum=0)
        check_counts(self, "vector_size", "epochs", "n_jobs")
        check_counts(self, "batch_size", "patience", optional=True)
        if not isinstance(self.vectors, WordVectors | None):
            raise InputError("vectors must be a fitted model of word vectors, or a Vectors.")
        if not isinstance(self.hidden, Sequence | np.ndarray):
            raise InputError(f"hidden must list the size of each layer, such as [{self.hidden!r}].")
        for size in self.hidden:
            check_count("Each of hidden", size)
        for name in ("l1", "l2"):
            check_number(name, getattr(self, name), zero=True)
        check_number("dropout", self.dropout, zero=True, below=1)
        if (self.halving or self.patience) and not validated:
            raise InputError(
                "halving and patience watch the validation loss, so fit needs validation."
            )
