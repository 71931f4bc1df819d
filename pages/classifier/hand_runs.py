"""The settings of the two views on the small window scorer, and the bugs that can be planted in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from engine import InputError, neural
from engine.kernel import Array
from engine.neural.graph import Call
from engine.neural.scorer import WindowScorer
from engine.neural.session import BackwardRule
from engine.neural.sparse import Rows
from ui.settings import Settings, seed_setting, setting

MAX_WORDS = 5
RATE = 0.2
ACTIVATIONS = {"sigmoid": "Sigmoid", "tanh": "tanh", "relu": "ReLU"}


class Bug(NamedTuple):
    title: str
    symbol: str  # of the operation whose rule it replaces
    rule: BackwardRule
    clue: str


def wrong_slope(call: Call, gradient: Array, a: Array) -> Sequence[Any]:
    return (gradient * (1 - call.value),)


def mean_for_sum(call: Call, gradient: Array, a: Array, b: Array) -> Sequence[Any]:
    return gradient, gradient.mean(axis=0)


def first_use_only(call: Call, gradient: Array, table: Array, indices: Array) -> Sequence[Any]:
    rows, firsts = np.unique(indices, return_index=True)
    return (Rows(rows, gradient.reshape(-1, table.shape[1])[firsts], len(table)),)


BUGS = {
    "sigmoid": Bug(
        "σ′ = 1 − σ",
        "σ",
        wrong_slope,
        "U is right, and all below the sigmoid is wrong. It goes away with another activation.",
    ),
    "bias": Bug(
        "b's gradient is a mean, not a sum",
        "+",
        mean_for_sum,
        "Only b is wrong, by a factor of two. It goes away without the bias, and with "
        "no activation, where b cancels out of J.",
    ),
    "repeat": Bug(
        "A repeated word counts once",
        "lookup",
        first_use_only,
        "Only the words that occur twice are wrong. It goes away if the windows share no word.",
    ),
}


@dataclass(frozen=True)
class ScorerSettings(Settings):
    true: str = setting(
        "Museums in Paris are amazing", "True window", max_length=100, lab_wide=True
    )
    corrupt: str = setting(
        "Not all museums in Paris", "Corrupt window", max_length=100, lab_wide=True
    )
    seed: int = seed_setting()

    def scorer(self, activation: str, **more: Any) -> WindowScorer:
        windows = self.true.split(), self.corrupt.split()
        if max(map(len, windows)) > MAX_WORDS:
            raise InputError(
                f"A window has up to {MAX_WORDS} words here, with spaces between them."
            )
        return WindowScorer(*windows, activation, random_state=self.seed, **more)


@dataclass(frozen=True)
class HandSettings(ScorerSettings):
    activation: str = setting("sigmoid", "Activation f", choices=ACTIVATIONS, widget="switch")
    updates: int = setting(
        0, "Updates made before", low=0, high=20, help=f"Steps of SGD at a rate of {RATE}."
    )

    def trained(self) -> WindowScorer:
        scorer = self.scorer(self.activation)
        neural.Trainer(scorer.session, scorer.J, neural.SGD(RATE)).run(
            lambda step: scorer.feed, self.updates
        )
        return scorer


@dataclass(frozen=True)
class CheckSettings(ScorerSettings):
    bug: str = setting(
        "none",
        "Plant a bug",
        choices={
            "none": "None",
            **{name: bug.title for name, bug in BUGS.items()},
            "hidden": "A hidden one: find it",
        },
        clears=("parameter",),
    )
    activation: str = setting(
        "sigmoid", "Activation", choices=ACTIVATIONS | {"none": "None"}, widget="switch"
    )
    bias: bool = setting(True, "With the bias b")
    power: int = setting(-4, "ε, as a power of ten", low=-12, high=0)
    parameter: int = setting(-1, low=-1, high=1000, display_only=True)

    @property
    def planted(self) -> Bug | None:
        """The seed chooses the hidden one."""
        return (
            list(BUGS.values())[(self.seed + 2) % len(BUGS)]
            if self.bug == "hidden"
            else BUGS.get(self.bug)
        )

    def buggy(self) -> WindowScorer:
        rules = {self.planted.symbol: self.planted.rule} if self.planted else {}
        return self.scorer(self.activation, bias=self.bias, rules=rules)
