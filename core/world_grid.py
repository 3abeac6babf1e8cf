"""Grids of the whole world: rows from north to south, and columns from longitude -180 to 180.

Values stand at the middles of cells. A grid that is stored as bits has a multiple of 8 columns.
"""

import numpy as np

from .sphere import Array, to_lonlat, to_vectors


def grid_points(rows: int, columns: int) -> Array:
    """Return the unit vectors of the middles of a grid's cells, shape (rows, columns, 3)."""
    lon = (np.arange(columns) + 0.5) * 360 / columns - 180
    lat = 90 - (np.arange(rows) + 0.5) * 180 / rows
    return to_vectors(lon, lat[:, None])


def read_grid(grid: np.ndarray, points: Array) -> np.ndarray:
    """Interpolate a grid at unit vectors.

    Examples
    --------
    >>> read_grid(np.array([[0, 1, 2, 3]]), to_vectors([-45, 0, 180], 0)).round(3)
    array([1. , 1.5, 1.5], dtype=float32)
    """
    rows, columns = grid.shape
    lon, lat = to_lonlat(points.astype(np.float32))
    down, top = np.modf(np.clip((90 - lat) * (rows / 180) - 0.5, 0, rows - 1))
    along, west = np.modf((lon + 540) * (columns / 360) - 0.5)
    above, left = top.astype(np.intp), west.astype(np.intp) % columns
    below, right = np.minimum(above + 1, rows - 1), (left + 1) % columns
    upper, lower = (
        (1 - along) * grid[row, left] + along * grid[row, right] for row in (above, below)
    )
    return ((1 - down) * upper + down * lower).astype(np.float32)
