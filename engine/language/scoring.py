"""Tokens for translation, and how good a translation is."""

import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import regex

from engine.errors import InputError

# Each digit and Chinese character is a token, so that a small model can spell what it has not seen.
_TOKEN = regex.compile(r"(?V1)[[\p{L}\p{M}]--\p{Han}]+(?:'[a-z]+)?|\S")
_NO_SPACE = regex.compile(r" (?=[.,!?;:])|(?<=[\p{Han}\d，。？！-]) (?=[\p{Han}\d，。？！-])")


class TranslationScores(NamedTuple):
    exact: float  # from 0 to 1
    bleu: float  # from 0 to 100
    chrf: float


def pieces(text: str) -> list[str]:
    """The tokens that the app translates: lower case, with the punctuation kept.

    >>> pieces("Don’t go, 汤姆 21!")
    ["don't", 'go', ',', '汤', '姆', '2', '1', '!']
    """
    return _TOKEN.findall(unicodedata.normalize("NFC", text).lower().replace("’", "'"))


def joined(tokens: Sequence[str]) -> str:
    """`pieces` as a text again."""
    return _NO_SPACE.sub("", " ".join(tokens))


def translation_scores(
    predicted: Sequence[Sequence[str]], references: Sequence[Sequence[Sequence[str]]]
) -> TranslationScores:
    """The share of exact matches, from 0 to 1, and sacrebleu's BLEU and chrF, from 0 to 100.

    A translation is a list of tokens. Each predicted one has a list of one or more references.

    >>> translation_scores([["good", "day"]], [[["hello"], ["good", "day"]]]).exact
    1.0
    """
    from sacrebleu import BLEU, CHRF  # it is slow to import

    if len(predicted) != len(references) or not predicted or not all(references):
        raise InputError("There must be translations, each with at least one reference.")
    if any(isinstance(tokens, str) for own in (predicted, *references) for tokens in own):
        raise InputError(
            "A translation is a list of tokens, and each has a list of such lists as its references."
        )
    texts, wanted = [*map(" ".join, predicted)], [[*map(" ".join, own)] for own in references]
    streams = [list(stream) for stream in zip_longest(*wanted)]
    return TranslationScores(
        sum(text in own for text, own in zip(texts, wanted, strict=True)) / len(texts),
        BLEU(tokenize="none", force=True).corpus_score(texts, streams).score,
        CHRF().corpus_score(texts, streams).score,
    )
