"""A corpus: texts, their metadata and their tokens."""

import hashlib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from engine.corpus import regrouping
from engine.corpus.languages import STOP_WORDS, best_names, detect_language, normal_word
from engine.corpus.preparation import Preparation
from engine.corpus.tokens import Tokens, split_texts
from engine.display import brief
from engine.errors import InputError
from engine.kernel import Array
from engine.progress import Callback
from engine.ragged import offsets_without, unflattened

PASSAGE_WORDS = 200


@dataclass(frozen=True, eq=False)
class Corpus:
    """Texts, their metadata and their tokens. Build one with `from_texts`.

    Iterating over it gives each document's words.

    - `texts`, and `metadata`, a data frame with a row for each.
    - `tokens`: every word and sign as written, with its place.
    - `language`: "en", "vi", "zh" or "other". `preparation`: the choices that it was built with.
    - `passage_words`: the size of the passages into which the texts were cut, or 0.
    - `notes`: sentences that say what the preparation changed.
    """

    texts: list[str]
    metadata: pd.DataFrame  # a row for each text
    tokens: Tokens
    language: str
    preparation: Preparation
    passage_words: int = 0
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return brief(self, "texts", "language", "n_words", "vocabulary", "metadata", "notes")

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        metadata: pd.DataFrame | Mapping[str, Sequence[Any]] | None = None,
        *,
        callback: Callback | None = None,
        **preparation: Any,
    ) -> "Corpus":
        """Tokenise texts. The keywords, such as `language`, are the fields of `Preparation`.

        `metadata` has a row for each text. A few long texts are cut into passages, each of which
        is then a document; `passage_words=0` keeps them whole.

        >>> list(Corpus.from_texts(["Don’t panic!", "New York"], phrases=("new york",)))
        [["don't", 'panic'], ['new york']]
        """
        chosen, texts = Preparation(**preparation), _checked_texts(texts)
        table = pd.DataFrame(index=range(len(texts)))
        if metadata is not None and len((given := pd.DataFrame(metadata)).columns):
            if len(given) != len(texts):
                raise InputError(f"There are {len(texts)} texts and {len(given)} metadata rows.")
            table = given.reset_index(drop=True)
        language = _language_of(texts, chosen)
        tokens = split_texts(texts, language, callback)
        return cls(texts, table, tokens, language, Preparation()).prepared(chosen)

    def prepared(self, preparation: Preparation) -> "Corpus":
        """This corpus with a preparation applied on top. The language stays as it is."""
        corpus = replace(self, preparation=preparation)
        if preparation.drop_duplicates:
            corpus = corpus._without_duplicates()
        if preparation.phrases:
            joined = regrouping.join_phrases(corpus.texts, corpus.tokens, preparation.phrases)
            corpus = replace(corpus, tokens=joined)
        size = preparation.passage_words
        if size is None:
            few_and_long = len(corpus) < 100 and len(corpus.tokens.form_ids) > 1000 * len(corpus)
            size = PASSAGE_WORDS if few_and_long else 0
        return corpus._in_passages(size) if size else corpus

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[list[str]]:
        return map(self.words, range(len(self)))

    def words(self, document: int, limit: int | None = None) -> list[str]:
        """The words of one document, without punctuation; the first `limit` of them, if given."""
        document = range(len(self))[document]  # as in a list, -1 is the last
        first, last = self.tokens.offsets[document : document + 2]
        word_ids, vocabulary = self.form_words[self.tokens.form_ids[first:last]], self.vocabulary
        return [vocabulary[word] for word in word_ids[word_ids >= 0][:limit].tolist()]

    def sentences(self, limit: int | None = None) -> list[Sequence[str]]:
        """The words of each sentence that has any, in the first `limit` tokens."""
        ids, offsets = self.numbered_sentences(limit)
        return unflattened(np.array(self.vocabulary, object)[ids].tolist(), offsets)

    def numbered_sentences(self, limit: int | None = None) -> tuple[Array, Array]:
        """`sentences` as places in `vocabulary`, end to end; and where each starts and the last ends."""
        ids = self.form_words[self.tokens.form_ids[:limit]]
        ends = offsets_without(ids < 0, np.flatnonzero(self.tokens.sentence_ends[:limit]) + 1)
        ids = ids[ids >= 0]
        return ids, pd.unique(np.concatenate([[0], ends, [len(ids)]]))

    def of_text(self, text: str) -> "Corpus":
        """A new text as a corpus of one document, under this one's language and preparation."""
        like = Corpus.from_texts([text], language=self.language, passage_words=0)
        return like.prepared(replace(self.preparation, passage_words=0))

    def describe(self, document: int) -> str:
        """A short name for a document, from its first metadata."""
        values = [
            f"{name} = {value}" if len(str(value)) < 4 and str(value).isdigit() else str(value)[:40]
            for name, column in self._first_columns
            if (value := column[document])
        ]
        return " · ".join(values or [f"Document {document + 1}"])

    @cached_property
    def _first_columns(self) -> list[tuple[object, list[Any]]]:
        """As lists, since a map describes thousands of documents and pandas is slow to give a row."""
        return [(name, column.tolist()) for name, column in self.metadata.iloc[:, :3].items()]

    def word_for(self, form: str) -> str:
        """The word that a spelling counts as, such as one typed into a search box."""
        word = normal_word(form, self.preparation.lowercase)
        return self._merges.get(word, word)

    @property
    def vocabulary(self) -> list[str]:
        """The distinct words, in order of appearance. Rare words and stop words are among them."""
        return self._lexicon[0]

    @property
    def form_words(self) -> Array:
        """The place in `vocabulary` of each of `tokens.forms`; -1 for punctuation."""
        return self._lexicon[1]

    @cached_property
    def word_counts(self) -> Array:
        """How often each word of `vocabulary` occurs."""
        form_counts = np.bincount(self.tokens.form_ids, minlength=len(self.form_words))
        counts = np.bincount(self.form_words + 1, form_counts, len(self.vocabulary) + 1)
        return counts[1:].astype(np.int64)

    @cached_property
    def lengths(self) -> Array:
        """The number of words in each document."""
        signs = np.flatnonzero(~self.tokens.is_word[self.tokens.form_ids])
        return np.diff(self.tokens.offsets - np.searchsorted(signs, self.tokens.offsets))

    @property
    def n_words(self) -> int:
        """The number of words in all documents together."""
        return int(self.word_counts.sum())

    @property
    def min_count(self) -> int:
        """The count below which LDA leaves a word out: the preparation's, or 1 to 20 by size."""
        by_size = [1, 2, 3, 5, 20][np.searchsorted([5e3, 3e4, 6e4, 1.5e6], self.n_words)]
        return self.preparation.min_count or by_size

    @cached_property
    def stop_words(self) -> tuple[str, ...]:
        """The words that LDA leaves out: the preparation's, or the language's function words.

        For a language without a list, they are those that each make up over 0.4% of a long text.
        """
        if self.preparation.stop_words is not None:
            return tuple(normal_word(word) for word in self.preparation.stop_words)
        if self.language in STOP_WORDS:
            return STOP_WORDS[self.language]
        common = np.flatnonzero(self.word_counts > max(0.004 * self.n_words, 50))
        if len(self.vocabulary) < 20 * len(common):  # such words are the text, not its glue
            return ()
        return tuple(self.vocabulary[word].lower() for word in common)

    def content_words(self, count: int) -> list[str]:
        """The commonest words that are not stop words, and say something by themselves."""
        stopped = set(self.stop_words)
        ranked = (self.vocabulary[w] for w in np.argsort(-self.word_counts, kind="stable"))
        candidates = islice(
            (word for word in ranked if word.lower() not in stopped), 20 + 2 * count
        )
        return best_names(list(candidates), count)

    @cached_property
    def digest(self) -> str:
        """A hash of every text, all metadata and the preparation."""
        digest = hashlib.sha256(repr((self.language, self.preparation)).encode())
        for part in (self.metadata.to_csv(), *self.texts):
            digest.update(part.encode(errors="replace") + b"\xff")
        return digest.hexdigest()

    @cached_property
    def _merges(self) -> dict[str, str]:
        lowercase = self.preparation.lowercase
        return {
            normal_word(spelling, lowercase): normal_word(word, lowercase)
            for spelling, word in self.preparation.merges
        }

    @cached_property
    def _lexicon(self) -> tuple[list[str], Array]:
        numbers: dict[str, int] = {}
        in_use = np.bincount(self.tokens.form_ids, minlength=len(self.tokens.forms)) > 0
        form_words = [
            numbers.setdefault(self.word_for(form), len(numbers)) if counted else -1
            for form, counted in zip(self.tokens.forms, self.tokens.is_word & in_use, strict=True)
        ]
        return list(numbers), np.array(form_words, np.int32)

    def _without_duplicates(self) -> "Corpus":
        keep = ~pd.Index(self.texts, dtype=object).duplicated()
        return replace(
            self,
            texts=[text for text, kept in zip(self.texts, keep, strict=True) if kept],
            metadata=self.metadata[keep].reset_index(drop=True),
            tokens=regrouping.select_texts(self.tokens, keep),
            notes=(*self.notes, f"Duplicate documents dropped: {(~keep).sum():,}."),
        )

    def _in_passages(self, size: int) -> "Corpus":
        texts, tokens, sources = regrouping.split_passages(self.texts, self.tokens, size)
        metadata = self.metadata.iloc[sources].reset_index(drop=True)
        place = np.arange(len(sources)) - np.searchsorted(sources, sources) + 1
        for name, values in {"source text": sources + 1, "passage": place}.items():
            while name in metadata:
                name += "′"
            metadata[name] = values.astype(str)
        note = (
            f"The text was split at sentence ends into {len(texts):,} passages of about {size} "
            "words. Each has its position as metadata."
        )
        return replace(
            self,
            texts=texts,
            metadata=metadata,
            tokens=tokens,
            passage_words=size,
            notes=(*self.notes, note),
        )


