"""What language models share: their tokens, their vocabulary, perplexity and sampling."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
import pandas as pd

from engine.corpus.corpus import Corpus
from engine.corpus.encoding import Numbered, TokenLists, number_tokens
from engine.errors import InputError, check_choice, check_count, check_number
from engine.kernel import Array, Seed, new_generator
from engine.model import Model

END, UNKNOWN = 0, 1
MARKS = ("⟨end⟩", "⟨unknown⟩")
Texts = Corpus | TokenLists | Iterable[str]


class Vocabulary:
    """The two marks, and then the commonest tokens. END also stands before a sequence."""

    def __init__(self, text: Numbered, most: int) -> None:
        check_count("max_vocabulary", most)
        tokens, ids, _ = text
        if not tokens:
            raise InputError("The documents hold no words.")
        order = np.argsort(-np.bincount(ids), kind="stable").tolist()
        self.tokens = [*MARKS, *[tokens[i] for i in order if tokens[i] not in MARKS][:most]]
        self._places = {token: place for place, token in enumerate(self.tokens)}

    def __len__(self) -> int:
        return len(self.tokens)

    def numbers(self, text: Numbered) -> tuple[Array, Array]:
        """Each sequence with END after it, end to end; and their offsets."""
        tokens, ids, offsets = text
        places = np.array([max(self._places.get(token, 0), UNKNOWN) for token in tokens], np.int32)
        return np.insert(places[ids], offsets[1:], END), offsets + np.arange(len(offsets))


@dataclass(eq=False)
class LanguageModel(Model, ABC):
    _: KW_ONLY
    unit: str = "word"
    max_vocabulary: int = 10_000

    def perplexity(self, texts: Texts) -> float:
        """2 to the mean surprise in bits, over every token and each text's end."""
        surprises = self.surprises(texts)
        if not len(surprises):
            raise InputError("There is no text to measure.")
        with np.errstate(over="ignore"):
            return float(np.exp2(surprises.mean(dtype=float)))

    def surprises(self, texts: Texts) -> Array:
        """-log₂ P for every token and each text's end. A token outside the vocabulary is unknown."""
        return self._surprises(self._ids(texts))

    def next_probabilities(self, prompt: Sequence[str] = ()) -> Array:
        """For each token of `vocabulary_`: that it comes next in a text that begins like this."""
        return self._next(self._prompt(prompt), None)[0]

    def generate(
        self,
        prompt: Sequence[str] = (),
        length: int = 100,
        *,
        temperature: float = 1.0,
        random_state: Seed = None,
    ) -> list[str]:
        """Up to `length` tokens that follow the prompt, until the text ends; never the unknown mark.

        The prompt is a list of tokens or, with `unit="character"`, a string. Each new token is
        drawn in proportion to P^(1 / temperature); at 0 it is the likeliest.
        """
        check_count("length", length, minimum=0)
        check_number("temperature", temperature, zero=True)
        generator = new_generator(random_state)
        ids, state = self._prompt(prompt), None
        written: list[str] = []
        while len(written) < length:
            chances, state = self._next(ids, state)
            chances[UNKNOWN] = 0
            if not chances.max() > 0:
                break
            weights = (chances / chances.max()) ** (1 / max(temperature, 1e-9))
            ids = np.array([generator.choice(len(weights), p=weights / weights.sum())])
            if ids[0] == END:
                break
            written.append(self.vocabulary_[ids[0]])
        return written

    @property
    def vocabulary_(self) -> list[str]:
        """The end mark, the unknown mark, and then the tokens, commonest first."""
        return self._vocabulary.tokens

    def _learn_vocabulary(self, texts: Texts) -> Array:
        """Returns the texts' numbers."""
        check_choice("unit", self.unit, ("word", "character"))
        text = self._numbered(texts)
        self._vocabulary = Vocabulary(text, self.max_vocabulary)
        return self._vocabulary.numbers(text)[0]

    def _ids(self, texts: Texts) -> Array:
        return self._vocabulary.numbers(self._numbered(texts))[0].astype(np.int64)

    def _numbered(self, texts: Texts) -> Numbered:
        """In the model's unit. A corpus gives its sentences' words, or its texts' characters."""
        if isinstance(texts, str):
            raise InputError("Pass a list of texts, not one string.")
        if self.unit != "character":
            return _number_words(texts) if isinstance(texts, Corpus) else number_tokens(texts)
        plain = texts.texts if isinstance(texts, Corpus) else texts
        return _number_characters([unicodedata.normalize("NFC", _as_string(t)) for t in plain])

    def _prompt(self, prompt: Sequence[str]) -> Array:
        return np.append(END, self._ids([prompt])[:-1])

    @abstractmethod
    def _surprises(self, ids: Array) -> Array: ...

    @abstractmethod
    def _next(self, ids: Array, state: object) -> tuple[Array, object]:
        """Read these tokens from a state, or from the start. Returns what comes next, and the new state."""


def _number_words(corpus: Corpus) -> Numbered:
    """As its `sentences()` would be numbered, without making them."""
    ids, offsets = corpus.numbered_sentences()
    numbers, distinct = pd.factorize(ids)
    return np.array(corpus.vocabulary, object)[distinct].tolist(), numbers, offsets


def _number_characters(texts: list[str]) -> Numbered:
    """By their code points: a list of characters would take several times the time and memory."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
    distinct = pd.unique(codes)
    numbers = np.zeros(distinct.max(initial=0) + 1, np.int32)
    numbers[distinct] = np.arange(len(distinct))
    return [*map(chr, distinct)], numbers[codes], np.cumsum([0, *map(len, texts)])


def _as_string(text: Sequence[str]) -> str:
    """A list of characters, as `generate` returns, is joined as it is; a list of words, with spaces."""
    if isinstance(text, str):
        return text
    if not isinstance(text, Iterable):
        raise InputError(f"Each text must be a string, and {text!r:.40} is not one.")
    return ("" if all(len(token) == 1 for token in text) else " ").join(text)
