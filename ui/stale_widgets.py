"""Streamlit 1.69 keeps the callback of every widget that a session ever had.

A callback holds its page's variables, and so a whole model: a class would gain 100 MB a minute.
There is no public way to drop them. If Streamlit's insides change, this does nothing, and a test fails.
"""

from contextlib import suppress

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def forget_stale_widgets() -> None:
    """After a page has run: drop the widgets that this run neither drew nor heard from."""
    with suppress(AttributeError):
        context = get_script_run_ctx()
        assert context
        known = context.session_state._state._new_widget_state.widget_metadata
        # Drawing a widget replaces its entry. Streamlit's list of drawn ones lacks the stage's events.
        before = st.session_state.setdefault("widget_entries", {})
        for widget, entry in before.items():
            if known.get(widget) is entry:
                del known[widget]
        before.clear()
        before.update(known)
