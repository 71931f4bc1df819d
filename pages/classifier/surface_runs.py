"""A logistic regression with two parameters, so that its whole loss surface can be drawn."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np

from engine import neural
from engine.kernel import Array
from engine.neural.optimisers import new_optimiser
from pages.tagging.runs import tagged_corpus
from ui.corpora import sources
from ui.corpora.content import Content
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, seed_setting, setting

N_STEPS, MAX_WORDS, LONGEST_WORD = 40, 5_000, 15
SLOPES, BIASES = np.linspace(-1.2, 1.6, 57), np.linspace(-7, 3, 51)
# The optimiser, its batch size, and its rate as a multiple of the chosen one.
METHODS = {
    "Full batch": ("sgd", None, 1),
    "Mini-batch of 16": ("sgd", 16, 1),
    "SGD, one word": ("sgd", 1, 1),
    "Momentum": ("momentum", None, 1),
    "AdaGrad": ("adagrad", None, 4),
    "L-BFGS": ("l-bfgs", None, 1),
    "Conjugate gradients": ("cg", None, 1),
}
FAMILIES = {
    "rules": ("Update rules", ["Full batch", "Momentum", "AdaGrad"]),
    "batches": ("Batch sizes", ["Full batch", "Mini-batch of 16", "SGD, one word"]),
    "searches": ("Line searches", ["Full batch", "L-BFGS", "Conjugate gradients"]),
}


@dataclass(frozen=True)
class SurfaceSettings(Settings):
    corpus: str = tagged_corpus()
    family: str = setting(
        "rules",
        "Compare",
        choices={name: title for name, (title, _) in FAMILIES.items()},
        widget="switch",
    )
    rate: float = setting(
        0.25, "Learning rate", low=0.01, high=2, step=0.01, help="AdaGrad gets four times this."
    )
    start: str = setting("1.2,1.5", pattern=r"-?\d(\.\d\d?)?,-?\d(\.\d\d?)?")
    seed: int = seed_setting()


@dataclass(frozen=True)
class Path:
    points: Array  # a row (w, b) for each step, from 0
    losses: Array  # on all the words
    ending: str


@dataclass(frozen=True)
class Surface:
    tag: str
    words: Array  # a row for each: its length, and whether it has the tag
    losses: Array  # by bias and slope
    paths: dict[str, Path]


def descend(reporter: Reporter, content: Content, settings: SurfaceSettings) -> Surface:
    """P(the word has the corpus's commonest tag) = σ(w × its length + b)."""
    generator = np.random.default_rng(settings.seed)
    tags = np.array([*chain(*content.data["tags"])])
    chosen = np.random.default_rng(0).permutation(len(tags))[:MAX_WORDS]
    tag = Counter(tags.tolist()).most_common(1)[0][0]
    lengths = np.minimum([*map(len, chain(*content.data["sentences"]))], LONGEST_WORD)
    words = np.column_stack([lengths, tags == tag])[chosen]
    kinds, counts = np.unique(words, axis=0, return_counts=True)

    graph, start = neural.Graph(), [*map(float, settings.start.split(","))]
    w, b = graph.variable("w", start[0]), graph.variable("b", start[1])
    length, label, share = (graph.placeholder(name) for name in ("length", "label", "share"))
    score = w * length + b
    each = (neural.softplus(score) - label * score) * share
    loss = neural.total(each)
    everything = {length: kinds[:, 0], label: kinds[:, 1], share: counts / counts.sum()}

    def path(name: str) -> Path:
        kind, size, multiple = METHODS[name]
        session = neural.Session(graph).initialise()

        def feed_at(step: int) -> dict[neural.Node, Array]:
            if size is None:
                return everything
            batch = words[generator.integers(0, len(words), size)]
            return {length: batch[:, 0], label: batch[:, 1], share: np.full(size, 1 / size)}

        def measure() -> dict[str, float]:
            values = map(float, session.run([w, b, loss], everything))
            return dict(zip(("w", "b", "loss"), values, strict=True))

        trainer = neural.Trainer(session, loss, new_optimiser(kind, multiple * settings.rate))
        history = trainer.run(feed_at, N_STEPS, measure=measure)
        return Path(
            np.column_stack([history.curve("w"), history.curve("b")]),
            history.curve("loss"),
            history.ending,
        )

    session = neural.Session(graph)
    # Broadcasting tries every pair.
    session.values = {w: SLOPES[None, :, None], b: BIASES[:, None, None]}
    return Surface(
        tag,
        words,
        session.run(each, everything).sum(axis=2),
        {name: path(name) for name in FAMILIES[settings.family][1]},
    )


def surface(source: sources.Source, settings: SurfaceSettings) -> Run[Surface]:
    return Run(descend, (source.content(), settings.for_run()))
