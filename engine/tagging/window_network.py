"""The graph of the window classifier, and what it is fed."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine import neural
from engine.kernel import Array
from engine.neural.operations import ACTIVATIONS
from engine.tagging.word_inputs import SPELLING, SPELLING_SIZE, WordInputs

if TYPE_CHECKING:
    from engine.tagging.window import WindowClassifier

LOSSES = ("softmax", "logistic", "margin")


class Windows(NamedTuple):
    """A row for each token."""

    words: Array
    spellings: Array
    labels: Array  # a column for each task; -1 for a tag that training never had

    def rows(self, chosen: Array | slice) -> "Windows":
        return Windows(self.words[chosen], self.spellings[chosen], self.labels[chosen])


class ByTag:
    """The training windows, for drawing corrupt ones."""

    def __init__(self, windows: Windows) -> None:
        self.windows = windows
        self._orders = np.argsort(windows.labels.T, axis=1, kind="stable")
        self._counts = [np.bincount(labels) for labels in windows.labels.T]

    def others(self, task: int, labels: Array, generator: np.random.Generator) -> Windows:
        """For each label, a window of another tag. Every other tag is as likely, however rare."""
        counts = self._counts[task]
        tags = (labels + generator.integers(1, max(len(counts), 2), len(labels))) % len(counts)
        places = (counts.cumsum() - counts)[tags] + generator.integers(0, counts[tags])
        return self.windows.rows(self._orders[task, places])


class Network:
    """`scores` and `losses` have a node for each task, and `sums` one for each hidden layer's input."""

    def __init__(
        self,
        settings: "WindowClassifier",
        inputs: WordInputs,
        n_tags: list[int],
        generator: np.random.Generator,
        dtype: type = np.float32,
    ) -> None:
        self.graph = graph = neural.Graph(dtype)
        self.kind, self.n_tags = settings.loss, n_tags
        self.words, self.spellings = (
            graph.placeholder(name, integer=True) for name in ("words", "spellings")
        )
        self.vectors = graph.variable(
            "word vectors", inputs.first_vectors(settings.vector_size, generator)
        )
        layer = neural.flatten(neural.lookup(self.vectors, self.words))
        size = self.vectors.value.shape[1] * (2 * settings.window + 1)
        if settings.spelling:
            table = graph.variable("spelling vectors", inputs.first_spellings(generator))
            layer = neural.concatenate(layer, neural.flatten(neural.lookup(table, self.spellings)))
            size += len(SPELLING) * SPELLING_SIZE

        layer, self.sums = neural.dropout(layer, settings.dropout), []
        for depth, width in enumerate(settings.hidden, 1):
            weights = neural.first_weights(
                generator, size, width, settings.initialisation, settings.activation
            )
            self.sums.append(neural.affine(layer, f"hidden {depth}", weights))
            layer = neural.dropout(
                ACTIVATIONS[settings.activation](self.sums[-1]), settings.dropout
            )
            size = width
        self.scores = [
            neural.affine(
                layer,
                "other output" if task else "output",
                neural.first_weights(generator, size, count, settings.initialisation),
            )
            for task, count in enumerate(n_tags)
        ]
        self._targets: list[list[neural.Node]] = []
        self.losses = [
            self._loss(scores, count) for scores, count in zip(self.scores, n_tags, strict=True)
        ]

        self.objective = sum(self.losses[1:], self.losses[0])
        for weights_node in [node for node in graph.variables.values() if node.name == "W"]:
            if settings.l1:
                self.objective += settings.l1 * neural.total(neural.absolute(weights_node))
            if settings.l2:
                self.objective += settings.l2 * neural.total(weights_node * weights_node)

    def input_feed(self, windows: Windows) -> dict[neural.Node, Array]:
        return {self.words: windows.words, self.spellings: windows.spellings}

    def feed(
        self, windows: Windows, by_tag: ByTag, generator: np.random.Generator
    ) -> dict[neural.Node, Array]:
        """Under the margin loss, each task's corrupt windows follow the true ones."""
        feed: dict[neural.Node, Array] = {}
        parts, size = [windows], len(windows.words)
        for task, (targets, labels) in enumerate(zip(self._targets, windows.labels.T, strict=True)):
            values = [labels]
            if self.kind == "logistic":
                values = [labels[:, None] == np.arange(self.n_tags[task])]
            elif self.kind == "margin":
                parts.append(by_tag.others(task, labels, generator))
                rows = np.arange(size)
                values = [rows, labels, rows + size * (task + 1), parts[-1].labels[:, task]]
            feed |= dict(zip(targets, values, strict=True))
        if len(parts) > 1:
            windows = Windows(*map(np.concatenate, zip(*parts, strict=True)))
        return feed | self.input_feed(windows)

    def _loss(self, scores: neural.Node, n_tags: int) -> neural.Node:
        if self.kind == "logistic":
            right = self.graph.placeholder("one-hot tags")
            self._targets.append([right])
            return n_tags * neural.mean(neural.softplus(scores) - right * scores)
        if self.kind == "softmax":
            tags = self.graph.placeholder("tags", integer=True)
            self._targets.append([tags])
            return neural.cross_entropy(scores, tags)
        names = "true rows", "tags", "corrupt rows", "corrupt tags"
        self._targets.append([self.graph.placeholder(name, integer=True) for name in names])
        true, tags, corrupt, corrupt_tags = self._targets[-1]
        short_of = 1 - neural.pick(scores, true, tags)
        rivals = neural.pick(scores, corrupt, tags), neural.pick(scores, true, corrupt_tags)
        return neural.mean(neural.relu(short_of + rivals[0]) + neural.relu(short_of + rivals[1]))
