"""The binary features of a token, which the MEMM and the CRF share.

A feature is a template with a value, such as "last 3 letters" = "ing". Templates are worked out
once for each distinct word, and then spread over the tokens as arrays.
"""

import re
from collections.abc import Callable, Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.errors import check_choice, check_not_string
from engine.kernel import Array
from engine.tagging.base import Sentences

ABSENT = 0  # the number of every feature that training never saw; its weights stay zero
EDGE = "\n"  # the "word" before and after a sentence
_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "9" * 10
)
_REPEATS = re.compile(r"(.)\1+")


def letter_case(word: str) -> str:
    if word.islower():
        return "lower case"
    if word.isupper() and len(word) > 1:
        return "all capitals"
    if word[:1].isupper():
        return "capitalised"
    if any(map(str.isdigit, word)):
        return "digits"
    return "no case" if any(map(str.isalpha, word)) else "signs"


def shape(word: str) -> str:
    """
    >>> shape("McCoy-2000"), shape("Việt")
    ('XxXx-9', 'Xx')
    """
    if not word.isascii():
        word = "".join("X" if c.isupper() else "x" if c.isalpha() else c for c in word)
    return _REPEATS.sub(r"\1", word.translate(_SHAPES))


# What can be read off a word, given it as written and in lower case.
PROPERTIES: dict[str, Callable[[list[str], list[str]], list[str]]] = {
    "word": lambda words, lower: lower,
    "spelling": lambda words, lower: words,
    "case": lambda words, lower: list(map(letter_case, words)),
    "shape": lambda words, lower: list(map(shape, words)),
    "first letter": lambda words, lower: [word[:1] for word in lower],
    "first 2 letters": lambda words, lower: [word[:2] for word in lower],
    "first 3 letters": lambda words, lower: [word[:3] for word in lower],
    "last letter": lambda words, lower: [word[-1:] for word in lower],
    "last 2 letters": lambda words, lower: [word[-2:] for word in lower],
    "last 3 letters": lambda words, lower: [word[-3:] for word in lower],
    "last 4 letters": lambda words, lower: [word[-4:] for word in lower],
}


class Template(NamedTuple):
    property: str
    offset: int = 0  # -1 reads the previous word, +1 the next

    def describe(self, value: str) -> str:
        """
        >>> Template("last 2 letters", -1).describe("ly"), Template("case").describe("capitalised")
        ('previous: last 2 letters “ly”', 'capitalised')
        """
        if value == EDGE:
            side = "previous" if self.offset < 0 else "next"
            detail = "" if self.property == "word" else f" ({self.property})"
            return f"no {side} word{detail}"
        place = {-1: "previous: ", 0: "", 1: "next: "}[self.offset]
        return place + (value if self.property == "case" else f"{self.property} “{value}”")


FEATURE_GROUPS = {
    "word": [Template("word")],
    "case": [Template(name) for name in ("spelling", "case", "shape")],
    "prefixes": [Template(name) for name in PROPERTIES if name.startswith("first")],
    "suffixes": [Template(name) for name in PROPERTIES if name.startswith("last")],
    "neighbours": [
        Template(name, offset) for name in ("word", "case", "last 2 letters") for offset in (-1, 1)
    ],
}


def templates_of(groups: Collection[str]) -> list[Template]:
    check_not_string("features", groups, "names")
    for group in groups:
        check_choice("Each of features", group, FEATURE_GROUPS)
    return [each for name, own in FEATURE_GROUPS.items() if name in groups for each in own]


class FeatureIndex:
    """Numbers the features of the training text."""

    def __init__(self, templates: list[Template]) -> None:
        self.templates = templates
        self.values: dict[str, dict[str, int]] = {each.property: {} for each in self.templates}

    def describe(self, number: int) -> str:
        for template in self.templates:
            values = self._listed[template.property]
            if number <= len(values):
                return template.describe(values[number - 1])
            number -= len(values)
        raise IndexError(number)

    @cached_property
    def _listed(self) -> dict[str, list[str]]:
        return {name: list(values) for name, values in self.values.items()}

    def __len__(self) -> int:
        return 1 + sum(len(self.values[template.property]) for template in self.templates)

    def numbers(self, text: Sentences, learn: bool = False) -> Array:
        """A row for each token: the number of the feature that fires under each template."""
        lower, by_word = [word.lower() for word in text.words], {}
        for name, known in self.values.items():
            values = [*PROPERTIES[name](text.words, lower), EDGE]
            if learn:
                known.update((value, n) for n, value in enumerate(dict.fromkeys(values)))
            by_word[name] = np.array([known.get(value, -1) for value in values])

        words_at = {0: text.ids, -1: text.before(text.ids, -1), 1: text.after(text.ids, -1)}
        numbers, first = np.empty((len(text.ids), len(self.templates)), np.uint32), 1
        for column, (name, offset) in enumerate(self.templates):
            features = np.where(by_word[name] < 0, ABSENT, first + by_word[name])
            numbers[:, column] = features[words_at[offset]]
            first += len(self.values[name])
        return numbers
