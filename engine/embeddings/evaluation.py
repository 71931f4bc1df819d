"""How good vectors are: against people's judgements, against each other, and against labels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.embeddings.neighbours import WordVectors, nearest_neighbours, unit_rows
from engine.embeddings.word_tests import WordTest
from engine.errors import InputError
from engine.kernel import Array, as_matrix

ANALOGY_WORDS = 30_000


class Score(NamedTuple):
    """Spearman's correlation for rated pairs, or the share of analogies solved; NaN if too few."""

    value: float
    n_answered: int  # the questions whose words all have vectors


def score(model: WordVectors, test: WordTest) -> Score:
    """Take a test from `read_word_test`: Spearman's correlation, or the share of analogies solved.

    Questions with a word that has no vector are left out. Analogies are answered among the 30,000
    commonest words, as is usual.
    """
    if not isinstance(test, WordTest):
        raise InputError("The test must be what read_word_test returns.")
    limit = len(model.vocabulary_) if test.ratings else ANALOGY_WORDS
    rows = np.array(
        [[model.index_of(w) if w in model else limit for w in q] for q in test.questions]
    )
    known, units = (rows < limit).all(axis=1), model.units_[:limit]
    rows = rows[known]
    if len(rows) < 2:
        return Score(math.nan, len(rows))
    if test.ratings:
        cosines = np.einsum("ij,ij->i", units[rows[:, 0]], units[rows[:, 1]])
        ranks = pd.DataFrame({"ours": cosines, "rated": np.array(test.ratings)[known]})
        return Score(float(ranks.corr("spearman").to_numpy()[0, 1]), len(rows))
    a, b, c, wanted = rows.T
    nearest, _ = nearest_neighbours(units[b] - units[a] + units[c], units, 4)
    is_new = (nearest[:, :, None] != rows[:, None, :3]).all(axis=2)
    answers = nearest[np.arange(len(rows)), is_new.argmax(axis=1)]
    return Score(float(np.mean(answers == wanted)), len(rows))


def neighbour_overlap(
    first: WordVectors, second: WordVectors, words: Sequence[str], count: int = 10
) -> float:
    """The mean share of a word's nearest neighbours that two models have in common."""
    shares = []
    for word in words:
        if word in first and word in second:
            a, b = ({w for w, _ in model.most_similar(word, count)} for model in (first, second))
            shares.append(len(a & b) / max(len(a), 1))
    return float(np.mean(shares)) if shares else 0.0


def neighbour_accuracy(vectors: Array, labels: Sequence[object] | Array, most: int = 3000) -> float:
    """The share of documents whose nearest other one has their label, over up to `most` of them."""
    units = unit_rows(as_matrix(vectors, "vectors"))
    classes = pd.factorize(np.asarray(labels, object))[0]
    if len(units) != len(classes):
        raise InputError(f"There are {len(units):,} vectors and {len(classes):,} labels.")
    if len(units) < 2:
        raise InputError("Nearest-neighbour accuracy needs two labelled documents.")
    asked = np.random.default_rng(0).permutation(len(units))[:most]
    nearest, _ = nearest_neighbours(units[asked], units, 2)
    other = np.where(nearest[:, 0] == asked, nearest[:, 1], nearest[:, 0])
    return float(np.mean(classes[other] == classes[asked]))
