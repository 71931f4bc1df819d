"""Read documents and their metadata from text files, tables, PDFs and Word files."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import TYPE_CHECKING

from engine.corpus.reading.cells import TEXT_NAMES, is_named, prose_amount
from engine.corpus.reading.delimited import sample_lines
from engine.corpus.reading.files import NamedBytes, Source, gather_files, read_each
from engine.corpus.reading.formats import format_of
from engine.corpus.reading.grid import Columns, distinct_names
from engine.corpus.reading.header import has_usual_names
from engine.corpus.reading.notes import Notes, listed
from engine.corpus.reading.office import read_word
from engine.corpus.reading.pdf import read_pdf
from engine.corpus.reading.splitting import choose_split, is_one_work, split_text
from engine.corpus.reading.table import (
    Table,
    TableChoices,
    TableOptions,
    parse_table,
    read_table,
    stack_metadata,
)
from engine.corpus.reading.text import decode
from engine.display import brief
from engine.errors import InputError, check_choice

if TYPE_CHECKING:
    import pandas as pd

SPLITS = ("auto", "file", "paragraph", "line")
# A column named like text wins unless another holds this many times as much.
TEXT_NAME_ADVANTAGE = 4


@dataclass(frozen=True)
class Documents:
    """`metadata` has a row of strings for each text.

    `split` is what one document is: a "file", "paragraph" or "line", or a "row" if all the files
    were tables. `table` describes the first table.
    """

    texts: list[str]
    metadata: "pd.DataFrame"
    notes: list[str]
    table: TableChoices | None
    split: str

    def __repr__(self) -> str:
        return brief(self)


@dataclass(frozen=True)
class _Part:
    name: str
    texts: list[str]
    split: str
    metadata: Columns = field(default_factory=dict)
    table: TableChoices | None = None


def read_documents(
    source: Source,
    *,
    split: str = "auto",
    text_columns: Sequence[str] | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
) -> Documents:
    r"""Read one document from each row of a table, and from each `split` of other files.

    `source` is a path, a `NamedBytes` or a list of those. Whatever is not given is worked out:

    - `split`: what one document of a text file is: "file", "paragraph" or "line".
    - `text_columns`: the names of the columns that hold the text. The others become metadata.
    - `sheet`: the name of a workbook's sheet.
    - `header_row`: the row of the columns' names, counted from 1; 0 if there is none.
    - `delimiter`, `encoding`: such as ";" and "cp1258".

    The result has `texts`, `metadata` and `notes`. Pass the first two to `Corpus.from_texts`.

    >>> documents = read_documents(NamedBytes("pets.csv", b"label;text\ncat;It purrs, loudly.\n"))
    >>> documents.texts, list(documents.metadata["label"])
    (['It purrs, loudly.'], ['cat'])
    """
    check_choice("One document per (split)", split, SPLITS)
    options = TableOptions(sheet, header_row, delimiter, encoding)
    notes = Notes()
    files = gather_files(source, notes)
    alone = len(files) == 1
    table_wanted = bool(text_columns) or header_row is not None or delimiter is not None

    def read(file: NamedBytes) -> _Part:
        kind = format_of(file)
        if kind == "pdf":
            # A PDF knows lines and pages, but not paragraphs.
            return _from_text(file, read_pdf(file, notes), split, "file", notes)
        if kind == "docx":
            return _from_text(
                file, read_word(file, notes), split, "paragraph" if alone else "file", notes
            )
        if kind != "text":
            table = read_table(file, options, prose_amount, notes, documents=True)
            return _from_table(table, text_columns, notes)
        text = decode(file, encoding, notes)
        if not alone or split != "auto":
            return _from_text(file, text, split, "file", notes)
        if delimiter is None and _is_tabbed(text):
            table = parse_table(file, text, replace(options, delimiter="\t"), notes)
        elif table_wanted:
            table = parse_table(file, text, options, notes, documents=True)
        else:
            return _from_text(file, text, split, choose_split(text), notes)
        return _from_table(table, text_columns, notes)

    parts = read_each(files, read, notes)
    return Documents(
        texts=[text for part in parts for text in part.texts],
        metadata=_metadata(parts),
        notes=notes.sentences(),
        table=next((part.table for part in parts if part.table), None),
        split=next((part.split for part in parts if not part.table), "row"),
    )


def _from_text(file: NamedBytes, text: str, split: str, automatic: str, notes: Notes) -> _Part:
    if split == "auto" and automatic == "paragraph" and is_one_work(text):
        automatic = "file"
        notes.add(f"{file.name} was read as one long text. One document per changes that.")
    split = automatic if split == "auto" else split
    texts = split_text(text, split)
    if not texts:
        raise InputError(f"{file.name} has no text.")
    return _Part(file.name, texts, split)


def _is_tabbed(text: str) -> bool:
    """Cells pasted from a spreadsheet, and Excel's "Unicode Text", are tables named .txt."""
    rows = [line.split("\t") for line in sample_lines(text)]
    if len(rows) < 2 or len(rows[0]) < 2:
        return False
    indented = not any(row[0].strip() for row in rows)
    return has_usual_names(rows[0]) or (len(set(map(len, rows))) == 1 and not indented)


def _from_table(table: Table, text_columns: Sequence[str] | None, notes: Notes) -> _Part:
    chosen = table.find(text_columns, "Text columns") if text_columns else [_text_column(table)]
    chosen = list(dict.fromkeys(chosen))
    rows = zip(*(table.columns[name] for name in chosen), strict=True)
    texts = ["\n".join(filter(None, cells)) for cells in rows]
    if not any(texts):
        raise InputError(
            f"{table.name} has no text in {listed(chosen)}. Choose other Text columns."
        )
    notes.tally(
        f"{table.name}: skipped {{count}} with no text in {listed(chosen)} (row {{examples}}).",
        "row",
        table.rows_where(not text for text in texts),
    )
    metadata = {
        name: list(compress(cells, texts))
        for name, cells in table.columns.items()
        if name not in chosen
    }
    return _Part(table.name, list(filter(None, texts)), "row", metadata, table.choices(chosen))


def _text_column(table: Table) -> str:
    def merit(name: str) -> tuple[bool, float, int]:
        cells = table.columns[name]
        advantage = TEXT_NAME_ADVANTAGE if is_named(name, TEXT_NAMES) else 1
        return (
            name.casefold() == "text",
            advantage * prose_amount(cells),
            advantage * sum(map(len, cells)),
        )

    return max(table.columns, key=merit)


def _metadata(parts: list[_Part]) -> "pd.DataFrame":
    """The tables' other columns and, where they differ, each document's folder and file."""
    paths = [part.name.split("/") for part in parts]
    while all(len(path) > 1 and path[0] == paths[0][0] for path in paths):
        paths = [path[1:] for path in paths]
    has_folders = any(len(path) > 1 for path in paths)
    stacked = []
    for part, (*folders, file) in zip(parts, paths, strict=True):
        origin = {"folder": "/".join(folders)} if has_folders else {}
        if len(parts) > 1:
            origin["file"] = file
        names = distinct_names([*part.metadata, *origin])
        cells = [*part.metadata.values(), *([value] * len(part.texts) for value in origin.values())]
        stacked.append((len(part.texts), dict(zip(names, cells, strict=True))))
    return stack_metadata(stacked)
