"""Finding the column or the subheadings that divide a table among plates or hotspots."""

import math
import re

import numpy as np
from numpy.typing import NDArray

from ..sphere import Array
from . import table_names as names
from .polarity import axial_angle
from .poles import Poles
from .table import Table
from .table_cells import is_number, parse_number, text_of

#: A column separates paths if it makes the steps between successive poles this much shorter.
_SHORTENING = 0.4
_FEWEST_POLES = 4
_MOST_GROUPS = 200
_CONTINUED = re.compile(r"(?i)\bcont(inued|\.|'d)")
_DITTO = ('"', "''", "\N{DITTO MARK}", "ditto")


def find_group_column(table: Table, rows: NDArray[np.intp], poles: Poles) -> int | None:
    """Return the column of plates or hotspot chains, if there is one.

    It has a usual name, or else its values sort a zigzag into several smooth paths. ``poles``
    are those of ``rows``, which are sorted by age.
    """
    restarts = ages_restart(rows, poles.ages)
    for pattern in names.GROUP:
        for column in names.matching(table.names, pattern):
            labels = [text for text in group_labels(table, column, restarts)[rows] if text]
            if len(labels) > len(rows) / 2 and len(set(labels)) < len(labels):
                return column
    columns = [k for k in range(len(table.names)) if _could_name_paths(table, k, rows[0])]
    steps = {k: _mean_step(_codes(group_labels(table, k, restarts)[rows]), poles) for k in columns}
    best = min(steps, key=steps.__getitem__, default=None)
    return best if best is not None and _is_short(steps[best], poles) else None


def subheadings(table: Table, is_blank: NDArray[np.bool_], ages: Array) -> dict[int, str]:
    """Return the name of each block of rows by where it starts, under a subheading or a header.

    Those are looked for in the rows whose position ``is_blank``. A block without a name of its own
    continues the one above, unless their ``ages`` overlap.
    """
    found, start = {0: table.title}, 0
    misaligned = set(table.misaligned)
    for row in np.flatnonzero(is_blank).tolist():
        cells = list(filter(None, map(text_of, table.rows[row])))
        if any(map(is_number, cells)):
            continue
        is_header = names.header_score(cells) >= 2
        # A pole without data has dashes where a subheading has nothing.
        is_alone = sum(isinstance(x, str) and x.strip() != "" for x in table.rows[row]) == 1
        if is_header or is_alone or row in misaligned:
            above = found.pop(start) if row == start else ""
            name = above if is_header else " ".join(cells)
            found[start := row + 1] = "" if _CONTINUED.search(name) else name
    starts = list(found)
    for first, start, stop in zip(starts, starts[1:], [*starts[2:], len(ages)], strict=False):
        if not (found[start] or _spans_overlap(ages[first:start], ages[start:stop])):
            del found[start]
    return {row: name or f"table {k}" for k, (row, name) in enumerate(found.items(), 1)}


def _spans_overlap(*blocks: Array) -> bool:
    youngest = max(np.nanmin(ages, initial=np.inf) for ages in blocks)
    return bool(youngest < min(np.nanmax(ages, initial=-np.inf) for ages in blocks))


def blocks_overlap(blocks: NDArray[np.intp]) -> bool:
    """Tell whether the blocks of rows that are sorted by age alternate, beyond their ends."""
    return bool(np.count_nonzero(np.diff(blocks)) > 3 * (len(set(blocks)) - 1))


def are_paths(labels: np.ndarray, poles: Poles) -> bool:
    """Tell whether the labels of some poles sort a zigzag into several smooth paths."""
    return _is_short(_mean_step(_codes(labels), poles), poles)


def ages_restart(rows: NDArray[np.intp], ages: Array) -> bool:
    """Tell whether the ages of some rows both rise and fall on the way down the table."""
    steps = np.diff(ages[np.argsort(rows)])
    return bool((steps > 0).any() and (steps < 0).any())


def group_labels(table: Table, column: int, restarts: bool) -> np.ndarray:
    """Return each row's group, as it is first spelt. Merged cells and dittos are filled down.

    Names that are frequent or come again may be notes along one path, unless its age ``restarts``.
    """
    spellings: dict[str, str] = {}
    labels, label = np.empty(len(table.rows), object), ""
    for row, text in enumerate(table.texts(column)):
        label = label if text in _DITTO else spellings.setdefault(text.casefold(), text)
        labels[row] = label
    is_named = labels != ""
    named, repeats = labels[is_named], is_named[1:] & (labels[1:] == labels[:-1])
    is_merged = len(set(named)) == len(named) <= len(labels) / _FEWEST_POLES
    is_merged |= restarts and len(named) <= len(labels) / 2 and not repeats.any()
    return named[np.cumsum(is_named) - 1] if is_merged and is_named[0] else labels


def _could_name_paths(table: Table, column: int, row: int) -> bool:
    """Tell labels from measures such as A95, by which good and biased poles may differ too."""
    value = parse_number(table.rows[row][column])
    is_code = names.has_any([table.names[column]], names.CODE) and value.is_integer()
    return math.isnan(value) or is_code


def _codes(labels: np.ndarray) -> NDArray[np.intp]:
    """Return a number for each distinct label."""
    codes: dict[str, int] = {}
    return np.array([codes.setdefault(x, len(codes)) for x in labels])


def _is_short(step: float, poles: Poles) -> bool:
    pooled = axial_angle(poles.vectors[:-1], poles.vectors[1:])
    return bool(step < _SHORTENING * pooled.sum() / max(len(pooled), 1))


def _mean_step(labels: NDArray[np.intp], poles: Poles) -> float:
    """Return the mean step within groups, or infinity if most of them are no paths."""
    sizes = np.bincount(labels)
    if not 2 <= len(sizes) <= _MOST_GROUPS or np.mean(sizes[labels] >= _FEWEST_POLES) < 0.8:
        return np.inf
    order = np.argsort(labels, kind="stable")
    within = np.diff(labels[order]) == 0
    steps = axial_angle(poles.vectors[order[:-1]], poles.vectors[order[1:]])[within]
    # Samples of one volcano or one flow share a place or an age.
    moves = (steps > 0) & (np.diff(poles.ages[order])[within] > 0)
    return float(steps.mean()) if moves.mean() > 0.5 else np.inf
