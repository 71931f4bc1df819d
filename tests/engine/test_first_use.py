"""What someone meets in a notebook, with only help() to go by."""

import inspect
import pickle
import pkgutil
import re
from dataclasses import fields
from importlib import import_module

import numpy as np
import pandas as pd
import pytest

import engine
from engine import InputError
from engine import neural as nn
from engine.clustering import AnnealedKMeans, make_points, pair_counts
from engine.corpus import (
    Corpus,
    NamedBytes,
    Preparation,
    read_documents,
    read_pairs,
    read_points,
    read_tagged,
)
from engine.embeddings import (
    CountVectors,
    ParagraphVectors,
    Vectors,
    Word2Vec,
    export_vectors,
    neighbour_accuracy,
    project,
    read_vectors,
    score,
)
from engine.language import NGramModel, RecurrentModel, Translator
from engine.sweeps import sweep
from engine.tagging import CRF, HMM, MEMM, RecurrentTagger, WindowClassifier, evaluate, to_conllu
from engine.topics import LDA, completion_perplexity, diversity, match_topics, shares_by_group

PACKAGES = [each.name for each in pkgutil.iter_modules(engine.__path__) if each.ispkg]
WORDS, TAGS = [["dogs", "bark"], ["cats", "purr"]] * 100, [["N", "V"]] * 200
VECTORS = Vectors(["a", "b"], np.eye(2))
# Each model, small settings for it, the arguments of its fit, and a use of the fitted model.
MODELS = [
    (Word2Vec, {"vector_size": 16, "epochs": 2}, [WORDS], lambda m: m.most_similar("dogs")),
    (CountVectors, {"window": 2}, [WORDS], lambda m: m.most_similar("dogs")),
    (ParagraphVectors, {"vector_size": 16}, [WORDS], lambda m: m.transform(WORDS[:2]).tolist()),
    (HMM, {}, [WORDS, TAGS], lambda m: m.predict(WORDS)),
    (MEMM, {"epochs": 2}, [WORDS, TAGS], lambda m: m.lattice(WORDS[0]).log_z),
    (CRF, {"epochs": 2}, [WORDS, TAGS], lambda m: m.strongest("N")),
    (WindowClassifier, {"window": 1, "batch_size": 100}, [WORDS, TAGS], lambda m: m.predict(WORDS)),
    (RecurrentTagger, {"epochs": 1, "hidden_size": 100}, [WORDS, TAGS], lambda m: m.predict(WORDS)),
    (LDA, {"n_topics": 100, "n_sweeps": 3}, [WORDS], lambda m: m.top_words()),
    (NGramModel, {"order": 2}, [WORDS], lambda m: m.perplexity(WORDS)),
    (RecurrentModel, {"steps": 2, "window": 20}, [WORDS], lambda m: m.generate(random_state=0)),
    (Translator, {"steps": 2, "hidden_size": 100}, [WORDS, TAGS], lambda m: m.predict(WORDS[:1])),
]


@pytest.mark.parametrize("name", PACKAGES)
def test_every_public_name_is_explained(name):
    package = import_module(f"engine.{name}")
    assert f"`engine.{name}`" in engine.__doc__
    assert ">>>" in package.__doc__
    unexplained = []
    for public in package.__all__:
        thing = getattr(package, public)
        if not thing.__doc__:
            unexplained.append(public)
        for member, value in inspect.getmembers(thing) if inspect.isclass(thing) else ():
            function = getattr(value, "fget", None) or getattr(value, "func", value)
            is_ours = str(getattr(function, "__module__", "")).startswith("engine")
            if is_ours and not member.startswith("_") and not inspect.getdoc(function):
                unexplained.append(f"{public}.{member}")
    assert not unexplained


@pytest.mark.parametrize("kind", [Preparation, *(kind for kind, *_ in MODELS)])
def test_every_setting_is_explained(kind):
    text = kind.__doc__ + (Word2Vec.__doc__ if kind is ParagraphVectors else "")
    settings = {field.name for field in fields(kind)} - {"random_state"}
    assert settings <= set(re.findall(r"`(\w+)", text))


@pytest.mark.parametrize(("kind", "settings", "data", "use"), MODELS)
def test_a_model_asks_for_its_fit_and_takes_numpy_integers(kind, settings, data, use):
    if hasattr(kind, "random_state"):
        settings = settings | {"random_state": 1}
    narrow = kind(**{name: np.uint8(value) for name, value in settings.items()})
    with pytest.raises(InputError, match=f"{kind.__name__} has not been fitted"):
        use(pickle.loads(pickle.dumps(narrow)))
    assert use(narrow.fit(*data)) == use(kind(**settings).fit(*data))
    with pytest.raises(AttributeError, match="no attribute 'labels_'"):
        _ = narrow.labels_


