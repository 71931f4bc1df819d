"""Every public model of `engine` at three sizes, the worst growth first."""

import os
import time
from collections.abc import Callable
from copy import copy
from functools import partial

import numpy as np

from benchmarks import inputs
from benchmarks.memory import MemoryWatch
from benchmarks.table import duration, print_table
from engine import Progress, clustering, embeddings, language, tagging, topics
from engine.corpus import Corpus, NamedBytes, read_documents
from engine.language.scoring import pieces
from engine.progress import Callback
from ui.memory import release_memory

N_RUNS = 3
LEAST_MEGABYTES = 5  # less than this is lost in the allocator's noise


def jobs(scale: float, callback: Callback) -> dict[str, Callable[[], object]]:
    """Long fits are cut to a few passes, which shows more of what does not grow evenly."""
    texts, tagged = inputs.documents(scale)[0], inputs.tagged(10 * scale)
    corpus, file = Corpus.from_texts(texts), NamedBytes(*inputs.upload("documents", scale))
    points, blobs = inputs.points(100 * scale)
    pairs = [[*map(pieces, side)] for side in inputs.pairs(scale)]
    vectors = np.random.default_rng(0).normal(size=(int(1000 * scale), 64))

    def fit(model, *data) -> Callable[[], object]:
        return lambda: copy(model).fit(*data, callback=callback)

    def fit_and_tag(model) -> Callable[[], object]:
        return lambda: fit(model, *tagged)().predict(tagged[0], callback=callback)

    return {
        "read_documents": partial(read_documents, file),
        "Corpus.from_texts": lambda: Corpus.from_texts(texts, callback=callback).n_words,
        "KMeans": fit(clustering.KMeans(12, random_state=0), points),
        "AnnealedKMeans": fit(clustering.AnnealedKMeans(12, random_state=0), points),
        "pair_counts": partial(clustering.pair_counts, blobs.repeat(50), np.tile(blobs, 50)),
        "Word2Vec, 1 epoch": fit(embeddings.Word2Vec(epochs=1), corpus),
        "ParagraphVectors, 1 epoch": fit(embeddings.ParagraphVectors(epochs=1), corpus),
        "CountVectors": fit(embeddings.CountVectors(min_count=corpus.min_count), corpus),
        "project": partial(embeddings.project, vectors),
        "LDA, 20 sweeps": fit(topics.LDA(12, n_sweeps=20), corpus),
        "HMM": fit_and_tag(tagging.HMM()),
        "MEMM": fit_and_tag(tagging.MEMM()),
        "CRF": fit_and_tag(tagging.CRF()),
        "WindowClassifier, 1 epoch": fit_and_tag(tagging.WindowClassifier(epochs=1)),
        "RecurrentTagger, 1 epoch": fit_and_tag(tagging.RecurrentTagger(epochs=1)),
        "NGramModel": fit(language.NGramModel(3), corpus),
        "RecurrentModel, 50 steps": fit(
            language.RecurrentModel(unit="character", steps=50), corpus
        ),
        "Translator, 50 steps": fit(language.Translator(steps=50), *pairs),
    }


class Meter:
    """Times jobs that report to it."""

    def __init__(self) -> None:
        self._memory, self._reports = MemoryWatch(os.getpid(), 0.005, children=False), []

    def __call__(self, _: Progress) -> None:
        self._reports.append(time.perf_counter())

    def measure(self, job: Callable[[], object]) -> tuple[float, float, float]:
        """Seconds, megabytes, and the most seconds without a report."""
        release_memory()  # or a job would reuse, unseen, what the one before left
        self._reports.clear()
        before, started = self._memory.megabytes(), time.perf_counter()
        result = job()
        ended = time.perf_counter()
        peak = max(self._memory.peak(started), self._memory.megabytes())
        del result
        return ended - started, peak - before, np.diff([started, *self._reports, ended]).max()


def main() -> None:
    meter, found = Meter(), {}
    for job in jobs(0.1, meter).values():  # compiles
        job()
    sizes = [jobs(scale, meter) for scale in inputs.SCALES.values()]
    for name in sizes[0]:
        # The sizes take turns, since the machine's own speed drifts from minute to minute.
        runs = [[meter.measure(size[name]) for size in sizes] for _ in range(N_RUNS)]
        found[name] = np.median(runs, axis=0)
    rows = []
    for name, (small, default, large) in found.items():
        growth = large[0] / default[0], large[1] / max(default[1], LEAST_MEGABYTES)
        cells = [
            f"{duration(seconds)}, {max(mb, 0):,.0f} MB"
            for seconds, mb, _ in (small, default, large)
        ]
        cells += ["{:.1f}× / {:.1f}×".format(*growth), duration(large[2])]
        rows.append((max(growth), [f"`{name}`", *cells]))
    head = [*map(str.capitalize, inputs.SCALES), "Growth: time / memory", "Longest silence"]
    print_table(["Model", *head], [row for _, row in sorted(rows, reverse=True)])
