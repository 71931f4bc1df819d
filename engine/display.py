"""Reprs that fit in a notebook's cell, however much data an object holds."""

from dataclasses import fields
from typing import Any

MOST_ITEMS, MOST_CHARACTERS = 12, 400


def brief(owner: Any, *names: str) -> str:
    """The class and these attributes, by default its fields. A large one gives only its size."""
    shown = names or [field.name for field in fields(owner)]
    parts = (f"{name}={_abridged(getattr(owner, name))}" for name in shown)
    return f"{type(owner).__name__}({', '.join(parts)})"


def _abridged(value: Any) -> str:
    if hasattr(value, "shape") and hasattr(value, "columns"):
        return f"<{len(value):,} rows, columns {_abridged(list(value.columns))}>"
    if getattr(value, "shape", ()):
        return f"<array of shape {value.shape}>"
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, list | dict) and (
        len(value) > MOST_ITEMS or len(repr(value)) > MOST_CHARACTERS
    ):
        return f"<{type(value).__name__} of {len(value):,}>"
    return repr(value)
