"""What the taggers share: checked training data, decoding and the lattice."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from engine.corpus.corpus import Corpus
from engine.corpus.encoding import TokenLists, number_tokens, token_lists
from engine.errors import InputError
from engine.kernel import Array
from engine.progress import Callback, report
from engine.ragged import owners_of, unflattened
from engine.tagging import trellis
from engine.tagging.lattice import Lattice, node_scores

MAX_TAGS = 500
_BATCH_SENTENCES = 2_000

Transitions = Collection[tuple[str | None, str]]  # (previous tag, tag); None is the start


def as_spelled(word: str) -> str:
    return unicodedata.normalize("NFC", word).replace("’", "'")


def sentences_of(text: Corpus | TokenLists) -> list[Sequence[str]]:
    """A corpus gives its documents' sentences, in order."""
    if isinstance(text, Corpus):
        return [each for d in range(len(text)) for each in text.tokens.sentences(d)]
    return token_lists(text)


class Sentences(NamedTuple):
    """Sentence s is `ids[offsets[s]:offsets[s + 1]]`, as numbers into `words`."""

    words: list[str]
    ids: Array
    offsets: Array

    @classmethod
    def of(cls, sentences: TokenLists) -> "Sentences":
        words, ids, offsets = number_tokens(sentences)
        return cls([as_spelled(word) for word in words], ids, offsets)

    @property
    def starts(self) -> Array:
        """The first token of each sentence that has one."""
        return self.offsets[:-1][np.diff(self.offsets) > 0]

    def before(self, values: Array, edge: int) -> Array:
        """For each token, the value of the one before it; `edge` at the start of a sentence."""
        shifted = np.roll(values, 1)
        shifted[self.starts] = edge
        return shifted

    def after(self, values: Array, edge: int) -> Array:
        shifted = np.roll(values, -1)
        shifted[self.starts - 1] = edge
        return shifted


def read_training(sentences: TokenLists, tags: TokenLists) -> tuple[Sentences, list[str], Array]:
    """The checked sentences, the names of the tags in order, and each token's tag number."""
    text = Sentences.of(sentences)
    names, gold, offsets = number_tokens(tags)
    if len(offsets) != len(text.offsets):
        raise InputError(
            f"There are {len(text.offsets) - 1} sentences and {len(offsets) - 1} lists of tags."
        )
    n_words, n_tags = np.diff(text.offsets), np.diff(offsets)
    if (n_words != n_tags).any():
        s = (n_words != n_tags).argmax()
        raise InputError(f"Sentence {s + 1} has {n_words[s]} words and {n_tags[s]} tags.")
    if not len(gold):
        raise InputError("There are no tagged sentences to train on.")
    if len(names) > MAX_TAGS:
        raise InputError(
            f"There are {len(names):,} different tags, and the limit is {MAX_TAGS}. "
            "Is the tag column the right one?"
        )
    ordered = sorted(names)
    return text, ordered, np.array([ordered.index(name) for name in names])[gold]


def named_tags(names: Iterable[str], numbers: Array, offsets: Array) -> list[list[str]]:
    return unflattened(np.array(list(names), object)[numbers].tolist(), offsets)


class Tagger(ABC):
    """A subclass learns `transitions_` and supplies the emission scores of any sentence."""

    globally_normalised: ClassVar[bool] = False
    tags_: list[str]
    transitions_: Array

    def predict(
        self, sentences: Corpus | TokenLists, *, callback: Callback | None = None
    ) -> list[list[str]]:
        """The best tags of each sentence. A corpus gives its documents' sentences, in order."""
        sentences, predicted = sentences_of(sentences), []
        for first in range(0, len(sentences), _BATCH_SENTENCES):
            text = Sentences.of(sentences[first : first + _BATCH_SENTENCES])
            emissions = self._emissions(text)
            nodes = node_scores(emissions, self._local_log_z(emissions), text.starts)
            paths = trellis.decode_all(nodes, text.offsets, self.transitions_)
            if (paths < 0).any():  # that sentence's lattice raises, and names the word
                self.lattice(sentences[first + owners_of(paths.argmin(), text.offsets)])
            report(callback, "Tagging", first, len(sentences))
            predicted += named_tags(self.tags_, paths, text.offsets)
        return predicted

    def lattice(self, words: Sequence[str]) -> Lattice:
        """Every score of one sentence's words, with its best paths and its marginals."""
        emissions = self._emissions(Sentences.of([words]))
        return Lattice(
            words,
            self.tags_,
            self.transitions_,
            emissions,
            self._local_log_z(emissions),
            globally_normalised=self.globally_normalised,
        )

    @abstractmethod
    def _emissions(self, text: Sentences) -> Array:
        """A score for each token and tag."""

    def _local_log_z(self, emissions: Array) -> Array | None:
        return None

    def _mask(self, allowed: Transitions | None, text: Sentences, gold: Array) -> Array:
        """True for each step that may be taken, by previous tag and tag."""
        numbers = {tag: n for n, tag in enumerate([*self.tags_, None])}
        mask = np.full((len(numbers), len(self.tags_)), allowed is None)
        for previous, tag in allowed or ():
            if previous in numbers and tag in self.tags_:
                mask[numbers[previous], numbers[tag]] = True
        before = text.before(gold, len(self.tags_))
        if not mask[before, gold].all():
            token = mask[before, gold].argmin()
            raise InputError(
                f"Sentence {owners_of(token, text.offsets) + 1} goes from "
                f"{list(numbers)[before[token]] or 'the start'} to {self.tags_[gold[token]]}, "
                "which is not among allowed_transitions."
            )
        return mask
