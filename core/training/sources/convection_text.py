"""Grids in text: longitude, latitude and value on each line, or the values alone."""

import math
import re
from itertools import dropwhile
from pathlib import Path

import numpy as np

from ...sphere import Array
from .convection_grid import Grid

_STARTS_WITH_A_NUMBER = re.compile(r"(?i)\s*[-+]?(\.?\d|nan\b)")


def read_text_grid(path: Path) -> Grid:
    """Read a grid whose numbers are parted by blanks or commas, below any titles."""
    try:
        lines = path.read_text("utf-8-sig").replace(",", " ").splitlines()
        body = list(dropwhile(lambda line: not _STARTS_WITH_A_NUMBER.match(line), lines))
        table = np.loadtxt(body, ndmin=2) if body else np.empty((0, 0))
    except ValueError as error:
        raise ValueError(
            f"it is neither a grid that GDAL knows nor UTF-8 text of numbers "
            f"({str(error).partition(';')[0].rstrip('.')}). Part the numbers by blanks or commas, "
            "and write NaN for a missing value"
        ) from None
    if table.shape[1] not in (1, 3):
        raise ValueError(
            f"it has {table.shape[1]} columns of numbers. Save it with 3 (longitude, latitude and "
            "value) or 1 (values alone), and with decimal points"
        )
    return _gridded(*table.T) if table.shape[1] == 3 else _folded(table[:, 0])


def _gridded(lon: Array, lat: Array, values: Array) -> Grid:
    (x, column), (y, row) = (np.unique(axis.round(4), return_inverse=True) for axis in (lon, lat))
    if not len(values) == len(x) * len(y) == len(np.unique(row * len(x) + column)):
        raise ValueError(
            f"its {len(values)} lines do not hold each pair of its {len(x)} longitudes and "
            f"{len(y)} latitudes once, so it is cut short or is not one regular grid. Write NaN "
            "for missing values, and interpolate scattered points onto a grid"
        )
    return Grid(x, y, values[np.lexsort((column, row))].reshape(len(y), len(x)))


def _folded(values: Array) -> Grid:
    rows = math.isqrt(len(values) // 2)
    if 2 * rows**2 != len(values):
        raise ValueError(
            f"its {len(values)} values do not fill a grid that is twice as wide as it is high. "
            "Check that the file is whole, or give longitude, latitude and value on each line"
        )
    return Grid.of_values(values.reshape(rows, -1))
