"""Telling the columns of a table that has no header apart by their values."""

import numpy as np

from ..errors import InputError
from ..sphere import Array
from .table import Table

_LARGEST_MEDIAN_A95 = 15


def guess_columns(table: Table) -> dict[str, int]:
    """Return the columns ``age``, ``lat``, ``lon`` and perhaps ``a95``, if one reading fits.

    Ages are evenly spaced, or else sorted. Latitude and longitude stand side by side, and the
    longitudes give themselves away by passing 90 degrees.
    """
    values = {k: _finite(table, k) for k in range(len(table.names))}
    values = {k: v for k, v in values.items() if len(v) > len(table.rows) / 2 and np.ptp(v) > 0}
    ages = _age_columns(values)
    readings = [
        {"age": age, "lat": lat, "lon": lon}
        for age in ages
        for lat, lon in _neighbours({k: v for k, v in values.items() if k != age})
    ]
    if len(readings) != 1:
        raise _undecided(table, values)
    taken = set(readings[0].values())
    rest = [k for k in values if k not in taken and {k - 1, k + 1} & taken]
    a95 = [k for k in rest if _is_small(values[k]) and np.any(values[k] % 1)]
    return readings[0] | ({"a95": a95[0]} if len(a95) == 1 else {})


def _finite(table: Table, column: int) -> Array:
    numbers = table.numbers(column)
    return numbers[np.isfinite(numbers)]


def _age_columns(values: dict[int, Array]) -> list[int]:
    positive = {k: v for k, v in values.items() if v.min() >= 0}
    steps = {k: np.diff(v) for k, v in positive.items()}
    in_order = [k for k, step in steps.items() if np.all(step >= 0) or np.all(step <= 0)]
    row_counters = [k for k in in_order if positive[k][0] <= 1 and np.all(steps[k] == 1)]
    even = [k for k, v in positive.items() if _is_evenly_spaced(v)]
    # Row numbers look like ages, so beside another candidate neither is certain.
    return in_order if row_counters else even or in_order


def _is_evenly_spaced(values: Array) -> bool:
    steps = np.diff(np.sort(values))
    return bool(np.median(steps) > 0 and np.mean(np.isclose(steps, np.median(steps))) >= 0.8)


def _is_small(values: Array) -> bool:
    return bool(values.min() >= 0 and np.median(values) < _LARGEST_MEDIAN_A95)


def _neighbours(values: dict[int, Array]) -> list[tuple[int, int]]:
    reach = {k: np.abs(v).max() for k, v in values.items()}
    latitudes = [k for k, v in values.items() if reach[k] <= 90 and not _is_small(v)]
    return [(k, j) for k in latitudes for j in (k - 1, k + 1) if 90 < reach.get(j, 0) <= 360]


def _undecided(table: Table, values: dict[int, Array]) -> InputError:
    choices = "".join(
        f"\n  {table.field_name(k)}: {v.min():g} to {v.max():g}" for k, v in values.items()
    )
    return InputError(
        "The table has no header, and its values do not show which column is which. Add a header, "
        f"or set AGE_FIELD, LAT_FIELD and LON_FIELD. The columns of numbers:{choices or ' none'}"
    )
