"""A small autodiff: build a `Graph`, run it in a `Session`, and minimise a loss with a `Trainer`.

- A graph makes the first nodes: `placeholder`, `variable` and `constant`.
- `+ - * / ** @` and functions such as `tanh`, `mean`, `lookup` and `cross_entropy` make more.
  `affine` and `recurrent_layer` add whole layers, and a `Formula` reads a graph from text.
- `SGD`, `Momentum`, `AdaGrad`, `Adam` and `LineSearch` are the optimisers.
- `check_gradients` compares backpropagation with finite differences.

>>> graph = Graph()
>>> x, w = graph.placeholder("x"), graph.variable("w", 0.0)
>>> loss, session = mean((w * x - 3 * x) ** 2), Session(graph).initialise()
>>> history = Trainer(session, loss, SGD(0.1)).run(lambda step: {x: [1, 2]}, 50)
>>> round(float(session.run(w)), 3)
3.0
"""

from engine.neural.attention import attend
from engine.neural.checking import check_gradients
from engine.neural.formula import Formula
from engine.neural.graph import Graph, GraphError, Node
from engine.neural.layers import affine, first_weights, recurrent_layer
from engine.neural.losses import cross_entropy
from engine.neural.operations import (
    absolute,
    concatenate,
    dropout,
    exp,
    flatten,
    log,
    lookup,
    maximum,
    mean,
    pick,
    relu,
    sigmoid,
    softmax,
    softplus,
    tanh,
    total,
    transpose,
)
from engine.neural.optimisers import SGD, AdaGrad, Adam, LineSearch, Momentum
from engine.neural.session import Session
from engine.neural.training import History, Trainer

__all__ = [
    "SGD",
    "AdaGrad",
    "Adam",
    "Formula",
    "Graph",
    "GraphError",
    "History",
    "LineSearch",
    "Momentum",
    "Node",
    "Session",
    "Trainer",
    "absolute",
    "affine",
    "attend",
    "check_gradients",
    "concatenate",
    "cross_entropy",
    "dropout",
    "exp",
    "first_weights",
    "flatten",
    "log",
    "lookup",
    "maximum",
    "mean",
    "pick",
    "recurrent_layer",
    "relu",
    "sigmoid",
    "softmax",
    "softplus",
    "tanh",
    "total",
    "transpose",
]
