"""Documents as the kernels take them: a flat array of word numbers, with offsets."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence, Sized
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from engine.corpus.corpus import Corpus
from engine.display import brief
from engine.errors import InputError, check_count
from engine.kernel import Array
from engine.ragged import offsets_of, offsets_without

TokenLists = Iterable[Sequence[str]]
# The distinct tokens in order of appearance, each token's number, and the documents' offsets.
Numbered = tuple[list[str], Array, Array]


@dataclass(frozen=True, eq=False)
class Encoded:
    """Document d is `ids[offsets[d]:offsets[d + 1]]`. The commonest word has number 0."""

    vocabulary: list[str]
    counts: Array
    ids: Array
    offsets: Array
    kept: Array  # for each token of the input: is it in `ids`?

    def __repr__(self) -> str:
        return brief(self)


def token_lists(documents: TokenLists) -> list[Sequence[str]]:
    """As a list, checked to hold neither plain strings nor what has no length."""
    if not isinstance(documents, Iterable):
        raise InputError(
            f"Pass lists of tokens, not a {type(documents).__name__}. "
            "engine.corpus.Corpus.from_texts makes them from plain texts."
        )
    documents = list(documents)
    for kind in set(map(type, documents)):
        if issubclass(kind, str) or not issubclass(kind, Sized):
            found = "a string" if issubclass(kind, str) else kind.__name__
            raise InputError(
                f"Each sentence or document must be a list of tokens, not {found}. "
                "engine.corpus.tokenize makes one."
            )
    return documents


def number_tokens(documents: TokenLists) -> Numbered:
    documents = token_lists(documents)
    offsets = np.cumsum([0, *map(len, documents)])
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    tokens = chain.from_iterable(documents)
    try:
        ids = np.fromiter(map(numbers.__getitem__, tokens), np.int32, offsets[-1])
    except TypeError as error:
        raise InputError("Tokens and tags must be strings, and some here are lists.") from error
    for token in numbers:
        if not isinstance(token, str):
            raise InputError(f"Tokens and tags must be strings, and {token!r:.40} is not one.")
    return list(numbers), ids, offsets


def renumbered(documents: Corpus | TokenLists, vocabulary: Sequence[str]) -> tuple[Array, Array]:
    """Each word's place in a vocabulary, or -1 if it is not there; and the documents' offsets."""
    if isinstance(documents, Corpus):
        words, ids = documents.vocabulary, documents.form_words[documents.tokens.form_ids]
        ids, offsets = ids[ids >= 0], offsets_of(documents.lengths)
    else:
        words, ids, offsets = number_tokens(documents)
    places = {word: place for place, word in enumerate(vocabulary)}
    return np.array([places.get(word, -1) for word in words], np.int32)[ids], offsets


def encode(
    documents: Corpus | TokenLists,
    min_count: int = 1,
    stop_words: Collection[str] = (),
    *,
    by_sentence: bool = False,
) -> Encoded:
    """Drop rare words and stop words. A document that this leaves empty keeps its place."""
    check_count("min_count", min_count)
    if isinstance(documents, Corpus):
        words, counts, tokens = documents.vocabulary, documents.word_counts, documents.tokens
        ids, offsets = documents.form_words[tokens.form_ids], tokens.offsets
        if by_sentence:
            offsets = np.append(0, np.flatnonzero(tokens.sentence_ends) + 1)
    else:
        words, ids, offsets = number_tokens(documents)
        counts = np.bincount(ids, minlength=len(words))
    if not words:
        raise InputError("The documents hold no words.")

    if stop_words:
        stopped = set(stop_words)
        counts = np.where([word.lower() in stopped for word in words], 0, counts)
    if not counts.any():
        raise InputError("Every word of the documents is a stop word.")
    if counts.max() < min_count:
        raise InputError(
            f"The minimum count (min_count={min_count}) removes every word: "
            f"the commonest occurs {counts.max()} times."
        )
    order = np.argsort(-counts, kind="stable")[: (counts >= min_count).sum()]
    numbers = np.full(len(words) + 1, -1, np.int32)  # the last one is for punctuation
    numbers[order] = np.arange(len(order))
    ids = numbers[ids]
    kept = ids >= 0
    offsets = offsets_without(~kept, offsets)
    vocabulary = [words[word] for word in order.tolist()]
    return Encoded(vocabulary, counts[order], ids[kept].view(np.uint32), offsets, kept)
