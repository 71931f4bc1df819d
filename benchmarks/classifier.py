"""The window classifier against the same network in PyTorch, from the same first weights.

PyTorch is given our windows, and is tried on one and two threads, with sparse embedding gradients.
"""

import numpy as np
import torch

from benchmarks.table import Contender, compare, n_threads
from benchmarks.tagging import quality_on
from engine.corpus import read_tagged
from engine.tagging import WindowClassifier
from engine.tagging.base import Sentences, named_tags, read_training
from tests.engine.torch_twins import classifier_loss, classifier_scores


def rows(data):
    train, test = (read_tagged(data / f"ud/en_ewt-ud-{part}.conllu") for part in ("train", "test"))
    for name, settings in (
        ("defaults", {}),
        ("batches of 256, 256 hidden", {"batch_size": 256, "hidden": [256]}),
    ):
        yield from one_network(name, settings | {"epochs": 2}, train, test)


def one_network(name, settings, train, test):
    model, quality = WindowClassifier(**settings), quality_on(test)
    model.fit(train.sentences, train.tags, callback=lambda progress: True)

    def peer(threads):
        def run(seed):
            torch.set_num_threads(threads)
            text, _, gold = read_training(train.sentences, train.tags)
            windows, generator = model.windows(text, gold), np.random.default_rng(seed)
            weights = {
                path: torch.tensor(node.value, requires_grad=True)
                for path, node in model.network_.graph.variables.items()
            }
            optimiser = torch.optim.Adagrad(weights.values(), lr=model.trainer_.optimiser.rate)
            for _ in range(model.epochs):
                words, *rest = windows.rows(generator.permutation(len(gold)))
                parts = (
                    torch.from_numpy(part).split(model.batch_size)
                    for part in (model.inputs_.blurred(words, generator), *rest)
                )
                for batch in zip(*parts, strict=True):
                    optimiser.zero_grad()
                    classifier_loss(
                        torch,
                        model,
                        weights,
                        dict(zip(("words", "spellings", "tags"), batch, strict=True)),
                    ).backward()
                    optimiser.step()
            return weights

        def tags(weights):
            text = Sentences.of(test.sentences)
            feed = dict(
                zip(
                    ("words", "spellings"),
                    map(torch.from_numpy, model.windows(text, text.ids)),
                    strict=False,
                )
            )
            return named_tags(
                model.tags_,
                classifier_scores(torch, model, weights, feed).argmax(1).numpy(),
                text.offsets,
            )

        return Contender(
            f"PyTorch, {n_threads(threads)}",
            run,
            lambda found: quality([tags(found[0])]),
        )

    ours = Contender(
        "Lexiscope, 1 thread",
        lambda seed: WindowClassifier(**settings, random_state=seed).fit(
            train.sentences, train.tags
        ),
        lambda models: quality([models[0].predict(test.sentences)]),
    )
    return compare(f"English Web Treebank, {name}", [ours], [peer(1), peer(2)], 3)
