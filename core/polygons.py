"""Regions of the sphere as longitude-latitude polygons, also around a pole."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from shapely.affinity import translate

from .lonlat import MAX_LONGITUDE_STEP, densify_for_map
from .sphere import Array, to_lonlat

WORLD = shapely.box(-180, -90, 180, 90)


def polygon_geometry(ring: Array, holds_north_pole: bool) -> shapely.MultiPolygon:
    """Return one side of a closed ring of unit vectors as a valid polygon in EPSG:4326.

    It is densified, cut at the antimeridian, and may be larger than a hemisphere.

    Examples
    --------
    >>> from plate_tools.core.sphere import to_vectors
    >>> equator = to_vectors([0, 120, 240, 0], 0)
    >>> polygon_geometry(equator, holds_north_pole=False).bounds
    (-180.0, -90.0, 180.0, 0.0)
    """
    region = side_of(*to_lonlat(densify_for_map(ring)), holds_north_pole)
    # The edges along the antimeridian and the poles need vertices too, for other projections.
    return polygon_parts(shapely.make_valid(shapely.segmentize(region, MAX_LONGITUDE_STEP)))


def side_like(ring: Array, area: shapely.Geometry) -> shapely.MultiPolygon:
    """Return the side of a closed ring of unit vectors that differs least from an area."""
    sides = (polygon_geometry(ring, holds_north_pole) for holds_north_pole in (False, True))
    return min(sides, key=lambda side: (side ^ area).area)


def side_of(lon: Array, lat: Array, holds_north_pole: bool) -> shapely.MultiPolygon:
    """Return one side of a ring whose edges are straight on the map and go the short way round."""
    line = np.column_stack([np.unwrap(lon, period=360), lat])
    if abs(line[-1, 0] - line[0, 0]) > 180:
        return polygon_parts(_cap(line, 90 if holds_north_pole else -90))
    region = polygon_parts(wrapped(shapely.Polygon(line)))
    return polygon_parts(WORLD - region) if holds_north_pole else region


def loops_of(polygon: shapely.Polygon) -> list[shapely.Polygon]:
    """Return a polygon, or the loops of one that crosses itself."""
    return [polygon] if polygon.is_valid else list(polygon_parts(shapely.make_valid(polygon)).geoms)


def wrapped(polygon: shapely.Polygon) -> shapely.Geometry:
    """Return a polygon in longitude and latitude, made valid and cut to longitudes -180 to 180."""
    if polygon.is_valid and WORLD.covers(polygon):
        return polygon
    area = shapely.MultiPolygon(loops_of(polygon))
    return shapely.union_all([translate(area, turn) & WORLD for turn in (-360, 0, 360)])


def _cap(line: Array, pole: float) -> shapely.Geometry:
    """Return the region between a pole and a line that goes once around the world."""
    turn = np.array([np.copysign(360, line[-1, 0] - line[0, 0]), 0])
    laps = np.vstack([line[:-1] + lap * turn for lap in range(-2, 3)])
    closed = np.vstack([laps, [laps[-1, 0], pole], [laps[0, 0], pole]])
    return polygon_parts(shapely.make_valid(shapely.Polygon(closed))) & WORLD


def pierced(outer: shapely.Geometry, holes: Sequence[shapely.Geometry]) -> shapely.Geometry:
    """Return an area without some others, which may overlap."""
    return outer - shapely.union_all(holes) if holes else outer


def buffered(area: shapely.Geometry, distance: float, **style: Any) -> shapely.Geometry:
    """Return the buffer of some polygons, made ring by ring: GEOS is slow with many holes."""
    parts = []
    for polygon in shapely.get_parts(area):
        outer, *holes = shapely.polygons(shapely.get_rings(polygon))
        holes = list(shapely.buffer(holes, -distance, **style))
        parts.append(pierced(shapely.buffer(outer, distance, **style), holes))
    return shapely.union_all(parts) if distance > 0 else polygon_parts(parts)


def polygon_parts(geometry: shapely.Geometry | list[shapely.Geometry]) -> shapely.MultiPolygon:
    """Drop the lines and points that cutting and repairing leave behind."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    is_area = (shapely.get_type_id(parts) == shapely.GeometryType.POLYGON) & ~shapely.is_empty(
        parts
    )
    return shapely.multipolygons(parts[is_area]) if is_area.any() else shapely.MultiPolygon()
