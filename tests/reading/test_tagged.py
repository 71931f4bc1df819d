from typing import Any

import pytest

from engine import InputError
from engine.corpus.reading import NamedBytes, Tagged, read_tagged


def read(text: str, **options: Any) -> Tagged:
    return read_tagged(NamedBytes("a.txt", text.encode()), **options)


def word(number: str, form: str, upos: str = "_", xpos: str = "_") -> str:
    return "\t".join([number, form, form, upos, xpos, *"_____"])


CONLLU = "\n".join(
    [
        "# text =",
        word("1-2", "don't"),
        word("1", "do", "AUX", "VB"),
        word("2", "n't", "PART", "RB"),
        word("2.1", "go", "VERB", "VB"),
        "",
        "# a remark\twith a tab",
        word("1", "học sinh", "NOUN", "N"),
        word("2", "#", "SYM", "NN"),
    ]
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_conllu(line_end: str, encoding: str) -> None:
    tagged = read_tagged(NamedBytes("a.conllu", CONLLU.replace("\n", line_end).encode(encoding)))
    assert tagged.sentences == [["do", "n't"], ["học sinh", "#"]]
    assert tagged.tags == [["AUX", "PART"], ["NOUN", "SYM"]]
    assert (tagged.tag_columns, tagged.tag_column) == (["UPOS", "XPOS"], "UPOS")
    assert "2 lines with an id such as 3-4" in tagged.notes[0]


def test_xpos() -> None:
    assert read(CONLLU, tag_column="xpos").tags == [["VB", "RB"], ["N", "NN"]]
    assert read(word("1", "go", xpos="VB")).tag_columns == ["XPOS"]


@pytest.mark.parametrize("gap", [" ", "\t", "   "])
def test_hashes_lone_tabs_and_document_markers(gap: str) -> None:
    text = "-DOCSTART- -X- O\n\n# SYM O\n#tag NN B-X\n\t\nAnn NNP B-PER\n".replace(" ", gap)
    tagged = read(f"# sent_id = 1\n{text}")
    assert tagged.sentences == [["#", "#tag"], ["Ann"]]
    assert tagged.tags == [["O", "B-X"], ["B-PER"]]
    assert (tagged.tag_columns, tagged.tag_column) == (["column 2", "column 3"], "column 3")
    assert read(text, tag_column="column 2").tags == [["SYM", "NN"], ["NNP"]]


@pytest.mark.parametrize(
    ("text", "words", "tags"),
    [
        ("1/2/NUM and/or/CCONJ //SYM", ["1/2", "and/or", "/"], ["NUM", "CCONJ", "SYM"]),
        ("我/代词 爱/动词\n", ["我", "爱"], ["代词", "动词"]),
        ("a/DET\ncat/NOUN\n\n", ["a", "cat"], ["DET", "NOUN"]),
        ("1/2 NUM\ncup NOUN\n", ["1/2", "cup"], ["NUM", "NOUN"]),
        ("New York\tproper noun\n", ["New York"], ["proper noun"]),
        ("tôi P\nlà V\nhọc sinh N\n", ["tôi", "là", "học sinh"], ["P", "V", "N"]),
        ("Word\tTag\ncat\tNOUN\n", ["cat"], ["NOUN"]),
        ("1\tAnn\tB-PER\t-\tkim\n2\tran\tO\n", ["Ann", "ran"], ["B-PER", "O"]),
        ("1 The the DET\n2 cat cat NOUN\n", ["The", "cat"], ["DET", "NOUN"]),
    ],
)
def test_layouts(text: str, words: list[str], tags: list[str]) -> None:
    tagged = read(text)
    assert (tagged.sentences, tagged.tags) == ([words], [tags])


def test_several_files() -> None:
    tagged = read_tagged([NamedBytes("1.txt", b"a DT\n"), NamedBytes("2.txt", b"b NN\n")])
    assert tagged.tags == [["DT"], ["NN"]]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a/DET big cat/NOUN", {}, "no tag for “big” in line 1"),
        ("a DT\nbig\ncat NN\n", {}, "lacks a word or its tag .* line 2"),
        ("Just some prose.\nIt has no tags in it.\nNone.", {}, "does not hold tagged sentences"),
        ("These four words stay.\nSo do these others.", {}, "does not hold tagged sentences"),
        (word("1", "go"), {}, "no tags"),
        (CONLLU, {"tag_column": "NER"}, "Tag column, choose from: UPOS, XPOS"),
    ],
)
def test_refusals(text: str, options: Any, message: str) -> None:
    with pytest.raises(InputError, match=rf"a\.txt .*{message}"):
        read(text, **options)


def test_a_header_names_the_tag_columns_and_later_files_need_none():
    rows = b"Ann\tPROPN\tB-PER\nran\tVERB\tO\n"
    files = [NamedBytes("a.tsv", b"word\tpos\tentity\n" + rows), NamedBytes("b.tsv", rows)]
    tagged = read_tagged(files, tag_column="pos")
    assert (tagged.tag_columns, tagged.tags) == (["pos", "entity"], [["PROPN", "VERB"]] * 2)


def test_quoted_cells_are_unquoted_and_words_in_a_later_column_are_refused():
    tagged = read_tagged(NamedBytes("a.tsv", b'"word"\t"tag"\n"Hi"\t"X"\n""""\t"P"\n\n"Go"\t"X"\n'))
    assert (tagged.sentences, tagged.tags) == ([["Hi", '"'], ["Go"]], [["X", "P"], ["X"]])
    with pytest.raises(InputError, match="words must come before"):
        read_tagged(NamedBytes("a.tsv", b"tag\tword\nX\tHi\nP\tyou\n"))
