"""Nearest neighbours by cosine."""

import difflib
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from engine.corpus.languages import normal_word
from engine.display import brief
from engine.errors import InputError, check_count
from engine.kernel import Array, as_matrix


def unit_rows(vectors: Array) -> Array:
    """Each row scaled to length one. A zero row stays zero."""
    vectors = np.asarray(vectors, np.float32)
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / np.where(lengths > 0, lengths, 1)[:, None]


def largest(values: Array, count: int) -> Array:
    """The indices of the `count` largest values along the last axis, largest first."""
    count = min(count, values.shape[-1])
    if count == 0:
        return np.zeros((*values.shape[:-1], 0), np.int64)
    top = np.sort(np.argpartition(values, -count)[..., -count:])
    order = np.argsort(-np.take_along_axis(values, top, -1), kind="stable")
    return np.take_along_axis(top, order, -1)


def nearest_rows(units: Array, row: int, count: int) -> tuple[Array, Array]:
    """The rows nearest to `row`, itself left out, and their cosines."""
    cosines = units @ units[row]
    cosines[row] = -np.inf
    rows = largest(cosines, min(count, len(units) - 1))
    return rows, cosines[rows]


def nearest_neighbours(queries: Array, units: Array, count: int) -> tuple[Array, Array]:
    """For each query, the nearest rows of `units` and their cosines: exact, a block at a time."""
    rows, cosines = [], []
    for start in range(0, len(queries), 512):
        block = queries[start : start + 512] @ units.T
        rows.append(largest(block, count))
        cosines.append(np.take_along_axis(block, rows[-1], -1))
    return np.concatenate(rows), np.concatenate(cosines)


class WordVectors:
    """The queries that every model with a vector for each word answers."""

    vocabulary_: list[str]
    vectors_: Array

    def index_of(self, word: str) -> int:
        """The row of a word: as given, in the tokeniser's spelling, or with _ for each space."""
        if (row := self._find(word)) is not None:
            return row
        raise InputError(
            f"“{word}” has no vector: the corpus lacks it, or has it less often than the "
            f"minimum count.{self.spelling_hint(word)}"
        )

    def spelling_hint(self, word: str) -> str:
        """A sentence that offers words spelled like this one, or "" if there are none."""
        near = difflib.get_close_matches(normal_word(word), self.vocabulary_[:30_000], cutoff=0.75)
        return f" Near spellings: {', '.join(near)}." if near else ""

    def most_similar(self, word: str, topn: int = 10) -> list[tuple[str, float]]:
        """The nearest words and their cosines, nearest first."""
        check_count("topn", topn, minimum=0)
        rows, cosines = nearest_rows(self.units_, self.index_of(word), topn)
        return [(self.vocabulary_[row], float(c)) for row, c in zip(rows, cosines, strict=True)]

    def analogy(self, a: str, b: str, c: str, topn: int = 5) -> list[tuple[str, float]]:
        """a is to b as c is to what? The words nearest to b - a + c, those three left out."""
        check_count("topn", topn, minimum=0)
        given = [self.index_of(word) for word in (a, b, c)]
        cosines = self.units_ @ unit_rows(np.array([[-1, 1, 1]]) @ self.units_[given])[0]
        cosines[given] = -np.inf
        rows = largest(cosines, min(topn, len(cosines) - len(set(given))))
        return [(self.vocabulary_[row], float(cosines[row])) for row in rows]

    def __contains__(self, word: str) -> bool:
        return self._find(word) is not None

    def _find(self, word: str) -> int | None:
        if not isinstance(word, str):
            raise InputError(f"Give one word as a string, not {word!r:.40}.")
        if word in self._rows:
            return self._rows[word]
        normal = normal_word(word)
        spellings = normal, word.replace(" ", "_"), normal.replace(" ", "_")
        return next((self._rows[each] for each in spellings if each in self._rows), None)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.vocabulary_)}

    @cached_property
    def units_(self) -> Array:
        """The vectors scaled to length one."""
        return unit_rows(self.vectors_)

    def _forget_queries(self) -> None:
        """Call when the vectors have changed."""
        for cached in ("_rows", "units_"):
            self.__dict__.pop(cached, None)


class Vectors(WordVectors):
    """Words and their vectors, from anywhere: `vectors` has a row for each word of `vocabulary`.

    >>> Vectors(["up", "down", "high"], [[0, 1], [0, -1], [0, 2]]).most_similar("up")
    [('high', 1.0), ('down', -1.0)]
    """

    def __init__(self, vocabulary: Sequence[str], vectors: ArrayLike) -> None:
        self.vocabulary_, self.vectors_ = list(vocabulary), as_matrix(vectors, "vectors")
        if len(self.vocabulary_) != len(self.vectors_):
            raise InputError(
                f"There are {len(self.vocabulary_):,} words and {len(self.vectors_):,} vectors."
            )

    def __repr__(self) -> str:
        return brief(self, "vocabulary_", "vectors_")
