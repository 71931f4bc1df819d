"""A topic in the corpus: by group or time, in documents, in one word, and in new text."""

import streamlit as st

from engine import InputError
from pages.topics import text_scenes
from pages.topics.downloads import offer_downloads
from pages.topics.group_scene import default_column, group_scene
from pages.topics.runs import EXPLORE_LOOKS, ExploreSettings
from pages.topics.step_runs import StepSettings
from pages.topics.visit import Visit
from ui.view import View

view = View(
    ExploreSettings,
    "Every word of every document has a topic. Add those up to compare groups and years, or read "
    "them in place.",
)
visit = Visit(view)
settings, reading, scene = view.settings, visit.reading, None
corpus = view.result(visit.source.corpus()) if reading else None
look = settings.look
column = ""
document = settings.document
word = settings.word
text = settings.text
with view.explaining():
    if reading and corpus:
        column = default_column(corpus.metadata, settings.column)
        look = look or ("groups" if column else "documents")
        if look == "groups":
            if not column:
                raise InputError(
                    "This corpus has no metadata to group by. Upload a table with more columns."
                )
            scene = group_scene(reading, corpus.metadata[column])
        elif look == "documents":
            document = text_scenes.chosen_document(reading, document) + 1
            scene = text_scenes.document_scene(reading, corpus, document - 1, settings.page)
        elif look == "word":
            word = word.strip() or text_scenes.most_divided_word(reading)
            scene = text_scenes.word_scene(reading, corpus, word)
        else:
            text = (
                text
                if text.strip()
                else " ".join(reading.top_words(reading.chosen, 3) + corpus.content_words(4))
            )
            scene = text_scenes.new_text_scene(reading, corpus, text)
look = look or "groups"
own = {"groups": {"topic": 3, "column": 2}, "documents": {"topic": 3, "document": 2}}.get(
    look, {look: 5}
)
columns = {str(name): str(name) for name in corpus.metadata} if corpus else {}
visit.controls(
    {"look": 4.6, **own},
    choices={"column": columns or {"": "No metadata"}, "look": EXPLORE_LOOKS},
    look=look,
    column=column,
    document=document or 1,
    word=word,
    text=text,
)
view.show(scene)

on_the_addresses: dict[str, dict[str, object]] = {
    "Which presidents?": {"column": "president"},
    "One word, several topics": {"look": "word", "word": "power"},
    "A text it never saw": {
        "look": "text",
        "text": "Our navy needs new ships, and the budget needs new taxes to pay for them.",
    },
}
view.footer(
    on_the_addresses
    if visit.source.id == "sotu"
    else {
        "Read the first document": {"look": "documents", "document": 1},
        "A word in two topics": {"look": "word"},
    },
    r"""
A document's share of topic $k$ is $(n_{dk} + \alpha_k) / (n_d + \sum \alpha)$: its words in that topic, plus
the prior. A group's share is the mean over its documents, and the interval is Student's $t$ for that mean.
Groups whose intervals lie well apart differ by more than the luck of which documents you have. The interval
does not cover the luck of the seed, which the last view tests.

A column of numbers or dates is cut into at most 30 periods. Periods with no document are skipped.

A document with only stop words and rare words is *empty*. Its mix is the prior, so it says nothing, and it
is left out of every mean.
""",
)
with view.remark():
    if reading:
        if look == "documents" and document:
            query = settings.flagged("lab_wide") | {"look": "model", "document": document}
            st.page_link(
                view.lab.script("step"),
                label="Resample this document",
                query_params=StepSettings().changed(query).to_address(),
            )
        offer_downloads(visit.source, reading)
