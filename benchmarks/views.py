"""Each view's first picture, main control and player, in a real browser. The worst come first."""

import statistics
import sys
import time
from typing import NamedTuple

from benchmarks import inputs
from benchmarks.memory import MemoryWatch
from benchmarks.table import print_table
from tests.browser.driving import PATIENCE_MS, Server, Visitor
from ui.corpora.content import KINDS
from ui.routes import LABS

OPEN_SECONDS, CONTROL_MS, STEP_MS = 1.5, 300, 80
# The others play a few steps a second on purpose, to be read.
ANIMATED = [
    "annealing",
    "annealing-ball",
    "annealing-crowd",
    "annealing-luck",
    "annealing-drawing",
    "rand-index-judge",
    "rand-index-chance",
]
TEXT = "the people of the house"
# Each view's main control, and two values for it. A slider's value is a place on its track.
CONTROLS = {
    "annealing": ("Cooling rate", 0.6, 0.7),
    "annealing-ball": ("Starting T", 0.5, 0.7),
    "annealing-crowd": ("Starting T", 0.5, 0.7),
    "annealing-luck": ("Cooling rate", 0.3, 0.2),
    "annealing-drawing": ("Seed", "1", "2"),
    "vectors": ("Word", "water", "money"),
    "vectors-counts": ("Weights", "PPMI", "TF-IDF"),
    "vectors-update": ("Text", TEXT, "a b c d e f g h"),
    "vectors-directions": ("From", "water", "money"),
    "vectors-documents": ("Type a text, or click a document", TEXT, "water and money"),
    "tagging": ("Sentence", TEXT, "water and money for the people"),
    "tagging-paths": ("Sentence", TEXT, "water and money for the people"),
    "tagging-textbook": ("Sentence", "1 2 3 2", "3 3 1 1 2"),
    "tagging-bias": ("Rib in training, %", 0.2, 0.4),
    "tagging-judge": ("Show", "Confusions", "Weights"),
    "topics": ("Relevance λ", 0.1, 0.9),
    "topics-story": ("β", "0.3", "0.05"),
    "topics-step": ("Sweeps before this one", 0.3, 0.6),
    "topics-explore": ("Show", "Documents", "A word"),
    "topics-count": ("Show", "Which recur?", "How many?"),
    "rand-index": ("Pairs to show", "FP", "FN"),
    "rand-index-judge": ("Pairs to show", "FP", "FN"),
    "rand-index-chance": ("Seed", "1", "2"),
    "graphs": ("Feed", "x = [1, 2]\n", "x = [3, 1]\n"),
    "classifier": ("f", "tanh", "ReLU"),
    "classifier-train": ("Sentence", TEXT, "water and money for the people"),
    "classifier-workbench": ("Show", "Saturation", "Rates"),
    "classifier-surface": ("Learning rate", 0.3, 0.05),
    "classifier-check": ("Activation", "tanh", "ReLU"),
    "language-models": ("Temperature", 0.5, 0.1),
    "language-models-ngrams": ("Sentence", TEXT, "water and money"),
    "language-models-hello": ("Word", "apple", "little"),
    "language-models-inside": ("Text", TEXT, "water and money for the people"),
    "language-models-reach": ("Scale of W", 0.4, 0.6),
    "translation": ("Beam", 0.25, 0.75),
    "translation-switches": ("Quality", "chrF", "BLEU"),
    "translation-quality": ("Beam", 0.25, 0.5),
}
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

# The milliseconds from each step to the paint that follows it.
STEP_TIMES = """async () => {
  const scrub = document.querySelector(".scrub"), times = [];
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  for (let i = 0; i < 30 && scrub.max > 0; i++) {
    await painted();
    const start = performance.now();
    scrub.value = Math.round((i * Math.max(scrub.max / 30, 1)) % scrub.max);
    scrub.dispatchEvent(new Event("input"));
    await painted();
    times.push(performance.now() - start);
  }
  return times;
}"""
FRAME_RATE = """() => new Promise((done) => {
  const stage = document.querySelector(".stage"), start = performance.now();
  let frames = 0;
  new MutationObserver(() => frames++).observe(stage, { attributeFilter: ["data-step"] });
  stage.querySelector(".speed").value = 4;
  stage.querySelector(".scrub").value = 0;
  stage.querySelector(".scrub").dispatchEvent(new Event("input"));
  stage.querySelector(".play").click();
  const timer = setInterval(() => {
    if (stage.querySelector(".play").ariaLabel === "Play" || performance.now() - start > 2000) {
      clearInterval(timer);
      stage.querySelector(".back").click();
      done((1000 * frames) / (performance.now() - start));
    }
  }, 20);
})"""
# From the next key or click until the stage has painted, or until a progress bar says that it trains.
AWAIT_ANSWER = """() => { window.answered = new Promise((done) => {
  let start;
  const begin = () => (start = performance.now());
  for (const type of ["keydown", "pointerup"]) addEventListener(type, begin, true);
  const watch = new MutationObserver((changes) => {
    const trains = !!document.querySelector("[data-testid=stProgress]");
    if (!start || !(trains || changes.some((change) => change.attributeName))) return;
    watch.disconnect();
    requestAnimationFrame(() => setTimeout(() => done([performance.now() - start,
      trains || !!document.querySelector(".stage.stale")])));
  });
  watch.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-step"] });
}) }"""


