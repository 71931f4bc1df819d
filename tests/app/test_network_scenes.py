import re

import numpy as np
import pytest

from engine.embeddings import Vectors
from pages.classifier import bench_scenes, surface_runs, train_runs, train_scenes
from pages.classifier.bench_runs import COMPARISONS, BenchSettings
from pages.classifier.check_scene import check_scene
from pages.classifier.hand_runs import BUGS, CheckSettings, HandSettings
from pages.classifier.hand_scene import hand_scene
from pages.classifier.runs import NetworkSettings, try_network
from pages.classifier.surface_scene import surface_scene
from pages.graphs.graph_scene import graph_scene
from pages.graphs.runs import PREAMBLE, PRESETS, GraphSettings, run_formula
from pages.vectors.runs import Moment, Training
from tests.app.checking import check
from ui.corpora.content import Content
from ui.jobs.worker import Reporter

SENTENCES = [["<i>", str(n), "cats" * (n % 3 + 1)] for n in range(12)]
TINY = Content(
    "tagged",
    {"sentences": SENTENCES, "tags": [["<i>", "N", "N"]] * 12},
    picked={"tag_column": "<i>"},
)
ODD = {
    "formula": "graph = variable([1, -2]); nn = 2 ^ graph − -x / 3\nz = abs(nn); "
    "sum(concat(softmax(z), [1]) * [3, 1, 2]) + -2 * 3",
    "feed": "x = [[1, 2]]; x = 4; other = 1",
}


@pytest.mark.parametrize(
    "changes",
    [
        *({"preset": name} for name in PRESETS),
        ODD,
        {"formula": "h = tanh(2*h + x)\nh = tanh(2*h + x)", "feed": "h=1; x=1"},
        {"preset": "window", "fetch": "s"},
    ],
)
def test_each_graph_draws_and_its_python_gives_the_same_numbers(changes):
    run = run_formula(GraphSettings(**changes).filled_in())
    check(graph_scene(run))
    assert (run.culprit is not None) == PRESETS[changes.get("preset", "rnn")].title.startswith(
        "Mistake"
    )
    if run.trace:
        exec("\n".join([*PREAMBLE, *run.code]), found := {})
        assert found["value"] == run.trace.values[run.fetch]
        ours, theirs = (
            {n.name: g for n, g in side.items() if not n.operation}
            for side in (run.trace.gradients, found["gradients"])
        )
        np.testing.assert_equal(ours, theirs)


def test_a_formula_cannot_grow_without_bound_and_undefined_values_are_named():
    doubling = "a = variable(random(50))" + "\na2 = a" + "\na2 = concat(a2, a2)" * 30
    assert "over 2,500 numbers" in str(
        run_formula(GraphSettings(formula=doubling).filled_in()).mistake
    )
    scene = check(
        graph_scene(run_formula(GraphSettings(formula="log(x) / 0", feed="x = -1").filled_in()))
    )
    assert "undefined" in scene.panel[-1]


def test_by_hand_follows_the_formulas_on_the_page():
    scorer = HandSettings().trained()
    trace = scorer.session.trace(scorer.J, None, scorer.feed)
    x, w, b, u = (trace.values[getattr(scorer, name)] for name in "xWbU")
    assert (x.shape, w.shape) == ((2, 20), (8, 20))
    a = 1 / (1 + np.exp(-(x @ w.T + b)))
    assert trace.values[scorer.J] == pytest.approx(1 - a[0] @ u + a[1] @ u)
    delta = np.outer([-1, 1], u) * a * (1 - a)
    for name, expected in (
        ("z", delta),
        ("W", delta.T @ x),
        ("b", delta.sum(axis=0)),
        ("x", delta @ w),
    ):
        np.testing.assert_allclose(trace.gradients[getattr(scorer, name)], expected, atol=1e-12)
    assert "cleared" not in "".join(hand_scene(scorer).panel)
    assert "cleared" in hand_scene(HandSettings(updates=12).trained()).panel[-1]
    assert "<i>" not in "".join(
        hand_scene(HandSettings(true="<i>", corrupt="<i>", activation="relu").trained()).tables
    )


