"""Read two labellings of the same items, to compare them."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.corpus.reading.cells import (
    CLASS_NAMES,
    CLUSTER_NAMES,
    ID_NAMES,
    counts_rows,
    filled_count,
    is_named,
)
from engine.corpus.reading.files import Source, gather_files
from engine.corpus.reading.notes import Notes, counted, listed, quoted
from engine.corpus.reading.table import Table, TableChoices, TableOptions, read_table
from engine.corpus.reading.two_columns import choose_two
from engine.display import brief
from engine.errors import InputError

ROLES = {"classes": CLASS_NAMES, "clusters": CLUSTER_NAMES}


@dataclass(frozen=True)
class Labels:
    """`table` is None when the classes and the clusters came from a file each."""

    classes: list[str]
    clusters: list[str]
    notes: list[str]
    table: TableChoices | None

    def __repr__(self) -> str:
        return brief(self)


def read_labels(
    source: Source,
    *,
    columns: Sequence[str] | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
) -> Labels:
    r"""Read classes and clusters from two columns, or from two files of one column each.

    `columns` names the two; the other keywords are those of `read_documents`.

    >>> from engine.corpus.reading import NamedBytes
    >>> labels = read_labels(NamedBytes("pasted.txt", b"cat 1\ncat 2\ndog 2\n"))
    >>> labels.classes, labels.clusters
    (['cat', 'cat', 'dog'], ['1', '2', '2'])
    """
    options = TableOptions(sheet, header_row, delimiter, encoding)
    notes = Notes()
    tables = [
        read_table(file, options, filled_count, notes) for file in gather_files(source, notes)
    ]
    if len(tables) == 2 and all(len(table.columns) == 1 for table in tables):
        classes, clusters = (_labels(table, *table.columns) for table in tables)
        if len(classes) != len(clusters):
            raise InputError(
                f"{tables[0].name} has {counted(len(classes), 'label')} and {tables[1].name} has "
                f"{len(clusters):,}. Each item needs a label in both."
            )
        return Labels(classes, clusters, notes.sentences(), None)
    classes, clusters, choices = [], [], []
    for table in tables:
        chosen = choose_two(table, columns, _likely_columns(table), ROLES, notes)
        classes += _labels(table, chosen[0])
        clusters += _labels(table, chosen[1])
        choices.append(table.choices(chosen))
    return Labels(classes, clusters, notes.sentences(), choices[0])


def _likely_columns(table: Table) -> list[str]:
    """Columns that are named as labels or whose values repeat, and failing two, all but ids."""
    named = [name for name in table.columns if is_named(name, CLASS_NAMES | CLUSTER_NAMES)]
    labelling = named + [
        name
        for name, cells in table.columns.items()
        if name not in named and len(set(cells)) < 0.9 * len(cells)
    ]
    if len(labelling) >= 2:
        return labelling
    return [
        name
        for name, cells in table.columns.items()
        if not (is_named(name, ID_NAMES) or counts_rows(cells))
    ]


def _labels(table: Table, name: str) -> list[str]:
    cells = table.columns[name]
    if rows := table.rows_where(not cell for cell in cells):
        raise InputError(
            f"{table.name} has {counted(filled_count(cells), 'label')} in {quoted(name)} for "
            f"{counted(len(cells), 'row')}: there is none in row {listed(rows)}. Fill or remove "
            "those rows, or choose other Columns."
        )
    return cells
