"""LDA against tomotopy at equal threads, with the same words, fixed priors and sweeps."""

import numpy as np
import tomotopy
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.table import Contender, compare, n_threads
from engine.corpus import Corpus, read_documents, state_of_the_union
from engine.corpus.encoding import encode
from engine.topics import LDA, coherence

SWEEPS = 200


def rows(data):
    def read(name):
        return word_lists(read_documents(data / "documents" / name).texts)

    addresses = word_lists(state_of_the_union()[0])
    LDA(n_sweeps=1).fit(addresses[:5])
    jobs = {
        "Reuters": (read("reuters.jsonl.gz"), (16, 32, 96)),
        "20 Newsgroups": (read("20newsgroups-train.tsv.gz"), (16, 32, 96)),
        "Addresses": (addresses, (12,)),
        "Chinese headlines": (read("zh_headlines.tsv"), (16,)),
    }
    for name, (documents, sizes) in jobs.items():
        for k in sizes:
            for threads in (1, 2):
                yield from against_tomotopy(name, documents, k, threads)
    yield from against_scikit_learn(jobs["Reuters"][0], 16)


def word_lists(texts):
    corpus = Corpus.from_texts(texts)
    text = encode(corpus, 5, corpus.stop_words)
    documents = np.split(np.array(text.vocabulary, object)[text.ids], text.offsets[1:-1])
    return [document.tolist() for document in documents if len(document)]


def against_tomotopy(name, documents, k, threads):
    def peer(seed):
        model = tomotopy.LDAModel(k=k, alpha=0.1, eta=0.01, seed=seed + 1)
        model.optim_interval = 0
        for document in documents:
            model.add_doc(document)
        model.train(SWEEPS, workers=threads)
        return model.ll_per_word

    def ours(seed):
        model = LDA(k, n_sweeps=SWEEPS, n_jobs=threads, random_state=seed)
        return model.fit(documents).log_likelihoods_[SWEEPS]

    def quality(likelihoods):
        return f"log-likelihood {np.mean(likelihoods):.3f} a token"

    contenders = [Contender("Lexiscope", ours, quality)], [Contender("tomotopy", peer, quality)]
    return compare(f"{name}, K = {k}, {n_threads(threads)}", *contenders, 2)


def against_scikit_learn(documents, k):
    """Its variational method has no sweeps and another likelihood, so it keeps its 10 passes."""

    def peer(seed):
        counter = CountVectorizer(analyzer=list)
        model = LatentDirichletAllocation(
            k, doc_topic_prior=0.1, topic_word_prior=0.01, random_state=seed
        )
        model.fit(counter.fit_transform(documents))
        return counter.get_feature_names_out()[np.argsort(-model.components_)[:, :10]].tolist()

    def ours(seed):
        return LDA(k, n_sweeps=SWEEPS, random_state=seed).fit(documents).top_words()

    def quality(results):
        return f"NPMI coherence {coherence(results[0], documents).mean():.3f}"

    contenders = [Contender("Lexiscope", ours, quality)], [Contender("scikit-learn", peer, quality)]
    return compare(f"Reuters, K = {k}, 1 thread", *contenders, 1)
