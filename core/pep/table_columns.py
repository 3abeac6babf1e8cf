"""Choosing the columns of a pole table: those that the user named, and the rest by usual names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from ..errors import InputError
from . import table_names as names
from .table import Table
from .table_cells import age_unit, parse_age, stated_age_unit
from .table_positions import Pair, find_position, has_directions
from .table_unnamed import guess_columns


@dataclass(frozen=True)
class Fields:
    """The names of the columns that the user chose. Empty ones are found."""

    age: str = ""
    age_min: str = ""
    age_max: str = ""
    a95: str = ""
    lat: str = ""
    lon: str = ""
    group: str = ""


@dataclass(frozen=True)
class Columns:
    """The positions of the columns in use; None for those that the table lacks.

    ``position`` is None when the poles are the table's points. ``guessed`` says that the table
    has no header, and the columns were told apart by their values. ``stated_unit`` is the unit
    of the ages that the text above or below the table gives.
    """

    position: Pair | None
    age: int | None
    age_min: int | None
    age_max: int | None
    age_range: int | None
    age_error: int | None
    age_unit: int | None
    a95: int | None
    dp: int | None
    dm: int | None
    group: int | None
    guessed: bool
    stated_unit: str


def choose_columns(table: Table, chosen: Fields) -> Columns:
    """Return the columns to read, or raise with the choices when the table is ambiguous."""
    given = {
        role.name: table.column(name, f"{role.name.upper()}_FIELD")
        for role in fields(chosen)
        if (name := getattr(chosen, role.name))
    }
    guessed = not any(table.names) and table.points is None and not {"lat", "lon"} & set(given)
    if guessed:
        given = guess_columns(table) | given
    position = find_position(table, given.get("lat"), given.get("lon"))
    found = dict(zip(("age", "age_min", "age_max"), _age_columns(table, given), strict=True))
    found["age_range"] = find_column(table, names.AGE_RANGE)
    found["age_error"] = _age_error_column(table, found["age"])
    found |= {
        "age_unit": _age_unit_column(table, [k for k in found.values() if k is not None]),
        "a95": given["a95"] if "a95" in given else _a95_column(table, position),
        "dp": find_column(table, names.DP),
        "dm": find_column(table, names.DM),
    }
    own = {role: k if role in given else _in_block(table, k, position) for role, k in found.items()}
    unit = stated_age_unit(table.title, table.footnotes())
    return Columns(position, group=given.get("group"), guessed=guessed, stated_unit=unit, **own)


def find_column(table: Table, patterns: Sequence[str]) -> int | None:
    """Return the column of numbers with the most telling of some usual names."""
    return next(iter(_candidates(table, patterns)), None)


def _candidates(table: Table, patterns: Sequence[str]) -> list[int]:
    found = (k for pattern in patterns for k in names.matching(table.names, pattern))
    return [k for k in dict.fromkeys(found) if table.has_numbers(k) or _has_ages(table, k)]


def _has_ages(table: Table, column: int) -> bool:
    return any(np.isfinite(parse_age(row[column])[0]) for row in table.rows)


def _age_columns(table: Table, given: dict[str, int]) -> tuple[int | None, int | None, int | None]:
    low = given.get("age_min", find_column(table, names.AGE_MIN))
    high = given.get("age_max", find_column(table, names.AGE_MAX))
    age = given.get("age", find_column(table, names.AGE))
    if low is not None and high is not None:
        return age, low, high
    if age is not None:
        return age, None, None
    others = _candidates(table, names.AGE_OTHER)
    # Under "Age ± error", each cell may hold both.
    errors = filter(table.has_numbers, _candidates(table, names.AGE_ERROR))
    ruled_out = {*errors, *_candidates(table, names.AGE_BELOW)}
    others = [k for k in others if k not in ruled_out]
    if len(others) == 1 and others[0] not in (low, high):
        return others[0], None, None
    choices = ", ".join(map(table.label, others)) if len(others) > 1 else table.listing()
    raise InputError(
        "No single age column was found: none with numbers has a usual name such as age or "
        "mean_age. Set AGE_FIELD, or both AGE_MIN_FIELD and AGE_MAX_FIELD, to ages in Ma. "
        f"The choices are: {choices}."
    )


def _age_unit_column(table: Table, ages: list[int]) -> int | None:
    """Return the column of the ages' units. A mere Unit follows ages that have none."""
    found = names.matching(table.names, names.AGE_UNIT[0])
    if not any(age_unit(table.names[k]) for k in ages):
        after = (k for k in names.matching(table.names, names.UNIT[0]) if k - 1 in ages)
        found += [k for k in after if all(map(_is_unit_of_time, set(table.texts(k)) - {""}))]
    return next(iter(found), None)


def _is_unit_of_time(text: str) -> bool:
    return bool(age_unit(text)) and names.key(f"age {text}") == "age"


def _age_error_column(table: Table, age: int | None) -> int | None:
    """Return the column of age errors, which may be headed by a mere ± after the ages."""
    found = _candidates(table, names.AGE_ERROR)
    found += [k for k in _candidates(table, names.ERROR) if k - 1 == age]
    return next((k for k in found if k != age and not re.search("(?<!95)%", table.names[k])), None)


def _in_block(table: Table, column: int | None, position: Pair | None) -> int | None:
    """Return a column's namesake beside the poles, where blocks of columns stand side by side."""
    if column is None or position is None:
        return column
    alike, blocks = (
        names.matching(table.names, names.key(table.names[k])) for k in (column, position.lat)
    )
    return alike[blocks.index(position.lat)] if len(alike) == len(blocks) else column


def _a95_column(table: Table, position: Pair | None) -> int | None:
    """Return the column of the poles' A95, which beside directions is not their alpha95."""
    directions = has_directions(table)
    found = _candidates(table, names.A95 if directions else names.A95 + names.ALPHA95)
    found = [k for k in found if "dir" not in names.key(table.names[k])]
    # Only the letter's case tells these two apart.
    spelt = [re.sub(r"(?<=95)\W.*|[ _]", "", name) for name in table.names]
    if "A95" in spelt or (directions and find_column(table, names.DP) is not None):
        found = [k for k in found if spelt[k] != "a95"]
    heading = names.key(table.names[position.lat]) if position else ""
    own = [k for k in found if _is_of_variant(names.key(table.names[k]), heading)]
    # Failing those, one that cannot be read is taken, so that its cells are reported.
    unread = (k for k, name in enumerate(spelt) if name == "A95" and _has_marked_numbers(table, k))
    return next(iter(own or found or unread), None)


def _has_marked_numbers(table: Table, column: int) -> bool:
    """Tell whether a column has cells such as 3a or <5, and not only words such as Table 3."""
    return any(re.match(r"\W*\d", cell) for cell in table.unread(column))


def _is_of_variant(a95: str, latitude: str) -> bool:
    """Tell whether two keys are those of one variant, as A95_RM06 and Plat_RM06 are."""
    prefix, *_, suffix = re.split("(?:alpha|a)?95", a95)
    return bool(prefix + suffix) and latitude.startswith(prefix) and latitude.endswith(suffix)
