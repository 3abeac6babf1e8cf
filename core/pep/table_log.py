"""Saying which columns of a pole table were taken."""

from dataclasses import replace
from functools import cache

import numpy as np

from .table import Table
from .table_ages import ages_and_ranges
from .table_columns import Columns
from .table_positions import signed
from .table_values import radii


def describe_columns(table: Table, columns: Columns) -> str:
    """Return a sentence for the log. It leaves out what other columns override."""
    pair, columns = columns.position, _in_effect(table, columns)
    west, south = [column for _, column in signed(table, pair)] if pair else (None, None)
    taken = {
        "latitude": pair.lat if pair else None,
        "longitude": pair.lon if pair else None,
        "south": south,
        "west": west,
        "age": columns.age,
        "youngest age": columns.age_min,
        "oldest age": columns.age_max,
        "age range": columns.age_range,
        "age error": columns.age_error,
        "age unit": columns.age_unit,
        "A95": columns.a95,
    }
    parts = [] if pair else ["positions from the points"]
    parts += [f"{role} from '{table.label(k)}'" for role, k in taken.items() if k is not None]
    if columns.stated_unit:
        parts.append(f"age unit from '{columns.stated_unit}' in the title or a note")
    a95, ellipse = radii(table, columns)
    if np.any(np.isnan(a95) & np.isfinite(ellipse)):
        parts.append("A95, where there is none, from the geometric mean of dp and dm")
    elif columns.a95 is None:
        parts.append("no A95")
    return f"Took {', '.join(parts)}."


def _in_effect(table: Table, columns: Columns) -> Columns:
    """Return the columns and the stated unit, without those that change no age or range."""
    ages = cache(lambda: ages_and_ranges(table, columns))

    def is_alike(fewer: Columns) -> bool:
        return np.array_equal(ages(), ages_and_ranges(table, fewer), equal_nan=True)

    kept = columns
    if kept.age_range is not None and is_alike(fewer := replace(kept, age_range=None)):
        kept = fewer
    if kept.age_error is not None and is_alike(fewer := replace(kept, age_error=None)):
        kept = fewer
    if kept.stated_unit and is_alike(fewer := replace(kept, stated_unit="")):
        kept = fewer
    return kept