@pytest.mark.parametrize(
    ("bug", "wrong", "cure"),
    [
        ("sigmoid", ["vectors", "W", "b"], {"activation": "tanh"}),
        ("bias", ["b"], {"bias": False}),
        ("repeat", ["vectors"], {"corrupt": "a b c d e"}),
    ],
)
def test_each_planted_bug_shows_where_its_clue_says(bug, wrong, cure):
    def wrong_under(**settings):
        return re.findall(
            r"<td>(\w+)</td><td><b[^>]*>\d+ of",
            check(check_scene(CheckSettings(**settings))).panel[0],
        )

    assert len(BUGS) == 3
    assert wrong_under(bug=bug) == wrong
    assert wrong_under(bug=bug, **cure) == wrong_under() == []


def test_the_gradient_check_opens_on_a_parameter_whose_best_epsilon_lies_in_between():
    curve = check_scene(CheckSettings()).figure["data"][-2]
    assert -7 <= curve["x"][curve["y"].argmin()] <= -4
    assert min(curve["y"][0], curve["y"][-1]) > curve["y"].min() + 4


@pytest.mark.parametrize("compare", COMPARISONS)
def test_every_comparison_draws(compare):
    settings = BenchSettings(
        compare=compare,
        epochs=3,
        activation="relu",
        optimiser="minibatch" if compare == "rate" else "adagrad",
    )
    runs = {
        name: (run, try_network(Reporter(), TINY, run)) for name, run in settings.overlaid().items()
    }
    assert len(runs) == max(len(COMPARISONS[compare][1]), 1)
    for scene in (bench_scenes.curve_scene, bench_scenes.saturation_scene, bench_scenes.rate_scene):
        check(scene(runs))


def test_kept_runs_are_named_by_what_differs():
    settings = BenchSettings()
    for change in ({"dropout": 0.5}, {"dropout": 0, "activation": "relu"}):
        settings = settings.changed(settings.keeping()).changed(change)
    assert list(settings.overlaid()) == ["tanh", "tanh, Dropout 0.5", "ReLU"]


@pytest.mark.parametrize("family", surface_runs.FAMILIES)
def test_the_paths_lie_on_the_surface(family):
    surface = surface_runs.descend(
        Reporter(), TINY, surface_runs.SurfaceSettings(family=family, start="0,0")
    )
    check(surface_scene(surface, family))
    assert surface.losses[
        np.abs(surface_runs.BIASES).argmin(), np.abs(surface_runs.SLOPES).argmin()
    ] == pytest.approx(np.log(2))
    assert [path.losses[0] for path in surface.paths.values()] == pytest.approx([np.log(2)] * 3)


@pytest.mark.parametrize("loss", ["softmax", "logistic", "margin"])
def test_the_training_view_draws(loss):
    settings, vectors = (
        NetworkSettings(loss=loss, epochs=2),
        Vectors(["<i>", "cats", "zz"], np.eye(3, dtype=np.float32)),
    )
    learned = Training(vectors.vocabulary_, [Moment(1, vectors.vectors_)], [])
    trained = train_runs.train(Reporter(), TINY, settings, learned, True)
    scenes = [
        train_scenes.tag_scene(trained.outcome, trained.model, trained.score, ["<i>", "new"]),
        train_scenes.tag_scene(trained.outcome, None, None, []),
        train_scenes.retraining_scene(
            train_runs.compare_retraining(Reporter(), TINY, settings, learned)
        ),
        train_scenes.task_scene(
            train_runs.compare_tasks(
                Reporter(), TINY, Content("tagged", TINY.data, picked={"tag_column": "b"}), settings
            )
        ),
    ]
    for scene in scenes:
        assert "<i>" not in "".join(check(scene).panel + scene.tables).replace("<i></i>", "")
