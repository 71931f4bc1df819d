"""The window in which a script is read, copied or downloaded."""

import streamlit as st

from ui.scripts.script import Script


@st.dialog("This run in Python", width="large")
def show_script(script: Script, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download with its data" if script.has_data else "Download",
            lambda: script.content(name),
            f"{name}.zip" if script.has_data else f"{name}.py",
            on_click="ignore",
            type="primary",
        )
        st.caption("It runs wherever Lexiscope is installed with `pip install .`")
    st.code(script.text(), wrap_lines=True)
