import itertools
from collections import Counter

import numpy as np
import pytest
import sklearn.cluster
from hypothesis import given
from hypothesis import strategies as some
from scipy.spatial.distance import cdist
from sklearn.utils.estimator_checks import parametrize_with_checks

from engine import InputError
from engine.clustering import AnnealedKMeans, KMeans, lloyd, make_points, metropolis, trace

MOVES = ["swap", "exchange"]


def plain_cost(points, labels):
    labels = np.asarray(labels)
    groups = [points[labels == label] for label in set(labels)]
    return sum(((group - group.mean(axis=0)) ** 2).sum() for group in groups)


def finds_every_cluster(centers, points, classes):
    """Centroid index 0: found and true centres are each other's nearest, one to one."""
    true = np.array([points[classes == label].mean(axis=0) for label in np.unique(classes)])
    distances = cdist(centers, true)
    return len(set(distances.argmin(axis=0))) == len(set(distances.argmin(axis=1))) == len(true)


@given(some.integers(1, 400), some.integers(1, 12), some.integers(1, 5), some.integers(0, 99))
def test_pruned_assignment_equals_comparing_every_centre(n, k, dimensions, seed):
    generator = np.random.default_rng(seed)
    points, centers = generator.normal(size=(n, dimensions)), generator.normal(size=(k, dimensions))
    blocks, state = lloyd.sort_into_blocks(points), lloyd.new_assignment(centers, n)
    cost = lloyd.assign(blocks, state)
    distances = cdist(points[blocks.order], centers, "sqeuclidean")
    assert state.labels.tolist() == distances.argmin(axis=1).tolist()
    assert cost == pytest.approx(distances.min(axis=1).sum())
    if k > 1:
        np.testing.assert_allclose(state.second, np.sort(distances)[:, 1])


def test_kmeans_ends_where_scikit_learn_does_from_the_same_centres():
    points = np.random.default_rng(0).normal(size=(500, 3))
    ours = KMeans(7, random_state=1).fit(points)
    start = ours.trace_.steps[0].centers
    peer = sklearn.cluster.KMeans(7, init=start, n_init=1, tol=0).fit(points)
    assert ours.labels_.tolist() == peer.labels_.tolist()
    assert ours.inertia_ == pytest.approx(peer.inertia_)


def test_the_temperature_is_what_solves_the_opening_data():
    points, blobs = make_points("grid")

    def solved(make):
        fits = (make(seed).fit(points) for seed in range(20))
        return sum(finds_every_cluster(fit.cluster_centers_, points, blobs) for fit in fits)

    def exchange(temperature):
        return lambda s: AnnealedKMeans(
            12, moves="exchange", temperature=temperature, random_state=s
        )

    assert solved(exchange(None)) >= 18
    assert solved(exchange(0)) <= 5
    assert solved(lambda seed: KMeans(12, init="random", random_state=seed)) <= 5


def test_exchange_cools_far_enough_for_many_small_clusters():
    points, _ = make_points("grid")
    model = AnnealedKMeans(100, moves="exchange", moves_per_temperature=50_000, random_state=0)
    assert (
        model.fit(points).inertia_ < KMeans(100, init="random", random_state=0).fit(points).inertia_
    )


def test_kmeans_and_annealing_start_from_the_same_clusters():
    points, _ = make_points("ring")
    kmeans = KMeans(10, init="random", random_state=4).fit(points)
    annealing = AnnealedKMeans(10, moves="exchange", n_temperatures=1, random_state=4).fit(points)
    assert kmeans.trace_.steps[0].labels.tolist() == annealing.trace_.steps[0].labels.tolist()


def test_exchange_visits_states_with_boltzmann_frequencies():
    points, temperature = np.array([[0.0, 0], [1, 0], [0, 2], [2, 2], [3, 1]]), 2.0
    model = AnnealedKMeans(
        2,
        moves="exchange",
        temperature=temperature,
        cooling_rate=1 - 1e-15,
        n_temperatures=20_000,
        moves_per_temperature=25,
        random_state=0,
    ).fit(points)
    seen = Counter(tuple(step.labels) for step in model.trace_.steps[1:])
    states = [s for s in itertools.product((0, 1), repeat=5) if len(set(s)) == 2]
    weights = np.exp([-plain_cost(points, state) / temperature for state in states])
    frequencies = np.array([seen[state] for state in states]) / seen.total()
    assert np.abs(frequencies - weights / weights.sum()).sum() / 2 < 0.02


