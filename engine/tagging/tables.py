"""An HMM whose probabilities are given, as in a textbook exercise."""

import math
import re

import numpy as np

from engine.display import brief
from engine.errors import InputError
from engine.kernel import Array
from engine.tagging.base import Sentences, Tagger, as_spelled
from engine.tagging.lattice import log

START = "start"
TOLERANCE = 0.0101  # three times 0.33 passes
_NUMBER = re.compile(r"(\d*\.?\d+(?:e-?\d+)?)(?:/(\d+)|(%))?")


class TableHMM(Tagger):
    """Each table is text: a line of column names, then for each row its name and its numbers.

    `transitions` has a column for each tag, and rows for "start" and for each tag. `emissions` has
    a column for each word and a row for each tag. Every row sums to one.

    >>> model = TableHMM("A B\\nstart 1 0\\nA 1/4 3/4\\nB 0 1", "x y\\nA 0.9 0.1\\nB 20% 80%")
    >>> model.predict([["x", "y"]])
    [['A', 'B']]
    """

    def __init__(self, transitions: str, emissions: str) -> None:
        self.tags_, moves = _read_table(transitions, "transition")
        self.words_, emitted = _read_table(emissions, "emission")
        start = next((name for name in moves if name.lower() == START), START)
        if start in self.tags_:
            raise InputError(
                f"“{start}” names the row for the first word, so it cannot be a column."
            )
        self.transitions_ = log(_in_order(moves, [*self.tags_, start], "transition"))
        self._log_emissions = log(_in_order(emitted, self.tags_, "emission")).T

    def __repr__(self) -> str:
        return brief(self, "tags_", "words_")

    def _emissions(self, text: Sentences) -> Array:
        for word in text.words:
            if word not in self.words_:
                raise InputError(f"The emission table has no column for the word “{word}”.")
        return self._log_emissions[np.array([*map(self.words_.index, text.words)], int)[text.ids]]


def _read_table(text: str, kind: str) -> tuple[list[str], dict[str, list[float]]]:
    """Cells are parted by tabs, as a spreadsheet pastes them, or else by spaces."""
    lines = [
        [
            cell.strip()
            for cell in line.split("\t" if "\t" in line.strip() else None)
            if cell.strip()
        ]
        for line in as_spelled(text).splitlines()
        if line.strip()
    ]
    if len(lines) < 2:
        raise InputError(f"The {kind} table needs a line of column names, and rows under it.")
    columns, *body = lines
    for names in (columns, [line[0] for line in body]):
        for name in names:
            if names.count(name) > 1:
                raise InputError(f"The {kind} table has “{name}” twice.")
    rows = {}
    for name, *cells in body:
        where = f"Row “{name}” of the {kind} table"
        if len(cells) != len(columns):
            raise InputError(
                f"{where} has {len(cells)} numbers, and the first line names {len(columns)} columns."
            )
        rows[name] = [_probability(cell, where) for cell in cells]
        if abs(math.fsum(rows[name]) - 1) > TOLERANCE:
            raise InputError(f"{where} sums to {math.fsum(rows[name]):.4g}, and should sum to 1.")
    return columns, rows


def _probability(cell: str, where: str) -> float:
    if match := _NUMBER.fullmatch(cell.rstrip(",;").replace(",", ".").lower()):
        top, bottom = float(match[1]), 100.0 if match[3] else float(match[2] or 1)
        if top <= bottom and bottom:
            return top / bottom
    raise InputError(f"{where} has “{cell}”, which is not a probability from 0 to 1.")


def _in_order(rows: dict[str, list[float]], names: list[str], kind: str) -> Array:
    for name in names:
        if name not in rows:
            raise InputError(f"The {kind} table has no row for “{name}”.")
    for name in rows:
        if name not in names:
            raise InputError(f"Row “{name}” of the {kind} table is not one of the tags.")
    return np.array([rows[name] for name in names])
