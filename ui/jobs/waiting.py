"""How a page waits for a run: with progress, the latest snapshot and Stop."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from engine import InputError
from ui.jobs.board import Job, board
from ui.jobs.run import Run, Unfinished

T = TypeVar("T")
PATIENCE_SECONDS = 0.15  # a job that ends this soon shows no progress bar
POLL_SECONDS = 0.4
GRACE_SECONDS = 8  # after a page is closed: a refresh finds its jobs still running


@dataclass
class _Visitor:
    """All are by the key of a run, and last only while the open page asks for that run."""

    name: str = field(default_factory=lambda: secrets.token_hex(8))
    asked: set[str] = field(default_factory=set)
    jobs: dict[str, Job] = field(default_factory=dict)
    snapshots: dict[str, tuple[int, Any]] = field(default_factory=dict)
    stopped: set[str] = field(default_factory=set)
    connected: bool = False

    def leave(self) -> None:
        def withdraw() -> None:
            if not self.connected:
                self.jobs = {}
                board().withdraw(self.name)

        self.connected = False
        timer = threading.Timer(GRACE_SECONDS, withdraw)
        timer.daemon = True
        timer.start()

    def stop(self, key: str) -> None:
        self.stopped.add(key)
        self.jobs.pop(key, None)

    def resume(self, run: Run[Any]) -> None:
        snapshot = self.snapshots[run.key][1]
        board().results.save(run.checkpoint, snapshot)
        self.restart(run.key)
        self.snapshots[run.key] = (0, snapshot)

    def restart(self, key: str) -> None:
        self.stopped.discard(key)
        self.jobs.pop(key, None)
        self.snapshots.pop(key, None)


def _visitor() -> _Visitor:
    return st.session_state.setdefault("visitor", _Visitor())


@st.cache_resource(scope="session", on_release=_Visitor.leave, show_spinner=False)
def _connected_visitor() -> _Visitor:
    """Streamlit releases this when the browser disconnects."""
    _visitor().connected = True
    return _visitor()


@contextmanager
def wanted_by_this_page() -> Iterator[None]:
    """After the page has run, withdraw from each job that it did not ask for."""
    visitor = _visitor()
    _connected_visitor()
    visitor.asked.clear()
    yield
    for key in {*visitor.jobs, *visitor.snapshots, *visitor.stopped} - visitor.asked:
        visitor.restart(key)
    board().withdraw(visitor.name, keep=visitor.jobs.values())


def is_waiting() -> bool:
    visitor = _visitor()
    return any(not job.ended.is_set() for key, job in visitor.jobs.items() if key in visitor.asked)


def finished(run: Run[T]) -> T:
    """Never a snapshot. Raises `Unfinished` while the run goes on, and `InputError` if it failed."""
    if run.key not in _visitor().asked:  # its progress is shown once
        result(run)
    if (found := board().results.get(run)) is None:
        raise Unfinished
    return found


def result(run: Run[T], activity: str = "") -> T | None:
    """The result, or the latest snapshot, or None. Raises `InputError` if the run failed.

    `activity` is shown until the run reports for itself.
    """
    visitor = _visitor()
    visitor.asked.add(run.key)
    if run.key in visitor.stopped:
        snapshot, key = visitor.snapshots.get(run.key, (0, None))[1], f"again_{run.key}"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html("Stopped before the end.")
            if run.resumes and snapshot is not None:
                st.button("Continue", key=key, on_click=visitor.resume, args=[run])
            else:
                st.button("Run again", key=key, on_click=visitor.restart, args=[run.key])
        return snapshot

    found = board().results.get(run)
    if found is not None:
        visitor.restart(run.key)
        return found
    if run.cheap and not board().is_pending(run):
        if any(result(need) is None for need in run.needs):
            return None
        with st.spinner("Computing"):
            return board().inline(run)

    job = visitor.jobs.get(run.key)
    if job is None or (job.ended.is_set() and not job.error):
        job = visitor.jobs[run.key] = board().request(run, visitor.name)
    if job.ended.wait(PATIENCE_SECONDS):
        if not job.error:
            return board().results.get(run)
        if job.worth_retrying:
            st.button("Run again", key=f"again_{run.key}", on_click=visitor.restart, args=[run.key])
        raise InputError(job.error)

    seen, snapshot = visitor.snapshots.get(run.key, (0, None))
    if (offered := job.progress()[2]) > seen:
        seen, snapshot = offered, job.channel.read("snapshot") or snapshot
        visitor.snapshots[run.key] = (seen, snapshot)
    with st.container(horizontal=True, vertical_alignment="center"):
        _progress_bar(job, seen, activity)
        st.button("Stop", key=f"stop_{run.key}", on_click=visitor.stop, args=[run.key])
    return snapshot


@st.fragment(run_every=POLL_SECONDS)
def _progress_bar(job: Job, snapshots_seen: int, activity: str) -> None:
    stage, share, snapshots = job.progress()
    if job.ended.is_set() or snapshots > snapshots_seen:
        st.rerun()
    stage = activity if activity and not job.started else stage
    st.progress(min(share, 1.0), f"{stage}: {share:.0%}" if share else f"{stage}…")
