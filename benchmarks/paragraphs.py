"""Paragraph vectors against gensim's Doc2Vec, on two threads each and with equal settings."""

from gensim.models.doc2vec import Doc2Vec, TaggedDocument

from benchmarks.table import Contender, compare
from benchmarks.word2vec import SETTINGS, corpus_file, spread
from engine.corpus import read_documents
from engine.embeddings import ParagraphVectors, neighbour_accuracy


def rows(data):
    posts = read_documents(data / "documents/20newsgroups-train.tsv.gz")
    documents, labels = [text.split() for text in posts.texts], posts.metadata.iloc[:, 0]
    mixed = [text.split() for text in read_documents(data / "text/en_mix.txt.gz").texts]
    ParagraphVectors(**SETTINGS).fit(documents[:50])
    for architecture in ("dbow", "dm"):
        yield from one_corpus(architecture, "20 Newsgroups", documents, labels, epochs=5, seeds=3)
        yield from one_corpus(architecture, "en_mix", mixed, None, epochs=1, seeds=3)


def one_corpus(architecture, name, documents, labels, epochs, seeds):
    def quality(found):
        if labels is None:
            return "no labels"
        return (
            f"nearest-neighbour accuracy {spread([neighbour_accuracy(v, labels) for v in found])}"
        )

    def ours(seed):
        model = ParagraphVectors(
            architecture, **SETTINGS, epochs=epochs, n_jobs=2, random_state=seed
        )
        return model.fit(documents).document_vectors_

    def peer(mode, **source):
        more = {"dm": architecture == "dm", "dm_mean": 1, "epochs": epochs, "workers": 2}
        return Contender(
            f"gensim, {mode}",
            lambda s: Doc2Vec(**source, **SETTINGS, **more, seed=s).dv.vectors,
            quality,
        )

    with corpus_file(documents) as path:
        tagged = [TaggedDocument(words, [number]) for number, words in enumerate(documents)]
        peers = [peer("in memory", documents=tagged), peer("from a file", corpus_file=path)]
        return compare(
            f"{architecture}, {name}, {epochs} ep.",
            [Contender("Lexiscope", ours, quality)],
            peers,
            seeds,
        )
