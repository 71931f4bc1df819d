"""Tables as files that a spreadsheet opens with every text still text."""

import io
import re
from collections.abc import Mapping

import pandas as pd
import xlsxwriter

EXCEL_CELL, EXCEL_ROWS = 32_767, 1_048_575
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def to_csv(table: pd.DataFrame) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark, and a formula as text only after a quote."""
    return (
        table.map(_defused)
        .rename(columns=_defused)
        .to_csv(index=False)
        .encode("utf-8-sig", "replace")
    )


def to_excel(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """What is too long for a cell goes on in further columns, and for a sheet, in further sheets."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"constant_memory": True}) as book:
        for name, table in sheets.items():
            head, columns = _within_cells(table)
            for row, values in enumerate(
                [[None] * len(head)] if table.empty else zip(*columns, strict=True)
            ):
                if row % EXCEL_ROWS == 0:
                    sheet = book.add_worksheet(f"{name} {row // EXCEL_ROWS + 1}" if row else name)
                    sheet.freeze_panes(1, 0)
                    for column, text in enumerate(head):
                        sheet.write_string(0, column, text)
                for column, value in enumerate(values):
                    if isinstance(value, str):
                        sheet.write_string(row % EXCEL_ROWS + 1, column, value)
                    elif not pd.isna(value):
                        sheet.write(row % EXCEL_ROWS + 1, column, value)
    return content.getvalue()


def _defused(value: object) -> object:
    risky = isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value)
    return f"'{value}" if risky else value


def _within_cells(table: pd.DataFrame) -> tuple[list[str], list[list[object]]]:
    head, columns, size = [], [], EXCEL_CELL // 2  # Excel counts some characters twice
    for name, column in table.items():
        values = column.tolist()
        # A column of numbers that were read as text goes back to numbers, unless that would change one.
        if all(
            isinstance(v, str) and (not v or (_NUMBER.fullmatch(v) and f"{float(v):.15g}" == v))
            for v in values
        ):
            values = [float(value) if value else None for value in values]
        longest = max((len(value) for value in values if isinstance(value, str)), default=0)
        for start in range(0, max(longest, 1), size):
            head.append(f"{name} (continued)" if start else str(name))
            columns.append(
                [
                    v[start : start + size] if isinstance(v, str) else None if start else v
                    for v in values
                ]
            )
    return head, columns
