"""Known lines that a gap was drawn along, as an ocean is along its trenches.

They stay known where they stray just inside the edge, and proposed lines may end on them.
Distances are in cells.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from scipy import ndimage

from ..curves import evenly
from ..polygons import buffered, polygon_parts
from ..sphere import Array
from .entries import ALONG
from .polylines import nearest_on, runs_of, segments_of
from .raster import Mask, crossed
from .window import cell_centres

Sign = tuple[float, int, int]

#: A border stays within this distance of the edge, on either side.
BESIDE = 1.0
#: It is no chance if lines stay so near the edge, in stretches so long, for so long in all. The
#: first is for an edge that was snapped to them, and the second for one that was drawn by hand.
_SIGNS = ((ALONG, 3, 3), (BESIDE, 12, 48))
#: In a gap that is narrower than this on average, every line is near the edge.
_NARROW = 5.0
#: A border with more docks than this is about a quarter of the edge.
LONG_BORDER = 40
#: Detail under this size is dropped where it would only cost time.
ROUGH = 0.08
_STEP = 0.5
#: A sliver behind a border may have this share of its area up to this much further from the edge.
_ASTRAY, _BAY = 0.2, 3.0
#: Breaks in a border that are up to twice this wide are closed.
_HAIR = 0.02


def find_border(segments: Array, area: shapely.Geometry) -> Mask:
    """Tell which of the known segments near an area's edge form its border."""
    rings = [evenly(shapely.get_coordinates(x), _STEP) for x in shapely.get_rings(area.geoms)]
    tree, is_border = shapely.STRtree(shapely.linestrings(segments)), np.zeros(len(segments), bool)
    signs = _SIGNS if 2 * area.area > _NARROW * area.length else _SIGNS[:1]
    if len(lined := _lined(rings, tree, signs)):
        band = shapely.multipoints(lined).buffer(BESIDE + _STEP / 2, quad_segs=3)
        # Where a hand has cut a corner, the border leaves the band for a moment.
        inside = tree.query(area, "contains_properly")
        bays = np.intersect1d(inside, tree.query(band, "dwithin", _BAY))
        near = np.union1d(tree.query(band, "intersects"), bays)
        if middle := _middle(segments[near], area, band):
            is_border[near] = ~shapely.intersects(middle, tree.geometries[near])
    return is_border


def within_border(area: shapely.Geometry, border: shapely.Geometry) -> shapely.Geometry:
    """Return an area without the slivers between its edge and a border that strays inside it."""
    if not (border and border.intersects(buffered(area, -ALONG))):
        return area
    faces = shapely.get_parts(shapely.polygonize([area.boundary | border]))
    room = room_in(area, border).buffer(-BESIDE / 2)
    kept = faces[shapely.intersects(room, faces)]
    return polygon_parts(shapely.union_all(kept)) if len(kept) else area


def room_in(area: shapely.Geometry, border: shapely.Geometry) -> shapely.Geometry:
    """Return an area without the strip beside its border."""
    if border:
        area = area - border.simplify(ROUGH, preserve_topology=False).buffer(BESIDE, quad_segs=3)
        shapely.prepare(area)
    return area


def docks_on(border: shapely.Geometry, points: Array, area: shapely.Geometry, size: int) -> Array:
    """Return places about a cell apart on a border and some points, moved into an area."""
    segments = np.concatenate([segments_of(border), np.stack([points, points], axis=1)])
    known = shapely.GeometryCollection([border, shapely.MultiPoint(points)])
    places = cell_centres(size)[crossed(segments, size)]
    for shape in (known, area):
        places = nearest_on(shape, places)
    return np.unique(places, axis=0)


def _lined(rings: list[Array], lines: shapely.STRtree, signs: Sequence[Sign]) -> Array:
    """Return the points of some rings that were drawn along lines."""
    points, cuts = np.vstack(rings), np.cumsum([len(ring) for ring in rings[:-1]], dtype=int)
    distances, is_lined = np.full(len(points), np.inf), np.zeros(len(points), bool)
    pairs, found = lines.query_nearest(shapely.points(points), BESIDE, return_distance=True)
    distances[pairs[0]] = found
    for within, shortest, least in signs:
        count = round(shortest / _STEP) + 1
        stretches = np.concatenate(
            [
                ndimage.grey_opening(is_near, count, mode="wrap") & (len(is_near) > count)
                for is_near in np.split(distances < within, cuts)
            ]
        )
        is_lined |= stretches & (stretches.sum() * _STEP >= least)
    return points[is_lined]


def _middle(segments: Array, area: shapely.Geometry, band: shapely.Geometry) -> shapely.Geometry:
    """Return an area without the slivers that segments cut from it within a band along its edge."""
    runs = shapely.simplify(runs_of(segments, 0), _HAIR / 4)
    pieces = shapely.get_parts(area - shapely.multilinestrings(runs).buffer(_HAIR, quad_segs=2))
    is_wide = shapely.area(shapely.difference(pieces, band)) > _ASTRAY * shapely.area(pieces)
    kept = shapely.multipolygons(pieces[is_wide])
    # This closes the cracks that the lines inside have left.
    middle = kept.buffer(2 * _HAIR, quad_segs=2).buffer(-2 * _HAIR, quad_segs=2) if kept else kept
    shapely.prepare(middle)
    return middle
