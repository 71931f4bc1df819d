"""The settings and runs of the view on one-hot vectors, WordNet and counts."""

from dataclasses import dataclass, replace

import numpy as np

from engine import InputError
from engine.corpus import Corpus, split_sentences
from engine.embeddings import CountVectors
from engine.kernel import Array
from pages.vectors.runs import word_setting
from ui.corpora import sources
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, corpus_setting, setting

SHOWN_WORDS, SHOWN_CONTEXTS, MAX_RANK = 10, 10, 50


@dataclass(frozen=True)
class CountSettings(Settings):
    corpus: str = corpus_setting("documents", "sotu")
    source: str = setting(
        "typed",
        "Meaning from",
        choices={"wordnet": "One-hot, WordNet", "typed": "Typed text", "corpus": "The corpus"},
        widget="switch",
    )
    text: str = setting(
        "I like deep learning. I like NLP. I enjoy flying.", "Text", max_length=1000
    )
    word: str = word_setting()
    window: int = setting(
        1,
        "Context",
        choices={1: "Window of 1", 2: "Window of 2", 5: "Window of 5", 0: "Document (LSA)"},
        help="In typed text, each sentence is a document.",
    )
    weighting: str = setting(
        "raw",
        "Weights",
        choices={"raw": "Counts", "ppmi": "PPMI", "tfidf": "TF-IDF"},
        widget="switch",
    )


@dataclass(frozen=True)
class Counted:
    """A model, and the corner of its matrix that is shown."""

    model: CountVectors
    rows: Array
    columns: Array
    column_names: list[str]


def count_corpus(reporter: Reporter, corpus: Corpus, settings: CountSettings) -> Counted:
    return _count(reporter, corpus, corpus.min_count, corpus.content_words(SHOWN_WORDS), settings)


def typed_sentences(text: str) -> list[list[str]]:
    """Signs count as words here, as they do in the textbook example."""
    return [[word.lower() for word in sentence] for sentence in split_sentences(text)]


def count_typed(reporter: Reporter, settings: CountSettings) -> Counted:
    sentences = typed_sentences(settings.text)
    if not sentences:
        raise InputError("Type a few sentences.")
    return _count(reporter, sentences, 1, [], settings)


def _count(
    reporter: Reporter,
    documents: Corpus | list[list[str]],
    min_count: int,
    telling: list[str],
    settings: CountSettings,
) -> Counted:
    model = CountVectors(
        context="window" if settings.window else "document",
        window=max(settings.window, 1),
        weighting=settings.weighting,
        vector_size=MAX_RANK,
        min_count=min_count,
    ).fit(documents, callback=reporter)
    if not model.matrix_.nnz:
        raise InputError(
            "Every cell is 0: no word has a context that sets it apart. Add more text."
        )
    words, telling = model.vocabulary_, [word for word in telling if word in model]
    chosen = words if len(words) <= SHOWN_WORDS or not telling else telling
    rows = np.array([words.index(word) for word in chosen[:SHOWN_WORDS]])
    if settings.window:
        return Counted(model, rows, rows, [words[row] for row in rows])
    columns = np.sort(
        np.argsort(-(model.matrix_[rows] > 0).sum(axis=0), kind="stable")[:SHOWN_CONTEXTS]
    )
    return Counted(model, rows, columns, [f"doc {column + 1}" for column in columns])


def counted(source: sources.Source, settings: CountSettings) -> Run[Counted]:
    used = CountSettings(window=settings.window, weighting=settings.weighting)
    if settings.source == "typed":
        return Run(count_typed, (replace(used, text=settings.text),), cheap=True)
    return Run(count_corpus, (source.corpus(), used))
