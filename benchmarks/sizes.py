"""The views that take a corpus, on three sizes of upload. The slowest come first."""

import sys
import time
from pathlib import Path

from benchmarks import inputs
from benchmarks.memory import MemoryWatch
from benchmarks.stopwatch import seconds_to_open, use_control, warm_up
from benchmarks.table import print_table
from tests.browser.driving import Server, Visitor
from ui.corpora.content import KINDS

# The views that take each kind of upload, as addresses that end where its id goes.
TAKING = {
    "points": [
        "annealing?data=",
        "annealing-luck?data=",
        "rand-index-judge?data=",
        "rand-index-chance?data=",
    ],
    "tagged": [
        f"{view}?corpus="
        for view in (
            "tagging",
            "tagging-paths",
            "tagging-judge",
            "classifier-train",
            "classifier-workbench",
            "classifier-surface",
        )
    ],
    "pairs": [f"translation{view}?corpus=" for view in ("", "-quality", "-switches")],
    "documents": [
        *(f"vectors{view}?corpus=" for view in ("", "-directions", "-documents")),
        "vectors-counts?source=corpus&corpus=",
        *(f"topics{view}?corpus=" for view in ("", "-explore", "-count")),
        *(f"language-models{view}?corpus=" for view in ("", "-inside", "-ngrams")),
    ],
}


def main(browser, home: str) -> None:
    found: dict[str, list[tuple[float, float, str]]] = {}
    with Server(home) as server:
        visitor, memory = Visitor(browser, server), MemoryWatch(server.process.pid)
        warm_up(visitor)
        for scale in inputs.SCALES.values():
            for kind, addresses in TAKING.items():
                name, content = inputs.upload(kind, scale)
                (file := Path(home, name)).write_bytes(content)
                visitor.open("corpus").choose("What is it?", KINDS[kind])
                started = time.perf_counter()
                token = visitor.upload_file(file).page.url.rpartition("=")[2]
                seconds, peak = time.perf_counter() - started, memory.peak(started)
                found.setdefault(f"Uploading {kind}", []).append(
                    (seconds, peak, f"{seconds:.1f} s")
                )
                for address in addresses:
                    view, started = address.partition("?")[0], time.perf_counter()
                    first = seconds_to_open(visitor, address + token, "[data-step]")
                    assert not visitor.settle().page.locator(".notice.error").count(), view
                    seconds, peak = time.perf_counter() - started, memory.peak(started)
                    cell = f"{first:.1f} s / {seconds:.1f} s / {use_control(visitor, view)}"
                    found.setdefault(f"`/{view}`", []).append((seconds, peak, cell))
                    print(scale, view, cell, f"{peak:.0f} MB", file=sys.stderr, flush=True)
    rows = [
        (
            large[0],
            [
                name,
                small[2],
                default[2],
                large[2],
                f"{large[0] / default[0]:.1f}×",
                f"{default[1]:,.0f} / {large[1]:,.0f}",
            ],
        )
        for name, (small, default, large) in found.items()
    ]
    head = ["First picture / finished / control (ms)", *map(str.capitalize, inputs.SCALES)]
    print_table(
        [*head, "Growth", "Peak MB: default / ten times"],
        [row for _, row in sorted(rows, reverse=True)],
    )
