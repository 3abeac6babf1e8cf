"""The numbers of every row of a pole table, and the reasons for which rows cannot be used."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..sphere import Array, to_vectors
from . import table_names as names
from .poles import AGE_OF_EARTH, Poles
from .table import Table
from .table_cells import UNREADABLE, age_unit, is_number, parse_age, text_of
from .table_columns import Columns, find_column
from .table_positions import lonlat

Mask = NDArray[np.bool_]

#: Longitudes beyond two turns are codes for a missing value, such as -999.
_LARGEST_LONGITUDE = 720.0
#: With more than this share of bad coordinates, the column is wrong and not the rows.
_MOST_BAD_CELLS = 0.1


@dataclass(frozen=True)
class Values:
    """One entry for each row of a table, in degrees and Ma; NaN where a value is missing."""

    lon: Array
    lat: Array
    ages: Array
    age_min: Array
    age_max: Array
    a95: Array

    def poles(self, rows: NDArray[np.intp]) -> Poles:
        """Return some rows as poles, in the order given."""
        return Poles(
            vectors=to_vectors(self.lon[rows], self.lat[rows]),
            ages=self.ages[rows],
            a95=np.radians(self.a95[rows]),
            age_min=self.age_min[rows],
            age_max=self.age_max[rows],
        )


def read_values(table: Table, columns: Columns) -> Values:
    """Read the chosen columns."""
    lon, lat = lonlat(table, columns.position).T
    _check_latitudes(table, columns, lat)
    for column in (columns.position.lat, columns.position.lon) if columns.position else ():
        _check_spelling(table, column)
    a95 = table.numbers(columns.a95)
    ellipse = np.sqrt(np.abs(table.numbers(columns.dp) * table.numbers(columns.dm)))
    a95 = np.where(np.isnan(a95), ellipse, a95)
    is_code = (a95 < 0) | (a95 > 180)
    return Values(lon, lat, *_ages_and_ranges(table, columns), np.where(is_code, np.nan, a95))


def faults(table: Table, values: Values) -> dict[str, Mask]:
    """Return the rows that cannot be used, by reason."""
    rows = np.arange(len(table.rows))
    totals = [any(_is_total(cell) for cell in row) for row in table.rows]
    return {
        "cells that do not line up with the header": np.isin(rows, table.misaligned),
        "a row of totals": np.array(totals, dtype=bool),
        "position blank or not a number": np.isnan(values.lon + values.lat),
        "latitude outside -90 to 90": np.abs(values.lat) > 90,
        "longitude outside -720 to 720": np.abs(values.lon) > _LARGEST_LONGITUDE,
        "age blank or not a number": np.isnan(values.ages),
        f"age outside 0 to {AGE_OF_EARTH:g} Ma": (values.ages < 0) | (values.ages > AGE_OF_EARTH),
    }


def tilt_repeats(table: Table, values: Values, usable: Mask) -> Mask:
    """Return the rows that repeat a result, as MagIC tables do for each tilt correction.

    Of each result, the distinct poles with the fullest correction stay.
    """
    repeats = np.zeros(len(table.rows), dtype=bool)
    if (column := find_column(table, names.TILT)) is None:
        return repeats
    tilt = np.nan_to_num(table.numbers(column), nan=-np.inf)
    poles = list(zip(values.lon, values.lat, strict=True))
    labels = [table.texts(k) for k in names.matching(table.names, names.RESULT)]
    labels = labels or [list(map(str, poles))]
    results = defaultdict(list)
    for row in np.flatnonzero(usable):
        results[values.ages[row], *(label[row] for label in labels)].append(row)
    for rows in results.values():
        fullest = tilt[rows].max()
        kept = {poles[row]: row for row in reversed(rows) if tilt[row] == fullest}
        repeats[np.setdiff1d(rows, list(kept.values()))] = True
    return repeats


def _is_total(cell: object) -> bool:
    return isinstance(cell, str) and cell.strip(" :").lower() in ("total", "totals", "sum")


def _check_spelling(table: Table, column: int) -> None:
    """Raise if many coordinates are in an unknown form, since skipping them would bias the path."""
    unread = compress(table.rows, np.isnan(table.numbers(column)))
    bad = [row[column] for row in unread if any(map(str.isdigit, text_of(row[column])))]
    if len(bad) > max(_MOST_BAD_CELLS * len(table.rows), 2):
        raise InputError(
            f"The column '{table.label(column)}' has {len(bad)} values that are not numbers, such "
            f"as '{bad[0]}'. Write them as decimal degrees, such as -12.5."
        )


def _check_latitudes(table: Table, columns: Columns, lat: Array) -> None:
    bad = lat[np.abs(lat) > 90]
    if len(bad) > max(_MOST_BAD_CELLS * np.isfinite(lat).sum(), 1):
        if columns.position is None:
            source, remedy = "The points have", "Check the layer's CRS and its axis order"
        else:
            source = f"The column '{table.label(columns.position.lat)}' has"
            remedy = "Check that LAT_FIELD and LON_FIELD are not swapped"
        raise InputError(
            f"{source} {len(bad)} latitudes outside -90 to 90, such as {bad[0]:g}. {remedy}."
        )


def _ages_and_ranges(table: Table, columns: Columns) -> tuple[Array, Array, Array]:
    """Return the ages and their ranges; either stands in for the other where that is missing."""
    ages, spread = _ages(table, columns.age, columns)
    bounds = [_ages(table, column, columns)[0] for column in (columns.age_min, columns.age_max)]
    low, high = np.minimum(*bounds), np.maximum(*bounds)
    ages = np.where(np.isnan(ages), (low + high) / 2, ages)
    spread = np.where(np.isnan(spread), _age_errors(table, columns), spread)
    no_range = ~((low <= ages) & (ages <= high))
    low = np.where(no_range, ages - spread, low)
    return ages, np.maximum(low, 0), np.where(no_range, ages + spread, high)


def _age_errors(table: Table, columns: Columns) -> Array:
    """Return half the width of the age ranges: the error, or twice a standard deviation."""
    if columns.age_error is None:
        return table.numbers(None)
    errors = table.numbers(columns.age_error) * _coverage(table, columns.age_error)
    return np.where(errors < 0, np.nan, errors) * _units(table, columns.age_error, columns)


def _coverage(table: Table, column: int) -> int:
    """Return the factor that makes a column's errors cover about 95%."""
    return 2 if names.has_any([table.names[column]], names.SIGMA) else 1