def test_large_results_print_briefly():
    rows = "".join(f"text number {n}\tcâu số {n}\n" for n in range(500)).encode()
    documents = read_documents(NamedBytes("a.tsv", rows))
    corpus = Corpus.from_texts(documents.texts, documents.metadata)
    model = AnnealedKMeans(12, random_state=0).fit(make_points("grid")[0])
    results = [
        documents,
        corpus,
        corpus.tokens,
        read_pairs(NamedBytes("a.tsv", rows)),
        read_tagged(NamedBytes("a.txt", b"dogs/N bark/V\n" * 500)),
        model.trace_,
        model.trace_.steps[1],
        pair_counts(range(500), range(500)),
        evaluate(WORDS, TAGS, TAGS),
        WindowClassifier(batch_size=4).fit(WORDS, TAGS).history_,
    ]
    assert max(len(repr(result)) for result in results) < 400
    assert repr(corpus).startswith("Corpus(texts=<list of 500>, language=")
    assert "best_path=['N', 'V']" in repr(HMM().fit(WORDS, TAGS).lattice(WORDS[0]))


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Corpus.from_texts(pd.DataFrame({"text": ["a"]})), "not a DataFrame"),
        (lambda: Corpus.from_texts(read_documents(NamedBytes("a.txt", b"Hi"))), r"\.texts"),
        (lambda: Corpus.from_texts(["a"], stop_words="the"), "stop_words must be a list"),
        (lambda: Corpus.from_texts(["a"], phrases="new york"), "phrases must be a list"),
        (lambda: Corpus.from_texts(["a"], merges={"tv": "television"}), "must list pairs"),
        (lambda: LDA().fit(read_documents(NamedBytes("a.txt", b"Hi"))), "not a Documents"),
        (lambda: LDA().fit([["a"], None]), "list of tokens, not NoneType"),
        (lambda: LDA().fit([WORDS]), "some here are lists"),
        (lambda: LDA(min_count=0).fit(WORDS), "min_count"),
        (lambda: LDA(random_state=-1).fit(WORDS), "random_state"),
        (lambda: completion_perplexity(LDA(n_sweeps=1).fit(WORDS), ["dogs bark"]), "a string"),
        (lambda: diversity(["dogs", "cats"]), "list of words"),
        (lambda: match_topics(np.eye(2), np.eye(3)), "one vocabulary"),
        (lambda: shares_by_group(np.eye(2), ["a", "b"], [1]), "1 lengths"),
        (lambda: list(sweep(LDA(), WORDS, {"n_topics": 3}, id)), "must list the values"),
        (lambda: list(sweep(LDA(), WORDS, {"fit": [3]}, id)), "no setting"),
        (lambda: Vectors(["a"], np.eye(2)), "1 words and 2 vectors"),
        (lambda: VECTORS.most_similar(["a"]), "one word"),
        (lambda: VECTORS.most_similar("a", topn=-1), "topn"),
        (lambda: project(VECTORS), "this Vectors is not one"),
        (lambda: score(VECTORS, "simlex.txt"), "read_word_test"),
        (lambda: neighbour_accuracy(np.eye(3), ["a", "b"]), "3 vectors and 2 labels"),
        (lambda: evaluate([["a"]], ["N"], ["N"]), "not a string"),
        (lambda: to_conllu(Corpus.from_texts(["Hi"]), [["X"], ["X"]]), "more lists of tags"),
        (lambda: WindowClassifier(vectors=np.eye(2)).fit(WORDS, TAGS), "vectors must be"),
        (lambda: WindowClassifier().fit(WORDS, TAGS, validation=WORDS), "must be a pair"),
        (lambda: LDA(n_sweeps=1).fit(WORDS).top_words(-1), "count must be"),
        (lambda: NGramModel(unit="character").fit(["a", np.nan]), "nan is not one"),
        (lambda: AnnealedKMeans(1).fit(read_points(NamedBytes("a.csv", b"1,2"))), r"\.points"),
        (lambda: nn.LineSearch("newton"), "method must be"),
    ],
)
def test_a_likely_mistake_is_named(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()


def test_a_likely_mistake_with_a_graph_is_named():
    graph = nn.Graph()
    w, rows = graph.variable("w", np.eye(2)), graph.placeholder("rows", integer=True)
    session, loss = nn.Session(graph).initialise(), nn.total(nn.lookup(w, rows))
    mistakes = {
        "mean was given 2 inputs, and takes 1": lambda: nn.mean(w, 0),
        "tanh was given 2 inputs": lambda: nn.tanh(w, w),
        "whole numbers": lambda: session.run(loss, {rows: [0.5]}),
        "not names": lambda: session.run(loss, {"rows": [0]}),
        "fetches nodes": lambda: session.run("w"),
        "list of nodes": lambda: session.gradients(loss, w),
        "each axis": lambda: graph.placeholder("x", 3),
        "such as SGD": lambda: nn.Trainer(session, loss, "sgd"),
        "function of the step": lambda: nn.Trainer(session, loss, nn.SGD(1)).run({rows: [0]}, 1),
    }
    for cause, mistake in mistakes.items():
        with pytest.raises(InputError, match=cause):
            mistake()
    assert session.run(2**w).tolist() == [[2, 1], [1, 2]]


def test_stop_words_match_either_placing_of_a_vietnamese_tone():
    corpus = Corpus.from_texts(["hoà, mèo, hòa"], language="other")
    assert LDA(n_sweeps=1, stop_words=["hoà"]).fit(corpus).vocabulary_ == ["mèo"]


def test_a_word_with_a_space_is_found_after_export_and_import():
    exported = export_vectors(Vectors(["mèo", "học sinh"], np.eye(2)))
    assert read_vectors(NamedBytes("a.txt", exported)).index_of("Học sinh") == 1


def test_a_negative_document_counts_from_the_end():
    assert Corpus.from_texts(["One.", "Two."]).words(-1) == ["two"]


def test_there_is_one_result_for_each_input():
    tagger, corpus = RecurrentTagger(epochs=1).fit(WORDS, TAGS), Corpus.from_texts(["Go on. Why?"])
    assert [len(rows) for rows in tagger.probabilities(corpus)] == [3, 2]
    assert tagger.probabilities([]) == LDA(n_sweeps=1).fit(WORDS).infer([])[1] == []
