"""A run as tables to take away, and the paragraph that says how it was made."""

import platform
from importlib.metadata import version

import numpy as np
import pandas as pd

import engine
from engine.corpus import Corpus
from engine.corpus.languages import LANGUAGES
from pages.topics.reading import TopicReading
from pages.topics.runs import describe_priors


def topic_table(reading: TopicReading) -> pd.DataFrame:
    topics = range(reading.n_topics)
    matches = [reading.matches.get(topic) for topic in topics]
    return pd.DataFrame(
        {
            "topic": [topic + 1 for topic in topics],
            "name": [match.name.text if match else "" for match in matches],
            "name is doubtful": [bool(match and match.doubtful) for match in matches],
            "share of words": reading.sizes / reading.sizes.sum(),
            "top words": [", ".join(reading.top_words(topic, 10)) for topic in topics],
        }
    )


def word_table(reading: TopicReading) -> pd.DataFrame:
    """P(word | topic), with a column for each topic."""
    words = pd.DataFrame({"word": reading.topics.vocabulary, "count": reading.topics.word_counts})
    return words.join(pd.DataFrame(reading.model.topic_word_.T, columns=_headings(reading)))


def document_table(reading: TopicReading, corpus: Corpus) -> pd.DataFrame:
    """The original rows, each with its mix. An empty document's is blank, to stay out of averages."""
    empty = reading.topics.lengths == 0
    own = pd.DataFrame(
        {
            "text": corpus.texts,
            "document": np.arange(len(corpus)) + 1,
            "words modelled": reading.topics.lengths,
            "empty": empty,
            "main topic": pd.Series(reading.topics.main_topics + 1, dtype="Int64").mask(empty),
        }
    ).join(
        pd.DataFrame(
            np.where(empty[:, None], np.nan, reading.model.doc_topic_), columns=_headings(reading)
        )
    )
    while clashes := set(own) & set(corpus.metadata):
        own = own.rename(columns={name: f"{name} (Lexiscope)" for name in clashes})
    return corpus.metadata.join(own)


def methods(reading: TopicReading, corpus: Corpus, name: str) -> str:
    model, preparation = reading.model, corpus.preparation
    segmenter = {"vi": ["underthesea"], "zh": ["rjieba"]}.get(corpus.language, [])
    libraries = ", ".join(f"{each} {version(each)}" for each in ("numba", "numpy", *segmenter))
    own_list = "Lexiscope's default list" if preparation.stop_words is None else "a list of our own"
    sentences = [
        f"The corpus, “{name}”, has {len(corpus):,} documents and {corpus.n_words:,} words "
        f"(language: {LANGUAGES[corpus.language]}; SHA-256 digest {corpus.digest[:16]}…).",
        "Duplicate documents were dropped." * preparation.drop_duplicates,
        f"Texts were split into passages of about {corpus.passage_words} words."
        * bool(corpus.passage_words),
        f"Words were {'lower-cased' if preparation.lowercase else 'kept in their case'}, "
        "and punctuation was dropped.",
        f"These phrases were kept as one word: {', '.join(preparation.phrases)}."
        * bool(preparation.phrases),
        f"These spellings were merged: {', '.join(' → '.join(pair) for pair in preparation.merges)}."
        * bool(preparation.merges),
        f"We removed {len(corpus.stop_words):,} stop words ({own_list})"
        + f", also {', '.join(model.stop_words)}," * bool(model.stop_words)
        + f" and words with a count below {corpus.min_count}.",
        f"That left {len(model.text_.ids):,} tokens of {len(model.vocabulary_):,} words.",
        f"Documents left empty, and kept out of all averages: {(reading.topics.lengths == 0).sum():,}.",
        f"Latent Dirichlet allocation with {model.n_topics} topics was fitted by collapsed Gibbs sampling "
        f"on one thread, for {model.n_sweeps_:,} sweeps from seed {model.random_state}.",
        f"The priors started at α = {model.alpha}, β = {model.beta}." * model.learn_priors,
        f"{describe_priors(model)}.",
        "Estimates come from the last sweep. Topics' words are ranked by relevance with λ = 0.6.",
        f"Software: Lexiscope {engine.__version__}, Python {platform.python_version()}, {libraries}.",
    ]
    return " ".join(filter(None, sentences))


def _headings(reading: TopicReading) -> list[str]:
    return [f"Topic {title}" for title in reading.titles().values()]