def _ages(table: Table, column: int | None, columns: Columns) -> tuple[Array, Array]:
    """Return a column's ages in Ma, and the half-widths of ranges that are written in it."""
    if column is None:
        return table.numbers(None), table.numbers(None)
    parsed = np.array([parse_age(row[column], table.has_decimal_points) for row in table.rows])
    for row in compress(table.rows, np.isnan(parsed[:, 0])):
        is_pole = sum(map(is_number, row)) > 1
        if is_pole and re.search(rf"\d ?{UNREADABLE} ?\d", text_of(row[column])):
            raise InputError(
                f"The age '{row[column]}' has a sign that cannot be read, since the file is not "
                "saved as UTF-8. Save it so; in Excel, that is the type CSV UTF-8."
            )
    ages, spread = parsed.T * _units(table, column, columns)
    if columns.age_unit is not None:
        is_calendar = ["AD" in unit.upper().split() for unit in table.texts(columns.age_unit)]
        years = table.numbers(column)
        ages = np.where(is_calendar, np.maximum(1950 - years, 0) * 1e-6, ages)
    return ages, spread * _coverage(table, column)


def _units(table: Table, column: int, columns: Columns) -> Array:
    """Return the Ma in each row's unit: that of its unit column, or else that of the headings."""
    main = "" if columns.age is None else table.names[columns.age]
    default = age_unit(table.names[column]) or age_unit(main) or 1.0
    if columns.age_unit is None:
        return np.full(len(table.rows), default)
    return np.array([age_unit(text) or default for text in table.texts(columns.age_unit)])
