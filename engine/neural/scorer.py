"""The window scorer of Collobert and Weston (2008), small enough to follow by hand.

    s = Uᵀ f(Wx + b),    J = max(0, 1 - s + s_c)

where x is a true window's word vectors end to end, and s_c is the score of a corrupt window.
"""

from collections.abc import Mapping, Sequence

from engine.errors import InputError, check_choice
from engine.kernel import Seed, new_generator
from engine.neural import operations as ops
from engine.neural.graph import Graph
from engine.neural.layers import first_weights
from engine.neural.session import BackwardRule, Session

VECTOR_SIZE, HIDDEN_SIZE = 4, 8


class WindowScorer:
    """Both windows go through the graph together: row 0 of `x`, `z`, `a` and `s` is the true one.

    With `activation="none"` the hidden layer is linear.
    """

    def __init__(
        self,
        true: Sequence[str],
        corrupt: Sequence[str],
        activation: str = "sigmoid",
        *,
        bias: bool = True,
        rules: Mapping[str, BackwardRule] | None = None,
        random_state: Seed = 0,
    ) -> None:
        check_choice("activation", activation, [*ops.ACTIVATIONS, "none"])
        if len(true) != len(corrupt) or not true:
            raise InputError(
                f"The windows need equally many words, and have {len(true)} and {len(corrupt)}."
            )
        self.windows = [[word.lower() for word in window] for window in (true, corrupt)]
        self.vocabulary = list(dict.fromkeys(word for window in self.windows for word in window))
        graph, generator = Graph(), new_generator(random_state)
        self.vectors = graph.variable(
            "vectors", generator.uniform(-1, 1, (len(self.vocabulary), VECTOR_SIZE)).round(2)
        )
        self.W = graph.variable(
            "W", first_weights(generator, HIDDEN_SIZE, VECTOR_SIZE * len(true)).round(2)
        )
        self.b = graph.variable("b", generator.uniform(-0.3, 0.3, HIDDEN_SIZE).round(2))
        self.U = graph.variable("U", first_weights(generator, HIDDEN_SIZE, 1).ravel().round(2))
        words = graph.placeholder("words", integer=True)
        self.feed = {words: [[*map(self.vocabulary.index, window)] for window in self.windows]}

        self.x = ops.flatten(ops.lookup(self.vectors, words))
        self.z = self.x @ ops.transpose(self.W)
        self.z = self.z + self.b if bias else self.z
        self.a = self.z if activation == "none" else ops.ACTIVATIONS[activation](self.z)
        self.s = self.a @ self.U
        self.J = ops.maximum(0, 1 - self.s @ [1, -1])
        self.session = Session(graph, rules=rules).initialise()
        # A loss that is low by luck would leave nothing to learn.
        if self.session.run(self.J, self.feed) < 0.5:
            self.U.value = -self.U.value
            self.session.initialise()
