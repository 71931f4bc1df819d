"""The choices that turn texts into a corpus."""

from dataclasses import dataclass

from engine.corpus.languages import LANGUAGES
from engine.errors import InputError, check_choice, check_count, check_counts, check_not_string


@dataclass(frozen=True, kw_only=True)
class Preparation:
    """The choices that turn texts into a corpus: the keywords of `Corpus.from_texts`.

    - `language`: "auto", "en", "vi", "zh" or "other".
    - `lowercase`: whether Cat and cat are one word.
    - `min_count`: LDA leaves rarer words out. By default 1 to 20, with the size of the corpus.
    - `stop_words`: LDA leaves these out too. By default the language's function words.
    - `phrases`: each is kept as one word.
    - `merges`: pairs of a spelling and the word that it counts as.
    - `drop_duplicates`: keep only the first of equal texts.
    - `passage_words`: cut texts into passages of about this size; 0 never does. By default 200 if
      the texts are few and long.

    None leaves a choice to the corpus, which shows what it chose under the same name.
    """

    language: str = "auto"
    lowercase: bool = True
    min_count: int | None = None
    stop_words: tuple[str, ...] | None = None
    phrases: tuple[str, ...] = ()
    merges: tuple[tuple[str, str], ...] = ()
    drop_duplicates: bool = False
    passage_words: int | None = None

    def __post_init__(self) -> None:
        check_choice("language", self.language, ["auto", *LANGUAGES])
        check_counts(self, "min_count", optional=True)
        check_not_string("stop_words", self.stop_words, "words")
        check_not_string("phrases", self.phrases, "phrases")
        if any(isinstance(pair, str) or len(pair) != 2 for pair in self.merges):
            raise InputError('merges must list pairs, such as [("colour", "color")].')
        if self.passage_words is not None:
            check_count("passage_words", self.passage_words, minimum=0)
