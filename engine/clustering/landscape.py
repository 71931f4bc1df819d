"""Annealing in one dimension: balls on a curve with several valleys."""

from typing import NamedTuple

import numpy as np

from engine.clustering.metropolis import acceptance
from engine.errors import InputError, check_count, check_number
from engine.kernel import Array, Seed, kernel, new_generator, new_stream, uniform

WIDTH = 10.0


class Walk(NamedTuple):
    """`positions` has a row for the start and for each temperature, and a column for each ball.

    The others describe the first ball's last move at each temperature.
    """

    positions: Array
    proposals: Array
    deltas: Array
    probabilities: Array
    draws: Array


@kernel
def height(x: float | Array) -> float | Array:
    """The cost at x, for 0 ≤ x ≤ 10: four valleys, of which the third is the deepest."""
    return 0.5 * (1 + np.cos(x * (0.8 * np.pi))) + 0.04 * (x - 6.4) ** 2


def boltzmann(temperature: float, n_bins: int) -> Array:
    """The share of exp(-height / T) in each of `n_bins` equal bins: where balls settle, given time."""
    heights = height((np.arange(40 * n_bins) + 0.5) * WIDTH / (40 * n_bins))
    above = heights - heights.min()
    weights = np.exp(-above / temperature) if temperature > 0 else 1.0 * (above == 0)
    return weights.reshape(n_bins, -1).sum(axis=1) / weights.sum()


def roll_balls(
    starts: Array,
    temperatures: Array,
    *,
    moves_per_temperature: int = 1,
    reach: float = 1.0,
    random_state: Seed = None,
) -> Walk:
    """Offer each ball random moves of up to `reach`, at each temperature in turn."""
    check_count("moves_per_temperature", moves_per_temperature)
    check_number("reach", reach, below=WIDTH)
    starts, temperatures = np.asarray(starts, float), np.asarray(temperatures, float)
    on_the_curve = (starts >= 0) & (starts <= WIDTH)
    if not (len(starts) and on_the_curve.all() and (temperatures >= 0).all()):
        raise InputError(f"Balls must start between 0 and {WIDTH:g}, at temperatures of 0 or more.")
    walk = Walk(np.empty((len(temperatures) + 1, len(starts))), *np.empty((4, len(temperatures))))
    walk.positions[0] = starts
    stream = new_stream(new_generator(random_state))
    _roll(walk, temperatures, moves_per_temperature, float(reach), stream)
    return walk


@kernel
def _roll(walk: Walk, temperatures: Array, n_moves: int, reach: float, stream: Array) -> None:
    for step in range(len(temperatures)):
        for ball in range(walk.positions.shape[1]):
            x = walk.positions[step, ball]
            here = height(x)
            for _ in range(n_moves):
                # It bounces off the walls, so that a move and its reverse stay equally likely.
                proposal = WIDTH - abs(WIDTH - abs(x + reach * (2 * uniform(stream) - 1)))
                delta = height(proposal) - here
                probability, draw = acceptance(delta, temperatures[step]), uniform(stream)
                if draw < probability:
                    x, here = proposal, here + delta
                if ball == 0:
                    walk.proposals[step], walk.deltas[step] = proposal, delta
                    walk.probabilities[step], walk.draws[step] = probability, draw
            walk.positions[step + 1, ball] = x
