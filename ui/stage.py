"""The one browser component: a picture, its player, and the formula beside it."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import streamlit as st

from ui.places import ASSETS


@cache
def _source(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def stage(
    key: str, data: dict[str, Any], on_change: Callable[[Mapping[str, object]], None]
) -> bool:
    """Mount the stage. Clicks in it arrive at `on_change` as changes of settings.

    Returns whether the visitor has just asked for the run's script.
    """

    def changed() -> None:
        changes = st.session_state[key].get("changes")
        if isinstance(changes, Mapping):
            on_change(changes)

    # Plotly styles its figures from the document's head, which a shadow root would shut out.
    mount = st.components.v2.component(
        "stage",
        html=_source("stage.html"),
        js="".join(_source(f"{name}.js") for name in ("paint", "save", "marks", "stage")),
        isolate_styles=False,
    )
    events = mount(key=key, data=data, on_changes_change=changed, on_script_change=lambda: None)
    return bool(events.get("script"))
