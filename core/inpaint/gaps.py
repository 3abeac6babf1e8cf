"""Gaps: the regions where boundaries are unknown, as polygons in longitude and latitude."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from scipy.spatial import ConvexHull

from ..errors import InputError
from ..polygons import polygon_geometry, polygon_parts, side_of, wrapped
from ..sphere import EARTH_RADIUS_KM, Array, angle_between, normalize, to_lonlat
from .gap_edges import STEP, steady_edge
from .limits import MAX_GAPS, check_vertices
from .merging import TOUCH, Patchwork
from .shared_edges import SharedEdges

#: How far a gap may reach from its middle. A round gap of this radius is 97% of the globe.
MAX_RADIUS = np.radians(160)
#: A gap that reaches further than this from its centroid is given the middle of its own circle.
_FAR = np.radians(135)
#: That circle is found from at most so many points of the edge.
_HULL_POINTS = 20000
#: A ring with no longer step than this, in degrees, is far from a pole and crosses no map edge.
_PLAIN_STEP = 0.5
#: An edge that spans this many degrees of longitude goes the short way, across the antimeridian.
_JUMP = 270


@dataclass(frozen=True)
class Gap:
    """One connected region to fill.

    Attributes
    ----------
    number
        The position, from 1, of the first feature that it comes from.
    area
        The region, with short edges, within longitudes -180 to 180.
    edge
        Nearly its edge, as ``steady_edge`` gives it.
    part
        Its place by size, from 1, among the gaps of the same number; 0 if it is the only one.
    centre, radius
        Its middle, which is mostly its centroid, and the angle from there to its farthest point.
    """

    number: int
    area: shapely.MultiPolygon
    edge: Array
    centre: Array
    radius: float
    part: int = 0

    @property
    def name(self) -> str:
        """What the log and the report call it."""
        return f"{self.number}.{self.part}" if self.part else str(self.number)

    def holds(self, points: Array) -> np.ndarray:
        """Tell which unit vectors are in the gap."""
        shapely.prepare(self.area)
        return shapely.intersects_xy(self.area, *to_lonlat(points))


def area_as_drawn(ring: Array, shared: SharedEdges | None = None) -> shapely.Geometry:
    """Return the region inside a ring whose edges are straight in longitude and latitude.

    Longitudes may be in any range. A ring that ``goes_the_short_way`` encloses its smaller side
    on the sphere. Any ``shared`` edges are great circles instead.

    Examples
    --------
    >>> ring = np.array([[170, 0], [-170, 0], [-170, 9], [170, 9], [170, 0]])
    >>> round(area_as_drawn(ring).area)
    180
    """
    # This is settled first, since bent edges may cross and make a plain ring look like the other.
    is_short = goes_the_short_way(ring)
    ring = shared.followed(ring, is_short) if shared else ring
    if not is_short:
        return wrapped(shapely.Polygon(ring))
    lon = (ring[:, 0] + 180) % 360 - 180
    sides = (side_of(lon, ring[:, 1], holds_north_pole) for holds_north_pole in (False, True))
    return min(sides, key=lambda side: solid_angle(side.segmentize(STEP)))


def goes_the_short_way(ring: Array) -> bool:
    """Tell whether a ring's edges of over 180 degrees jump the antimeridian or span the map."""
    if np.abs(np.diff(ring[:, 0])).max() <= 180:
        return False
    return not shapely.Polygon(ring).is_valid or bool((_doubtful_spans(ring) >= _JUMP).any())


def is_ambiguous(ring: Array) -> bool:
    """Tell whether a ring makes sense both as drawn and across the antimeridian."""
    return len(_doubtful_spans(ring)) > 0 and shapely.Polygon(ring).is_valid


def _doubtful_spans(ring: Array) -> Array:
    """Return the spans in longitude of the edges that might go either way round."""
    spans = np.abs(np.diff(ring[:, 0]))
    at_pole = (np.abs(ring[1:, 1]) == 90) & (np.abs(ring[:-1, 1]) == 90)
    # A ring with every vertex at the map's left or right edge is a band around the world.
    is_band = np.minimum(ring[:, 0] - ring[:, 0].min(), ring[:, 0].max() - ring[:, 0]).max() < 0.5
    return spans[(spans > 180) & (spans < (359 if is_band else 360 - TOUCH)) & ~at_pole]


