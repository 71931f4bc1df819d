import os
import signal

import pytest

from tests.app.tasks import note_and_wait, shout
from tests.patience import eventually
from ui.jobs import results as results_module
from ui.jobs import run as run_module
from ui.jobs.board import EXPRESS, Board
from ui.jobs.results import Results
from ui.jobs.run import Run


@pytest.fixture
def board(home):
    board = Board(Results(home / "runs"), ["general", "general"])
    yield board
    (home / "gate").touch()
    board.close()


@pytest.fixture
def gated(home):
    return lambda name: Run(note_and_wait, (str(home / name), str(home / "gate")))


def finished(board, run):
    job = board.request(run, "a visitor")
    assert job.ended.wait(60)
    return job.error or board.results.get(run)


def test_a_run_is_computed_once_however_many_ask(board, gated, home):
    jobs = [board.request(gated("log"), f"visitor {n}") for n in range(5)]
    eventually(lambda: jobs[0].progress()[:2] == ("Waiting", 0.5))
    assert jobs[4].channel.read("snapshot") == "half way"
    (home / "gate").touch()
    assert finished(board, gated("log")) == "through"
    (pid,) = (home / "log").read_text("utf-8").split()
    assert int(pid) != os.getpid()
    assert Results(home / "runs").get(gated("log")) == "through", "a later start finds it on disk"


def test_a_killed_worker_fails_only_its_own_job_and_is_replaced(board, gated, home):
    victim, bystander = (
        board.request(gated(name), "a visitor") for name in ("victim", "bystander")
    )
    eventually(lambda: victim.progress()[0] == bystander.progress()[0] == "Waiting")
    os.kill(int((home / "victim").read_text("utf-8")), signal.SIGTERM)
    assert victim.ended.wait(60)
    assert "worker died" in victim.error
    assert finished(board, Run(shout, ("next",))) == "NEXT!", "the other worker is still busy"
    (home / "gate").touch()
    assert finished(board, gated("bystander")) == finished(board, gated("victim")) == "through"


def test_a_job_stops_when_its_last_visitor_withdraws_and_is_not_kept(board, gated):
    jobs = [board.request(gated(name), visitor) for name in "xy" for visitor in "ab"]
    eventually(lambda: all(job.progress()[0] == "Waiting" for job in jobs))
    board.withdraw("a")
    assert not jobs[0].ended.is_set()
    board.withdraw("b", keep=[jobs[2]])
    assert finished(board, Run(shout, ("free",))) == "FREE!"
    assert not board.results.on_disk(gated("x"))
    assert not jobs[2].ended.is_set()


def test_visitors_take_turns_in_the_queue_and_see_their_place(board, gated):
    greedy = [board.request(gated(name), "greedy") for name in "abcd"]
    eventually(lambda: greedy[0].started and greedy[1].started)
    modest = board.request(gated("e"), "modest")
    assert [job.progress()[0] for job in (modest, *greedy[2:])] == [
        f"Number {n} in the queue" for n in (1, 2, 3)
    ]


def test_long_jobs_do_not_hold_up_a_short_one(home, gated, monkeypatch):
    monkeypatch.setattr("ui.jobs.board.EXPRESS_SECONDS", 0.3)
    board = Board(Results(home / "runs"), ["general", EXPRESS])
    try:
        first, second = (board.request(gated(name), name) for name in "ab")
        assert finished(board, Run(shout, ("short",))) == "SHORT!"
        eventually(lambda: second.is_long)
        assert not first.is_long and not first.ended.is_set()
        (home / "gate").touch()
        assert finished(board, gated("b")) == "through"
    finally:
        board.close()


def test_inputs_are_computed_first_and_their_errors_are_passed_on(board):
    assert finished(board, Run(shout, (Run(shout, ("a",)),))) == "A!!"
    assert finished(board, Run(shout, (Run(shout, ("",)),))) == "There is no text."


def test_the_key_follows_the_arguments_and_the_engine_version(monkeypatch):
    key = Run(shout, (Run(shout, ("a",)),)).key
    assert key == Run(shout, (Run(shout, ("a",)),)).key != Run(shout, (Run(shout, ("b",)),)).key
    monkeypatch.setattr(run_module, "code_version", lambda module: "newer")
    assert key != Run(shout, (Run(shout, ("a",)),)).key


def test_results_are_bounded_and_a_damaged_one_is_dropped(home, monkeypatch):
    monkeypatch.setattr(results_module, "DISK_BYTES", 2500)
    results, runs = Results(home), [Run(shout, (n,)) for n in range(4)]
    for age, run in enumerate(runs):
        results.save(run, "x" * 1000)
        os.utime(results.path(run), (age, age))
    assert [results.on_disk(run) for run in runs] == [False, False, True, True]
    results.path(runs[3]).write_bytes(b"junk")
    assert results.get(runs[3]) is None
    assert not results.on_disk(runs[3])


def test_results_leave_memory_sooner_once_no_page_uses_them(home, monkeypatch):
    monkeypatch.setattr(results_module, "MEMORY_BYTES", 300)
    monkeypatch.setattr(results_module, "IDLE_BYTES", 200)
    results, runs = Results(home), [Run(shout, (n,)) for n in range(4)]
    for run in runs:
        results.remember(run, "kept", 100)
    assert [results.get(run) for run in runs] == [None, "kept", "kept", "kept"]
    results.get(runs[1])
    monkeypatch.setattr(results_module, "IDLE_SECONDS", -1)
    results.trim()
    assert [results.get(run) for run in runs] == [None, "kept", None, "kept"]
