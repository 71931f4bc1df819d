"""Train again and again: with other numbers of topics, and with other seeds."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine import InputError, sweeps
from engine.corpus import Corpus
from engine.kernel import Array
from engine.topics import LDA, coherence, completion_perplexity, diversity, match_topics
from pages.topics import runs
from ui.corpora import sources
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import setting

SAMPLE_WORDS = 300_000
HELD_OUT = 0.1
MAX_SIZES = 10


@dataclass(frozen=True)
class CountSettings(runs.ModelSettings):
    look: str = setting(
        "sweep",
        "Show",
        choices={"sweep": "How many?", "seeds": "Which recur?"},
        widget="switch",
        display_only=True,
    )
    sizes: str = setting("3 6 12 24 40", "Numbers of topics to try", max_length=60)
    seeds: int = setting(3, "Seeds", low=2, high=8)
    whole: bool = setting(False, f"Use every document, and not a sample of {SAMPLE_WORDS:,} words")


class Trial(NamedTuple):
    k: int
    coherence: float
    diversity: float
    perplexity: float


@dataclass(frozen=True)
class Sweep:
    sizes: list[int]
    trials: list[Trial]
    n_training: int
    n_test: int
    n_documents: int
    model: LDA  # not fitted; the sweep varies its size and seed


class Rerun(NamedTuple):
    """For each of the visitor's topics: its partner under another seed."""

    seed: int
    overlaps: Array
    words: list[list[str]]


def sweep_sizes(
    reporter: Reporter,
    corpus: Corpus,
    settings: runs.ModelSettings,
    sizes: list[int],
    n_seeds: int,
    whole: bool,
) -> Sweep:
    order = np.random.default_rng(settings.seed).permutation(np.flatnonzero(corpus.lengths))
    if not whole:
        order = order[: max(np.searchsorted(corpus.lengths[order].cumsum(), SAMPLE_WORDS), 20)]
    if len(order) < 2:
        raise InputError("This needs at least two documents: one is held out.")
    documents = [corpus.words(document) for document in order.tolist()]
    n_test = max(round(HELD_OUT * len(documents)), 1)
    share = corpus.lengths[order].sum() / corpus.n_words
    model = runs.new_model(corpus, settings)
    model.stop_words = [*model.stop_words, *corpus.stop_words]
    model.min_count = max(round(share * corpus.min_count), min(corpus.min_count, 2))
    sweep = Sweep(sizes, [], len(documents) - n_test, n_test, len(corpus), model)

    def judge(fitted: LDA) -> Trial:
        topics = fitted.top_words()
        scores = float(pd.Series(coherence(topics, corpus)).mean()), diversity(topics)
        return Trial(fitted.n_topics, *scores, completion_perplexity(fitted, documents[:n_test]))

    grid = {"random_state": range(settings.seed, settings.seed + n_seeds), "n_topics": sizes}
    for _, trial in sweeps.sweep(model, documents[n_test:], grid, judge, callback=reporter):
        sweep.trials.append(trial)
        reporter.snapshot(lambda: sweep)
    return sweep


def rerun_seeds(
    reporter: Reporter,
    corpus: Corpus,
    topics: runs.Topics,
    settings: runs.ModelSettings,
    n_seeds: int,
) -> list[Rerun]:
    def judge(fitted: LDA) -> tuple[Array, list[list[str]]]:
        partners, shared = match_topics(topics.model.topic_word_, fitted.topic_word_)
        words = fitted.top_words(8)
        return shared, [words[partner] for partner in partners]

    reruns: list[Rerun] = []
    grid = {"random_state": range(settings.seed + 1, settings.seed + n_seeds)}
    for changed, found in sweeps.sweep(
        runs.new_model(corpus, settings), corpus, grid, judge, callback=reporter
    ):
        reruns.append(Rerun(changed["random_state"], *found))
        reporter.snapshot(reruns.copy)
    return reruns


def sweep(source: sources.Source, settings: CountSettings) -> Run[Sweep]:
    parts = re.split(r"[\s,;]+", settings.sizes.strip(" ,;"))
    if len(parts) > MAX_SIZES or not all(
        part.isdecimal() and 1 <= int(part) <= runs.MAX_TOPICS for part in parts
    ):
        raise InputError(
            f"List up to {MAX_SIZES} numbers of topics, each from 1 to {runs.MAX_TOPICS}."
        )
    model, sizes = replace(settings.for_model(), k=0), sorted(set(map(int, parts)))
    return Run(sweep_sizes, (source.corpus(), model, sizes, settings.seeds, settings.whole))


def other_seeds(source: sources.Source, settings: CountSettings) -> Run[list[Rerun]]:
    return Run(
        rerun_seeds,
        (source.corpus(), runs.topics(source, settings), settings.for_model(), settings.seeds),
    )
