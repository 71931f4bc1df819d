"""`lexiscope --prepare`: open every view once with no browser, so that later nothing waits."""

import logging
import time
from collections.abc import Callable
from typing import Any

from streamlit.testing.v1 import AppTest

from engine import InputError
from ui.corpora import sources
from ui.jobs.board import SERVER, board
from ui.jobs.run import Run
from ui.lessons.files import Lesson, built_in
from ui.lessons.marking import pose
from ui.places import APP
from ui.routes import LABS, Lab

TREEBANK = "ewt"


def prepare() -> list[str]:
    """Returns what failed."""
    failures = []
    # It warns, for each view, that no server is running.
    logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True

    def attempt(name: str, action: Callable[..., object], *arguments: object) -> bool:
        started = time.monotonic()
        try:
            action(*arguments)
        except InputError as error:
            failures.append(f"{name}: {error}")
            return False
        print(f"{name} is ready ({time.monotonic() - started:.0f} s)", flush=True)
        return True

    try:
        has_treebank = attempt("The treebank", _computed, sources.find(TREEBANK).content())
        for lab in LABS:
            for view in lab.views:
                attempt(f"/{lab.address_of(view)}", open_view, lab, view, {})
                if lab.address == "tagging" and has_treebank:
                    name = f"/{lab.address_of(view)} on the treebank"
                    attempt(name, open_view, lab, view, {"corpus": TREEBANK})
        for name, lesson in built_in().items():
            attempt(f"The lesson {name}", _pose_all, lesson)
    finally:
        board().close()
    return failures


def open_view(lab: Lab, view: str, query: dict[str, str]) -> None:
    """The page itself knows which runs it needs, so it is rerun until it asks for no more."""
    app = AppTest.from_file(str(APP / "ui" / "main.py"), default_timeout=3600).run()
    app.switch_page(lab.script(view))
    app.query_params = dict(query)
    while True:
        app.run()
        if app.exception:
            raise InputError(app.exception[0].message)
        jobs = list(app.session_state["visitor"].jobs.values())
        for job in jobs:
            job.ended.wait()
            if job.error:
                raise InputError(job.error)
        if not app.get("progress"):
            return


def _pose_all(lesson: Lesson) -> None:
    for step in lesson.steps:
        pose(step, 0, _computed)


def _computed(run: Run[Any]) -> Any:
    if not run.cheap and not board().results.on_disk(run):
        job = board().request(run, SERVER)
        job.ended.wait()
        if job.error:
            raise InputError(job.error)
    return board().finished(run)