class Answer(NamedTuple):
    milliseconds: float
    trains: bool

    def __str__(self) -> str:
        return f"{self.milliseconds:.0f}" + " (trains)" * self.trains


def seconds_to_open(visitor: Visitor, address: str, selector: str) -> float:
    started = time.perf_counter()
    visitor.page.goto(visitor.server.address + address, wait_until="commit")
    visitor.page.wait_for_function(f"document.querySelector('{selector}')", timeout=PATIENCE_MS)
    return time.perf_counter() - started


def use_control(visitor: Visitor, view: str) -> Answer:
    """The slower of two changes. One that starts training is not followed by another."""
    (label, *values), page, answers = CONTROLS[view], visitor.page, []
    for value in values:
        switch = page.get_by_role("radiogroup", name=label, exact=True)
        if isinstance(value, str) and not switch.count():
            visitor.field(label).fill(value)
        page.evaluate(AWAIT_ANSWER)
        if not isinstance(value, str):
            box = page.get_by_test_id("stSlider").filter(has_text=label).bounding_box()
            page.mouse.click(box["x"] + value * box["width"], box["y"] + box["height"] - 20)
        elif switch.count():
            switch.get_by_text(value, exact=True).click()
        else:
            visitor.field(label).press("Control+Enter" if "\n" in value else "Enter")
        found = page.evaluate(
            "Promise.race([answered, new Promise((done) => setTimeout(done, 60000))])"
        )
        assert found, f"{label} of /{view} changed nothing"
        answers.append(Answer(*found))
        if answers[-1].trains:
            return max(answers[:-1] or answers)
        visitor.settle()
    return max(answers)


def on_defaults(browser, home: str) -> None:
    rows = []
    with Server(home) as server:
        visitor, memory = Visitor(browser, server), MemoryWatch(server.process.pid)
        visitor.open(
            "vectors?corpus=sample-zh"
        )  # warm: the workers have started, and UMAP is loaded
        for view in (lab.address_of(view) for lab in LABS for view in lab.views):
            started = time.perf_counter()
            visitor.open(view)
            opening = seconds_to_open(visitor, view, "[data-step]")
            steps = visitor.settle().page.evaluate(STEP_TIMES) or [0]
            rate = visitor.page.evaluate(FRAME_RATE) if view in ANIMATED else None
            answer = use_control(visitor, view)
            badness = max(
                opening / OPEN_SECONDS,
                answer.milliseconds / (1000 if answer.trains else CONTROL_MS),
                max(steps) / STEP_MS,
            )
            step = f"{statistics.median(steps):.0f} / {max(steps):.0f}" if any(steps) else ""
            cells = [f"{opening:.1f}", str(answer), step, f"{rate:.0f}" if rate else ""]
            rows.append((badness, [f"`/{view}`", *cells, f"{memory.peak(started):,.0f}"]))
    head = [
        "View",
        "Opens (s)",
        "Control (ms)",
        "Step: median / worst (ms)",
        "Frames a second",
        "Peak MB",
    ]
    print_table(head, [row for _, row in sorted(rows, reverse=True)])


def on_three_sizes(browser, home: str) -> None:
    found: dict[str, list[tuple[float, float, str]]] = {}
    with Server(home) as server:
        visitor, memory = Visitor(browser, server), MemoryWatch(server.process.pid)
        visitor.open("vectors?corpus=sample-zh")
        for scale in inputs.SCALES.values():
            for kind, addresses in TAKING.items():
                file = inputs.upload(kind, scale)
                visitor.open("corpus").choose("What is it?", KINDS[kind])
                started = time.perf_counter()
                token = visitor.upload(*file).page.url.rpartition("=")[2]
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
