"""Read points for clustering from a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from engine.corpus.reading.cells import (
    AXIS_NAMES,
    CLASS_NAMES,
    CLUSTER_NAMES,
    ID_NAMES,
    counts_rows,
    is_missing,
    is_named,
    number_count,
    numbered_column,
)
from engine.corpus.reading.decimals import to_numbers
from engine.corpus.reading.files import Source, gather_files
from engine.corpus.reading.notes import Notes, listed, quoted
from engine.corpus.reading.table import (
    Table,
    TableChoices,
    TableOptions,
    read_table,
    stack_metadata,
)
from engine.display import brief
from engine.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

CELLS_EXAMINED = 1000
MOST_CLASSES = 100
NOT_COORDINATES = ID_NAMES | CLASS_NAMES | CLUSTER_NAMES


@dataclass(frozen=True)
class Points:
    """`points` has a column for each of `names`; `metadata` has the table's other columns."""

    points: NDArray[np.float64]
    names: list[str]
    metadata: "pd.DataFrame"
    notes: list[str]
    table: TableChoices

    def __repr__(self) -> str:
        return brief(self)


def read_points(
    source: Source,
    *,
    columns: Sequence[str] | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
) -> Points:
    r"""Read a point from each row. By default all numbers but ids and classes are coordinates.

    `columns` names the coordinates; the other keywords are those of `read_documents`.

    >>> from engine.corpus.reading import NamedBytes
    >>> read_points(NamedBytes("points.csv", b"id;x;y\n1;0,5;2\n2;1,5;4\n")).points.tolist()
    [[0.5, 2.0], [1.5, 4.0]]
    """
    options = TableOptions(sheet, header_row, delimiter, encoding)
    notes = Notes()
    tables = [
        read_table(file, options, number_count, notes) for file in gather_files(source, notes)
    ]
    wanted = columns or _coordinates(tables[0], notes)
    blocks, others = [], []
    for table in tables:
        names = table.find(wanted, "Columns")
        blocks.append(to_numbers(table, names))
        rest = {name: cells for name, cells in table.columns.items() if name not in names}
        others.append((len(table.row_numbers), rest))
    names = tables[0].find(wanted, "Columns")
    return Points(
        np.concatenate(blocks),
        names,
        stack_metadata(others),
        notes.sentences(),
        tables[0].choices(names),
    )


def _coordinates(table: Table, notes: Notes) -> list[str]:
    numeric = [name for name, cells in table.columns.items() if _is_numeric(cells)]
    names = [name for name in numeric if not is_named(name, NOT_COORDINATES)]
    if not names:
        raise InputError(
            f"{table.name} has no column of coordinates among {listed(list(table.columns))}. "
            "Choose the Columns, or another Separator or Header row."
        )
    if table.header_row and names[0] == numbered_column(0) and len(names) > 1:
        names = names[1:]  # A data frame's index, which has no name.
    # Values alone cannot tell a class from a coarse coordinate, so they never leave under two.
    has_axes = "x" in map(str.casefold, names)
    measured = [
        name
        for name in names
        if (has_axes and name.casefold() in AXIS_NAMES)
        or not (counts_rows(table.columns[name]) or _holds_classes(table.columns[name]))
    ]
    if len(measured) >= 2:
        names = measured
    if AXIS_NAMES.issuperset(map(str.casefold, names)):
        names = sorted(names, key=str.casefold)
    for reason, left_out in [
        ("ids or classes", [name for name in numeric if name not in names]),
        ("text", [name for name in table.columns if name not in numeric]),
    ]:
        notes.tally(
            f"{table.name}: kept {{count}} of {reason} out of the coordinates: {{examples}}. "
            "Columns changes that.",
            "column",
            map(quoted, left_out),
        )
    return names


def _is_numeric(cells: list[str]) -> bool:
    """Mostly numbers. A mistyped cell is then reported, and does not cost a whole dimension."""
    present = [cell for cell in cells[:CELLS_EXAMINED] if not is_missing(cell)]
    return bool(present) and 2 * number_count(present) >= len(present)


def _holds_classes(cells: list[str]) -> bool:
    """Whether a few whole numbers repeat, counted from 0 or 1, with -1 for noise."""
    values = set(cells)
    if len(values) > min(MOST_CLASSES, len(cells) / 2):
        return False
    plain = {value.removesuffix(".0") for value in values} - {"-1", "0"}
    return plain == set(map(str, range(1, len(plain) + 1)))
