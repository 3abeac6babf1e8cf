"""The numbers of every row of a pole table, and the reasons for which rows cannot be used."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..sphere import Array, to_vectors
from . import table_names as names
from .poles import AGE_OF_EARTH, Poles
from .table import Table
from .table_ages import ages_and_ranges
from .table_cells import may_be_pole
from .table_columns import Columns, find_column
from .table_positions import lonlat

Mask = NDArray[np.bool_]

#: Longitudes beyond two turns are codes for a missing value, such as -999.
_LARGEST_LONGITUDE = 720.0
#: With more than this share of bad coordinates, the column is wrong and not the rows.
_MOST_BAD_CELLS = 0.1
_MEAN = re.compile(r"((overall|grand) )?(mean|average)")
_MEAN_POLE = re.compile(rf"{_MEAN.pattern}( (pala?eo)?pole| vgp)?,? ?(\(?n ?= ?\d+\)?)?")
_STATISTIC = re.compile(r"median|min(imum)?|max(imum)?|sd|std|st\.? ?dev")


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
    a95, ellipse = radii(table, columns)
    return Values(lon, lat, *ages_and_ranges(table, columns), np.where(np.isnan(a95), ellipse, a95))


def radii(table: Table, columns: Columns) -> tuple[Array, Array]:
    """Return the A95 and the geometric mean of dp and dm; NaN for codes such as 0 and -999."""
    sizes = np.array([table.numbers(k) for k in (columns.a95, columns.dp, columns.dm)])
    a95, dp, dm = np.where((sizes > 0) & (sizes <= 180), sizes, np.nan)
    return a95, np.sqrt(dp * dm)


def faults(table: Table, values: Values) -> dict[str, Mask]:
    """Return the rows that cannot be used, by reason."""
    rows = np.arange(len(table.rows))
    totals = [any(_is_total(cell) for cell in row) for row in table.rows]
    is_bad = np.zeros(len(rows), dtype=bool)
    for column in names.matching(table.names, names.QUALITY):
        marks = np.char.lower(table.texts(column))
        # Among grades from A to C, B is not bad.
        is_bad |= (marks == "b") & ~np.isin(marks, ["a", "c"]).any()
    return {
        "cells that do not line up with the header": np.isin(rows, table.misaligned),
        "a row of totals": np.array(totals, dtype=bool),
        "a summary below the poles": _summaries(table),
        "marked as bad by a result_quality of b": is_bad,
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


def _summaries(table: Table) -> Mask:
    """Return the statistics at a table's foot. Where several rows are means, those are poles."""
    labels = [str(next(filter(None, row), "")).strip(" .:").lower() for row in table.rows]
    is_statistic = np.array([bool(_STATISTIC.fullmatch(label)) for label in labels], dtype=bool)
    # A bare mean may sum up rows that are mean poles.
    mean = _MEAN if any(map(_MEAN.fullmatch, labels)) else _MEAN_POLE
    means = [k for k, label in enumerate(labels) if mean.fullmatch(label)]
    if len(means) != 1:
        return np.zeros_like(is_statistic)
    is_statistic[means] = True
    poles = (k for k in reversed(np.flatnonzero(~is_statistic)) if may_be_pole(table.rows[k]))
    last = next(poles, len(labels))
    return is_statistic & (np.arange(len(labels)) > last) & (means[0] > last)


def _check_spelling(table: Table, column: int) -> None:
    """Raise if many coordinates are in an unknown form, since skipping them would bias the path."""
    bad = table.unread(column)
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
