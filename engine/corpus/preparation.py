"""The choices that turn texts into a corpus."""

from dataclasses import dataclass

from engine.corpus.languages import LANGUAGES
from engine.errors import InputError, check_choice, check_count, check_counts, check_not_string


@dataclass(frozen=True, kw_only=True)
class Preparation:
    """`None` leaves a choice to the corpus, which shows what it chose under the same name."""

    language: str = "auto"
    lowercase: bool = True
    min_count: int | None = None  # by default from 1 to 20, with the size of the corpus
    stop_words: tuple[str, ...] | None = None  # by default the language's function words
    phrases: tuple[str, ...] = ()  # kept as one word
    merges: tuple[tuple[str, str], ...] = ()  # (spelling, the word that it counts as)
    drop_duplicates: bool = False
    passage_words: int | None = None  # 0 never splits; by default 200 for a few long texts

    def __post_init__(self) -> None:
        check_choice("language", self.language, ["auto", *LANGUAGES])
        check_counts(self, "min_count", optional=True)
        check_not_string("stop_words", self.stop_words, "words")
        check_not_string("phrases", self.phrases, "phrases")
        if any(isinstance(pair, str) or len(pair) != 2 for pair in self.merges):
            raise InputError('merges must list pairs, such as [("colour", "color")].')
        if self.passage_words is not None:
            check_count("passage_words", self.passage_words, minimum=0)
