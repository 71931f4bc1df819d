"""`lexiscope --prepare`: open every view once with no browser, so that later nothing waits."""

import logging
import time

from streamlit.testing.v1 import AppTest

from engine import InputError
from ui.corpora import sources
from ui.jobs.board import SERVER, board
from ui.places import APP
from ui.routes import LABS, Lab

TREEBANK = "ewt"


def prepare() -> list[str]:
    """Returns what failed."""
    failures = []
    # It warns, for each view, that no server is running.
    logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True
    try:
        treebank = board().request(sources.find(TREEBANK).content(), SERVER)
        treebank.ended.wait()
        failures += [f"The treebank: {treebank.error}"] * bool(treebank.error)
        for lab in LABS:
            for view in lab.views:
                for query in [dict[str, str]()] + [{"corpus": TREEBANK}] * (
                    lab.address == "tagging" and not treebank.error
                ):
                    name, started = (
                        " ".join([f"/{lab.address_of(view)}", *query.values()]),
                        time.monotonic(),
                    )
                    try:
                        open_view(lab, view, query)
                        print(f"{name} is ready ({time.monotonic() - started:.0f} s)", flush=True)
                    except InputError as error:
                        failures.append(f"{name}: {error}")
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
