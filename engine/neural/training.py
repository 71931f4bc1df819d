"""The one training loop."""

import math
import warnings
from collections.abc import Callable, Collection
from dataclasses import KW_ONLY, dataclass, field
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from engine.display import brief
from engine.errors import InputError, check_count, check_number
from engine.kernel import Array
from engine.neural.graph import Node
from engine.neural.optimisers import LineSearch, Optimiser
from engine.neural.session import Feed, Session
from engine.neural.sparse import scaled, stored

# A run has blown up once its loss stays this many times its first. Clipped runs recover from more.
BLOWN_UP, BLOWN_UP_CLIPPED, BLOWN_STEPS = 20, 10_000, 10


@dataclass
class History:
    """The record of a training.

    `losses` has an entry for each step, and so has `norms`, the gradient's length, under a `clip`.
    `measures` has one for each of the `measured` steps. `ending` says why it stopped early, if it did.
    """

    losses: list[float] = field(default_factory=list)
    norms: list[float] = field(default_factory=list)  # of the gradient, if there is a `clip`
    measured: list[int] = field(default_factory=list)
    measures: list[dict[str, float]] = field(default_factory=list)
    ending: str = ""  # why it stopped early, as a sentence
    diverged: bool = False

    def __repr__(self) -> str:
        return brief(self)

    def curve(self, name: str) -> Array:
        """One measure, such as "validation", at each of the `measured` steps."""
        return np.array([measures[name] for measures in self.measures])


