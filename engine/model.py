"""What the dataclass models share."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.errors import NotFittedError


@dataclass(eq=False)
class Model:
    """Its fields are its settings. All else is learned by `fit`."""

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            # A narrow NumPy integer would overflow in a product, or compile a kernel anew.
            if isinstance(value, np.integer | np.bool_):
                setattr(self, name, value.item())

    if not TYPE_CHECKING:  # or any misspelt attribute would pass the type checker

        def __getattr__(self, name: str) -> Any:
            kind = type(self).__name__
            is_learned = name.endswith("_") or name.startswith("_")
            if is_learned and vars(self).keys() <= {field.name for field in fields(self)}:
                raise NotFittedError(f"This {kind} has not been fitted yet. Call its fit first.")
            raise AttributeError(f"{kind!r} object has no attribute {name!r}")
