"""Whatever the bytes, a reader gives a consistent result or an InputError."""

import gzip
import json
from contextlib import suppress
from typing import Any

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.corpus.reading import (
    NamedBytes,
    read_documents,
    read_labels,
    read_pairs,
    read_points,
    read_tagged,
)

thorough = settings(max_examples=150)

PIECES = [*',;\t|\n\n\n\r "#/_-\0\u00a0\u2028²é猫', "1", "2.5", "3-4", "1,234", "1e999", "nan"]
PIECES += ["text", "id", "x", "class", "cluster", "Total", "word/TAG", "-DOCSTART-", "A line."]
fragments = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
grids = st.builds(
    lambda rows, delimiter: "\n".join(map(delimiter.join, rows)),
    st.lists(st.lists(st.sampled_from(["", *PIECES]), max_size=4), max_size=6),
    st.sampled_from(",;\t "),
)
json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from([*PIECES, "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["text", "columns", "data", "0", "a", ""]), inner)
    ),
    max_leaves=12,
)
names = st.sampled_from(["a.txt", "a.csv", "a.tsv", "a.json", "a.zip", "a.xlsx", "a.pdf", "a.docx"])
options = st.fixed_dictionaries(
    {},
    optional={
        "header_row": st.integers(-1, 4),
        "delimiter": st.sampled_from(["", ",", " ", "\t", "::", '"', "\0"]),
        "encoding": st.sampled_from(["utf-8", "utf-16", "hex", "?"]),
        "sheet": st.sampled_from(["records", "data"]),
    },
)


def read_every_way(file: NamedBytes, **options: Any) -> None:
    with suppress(InputError):
        documents = read_documents(file, **options)
        assert len(documents.texts) == len(documents.metadata) > 0
        assert all(text.encode() and "\r" not in text for text in documents.texts)
    with suppress(InputError):
        tagged = read_tagged(file, encoding=options.get("encoding"))
        assert list(map(len, tagged.sentences)) == list(map(len, tagged.tags)) != []
    with suppress(InputError):
        points = read_points(file, **options)
        assert points.points.shape == (len(points.metadata), len(points.names))
        assert np.isfinite(points.points).all()
    with suppress(InputError):
        labels = read_labels(file, **options)
        assert len(labels.classes) == len(labels.clusters) > 0
    with suppress(InputError):
        pairs = read_pairs(file, **options)
        assert len(pairs.sources) == len(pairs.targets) > 0


@thorough
@given(names, st.binary(max_size=100))
def test_any_bytes(name: str, data: bytes) -> None:
    read_every_way(NamedBytes(name, data))


@thorough
@given(st.sampled_from(["a.txt", "a.csv", "a.tsv"]), fragments | grids, st.just({}) | options)
def test_any_text(name: str, text: str, options: dict[str, Any]) -> None:
    read_every_way(NamedBytes(name, text.encode()), **options)


@thorough
@given(json_values)
def test_any_json(value: object) -> None:
    read_every_way(NamedBytes("a.json", json.dumps(value).encode()))


@pytest.fixture(scope="module")
def binary_files(build: Any) -> list[NamedBytes]:
    return [
        NamedBytes("a.csv.gz", gzip.compress(b"x,y\n1,2\n", mtime=0)),
        build.zip({"a/1.txt": "one", "b/2.csv": "x,y\n1,2\n"}),
        build.xlsx({"S": [["x", "text"], [1.5, "words"]]}),
        build.docx(["words"]),
        build.pdf(["words"]),
    ]


@thorough
@given(which=st.integers(0, 4), place=st.integers(0, 2**16), junk=st.binary(min_size=1, max_size=4))
def test_damaged_files(binary_files: list[NamedBytes], which: int, place: int, junk: bytes) -> None:
    file = binary_files[which]
    place %= len(file.data)
    read_every_way(NamedBytes(file.name, file.data[:place] + junk + file.data[place + len(junk) :]))


@thorough
@given(place=st.integers(0, 2**16), junk=st.sampled_from([b"", b"0", b"99999", b"Z", b"<", b'"']))
def test_damaged_sheets(
    build: Any, binary_files: list[NamedBytes], place: int, junk: bytes
) -> None:
    parts = build.parts(binary_files[2])
    sheet = parts["xl/worksheets/sheet1.xml"]
    place %= len(sheet)
    parts["xl/worksheets/sheet1.xml"] = sheet[:place] + junk + sheet[place + 1 :]
    read_every_way(build.zip(parts, "a.xlsx"))
