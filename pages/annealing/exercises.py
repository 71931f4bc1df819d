"""What lessons can ask about the ball on the curve."""

import numpy as np

from pages.annealing.curve_runs import BallSettings, Rolling, ball
from pages.annealing.curve_scenes import ball_scene
from ui.lessons.problems import Exercise, Problem, picked
from ui.markup import number


def _uphill(rolling: Rolling, pick: int) -> tuple[int, str]:
    """A move whose fate is in doubt, and its numbers."""
    walk = rolling.annealed
    moves = np.flatnonzero((walk.probabilities > 0.02) & (walk.probabilities < 0.9)).tolist()
    move = picked(moves, pick, "doubtful move")
    return (
        move,
        f"Move {move + 1} would raise the cost by Δ = {number(walk.deltas[move])}, at T "
        f"= {number(rolling.temperatures[move])}.",
    )


def acceptance(settings: BallSettings, rolling: Rolling, pick: int) -> Problem:
    (move, given), walk = _uphill(rolling, pick), rolling.annealed
    worked = (
        f"p = exp(−Δ/T) = exp(−{number(walk.deltas[move])} / {number(rolling.temperatures[move])})"
    )
    return Problem(
        ball_scene(rolling),
        move,
        move + 1,
        given,
        "With what probability is it taken?",
        float(walk.probabilities[move]),
        worked,
    )


def taken(settings: BallSettings, rolling: Rolling, pick: int) -> Problem:
    (move, given), walk = _uphill(rolling, pick), rolling.annealed
    draw, chance = walk.draws[move], walk.probabilities[move]
    return Problem(
        ball_scene(rolling),
        move,
        move + 1,
        f"{given} The random draw is {number(draw)}.",
        "Is the move taken?",
        "Yes" if draw < chance else "No",
        f"It is taken if the draw, {number(draw)}, is below exp(−Δ/T) = {number(chance)}.",
        ("Yes", "No"),
    )


EXERCISES = {
    pose.__name__: Exercise("ball", BallSettings, pose, ball) for pose in (acceptance, taken)
}
