"""Keyword in context."""

import re
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from engine.corpus import Corpus, concordance
from engine.corpus.reading.notes import counted
from engine.kernel import Array
from pages.corpus.runs import ContextSettings
from ui.escape import for_html
from ui.exports import to_csv
from ui.view import View

PAGE_LINES, SIDE_CHARACTERS, MAX_EXPORTED = 20, 75, 100_000


def lines(corpus: Corpus, places: Array) -> pd.DataFrame:
    rows = []
    for document, first, last in places:
        text = corpus.texts[document]
        start, end = corpus.tokens.span(first)[0], corpus.tokens.span(last)[1]
        before = text[max(start - SIDE_CHARACTERS, 0) : start]
        after = text[end : end + SIDE_CHARACTERS]
        rows.append((corpus.describe(document), before, text[start:end], after))
    return pd.DataFrame(rows, columns=["document", "before", "word", "after"])


def as_html(table: pd.DataFrame) -> str:
    escaped = table.map(lambda text: for_html(re.sub(r"\s", "\u00a0", text)))
    cells = (
        f"<small>{about}</small><span><bdi>{before}</bdi></span><b>{word}</b><span>{after}</span>"
        for about, before, word, after in escaped.itertuples(index=False)
    )
    return f'<div class="contexts">{"".join(cells)}</div>'


view = View(ContextSettings, "Each line is one place where it occurs, in the order of the corpus.")
source, settings = view.corpus(), view.settings
corpus, word, page = view.result(source.corpus()), settings.word.strip(), settings.page
if corpus:
    word = word or [*corpus.content_words(1), corpus.vocabulary[0]][0]
    places = np.column_stack(found := concordance(corpus, word))
    n_pages = -(-len(places) // PAGE_LINES)
    page = page if page <= n_pages else 1
    if len(places):
        view.say(
            f"“{word}” occurs {counted(len(places), 'time')} in "
            f"{counted(len(set(found.documents)), 'document')}. Page {page:,} of {n_pages:,}."
        )
        st.html(as_html(lines(corpus, places[(page - 1) * PAGE_LINES :][:PAGE_LINES])))
        exported = partial(lines, corpus, places[:MAX_EXPORTED])
        st.download_button(
            f"Download {counted(min(len(places), MAX_EXPORTED), 'line')} as CSV",
            lambda: to_csv(exported()),
            "contexts.csv",
            on_click="ignore",
        )
    else:
        view.say(f"“{word}” does not occur in this corpus.")
view.controls({"word": 4, "page": 1}, word=word, page=page)
