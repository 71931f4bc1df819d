"""What the pages on lessons and on saved work both show."""

from typing import Any

import streamlit as st

from ui.lessons.answers import MAX_NAME, HandIn, Notebook, class_table
from ui.tables import show_table
from ui.view import View


def name_box(view: View[Any], notebook: Notebook) -> None:
    with view.explaining():
        key = f"student {notebook.name}"
        st.text_input(
            "Your name",
            notebook.name,
            max_chars=MAX_NAME,
            key=key,
            on_change=lambda: view.attempt(notebook.set_name, st.session_state[key]),
        )


def show_hand_ins(hand_ins: list[HandIn]) -> None:
    st.html(f"<b>{len(hand_ins)} handed in</b>")
    if hand_ins:
        show_table(class_table(hand_ins), "class")
