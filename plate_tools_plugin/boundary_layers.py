"""From layers of lines and of polygons to the boundaries, gaps and areas of ``core``."""

from collections.abc import Mapping

import numpy as np
import shapely
from qgis.core import Qgis, QgsUnitTypes

from ..core.inpaint.boundaries import Boundaries
from ..core.inpaint.gaps import (
    Gap,
    area_around,
    area_as_drawn,
    find_gaps,
    goes_the_short_way,
    is_ambiguous,
)
from ..core.inpaint.polylines import segments_of
from ..core.inpaint.raster import pieces
from ..core.inpaint.shared_edges import SharedEdges
from ..core.lonlat import on_seam
from ..core.polygons import WORLD, loops_of, pierced, polygon_parts, side_like
from ..core.sphere import to_vectors
from .algorithm import Run
from .layer_shapes import Layer

#: A projected ring is cut into pieces, so that its edges keep their course.
_RING_PIECES = 1500
_SHORTEST_PIECE_KM = 10


def read_boundaries(run: Run, kinds: Mapping[str, int]) -> Boundaries:
    """Read the line layers that were given, each parameter as one kind of boundary."""
    arcs, labels = [np.empty((0, 2, 3))], [np.empty(0, np.uint8)]
    for name in filter(run.given, kinds):
        layer = Layer(run, name, Qgis.GeometryType.Line)
        ends = layer.to_lonlat(segments_of(list(layer.shapes())))
        vectors = to_vectors(ends[..., 0], ends[..., 1])[~on_seam(ends)]
        if not len(vectors):
            layer.warn("has no lines, so their kind is not mapped. Check any filter or selection.")
        elif any(np.array_equal(vectors, earlier) for earlier in arcs):
            layer.warn("has the same lines as another input. Give each kind its own, by a filter.")
        arcs.append(vectors)
        labels.append(np.full(len(vectors), kinds[name], np.uint8))
    return Boundaries.from_arcs(np.concatenate(arcs), np.concatenate(labels))


def read_gaps(run: Run, name: str, known: Boundaries) -> list[Gap]:
    """Read a polygon layer. Edges are straight in its CRS, unless they run along known lines."""
    layer, shared = Layer(run, name, Qgis.GeometryType.Polygon), SharedEdges(known)
    return find_gaps([read_area(layer, shape, shared) for shape in list(layer.shapes())])


def read_area(
    layer: Layer, shape: shapely.Geometry, shared: SharedEdges | None = None
) -> shapely.MultiPolygon:
    """Return a feature's polygons, which may overlap, in longitude and latitude."""
    areas = []
    for polygon in polygon_parts(shape).geoms:
        shell, *holes = (_inside(layer, ring, shared) for ring in shapely.get_rings(polygon))
        areas.append(pierced(shell, holes))
    return polygon_parts(areas)


def _inside(layer: Layer, ring: shapely.LinearRing, shared: SharedEdges | None) -> shapely.Geometry:
    layer.check_cancelled()
    lonlat = layer.to_lonlat(shapely.get_coordinates(ring))
    if layer.crs.isGeographic():
        if is_ambiguous(lonlat):
            way = (
                "the short way round" if goes_the_short_way(lonlat) else "across the map, as drawn"
            )
            layer.warn(
                f"has an edge that spans over 180 degrees of longitude. It is taken to go {way}. "
                "If it goes the other way, add a vertex in its middle."
            )
        return area_as_drawn(lonlat, shared)
    kilometre = QgsUnitTypes.fromUnitToUnitFactor(
        Qgis.DistanceUnit.Kilometers, layer.crs.mapUnits()
    )
    piece = max(ring.length / _RING_PIECES, _SHORTEST_PIECE_KM * kilometre)
    areas = []
    for loop in loops_of(shapely.Polygon(ring)):
        points = shapely.get_coordinates([loop.exterior.segmentize(piece), loop.point_on_surface()])
        vectors = to_vectors(*layer.to_lonlat(points).T)
        area = area_around(vectors[:-1], vectors[-1])
        # Edges bend a little on the way to the sphere, which can leave a sliver's point outside.
        is_sliver = 2 * loop.area / loop.length < _SHORTEST_PIECE_KM * kilometre
        area = WORLD - area if is_sliver and area.area > WORLD.area / 2 else area
        corners = shapely.get_coordinates(loop.exterior)
        if shared and (is_shared := shared.of(layer.to_lonlat(corners))).any():
            starts, _, _ = pieces(segments_of(loop.exterior), np.where(is_shared, np.inf, piece))
            course = layer.to_lonlat(np.vstack([starts, corners[-1]]))
            area = side_like(to_vectors(*course.T), area)
        areas.append(area)
    return areas[0] if len(areas) == 1 else shapely.union_all(areas)
