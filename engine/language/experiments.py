"""Small recurrent networks that each show one thing."""

import math
from dataclasses import dataclass

import numpy as np

from engine import neural
from engine.errors import InputError, check_count
from engine.kernel import Array, Seed, new_generator
from engine.neural.operations import Part
from engine.neural.recurrent import Recurrent
from engine.progress import Callback, report

N_SYMBOLS = 4  # to remember, and as many others to distract
HIDDEN_SIZE = 32


@dataclass(frozen=True)
class Spelling:
    """After one update. `hidden` and `probabilities` have a row for each letter read."""

    U: Array
    W: Array
    V: Array
    hidden: Array
    probabilities: Array
    loss: float


def learn_to_spell(
    word: str, steps: int, *, memory: bool = True, size: int = 3, random_state: Seed = 0
) -> list[Spelling]:
    """h = tanh(xU + h′W) and P = softmax(hV), on one-hot letters. Without `memory`, W stays at zero.

    >>> learn_to_spell("hello", 60)[-1].probabilities.argmax(axis=1).tolist()  # e, l, l, o
    [1, 2, 2, 3]
    """
    if len(word) < 2:
        raise InputError("The word needs at least two letters.")
    letters = list(dict.fromkeys(word))
    ids = np.array([[letters.index(letter)] for letter in word])
    graph, generator = neural.Graph(), new_generator(random_state)
    tokens, targets = graph.placeholder("x", integer=True), graph.placeholder("y", integer=True)
    shapes = {"U": (len(letters), size), "W": (size, size), "V": (size, len(letters))}
    u, w, v = (
        graph.variable(name, generator.uniform(-0.5, 0.5, shape) * (memory or name != "W"))
        for name, shape in shapes.items()
    )
    hidden = Part(0)(Recurrent("rnn")(neural.lookup(u, tokens), w, 0, len(word)))
    scores = hidden @ v
    loss = neural.cross_entropy(scores, targets)
    feed = {tokens: ids[:-1], targets: ids[1:]}
    fetches = [u, w, v, hidden, neural.softmax(scores), loss]
    session = neural.Session(graph).initialise()
    seen = []

    def look() -> dict[str, float]:
        first, second, third, states, chances, value = session.run(fetches, feed)
        seen.append(Spelling(first, second, third, states[:, 0], chances[:, 0], float(value)))
        return {}

    trainer = neural.Trainer(session, loss, neural.SGD(0.7), frozen=[] if memory else [w])
    trainer.run(lambda step: feed, steps, measure=look)
    return seen


class Recall:
    """The task: see a symbol, then `gap` others, and then name the first."""

    def __init__(
        self,
        cell: str,
        gap: int,
        *,
        scale: float = 1,
        keep_bias: float = 1,
        dtype: type = np.float32,
        random_state: Seed = 0,
    ) -> None:
        check_count("gap", gap)
        self.cell, self.gap, graph = cell, gap, neural.Graph(dtype)
        self._generator = generator = new_generator(random_state)
        self._inputs = graph.placeholder("inputs")
        self._first = graph.placeholder("first", integer=True)
        sizes = 2 * N_SYMBOLS, HIDDEN_SIZE
        layer = neural.recurrent_layer(
            self._inputs, "layer", cell, sizes, generator, scale=scale, keep_bias=keep_bias
        )
        self._scores = neural.affine(
            Part(0)(layer.last), "output", neural.first_weights(generator, HIDDEN_SIZE, N_SYMBOLS)
        )
        self._loss = neural.cross_entropy(self._scores, self._first)
        self._session = neural.Session(graph).initialise()

    def gradient_norms(self) -> Array:
        """The length of the loss's gradient at the input 0, 1, … `gap` steps back."""
        (gradient,) = self._session.gradients(self._loss, [self._inputs], self._batch(16))[1]
        return np.linalg.norm(gradient, axis=(1, 2))[::-1]

    def learn(self, steps: int, callback: Callback | None = None) -> neural.History:
        """Its measure "accuracy" is on other sequences."""
        test = self._batch(200)

        def measure() -> dict[str, float]:
            answers = self._session.run(self._scores, test).argmax(axis=1)
            return {"accuracy": float(np.mean(answers == test[self._first]))}

        return neural.Trainer(self._session, self._loss, neural.Adam(0.005), clip=1).run(
            lambda step: self._batch(32),
            steps,
            measure=measure,
            measure_every=math.ceil(steps / 30),
            should_stop=lambda done: report(
                callback, f"Training the {self.cell.upper()}", done, steps
            ),
        )

    def _batch(self, size: int) -> dict[neural.Node, Array]:
        symbols = self._generator.integers(0, N_SYMBOLS, (self.gap + 1, size))
        symbols[1:] += N_SYMBOLS
        return {
            self._inputs: np.eye(2 * N_SYMBOLS, dtype=np.float32)[symbols],
            self._first: symbols[0],
        }
