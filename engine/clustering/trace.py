"""The record of a clustering run."""

from dataclasses import dataclass, field, replace

import numpy as np

from engine.display import brief
from engine.kernel import Array

LABEL_BUDGET = 20_000_000


@dataclass(frozen=True)
class Move:
    """One proposal and its Metropolis test: it is taken if draw < probability."""

    point: int  # the point that changes cluster, or that a centre is moved onto
    source: int  # the cluster that it leaves, or whose centre is moved
    target: int  # the cluster that it joins, or that the centre lands in
    delta: float
    probability: float
    draw: float

    @property
    def accepted(self) -> bool:
        """Whether the move was taken."""
        return self.draw < self.probability


@dataclass(frozen=True)
class Step:
    """The state after one temperature, or after one k-means iteration."""

    cost: float
    centers: Array
    labels: Array | None
    temperature: float = 0.0
    uphill_proposed: int = 0
    uphill_accepted: int = 0
    costs: Array = field(default_factory=lambda: np.empty(0))  # evenly spaced within the step
    move: Move | None = None  # the last uphill move taken or, if none was, the last refused

    def __repr__(self) -> str:
        return brief(self)


@dataclass
class Trace:
    """A run as a list of `Step`s, of which `steps[0]` is the start."""

    steps: list[Step] = field(default_factory=list)
    stride: int = 1

    def __repr__(self) -> str:
        return brief(self)

    @property
    def thinned(self) -> bool:
        """Whether, to save memory, only every `stride`-th step has kept its labels."""
        return self.stride > 1

    def record(self, step: Step) -> None:
        """Add a step, and thin the labels if they have outgrown their budget."""
        assert step.labels is not None
        self.steps.append(step)
        if len(self.steps) // self.stride * len(step.labels) > LABEL_BUDGET:
            self.stride *= 2
        if self.thinned:
            self.steps = [
                replace(kept, labels=None) if index % self.stride else kept
                for index, kept in enumerate(self.steps)
            ]
