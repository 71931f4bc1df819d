import os

import joblib
import pytest
from distributed import Client

from engine import InputError
from engine.clustering import AnnealedKMeans, make_points
from engine.sweeps import sweep
from engine.topics import LDA

DOCUMENTS = [["cat", "purr", "nap"], ["dog", "bark", "nap"]] * 10
GRID = {"n_topics": [2, 3], "random_state": [0, 1]}


def test_a_sweep_is_the_plain_loop_here_and_on_a_dask_cluster():
    def found(**more):
        return list(
            sweep(
                LDA(n_sweeps=3),
                DOCUMENTS,
                GRID,
                lambda m: (m.log_likelihood(), os.getpid()),
                **more,
            )
        )

    plain = [
        LDA(k, n_sweeps=3, random_state=seed).fit(DOCUMENTS).log_likelihood()
        for k in (2, 3)
        for seed in (0, 1)
    ]
    cluster = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with Client(**cluster), joblib.parallel_config(backend="dask"):
        spread = found(n_jobs=-1)
    for results, is_here in ((found(), True), (spread, False)):
        assert [(score, pid == os.getpid()) for _, (score, pid) in results] == [
            (score, is_here) for score in plain
        ]
    assert spread[1][0] == {"n_topics": 2, "random_state": 1}


def test_a_stopped_sweep_gives_only_whole_fits():
    def halfway(progress):
        return progress.done / progress.total > 0.6

    assert [
        n
        for _, n in sweep(
            LDA(n_sweeps=10), DOCUMENTS, GRID, lambda m: m.n_sweeps_, callback=halfway
        )
    ] == [10, 10]
    costs = sweep(
        AnnealedKMeans(2), make_points("grid")[0], {"n_clusters": [2, 12]}, lambda m: m.inertia_
    )
    assert next(costs)[1] > 10 * next(costs)[1]
    with pytest.raises(InputError, match="no setting 'k'"):
        list(sweep(LDA(), DOCUMENTS, {"k": [2]}, len))
