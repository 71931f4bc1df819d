"""Streamlit 1.69 keeps the callback of every widget that a session ever had.

A callback holds its page's variables, and so a whole model: a class would gain 100 MB a minute.
There is no public way to drop them. If Streamlit's insides change, this does nothing, and a test fails.
"""

from contextlib import suppress

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def forget_stale_widgets() -> None:
    """After a page has run. The widgets of the run before stay, as the browser may still report on them."""
    with suppress(AttributeError):
        context = get_script_run_ctx()
        assert context
        drawn = context.shared.widget_ids_this_run.snapshot()
        known = context.session_state._state._new_widget_state.widget_metadata
        for widget in known.keys() - drawn - st.session_state.get("widgets_drawn", set()):
            del known[widget]
        st.session_state["widgets_drawn"] = drawn
