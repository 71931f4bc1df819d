import pytest
from threadpoolctl import threadpool_limits

from ui.jobs.results import Results
from ui.jobs.worker import Reporter, compute


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXISCOPE_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture(scope="session")
def result(tmp_path_factory):
    """Computes a run here and now, once for all tests."""
    results = Results(tmp_path_factory.mktemp("runs"))

    def result(run):
        if (found := results.get(run)) is None:
            for need in run.needs:
                result(need)
            with threadpool_limits(1):  # as in a worker
                found = compute(run, results, Reporter())
            results.remember(run, found, 0)
        return found

    return result
