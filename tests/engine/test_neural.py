import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from hypothesis.extra.numpy import array_shapes, mutually_broadcastable_shapes
from scipy.special import log_softmax

from engine import InputError
from engine import neural as nn
from engine.neural import operations as ops
from engine.neural.graph import Operation

ELEMENTWISE = {name: op for name, op in vars(ops).items() if isinstance(op, ops.Elementwise)}
SHAPES, SEEDS = array_shapes(min_dims=1, max_dims=3, max_side=3), some.integers(0, 999)


def check(build, shapes, seed, positive=False):
    """The gradient of a random weighting of the result, for each input."""
    generator, graph = np.random.default_rng(seed), nn.Graph()
    signs = [1] if positive else [-1, 1]
    values = [
        generator.uniform(0.3, 1.5, shape) * generator.choice(signs, shape) for shape in shapes
    ]
    result = build(*(graph.variable(f"v{i}", value) for i, value in enumerate(values)))
    session = nn.Session(graph).initialise()
    loss = nn.total(result * generator.normal(size=np.shape(session.run(result))))
    checks = nn.check_gradients(session, loss, epsilon=1e-6)
    assert len(checks) == sum(np.size(value) for value in values)
    assert [c.backpropagated for c in checks] == pytest.approx(
        [c.numerical for c in checks], abs=1e-6
    )


@pytest.mark.parametrize("name", ELEMENTWISE)
@given(mutually_broadcastable_shapes(num_shapes=2, max_dims=3, max_side=3), SEEDS)
def test_elementwise_gradients_with_broadcasting(name, shapes, seed):
    operation = ELEMENTWISE[name]
    check(operation, shapes.input_shapes[: len(operation.rules)], seed, name in ("log", "power"))


def indices(bound, shape, node, low=0):
    return node.graph.constant(np.random.default_rng(0).integers(low, bound, shape))


OTHERS = {
    "total": lambda s: (nn.total, [s]),
    "mean": lambda s: (nn.mean, [s]),
    "transpose": lambda s: (nn.transpose, [s]),
    "softmax": lambda s: (nn.softmax, [s]),
    "flatten": lambda s: (nn.flatten, [(*s, 2)]),
    "matmul": lambda s: (lambda a, b, c: nn.total(a @ b) * (a @ c), [s, (s[-1], 2), (s[-1],)]),
    "concatenate": lambda s: (lambda a, b: nn.concatenate(a, b, a), [s, (*s[:-1], 2)]),
    "lookup": lambda s: (
        lambda a: nn.lookup(a, indices(3, s, a)) * nn.lookup(a, indices(2, s, a)) + nn.total(a),
        [(3, 2)],
    ),
    "pick": lambda s: (lambda a: nn.pick(a, indices(3, s, a), indices(2, s, a)), [(3, 2)]),
    "attend": lambda s: (
        lambda a, b: nn.attend(a, b, indices(4, 2, a, 1)),
        [(s[0], 2, s[-1]), (3, 2, s[-1])],
    ),
    "cross_entropy": lambda s: (lambda a: nn.cross_entropy(a, indices(3, s, a, -1)), [(*s, 3)]),
}


@pytest.mark.parametrize("name", OTHERS)
@given(SHAPES, SEEDS)
def test_the_other_gradients(name, shape, seed):
    check(*OTHERS[name](shape), seed)


def test_no_operation_lacks_a_gradient_check():
    assert {name for name, op in (vars(ops) | vars(nn)).items() if isinstance(op, Operation)} == {
        *ELEMENTWISE,
        *OTHERS,
    }


def test_dropout_keeps_the_scale_and_is_off_outside_training():
    graph = nn.Graph()
    x = graph.variable("x", np.ones(20_000))
    dropped, session = nn.dropout(x, 0.25), nn.Session(graph, 0).initialise()
    assert np.array_equal(session.run(dropped), np.ones(20_000))
    loss = nn.total(dropped)
    trace = session.trace(loss, training=True)
    assert set(trace.values[dropped]) == {0, 4 / 3}
    assert trace.values[dropped].mean() == pytest.approx(1, abs=0.02)
    assert np.array_equal(trace.gradients[x], trace.values[dropped])