def _checked_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str):
        raise InputError("Pass a list of texts, not one string.")
    if isinstance(texts, pd.DataFrame) or not isinstance(texts, Iterable):
        raise InputError(
            f"Pass a list of texts, not a {type(texts).__name__}: one column of a table, or the "
            ".texts of what read_documents returns."
        )
    texts = list(texts)
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"Text {index + 1} is {text!r:.40}, which is not a string.")
    if not texts:
        raise InputError("There are no texts.")
    # The round trip turns a lone surrogate, which no library accepts, into "?".
    return [
        text
        if text.isascii()
        else unicodedata.normalize("NFC", text.encode(errors="replace").decode())
        for text in texts
    ]


def tokenize(text: str, language: str = "auto") -> list[str]:
    """The lower-case words of a text, without punctuation. `language` is as in `Preparation`.

    >>> tokenize("The U.S. didn’t spend $1,000.")
    ['the', 'u', 's', "didn't", 'spend', '1,000']
    """
    tokens = _split_one(text, language)
    words = [normal_word(form) for form in tokens.forms]
    return [words[form] for form in tokens.form_ids[tokens.is_word[tokens.form_ids]].tolist()]


def split_sentences(text: str, language: str = "auto") -> list[list[str]]:
    """A text as taggers take it: sentences of tokens, with their case and punctuation.

    >>> split_sentences("Dr. Lee won't race. Why?")
    [['Dr', '.', 'Lee', 'wo', "n't", 'race', '.'], ['Why', '?']]
    """
    return _split_one(text, language).sentences(0)


def _split_one(text: str, language: str) -> Tokens:
    texts = _checked_texts([text])
    return split_texts(texts, _language_of(texts, Preparation(language=language)))


def _language_of(texts: list[str], preparation: Preparation) -> str:
    return detect_language(texts) if preparation.language == "auto" else preparation.language
