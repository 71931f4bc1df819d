"""LDA run forwards: the story by which it supposes that documents were written."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.display import brief
from engine.errors import InputError, check_count
from engine.kernel import Array, Seed, new_generator
from engine.topics.priors import checked_prior


@dataclass(frozen=True)
class Planted:
    """Generated documents, and all that was drawn to write them."""

    vocabulary: list[str]
    topic_word: Array  # φ: a row for each topic
    doc_topic: Array  # θ: a row for each document
    topics: Array  # z: documents × words
    words: Array  # w: their places in the vocabulary

    def __repr__(self) -> str:
        return brief(self)

    @property
    def documents(self) -> list[list[str]]:
        return np.array(self.vocabulary, object)[self.words].tolist()


def generate_corpus(
    vocabulary: Sequence[str],
    alpha: Sequence[float],
    beta: float | Sequence[float] = 0.1,
    *,
    n_documents: int = 100,
    length: int = 50,
    random_state: Seed = None,
) -> Planted:
    """Draw topics, a mix of them for each document, and then its words, as LDA supposes.

    `alpha` has a number for each topic; `beta` is one number, or has one for each word.
    The result has the `documents`, and the true `topic_word` and `doc_topic`.

    >>> generate_corpus(["a", "b"], alpha=[1, 1, 1], n_documents=2, length=5).words.shape
    (2, 5)
    """
    check_count("n_documents", n_documents)
    check_count("length", length)
    check_count("The number of topics", len(alpha))
    if not vocabulary or len(set(vocabulary)) < len(vocabulary):
        raise InputError("The vocabulary must hold words, and each of them once.")
    betas = checked_prior("beta", beta, len(vocabulary), "words")
    generator = new_generator(random_state)
    topic_word = generator.dirichlet(betas, len(alpha))
    doc_topic = generator.dirichlet(
        checked_prior("alpha", alpha, len(alpha), "topics"), n_documents
    )
    topics = np.array([generator.choice(len(alpha), length, p=mix) for mix in doc_topic])
    words = np.empty_like(topics)
    for topic, chances in enumerate(topic_word):
        own = topics == topic
        words[own] = generator.choice(len(vocabulary), own.sum(), p=chances)
    return Planted(list(vocabulary), topic_word, doc_topic, topics, words)
