"""Timing in a real browser: how soon a view opens, and how soon its main control answers."""

import time
from typing import NamedTuple

from tests.browser.driving import PATIENCE_MS, Visitor

TEXT = "the people of the house"
# Each view's main control, and two values for it. A float is a place on a slider's track, and an
# int a place in a menu.
CONTROLS = {
    "annealing": ("Cooling rate", 0.6, 0.7),
    "annealing-ball": ("Starting T", 0.5, 0.7),
    "annealing-crowd": ("Starting T", 0.5, 0.7),
    "annealing-luck": ("Cooling rate", 0.3, 0.2),
    "annealing-drawing": ("Seed", "1", "2"),
    "vectors": ("Word", "water", "money"),
    "vectors-counts": ("Weights", "PPMI", "TF-IDF"),
    "vectors-counts?source=corpus": ("Word", "water", "money"),
    "vectors-update": ("Text", TEXT, "a b c d e f g h"),
    "vectors-directions": ("From", "the", "money"),
    "vectors-documents": ("Type a text, or click a document", TEXT, "water and money"),
    "tagging": ("Sentence", TEXT, "water and money for the people"),
    "tagging-paths": ("Sentence", TEXT, "water and money for the people"),
    "tagging-textbook": ("Sentence", "1 2 3 2", "3 3 1 1 2"),
    "tagging-bias": ("Rib in training, %", 0.2, 0.4),
    "tagging-bias?look=sentence": ("Sentence", TEXT, "water and money for the people"),
    "tagging-judge": ("Show", "Confusions", "Weights"),
    "topics": ("Relevance λ", 0.1, 0.9),
    "topics-story": ("β", "0.3", "0.05"),
    "topics-step": ("Sweeps before this one", 0.3, 0.6),
    "topics-step?look=model": ("Document", "2", "3"),
    "topics-explore": ("Show", "Documents", "A word"),
    "topics-count": ("Show", "Which recur?", "How many?"),
    "rand-index": ("Pairs to show", "FP", "FN"),
    "rand-index-judge": ("Pairs to show", "FP", "FN"),
    "rand-index-chance": ("Seed", "1", "2"),
    "graphs": ("Feed", "x = [1, 2]\n", "x = [3, 1]\n"),
    "classifier": ("Activation f", "tanh", "ReLU"),
    "classifier-train": ("Sentence", TEXT, "water and money for the people"),
    "classifier-workbench": ("Show", "Saturation", "Rates"),
    "classifier-surface": ("Learning rate", 0.3, 0.05),
    "classifier-check": ("Activation", "tanh", "ReLU"),
    "language-models": ("Temperature", 0.5, 0.1),
    "language-models-ngrams": ("Sentence", TEXT, "water and money"),
    "language-models-hello": ("Word", "apple", "little"),
    "language-models-inside": ("Text", TEXT, "water and money for the people"),
    "language-models-reach": ("Scale of W", 0.4, 0.6),
    "language-models-reach?look=both": ("Held-out sentence", 1, 2),
    "translation": ("Beam", 0.25, 0.75),
    "translation-switches": ("Quality", "chrF", "BLEU"),
    "translation-quality": ("Training steps", 0.1, 0.2),
}
# From the next key or click until the stage has painted, or until a progress bar says that it trains.
AWAIT_ANSWER = """() => { window.answered = new Promise((done) => {
  let start;
  const begin = () => (start = performance.now());
  for (const type of ["keydown", "pointerup"]) addEventListener(type, begin, true);
  const watch = new MutationObserver((changes) => {
    const trains = () => !!document.querySelector("[data-testid=stProgress]");
    if (!start || !(trains() || changes.some((change) => change.attributeName))) return;
    watch.disconnect();
    requestAnimationFrame(() => setTimeout(() => done([performance.now() - start, trains()])));
  });
  watch.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-step"] });
}) }"""


class Answer(NamedTuple):
    milliseconds: float
    trains: bool

    def __str__(self) -> str:
        return f"{self.milliseconds:.0f}" + " (trains)" * self.trains


def warm_up(visitor: Visitor) -> None:
    """Afterwards the workers have started, and UMAP is loaded."""
    visitor.open("vectors?corpus=sample-zh")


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
        elif isinstance(value, int):
            visitor.field(label).click()
        page.evaluate(AWAIT_ANSWER)
        if isinstance(value, int):
            page.get_by_role("listbox").get_by_role("option").nth(value).click()
        elif isinstance(value, float):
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
        assert not visitor.settle().page.locator(".notice.error").count(), view
    return max(answers)
