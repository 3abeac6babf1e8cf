"""A table of cells, and finding its header under title rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, takewhile
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..sphere import Array
from .table_cells import (
    DEGREE,
    age_unit,
    find_thousands_mark,
    is_number,
    may_be_pole,
    parse_numbers,
    text_of,
)
from .table_names import header_score

#: The header is looked for among this many leading rows.
HEADER_ROWS = 100
#: What QGIS calls a column that has no heading.
PLACEHOLDER = re.compile(r"field_?(\d+)", re.IGNORECASE)
_SIDE = re.compile(rf"\(?{DEGREE} ?[NSEW]\)?")

Cells = Sequence[Any]


@dataclass(frozen=True)
class Table:
    """Rows of cells as they were saved: text, numbers or None.

    Attributes
    ----------
    names
        The heading of each column; empty where it has none.
    rows
        The rows under the header, without the empty ones. Each has a cell for each of ``names``,
        and only misaligned ones have more.
    row_numbers
        What a user finds each row by: its line in a file, or its feature id.
    field_names
        What QGIS calls the columns, which differs from ``names`` under a title row.
    misaligned
        Positions of the rows whose cells do not line up with the header.
    points
        Longitude and latitude of each row's point, NaN where it has none; None without points.
    no_points
        Why there are no points, for messages.
    title
        The text above the header.
    """

    names: Sequence[str]
    rows: Sequence[Cells]
    row_numbers: Sequence[int]
    field_names: Sequence[str] = ()
    misaligned: Sequence[int] = ()
    points: Array | None = None
    no_points: str = "The input has no points"
    title: str = ""
    _parsed: dict[int, Array] = field(default_factory=dict, init=False, repr=False)

    def field_name(self, column: int) -> str:
        """Return the name by which a parameter can choose a column."""
        if self.field_names:
            return self.field_names[column]
        name = self.names[column]
        return name if name and self.names.count(name) == 1 else f"field_{column + 1}"

    def label(self, column: int) -> str:
        """Return a column's name for messages."""
        return self.names[column] or self.field_name(column)

    def listing(self) -> str:
        """Return the names of all columns, for messages."""
        return ", ".join(self.label(column)[:40] for column in range(len(self.names)))

    def column(self, name: str, parameter: str) -> int:
        """Return the column that a parameter names by heading, field name or ``field_N``."""
        for spell in (str, lambda text: "".join(text.casefold().split())):
            for names in (self.field_names, self.names):
                if spell(name) in (spelled := [spell(known) for known in names]):
                    return spelled.index(spell(name))
        numbered = PLACEHOLDER.fullmatch(name)
        if numbered and 1 <= int(numbered[1]) <= len(self.names):
            return int(numbered[1]) - 1
        raise InputError(
            f"{parameter} is '{name}', but the table has no such column. "
            f"Choose one of: {self.listing()}."
        )

    def texts(self, column: int) -> list[str]:
        """Return a column as text; empty where a value is missing."""
        return [text_of(row[column]) for row in self.rows]

    def numbers(self, column: int | None) -> Array:
        """Return a column as numbers; NaN where there is none, and everywhere for no column."""
        if column is None:
            return np.full(len(self.rows), np.nan)
        if column not in self._parsed:
            self._parsed[column] = parse_numbers([row[column] for row in self.rows])
        return self._parsed[column].copy()

    def unread(self, column: int) -> list[str]:
        """Return the cells of a column that have digits, and yet are not numbers."""
        cells = (row[column] for row in compress(self.rows, np.isnan(self.numbers(column))))
        return [text for text in map(text_of, cells) if any(map(str.isdigit, text))]

    def has_numbers(self, column: int) -> bool:
        """Tell whether a column holds any number."""
        return any(is_number(row[column]) for row in self.rows)

    def footnotes(self) -> list[str]:
        """Return the lines of text below the last row of numbers."""
        below = takewhile(lambda row: not may_be_pole(row), reversed(self.rows[-HEADER_ROWS:]))
        return [_joined([list(map(text_of, row))]) for row in below]

    @cached_property
    def thousands_mark(self) -> str:
        """The sign that separates thousands; empty if the numbers do not show it."""
        aligned = set(range(len(self.rows[:HEADER_ROWS]))) - set(self.misaligned)
        return find_thousands_mark(cell for row in aligned for cell in self.rows[row])


class Header(NamedTuple):
    """A table's headings, if it has any, the position of its first row, and the text above."""

    names: list[str]
    start: int
    title: str


def find_header(grid: Sequence[Cells]) -> Header:
    """Find the row with most of the usual names, or else the last full row above the numbers.

    Examples
    --------
    >>> find_header([["Table 1"], ["Age", "Plat", "Plon"], [10, 85.0, 170.0]])
    Header(names=['Age', 'Plat', 'Plon'], start=2, title='Table 1')
    """
    top = [[text_of(cell, missing=()) for cell in row] for row in grid[:HEADER_ROWS]]
    data = next((k for k, row in enumerate(top) if sum(map(is_number, row)) >= 3), len(top))
    scores = [header_score(row) for row in top[:data]]
    if max(scores, default=0) >= 2:
        at = scores.index(max(scores))
    elif (at := _last_full_row(top, data)) < 0:
        start = data if data < len(top) else 0
        return Header([], start, _joined(top[:start]))
    names = _with_upper_row(top[at], top[at - 1] if at else [])
    units = top[at + 1] if at + 1 < data else []
    has_unit = any(age_unit(cell) or re.search(DEGREE, cell) for cell in units)
    if has_unit and not any(map(is_number, units)):
        return Header(_with_units(names, units), at + 2, _joined(top[:at]))
    return Header(names, at + 1, _joined(top[:at]))


def pad(cells: Cells, width: int) -> list[Any]:
    """Return exactly ``width`` cells."""
    return [*cells[:width], *[None] * (width - len(cells))]


def filled_width(cells: Cells) -> int:
    """Return the number of cells up to the last one that is not blank."""
    blank = (cell is None or not str(cell).strip() for cell in reversed(cells))
    return len(cells) - next((k for k, empty in enumerate(blank) if not empty), len(cells))


def _last_full_row(top: list[list[str]], data: int) -> int:
    """Return the last row of words above the data that is about as wide as they are, or -1."""
    width = sum(map(bool, top[data])) if data < len(top) else 2
    words = [sum(bool(cell) and not is_number(cell) for cell in row) for row in top[:data]]
    full = [k for k, count in enumerate(words) if count >= max(0.7 * width, 2)]
    return (full[-1] if data < len(top) else full[0]) if full else -1


def _joined(rows: list[list[str]]) -> str:
    return " ".join(cell for row in rows for cell in row if cell)


def _with_units(names: list[str], units: list[str]) -> list[str]:
    """Complete headings from the row below. One may span two units, as Pole does °N and °E."""
    return [
        f"{name or (before if _SIDE.fullmatch(unit or '') else '')} {unit or ''}".strip()
        for name, before, unit in zip(names, ["", *names], pad(units, len(names)), strict=False)
    ]


def _with_upper_row(names: list[str], upper: list[str]) -> list[str]:
    """Complete blank and repeated headings from the row above, whose cells may be merged."""
    completed, span = [], ""
    for name, above in zip(names, pad(upper, len(names)), strict=True):
        repeated = bool(name) and names.count(name) > 1
        span = (above or span) if repeated else ""
        completed.append(f"{span} {name}".strip() or above or "")
    return completed
