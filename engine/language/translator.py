"""An encoder–decoder (Cho et al. 2014; Sutskever, Vinyals and Le 2014), and beam search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from engine import neural
from engine.corpus.encoding import TokenLists, number_tokens, token_lists
from engine.display import brief
from engine.embeddings.neighbours import largest
from engine.errors import InputError, check_choice, check_count, check_counts
from engine.kernel import Array, Seed, new_generator
from engine.language.base import END, UNKNOWN, Vocabulary
from engine.language.encoder_decoder import EncoderDecoder
from engine.model import Model
from engine.neural.batches import like_lengths, padded
from engine.neural.recurrent import CELLS
from engine.progress import Callback, report

MAX_TOKENS = 200
BATCH_HYPOTHESES = 256


class BeamStep(NamedTuple):
    """Each has a row for every sentence, and a column for every hypothesis, the best first."""

    parents: Array  # the hypothesis of the step before that it continues
    tokens: Array
    chances: Array  # of that token
    scores: Array  # log P of the whole hypothesis; -inf where the beam is not full
    attention: Array | None  # a further axis over the source and its end


class Decoding(NamedTuple):
    """One sentence's."""

    read: list[str]  # in the encoder's order, with the end mark
    states: Array  # the encoder's output at each of those
    steps: list[BeamStep]
    best: list[int]  # the winner's place in the beam at each step, up to its end
    translation: list[str]

    def __repr__(self) -> str:
        return brief(self, "read", "translation", "steps")