@dataclass(eq=False)
class Trainer:
    """Minimises `loss` over all variables but the `frozen` ones, which `session` holds.

    - `optimiser`: such as `SGD(0.1)`. `n_jobs`: threads for the matrix products.
    - `watched`: nodes whose values in the latest step are kept in `seen`.
    - `clip`: a longer gradient is scaled down to this length.
    - `halving`: halve the rate whenever the measure "validation" has not improved.
    - `patience`: stop after this many such measures in a row, and go back to the best weights.
    """

    session: Session
    loss: Node
    optimiser: Optimiser | LineSearch
    _: KW_ONLY
    frozen: Collection[Node] = ()
    watched: Collection[Node] = ()
    clip: float | None = None
    halving: bool = False
    patience: int | None = None
    n_jobs: int = 1

    def __post_init__(self) -> None:
        if not isinstance(self.optimiser, Optimiser | LineSearch):
            raise InputError(
                f"optimiser must be an object such as SGD(0.1), not {self.optimiser!r}."
            )
        if self.clip is not None and self.clip != math.inf:
            check_number("clip", self.clip)
        needed = self.session.needed((self.loss,))
        self.variables = [n for n in needed if n.kind == "variable" and n not in self.frozen]
        self.session.run(self.variables)  # raises if they are not initialised
        self.history, self._best, self._stalls = History(), math.inf, 0
        self.seen: dict[Node, Array] = {}
        self._kept: list[Array] = []  # the weights to fall back on

    @property
    def n_steps(self) -> int:
        """The steps taken so far, in all runs."""
        return len(self.history.losses)

    def run(
        self,
        feed_at: Callable[[int], Feed],
        until: int,
        *,
        measure: Callable[[], dict[str, float]] = dict,
        measure_every: int = 1,
        should_stop: Callable[[int], bool] = lambda done: False,
    ) -> History:
        """Take steps until there are `until` in all, each on the feed that `feed_at(step)` gives.

        `measure()` returns named numbers, which the history keeps every `measure_every` steps.
        `should_stop(steps done)` ends the run by returning True. A run that diverges returns to the
        weights of its last measure.
        """
        if not callable(feed_at):
            raise InputError("feed_at must be a function of the step, such as lambda step: feed.")
        check_count("until", until, minimum=0)
        check_count("measure_every", measure_every)

        def after_step() -> bool:
            done = self.n_steps
            if self._has_diverged():
                return True
            if done % measure_every == 0 or done == until:
                self._measure(measure)
            return should_stop(done) or bool(self.history.ending)

        with _threads().limit(limits=self.n_jobs, user_api="blas"):
            if not self.history.measured:
                self._measure(measure)
            if isinstance(self.optimiser, LineSearch):
                self._search(self.optimiser.method, feed_at(0), until, after_step)
            else:
                while self.n_steps < until and not self.history.ending:
                    self._step(self.optimiser, feed_at(self.n_steps))
                    if after_step():
                        break
        if self.history.diverged or self.patience:
            self._set(self._kept)
        return self.history

    def warn_if_diverged(self) -> None:
        """For a model's `fit`, whose caller may never look at the history."""
        if self.history.diverged:
            warnings.warn(self.history.ending, RuntimeWarning, stacklevel=3)

    def _step(self, optimiser: Optimiser, feed: Feed) -> None:
        trace = self.session.trace(self.loss, self.variables, feed, training=True)
        gradients = {
            node: trace.gradients[node] for node in self.variables if node in trace.gradients
        }
        self.history.losses.append(trace.values[self.loss].item())
        if not math.isfinite(self.history.losses[0]):
            raise InputError(
                "The loss is not a finite number even before training. Look for a log, a root or a division."
            )
        self.seen = {node: trace.values[node] for node in self.watched}
        scale = 1.0
        if self.clip is not None:
            norm = math.sqrt(sum(float(np.vdot(stored(g), stored(g))) for g in gradients.values()))
            self.history.norms.append(norm)
            scale = self.clip / norm if norm > self.clip else 1.0
        with np.errstate(all="ignore"):
            for node, gradient in gradients.items():
                value = self.session.values[node]
                optimiser.update(node, value, scaled(gradient, scale), self.n_steps)

    def _search(self, method: str, feed: Feed, until: int, after_step: Callable[[], bool]) -> None:
        from scipy.optimize import OptimizeResult, minimize  # it is slow to import

        values = [self.session.values[node] for node in self.variables]
        edges, stopped = np.cumsum([value.size for value in values])[:-1], False

        def evaluate(flat: Array) -> tuple[float, Array]:
            self._set(np.split(flat, edges))
            loss, gradients = self.session.gradients(self.loss, self.variables, feed)
            return loss.item(), np.concatenate([g.ravel() for g in gradients], dtype=float)

        def after_iteration(intermediate_result: OptimizeResult) -> None:
            nonlocal stopped
            self._set(np.split(intermediate_result.x, edges))
            self.history.losses.append(float(intermediate_result.fun))
            if stopped := after_step():
                raise StopIteration

        start = np.concatenate([value.ravel() for value in values], dtype=float)
        options = {"maxiter": until - self.n_steps}
        found = minimize(
            evaluate, start, jac=True, method=method, callback=after_iteration, options=options
        )
        if not stopped:
            self._set(np.split(found.x, edges))
            if self.n_steps < until:
                self.history.ending = (
                    f"It converged at step {self.n_steps}."
                    if found.success
                    else f"It stopped at step {self.n_steps}: no step that it tried lowered the loss."
                )

    def _measure(self, measure: Callable[[], dict[str, float]]) -> None:
        history, measures = self.history, measure() | {"rate": self.optimiser.rate}
        weights = [self.session.values[node] for node in self.variables]
        if not all(np.isfinite(each).all() for each in weights):
            return self._diverge("the weights are no longer finite")
        history.measured.append(self.n_steps)
        history.measures.append(measures)
        score = measures.get("validation", -math.inf)
        self._stalls = 0 if score <= self._best else self._stalls + 1
        self._best = min(self._best, score)
        if not (self._stalls and self.patience):
            self._kept = [each.copy() for each in weights]
        if self._stalls and self.halving:
            self.optimiser.rate /= 2
        if self._stalls and self._stalls == self.patience:
            history.ending = (
                f"It stopped early: the validation loss had not improved for {self._stalls} measures. "
                "The best weights were kept."
            )
        return None

    def _has_diverged(self) -> bool:
        first, last = self.history.losses[0], self.history.losses[-1]
        limit = BLOWN_UP if self.clip in (None, math.inf) else BLOWN_UP_CLIPPED
        if not math.isfinite(last):
            self._diverge("the loss is no longer a finite number")
        elif min(self.history.losses[-BLOWN_STEPS:]) > limit * max(abs(first), 1):
            self._diverge(f"the loss grew from {first:.3g} to {last:.3g}")
        return self.history.diverged

    def _diverge(self, symptom: str) -> None:
        self.history.diverged = True
        self.history.ending = (
            f"It diverged at step {self.n_steps:,}: {symptom}. Each step overshot by more than the "
            f"last, so try a learning rate below {self.optimiser.rate:g}."
        )

    def _set(self, values: list[Array]) -> None:
        for node, value in zip(self.variables, values, strict=False):
            self.session.values[node][...] = value.reshape(node.value.shape)


@cache
def _threads() -> ThreadpoolController:
    """Finding the BLAS libraries takes as long as many steps."""
    return ThreadpoolController()
