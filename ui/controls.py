"""The widget for a setting."""

import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple

import streamlit as st

from ui.address import ViewState


def control(
    state: ViewState[Any], name: str, choices: Mapping[Any, str] | None = None, shown: Any = None
) -> None:
    """Draw the widget that suits the setting.

    `choices` are options known only at run time, and `shown` is what an automatic value came to.
    """
    spec, choices = state.settings.specs()[name], choices or state.settings.specs()[name].choices
    value = getattr(state.settings, name) if shown is None else shown
    widget_name, drawn_for = (
        f"{type(state.settings).__name__}_{name}",
        getattr(state.settings, name),
    )
    key = _key_showing(widget_name, value, choices)

    def changed() -> None:
        # Streamlit also calls this for a widget that has been replaced, with its old value.
        new, current = st.session_state[key], _widgets()[widget_name].key == key
        untouched = new == value and getattr(state.settings, name) == drawn_for
        if current and new is not None and not untouched:
            state.change({name: new})

    common: dict[str, Any] = {"key": key, "help": spec.help, "on_change": changed}
    if choices is not None:
        common |= {"options": list(choices), "format_func": choices.get}
        value = value if value in choices else next(iter(choices))
        if spec.widget == "switch":
            st.segmented_control(
                spec.label, default=value, required=True, width="stretch", **common
            )
        else:
            st.selectbox(spec.label, index=list(choices).index(value), **common)
    elif isinstance(value, bool):
        st.toggle(spec.label, value, **common)
    elif spec.widget == "area":
        st.text_area(spec.label, value, height=112, max_chars=spec.max_length, **common)
    elif isinstance(value, str):
        st.text_input(spec.label, value, max_chars=spec.max_length, **common)
    else:
        kind: Any = type(getattr(type(state.settings), name))
        low, high = kind(spec.low), kind(spec.high)
        common |= {"step": spec.step, "format": "%g" if kind is float else None}
        widget = st.number_input if spec.widget == "number" else st.slider
        widget(spec.label, low, high, min(max(kind(value), low), high), **common)


class _Widget(NamedTuple):
    key: str
    choices: dict[Any, str]


def _widgets() -> dict[str, _Widget]:
    return st.session_state.setdefault("widgets", {})


def _key_showing(name: str, value: Any, choices: Mapping[Any, str] | None) -> str:
    """The widget's key: a new one if anything but the widget has changed its value or its labels.

    Writing to the session state instead is not safe. The browser misses that write when reruns
    follow closely, and then reports the widget's minimum as the user's choice.
    """
    known, choices = _widgets().get(name), dict(choices or {})
    if known is None or known.choices != choices or st.session_state.get(known.key) != value:
        _widgets()[name] = _Widget(f"{name}_{secrets.token_hex(4)}", choices)
    return _widgets()[name].key
