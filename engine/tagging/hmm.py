"""The hidden Markov model: P(words, tags) = Π P(tag | previous tag) × P(word | tag)."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from engine.corpus.encoding import TokenLists
from engine.errors import check_choice, check_number
from engine.kernel import Array
from engine.model import Model
from engine.progress import Callback, report
from engine.tagging.base import Sentences, Tagger, Transitions, as_spelled, read_training
from engine.tagging.features import letter_case
from engine.tagging.lattice import log

RARE_COUNT = 10  # words seen at most this often stand in for the words not seen at all
LONGEST_SUFFIX = 4
BACKOFF_WEIGHT = 3.0  # a suffix's own counts are mixed with this many of the next shorter one's
GUESS_WEIGHT = 0.4  # and a known word's with this many of its suffix's

WordClass = tuple[str, ...]


class Counted(NamedTuple):
    """A probability as it was estimated: (seen + added) / total."""

    seen: int
    added: float
    total: float


@dataclass(eq=False, kw_only=True)
class HMM(Model, Tagger):
    """A bigram HMM, estimated by counting. `smoothing` is added to every transition count.
    `allowed_transitions` lists the only pairs (previous tag, tag) that may occur; None is the start.

    A word never seen is emitted as its class: its letter case, the usual tag of its lower-case
    form, and its longest suffix that rare training words share (after Brants 2000).

    After `fit`: `tags_`; `transition_counts_` and their log probabilities `transitions_`, by
    previous tag and tag, with a last row for the start; and `word_counts_`, by word and tag.

    >>> HMM().fit([["dogs", "bark"]], [["NOUN", "VERB"]]).predict([["dogs", "sleep"]])
    [['NOUN', 'VERB']]
    """

    smoothing: float = 0.1
    allowed_transitions: Transitions | None = None

    def fit(
        self, sentences: TokenLists, tags: TokenLists, *, callback: Callback | None = None
    ) -> Self:
        """Count in sentences of tokens, where `tags[i][j]` is the tag of `sentences[i][j]`."""
        check_number("smoothing", self.smoothing)
        text, self.tags_, gold = read_training(sentences, tags)
        n_tags = len(self.tags_)
        self.transition_counts_ = _count(text.before(gold, n_tags), gold, n_tags + 1, n_tags)
        self._added = self.smoothing * self._mask(self.allowed_transitions, text, gold)
        smoothed = self.transition_counts_ + self._added
        totals = smoothed.sum(axis=1, keepdims=True)
        self.transitions_ = log(smoothed / np.where(totals > 0, totals, 1))

        self._word_rows: dict[str, int] = {}
        rows = np.array([self._word_rows.setdefault(w, len(self._word_rows)) for w in text.words])
        self.word_counts_ = _count(rows[text.ids], gold, len(self._word_rows), n_tags)
        self._usual_tags = [self.tags_[tag] for tag in self.word_counts_.argmax(axis=1)]
        guesses, unseen_counts = self._learn_classes()
        own_class = [self._class_row(word) for word in self._word_rows]
        counts = np.vstack([self.word_counts_ + GUESS_WEIGHT * guesses[own_class], unseen_counts])
        self._tag_totals = counts.sum(axis=0)
        self._log_emissions = np.log(counts / self._tag_totals)
        report(callback, "Counting", 1, 1, self)
        return self

    def counted_transition(self, previous: int, tag: int) -> Counted:
        """Tags go by their place in `tags_`, and -1 is the start."""
        seen, added = self.transition_counts_[previous], self._added[previous]
        return Counted(int(seen[tag]), float(added[tag]), float(seen.sum() + added.sum()))

    def counted_emission(self, word: str, tag: int) -> Counted:
        """What is added is a guess from the word's class."""
        row, total = self._word_rows.get(as_spelled(word)), float(self._tag_totals[tag])
        seen = 0 if row is None else int(self.word_counts_[row, tag])
        share = np.exp(self._emissions(Sentences.of([[word]]))[0, tag])
        return Counted(seen, float(share * total - seen), total)

    def describe_class(self, word: str) -> str:
        """The narrowest class of rare training words that this word falls in."""
        case, usual, *letters = (*self._own_class(as_spelled(word)), "", "")
        parts = [case] if case else []
        if usual:
            parts.append(f"{usual} in lower case")
        if ending := "".join(letters)[::-1]:
            parts.append(f"ending in “{ending}”")
        return ", ".join(parts) or "any rare word"

    def strongest(self, tag: str, count: int = 10) -> list[tuple[str, float]]:
        """The training words with the highest P(word | tag), each with that probability."""
        check_choice("tag", tag, self.tags_)
        words = list(self._word_rows)
        shares = np.exp(self._log_emissions[: len(words), self.tags_.index(tag)])
        return [(words[w], float(shares[w])) for w in np.argsort(-shares, kind="stable")[:count]]

    def _emissions(self, text: Sentences) -> Array:
        return self._log_emissions[self._rows(text)]

    def _rows(self, text: Sentences) -> Array:
        """For each token: its word's row of the emissions, or else its class's."""
        known = self._word_rows
        rows = [known[w] if w in known else len(known) + self._class_row(w) for w in text.words]
        return np.array(rows, np.int64)[text.ids]

    def _learn_classes(self) -> tuple[Array, Array]:
        """P(tag | class) for each class of word, and the counts that unseen words get."""
        totals = self.word_counts_.sum(axis=1)
        members: defaultdict[WordClass, list[int]] = defaultdict(list, {(): []})
        for word, row in self._word_rows.items():
            if totals[row] <= RARE_COUNT:
                narrowest = self._narrowest_class(word)
                for length in range(len(narrowest) + 1):
                    members[narrowest[:length]].append(row)
        self._class_rows = {word_class: row for row, word_class in enumerate(members)}

        sizes = [len(rows) for rows in members.values()]
        shares = np.zeros((len(members), len(self.tags_)))
        member_rows = np.concatenate(list(members.values())).astype(int)
        word_shares = self.word_counts_ / totals[:, None]
        np.add.at(shares, np.repeat(np.arange(len(members)), sizes), word_shares[member_rows])
        guesses = np.empty_like(shares)
        for word_class, row in self._class_rows.items():  # a class comes after its parent
            parent = guesses[self._class_rows[word_class[:-1]]] if row else 1 / len(self.tags_)
            guesses[row] = (shares[row] + BACKOFF_WEIGHT * parent) / (sizes[row] + BACKOFF_WEIGHT)
        # As in Good-Turing, unseen words together weigh as much as the words seen once.
        return guesses, guesses * max((totals == 1).sum(), 1) / len(members)

    def _narrowest_class(self, word: str) -> WordClass:
        """Each beginning of it is a wider class of the word."""
        lower = word.lower()
        row = self._word_rows.get(lower) if lower != word else None
        usual = "" if row is None else self._usual_tags[row]
        return (letter_case(word), usual, *lower[: -LONGEST_SUFFIX - 1 : -1])

    def _own_class(self, word: str) -> WordClass:
        word_class = self._narrowest_class(word)
        while word_class not in self._class_rows:
            word_class = word_class[:-1]
        return word_class

    def _class_row(self, word: str) -> int:
        return self._class_rows[self._own_class(word)]


def _count(rows: Array, columns: Array, n_rows: int, n_columns: int) -> Array:
    cells = np.bincount(rows * n_columns + columns, minlength=n_rows * n_columns)
    return cells.reshape(n_rows, n_columns)
