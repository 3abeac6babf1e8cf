"""Reading a delimited text file, MagIC tables included."""

import csv
import io
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path

from ..errors import InputError
from .table import HEADER_ROWS, Table, filled_width, find_header, pad
from .table_cells import is_number
from .table_names import matching

_DELIMITERS = "\t;,| "
_MAGIC_DIVIDER = ">>>>"

Line = tuple[int, list[str]]


def read_table(path: Path) -> Table:
    """Read a UTF-8 table whose cells are separated by tabs, semicolons, commas, bars or spaces.

    Of the several tables in a MagIC contribution, the one that has poles is taken.
    """
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        delimiter = _delimiter(text)
        lines = list(_lines(text, delimiter))
    except (OSError, csv.Error) as error:
        raise InputError(f"Cannot read {path}: {error}. Save it as a UTF-8 CSV file.") from None
    parts = groupby(lines, lambda line: line[1][0].startswith(_MAGIC_DIVIDER))
    tables = [_table(list(part), delimiter) for divider, part in parts if not divider]
    return max(tables, key=_pole_rank, default=Table([], [], []))


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    """Yield the number and the cells of each line that is not empty."""
    stream = io.StringIO(text)
    spaced = (" ".join(line.lstrip("#%").split()) for line in stream)
    source = spaced if delimiter == " " else stream
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    yield from ((reader.line_num, cells) for cells in reader if filled_width(cells))


def _delimiter(text: str) -> str:
    """Return the first delimiter that separates about as many numbers as any other does."""
    top = "".join(islice(io.StringIO(text), 2 * HEADER_ROWS))
    scores = {
        delimiter: sum(min(sum(map(is_number, cells)), 3) for _, cells in _lines(top, delimiter))
        for delimiter in _DELIMITERS
    }
    best = max(scores.values())
    return next(d for d, score in scores.items() if (score >= 0.8 * best and d in top) or d == " ")


def _table(lines: list[Line], delimiter: str) -> Table:
    names, start = find_header([cells for _, cells in lines[:HEADER_ROWS]])
    widths = [filled_width(cells) for _, cells in lines[start:]]
    names = names or [""] * max(widths, default=0)
    # A missing value between spaces leaves no trace, and shifts the cells after it.
    fewest = len(names) if delimiter == " " else 0
    return Table(
        names,
        [pad(cells, len(names)) for _, cells in lines[start:]],
        [number for number, _ in lines[start:]],
        misaligned=[k for k, width in enumerate(widths) if not fewest <= width <= len(names)],
    )


def _pole_rank(table: Table) -> list[bool]:
    return [any(map(table.has_numbers, matching(table.names, n))) for n in ("polelat", "vgplat")]
