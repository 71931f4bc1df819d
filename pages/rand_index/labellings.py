"""Classes and clusters to compare: typed, uploaded, or found by another lab."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd

from engine import InputError
from engine.clustering import PairCounts, pair_counts
from engine.clustering.pairs import sample_pairs
from engine.corpus import Corpus
from engine.kernel import Array
from pages.annealing import runs as annealing
from pages.topics import runs as topics
from ui.corpora.columns import class_column
from ui.corpora.content import Content
from ui.corpora.sources import TYPED, Source
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.markup import number
from ui.settings import Settings, corpus_setting, setting
from ui.spacing import shortened

EXAMPLE_PAIRS, EXAMPLE_CHARACTERS = 5, 170
_TYPING = "One label for each item, with spaces or commas between them."


@dataclass(frozen=True)
class LabelSettings(Settings):
    data: str = corpus_setting("labels", "uneven", "Data set")
    classes: str = setting(
        "A A A A A B A B B B B C A A C C C", "Classes", max_length=2000, help=_TYPING
    )
    clusters: str = setting(
        "1 1 1 1 1 1 2 2 2 2 2 2 3 3 3 3 3", "Clusters", max_length=2000, help=_TYPING
    )
    method: str = setting(
        "annealing",
        "Clusters from",
        choices={"annealing": "Annealing", "topics": "Topics"},
        widget="switch",
        help="A document's cluster under Topics is its commonest topic.",
    )
    column: str = setting("", "True classes", per_corpus=True)
    run: str = setting("", max_length=8000, per_corpus=True)  # that lab's settings, as an address

    def by_topics(self, source: Source) -> bool:
        return source.kind == "documents" and self.method == "topics"

    def topic_settings(self) -> topics.ModelSettings:
        return topics.ModelSettings.from_address(dict(parse_qsl(self.run)))

    def race(self, source: Source) -> Run[annealing.Race]:
        query = dict(parse_qsl(self.run))
        return annealing.race(source, annealing.ClusterSettings.from_address(query))


@dataclass(frozen=True)
class Labelling:
    """The final labels, and the counts at each step that led to them."""

    classes: Array
    clusters: Array
    steps: dict[str, PairCounts]
    columns: list[str] = field(default_factory=list)
    column: str = ""
    left_out: int = 0
    # For "fp" and "fn": pairs of documents, each as its class, its cluster and its opening.
    confused: dict[str, list[list[tuple[str, str, str]]]] = field(default_factory=dict)

    @property
    def counts(self) -> PairCounts:
        return list(self.steps.values())[-1]


def labelling(source: Source, settings: LabelSettings) -> Run[Labelling]:
    if source.id == TYPED:
        return Run(typed, (settings.classes, settings.clusters), cheap=True)
    if source.kind == "labels":
        return Run(uploaded, (source.content(),))
    if settings.by_topics(source):
        found = topics.topics(source, settings.topic_settings())
        return Run(from_topics, (found, source.corpus(), settings.column))
    race = settings.race(source)
    corpus = source.corpus() if source.kind == "documents" else None
    return Run(from_annealing, (race, corpus, settings.column), cheap=race.cheap)


def typed_labels(text: str) -> list[str]:
    parts = text.replace("，", ",").strip(" ,").split("," if {",", "，"} & set(text) else None)
    return [part.strip() for part in parts]


def typed(reporter: Reporter, classes: str, clusters: str) -> Labelling:
    data = {"classes": typed_labels(classes), "clusters": typed_labels(clusters)}
    return uploaded(reporter, Content("labels", data))


def uploaded(reporter: Reporter, content: Content) -> Labelling:
    classes, clusters = (
        np.array([label or None for label in content.data[name]], object)
        for name in ("classes", "clusters")
    )
    counts = pair_counts(classes, clusters)
    return Labelling(pd.factorize(classes)[0], pd.factorize(clusters)[0], {"": counts})


def from_annealing(
    reporter: Reporter, race: annealing.Race, corpus: Corpus | None, column: str
) -> Labelling:
    model, data = race.annealing, race.data
    steps = {
        f"Step {index} · T = {number(step.temperature)}" if index else "The start": step.labels
        for index, step in enumerate(model.trace_.steps[:: model.steps_per_temperature])
        if step.labels is not None
    } | {"The best state seen": model.labels_}
    documents = data.words.documents if data.words else np.arange(len(data.points))
    return _against_metadata(steps, documents, data.metadata, column, corpus)


def from_topics(reporter: Reporter, found: topics.Topics, corpus: Corpus, column: str) -> Labelling:
    documents = np.flatnonzero(found.main_topics >= 0)
    return _against_metadata(
        {"": found.main_topics[documents]}, documents, corpus.metadata, column, corpus
    )


def _against_metadata(
    steps: Mapping[str, Array],
    rows: Array,
    metadata: pd.DataFrame,
    column: str,
    corpus: Corpus | None,
) -> Labelling:
    """`steps` has a cluster for each of these rows of the metadata."""
    columns = list(map(str, metadata.columns))
    if not columns:
        raise InputError("This data has no metadata column that could serve as the true classes.")
    column = class_column(metadata, column)
    values = metadata[column].to_numpy(object)[rows]
    known = values != ""
    classes, rows = values[known], rows[known]
    counts = {name: pair_counts(classes, labels[known] + 1) for name, labels in steps.items()}
    clusters = list(steps.values())[-1][known]

    def described(
        pairs: Sequence[tuple[int, int]], texts: list[str]
    ) -> list[list[tuple[str, str, str]]]:
        return [
            [
                (classes[i], str(clusters[i] + 1), shortened(texts[rows[i]], EXAMPLE_CHARACTERS))
                for i in pair
            ]
            for pair in pairs
        ]

    confused = {
        kind: described(sample_pairs(*labels, EXAMPLE_PAIRS, random_state=0), corpus.texts)
        for kind, labels in {"fp": (clusters, classes), "fn": (classes, clusters)}.items()
        if corpus
    }
    return Labelling(
        classes, clusters, counts, columns, column, len(metadata) - len(rows), confused
    )
