"""What lessons can ask about the window scorer."""

import numpy as np

from engine.kernel import Array
from pages.classifier.hand_runs import HandSettings
from pages.classifier.hand_scene import PHASES, hand_scene, numbers_of
from ui.lessons.problems import Exercise, Problem
from ui.markup import number
from ui.scene import Scene


def _before(
    settings: HandSettings, block: str, pick: int
) -> tuple[tuple[Scene, int, int], dict[str, Array], int]:
    """The scene with the steps before and after this block is filled in, the numbers, and a hidden unit."""
    scorer, at = settings.trained(), [phase.shows for phase in PHASES].index(block)
    numbers = numbers_of(scorer)
    return (
        (hand_scene(scorer), at - 1, at),
        numbers,
        int(np.argsort(-np.abs(numbers["∇z"][0]))[pick % 4]),
    )


def loss(settings: HandSettings, result: object, pick: int) -> Problem:
    shown, n, _ = _before(settings, "J", pick)
    s, s_c = map(number, n["s"])
    return Problem(
        *shown,
        f"s = {s}, s<sub>c</sub> = {s_c}",
        "What is the margin loss J?",
        float(n["J"]),
        f"max(0, 1 − ({s}) + ({s_c}))",
    )


def delta(settings: HandSettings, result: object, pick: int) -> Problem:
    shown, n, unit = _before(settings, "∇z", pick)
    a, u, by_score = number(n["a"][0, unit]), number(n["U"][unit]), number(n["∇s"][0])
    slope = {
        "sigmoid": f"{a} × (1 − {a})",
        "tanh": f"(1 − ({a})²)",
        "relu": f"{int(n['a'][0, unit] > 0)}",
    }[settings.activation]
    given = (
        f"For unit {unit + 1} of the true window, a = {a} and U = {u}. ∂J/∂s = "
        f"{by_score}, and f is {settings.activation}."
    )
    return Problem(
        *shown,
        given,
        "What is this unit's δ?",
        float(n["∇z"][0, unit]),
        f"∂J/∂s × U × f′ = ({by_score}) × ({u}) × {slope}",
    )


def weight(settings: HandSettings, result: object, pick: int) -> Problem:
    shown, n, unit = _before(settings, "∇W", pick)
    column = int(np.abs(n["∇W"][unit]).argmax())
    (d, d_c), (x, x_c) = map(number, n["∇z"][:, unit]), map(number, n["x"][:, column])
    given = (
        f"In row {unit + 1}, δ = {d} and δ<sub>c</sub> = {d_c}. In column {column + 1}, "
        f"x = {x} and x<sub>c</sub> = {x_c}."
    )
    return Problem(
        *shown,
        given,
        "What is the gradient of W there?",
        float(n["∇W"][unit, column]),
        f"({d}) × ({x}) + ({d_c}) × ({x_c})",
    )


EXERCISES = {pose.__name__: Exercise("hand", HandSettings, pose) for pose in (loss, delta, weight)}
