"""The CRF against CRFsuite with the same features and L2 penalty, from words to tags."""

import tempfile
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import pycrfsuite

from benchmarks.table import Contender, compare
from engine.corpus import read_tagged
from engine.tagging import CRF
from engine.tagging.base import Sentences


def rows(data):
    train, test = (read_tagged(data / f"ud/en_ewt-ud-{part}.conllu") for part in ("train", "test"))
    model = CRF(epochs=1).fit(train.sentences, train.tags)

    def attributes(sentences):
        """Our own fast extractor, which flatters the peer."""
        text = Sentences.of(sentences)
        names = np.arange(len(model.features_)).astype(str).astype(object)
        tokens = names[model.features_.numbers(text)].tolist()
        return [tokens[start:end] for start, end in pairwise(text.offsets)]

    def accuracy(predicted):
        pairs = zip(chain(*predicted), chain(*test.tags), strict=True)
        return f"accuracy {np.mean([ours == gold for ours, gold in pairs]):.4f}"

    def tag_with(path):
        tagger = pycrfsuite.Tagger()
        tagger.open(path)
        return [tagger.tag(sentence) for sentence in attributes(test.sentences)]

    def peer(algorithm, name, **limits):
        def run(_):
            trainer = pycrfsuite.Trainer(algorithm, {"c2": model.l2} | limits, verbose=False)
            for sentence, tags in zip(attributes(train.sentences), train.tags, strict=True):
                trainer.append(sentence, tags)
            trainer.train(path := str(Path(folder, algorithm)))
            return path

        return Contender(f"CRFsuite, {name}", run, lambda paths: accuracy(tag_with(paths[0])))

    ours = Contender(
        "Lexiscope",
        lambda seed: CRF(random_state=seed).fit(train.sentences, train.tags),
        lambda models: accuracy(models[0].predict(test.sentences)),
    )
    with tempfile.TemporaryDirectory() as folder:
        peers = [
            peer("lbfgs", "L-BFGS, 100 iterations", max_iterations=100),
            peer("l2sgd", "l2sgd, 10 epochs", max_iterations=10),
        ]
        yield from compare("Training on the English Web Treebank", [ours], peers, 3)
        model = ours.run(0)
        ours = Contender(
            "Lexiscope", lambda _: model.predict(test.sentences), lambda r: accuracy(r[0])
        )
        tagging = Contender(
            "CRFsuite", lambda _: tag_with(str(Path(folder, "lbfgs"))), ours.quality
        )
        yield from compare("Tagging its test set", [ours], [tagging], 7)
