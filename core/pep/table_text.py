"""Reading a delimited text file, MagIC tables included."""

import csv
import math
import re
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path

from ..errors import InputError
from .limits import MAX_CELLS, MAX_COLUMNS, MAX_LINE, MAX_ROWS, MAX_TEXT_MB, check_table
from .table import HEADER_ROWS, Table, filled_width, find_header, pad
from .table_cells import parse_age
from .table_names import matching

_DELIMITERS = "\t;,| "
_MAGIC_DIVIDER = ">>>>"

Line = tuple[int, list[str]]


def read_table(path: Path) -> Table:
    """Read a UTF-8 table whose cells are separated by tabs, semicolons, commas, bars or spaces.

    Of the several tables in a MagIC contribution, the one that has poles is taken.
    """
    try:
        text = _text_lines(path)
        delimiter = _delimiter(text[: 2 * HEADER_ROWS])
        lines = list(_counted(_lines(text, delimiter)))
    except (OSError, csv.Error) as error:
        raise InputError(f"Cannot read {path}: {error}. Save it as a UTF-8 CSV file.") from None
    parts = groupby(lines, lambda line: line[1][0].startswith(_MAGIC_DIVIDER))
    tables = [_table(list(part), delimiter) for divider, part in parts if not divider]
    return max(tables, key=_pole_rank, default=Table([], [], []))


def _text_lines(path: Path) -> list[str]:
    if (megabytes := path.stat().st_size / 1e6) > MAX_TEXT_MB:
        raise InputError(
            f"{path} has {megabytes:,.0f} MB, and the limit is {MAX_TEXT_MB}. Save only the table "
            "of poles."
        )
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = list(islice(file, MAX_ROWS + 1))
    check_table(rows=len(text))
    if (longest := max(map(len, text), default=0)) > MAX_LINE:
        raise InputError(
            f"{path} has a line of {longest:,} characters, and the limit is {MAX_LINE:,}. Keep one "
            "pole in each line."
        )
    return text


def _lines(text: list[str], delimiter: str) -> Iterator[Line]:
    """Yield the number and the cells of each line that is not empty."""
    source = map(_spaced, text) if delimiter == " " else text
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    yield from ((reader.line_num, cells) for cells in reader if any(map(str.strip, cells)))


def _spaced(line: str) -> str:
    """Return a line with single spaces. A comment may be the header, but is never data."""
    words = line.lstrip("#%").split()
    if line.startswith(("#", "%")) and _few_numbers(words) == 3:
        return ""
    # A unit in brackets belongs to the heading before it.
    return re.sub(r" (?=[(\[][^\d\s]+[)\]])", "", " ".join(words))


def _counted(lines: Iterator[Line]) -> Iterator[Line]:
    """Pass lines on until they are too large. Spreadsheets may pad each with many empty cells."""
    total = 0
    for number, cells in lines:
        total += len(cells)
        if len(cells) > MAX_COLUMNS or total > MAX_CELLS:
            check_table(columns=filled_width(cells), cells=total)
        yield number, cells[:MAX_COLUMNS]


def _delimiter(top: list[str]) -> str:
    """Return the first delimiter that separates about as many numbers as any other does."""
    scores = {
        delimiter: sum(_few_numbers(cells) for _, cells in _lines(top, delimiter))
        for delimiter in _DELIMITERS
        if delimiter == " " or any(delimiter in line for line in top)
    }
    best = max(scores.values())
    return next(delimiter for delimiter, score in scores.items() if score >= 0.8 * best)


def _few_numbers(cells: list[str]) -> int:
    """Count the numbers and ages among cells, up to three."""
    numbers = (cell for cell in cells[:MAX_COLUMNS] if not math.isnan(parse_age(cell)[0]))
    return len(list(islice(numbers, 3)))


def _table(lines: list[Line], delimiter: str) -> Table:
    names, start, title = find_header([cells for _, cells in lines[:HEADER_ROWS]])
    widths = [filled_width(cells) for _, cells in lines[start:]]
    names = names or [""] * max(widths, default=0)
    check_table(len(widths), len(names))
    # A missing value between spaces leaves no trace, and shifts the cells after it.
    fewest = len(names) if delimiter == " " else 0
    return Table(
        names,
        [pad(x, max(n, len(names))) for (_, x), n in zip(lines[start:], widths, strict=True)],
        [number for number, _ in lines[start:]],
        misaligned=[k for k, width in enumerate(widths) if not fewest <= width <= len(names)],
        title=title,
    )


def _pole_rank(table: Table) -> list[bool]:
    return [any(map(table.has_numbers, matching(table.names, n))) for n in ("polelat", "vgplat")]
