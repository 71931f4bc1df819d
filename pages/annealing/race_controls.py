"""The controls of an annealer, which two views share."""

from collections.abc import Mapping
from typing import Any

from pages.annealing.runs import Race
from ui.view import View


def annealer_controls(view: View[Any], race: Race | None, widths: Mapping[str, float]) -> None:
    """Those not in `widths` are folded. Automatic values show what they came to."""
    names = ("k", "moves", "temperature", "cooling", "rate", "n_moves", "seed")
    automatic: dict[str, float] = {}
    if race:
        model = race.annealing
        automatic = {"k": model.n_clusters, "n_moves": model.moves_per_temperature_}
        if model.temperature is None:
            automatic["temperature"] = float(f"{model.temperature_:.3g}")
    view.controls(
        widths, tuple(name for name in names if name not in widths), {}, own=None, **automatic
    )
