"""A lattice as the settings ask to see it: which table, and in which kind of numbers."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine.kernel import Array
from engine.tagging.base import Tagger
from engine.tagging.lattice import log
from engine.tagging.loglinear import LogLinearTagger
from pages.tagging.runs import LatticeSettings
from ui import markup
from ui.markup import fixed


class Reading:
    """One model's lattice. `table` is always in logs."""

    def __init__(
        self, name: str, model: Tagger, words: Sequence[str], settings: LatticeSettings
    ) -> None:
        self.name = name
        self.model = model
        self.lattice = model.lattice(words)
        self.quantity, self.logs = settings.quantity, settings.logs
        table = getattr(self.lattice, self.quantity)
        self.table: Array = log(table) if self.quantity == "marginals" else table
        self.times = "+" if self.logs else "×"

    def written(self, log_value: float, brief: bool = False) -> str:
        if self.logs:
            return fixed(log_value, 1 if brief else 2)
        if self.quantity == "marginals":
            return fixed(np.exp(log_value), 2 if brief else 3)
        return markup.exponential(log_value, 2 if brief else 4)

    def terms(self, t: int, tag: int) -> tuple[Array, Array]:
        """For each tag of the neighbouring column: its value, and the step between it and this cell."""
        if self.quantity == "backward":
            return self.table[t + 1], self.lattice.step_scores(t + 1)[tag]
        earlier = self.lattice.forward if self.quantity == "marginals" else self.table
        return earlier[t - 1], self.moves(t, tag)[:-1]

    def moves(self, t: int, tag: int) -> Array:
        """By previous tag, with the start last."""
        paid = 0 if self.lattice.local_log_z is None else self.lattice.local_log_z[t]
        return self.lattice.transitions[:, tag] - paid

    def is_first(self, t: int) -> bool:
        return t == (len(self.table) - 1 if self.quantity == "backward" else 0)

    def sources(self, t: int, tag: int, least_share: float) -> list[int]:
        """The neighbouring tags from which this cell gets its value, or much of it."""
        if self.is_first(t) or self.table[t, tag] == -np.inf:
            return []
        if self.quantity == "viterbi":
            return [int(self.lattice.back_pointers[t, tag])]
        totals = np.add(*self.terms(t, tag))
        shares = np.exp(totals - np.logaddexp.reduce(totals))
        shares *= self.lattice.marginals[t, tag] if self.quantity == "marginals" else 1
        return np.flatnonzero(shares >= least_share).tolist()

    @cached_property
    def two_best(self) -> list[list[str]]:
        return self.lattice.best_paths(2)

    @cached_property
    def fired(self) -> list[dict[str, Array]]:
        return (
            self.model.fired(self.lattice.words) if isinstance(self.model, LogLinearTagger) else []
        )
