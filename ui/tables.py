"""A long table on a page, with its download."""

import pandas as pd
import streamlit as st

from ui.exports import to_csv


def show_table(table: pd.DataFrame, name: str, height: int | None = None) -> None:
    st.dataframe(table, hide_index=True, height=height or "auto")
    st.download_button("Download as CSV", lambda: to_csv(table), f"{name}.csv", on_click="ignore")
