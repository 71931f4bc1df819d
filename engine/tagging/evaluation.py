"""How well predicted tags match the true ones."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from engine.corpus.encoding import TokenLists, token_lists
from engine.display import brief
from engine.errors import InputError
from engine.kernel import Array, Seed, new_generator
from engine.ragged import owners_of
from engine.tagging.base import Sentences

_SPAN_TAG = re.compile(r"O|[BIESLUM](-.+)?")


class SpanScore(NamedTuple):
    """A span is right only if its kind and both its ends are."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Evaluation:
    """`gold`, `predicted` and `known` have an entry for each token. A share of nothing is NaN."""

    tags: list[str]
    gold: Array  # places in `tags`
    predicted: Array
    known: Array  # was the word in the training sentences, in the same spelling?
    offsets: Array  # sentence s has the tokens from offsets[s] to offsets[s + 1]
    spans: SpanScore | None  # for BIO and BIOES tags

    def __repr__(self) -> str:
        return brief(self, "accuracy", "known_accuracy", "unknown_accuracy", "spans", "tags")

    @property
    def accuracy(self) -> float:
        """The share of tokens with the right tag."""
        return share_right(self.gold == self.predicted)

    @property
    def known_accuracy(self) -> float:
        """The accuracy on words that the training sentences have."""
        return share_right((self.gold == self.predicted)[self.known])

    @property
    def unknown_accuracy(self) -> float:
        """The accuracy on the other words."""
        return share_right((self.gold == self.predicted)[~self.known])

    @property
    def confusion(self) -> Array:
        """Counts of tokens, by true tag and predicted tag."""
        size = len(self.tags)
        return np.bincount(self.gold * size + self.predicted, minlength=size**2).reshape(size, size)

    def places(self, gold: int, predicted: int) -> list[tuple[int, int]]:
        """The sentence and the position of each token in one cell of `confusion`."""
        tokens = np.flatnonzero((self.gold == gold) & (self.predicted == predicted))
        sentences = owners_of(tokens, self.offsets)
        positions = tokens - self.offsets[sentences]
        return list(zip(sentences.tolist(), positions.tolist(), strict=True))


def evaluate(
    sentences: TokenLists, tags: TokenLists, predicted: TokenLists, training: TokenLists = ()
) -> Evaluation:
    """Compare `predicted` with `tags`. The `training` sentences say which words are known.

    >>> evaluate([["New", "York", "now"]], [["B-LOC", "I-LOC", "O"]], [["B-LOC", "O", "O"]]).spans
    SpanScore(precision=0.0, recall=0.0, f1=0.0)
    """
    text, both = Sentences.of(sentences), [token_lists(tags), token_lists(predicted)]
    if any([*map(len, side)] != np.diff(text.offsets).tolist() for side in both):
        raise InputError("Every word needs one true tag and one predicted tag.")
    names = sorted({*chain(*both[0], *both[1])})
    numbers = {name: number for number, name in enumerate(names)}
    gold, guessed = (np.array([numbers[tag] for tag in chain(*side)], np.int64) for side in both)
    seen = set(Sentences.of(training).words)
    known = np.array([word in seen for word in text.words], bool)[text.ids]
    score = _span_score(*map(spans, both)) if marks_spans(names) else None
    return Evaluation(names, gold, guessed, known, text.offsets, score)


def marks_spans(tags: Iterable[str]) -> bool:
    tags = list(tags)
    bare_bio = "B" in tags and set(tags) <= set("BIO")
    return all(map(_SPAN_TAG.fullmatch, tags)) and (bare_bio or any("-" in tag for tag in tags))


def spans(tags: Iterable[Sequence[str]]) -> set[tuple[int, int, int, str]]:
    """Each span's sentence, first and last position, and kind. As in conlleval, a stray I opens one."""
    found = set()
    for sentence, own in enumerate(tags):
        first, kind = 0, None
        for position, tag in enumerate([*own, "O"]):
            if kind is not None and (tag[0] in "BSUO" or tag[2:] != kind):
                found.add((sentence, first, position - 1, kind))
                kind = None
            if kind is None and tag != "O":
                first, kind = position, tag[2:]
            if tag[0] in "ELSU":
                found.add((sentence, first, position, tag[2:]))
                kind = None
    return found


def held_out(
    sentences: Sequence[Sequence[str]], share: float, seed: Seed = 0
) -> tuple[Array, Array]:
    """The numbers of the training sentences, shuffled, and of the test sentences.

    Copies of a sentence stay on one side, so that no model is tested on what it has seen.
    """
    numbers: dict[tuple[str, ...], int] = {}
    kinds = np.array([numbers.setdefault(tuple(words), len(numbers)) for words in sentences])
    if len(numbers) < 2:
        raise InputError("Testing needs at least two different sentences: one is held out.")
    generator = new_generator(seed)
    tested = generator.permutation(len(numbers))[kinds] < max(round(share * len(numbers)), 1)
    return generator.permutation(np.flatnonzero(~tested)), np.flatnonzero(tested)


def _span_score(
    gold: set[tuple[int, int, int, str]], found: set[tuple[int, int, int, str]]
) -> SpanScore:
    right = len(gold & found)
    sizes = len(found), len(gold), (len(found) + len(gold)) / 2
    return SpanScore(*(right / size if size else math.nan for size in sizes))


def share_right(hits: Array) -> float:
    return float(hits.mean()) if len(hits) else math.nan
