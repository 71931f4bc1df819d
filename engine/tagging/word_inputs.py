"""What a neural tagger reads of each word: a row of its table of vectors, and its spelling."""

import numpy as np

from engine.embeddings.neighbours import WordVectors
from engine.kernel import Array
from engine.tagging.base import Sentences, as_spelled
from engine.tagging.features import FeatureIndex, Template

UNKNOWN, EDGE, FIRST_WORD = range(3)
SPELLING = [
    Template(name) for name in ("shape", "last 2 letters", "last 3 letters", "first 2 letters")
]
SPELLING_SIZE = 12
SPREAD = 0.2  # of each number in a new vector


class WordInputs:
    """Words count in lower case. Given `vectors`, their words come first, scaled to the usual spread."""

    def __init__(self, text: Sentences, vectors: WordVectors | None = None) -> None:
        self.vectors = vectors
        self.rows: dict[str, int] = {}
        self._given = []  # the rows of `vectors` in use: of words that differ only in case, the first
        for place, word in enumerate(map(as_spelled, vectors.vocabulary_ if vectors else ())):
            if word.lower() not in self.rows:
                self._add(word)
                self._given.append(place)
        for word in text.words:
            self._add(word)
        self.spellings = FeatureIndex(SPELLING)
        self.spellings.numbers(text, learn=True)
        self.counts = np.bincount(self.numbers(text), minlength=len(self.rows) + FIRST_WORD)
        # Words seen once stand in, half of the time, for the words that will be unknown.
        self._rare = self.counts == 1
        self._rare[: FIRST_WORD + len(self._given)] = False

    def numbers(self, text: Sentences) -> Array:
        rows = [self.rows.get(word.lower(), UNKNOWN) for word in text.words]
        return np.array(rows, np.int64)[text.ids]

    def blurred(self, numbers: Array, generator: np.random.Generator) -> Array:
        hidden = self._rare[numbers] & (generator.random(numbers.shape, np.float32) < 0.5)
        return np.where(hidden, UNKNOWN, numbers)

    def first_vectors(self, size: int, generator: np.random.Generator) -> Array:
        """`size` gives way to that of the given vectors."""
        if self.vectors is None:
            return generator.normal(0, SPREAD, (len(self.counts), size))
        given = self.vectors.vectors_[self._given]
        table = generator.normal(0, SPREAD, (len(self.counts), given.shape[1]))
        table[FIRST_WORD : FIRST_WORD + len(given)] = (
            SPREAD * (given - given.mean(axis=0)) / (given.std() or 1)
        )
        self.vectors = None  # a fitted model need not carry them twice
        return table

    def first_spellings(self, generator: np.random.Generator) -> Array:
        table = generator.normal(0, SPREAD, (len(self.spellings), SPELLING_SIZE))
        table[0] = 0  # features.ABSENT, which training never meets
        return table

    def _add(self, word: str) -> None:
        self.rows.setdefault(word.lower(), len(self.rows) + FIRST_WORD)
