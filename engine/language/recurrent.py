"""A recurrent language model, trained by truncated backpropagation through time."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from engine import neural
from engine.errors import InputError, check_choice, check_count, check_counts
from engine.kernel import Array, Seed, new_generator
from engine.language.base import END, LanguageModel, Texts
from engine.neural.optimisers import new_optimiser
from engine.neural.recurrent import CELLS
from engine.progress import Callback, report

LANE_TOKENS = 500  # the least that a lane reads when a text is measured
N_MEASURES = 20


@dataclass(frozen=True)
class LayerReading:
    """Each has a row for every token read. `parts` has "h", an LSTM's "c", and the cell's gates."""

    parts: dict[str, Array]
    from_input: dict[str, Array]  # Wx + b, for each gate
    from_state: dict[str, Array]  # Uh′


@dataclass(eq=False)
class RecurrentModel(LanguageModel):
    """A language model that reads a token at a time, and keeps a state.

    - `cell`: "rnn", "irnn" (ReLU, with the identity as first weights), "gru" or "lstm".
    - `hidden_size`, `layers`, `vector_size`: the size of a state, how many layers are stacked, and
      the size of a token's vector.
    - `unit`: "word" takes lists of tokens as they are; "character" takes strings.
    - `max_vocabulary`: all rarer tokens count as one unknown token.
    - `steps`: updates, each on `batch_size` stretches of `window` tokens. The state is carried from
      one stretch to the next, and the gradient is not. An IRNN starts each from zeros, since at first its
      state grows without bound.
    - `clip`: the longest gradient, or None. `optimiser`: "adam" or "sgd".
    - `learning_rate`: by default one that suits the cell and the optimiser.
    - `dropout`: the share of each layer's outputs that is zeroed in training.
    - `n_jobs`: threads for the large matrix products.

    After `fit`: `vocabulary_` and `history_`, whose losses are in nats. With `validation`, its measure
    "validation" is in bits. `session_`, `layers_` and `trainer_` are the parts from `engine.neural`.

    >>> model = RecurrentModel("gru", unit="character", hidden_size=16, steps=60).fit(["hello"])
    >>> "".join(model.generate("he", temperature=0))
    'llo'
    """

    cell: str = "lstm"
    _: KW_ONLY
    hidden_size: int = 128
    layers: int = 1
    vector_size: int = 32
    steps: int = 1000
    batch_size: int = 32
    window: int = 32
    optimiser: str = "adam"
    learning_rate: float | None = None
    clip: float | None = 1.0
    dropout: float = 0.0
    n_jobs: int = 1
    random_state: Seed = 0

    def fit(
        self, texts: Texts, *, validation: Texts | None = None, callback: Callback | None = None
    ) -> Self:
        """Learn from a `Corpus` or texts in the model's `unit`. `validation` is only measured."""
        check_choice("cell", self.cell, CELLS)
        check_choice("optimiser", self.optimiser, ("adam", "sgd"))
        check_counts(self, "hidden_size", "layers", "vector_size")
        check_counts(self, "steps", "batch_size", "window", "n_jobs")
        self._text = self._learn_vocabulary(texts)
        self._held_out = None if validation is None else self._ids(validation)
        self._build(new_generator(self.random_state))
        # Adam moves every weight about as far, so an IRNN's W stretches by the rate times its size.
        rates = {
            "rnn": 0.005,
            "irnn": min(0.35 / self.hidden_size, 0.005),
            "gru": 0.005,
            "lstm": 0.01,
        }
        usual = rates[self.cell] if self.optimiser == "adam" else None
        optimiser = new_optimiser(
            self.optimiser, usual if self.learning_rate is None else self.learning_rate
        )
        states = [layer.states for layer in self.layers_]
        self.trainer_ = neural.Trainer(
            self.session_, self._loss, optimiser, watched=states, clip=self.clip, n_jobs=self.n_jobs
        )
        self.history_ = self.trainer_.history
        return self.resume(self.steps, callback=callback)

    def resume(self, steps: int, *, callback: Callback | None = None) -> Self:
        """Take this many more steps. The result is that of one unbroken run."""
        check_count("steps", steps, minimum=0)
        until, held_out = self.trainer_.n_steps + steps, self._held_out
        self.trainer_.run(
            self._feed_at,
            until,
            measure=lambda: (
                {} if held_out is None else {"validation": float(self._surprises(held_out).mean())}
            ),
            measure_every=math.ceil(self.steps / N_MEASURES),
            should_stop=lambda done: report(
                callback, f"Training the {self.cell.upper()}", done, until, self
            ),
        )
        self.trainer_.warn_if_diverged()
        return self

    def stretches(self, step: int) -> Array:
        """Each lane of the batch reads on from its own place in the text, round and round."""
        starts = (
            np.arange(self.batch_size) * len(self._text) // self.batch_size + step * self.window
        )
        return self._text[(starts + np.arange(-1, self.window)[:, None]) % len(self._text)]

    def _feed_at(self, step: int) -> dict[neural.Node, Any]:
        tokens = self.stretches(step)
        feed: dict[neural.Node, Any] = {self._tokens: tokens[:-1], self._targets: tokens[1:]}
        for first, layer in zip(self._states, self.layers_, strict=True):
            feed[first] = 0
            if step and self.cell != "irnn":
                feed[first] = self.trainer_.seen[layer.states][:, -1].copy()
                feed[first][:, step % self.batch_size] = 0  # a prompt will start from zeros too
        return feed

    def read(self, text: Sequence[str]) -> list[LayerReading]:
        """What each layer holds after each token of a text."""
        ids = self._prompt(text)
        if len(ids) < 2:
            raise InputError("There is no text to read.")
        feed: dict[neural.Node, Any] = {
            self._tokens: ids[:, None],
            **dict.fromkeys(self._states, 0),
        }
        trace = self.session_.forward((self.layers_[-1].states,), feed)
        gates, readings = CELLS[self.cell], []
        for layer in self.layers_:
            states = trace.values[layer.states][:, :, 0]
            opened = trace.calls[layer.states].saved[1:, 0]
            parts = dict(zip("hc", states[:, 1:], strict=False))
            if len(gates) > 1:
                parts |= dict(zip(gates, np.hsplit(opened, 4), strict=False))
            sums = trace.values[layer.drive][1:, 0], states[0, :-1] @ trace.values[layer.weights]
            from_input, from_state = (
                dict(zip(gates, np.hsplit(each, len(gates)), strict=True)) for each in sums
            )
            earlier = {f"{name}′": state for name, state in zip("hc", states[:, :-1], strict=False)}
            readings.append(LayerReading(parts | earlier, from_input, from_state))
        return readings

    def _build(self, generator: np.random.Generator) -> None:
        graph, size = neural.Graph(np.float32), len(self.vocabulary_)
        self._tokens, self._targets = (
            graph.placeholder(name, integer=True) for name in ("tokens", "targets")
        )
        self._states = [graph.placeholder(f"state {depth + 1}") for depth in range(self.layers)]
        inputs = graph.variable("vectors", generator.normal(0, 1, (size, self.vector_size)))
        self.layers_ = []
        rows: neural.Node | None = self._tokens
        if size > self.batch_size * self.window:
            inputs, rows = neural.lookup(inputs, self._tokens), None
        for depth, state in enumerate(self._states):
            sizes = self.hidden_size if depth else self.vector_size, self.hidden_size
            layer = neural.recurrent_layer(
                inputs, f"layer {depth + 1}", self.cell, sizes, generator, rows=rows, state=state
            )
            self.layers_.append(layer)
            inputs, rows = neural.dropout(layer.outputs, self.dropout), None
        scores = neural.affine(
            inputs, "output", neural.first_weights(generator, self.hidden_size, size)
        )
        self._loss = neural.cross_entropy(scores, self._targets)
        self._chances = neural.softmax(scores)
        self.session_ = neural.Session(graph, self.random_state).initialise()

    def _run(self, tokens: Array, states: Any) -> tuple[Array, list[Array]]:
        feed = {
            self._tokens: tokens,
            **dict(zip(self._states, states or [0] * self.layers, strict=True)),
        }
        chances, *last = self.session_.run(
            [self._chances, *(layer.last for layer in self.layers_)], feed
        )
        return chances, last

    def _surprises(self, ids: Array) -> Array:
        """A long text is cut into lanes that are read side by side, each from a state of zeros."""
        n_lanes = min(max(len(ids) // LANE_TOKENS, 1), self.batch_size)
        length = math.ceil(len(ids) / n_lanes)
        stream = np.pad(ids, (1, n_lanes * length - len(ids)), constant_values=END)
        tokens, targets = (part.reshape(n_lanes, length).T for part in (stream[:-1], stream[1:]))
        found, states = np.empty(tokens.shape), None
        for first in range(0, length, self.window):
            stretch = slice(first, first + self.window)
            chances, states = self._run(tokens[stretch], states)
            found[stretch] = np.take_along_axis(chances, targets[stretch, :, None], axis=2)[..., 0]
        return -np.log2(np.fmax(found.T.ravel()[: len(ids)], np.finfo(np.float32).tiny))

    def _next(self, ids: Array, state: object) -> tuple[Array, object]:
        chances, states = self._run(ids[:, None], state)
        return chances[-1, 0].astype(float), states
