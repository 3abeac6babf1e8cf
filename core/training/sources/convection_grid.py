"""A grid of longitudes and latitudes as a file holds it, and its way onto a world grid."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ...sphere import Array

#: The fewest rows or columns that can show plates.
SMALLEST = 16
#: Numbers that stand for a missing value, whether or not a file says so.
_FILLERS, _HUGE = (-999, -9999, -99999, -32767, -32768), 1e19
#: Many global grids stop a few degrees short of the poles.
_POLAR_CAP = 5


@dataclass(frozen=True)
class Grid:
    """Values at each latitude (row) and longitude (column), in degrees and in any order."""

    lon: Array
    lat: Array
    values: Array

    @classmethod
    def of_values(cls, values: Array) -> "Grid":
        """Place values that have no coordinates: from north to south, and eastward from -180."""
        rows, columns = values.shape
        if columns != 2 * rows:
            raise ValueError(
                f"it has no coordinates, and its {rows} rows of {columns} values are not twice as "
                "wide as they are high. Save it with longitudes and latitudes"
            )
        return cls(*_middles(rows), values)

    def missing(self) -> np.ndarray:
        """Tell which values are missing."""
        return ~(np.abs(self.values) < _HUGE) | np.isin(self.values, _FILLERS)

    def on_world(self, rows: int) -> Array:
        """Resample onto a grid of ``core.world_grid``, with zero for missing values."""
        self._check_is_global()
        lon, columns = np.unique((self.lon + 180).round(4) % 360, return_index=True)
        lat, order = np.unique(-self.lat, return_index=True)
        values = np.where(self.missing(), 0.0, self.values)[np.ix_(order, columns)]
        blur = np.maximum(np.divide(values.shape, (rows, 2 * rows)) - 1, 0) / 2
        values = ndimage.gaussian_filter(values, blur, mode=("nearest", "wrap"))
        x, y = _middles(rows)
        down = np.interp(-y, lat, np.arange(len(lat)))
        along = np.interp(
            x + 180, np.r_[lon[-1] - 360, lon, lon[0] + 360], np.arange(-1, len(lon) + 1)
        )
        places = np.meshgrid(down, along, indexing="ij")
        return ndimage.map_coordinates(values, places, order=1, mode="grid-wrap")

    def _check_is_global(self) -> None:
        if min(self.values.shape) < SMALLEST:
            raise ValueError(
                f"it has {len(self.lat)} rows and {len(self.lon)} columns, and at least {SMALLEST} "
                "of each are needed. Save the run on a finer grid"
            )
        if not (_goes_round(self.lon) and _reaches_the_poles(self.lat)):
            raise ValueError(
                f"its longitudes run from {self.lon.min():g} to {self.lon.max():g} and its "
                f"latitudes from {self.lat.min():g} to {self.lat.max():g}, which is not the whole "
                "globe. Give global grids, in degrees, with the longitude before the latitude"
            )


def _middles(rows: int) -> tuple[Array, Array]:
    steps = (np.arange(2 * rows) + 0.5) * 180 / rows
    return steps - 180, 90 - steps[:rows]


def _goes_round(lon: Array) -> bool:
    step = np.ptp(lon) / (len(lon) - 1)
    around = np.sort(lon % 360)
    widest = np.diff(around, append=around[0] + 360).max()
    return bool(np.ptp(lon) < 360 + 4 * step and widest < 2.5 * np.median(np.diff(np.sort(lon))))


def _reaches_the_poles(lat: Array) -> bool:
    caps = 90 - np.array([lat.max(), -lat.min()])
    return bool(((caps > -0.01) & (caps <= max(_POLAR_CAP, np.ptp(lat) / (len(lat) - 1)))).all())
