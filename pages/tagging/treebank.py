"""The way from the small built-in sample to a real treebank."""

from typing import Any

import streamlit as st

from ui.corpora.catalogue import CATALOGUE
from ui.view import View


def offer_treebank(view: View[Any], **kept: object) -> None:
    if view.source and view.source.id == "tagged-en":
        with view.remark():
            st.html(
                '<span class="remark">The sample is small and model-written.</span>',
                width="content",
            )
            size = f"{CATALOGUE['ewt'].megabytes:.0f} MB"
            view.button(
                f":material/download: Use the English Web Treebank ({size})", corpus="ewt", **kept
            )
