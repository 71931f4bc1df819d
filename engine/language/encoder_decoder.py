"""The graph of the translator. Its decoder is built twice on the same weights: to train, and to step."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from engine import neural
from engine.neural import Node
from engine.neural.layers import RecurrentLayer
from engine.neural.operations import Part
from engine.neural.recurrent import CELLS

if TYPE_CHECKING:
    from engine.language.translator import Translator


class Encoded(NamedTuple):
    """What the decoder gets of the source."""

    memory: Node  # the top layer's output at each word
    lengths: Node
    context: Node  # its last state
    states: list[Node]  # each layer's last states


class Decoder(NamedTuple):
    scores: Node
    states: list[Node]
    attention: Node | None


class EncoderDecoder:
    def __init__(
        self, settings: "Translator", sizes: tuple[int, int], generator: np.random.Generator
    ) -> None:
        """`sizes` are those of the two vocabularies."""
        self._settings, self._generator, self._n_targets = settings, generator, sizes[1]
        self.graph = graph = neural.Graph(np.float32)
        names = "source", "lengths", "previous", "target"
        self.source, self.lengths, self.previous, self.target = (
            graph.placeholder(name, integer=True) for name in names
        )
        self._vectors = [
            graph.variable(f"{side} vectors", generator.normal(0, 1, (count, settings.vector_size)))
            for side, count in zip(("source", "target"), sizes, strict=True)
        ]
        self.encoded = self._encoder()
        scores = self._decoder(self.encoded, reuse=False).scores
        self.loss = neural.cross_entropy(scores, self.target)

        states = [graph.placeholder(f"state {depth + 1}") for depth in range(settings.layers)]
        self.given = Encoded(
            graph.placeholder("memory"), self.lengths, graph.placeholder("context"), states
        )
        self.stepper = self._decoder(self.given, reuse=True)
        self.chances = neural.softmax(self.stepper.scores)

    def _layer(self, inputs: Node, name: str, depth: int, **more: Any) -> RecurrentLayer:
        settings = self._settings
        sizes = settings.hidden_size if depth else settings.vector_size, settings.hidden_size
        inputs = neural.dropout(inputs, settings.dropout)
        return neural.recurrent_layer(
            inputs, f"{name} {depth + 1}", settings.cell, sizes, self._generator, **more
        )

    def _encoder(self) -> Encoded:
        """The two directions are added, which keeps the decoder's size."""
        inputs, states = neural.lookup(self._vectors[0], self.source), []
        for depth in range(self._settings.layers):
            layer = self._layer(inputs, "encoder", depth, lengths=self.lengths)
            outputs, last = layer.outputs, layer.last
            if self._settings.bidirectional:
                back = self._layer(
                    inputs, "backward encoder", depth, lengths=self.lengths, reverse=True
                )
                outputs, last = outputs + back.outputs, last + back.last
            inputs = outputs
            states.append(last)
        return Encoded(inputs, self.lengths, Part(0)(states[-1]), states)

    def _decoder(self, encoded: Encoded, reuse: bool) -> Decoder:
        settings, graph, size = self._settings, self.graph, self._settings.hidden_size

        def weights(name: str, rows: int, columns: int) -> Node:
            with graph.scope("decoder", reuse):
                return graph.variable(name, neural.first_weights(self._generator, rows, columns))

        inputs, states, attention = neural.lookup(self._vectors[1], self.previous), [], None
        extra = None
        if settings.informed:
            extra = encoded.context @ weights("context", size, size * len(CELLS[settings.cell]))
        name = "decoder" if settings.separate else "encoder"
        for depth, state in enumerate(encoded.states):
            with graph.scope("", reuse or not settings.separate):
                layer = self._layer(inputs, name, depth, state=state, extra=extra)
            inputs, extra = layer.outputs, None
            states.append(layer.last)
        if settings.attention:  # Luong, Pham and Manning (2015)
            queries = inputs @ weights("query", size, size) * size**-0.5
            attention = neural.attend(queries, encoded.memory, encoded.lengths)
            both = neural.concatenate(inputs, attention)
            inputs = neural.tanh(both @ weights("merge", 2 * size, size))
        with graph.scope("", reuse):
            first = neural.first_weights(self._generator, size, self._n_targets)
            scores = neural.affine(neural.dropout(inputs, settings.dropout), "output", first)
        return Decoder(scores, states, attention)
