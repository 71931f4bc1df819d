"""What was read, shown before anything trains on it."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from engine.corpus import LANGUAGES, Corpus
from pages.corpus.preview_scenes import points_scene, statistics_scene, tags_scene
from ui.corpora.content import Content
from ui.corpora.sources import Source
from ui.escape import for_html
from ui.tables import show_table
from ui.view import View, notice

FIRST_DOCUMENTS, FIRST_WORDS, FIRST_ROWS = 4, 45, 200


def show(view: View[Any], source: Source, content: Content) -> None:
    if source.kind in ("documents", "pairs"):
        if corpus := view.result(source.corpus()):
            show_corpus(view, corpus)
    elif source.kind == "tagged":
        _show_tagged(view, content)
    elif source.kind in ("vectors", "tests"):
        _facts(content.picked, [])
        _token_rows("The first of them.", ["".join(map(_chip, content.data["first"]))])
    else:
        _show_table(view, content)
    if source.kind == "pairs":
        show_table(pd.DataFrame(content.data).head(FIRST_ROWS), "first-rows")
    if source.credit:
        st.html(f'<span class="remark">{for_html(source.credit)}</span>')


def show_corpus(view: View[Any], corpus: Corpus) -> None:
    common = int((corpus.word_counts >= corpus.min_count).sum())
    _facts(
        {
            "passages" if corpus.passage_words else "documents": len(corpus),
            "tokens": corpus.n_words,
            "different words": len(corpus.vocabulary),
            f"of them seen {corpus.min_count}× or more": common,
            "language": LANGUAGES[corpus.language],
        },
        corpus.notes,
    )
    view.show(statistics_scene(corpus), here=True)
    stop_words = set(corpus.stop_words)
    n_shown = min(len(corpus), FIRST_DOCUMENTS)
    ids = corpus.form_words[corpus.tokens.form_ids[: corpus.tokens.offsets[n_shown]]]
    ids = np.unique(ids[ids >= 0])
    rare = {corpus.vocabulary[w] for w in ids[corpus.word_counts[ids] < corpus.min_count]}
    rows = []
    for document in range(n_shown):
        words = corpus.words(document, FIRST_WORDS + 1)
        chips = [_chip(w, dim=w in rare or w.lower() in stop_words) for w in words[:FIRST_WORDS]]
        rows.append("".join(chips) + "…" * (len(words) > FIRST_WORDS))
    _token_rows(
        "The first documents as tokens. Topics leave out the pale stop words and rare words.", rows
    )
    if len(corpus.metadata.columns):
        names = for_html(", ".join(map(str, corpus.metadata.columns)))
        st.html(f'<span class="remark">Metadata: {names}</span>')


def _show_tagged(view: View[Any], content: Content) -> None:
    sentences, tags = content.data["sentences"], content.data["tags"]
    counts = Counter(tag for sentence in tags for tag in sentence)
    facts = {"sentences": len(sentences), "tokens": counts.total(), "tags": len(counts)}
    _facts(facts | {"different words": len({w for s in sentences for w in s})}, content.notes)
    view.show(tags_scene(counts), here=True)
    rows = [
        "".join(
            _chip(word, tag) for word, tag in zip(words[:FIRST_WORDS], sentence_tags, strict=False)
        )
        for words, sentence_tags in zip(sentences[:FIRST_DOCUMENTS], tags, strict=False)
    ]
    _token_rows("The first sentences.", rows)


def _show_table(view: View[Any], content: Content) -> None:
    data = content.data
    if content.kind == "points":
        _facts({"points": len(data["points"]), "dimensions": len(data["names"])}, content.notes)
        view.show(points_scene(data["points"], data["names"]), here=True)
        table = pd.DataFrame(data["points"][:FIRST_ROWS], columns=data["names"])
    else:
        sizes = {name: len(set(labels)) for name, labels in data.items()}
        _facts({"items": len(data["classes"])} | sizes, content.notes)
        table = pd.DataFrame({name: labels[:FIRST_ROWS] for name, labels in data.items()})
    st.caption(f"The first {len(table)} rows.")
    show_table(table, "first-rows", 220)


def _facts(facts: Mapping[str, object], notes: Any) -> None:
    cells = "".join(
        f"<div><b>{f'{value:,}' if isinstance(value, int) else value}</b>{_agreeing(name, value)}</div>"
        for name, value in facts.items()
    )
    st.html(f'<div class="facts">{cells}</div>')
    for note in notes:
        notice(note)


def _agreeing(plural: str, count: object) -> str:
    return re.sub("(?<=ss)es$|s$", "", plural) if count == 1 else plural


def _chip(word: str, tag: str = "", dim: bool = False) -> str:
    label = f"<small>{for_html(tag)}</small>" if tag else ""
    return f'<span class="chip{" dim" * dim}">{for_html(word)}{label}</span> '


def _token_rows(about: str, rows: list[str]) -> None:
    body = "".join(f'<p class="tokens">{row}</p>' for row in rows)
    st.html(f'<span class="remark">{about}</span>{body}')
