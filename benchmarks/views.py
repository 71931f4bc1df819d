"""Each view's first picture, main control and player, in a real browser. The worst come first."""

import statistics
import time

from benchmarks.memory import MemoryWatch
from benchmarks.stopwatch import seconds_to_open, use_control, warm_up
from benchmarks.table import print_table
from tests.browser.driving import Server, Visitor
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


def main(browser, home: str) -> None:
    rows = []
    with Server(home) as server:
        visitor, memory = Visitor(browser, server), MemoryWatch(server.process.pid)
        warm_up(visitor)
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
