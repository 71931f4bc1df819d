"""Names and files: what a visitor keeps of a run."""

import io
import re

import openpyxl
import pandas as pd
import pytest

from engine import InputError
from engine.corpus import Corpus
from pages.topics import names, tables
from pages.topics.downloads import workbook
from pages.topics.reading import TopicReading
from pages.topics.report import report
from pages.topics.runs import ModelSettings, fit_topics
from ui import exports
from ui.corpora import store
from ui.jobs.worker import Reporter

TEXTS = ["=cats purr naps <script>", "học_sinh 猫 bark digs", "and so it is"] * 8
CATS, DOGS = {"cat": 0.6, "purr": 0.4}, {"dog": 0.5, "bark": 0.5}


@pytest.fixture
def path():
    return store.notes_path("sotu", "a key", "topic-names")


@pytest.fixture
def named():
    corpus = Corpus.from_texts(
        TEXTS, {"text": ["=1+1", "Việt", "-5"] * 8, "year": [*map(str, range(24))]}, language="en"
    )
    topics = fit_topics(Reporter(), corpus, ModelSettings(k=2, seed=7, stop="digs"))
    return TopicReading(
        topics, names=[names.Name("=<b>Mèo", TopicReading(topics).anchors[1])]
    ), corpus


def shown(path, topics):
    return {
        t: (m.name.text, m.doubtful) for t, m in names.matched(names.load(path), topics).items()
    }


def test_names_follow_their_words_and_doubts_are_flagged(path):
    names.rename(path, CATS, " Cats ", None)
    names.rename(path, DOGS, "Dogs", None)
    assert shown(path, [DOGS, {"fish": 1}, {"cat": 0.5, "purr": 0.4, "nap": 0.1}]) == {
        0: ("Dogs", False),
        2: ("Cats", False),
    }
    split = [{"cat": 1}, {"purr": 1}]
    assert shown(path, split) == {0: ("Cats", True)}
    names.rename(path, split[0], "Only cats", names.matched(names.load(path), split)[0])
    assert shown(path, split) == {0: ("Only cats", False), 1: ("Cats", True)}
    assert shown(path, [CATS, DOGS]) == {0: ("Cats", False), 1: ("Dogs", False)}
    names.rename(path, split[1], "", names.matched(names.load(path), split)[1])
    assert shown(path, split) == {0: ("Only cats", False)}
    assert shown(path, [CATS])[0] == ("Cats", False)
    assert shown(path, [{"dog": 0.6, "bark": 0.4}])[0][1] is False
    names.rename(path, DOGS, "", names.matched(names.load(path), [DOGS])[0])
    assert shown(path, [DOGS]) == {}
    assert names.load(store.notes_path("sotu", "another key", "topic-names")) == []


def test_damaged_names_are_reported_and_not_overwritten(path):
    names.rename(path, CATS, "Cats", None)
    path.write_bytes(path.read_bytes()[:-3])
    with pytest.raises(InputError, match="damaged"):
        names.rename(path, DOGS, "Dogs", None)
    assert b"Cats" in path.read_bytes()


def test_csv_keeps_the_rows_and_defuses_formulas(named):
    reading, corpus = named
    content = exports.to_csv(tables.document_table(reading, corpus))
    assert content.startswith(b"\xef\xbb\xbf")
    table = pd.read_csv(io.BytesIO(content))
    assert table["text"][:3].tolist() == ["'=1+1", "Việt", "-5"]
    assert table["text (Lexiscope)"][:3].tolist() == ["'" + TEXTS[0], *TEXTS[1:3]]
    assert (
        table["empty"].tolist() == table["main topic"].isna().tolist() == [False, False, True] * 8
    )
    shares = table["Topic 2: =<b>Mèo"]
    assert shares.isna().equals(table["empty"])
    assert shares[:2].tolist() == pytest.approx(reading.model.doc_topic_[:2, 1])
    words = pd.read_csv(io.BytesIO(exports.to_csv(tables.word_table(reading))))
    assert words.iloc[:, 2:].sum().tolist() == pytest.approx([1, 1])


def test_excel_holds_text_as_text(named):
    book = openpyxl.load_workbook(io.BytesIO(workbook(*named, "Pets")))
    assert book.sheetnames == ["Topics", "Documents", "Words", "Methods"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n", "b"}
    assert (book["Topics"]["B3"].value, book["Documents"]["A2"].value) == ("=<b>Mèo", "=1+1")
    assert book["Documents"]["C3"].value == TEXTS[1]
    assert (book["Documents"]["B3"].value, book["Documents"]["A4"].value) == (1, "-5")


def test_a_text_too_long_for_a_cell_is_continued():
    text = "猫x" * 40_000
    sheet = openpyxl.load_workbook(
        io.BytesIO(exports.to_excel({"A": pd.DataFrame({"text": [text, "b"], "n": [1, 2]})}))
    )["A"]
    _, long, short = sheet.values
    assert ("".join(long[:-1]), long[-1], short[0], short[-1]) == (text, 1, "b", 2)


def test_the_report_stands_alone_and_gives_its_methods(named):
    html = report(*named, "<i>Pets")
    assert not re.search(r"<script|<link|<img|<i>Pets|<b>Mèo|url\(|https?:", html)
    for fact in (
        "2: =&lt;b&gt;Mèo",
        "seed 7",
        "also digs",
        "1,000 sweeps",
        "α = 0.1",
        "averages: 8",
        "numba 0.",
    ):
        assert fact in html
