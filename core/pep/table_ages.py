"""The ages of a pole table in Ma, with their ranges."""

import re
from collections.abc import Callable
from itertools import compress

import numpy as np

from ..errors import InputError
from ..sphere import Array
from . import table_names as names
from .table import Table
from .table_cells import (
    UNREADABLE,
    age_unit,
    is_calendar,
    may_be_pole,
    parse_age,
    text_of,
)
from .table_columns import Columns

#: Ages before the present are counted from this year.
_PRESENT = 1950


def ages_and_ranges(table: Table, columns: Columns) -> tuple[Array, Array, Array]:
    """Return the ages and their ranges; either stands in for the other where that is missing."""
    ages, spread = _ages(table, columns.age, columns)
    ends = [_ages(table, column, columns)[0] for column in (columns.age_min, columns.age_max)]
    spread = np.where(np.isnan(spread), _age_errors(table, columns), spread)
    # A column of ranges may be one of coarse bins, so an error is preferred.
    middle, half = _ages(table, columns.age_range, columns)
    low, high = np.minimum(*ends), np.maximum(*ends)
    is_open = np.isnan(low) & np.isnan(spread)
    low, high = np.where(is_open, [middle - half, middle + half], [low, high])
    ages = np.where(np.isnan(ages), (low + high) / 2, ages)
    no_range = ~((low <= ages) & (ages <= high))
    low = np.where(no_range, ages - spread, low)
    return ages, np.maximum(low, 0), np.where(no_range, ages + spread, high)


def _age_errors(table: Table, columns: Columns) -> Array:
    """Return half the width of the age ranges: the error, or twice a standard deviation."""
    if columns.age_error is None:
        return table.numbers(None)
    column = columns.age_error
    units = _units(table, column, columns)
    # No error is a thousand Ma.
    cells = zip(table.rows, np.where(units < 1, table.thousands_mark, "").tolist(), strict=True)
    errors = np.array([parse_age(row[column], mark, is_ma=False)[0] for row, mark in cells])
    return np.where(errors < 0, np.nan, errors) * _coverage(table, column) * units


def _coverage(table: Table, column: int) -> int:
    """Return the factor that makes a column's errors cover about 95%."""
    return 2 if names.has_any([table.names[column]], names.SIGMA) else 1


def _ages(table: Table, column: int | None, columns: Columns) -> tuple[Array, Array]:
    """Return a column's ages in Ma, and the half-widths of ranges that are written in it."""
    if column is None:
        return table.numbers(None), table.numbers(None)
    units = _units(table, column, columns)
    cells = zip(table.rows, units >= 1, strict=True)
    parsed = np.array([parse_age(row[column], table.thousands_mark, ma) for row, ma in cells])
    for row in compress(table.rows, np.isnan(parsed[:, 0])):
        if may_be_pole(row) and re.search(rf"\d ?{UNREADABLE} ?\d", text_of(row[column])):
            raise InputError(
                f"The age '{row[column]}' has a sign that cannot be read, since the file is not "
                "saved as UTF-8. Save it so; in Excel, that is the type CSV UTF-8."
            )
    ages, spread = parsed.T * units
    is_year = _by_unit(table, column, columns, is_calendar)
    ages = np.where(is_year, np.maximum(_PRESENT * 1e-6 - ages, 0), ages)
    return ages, spread * _coverage(table, column)


def _units(table: Table, column: int, columns: Columns) -> Array:
    """Return the Ma in each row's unit."""
    return _by_unit(table, column, columns, lambda unit: age_unit(unit) or 1.0)


def _by_unit(table: Table, column: int, columns: Columns, read: Callable[[str], float]) -> Array:
    """Read each row's unit: that of its unit column, or else of the headings or a note."""
    main = "" if columns.age is None else table.names[columns.age]
    heading = next(filter(age_unit, [table.names[column], main]), columns.stated_unit)
    if columns.age_unit is None:
        return np.full(len(table.rows), read(heading))
    return np.array([read(x if age_unit(x) else heading) for x in table.texts(columns.age_unit)])
