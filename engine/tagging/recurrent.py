"""A tagger that reads a sentence with a recurrent layer, one way or both."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine import neural
from engine.corpus.corpus import Corpus
from engine.corpus.encoding import TokenLists
from engine.errors import check_counts, check_number
from engine.kernel import Array, Seed, new_generator
from engine.model import Model
from engine.neural.batches import like_lengths, padded
from engine.progress import Callback, report
from engine.ragged import unflattened
from engine.tagging.base import Sentences, named_tags, read_training, sentences_of
from engine.tagging.word_inputs import SPELLING, SPELLING_SIZE, WordInputs

VECTOR_SIZE = 32


@dataclass(eq=False, kw_only=True)
class RecurrentTagger(Model):
    """A tagger that reads a sentence with a recurrent layer, from each word's vector and spelling.

    - `cell`: "rnn", "irnn", "gru" or "lstm", with a state of `hidden_size` numbers.
    - `bidirectional`: a second layer reads from the right, so later words count too.
    - `dropout`: the share of the inputs that is zeroed in training.
    - `epochs`: passes of AdaGrad at `learning_rate`, on batches of `batch_size` sentences.

    After `fit`: `tags_`, the losses in `history_`, and `inputs_`, which numbers the words.
    """

    cell: str = "lstm"
    bidirectional: bool = True
    hidden_size: int = 48
    dropout: float = 0.25
    epochs: int = 5
    batch_size: int = 8
    learning_rate: float = 0.08
    random_state: Seed = 0

    def fit(
        self, sentences: TokenLists, tags: TokenLists, *, callback: Callback | None = None
    ) -> Self:
        """Learn from sentences of tokens, where `tags[i][j]` is the tag of `sentences[i][j]`."""
        check_counts(self, "hidden_size", "epochs", "batch_size")
        check_number("learning_rate", self.learning_rate)
        text, self.tags_, gold = read_training(sentences, tags)
        self.inputs_, generator = WordInputs(text), new_generator(self.random_state)
        labels = self._build(generator)
        loss = neural.cross_entropy(self._scores, labels)
        trainer = neural.Trainer(self._session, loss, neural.AdaGrad(self.learning_rate), clip=5)
        self.history_, numbers = trainer.history, self._numbers(text)
        batches = [
            b
            for _ in range(self.epochs)
            for b in like_lengths(np.diff(text.offsets), self.batch_size, generator)
        ]

        def feed_at(step: int) -> dict[neural.Node, Array]:
            feed = self._feed(numbers, text.offsets, batches[step])
            feed[self._words] = self.inputs_.blurred(feed[self._words], generator)
            return feed | {labels: padded(gold, text.offsets, batches[step], -1)}

        trainer.run(
            feed_at,
            len(batches),
            measure_every=len(batches) // self.epochs,
            should_stop=lambda done: report(
                callback, "Training the recurrent tagger", done, len(batches), self
            ),
        )
        trainer.warn_if_diverged()
        return self

    def predict(
        self, sentences: Corpus | TokenLists, *, callback: Callback | None = None
    ) -> list[list[str]]:
        """The tags of each sentence. A corpus gives its documents' sentences, in order."""
        text = Sentences.of(sentences_of(sentences))
        best = self._probabilities(text, callback).argmax(axis=1)
        return named_tags(self.tags_, best, text.offsets)

    def probabilities(self, sentences: Corpus | TokenLists) -> list[Array]:
        """For each sentence: a row for each word, and a column for each of `tags_`."""
        text = Sentences.of(sentences_of(sentences))
        return unflattened(self._probabilities(text), text.offsets)

    def _build(self, generator: np.random.Generator) -> neural.Node:
        """Returns the placeholder of the true tags."""
        graph = neural.Graph(np.float32)
        names = "words", "spellings", "lengths", "tags"
        self._words, self._spellings, self._lengths, labels = (
            graph.placeholder(name, integer=True) for name in names
        )
        words = neural.lookup(
            graph.variable("word vectors", self.inputs_.first_vectors(VECTOR_SIZE, generator)),
            self._words,
        )
        spellings = neural.lookup(
            graph.variable("spelling vectors", self.inputs_.first_spellings(generator)),
            self._spellings,
        )
        inputs = neural.dropout(neural.concatenate(words, neural.flatten(spellings)), self.dropout)
        sizes = VECTOR_SIZE + len(SPELLING) * SPELLING_SIZE, self.hidden_size
        readers = [
            neural.recurrent_layer(
                inputs,
                name,
                self.cell,
                sizes,
                generator,
                lengths=self._lengths,
                reverse=name == "backward",
            ).outputs
            for name in (["forward", "backward"] if self.bidirectional else ["forward"])
        ]
        weights = neural.first_weights(generator, len(readers) * self.hidden_size, len(self.tags_))
        self._scores = neural.affine(neural.concatenate(*readers), "output", weights)
        self._chances = neural.softmax(self._scores)
        self._session = neural.Session(graph, self.random_state).initialise()
        return labels

    def _numbers(self, text: Sentences) -> tuple[Array, Array]:
        return self.inputs_.numbers(text), self.inputs_.spellings.numbers(text)

    def _feed(
        self, numbers: tuple[Array, Array], offsets: Array, batch: Array
    ) -> dict[neural.Node, Array]:
        words, spellings = (padded(each, offsets, batch) for each in numbers)
        return {
            self._words: words,
            self._spellings: spellings,
            self._lengths: offsets[batch + 1] - offsets[batch],
        }

    def _probabilities(self, text: Sentences, callback: Callback | None = None) -> Array:
        found, numbers = np.empty((len(text.ids), len(self.tags_)), np.float32), self._numbers(text)
        tokens, batches = np.arange(len(text.ids)), like_lengths(np.diff(text.offsets), 64)
        for done, batch in enumerate(batches):
            report(callback, "Tagging", done, len(batches))
            places = padded(tokens, text.offsets, batch, -1)
            chances = self._session.run(self._chances, self._feed(numbers, text.offsets, batch))
            found[places[places >= 0]] = chances[places >= 0]
        return found
