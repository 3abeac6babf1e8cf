"""Continents as the world grid that a generator is shown, in training and in use."""

from collections.abc import Iterable

import numpy as np
import shapely
from scipy import ndimage

from ..polygons import polygon_parts
from .raster import Mask

#: The side of a cell in degrees.
_CELL = 0.5


def continent_grid(areas: Iterable[shapely.Geometry]) -> Mask:
    """Return a grid of ``core.world_grid`` that is true where a cell's middle is in any area.

    The areas lie within longitudes -180 to 180. Cracks of up to two cells are closed, since
    continents are often mosaics of blocks that do not quite meet.

    Examples
    --------
    >>> float(continent_grid([shapely.box(-180, -90, 180, -45)]).mean())
    0.25
    """
    lon, lat = (np.arange(-end, end, _CELL) + _CELL / 2 for end in (180, 90))
    land = np.zeros((len(lat), len(lon)), bool)
    for polygon in (part for area in areas for part in polygon_parts(area).geoms):
        west, south, east, north = polygon.bounds
        rows, columns = (
            slice(*lat.searchsorted([south, north])),
            slice(*lon.searchsorted([west, east])),
        )
        shapely.prepare(polygon)
        land[rows, columns] |= shapely.intersects_xy(polygon, lon[columns], lat[rows, None])
    edges = ("nearest", "wrap")
    return ndimage.minimum_filter(ndimage.maximum_filter(land[::-1], 3, mode=edges), 3, mode=edges)


def share_of_sphere(land: Mask) -> float:
    """Return the share of the sphere's area that is true in a grid."""
    latitudes = np.pi * ((np.arange(len(land)) + 0.5) / len(land) - 0.5)
    return float(np.average(land.mean(axis=1), weights=np.cos(latitudes)))
