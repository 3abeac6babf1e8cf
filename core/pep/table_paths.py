"""From a table to the dated poles of each of its paths."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..sorting import natural_order
from ..sphere import to_vectors
from . import table_names as names
from .limits import check_paths
from .polarity import axial_angle, reversed_poles
from .poles import Poles
from .table import Table
from .table_columns import Columns, Fields, choose_columns
from .table_groups import (
    ages_restart,
    are_paths,
    blocks_overlap,
    find_group_column,
    group_labels,
    subheadings,
)
from .table_log import describe_columns
from .table_positions import Role
from .table_values import Mask, Values, faults, read_values, tilt_repeats

Rows = NDArray[np.intp]

#: No path of poles is this far from the spin axis at this young an age.
_HOTSPOT_LATITUDE, _HOTSPOT_AGE = 60.0, 25.0
_ROWS_LISTED = 8


class Kind(IntEnum):
    """What the points of a table are."""

    AUTOMATIC = 0
    POLES = 1
    HOTSPOT = 2


@dataclass(frozen=True)
class Reading:
    """How to read a table.

    Attributes
    ----------
    fields
        The columns that the user chose.
    kind
        Poles may be replaced by their antipodes; the volcanoes of a hotspot track never are.
    find_groups
        Whether to look for a column of plates or chains when none was chosen.
    youngest, oldest
        Only ages within this window are kept, in Ma.
    """

    fields: Fields = field(default_factory=Fields)
    kind: Kind = Kind.AUTOMATIC
    find_groups: bool = True
    youngest: float = 0.0
    oldest: float = np.inf


@dataclass(frozen=True)
class TablePath:
    """The poles of one group, with the position of each in the table and whether it was flipped."""

    group: str
    poles: Poles
    rows: Rows
    flipped: Mask
    is_hotspot: bool


@dataclass(frozen=True)
class TablePaths:
    """The paths of a table, what was chosen in reading it, and what the user should check."""

    paths: list[TablePath]
    notes: list[str]
    warnings: list[str]


def read_paths(table: Table, reading: Reading | None = None) -> TablePaths:
    """Return the paths of a table, each sorted by age and of one polarity.

    Examples
    --------
    >>> rows = [["20", "-80,5", "190"], ["0", "90", "0"], ["", "88", "5"], ["10", "85", "10"]]
    >>> read = read_paths(Table(["Age", "Plat", "Plon"], rows, [2, 3, 4, 5]))
    >>> read.paths[0].poles.ages.tolist(), read.paths[0].flipped.tolist()
    ([0.0, 10.0, 20.0], [False, False, True])
    >>> read.warnings
    ['Skipped 1 of 4 rows: age blank or not a number (row 4).']
    """
    reading = reading or Reading()
    _check(table, reading)
    columns = choose_columns(table, reading.fields)
    values = read_values(table, columns)
    tally = _Tally(table, [describe_columns(table, columns)])
    if columns.guessed:
        tally.warnings.append("The table has no header. Check the columns that were taken.")
    if columns.a95 is not None and (unread := table.unread(columns.a95)):
        tally.warnings.append(
            f"In {len(unread)} of {len(table.rows)} rows, '{table.label(columns.a95)}' is not a "
            f"number, such as '{unread[0][:40]}'. Those cells count as blank."
        )
    _skip_rows(tally, values, reading)
    check_paths(int(tally.usable.sum()))
    groups = _groups(tally, values, columns.group, reading.find_groups)
    kind = reading.kind or _kind_by_names(table, columns)
    paths = [_path(group, rows, values, kind) for group, rows in groups.items()]
    return TablePaths(paths, tally.notes + _describe_polarity(paths), tally.warnings)


class _Tally:
    """Keeps the rows that are still in use, and says why the others are not."""

    def __init__(self, table: Table, notes: list[str]) -> None:
        self.table = table
        self.usable = np.ones(len(table.rows), dtype=bool)
        self.notes = notes
        self.warnings: list[str] = []

    def skip(self, rows: Mask, reason: str, *, expected: bool = False) -> None:
        numbers = np.asarray(self.table.row_numbers)[rows & self.usable]
        if not len(numbers):
            return
        self.usable &= ~rows
        listed = ", ".join(map(str, numbers[:_ROWS_LISTED]))
        listed = f"row{'s' * (len(numbers) > 1)} {listed}{', ...' * (len(numbers) > _ROWS_LISTED)}"
        line = f"Skipped {len(numbers)} of {len(rows)} rows: {reason} ({listed})."
        (self.notes if expected else self.warnings).append(line)
        if not self.usable.any():
            told = " ".join(self.notes + self.warnings)
            raise InputError(f"No row can be used. {told} Correct the table or the parameters.")


def _check(table: Table, reading: Reading) -> None:
    if table.points is None and not any(map(table.has_numbers, range(len(table.names)))):
        raise InputError(
            "The input has no rows with numbers. Check any filter or selection, that a text file "
            "is saved as UTF-8, and that the right sheet is read (poles.xlsx|layername=Sheet2)."
        )
    if reading.youngest >= reading.oldest:
        raise InputError(
            f"The age window runs from {reading.youngest:g} to {reading.oldest:g} Ma. "
            "Make MIN_AGE less than MAX_AGE."
        )


def _skip_rows(tally: _Tally, values: Values, reading: Reading) -> None:
    for reason, rows in faults(tally.table, values).items():
        tally.skip(rows, reason)
    repeats = tilt_repeats(tally.table, values, tally.usable)
    tally.skip(repeats, "a result repeated for another tilt correction or subset", expected=True)
    tally.skip(
        values.ages < reading.youngest, f"younger than {reading.youngest:g} Ma", expected=True
    )
    tally.skip(values.ages > reading.oldest, f"older than {reading.oldest:g} Ma", expected=True)


def _by_age(values: Values, usable: Mask) -> Rows:
    """Sort rows by age, and ties so that neither their order nor their polarity matters."""
    rows = np.flatnonzero(usable)
    x, y, z = to_vectors(values.lon[rows], values.lat[rows]).T
    ties = np.round([y * z, x * z, x * y, -z * z], 12)
    return rows[np.lexsort([values.a95[rows], *ties, values.ages[rows]])]


def _groups(tally: _Tally, values: Values, column: int | None, find: bool) -> dict[str, Rows]:
    table, rows = tally.table, _by_age(values, tally.usable)
    found = column is None and find
    if found:
        column = find_group_column(table, rows, values.poles(rows))
    if column is not None:
        source = f"The column '{table.label(column)}' gives"
        labels = _column_labels(tally, column, ages_restart(rows, values.ages[rows]))
    elif find and (blocks := _block_labels(tally, values, rows)) is not None:
        source, labels = "The subheadings or repeated headers give", blocks
    else:
        return {"": rows}
    groups = defaultdict(list)
    for row in rows[tally.usable[rows]]:
        groups[labels[row]].append(row)
    check_paths(len(rows), len(groups))
    if len(groups) > 1:
        advice = " To fit all rows as one path, turn FIND_GROUPS off." if found else ""
        tally.notes.append(f"{source} {len(groups)} paths.{advice}")
    return {group: np.array(groups[group]) for group in sorted(groups, key=natural_order)}


def _column_labels(tally: _Tally, column: int, restarts: bool) -> np.ndarray:
    table = tally.table
    labels = group_labels(table, column, restarts)
    if labels.all() and not all(table.texts(column)):
        tally.warnings.append(
            f"Each name in the column '{table.label(column)}' was taken to hold for the blank "
            "rows below it, as in merged cells."
        )
    tally.skip(labels == "", f"no value in the group column '{table.label(column)}'")
    return labels


def _block_labels(tally: _Tally, values: Values, rows: Rows) -> np.ndarray | None:
    """Return each row's subheading, if their blocks are paths that overlap in age."""
    headings = subheadings(tally.table, np.isnan(values.lat), values.ages)
    blocks = np.searchsorted(list(headings)[1:], np.arange(len(values.lat)), side="right")
    if not blocks_overlap(blocks[rows]):
        return None
    labels = np.array(list(headings.values()), object)[blocks]
    # A subheading that comes again is one of a lower rank, as a period is under each plate.
    is_flat = len(set(labels[rows])) == len(set(blocks[rows]))
    if is_flat and are_paths(labels[rows], values.poles(rows)):
        return labels
    tally.warnings.append(
        f"Blocks of rows under subheadings or repeated headers, such as '{labels[rows.max()]}', "
        "overlap in age, and were taken as one path. If they are several, name each row's path in "
        "a column headed Plate."
    )
    return None


