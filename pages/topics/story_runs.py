"""The settings and runs of the generative story."""

import re
from dataclasses import dataclass

import numpy as np

from engine import InputError, Progress
from engine.kernel import Array
from engine.topics import LDA, generate_corpus, match_topics
from engine.topics.story import Planted
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, seed_setting, setting

MAX_TOPICS, MAX_WORDS = 6, 24
LEAST_PRIOR, MOST_PRIOR = 0.001, 1000


@dataclass(frozen=True)
class StorySettings(Settings):
    look: str = setting(
        "write",
        "Show",
        choices={"write": "Write a text", "simplex": "What α does", "fit": "Fit it back"},
        widget="switch",
        clears=("step",),
        display_only=True,
    )
    alpha: str = setting(
        "0.4 0.1 0.3 0.2", "α, for each topic", help=f"From 2 to {MAX_TOPICS} numbers."
    )
    beta: str = setting("0.15", "β", help="One number, or one for each word.")
    documents: int = setting(100, "Documents", low=3, high=500)
    length: int = setting(40, "Words in each", low=2, high=100)
    words: str = setting(
        "goal team bank loan rain wind rice soup code data song drum vote law ship sea",
        "Vocabulary",
        max_length=300,
    )
    seed: int = seed_setting()

    @property
    def alphas(self) -> list[float]:
        numbers = _numbers("α", self.alpha)
        if not 2 <= len(numbers) <= MAX_TOPICS:
            raise InputError(
                f"α needs a number for each of 2 to {MAX_TOPICS} topics, and has {len(numbers)}."
            )
        return numbers

    @property
    def betas(self) -> list[float]:
        return _numbers("β", self.beta)

    def sampler(self) -> LDA:
        """It gets the priors' means only, so that nothing tells it which topic is which."""
        alpha, beta = float(np.mean(self.alphas)), float(np.mean(self.betas))
        return LDA(len(self.alphas), alpha=alpha, beta=beta, random_state=self.seed)

    def planted(self, scale: float = 1, n_documents: int | None = None) -> Planted:
        """`scale` multiplies α."""
        vocabulary = list(dict.fromkeys(self.words.replace(",", " ").split()))
        if not 2 <= len(vocabulary) <= MAX_WORDS:
            raise InputError(
                f"The vocabulary needs 2 to {MAX_WORDS} words, and has {len(vocabulary)}."
            )
        return generate_corpus(
            vocabulary,
            [scale * alpha for alpha in self.alphas],
            self.betas,
            n_documents=n_documents or self.documents,
            length=self.length,
            random_state=self.seed,
        )


@dataclass(frozen=True)
class Recovery:
    """At each of `sweeps`. The fitted topics are in the order of the planted ones that they match."""

    planted: Planted
    sweeps: list[int]
    topic_words: list[Array]
    agreements: list[float]  # the share of words that have their planted topic


def _numbers(name: str, text: str) -> list[float]:
    """With spaces between the numbers, a comma inside one is its decimal mark."""
    parts = re.split(r",?\s+|;\s*|," if "." in text else r",?\s+|;\s*", text.strip(" ()[]"))
    numbers = []
    for part in parts:
        try:
            numbers.append(float(part.replace(",", ".")))
        except ValueError:
            numbers.append(np.nan)
        if not LEAST_PRIOR <= numbers[-1] <= MOST_PRIOR:
            raise InputError(
                f"{name} has “{part}”, which is not a number from {LEAST_PRIOR} to {MOST_PRIOR}."
            )
    return numbers


def fit_back(reporter: Reporter, settings: StorySettings) -> Recovery:
    planted, model, seen = settings.planted(), settings.sampler(), {}

    def watch(progress: Progress) -> None:
        reporter(progress)
        if progress.done in model.log_likelihoods_:
            fitted = np.zeros(planted.topic_word.shape)
            fitted[:, [*map(planted.vocabulary.index, model.vocabulary_)]] = model.topic_word_
            seen[progress.done] = fitted, model.token_topics_.copy()

    model.fit(planted.documents, callback=watch)
    partners, _ = match_topics(planted.topic_word, seen[model.n_sweeps][0])
    agreements = [
        float((partners[planted.topics.ravel()] == topics).mean()) for _, topics in seen.values()
    ]
    return Recovery(
        planted, list(seen), [fitted[partners] for fitted, _ in seen.values()], agreements
    )


def recovery(settings: StorySettings) -> Run[Recovery]:
    return Run(fit_back, (settings.for_run(),))
