"""n-gram models: P(token | the n - 1 before it), from counts."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from engine.errors import check_choice, check_count, check_number
from engine.kernel import Array
from engine.language.base import END, LanguageModel, Texts
from engine.progress import Callback, report

SMOOTHINGS = ("none", "add-k", "kneser-ney")
MAX_ORDER = 12


class Table(NamedTuple):
    """The counts for contexts of one length. Keys are sorted, and a key's place is its number."""

    context_keys: Array  # the number of the context one shorter × V + the token before that
    pair_keys: Array  # the context's number × V + the next token
    counts: Array  # of each pair
    totals: Array  # of each context
    kinds: Array  # of next tokens, for each context


class Level(NamedTuple):
    """What one length of context says of some tokens. `probability` includes the shorter ones."""

    count: Any
    total: Any
    kinds: Any
    probability: Any


@dataclass(eq=False)
class NGramModel(LanguageModel):
    """A language model that predicts each token from the `order` - 1 before it, by counting.

    `smoothing` is "none", "add-k", or interpolated "kneser-ney":

        P(w | context) = [max(count - D, 0) + D × kinds × P(w | shorter context)] / total

    where the shorter contexts count how many different tokens precede them, and the shortest backs
    off to equal shares. Without smoothing, an unseen context gives every token 0.

    - `discount`: Kneser-Ney's D. `k`: what "add-k" adds to every count.
    - `unit`: "word" takes lists of tokens as they are; "character" takes strings.
    - `max_vocabulary`: all rarer tokens count as one unknown token.

    >>> model = NGramModel(2, smoothing="none").fit([["a", "b"], ["a", "c"]])
    >>> model.surprises([["a", "b"]]).tolist()
    [0.0, 1.0, 0.0]
    """

    order: int = 3
    _: KW_ONLY
    smoothing: str = "kneser-ney"
    k: float = 1.0
    discount: float = 0.75

    def fit(self, texts: Texts, *, callback: Callback | None = None) -> Self:
        """Count in a `Corpus`, or in a list of texts in the model's `unit`."""
        check_count("order", self.order, maximum=MAX_ORDER)
        check_choice("smoothing", self.smoothing, SMOOTHINGS)
        check_number("k", self.k)
        check_number("discount", self.discount, below=1)
        ids = self._learn_vocabulary(texts)
        size, contexts = len(self.vocabulary_), np.zeros(len(ids), np.int64)
        self._tables: list[Table] = []
        for length, earlier in enumerate(self._earlier(ids)):
            # A half-counted model is no use, so the callback cannot stop this.
            report(callback, "Counting n-grams", length, self.order)
            contexts, context_keys = pd.factorize(contexts * size + earlier, sort=True)
            pair_keys, counts = np.unique(contexts * size + ids, return_counts=True)
            if self._tables and self.smoothing == "kneser-ney":
                shorter = self._tables[-1]
                parents = context_keys[pair_keys // size] // size * size + pair_keys % size
                _, preceded = np.unique(parents, return_counts=True)
                self._tables[-1] = _table(shorter.context_keys, shorter.pair_keys, preceded, size)
            self._tables.append(_table(context_keys, pair_keys, counts, size))
        return self

    def factors(self, text: Sequence[str]) -> list[list[Level]]:
        """For each token and the end: a `Level` for each length of context, the longest last."""
        ids = self._ids([text])
        levels = self._levels(self._earlier(ids), ids)
        return [
            [Level(*(part[t].item() for part in level)) for level in levels]
            for t in range(len(ids))
        ]

    def _earlier(self, ids: Array) -> list[Array]:
        """For each distance from 1 on, the token that far back; END before a text's start. First comes 0."""
        columns, earlier = [np.zeros(len(ids), np.int64)], ids
        for distance in range(1, self.order):
            shifted = np.append(END, earlier[:-1])[: len(ids)]
            earlier = shifted if distance == 1 else np.where(columns[1] == END, END, shifted)
            columns.append(earlier)
        return columns

    def _levels(self, earlier: list[Array], ids: Array) -> list[Level]:
        size, contexts = len(self.vocabulary_), np.zeros(len(earlier[0]), np.int64)
        levels: list[Level] = []
        for table, tokens in zip(self._tables, earlier, strict=True):
            contexts = _places(table.context_keys, contexts * size + tokens)
            pairs = _places(table.pair_keys, contexts * size + ids)
            count = table.counts[pairs] * (pairs >= 0)
            total = table.totals[contexts] * (contexts >= 0)
            kinds = table.kinds[contexts] * (contexts >= 0)
            if self.smoothing == "kneser-ney":
                shorter = levels[-1].probability if levels else 1 / size
                kept = np.maximum(count - self.discount, 0) + self.discount * kinds * shorter
                probability = np.where(total > 0, kept / np.maximum(total, 1), shorter)
            elif self.smoothing == "add-k":
                probability = (count + self.k) / (total + self.k * size)
            else:
                probability = count / np.maximum(total, 1)
            levels.append(Level(count, total, kinds, probability))
        return levels

    def _surprises(self, ids: Array) -> Array:
        with np.errstate(divide="ignore"):
            return 0 - np.log2(self._levels(self._earlier(ids), ids)[-1].probability)

    def _next(self, ids: Array, state: Any) -> tuple[Array, object]:
        recent = np.append(ids[:0] if state is None else state, ids)[-self.order :]
        earlier = [column[-1:] for column in self._earlier(np.append(recent, END))]
        return self._levels(earlier, np.arange(len(self.vocabulary_)))[-1].probability, recent


def _table(context_keys: Array, pair_keys: Array, counts: Array, size: int) -> Table:
    totals = np.bincount(pair_keys // size, counts).astype(np.int64)
    return Table(context_keys, pair_keys, counts, totals, np.bincount(pair_keys // size))


def _places(keys: Array, wanted: Array) -> Array:
    """-1 for a key that is not there, as every negative one is."""
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)