def test_a_graph_ten_thousand_deep():
    graph = nn.Graph()
    node = x = graph.variable("x", 1.0)
    for _ in range(10_000):
        node = node * 1.0001
    assert nn.Session(graph).initialise().gradients(node, [x])[1][0] == pytest.approx(
        1.0001**10_000
    )


def test_uses_add_within_a_run_and_never_across_runs():
    graph = nn.Graph()
    x, unused = graph.variable("x", 3.0), graph.variable("unused", [1.0, 2.0])
    loss, session = x * x + x, nn.Session(graph).initialise()
    for session in (session, session, pickle.loads(pickle.dumps((session, loss)))[0]):  # noqa: B020
        variables = list(session.graph.variables.values())
        _, (slope, none) = session.gradients(session.graph.nodes[loss.number], variables)
        assert (slope, none.tolist()) == (7, [0, 0])
    assert unused.value.tolist() == [1, 2]


def test_extreme_logits_give_a_finite_loss():
    graph, logits = nn.Graph(), np.array([[1000.0, -1000, 0], [-1000, 1000, 0], [1, 2, 3]])
    scores, labels = graph.variable("scores", logits), graph.placeholder("labels", integer=True)
    loss, (gradient,) = (
        nn.Session(graph)
        .initialise()
        .gradients(nn.cross_entropy(scores, labels), [scores], {labels: [1, -1, 2]})
    )
    assert loss == pytest.approx(-log_softmax(logits, axis=1)[[0, 2], [1, 2]].mean())
    assert gradient[:2].tolist() == [[0.5, -0.5, 0], [0, 0, 0]]
    assert np.isfinite(
        nn.Session(graph)
        .initialise()
        .run([nn.softplus(scores), nn.softmax(scores), nn.sigmoid(scores)])
    ).all()


def test_scopes_share_and_a_session_runs_only_what_is_fetched():
    graph = nn.Graph()
    with graph.scope("rnn"), graph.scope("cell"):
        first = graph.variable("W", 2.0)
    with graph.scope("rnn", reuse=True), graph.scope("cell"):
        assert graph.variable("W") is first
    assert (first.path, graph.variable("W", 1).path) == ("rnn/cell/W", "W")
    doubled = first * 2
    _ = doubled + graph.placeholder("never fed")
    assert nn.Session(graph).initialise().run(doubled) == 4


@pytest.mark.parametrize(
    ("formula", "feed", "message"),
    [
        ("x + 1", "", "placeholder x was not fed"),
        ("w = variable(1); w = variable(2)", "", "named w exists already.*reuse=True"),
        ("with scope('a', reuse=True): w = variable()", "", "no variable a/w to reuse"),
        ("x @ y", "x = [1, 2]; y = [1, 2, 3]", r"x \(2\) and y \(3\).*last length"),
        ("x + y", "x = [1, 2]; y = [1, 2, 3]", "equal or 1"),
        ("x * 2", "x = [1, 2]", "A gradient is of one number"),
        ("x", "x = [[1], [2, 3]]", "equal lengths"),
        ("__import__('os').getcwd()", "", "not an operation"),
        ("x.T", "", "not an operation"),
        ("import os", "", "neither"),
        ("x +", "", "cannot be read"),
        ("w = variable(random(900, 900))", "", "1,000 numbers"),
        ("w = variable(1" + "0" * 400 + ")", "", "must be a number"),
        ("x" + " + x" * 400, "", "60 nodes"),
        ("max(x)", "", "takes 2 inputs"),
        ("", "", "Type a formula"),
    ],
)
def test_mistakes_get_a_message(formula, feed, message):
    with pytest.raises(InputError, match=message):
        read = nn.Formula().read(formula)
        nn.Session(read.graph).initialise().trace(read.result, feed=read.feed(feed))


