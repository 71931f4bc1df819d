"""Every choice of the window classifier as a setting, and one run of it on a split corpus."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine import Progress
from engine.embeddings.neighbours import WordVectors
from engine.kernel import Array
from engine.neural import AdaGrad, History
from engine.neural.operations import ACTIVATIONS
from engine.tagging import WindowClassifier
from engine.tagging.base import Sentences
from pages.classifier.hand_runs import ACTIVATIONS as ACTIVATION_NAMES
from pages.classifier.hand_runs import HandSettings
from pages.tagging.judge_runs import Split, split_corpus
from ui.corpora import sources
from ui.corpora.content import Content
from ui.jobs.run import Run
from ui.jobs.worker import Reporter
from ui.settings import Settings, seed_setting, setting

SUM_EDGES = np.linspace(-8, 8, 65)
FULL_BATCH_SENTENCES = 3_000
# Each with the engine's optimiser, its batch size, and a usual rate where the engine's does not suit.
OPTIMISERS: dict[str, tuple[str, str, int | None, float | None]] = {
    "sgd": ("SGD, one word", "sgd", 1, 0.01),
    "minibatch": ("Mini-batch", "sgd", 64, None),
    "full": ("Full batch", "sgd", None, 1.0),
    "momentum": ("Momentum", "momentum", 64, None),
    "adagrad": ("AdaGrad", "adagrad", 64, None),
    "l-bfgs": ("L-BFGS", "l-bfgs", None, None),
    "cg": ("Conjugate gradients", "cg", None, None),
}
_PENALTIES = {value: f"{value:g}" for value in (0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03)}


@dataclass(frozen=True)
class NetworkSettings(Settings):
    hidden: str = setting(
        "64",
        "Hidden layers",
        choices={
            "none": "None",
            "8": "8",
            "64": "64",
            "256": "256",
            "64 64": "64, 64",
            "64 64 64 64": "64, 64, 64, 64",
        },
    )
    loss: str = setting(
        "softmax",
        "Loss",
        choices={
            "softmax": "Softmax cross-entropy",
            "logistic": "Logistic, for each tag",
            "margin": "Max-margin",
        },
    )
    activation: str = setting("tanh", "Activation", choices=ACTIVATION_NAMES)
    initialisation: str = setting(
        "glorot",
        "Initialisation",
        choices={"glorot": "±√(6 / fans)", "zeros": "Zeros", "large": "20 times too large"},
    )
    optimiser: str = setting(
        "adagrad", "Optimiser", choices={name: own[0] for name, own in OPTIMISERS.items()}
    )
    rate: float = setting(
        0.0,
        "Learning rate",
        choices={0.0: "The optimiser's usual"}
        | {r: f"{r:g}" for r in (0.001, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 30.0)},
    )
    halving: bool = setting(False, "Halve the rate when validation stalls")
    early: bool = setting(False, "Stop early")
    l1: float = setting(0.0, "L1", choices=_PENALTIES)
    l2: float = setting(0.0, "L2", choices=_PENALTIES)
    dropout: float = setting(0.0, "Dropout", low=0, high=0.8, step=0.1)
    window: int = setting(2, "Words to each side", low=0, high=4)
    spelling: bool = setting(True, "Read the word's spelling too")
    epochs: int = setting(0, "Epochs", low=1, high=100)
    sentences: int = setting(
        0,
        "Training sentences",
        choices={0: "All", **{n: f"{n:,}" for n in (30, 100, 300, 1000, 3000)}},
    )
    seed: int = seed_setting()

    def classifier(
        self, n_sentences: int, vectors: WordVectors | None = None, retrain: bool = True
    ) -> WindowClassifier:
        _, optimiser, batch_size, rate = OPTIMISERS[self.optimiser]
        return WindowClassifier(
            window=self.window,
            hidden=[] if self.hidden == "none" else [*map(int, self.hidden.split())],
            activation=self.activation,
            initialisation=self.initialisation,
            loss=self.loss,
            spelling=self.spelling,
            vectors=vectors,
            retrain=retrain,
            optimiser=optimiser,
            learning_rate=self.rate or rate,
            batch_size=batch_size,
            epochs=self.epochs or (20 if n_sentences <= 1000 else 5),
            l1=self.l1,
            l2=self.l2,
            dropout=self.dropout,
            halving=self.halving,
            patience=3 if self.early else None,
            random_state=self.seed,
        )

    def split(self, content: Content) -> Split:
        """A full batch holds every window's vectors at once, so it takes a bounded number."""
        split, whole = split_corpus(content, self.seed), OPTIMISERS[self.optimiser][2] is None
        size = self.sentences or (FULL_BATCH_SENTENCES if whole else None)
        return replace(split, training=(split.training[0][:size], split.training[1][:size]))


NETWORK_CONTROLS = tuple(name for name in NetworkSettings.specs() if name != "step")


@dataclass(frozen=True)
class Outcome:
    """What the workbench keeps of a run. The last three are empty until it has finished."""

    history: History
    steps_per_epoch: int
    epochs: int
    n_sentences: int
    n_parameters: int
    finished: bool = False
    sums: Array | None = None  # the share of the first hidden layer's sums in each bin of SUM_EDGES
    flat: float = (
        np.nan
    )  # the share of them at which the activation's slope is under a tenth of its largest
    rates: Array | None = None  # AdaGrad's: a row (count, rate) for each word


def outcome_of(model: WindowClassifier, n_sentences: int) -> Outcome:
    size = sum(node.value.size for node in model.trainer_.variables)
    return Outcome(model.history_, model.steps_per_epoch_, model.epochs, n_sentences, size)


def try_network(reporter: Reporter, content: Content, settings: NetworkSettings) -> Outcome:
    split = settings.split(content)
    model = settings.classifier(size := len(split.training[0]))

    def watch(progress: Progress) -> None:
        reporter(progress)
        reporter.snapshot(lambda: outcome_of(model, size))

    model.fit(*split.training, validation=split.test, callback=watch)
    outcome, optimiser = replace(outcome_of(model, size), finished=True), model.trainer_.optimiser
    if model.network_.sums:
        sums = model.values(model.network_.sums[0], Sentences.of(split.training[0][:300]))
        counts = np.histogram(np.clip(sums, SUM_EDGES[0], SUM_EDGES[-1]), SUM_EDGES)[0]
        flat = (
            activation_curve(settings.activation, sums)[1]
            < activation_curve(settings.activation, SUM_EDGES)[1].max() / 10
        )
        outcome = replace(outcome, sums=counts / sums.size, flat=float(flat.mean()))
    if isinstance(optimiser, AdaGrad):
        rates = np.column_stack(
            [model.inputs_.counts, np.median(optimiser.rates(model.network_.vectors), axis=1)]
        )
        outcome = replace(outcome, rates=rates[(rates[:, 0] > 0) & np.isfinite(rates[:, 1])])
    return outcome


def activation_curve(name: str, sums: Array) -> tuple[Array, Array]:
    """The activation and its derivative, by the rules that train."""
    values = ACTIVATIONS[name].forward(None, sums)
    return values, np.asarray(ACTIVATIONS[name].slope(0, values, sums), float)


def trial(source: sources.Source, settings: NetworkSettings) -> Run[Outcome]:
    return Run(try_network, (source.content(), settings.part(NetworkSettings)))


def compile_kernels(reporter: Reporter) -> None:
    """Those that the pages call themselves."""
    HandSettings(updates=1).trained()


def default_runs() -> list[Run[Any]]:
    return [Run(compile_kernels, late=True)]