def _kind_by_names(table: Table, columns: Columns) -> Kind:
    if columns.position and columns.position.role < Role.PLAIN:
        return Kind.POLES
    return Kind.HOTSPOT if names.has_any(table.names, [names.HOTSPOT]) else Kind.AUTOMATIC


def _path(group: str, rows: Rows, values: Values, kind: Kind) -> TablePath:
    poles = values.poles(rows)
    flipped = reversed_poles(poles.vectors, poles.ages)
    aligned = replace(poles, vectors=np.where(flipped[:, None], -poles.vectors, poles.vectors))
    if kind == Kind.HOTSPOT or (kind == Kind.AUTOMATIC and _looks_like_track(poles, flipped)):
        return TablePath(group, poles, rows, np.zeros_like(flipped), is_hotspot=True)
    return TablePath(group, aligned, rows, flipped, is_hotspot=False)


def _looks_like_track(poles: Poles, flipped: Mask) -> bool:
    """Tell whether a path is far from the spin axis when young, and has no antipodes in it."""
    young = poles.vectors[poles.ages <= min(poles.ages[0] + 5, _HOTSPOT_AGE)]
    if not len(young) or np.median(np.abs(young[:, 2])) > np.sin(np.radians(_HOTSPOT_LATITUDE)):
        return False
    steps = axial_angle(poles.vectors[:-1], poles.vectors[1:])[flipped[:-1] != flipped[1:]]
    return not len(steps) or bool(np.median(steps) > np.pi / 4)


def _describe_polarity(paths: list[TablePath]) -> list[str]:
    tracks = sum(path.is_hotspot for path in paths)
    flipped = sum(int(path.flipped.sum()) for path in paths)
    notes = []
    if tracks:
        which = "the points" if tracks == len(paths) else f"{tracks} of the {len(paths)} paths"
        notes.append(f"Read {which} as hotspot tracks, which have no polarity (see PATH_KIND).")
    if flipped:
        notes.append(f"Replaced {flipped} of the poles by their antipodes, for a continuous path.")
    return notes
