"""Skip-gram and CBOW against gensim on two threads in both its input modes, with equal settings."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import gensim
import numpy as np

from benchmarks.table import Contender, compare, n_threads
from engine.corpus import Corpus, read_documents, state_of_the_union
from engine.embeddings import Vectors, Word2Vec, read_word_test, score

SETTINGS = {"vector_size": 100, "window": 5, "negative": 5, "min_count": 5, "sample": 1e-3}


def rows(data):
    addresses = list(Corpus.from_texts(state_of_the_union()[0]))
    mixed = [text.split() for text in read_documents(data / "text/en_mix.txt.gz").texts]
    Word2Vec(**SETTINGS).fit(addresses[:100])
    for architecture in ("skipgram", "cbow"):
        yield from one_corpus(
            data, architecture, "50,000 tokens", addresses[::40], epochs=20, seeds=3
        )
        yield from one_corpus(data, architecture, "addresses", addresses, epochs=5, seeds=3)
        yield from one_corpus(data, architecture, "en_mix", mixed, epochs=1, seeds=3)


def spread(values):
    return f"{min(values):.3f}–{max(values):.3f}"


@contextmanager
def corpus_file(sentences):
    """The name of a file for gensim's second input mode."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus.txt")
        path.write_text("\n".join(map(" ".join, sentences)), encoding="utf-8")
        yield str(path)


def one_corpus(data, architecture, name, sentences, epochs, seeds):
    tests = [
        read_word_test(data / "word-tests" / n) for n in ("wordsim353.tsv", "questions-words.txt")
    ]

    def quality(models):
        similarity, analogies = ([score(model, test).value for model in models] for test in tests)
        return f"WordSim {spread(similarity)}; analogies {spread(analogies)}"

    def ours(threads):
        def run(seed):
            model = Word2Vec(
                architecture, **SETTINGS, epochs=epochs, n_jobs=threads, random_state=seed
            )
            return model.fit(sentences)

        return Contender(f"Lexiscope, {n_threads(threads)}", run, quality)

    def peer(mode, **source):
        def run(seed):
            more = {"sg": architecture == "skipgram", "epochs": epochs, "workers": 2, "seed": seed}
            found = gensim.models.Word2Vec(**source, **SETTINGS, **more).wv
            return Vectors(found.index_to_key, np.asarray(found.vectors))

        return Contender(f"gensim, {mode}", run, quality)

    with corpus_file(sentences) as path:
        peers = [peer("in memory", sentences=sentences), peer("from a file", corpus_file=path)]
        return compare(f"{architecture}, {name}, {epochs} ep.", [ours(1), ours(2)], peers, seeds)