@dataclass(eq=False, kw_only=True)
class Translator(Model):
    """A recurrent encoder and decoder that turn one list of tokens into another. Six switches:

    - `separate`: the decoder has its own recurrent layers, and not the encoder's.
    - `informed`: at every step the decoder sees the encoder's last state and the previous word.
      Otherwise it has only its own state.
    - `layers`: how many are stacked.
    - `bidirectional`: a second encoder reads from the other end.
    - `reverse`: the source is read backwards.
    - `attention`: the decoder looks back at every source word.

    Its other settings:

    - `cell`, `hidden_size`, `vector_size`, `max_vocabulary`, `dropout`: as in `RecurrentModel`.
    - `steps`: updates of Adam, each on `batch_size` pairs. The `learning_rate` falls to 0 over the
      later half.

    A sentence may have 200 tokens. After `fit`: `source_vocabulary_`, `target_vocabulary_`, the losses
    in `history_`, and the graph and its weights in `network_` and `session_`.

    >>> Translator(steps=60).fit([["one"], ["two"]], [["một"], ["hai"]]).predict([["two"]])
    [['hai']]
    """

    separate: bool = True
    informed: bool = True
    layers: int = 1
    bidirectional: bool = True
    reverse: bool = False
    attention: bool = True
    cell: str = "gru"
    hidden_size: int = 64
    vector_size: int = 32
    max_vocabulary: int = 4_000
    steps: int = 600
    batch_size: int = 48
    learning_rate: float = 0.01
    dropout: float = 0.0
    random_state: Seed = 0

    def fit(
        self, sources: TokenLists, targets: TokenLists, *, callback: Callback | None = None
    ) -> Self:
        """Learn that `targets[i]` translates `sources[i]`. Each is a list of tokens."""
        check_choice("cell", self.cell, CELLS)
        check_counts(self, "layers", "hidden_size", "vector_size", "steps", "batch_size")
        sources, targets = _checked(sources), _checked(targets)
        if len(sources) != len(targets):
            raise InputError(f"There are {len(sources):,} sources and {len(targets):,} targets.")
        sides = number_tokens(sources), number_tokens(targets)
        self._vocabularies = [Vocabulary(side, self.max_vocabulary) for side in sides]
        self.source_vocabulary_ = self._vocabularies[0].tokens
        self.target_vocabulary_ = self._vocabularies[1].tokens
        source, starts = self._read(sources)
        target, offsets = self._vocabularies[1].numbers(sides[1])
        generator, lengths = new_generator(self.random_state), np.diff(starts)
        sizes = len(self.source_vocabulary_), len(self.target_vocabulary_)
        self.network_ = network = EncoderDecoder(self, sizes, generator)
        self.session_ = neural.Session(network.graph, self.random_state).initialise()
        trainer = neural.Trainer(
            self.session_, network.loss, neural.Adam(self.learning_rate), clip=1
        )
        self.history_ = trainer.history
        batches: list[Array] = []

        def feed_at(step: int) -> dict[neural.Node, Array]:
            trainer.optimiser.rate = self.learning_rate * min(2 * (1 - step / self.steps), 1)
            if not batches:
                batches.extend(like_lengths(lengths, self.batch_size, generator))
            batch = batches.pop()
            wanted = padded(target, offsets, batch, -1)
            previous = np.vstack([np.full(len(batch), END), np.maximum(wanted[:-1], END)])
            return {
                network.source: padded(source, starts, batch),
                network.lengths: lengths[batch],
                network.previous: self._shown(previous),
                network.target: wanted,
            }

        trainer.run(
            feed_at,
            self.steps,
            measure_every=100,
            should_stop=lambda done: report(
                callback, "Training the translator", done, self.steps, self
            ),
        )
        trainer.warn_if_diverged()
        return self

    def predict(self, sources: TokenLists, beam: int = 1) -> list[list[str]]:
        """The tokens of each source's translation, by beam search. A `beam` of 1 is greedy.

        An unknown source word is read as the unknown mark.
        """
        check_count("beam", beam)
        ids, offsets = self._read(_checked(sources))
        translations: list[list[str]] = [[] for _ in offsets[1:]]
        for batch in like_lengths(np.diff(offsets), max(BATCH_HYPOTHESES // beam, 1)):
            steps = list(self._search(padded(ids, offsets, batch), np.diff(offsets)[batch], beam))
            for row, sentence in enumerate(batch.tolist()):
                translations[sentence] = self._winner(steps, row)[1]
        return translations

    def decode(self, source: Sequence[str], beam: int = 1) -> Decoding:
        """As `predict` for one sentence, with every step of the search and its attention."""
        check_count("beam", beam)
        ids, _ = self._read(_checked([source]))
        feed = {self.network_.source: ids[:, None], self.network_.lengths: np.array([len(ids)])}
        steps = list(self._search(ids[:, None], np.array([len(ids)]), beam))
        states = self.session_.run(self.network_.encoded.memory, feed)[:, 0]
        return Decoding(
            [self.source_vocabulary_[token] for token in ids],
            states,
            steps,
            *self._winner(steps, 0),
        )

    def _read(self, sources: list[Sequence[str]]) -> tuple[Array, Array]:
        in_order = [source[::-1] for source in sources] if self.reverse else sources
        return self._vocabularies[0].numbers(number_tokens(in_order))

    def _shown(self, previous: Array) -> Array:
        return previous if self.informed else np.full_like(previous, END)

    def _search(self, source: Array, lengths: Array, beam: int) -> Iterator[BeamStep]:
        """A hypothesis that has ended goes on with END at no cost, until each sentence's best has ended."""
        network, count = self.network_, len(lengths)
        encoded, given, stepper = network.encoded, network.given, network.stepper
        fetches = [encoded.memory, encoded.context, *encoded.states]
        read = self.session_.run(fetches, {network.source: source, network.lengths: lengths})
        memory, context, *states = (each.repeat(beam, axis=-2) for each in read)
        fixed = {given.memory: memory, given.context: context, given.lengths: lengths.repeat(beam)}
        tokens, ended = np.full((count, beam), END), np.zeros((count, beam), bool)
        scores = np.full((count, beam), -np.inf)
        scores[:, 0] = 0  # the beam starts with one hypothesis
        rows = np.arange(count)[:, None]
        for step in range(3 * len(source) + 10):
            feed = fixed | {
                network.previous: self._shown(tokens.reshape(1, -1)),
                **dict(zip(given.states, states, strict=True)),
            }
            trace = self.session_.forward((network.chances, *stepper.states), feed)
            chances = trace.values[network.chances].reshape(count, beam, -1)
            chances[..., UNKNOWN] = 0
            chances[ended | (step >= 3 * lengths[:, None] + 9)] = np.arange(chances.shape[2]) == END
            with np.errstate(divide="ignore"):
                candidates = (scores[..., None] + np.log(chances)).reshape(count, -1)
            kept = largest(candidates, beam)
            parents, tokens = np.divmod(kept, chances.shape[2])
            scores = candidates[rows, kept]
            ended, order = tokens == END, (beam * rows + parents).ravel()
            states = [trace.values[node][:, order] for node in stepper.states]
            attended = trace.calls[stepper.attention].saved[order] if stepper.attention else None
            weights = None if attended is None else attended.reshape(count, beam, -1)
            yield BeamStep(parents, tokens, chances[rows, parents, tokens], scores, weights)
            if ended[:, 0].all():  # the others can only get less likely
                return

    def _winner(self, steps: list[BeamStep], row: int) -> tuple[list[int], list[str]]:
        places = [0]
        for step in reversed(steps[1:]):
            places.insert(0, int(step.parents[row, places[0]]))
        tokens = [int(step.tokens[row, place]) for step, place in zip(steps, places, strict=True)]
        length = [*tokens, END].index(END)
        return places[: length + 1], [self.target_vocabulary_[token] for token in tokens[:length]]


def _checked(sentences: TokenLists) -> list[Sequence[str]]:
    sentences = token_lists(sentences)
    for number, tokens in enumerate(sentences, 1):
        if len(tokens) > MAX_TOKENS:
            raise InputError(
                f"Sentence {number:,} has {len(tokens):,} tokens, and the limit is {MAX_TOKENS}."
            )
    return sentences
