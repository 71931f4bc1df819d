"""The one tokeniser: every word and sign of the texts as written, with its place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from engine.corpus import scanning, segmenting
from engine.display import brief
from engine.kernel import Array
from engine.progress import Callback, report
from engine.ragged import offsets_of, owners_of

_BATCH_CHARACTERS = 500_000
_SLOW_BATCH_CHARACTERS = 50_000
_SEPARATOR = "\n\n"
_IS_WORD = regex.compile(r"[\p{L}\p{Nl}\p{Nd}\p{Han}]")
_CLITIC = regex.compile(r"(?i)(?<=\p{L})(?=(?:n['’]t|['’](?:s|m|re|ve|ll|d))$)")
_ROLES = (
    dict.fromkeys(["Mr", "Mrs", "Ms", "Dr", "St", "Prof", "Gen", "vs"], scanning.ABBREVIATION)
    | dict.fromkeys("ABCDEFGHIJKLMNOPQRSTUVWXYZeg", scanning.ABBREVIATION)
    | {".": scanning.PERIOD}
    | dict.fromkeys("!?…।؟", scanning.STOP)
    | dict.fromkeys("。！？", scanning.WIDE_STOP)
    | dict.fromkeys("\"'”’»)]」』）", scanning.CLOSER)
)


@dataclass(frozen=True, eq=False)
class Tokens:
    """Flat arrays over all tokens. Text d owns the tokens `offsets[d]` to `offsets[d + 1]`."""

    forms: list[str]  # each distinct spelling, as written
    form_ids: Array
    starts: Array  # the character at which the token starts in its own text
    sentence_ends: Array
    offsets: Array

    def __repr__(self) -> str:
        return brief(self)

    @cached_property
    def is_word(self) -> Array:
        """For each form: a word, and not punctuation or a symbol?"""
        return np.array([bool(_IS_WORD.match(form)) for form in self.forms], np.bool_)

    def span(self, token: int) -> tuple[int, int]:
        start = int(self.starts[token])
        return start, start + len(self.forms[self.form_ids[token]])

    def sentences(self, document: int) -> list[list[str]]:
        """A document as treebanks have it: with case and punctuation, and do n't in two."""
        sentences: list[list[str]] = [[]]
        for token in range(*self.offsets[document : document + 2]):
            sentences[-1] += _CLITIC.split(self.forms[self.form_ids[token]])
            if self.sentence_ends[token]:
                sentences.append([])
        return [sentence for sentence in sentences if sentence]

    def document_of(self, tokens: Array) -> Array:
        return owners_of(tokens, self.offsets)


def split_texts(texts: Sequence[str], language: str, callback: Callback | None = None) -> Tokens:
    """Tokenise NFC texts. Chinese characters are segmented whatever the language."""
    numbers: dict[str, int] = {}
    parts = []
    limit = _SLOW_BATCH_CHARACTERS if language == "vi" else _BATCH_CHARACTERS
    for first, last in _batches(texts, limit):
        parts.append(_split_batch(texts[first:last], language, numbers))
        report(callback, "Finding the words", last, len(texts))
    form_ids, starts, sentence_ends, lengths = map(np.concatenate, zip(*parts, strict=True))
    return Tokens(list(numbers), form_ids, starts, sentence_ends, offsets_of(lengths))


def _batches(texts: Sequence[str], limit: int) -> Iterator[tuple[int, int]]:
    first = size = 0
    for index, text in enumerate(texts):
        if size >= limit:
            yield first, index
            first, size = index, 0
        size += len(text)
    yield first, len(texts)


def _split_batch(
    texts: Sequence[str], language: str, numbers: dict[str, int]
) -> tuple[Array, Array, Array, Array]:
    joined = _SEPARATOR.join(texts) + _SEPARATOR
    codes = scanning.code_points(joined)
    classes = scanning.character_classes().take(codes)
    has_han = not joined.isascii() and (classes == scanning.HAN).any()
    cuts = segmenting.chinese_cuts(joined) if has_han else np.zeros(0, np.bool_)
    starts, ends, gaps = scanning.find_tokens(classes, cuts)
    if language == "vi":
        is_word = np.isin(classes[starts], (scanning.LETTER, scanning.DIGIT))
        continues = segmenting.vietnamese_joins(joined)[starts] & is_word & np.roll(is_word, 1)
        continues[:1] = False
        starts, ends, gaps = starts[~continues], ends[~np.roll(continues, -1)], gaps[~continues]

    local_ids, firsts = scanning.number_forms(codes, starts, ends)
    spans = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    forms = [joined[start:end] for start, end in spans]
    form_ids = np.array([numbers.setdefault(form, len(numbers)) for form in forms], np.int32)
    roles = np.array([_ROLES.get(form, scanning.PLAIN) for form in forms], np.uint8)
    sentence_ends = scanning.find_sentence_ends(roles[local_ids], gaps)

    text_starts = np.cumsum([0] + [len(text) + len(_SEPARATOR) for text in texts], dtype=np.int32)
    lengths = np.diff(np.searchsorted(starts, text_starts))
    return form_ids[local_ids], starts - text_starts[:-1].repeat(lengths), sentence_ends, lengths
