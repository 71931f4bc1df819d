"""A question about a real run, with the answer that the run gives."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from engine import InputError
from ui.jobs.run import Run
from ui.markup import number
from ui.routes import LABS, Lab
from ui.scene import Scene
from ui.settings import Settings

TOLERANCE = 0.03  # of the answer: room for rounding on the way


@dataclass(frozen=True)
class Problem:
    """Until it is answered, the scene stands at step `before`, and `given` takes its panel's place."""

    scene: Scene
    before: int
    after: int
    given: str  # HTML
    question: str  # plain text
    answer: float | int | str  # an int must be exact, and a str is one of `choices`
    worked: str  # HTML
    choices: tuple[str, ...] = ()

    @property
    def written_answer(self) -> str:
        return number(self.answer) if isinstance(self.answer, float) else str(self.answer)

    def is_right(self, text: str) -> bool:
        if isinstance(self.answer, str):
            return text == self.answer
        if isinstance(self.answer, int):
            return read_number(text) == self.answer
        return math.isclose(read_number(text), self.answer, rel_tol=TOLERANCE, abs_tol=1e-9)


class Exercise(NamedTuple):
    """`pose(settings, result of the run, pick)`, where `pick` chooses among the run's moments."""

    view: str
    settings: type[Settings]
    pose: Callable[[Any, Any, int], Problem]
    run: Callable[[Any], Run[Any]] | None = None


@cache
def exercises() -> dict[str, tuple[Lab, Exercise]]:
    """Each lab lists its own in `exercises.py`."""
    return {
        f"{lab.address}/{name}": (lab, exercise)
        for lab in LABS
        for name, exercise in import_module(f"pages.{lab.folder}.exercises").EXERCISES.items()
    }


def picked(candidates: list[Any], pick: int, wanted: str) -> Any:
    if not candidates:
        raise InputError(f"With these settings the run has no {wanted} to ask about.")
    return candidates[pick % len(candidates)]


def read_number(text: str) -> float:
    """As people type them: 0.25, 0,25, 1/4, 25% or −2.5e-1."""
    plain = "".join(text.split()).replace("−", "-").replace(",", ".")
    try:
        share = plain.removesuffix("%")
        value = float(Fraction(share)) if "/" in share else float(share)
    except (ValueError, ZeroDivisionError, OverflowError) as error:
        raise InputError(
            f"“{text}” is not a number. Write one such as 0.25, 1/4 or 25%."
        ) from error
    return value / 100 if plain.endswith("%") else value
