"""The settings and runs that train word vectors and map them."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from engine import Progress
from engine.corpus import Corpus
from engine.embeddings import CountVectors, Vectors, Word2Vec, project, read_vectors
from engine.embeddings.projection import aligned
from engine.kernel import Array
from ui.corpora import sources, store
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, corpus_setting, seed_setting, setting

OPENING_WORD = "soviet"
MAPPED_WORDS = 4_000
MAX_MOMENTS = 10
MOMENT_BYTES = 120 * 2**20
N_SEEDS = 5
SMALL_CORPUS_WORDS = 300_000
ARCHITECTURES = {"skipgram": "Skip-gram", "cbow": "CBOW"}


def word_setting(label: str = "Word") -> str:
    return setting("", label, max_length=80, display_only=True, per_corpus=True)


@dataclass(frozen=True)
class TrainingSettings(Settings):
    architecture: str = setting("skipgram", "Model", choices=ARCHITECTURES, widget="switch")
    window: int = setting(
        5, "Window", low=1, high=15, help="How many words on each side count as company."
    )
    epochs: int = setting(
        0,
        "Passes over the text",
        low=1,
        high=50,
        per_corpus=True,
        help="A small corpus needs more.",
    )
    size: int = setting(64, "Dimensions", choices={size: str(size) for size in (16, 32, 64, 128)})
    negative: int = setting(5, "Negative samples", low=1, high=20)
    sample: str = setting(
        "auto",
        "Skip words commoner than",
        choices={
            "auto": "By corpus size",
            "0": "Skip none",
            "0.001": "1 in 1,000",
            "0.0001": "1 in 10,000",
        },
    )
    rate: float = setting(0.04, "Learning rate", low=0.005, high=0.08, step=0.005)
    seed: int = seed_setting()

    def trainer(self, corpus: Corpus) -> Word2Vec:
        usual_sample = 1e-4 if corpus.n_words > 1e6 else 1e-3
        return Word2Vec(
            self.architecture,
            vector_size=self.size,
            window=self.window,
            negative=self.negative,
            min_count=corpus.min_count,
            epochs=self.epochs or int(np.clip(16e6 // corpus.n_words, 3, 40)),
            sample=usual_sample if self.sample == "auto" else float(self.sample),
            learning_rate=self.rate,
            random_state=self.seed,
        )


@dataclass(frozen=True)
class VectorSettings(TrainingSettings):
    corpus: str = corpus_setting("vectors", "sotu")
    word: str = word_setting()
    neighbours: int = setting(10, "Neighbours", low=3, high=20, display_only=True)
    look: str = setting(
        "whole",
        "Map",
        choices={"whole": "Whole", "zoom": "Zoom", "3d": "3-D"},
        widget="switch",
        display_only=True,
    )
    method: str = setting(
        "umap", "Layout", choices={"umap": "UMAP", "pca": "PCA"}, widget="switch", display_only=True
    )
    side: str = setting(
        "v",
        "Vectors",
        choices={"v": "v", "u": "u", "sum": "u + v"},
        widget="switch",
        display_only=True,
        help="v is a word's vector as context, and u its vector as the centre word.",
    )
    seeds: str = setting(
        "auto",
        "Check with five seeds",
        choices={"auto": "If the corpus is small", "yes": "Always", "no": "Never"},
        display_only=True,
    )


@dataclass(frozen=True)
class Moment:
    """The vectors at one point of training. Imported vectors have no `outputs`."""

    share: float
    inputs: Array
    outputs: Array | None = None

    def vectors(self, side: str) -> Array:
        if self.outputs is None or side == "v":
            return self.inputs
        return self.outputs if side == "u" else self.inputs + self.outputs


@dataclass(frozen=True)
class Training:
    vocabulary: list[str]
    moments: list[Moment]
    landmarks: list[str]  # common words with which to label the map
    counts: Array | None = None
    losses: tuple[float, ...] = ()
    epochs: int = 1
    finished: bool = True

    def model(self, side: str = "v") -> Vectors:
        return Vectors(self.vocabulary, self.moments[-1].vectors(side))

    def opening_word(self) -> str:
        return (
            OPENING_WORD
            if OPENING_WORD in self.vocabulary
            else [*self.landmarks, self.vocabulary[0]][0]
        )


def train_vectors(reporter: Reporter, corpus: Corpus, settings: TrainingSettings) -> Training:
    reporter.begin("Starting word2vec")
    model, common = settings.trainer(corpus), corpus.content_words(400)
    moments: list[Moment] = []

    def so_far(finished: bool = False) -> Training:
        landmarks = [word for word in common if word in model]
        return Training(
            model.vocabulary_,
            moments,
            landmarks,
            model.counts_,
            tuple(model.losses_),
            model.epochs,
            finished,
        )

    def watch(progress: Progress) -> None:
        reporter(progress)
        share = progress.done / progress.total
        n_moments = int(np.clip(MOMENT_BYTES // (2 * model.vectors_.nbytes), 2, MAX_MOMENTS))
        if share >= (len(moments) / (n_moments - 1)) ** 2:  # most changes early on
            moments.append(Moment(share, model.vectors_.copy(), model.output_vectors_.copy()))
            if share:
                reporter.snapshot(so_far)

    model.fit(corpus, callback=watch)
    return so_far(finished=True)


def import_vectors(reporter: Reporter, source: sources.Source) -> Training:
    reporter.begin("Reading the vectors")
    model = read_vectors(store.original_files(store.require(source.id)))
    # Such files list the commonest words first, and the very first are function words.
    words = model.vocabulary_
    return Training(words, [Moment(1, model.vectors_)], words[min(100, len(words) // 10) : 500])


def training(source: sources.Source, settings: TrainingSettings) -> Run[Training]:
    if source.kind == "vectors":
        return Run(import_vectors, (source,), corpus_id=source.id)
    return Run(train_vectors, (source.corpus(), settings.part(TrainingSettings)))


def counter(corpus: Corpus) -> CountVectors:
    return CountVectors(vector_size=TrainingSettings.size, min_count=corpus.min_count)


def count_vectors(reporter: Reporter, corpus: Corpus) -> Training:
    model = counter(corpus).fit(corpus, callback=reporter)
    landmarks = [word for word in corpus.content_words(400) if word in model]
    return Training(model.vocabulary_, [Moment(1, model.vectors_)], landmarks, model.counts_)


def train_other_seeds(
    reporter: Reporter, corpus: Corpus, settings: TrainingSettings
) -> list[Moment]:
    def report_as(stage: str, progress: Progress) -> None:
        reporter(replace(progress, stage=stage))

    moments = []
    for turn in range(1, N_SEEDS):
        model = replace(settings, seed=settings.seed + turn).trainer(corpus)
        model.fit(corpus, callback=partial(report_as, f"Training seed {turn + 1} of {N_SEEDS}"))
        moments.append(Moment(1, model.vectors_, model.output_vectors_))
    return moments


def other_seeds(source: sources.Source, settings: TrainingSettings) -> Run[list[Moment]]:
    return Run(train_other_seeds, (source.corpus(), settings.part(TrainingSettings)))


def lay_out(
    reporter: Reporter, trained: Training, side: str, method: str, dimensions: int
) -> list[Array]:
    """A map of the commonest words for each moment; in 3-D only for the last.

    It works backwards from the last, and turns each map to lie like the one after it.
    """
    maps: list[Array] = []
    moments = trained.moments if dimensions == 2 else trained.moments[-1:]
    for moment in reversed(moments):
        reporter(Progress(f"Laying out the {method.upper()} maps", len(maps), len(moments)))
        later = maps[0] if maps else None
        positions = project(
            moment.vectors(side)[:MAPPED_WORDS], dimensions, method=method, start=later
        )
        maps.insert(0, positions if later is None else aligned(positions, later))
    return maps


def layout(trained: Run[Training], side: str = "v", dimensions: int = 2) -> Run[list[Array]]:
    return Run(lay_out, (trained, side, "umap", dimensions), lane="map")


def compile_umap(reporter: Reporter) -> None:
    project(np.random.default_rng(0).normal(size=(200, 8)))


def default_runs() -> list[Run[Any]]:
    from pages.vectors import document_runs  # it builds on this module

    source = sources.find(VectorSettings.corpus)
    trained, documents = training(source, VectorSettings()), document_runs.trained(source, "dbow")
    later: list[Run[Any]] = [
        document_runs.layout(documents),
        document_runs.comparison(source, "year"),
    ]
    return [Run(compile_umap, lane="map"), trained, layout(trained), *later]
