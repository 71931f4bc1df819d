"""The CRF against CRFsuite, and the HMM against hmmlearn, from words to tags.

CRFsuite has the same features and L2 penalty. A first run, which is not timed, finds its final
accuracy, and the fewest passes with which each trainer comes within 0.2 points of that.
"""

import tempfile
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import pycrfsuite
from hmmlearn.hmm import CategoricalHMM

from benchmarks.table import Contender, compare
from engine.corpus import read_tagged
from engine.tagging import CRF, HMM, evaluate
from engine.tagging.base import Sentences, named_tags

CORPORA = {
    "English Web Treebank": "ud/en_ewt-ud-{}.conllu",
    "Vietnamese VTB": "ud/vi_vtb-ud-{}.conllu",
    "CoNLL-2000 chunks": "chunking/conll2000-{}.txt.gz",
}
TRAINERS = {"lbfgs": ("L-BFGS", 120), "l2sgd": ("l2sgd", 20)}  # with the most passes tried


def rows(data):
    with tempfile.TemporaryDirectory() as folder:
        for name, pattern in CORPORA.items():
            train, test = (read_tagged(data / pattern.format(part)) for part in ("train", "test"))
            yield from crf_rows(name, train, test, Path(folder))
            yield from hmm_rows(train, test)


def quality_on(test):
    def quality(results):
        score = evaluate(test.sentences, test.tags, results[0])
        return f"accuracy {score.accuracy:.4f}" + (
            f"; F1 {score.spans.f1:.4f}" if score.spans else ""
        )

    return quality


def crf_rows(name, train, test, folder):
    model, quality = CRF().fit(train.sentences, train.tags), quality_on(test)
    names = np.arange(len(model.features_)).astype(str).astype(object)

    def attributes(sentences):
        """Our own fast extractor, which flatters the peer."""
        text = Sentences.of(sentences)
        tokens = names[model.features_.numbers(text)].tolist()
        return [tokens[start:end] for start, end in pairwise(text.offsets)]

    def fit(algorithm, passes, tested=False):
        trainer = pycrfsuite.Trainer(
            algorithm, {"c2": model.l2, "max_iterations": passes}, verbose=False
        )
        for group, part in enumerate([train, test][: 1 + tested]):
            for sentence, tags in zip(attributes(part.sentences), part.tags, strict=True):
                trainer.append(sentence, tags, group)
        trainer.train(str(folder / algorithm), holdout=1 if tested else -1)
        return trainer.logparser

    def tag(algorithm):
        tagger = pycrfsuite.Tagger()
        tagger.open(str(folder / algorithm))
        return [tagger.tag(sentence) for sentence in attributes(test.sentences)]

    curves = {}
    for algorithm, (_, most) in TRAINERS.items():
        lines = [
            line
            for line in fit(algorithm, most, tested=True).log
            if line.startswith("Item accuracy")
        ]
        curves[algorithm] = np.array(
            [int(line.split()[2]) / int(line.split()[4]) for line in lines]
        )
    final = max(curve[-1] for curve in curves.values())

    def peer(algorithm):
        near = curves[algorithm] >= final - 0.002
        passes = 1 + int(near.argmax() if near.any() else curves[algorithm].argmax())
        return Contender(
            f"CRFsuite, {TRAINERS[algorithm][0]}, {passes} passes",
            lambda _: fit(algorithm, passes),
            lambda _: f"{quality([tag(algorithm)])}; in the end {curves[algorithm][-1]:.4f}",
        )

    ours = Contender(
        "Lexiscope",
        lambda seed: CRF(random_state=seed).fit(train.sentences, train.tags),
        lambda models: quality([models[0].predict(test.sentences)]),
    )
    yield from compare(f"{name}: CRF training", [ours], [*map(peer, TRAINERS)], 3)
    ours = Contender("Lexiscope", lambda _: model.predict(test.sentences), quality)
    yield from compare(
        "CRF tagging", [ours], [Contender("CRFsuite", lambda _: tag("lbfgs"), quality)], 7
    )


def hmm_rows(train, test):
    """hmmlearn is given our tables, and our row for each word."""
    model, quality = HMM().fit(train.sentences, train.tags), quality_on(test)
    peer = CategoricalHMM(len(model.tags_))
    peer.startprob_, peer.transmat_ = (
        np.exp(model.transitions_[-1]),
        np.exp(model.transitions_[:-1]),
    )
    peer.emissionprob_ = np.exp(model._log_emissions).T

    def decode(_):
        text = Sentences.of(test.sentences)
        path = peer.predict(model._rows(text)[:, None], np.diff(text.offsets))
        return named_tags(model.tags_, path, text.offsets)

    assert list(chain(*decode(0))) == list(chain(*model.predict(test.sentences)))
    ours = Contender("Lexiscope", lambda _: model.predict(test.sentences), quality)
    yield from compare("HMM tagging", [ours], [Contender("hmmlearn", decode, quality)], 7)
