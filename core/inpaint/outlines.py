"""A gap as a polygon in the plane of a window. Distances are in cells."""

import numpy as np
import shapely

from ..polygons import buffered, pierced, polygon_parts
from ..sphere import Array, to_vectors
from .gaps import Gap
from .polylines import runs_of
from .window import Window

#: Cracks narrower than this are seams, as along the antimeridian, and are closed.
_SEAM = 0.01
#: Detail under this size is dropped.
_FINE = _SEAM / 50
#: Rounding to multiples of this removes what a move on the globe leaves in the last digits.
_GRAIN = 2.0**-14


def outline_of(gap: Gap, window: Window) -> shapely.Geometry:
    """Return a gap as it was drawn."""
    return _closed([_projected(part, window) for part in shapely.get_parts(gap.area)], window)


def steady_outline(gap: Gap, window: Window) -> shapely.Geometry:
    """Return nearly the same, in numbers that do not depend on the gap's place on the globe."""
    edge = shapely.union_all(runs_of(rounded(window.project(gap.edge)), 0))
    faces = shapely.get_parts(shapely.polygonize([edge]))
    # The very middle of a face may be a hole that rounding has closed, such as a pole.
    ways = shapely.shortest_line(shapely.point_on_surface(faces), shapely.boundary(faces))
    inner = shapely.get_coordinates(ways).reshape(-1, 2, 2).mean(axis=1)
    area = shapely.multipolygons(faces[gap.holds(window.unproject(inner))])
    return _closed(shapely.simplify(shapely.normalize(area), _FINE), window)


def rounded(points: Array) -> Array:
    """Return plane coordinates without their last digits."""
    return np.rint(points / _GRAIN) * _GRAIN


def _closed(parts: shapely.Geometry | list[shapely.Geometry], window: Window) -> shapely.Geometry:
    grown = buffered(polygon_parts(parts), _SEAM, join_style="mitre")
    # With mitred joins, GEOS now and then shrinks a whole gap to nothing.
    area = buffered(grown, -_SEAM, quad_segs=2).simplify(_FINE)
    # Shrinking can leave a speck of a hole outside the shell.
    area = polygon_parts(shapely.make_valid(area))
    # Nothing is left of a crumb or a hairline, which a dot then stands for.
    area = polygon_parts(area or shapely.Point(window.size / 2, window.size / 2).buffer(_FINE))
    shapely.prepare(area)
    return area


def _projected(polygon: shapely.Polygon, window: Window) -> shapely.Geometry:
    """Project ring by ring, since a hole about the window's antipode becomes the outer edge."""
    discs = shapely.polygons(shapely.get_rings(polygon))
    discs = shapely.transform(discs, lambda p: window.project(to_vectors(*p.T)))
    discs = shapely.make_valid(shapely.simplify(discs, _FINE, preserve_topology=False))
    outer, *holes = discs[np.argsort(-shapely.area(discs))]
    return pierced(polygon_parts(outer), holes)
