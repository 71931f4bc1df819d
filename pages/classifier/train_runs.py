"""Train a window classifier: alone, from learned word vectors, and on two tasks at once."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NamedTuple
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd

from engine import InputError, Progress
from engine.corpus.languages import detect_language
from engine.kernel import Array
from engine.tagging import Evaluation, WindowClassifier, evaluate
from engine.tagging.evaluation import marks_spans, share_right
from pages.classifier.runs import NetworkSettings, Outcome, outcome_of
from pages.tagging.judge_runs import headline
from pages.tagging.runs import sentence_setting, tagged_corpus
from pages.vectors import runs as vector_lab
from ui.corpora import sources
from ui.corpora.content import Content
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import setting

SIZES = (30, 100, 300, 1000)
N_MOVED = 400
N_SEEDS = 3
TWO_TASK_SENTENCES = 2_000
USUAL_TEXTS = {
    "tagged-vi": "sample-vi",
    "vtb": "sample-vi",
    "tagged-zh": "sample-zh",
    "gsd": "sample-zh",
    "uner-zh": "sample-zh",
}


@dataclass(frozen=True)
class TrainSettings(NetworkSettings):
    corpus: str = tagged_corpus()
    look: str = setting(
        "tags",
        "Show",
        choices={"tags": "Tags", "vectors": "Retrain the vectors?", "tasks": "Two tasks"},
        widget="switch",
    )
    sentence: str = sentence_setting()
    start: str = setting(
        "random",
        "Word vectors",
        choices={
            "random": "Random",
            "frozen": "Learned, and frozen",
            "retrained": "Learned, and retrained",
        },
    )
    texts: str = setting("", "Vectors learned from", pattern=r"[\w-]{0,40}", clears=("run",))
    run: str = setting("", max_length=400)  # the vector lab's settings, as an address

    def texts_for(self, source: sources.Source) -> sources.Source:
        chosen = sources.holds(self.texts, "vectors")
        return sources.find(self.texts if chosen else USUAL_TEXTS.get(source.id, "sotu"))

    def vector_settings(self) -> vector_lab.VectorSettings:
        return vector_lab.VectorSettings.from_address(dict(parse_qsl(self.run)))

    def for_two_tasks(self) -> NetworkSettings:
        return replace(self.part(NetworkSettings), sentences=self.sentences or TWO_TASK_SENTENCES)


@dataclass(frozen=True)
class Trained:
    """Until it has finished it has only an `outcome`."""

    outcome: Outcome
    model: WindowClassifier | None = None
    score: Evaluation | None = None
    language: str = ""
    example: tuple[str, ...] = ()


class Cost(NamedTuple):
    """Accuracy on held-out words that have a learned vector."""

    seen: float
    unseen: float


@dataclass(frozen=True)
class Retraining:
    costs: dict[int, dict[str, Cost]]  # by training size, then "frozen" or "retrained"
    size: int  # of the run whose words are drawn
    words: list[str]
    tags: list[str]  # each word's commonest
    seen: Array
    before: Array  # on a plane
    after: Array


def train(
    reporter: Reporter,
    content: Content,
    settings: NetworkSettings,
    learned: vector_lab.Training | None,
    retrain: bool,
) -> Trained:
    split = settings.split(content)
    model = settings.classifier(
        size := len(split.training[0]), learned.model() if learned else None, retrain
    )

    def watch(progress: Progress) -> None:
        reporter(progress)
        reporter.snapshot(lambda: Trained(outcome_of(model, size)))

    model.fit(*split.training, validation=split.test, callback=watch)
    score = evaluate(*split.test, model.predict(split.test[0]), split.training[0])
    example = next((words for words in split.test[0] if 6 <= len(words) <= 9), split.test[0][0][:9])
    return Trained(
        replace(outcome_of(model, size), finished=True),
        model,
        score,
        detect_language(content.texts),
        tuple(example),
    )


def compare_retraining(
    reporter: Reporter, content: Content, settings: NetworkSettings, learned: vector_lab.Training
) -> Retraining:
    """Spelling and context are left out, so that a word is known by its vector alone."""
    split, vectors = replace(settings, sentences=0).split(content), learned.model()
    words, gold = (np.array([*chain(*side)]) for side in split.test)
    words, known = np.char.lower(words), {word.lower() for word in vectors.vocabulary_}
    has_vector = np.array([word in known for word in words.tolist()])
    if has_vector.mean() < 0.1:
        raise InputError(
            f"Only {has_vector.mean():.0%} of the held-out words have a learned vector. "
            "Choose texts in the corpus's language."
        )
    sizes, tables = sorted({min(size, len(split.training[0])) for size in SIZES}), {}
    costs: dict[int, dict[str, Cost]] = {}
    drawn = sizes[min(1, len(sizes) - 1)]
    for size in sizes:
        sentences, tags = (side[:size] for side in split.training)
        seen, costs[size] = np.isin(words, [word.lower() for word in chain(*sentences)]), {}
        for name in ("frozen", "retrained"):
            model = replace(settings, spelling=False, window=0).classifier(
                size, vectors, name == "retrained"
            )
            model.fit(sentences, tags, validation=split.test, callback=reporter)
            right = np.array([*chain(*model.predict(split.test[0]))]) == gold
            parts = right[has_vector & seen], right[has_vector & ~seen]
            shares = share_right(parts[0]), share_right(parts[1])
            costs[size][name] = Cost(*shares)
            if size == drawn:
                tables[name] = model.word_vectors_

    everywhere = (
        np.char.lower([*chain(*content.data["sentences"])]),
        np.array([*chain(*content.data["tags"])]),
    )
    by_word = pd.Series(everywhere[1]).groupby(everywhere[0], sort=False)
    listed = [word for word in by_word.size().nlargest(4 * N_MOVED).index if word in known][
        :N_MOVED
    ]
    listed = [word for word in listed if word in tables["frozen"]]
    before, after = (
        np.array([tables[name][word] for word in listed]) for name in ("frozen", "retrained")
    )
    # The plane in which the words moved most.
    plane = np.linalg.svd(after - before, full_matrices=False)[2][:2].T
    plane = np.pad(plane, ((0, 0), (0, 2 - plane.shape[1])))
    trained_on = {word.lower() for word in chain(*split.training[0][:drawn])}
    usual = [str(by_word.get_group(word).mode()[0]) for word in listed]
    return Retraining(
        costs,
        drawn,
        listed,
        usual,
        np.array([w in trained_on for w in listed]),
        before @ plane,
        after @ plane,
    )


def compare_tasks(
    reporter: Reporter, first: Content, second: Content, settings: NetworkSettings
) -> dict[str, dict[str, list[float]]]:
    """For each tag column, "alone" and "together": the headline score under each seed so far."""
    splits = {
        str(content.picked["tag_column"]): settings.split(content) for content in (first, second)
    }
    names = {
        name: f"{name}: {'span F1' if marks_spans({*chain(*split.test[1])}) else 'accuracy'}"
        for name, split in splits.items()
    }
    scores: dict[str, dict[str, list[float]]] = {
        name: {"alone": [], "together": []} for name in names.values()
    }
    main, other = splits.values()
    for seed in range(settings.seed, settings.seed + N_SEEDS):
        untrained = partial(replace(settings, seed=seed).classifier, len(main.training[0]))
        both = untrained().fit(
            *main.training,
            other_tags=other.training[1],
            validation=main.test,
            callback=reporter,
        )
        for name, split in splits.items():
            alone = untrained().fit(*split.training, validation=split.test, callback=reporter)
            predictions = (
                alone.predict(split.test[0]),
                both.predict(split.test[0], other=split is other),
            )
            for found, predicted in zip(scores[names[name]].values(), predictions, strict=True):
                found.append(headline(evaluate(*split.test, predicted)))
        reporter.snapshot(lambda: scores)
    return scores


def learned_vectors(texts: sources.Source, settings: TrainSettings) -> Run[vector_lab.Training]:
    return vector_lab.training(texts, settings.vector_settings())


def trained(source: sources.Source, texts: sources.Source, settings: TrainSettings) -> Run[Trained]:
    learned = None if settings.start == "random" else learned_vectors(texts, settings)
    return Run(
        train,
        (source.content(), settings.part(NetworkSettings), learned, settings.start != "frozen"),
    )


def retraining(
    source: sources.Source, texts: sources.Source, settings: TrainSettings
) -> Run[Retraining]:
    return Run(
        compare_retraining,
        (source.content(), settings.part(NetworkSettings), learned_vectors(texts, settings)),
    )


def second_column(content: Content) -> str:
    others = [
        name
        for name in content.picked.get("tag_columns", ())
        if name != content.picked["tag_column"]
    ]
    if not others:
        raise InputError(
            "Two tasks need a corpus with two tag columns, such as the English sample or a treebank."
        )
    return others[-1]


def two_tasks(
    source: sources.Source, content: Content, settings: TrainSettings
) -> Run[dict[str, dict[str, list[float]]]]:
    second = source.content(second_column(content))
    return Run(compare_tasks, (source.content(), second, settings.for_two_tasks()))
