"""A small autodiff: build a `Graph`, run it in a `Session`, and minimise a loss with a `Trainer`."""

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
