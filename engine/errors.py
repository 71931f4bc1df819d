"""The error that bad input raises, and the checks of settings that all models share."""

import math
from collections.abc import Collection
from numbers import Integral, Real


class InputError(ValueError):
    """The data or a setting cannot be used. The message names the cause."""


class NotFittedError(InputError, AttributeError):
    """A model was used before its `fit`. Being an `AttributeError` too keeps `hasattr` working."""


def check_count(name: str, value: object, minimum: int = 1, maximum: float = math.inf) -> None:
    if not isinstance(value, Integral) or int(value) < minimum:
        raise InputError(f"{name} must be a whole number of at least {minimum}, not {value!r}.")
    if int(value) > maximum:
        raise InputError(f"{name} can be at most {maximum:,}, not {int(value):,}.")


def check_counts(model: object, *names: str, optional: bool = False) -> None:
    """Require these settings to be whole numbers from 1 up; `optional` admits None too."""
    for name in names:
        if getattr(model, name) is not None or not optional:
            check_count(name, getattr(model, name))


def check_number(name: str, value: object, *, zero: bool = False, below: float = math.inf) -> None:
    """Require 0 < value < below; `zero` admits 0 too."""
    if not (isinstance(value, Real) and (0 < float(value) < below or (zero and value == 0))):
        upper = "" if below == math.inf else f" and below {below:g}"
        lower = "at least 0" if zero else "above 0"
        raise InputError(f"{name} must be a number {lower}{upper}, not {value!r}.")


def check_not_string(name: str, value: object, items: str) -> None:
    """A string would pass for a list of its characters."""
    if isinstance(value, str):
        raise InputError(f"{name} must be a list of {items}, such as [{value[:40]!r}].")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in list(choices):
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
