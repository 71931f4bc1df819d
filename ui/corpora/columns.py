"""Metadata columns as labels."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from engine.kernel import Array

_DATE_FORMATS = (
    "%Y-%m-%d",
    "%Y-%m",
    "%d-%m-%Y",
    "%m-%d-%Y",
    "%d-%m-%y",
    "%m-%d-%y",
    "%d-%b-%Y",
    "%b-%d-%Y",
)
_MOSTLY = 0.9  # the rest, such as "n.d.", counts as having no value


def class_column(metadata: pd.DataFrame, wanted: str) -> str:
    """The wanted column, or else the one with about as many values as people have classes."""
    if wanted in metadata:
        return wanted
    misfit = {
        str(name): abs(np.log(size / 8)) if size > 1 else np.inf
        for name, size in metadata.nunique().items()
    }
    return min(misfit, key=misfit.__getitem__)


def as_classes(column: pd.Series, n_ranges: int = 6) -> pd.Series:
    """A column of many different numbers, such as years, as ordered ranges. Others stay as they are."""
    numbers = _each_value(column, _numbers)
    if numbers.nunique() <= 4 * n_ranges or not np.isfinite(numbers).all():
        return column
    ranges = numbers.groupby(pd.qcut(numbers, n_ranges, labels=False, duplicates="drop"))
    names = ranges.min().astype(str) + "–" + ranges.max().astype(str)
    return pd.Series(pd.Categorical.from_codes(ranges.ngroup(), pd.Index(names)), column.index)


def as_periods(column: pd.Series, most: int = 30) -> pd.Series | None:
    """Numbers or dates in up to `most` even, ordered periods. None for a column of anything else."""
    text = _each_value(
        column, lambda values: values.astype(str).str.strip().where(values.notna(), "")
    )
    given, numbers = text != "", _each_value(text, _numbers)
    numbers = numbers.where(np.isfinite(numbers))
    if numbers.count() >= _MOSTLY * given.sum():
        if numbers.nunique() < 3:
            return None
        widths = (base * 10.0**power for power in range(-9, 20) for base in (1, 2, 5))
        width = next((w for w in widths if numbers.max() - numbers.min() < w * (most - 1)), np.inf)
        starts = numbers if numbers.nunique() <= most else numbers // width * width
        ranges = numbers.groupby(starts).agg(["min", "max"]).map("{:.15g}".format)
        names = ranges["min"].where(
            ranges["min"] == ranges["max"], ranges["min"] + "–" + ranges["max"]
        )
        return starts.map(names).astype(pd.CategoricalDtype(list(names.unique()), ordered=True))
    day = _each_value(text, _days)
    readings = [
        _each_value(day, partial(pd.to_datetime, format=form, errors="coerce"))
        for form in _DATE_FORMATS
    ]
    most_read = max(dates.count() for dates in readings)
    readings = [dates for dates in readings if dates.count() == most_read >= _MOSTLY * given.sum()]
    if not readings:
        return None
    # If both day-first and month-first fit every date, only the year is certain.
    for unit in ("D", "M", "Q", "Y") if len(readings) == 1 else ("Y",):
        if (periods := readings[0].dt.to_period(unit)).nunique() <= most:
            ordered = pd.CategoricalDtype(
                list(periods.dropna().sort_values().astype(str).unique()), ordered=True
            )
            return (
                periods.astype(str).where(periods.notna()).astype(ordered)
                if periods.nunique() > 1
                else None
            )
    return as_periods(readings[0].dt.year, most)


def period_places(names: list[str]) -> Array:
    """Where on a line the periods that `as_periods` named begin."""
    starts = pd.to_numeric(pd.Series([name.partition("–")[0] for name in names]), errors="coerce")
    return (
        starts.to_numpy()
        if starts.notna().all()
        else np.array([pd.Period(name).ordinal for name in names])
    )


def _each_value(column: pd.Series, convert: Callable[[pd.Series], Any]) -> pd.Series:
    """`convert(column)`, done once for each different value: a long column has few."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    return convert(pd.Series(values)).take(codes).set_axis(column.index)


def _numbers(values: pd.Series) -> pd.Series:
    return pd.to_numeric(values, errors="coerce")


def _days(text: pd.Series) -> pd.Series:
    """Without the time, with months of three letters, and with hyphens between the parts."""
    short = text.str.replace(r"[ T]+\d\d?:\d\d.*|(?<=[A-Za-z]{3})[A-Za-z]+", "", regex=True)
    return short.str.replace(r"[/., ]+", "-", regex=True)