def area_around(ring: Array, inside: Array) -> shapely.Geometry:
    """Return the side of a ring of unit vectors, joined by great circles, that holds a point."""
    point, lonlat = shapely.points(*to_lonlat(inside)), np.column_stack(to_lonlat(ring))
    if np.abs(np.diff(lonlat, axis=0)).max() < _PLAIN_STEP:
        plain = shapely.polygons(lonlat)
        if plain.is_valid and plain.contains(point):
            return plain
    return min((polygon_geometry(ring, north) for north in (False, True)), key=point.distance)


def find_gaps(areas: Sequence[shapely.Geometry]) -> list[Gap]:
    """Return the connected regions of some areas. Those that touch, or nearly, are one.

    Longitudes may run on past 180 degrees.
    """
    on_map = [polygon_parts(list(map(wrapped, polygon_parts(area).geoms))) for area in areas]
    parts, owner = shapely.get_parts(on_map, return_index=True)
    solid = shapely.area(parts) > TOUCH**2
    parts, owner = parts[solid], owner[solid]
    if not len(parts):
        raise InputError(
            "The gap is empty: it needs at least one polygon with an area. Draw the region to "
            "fill, save the layer, and check its filter and selection."
        )
    vertices = int(shapely.length(parts).sum() / STEP)
    check_vertices(vertices, "With a vertex in every tenth of a degree, the edge of the gaps")
    groups = (patchwork := Patchwork(parts, owner)).groups
    if groups.max() >= MAX_GAPS:
        raise InputError(
            f"There are {groups.max() + 1:,} separate gaps, and the limit is {MAX_GAPS:,}. Select "
            "fewer, or check that this is the layer of gaps."
        )
    gaps = [
        _gap(int(owner[groups == group][0]) + 1, patchwork.merged(group))
        for group in dict.fromkeys(groups)
    ]
    numbers, sizes = np.array([(gap.number, solid_angle(gap.area)) for gap in gaps]).T
    for number in np.flatnonzero(np.bincount(numbers.astype(int)) > 1):
        alike = np.flatnonzero(numbers == number)
        for part, at in enumerate(alike[np.argsort(-sizes[alike], kind="stable")], 1):
            gaps[at] = replace(gaps[at], part=part)
    return gaps


def _gap(number: int, drawn: shapely.Geometry) -> Gap:
    area = polygon_parts(shapely.segmentize(drawn, STEP))
    edge = steady_edge(drawn, np.sqrt(solid_angle(area)))
    # By Stokes' theorem this sum is the integral of position over the region.
    moment = np.cross(edge[:, 0], edge[:, 1]).sum(axis=0) / 2
    gap = _measured(Gap(number, area, edge, normalize(moment), np.pi))
    if gap.radius > _FAR and len(edge) > 3:
        circled = _measured(replace(gap, centre=_middle_of_circle(gap)))
        gap = min(gap, circled, key=lambda x: x.radius)
    if gap.radius > MAX_RADIUS:
        raise InputError(
            f"Gap {number} reaches around the globe, so nothing surrounds it. A gap must stay "
            f"within {MAX_RADIUS * EARTH_RADIUS_KM:,.0f} km of its middle. Make it smaller, or "
            "split it into gaps with known ground between them."
        )
    return gap


def _measured(gap: Gap) -> Gap:
    """Return a gap with the radius about its centre."""
    is_around = gap.holds(-gap.centre) or not gap.centre.any()
    radius = np.pi if is_around else float(angle_between(gap.edge[:, 0], gap.centre).max())
    return replace(gap, radius=radius)


def _middle_of_circle(gap: Gap) -> Array:
    """Return the middle of the smallest circle around a gap that is larger than a hemisphere.

    It is opposite the largest cap outside the gap. The caps that hold no point of the edge are
    those above the faces of the points' hull.
    """
    points = gap.edge[:: len(gap.edge) // _HULL_POINTS + 1, 0]
    faces = ConvexHull(points, qhull_options="QJ").equations
    normals, offsets = faces[:, :3], faces[:, 3]
    return -normals[np.where(gap.holds(normals), -1, offsets).argmax()]


def solid_angle(area: shapely.Geometry) -> float:
    """Return the area on the unit sphere of a region with short edges."""
    return shapely.transform(
        area, lambda p: np.column_stack([np.radians(p[:, 0]), np.sin(np.radians(p[:, 1]))])
    ).area
