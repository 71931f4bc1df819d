"""The buttons by which a run leaves the lab. Each file is made when it is asked for."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from engine.corpus import Corpus
from pages.topics import tables
from pages.topics.reading import TopicReading
from pages.topics.report import report
from ui import exports
from ui.corpora.sources import Source
from ui.jobs.board import board


def workbook(reading: TopicReading, corpus: Corpus, name: str) -> bytes:
    return exports.to_excel(
        {
            "Topics": tables.topic_table(reading),
            "Documents": tables.document_table(reading, corpus),
            "Words": tables.word_table(reading),
            "Methods": pd.DataFrame({"methods": [tables.methods(reading, corpus, name)]}),
        }
    )


def offer_downloads(source: Source, reading: TopicReading) -> None:
    def corpus() -> Corpus:
        return board().inline(source.corpus())

    files: dict[str, tuple[str, Callable[[], bytes]]] = {
        "Report (HTML)": ("topics.html", lambda: report(reading, corpus(), source.name).encode()),
        "All tables (Excel)": ("topics.xlsx", lambda: workbook(reading, corpus(), source.name)),
        "Documents (CSV)": (
            "documents.csv",
            lambda: exports.to_csv(tables.document_table(reading, corpus())),
        ),
        "Words (CSV)": ("words.csv", lambda: exports.to_csv(tables.word_table(reading))),
    }
    with st.popover("Download", type="tertiary"):
        for label, (name, make) in files.items():
            st.download_button(label, make, name, on_click="ignore", width="stretch")