@pytest.mark.parametrize("moves", MOVES)
def test_the_trace_is_what_ran_and_the_result_is_the_best_of_it(moves):
    points, _ = make_points("uneven")
    model = AnnealedKMeans(6, moves=moves, temperature=3, cooling_rate=0.97, random_state=0)
    steps = model.fit(points).trace_.steps
    for step in steps:
        assert step.cost == pytest.approx(plain_cost(points, step.labels))
    assert model.inertia_ == pytest.approx(plain_cost(points, model.labels_))
    assert model.inertia_ <= min(step.costs.min() for step in steps[1:]) + 1e-9
    assert [step.temperature for step in steps[1:3]] == pytest.approx([3, 2.91])
    moved = [step for step in steps if step.move]
    assert moved
    for step in moved:
        assert step.move.probability == pytest.approx(np.exp(-step.move.delta / step.temperature))
        assert step.move.accepted == (step.uphill_accepted > 0)


def test_the_summed_cost_changes_of_exchange_equal_the_cost_computed_afresh():
    points, _ = make_points("grid")
    for step in AnnealedKMeans(12, moves="exchange", random_state=0).fit(points).trace_.steps[1:]:
        assert step.costs[-1] == pytest.approx(plain_cost(points, step.labels))


def test_a_better_move_is_always_taken_and_at_zero_no_worse_one():
    assert metropolis.acceptance(-1.0, 0.0) == metropolis.acceptance(0.0, 5.0) == 1
    assert metropolis.acceptance(1e-9, 0.0) == 0
    assert metropolis.acceptance(2.0, 4.0) == pytest.approx(np.exp(-0.5))


@pytest.mark.parametrize("moves", MOVES)
@pytest.mark.parametrize("cooling", metropolis.COOLINGS)
def test_there_are_k_clusters_at_the_end_of_any_cooling(moves, cooling):
    points = np.array([[0.0], [0], [0], [1], [1], [2], [3], [50]])
    for seed in range(10):
        model = AnnealedKMeans(5, moves=moves, cooling=cooling, random_state=seed).fit(points)
        assert len(set(model.labels_)) == 5
        assert np.isfinite(model.cluster_centers_).all()


@pytest.mark.parametrize("moves", MOVES)
@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1e6, 0), (1, 1e9)])
def test_scale_and_shift_do_not_change_the_clustering(moves, scale, shift):
    points, _ = make_points("grid")
    model = AnnealedKMeans(12, moves=moves, random_state=0)
    plain = model.fit_predict(points)
    assert len(set(zip(plain, model.fit_predict(points * scale + shift), strict=True))) == 12


@pytest.mark.parametrize(
    ("points", "settings", "message"),
    [
        ([[1, 1], [1, 1], [2, 2]], {"n_clusters": 3}, "3 distinct points, and the data has 2"),
        ([[1, 1], [np.nan, 1]], {"n_clusters": 1}, "Point 2 .* NaN"),
        ([["a"]], {"n_clusters": 1}, "table of numbers"),
        ([[1.0]], {"n_clusters": 0}, "n_clusters"),
        ([[1.0]], {"n_clusters": 1, "temperature": -1}, "temperature"),
        ([[1.0]], {"n_clusters": 1, "moves": "jump"}, "moves"),
    ],
)
def test_bad_input_names_its_cause(points, settings, message):
    with pytest.raises(InputError, match=message):
        AnnealedKMeans(**settings).fit(points)


def test_a_callback_stops_the_run_with_a_usable_model():
    points, _ = make_points("grid")
    model = AnnealedKMeans(12).fit(points, callback=lambda progress: progress.done == 3)
    assert len(model.trace_.steps) == 4
    assert model.inertia_ == pytest.approx(plain_cost(points, model.labels_))


def test_a_large_trace_is_thinned_and_says_so(monkeypatch):
    monkeypatch.setattr(trace, "LABEL_BUDGET", 2000)
    record = AnnealedKMeans(12, moves="exchange", random_state=0).fit(make_points("grid")[0]).trace_
    assert record.thinned
    assert len(record.steps) == 51
    assert 0 < sum(step.labels is not None for step in record.steps) * 180 <= 2000 + 180


@pytest.mark.parametrize("name", ["s1", "s2", "s4", "a1", "a3", "unbalance"])
def test_defaults_find_every_true_cluster_in_20_of_20_seeds(public_data, name):
    points = np.loadtxt(public_data / "points" / f"{name}.data")
    classes = np.loadtxt(public_data / "points" / f"{name}.labels")
    for seed in range(20):
        model = AnnealedKMeans(int(classes.max()), random_state=seed).fit(points)
        assert finds_every_cluster(model.cluster_centers_, points, classes), seed


@parametrize_with_checks([AnnealedKMeans(), KMeans()])
def test_scikit_learn_accepts_the_estimator(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")
    check(estimator)
