"""Every public model of `engine` at three sizes, the worst growth first."""

import os
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks import inputs
from benchmarks.memory import MemoryWatch
from benchmarks.table import duration, print_table
from engine import clustering, embeddings, language, tagging, topics
from engine.corpus import Corpus, NamedBytes, read_documents
from engine.language.scoring import pieces
from ui.memory import release_memory

LEAST_MEGABYTES = 5  # less than this is lost in the allocator's noise


def jobs(scale: float) -> dict[str, Callable[[], object]]:
    """Long fits are cut to a few passes, which shows more of what does not grow evenly."""
    texts, sentences_and_tags = inputs.documents(scale)[0], inputs.tagged(10 * scale)
    corpus, file = Corpus.from_texts(texts), NamedBytes(*inputs.upload("documents", scale))
    points, blobs = inputs.points(100 * scale)
    pairs = [[*map(pieces, side)] for side in inputs.pairs(scale)]
    vectors = np.random.default_rng(0).normal(size=(int(1000 * scale), 64))

    def fit_and_tag(model) -> object:
        return model.fit(*sentences_and_tags).predict(sentences_and_tags[0])

    return {
        "read_documents": partial(read_documents, file),
        "Corpus.from_texts": lambda: Corpus.from_texts(texts).n_words,
        "KMeans": partial(clustering.KMeans(12, random_state=0).fit, points),
        "AnnealedKMeans": partial(clustering.AnnealedKMeans(12, random_state=0).fit, points),
        "pair_counts": partial(clustering.pair_counts, blobs.repeat(50), np.tile(blobs, 50)),
        "Word2Vec, 1 epoch": lambda: embeddings.Word2Vec(epochs=1).fit(corpus),
        "ParagraphVectors, 1 epoch": lambda: embeddings.ParagraphVectors(epochs=1).fit(corpus),
        "CountVectors": lambda: embeddings.CountVectors(min_count=corpus.min_count).fit(corpus),
        "project": partial(embeddings.project, vectors),
        "LDA, 20 sweeps": lambda: topics.LDA(12, n_sweeps=20).fit(corpus),
        "HMM": lambda: fit_and_tag(tagging.HMM()),
        "MEMM": lambda: fit_and_tag(tagging.MEMM()),
        "CRF": lambda: fit_and_tag(tagging.CRF()),
        "WindowClassifier, 1 epoch": lambda: fit_and_tag(tagging.WindowClassifier(epochs=1)),
        "RecurrentTagger, 1 epoch": lambda: fit_and_tag(tagging.RecurrentTagger(epochs=1)),
        "NGramModel": lambda: language.NGramModel(3).fit(corpus),
        "RecurrentModel, 50 steps": lambda: language.RecurrentModel(unit="character", steps=50).fit(
            corpus
        ),
        "Translator, 50 steps": lambda: language.Translator(steps=50).fit(*pairs),
    }


def main() -> None:
    for job in jobs(0.1).values():  # compiles
        job()
    memory, found = MemoryWatch(os.getpid(), 0.005, children=False), {}
    for scale in inputs.SCALES.values():
        for name, job in jobs(scale).items():
            release_memory()  # or a job would reuse, unseen, what the one before left
            before, started = memory.megabytes(), time.perf_counter()
            result = job()
            seconds = time.perf_counter() - started
            peak = max(memory.peak(started), memory.megabytes()) - before
            found.setdefault(name, []).append((seconds, peak))
            del result
    rows = []
    for name, (small, default, large) in found.items():
        growth = large[0] / default[0], large[1] / max(default[1], LEAST_MEGABYTES)
        cells = [
            f"{duration(seconds)}, {max(mb, 0):,.0f} MB" for seconds, mb in (small, default, large)
        ]
        rows.append((max(growth), [f"`{name}`", *cells, "{:.1f}× / {:.1f}×".format(*growth)]))
    head = ["Model", *(name.capitalize() for name in inputs.SCALES), "Growth: time / memory"]
    print_table(head, [row for _, row in sorted(rows, reverse=True)])
