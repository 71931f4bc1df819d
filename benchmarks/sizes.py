"""The views that take a corpus, on three sizes of upload. The slowest come first."""

import sys
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import inputs
from benchmarks.memory import MemoryWatch
from benchmarks.stopwatch import seconds_to_open, use_control, warm_up
from benchmarks.table import print_table
from tests.browser.driving import PATIENCE_MS, Server, Visitor
from ui.corpora.content import KINDS

# The views that take each kind of upload.
TAKING = {
    "points": "annealing annealing-luck rand-index-judge rand-index-chance",
    "tagged": """tagging tagging-paths tagging-judge tagging-bias?look=sentence classifier-train
        classifier-workbench classifier-surface language-models-reach?look=both""",
    "pairs": "translation translation-quality translation-switches",
    "documents": """vectors vectors-directions vectors-documents vectors-counts?source=corpus
        topics topics-explore topics-step?look=model topics-count annealing
        language-models language-models-inside language-models-ngrams""",
}
PICTURE_OR_STOP = "[data-step], [class*=st-key-stop_] button"


class Wait(NamedTuple):
    blank: float  # seconds with no picture, and no progress bar with its Stop
    finished: float
    megabytes: float
    cell: str


def time_upload(visitor: Visitor, memory: MemoryWatch, kind: str, file: Path) -> Wait:
    visitor.open("corpus").choose("What is it?", KINDS[kind])
    started = time.perf_counter()
    visitor.upload_file(file)
    seconds = time.perf_counter() - started
    return Wait(0, seconds, memory.peak(started), f"{seconds:.1f}")


def time_view(visitor: Visitor, memory: MemoryWatch, view: str, token: str) -> Wait:
    setting = "data" if view.startswith(("annealing", "rand-index")) else "corpus"
    address, started = f"{view}{'&' if '?' in view else '?'}{setting}={token}", time.perf_counter()
    blank = seconds_to_open(visitor, address, PICTURE_OR_STOP)
    visitor.page.wait_for_function("document.querySelector('[data-step]')", timeout=PATIENCE_MS)
    first = time.perf_counter() - started
    assert not visitor.settle().page.locator(".notice.error").count(), view
    seconds, peak = time.perf_counter() - started, memory.peak(started)
    return Wait(blank, seconds, peak, f"{first:.1f} / {seconds:.1f} / {use_control(visitor, view)}")


def main(browser, home: str) -> None:
    found: dict[str, list[Wait]] = {}

    def note(name: str, wait: Wait) -> None:
        found.setdefault(name, []).append(wait)
        print(name, wait.cell, file=sys.stderr, flush=True)

    with Server(home) as server:
        visitor, memory = Visitor(browser, server), MemoryWatch(server.process.pid)
        warm_up(visitor)
        for scale in inputs.SCALES.values():
            for kind, views in TAKING.items():
                name, content = inputs.upload(kind, scale)
                (file := Path(home, name)).write_bytes(content)
                note(f"Uploading {kind}", time_upload(visitor, memory, kind, file))
                token = visitor.page.url.rpartition("=")[2]
                for view in views.split():
                    note(f"`/{view}`, {kind}", time_view(visitor, memory, view, token))
    rows = []
    for name, waits in sorted(found.items(), key=lambda item: -item[1][-1].finished):
        _, default, large = waits
        blank = max(wait.blank for wait in waits)
        rows.append(
            [
                name,
                *(wait.cell for wait in waits),
                f"{large.finished / default.finished:.1f}×",
                f"{blank:.1f}" if blank else "",
                f"{default.megabytes:,.0f} / {large.megabytes:,.0f}",
            ]
        )
    head = ["Growth", "Longest blank (s)", "Peak MB: default / ten times"]
    print_table(["View", *map(str.capitalize, inputs.SCALES), *head], rows)