def test_a_variable_must_be_initialised_and_a_feed_must_fit():
    graph = nn.Graph()
    w, x = graph.variable("w", 1), graph.placeholder("x", (None, 2))
    with pytest.raises(nn.GraphError, match="w has no value yet") as error:
        nn.Session(graph).run(w + 1)
    assert error.value.node is w
    with pytest.raises(InputError, match="any×2, and was fed 3×1"):
        nn.Session(graph).run(x, {x: np.ones((3, 1))})


@pytest.mark.parametrize(
    ("ours", "name", "more"),
    [
        (nn.SGD, "SGD", {}),
        (nn.Momentum, "SGD", {"momentum": 0.9}),
        (nn.AdaGrad, "Adagrad", {}),
        (nn.Adam, "Adam", {}),
    ],
)
def test_optimisers_and_clipping_follow_pytorch_with_repeated_words(torch, ours, name, more):
    generator, graph = np.random.default_rng(0), nn.Graph()
    table, scale = (
        graph.variable("table", generator.normal(size=(9, 3))),
        graph.variable("scale", 1.5),
    )
    words, batches = graph.placeholder("words", integer=True), generator.integers(0, 6, (12, 5))
    session = nn.Session(graph).initialise()
    loss = nn.total(nn.tanh(nn.lookup(table, words) * scale) ** 2)
    nn.Trainer(session, loss, ours(0.1), clip=2).run(lambda step: {words: batches[step]}, 12)
    theirs = [torch.tensor(node.value, requires_grad=True) for node in (table, scale)]
    optimiser = getattr(torch.optim, name)(theirs, lr=0.1, **more)
    for batch in batches:
        optimiser.zero_grad()
        (torch.tanh(theirs[0][batch] * theirs[1]) ** 2).sum().backward()
        torch.nn.utils.clip_grad_norm_(theirs, 2)
        optimiser.step()
    for node, value in zip((table, scale), theirs, strict=True):
        np.testing.assert_allclose(session.values[node], value.detach(), atol=1e-5)


@pytest.mark.parametrize("method", ["L-BFGS-B", "CG"])
def test_scipys_methods_find_the_bottom_of_rosenbrocks_valley(method):
    graph = nn.Graph()
    x, y = graph.variable("x", -1.2), graph.variable("y", 1)
    session = nn.Session(graph).initialise()
    history = nn.Trainer(session, 100 * (y - x**2) ** 2 + (1 - x) ** 2, nn.LineSearch(method)).run(
        lambda step: {}, 200
    )
    assert session.run([x, y]) == pytest.approx([1, 1], abs=1e-3)
    assert "converged" in history.ending


def test_halving_and_early_stopping_watch_the_validation_loss():
    graph = nn.Graph()
    x, session = graph.variable("x", 0.0), nn.Session(graph)
    trainer = nn.Trainer(session.initialise(), -x, nn.SGD(1), halving=True, patience=2)
    history = trainer.run(
        lambda step: {}, 50, measure=lambda: {"validation": abs(float(session.run(x)) - 3)}
    )
    assert history.curve("validation").tolist() == [3, 2, 1, 0, 1, 1.5]
    assert session.run(x) == 3
    assert "stopped early" in history.ending


def test_misuse_of_the_trainer_and_of_indices_is_named():
    graph = nn.Graph()
    w, table = graph.variable("w", [1.0]), graph.variable("table", np.eye(3))
    session = nn.Session(graph).initialise()
    assert session.run(nn.lookup(table, [2])).tolist() == [[0, 0, 1]]
    assert nn.Trainer(session, w * w, nn.SGD(0.25)).run(lambda step: {}, 2).losses == [1, 0.25]
    for message, mistake in {
        "integer=True": lambda: nn.lookup(table, graph.placeholder("rows")),
        "must be a matrix": lambda: session.run(nn.lookup(w, [0])),
        "no value yet": lambda: nn.Trainer(nn.Session(graph), w * w, nn.SGD(1)),
        "clip": lambda: nn.Trainer(session, w * w, nn.SGD(1), clip=0),
        "even before training": lambda: nn.Trainer(session, nn.log(w - 3), nn.SGD(1)).run(
            lambda step: {}, 1
        ),
    }.items():
        with pytest.raises(InputError, match=message):
            mistake()
