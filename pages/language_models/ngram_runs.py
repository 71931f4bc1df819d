"""The settings and the run of the n-gram view."""

from dataclasses import dataclass

from engine import InputError
from engine.corpus import Corpus, tokenize
from engine.language import NGramModel
from engine.language.holding_out import MAX_TRAINING_TOKENS
from ui.corpora import sources
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, corpus_setting, seed_setting, setting

MAX_WORDS = 12
OPENING = "the cat is small"


@dataclass(frozen=True)
class GramSettings(Settings):
    corpus: str = corpus_setting("documents", "tagged-en")
    first: str = setting("", "Sentence", display_only=True, per_corpus=True)
    second: str = setting("", "Against", display_only=True, per_corpus=True)
    smoothing: str = setting(
        "kneser-ney",
        "Smoothing",
        choices={"none": "None", "add-k": "Add-k", "kneser-ney": "Kneser–Ney"},
        widget="switch",
    )
    order: int = setting(
        2, "n", low=1, high=5, help="A word is predicted from the n − 1 before it."
    )
    k: float = setting(1.0, "k, for add-k", choices={k: f"{k:g}" for k in (0.001, 0.01, 0.1, 1.0)})
    seed: int = seed_setting(display_only=True)


@dataclass(frozen=True)
class Counted:
    model: NGramModel
    language: str
    example: list[str]

    def sentences(self, settings: GramSettings) -> list[list[str]]:
        """The two to compare. The second is by default the first with its last word in front."""
        words = tokenize(settings.first, self.language) or self.example
        other = tokenize(settings.second, self.language) or [words[-1], *words[:-1]]
        if max(len(words), len(other)) > MAX_WORDS:
            raise InputError(f"A sentence may have up to {MAX_WORDS} words here.")
        return [words, other]


def count(reporter: Reporter, corpus: Corpus, order: int, smoothing: str, k: float) -> Counted:
    sentences = corpus.sentences(MAX_TRAINING_TOKENS)
    model = NGramModel(order, smoothing=smoothing, k=k, max_vocabulary=50_000).fit(
        sentences, callback=reporter
    )
    example = (
        OPENING.split()
        if corpus.language == "en"
        else min(sentences, key=lambda words: abs(len(words) - 4))[:6]
    )
    return Counted(model, corpus.language, list(example))


def counted(source: sources.Source, settings: GramSettings) -> Run[Counted]:
    return Run(count, (source.corpus(), settings.order, settings.smoothing, settings.k))
