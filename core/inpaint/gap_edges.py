"""A gap's edge as arcs that are the same wherever on the globe its vertices are moved.

On the map they are not: edges bend with the latitude, and are cut at the antimeridian.
"""

import numpy as np
import shapely
from shapely.affinity import translate

from ..polygons import polygon_parts
from ..sphere import Array, angle_between, enumerate_pieces, short_arcs, to_vectors

#: Edges this short, in degrees, are the same line in longitude-latitude and on the sphere.
STEP = 0.1
#: A longer edge, in degrees, never passes for a great circle.
_LONGEST = 5.01
#: Shares of the gap's width: the length of an edge in a densely drawn ring, how far such an edge
#: may stray from the great circle that it passes for, and how far any other may.
_DENSE, _DENSE_SLACK, _SLACK = 0.05, 4e-3, 5e-4
#: Arcs this short are straight in a window.
_ARC = np.radians(0.5)
#: Degrees by which the rounding in a file may have moved a vertex.
_ROUNDING = 1e-6


def steady_edge(area: shapely.Geometry, width: float) -> Array:
    """Return the edge of a region as short arcs, shape (n, 2, 3), with the region on their left.

    An edge is taken as a great circle if it is nearly one, beside the angle ``width``.
    """
    west, _, east, _ = area.bounds
    turns = (-360, 0, 360) if east - west == 360 else (0,)
    # Moving a spike can round its two sides across each other.
    copies = shapely.make_valid([translate(area, turn) for turn in turns])
    joined = polygon_parts(shapely.union_all(copies))
    edges = [np.empty((0, 2, 2))]
    for ring in shapely.get_rings([shapely.geometry.polygon.orient(x) for x in joined.geoms]):
        points = _uncut(shapely.get_coordinates(ring)[:-1])
        edges.append(np.stack([points, np.roll(points, -1, axis=0)], axis=1))
    ends = np.concatenate(edges)
    # The top and the bottom of the map are points, and no edges.
    ends = ends[(abs(ends[..., 1]) < 90).any(axis=1) | (ends[:, 0, 1] != ends[:, 1, 1])]
    if len(turns) > 1:
        # Of the copies of an edge, one has its middle on this map.
        lon = ends[..., 0].mean(axis=1)
        ends = ends[(lon > _ROUNDING - 180) & (lon <= _ROUNDING + 180)]
    return _arcs(ends, width)


def _uncut(ring: Array) -> Array:
    """Drop the vertices of an unclosed ring that are only where it was cut at the antimeridian."""
    before, after = ring - np.roll(ring, 1, axis=0), np.roll(ring, -1, axis=0) - ring
    span = np.hypot(*(before + after).T)
    is_straight = abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]) < _ROUNDING * span
    # One in a row of even steps is the user's own.
    is_step = (np.hypot(*(before - after).T) < 4 * _ROUNDING) & (span < 2 * _LONGEST)
    # A band or a cap has no other vertices.
    is_lap = span > 360
    return ring[(abs(ring[:, 0]) != 180) | ~is_straight | is_step | is_lap]


def _arcs(ends: Array, width: float) -> Array:
    """Cut up edges in longitude and latitude: along great circles if they can be, else as drawn."""
    starts, steps = ends[:, 0], ends[:, 1] - ends[:, 0]
    first, middle, last = (to_vectors(*(starts + share * steps).T) for share in (0, 0.5, 1))
    lengths = angle_between(first, last)
    slack = width * np.where(lengths < _DENSE * width, _DENSE_SLACK, _SLACK)
    is_bent = (angle_between(middle, first + last) > slack) | (lengths > np.radians(_LONGEST))
    # An edge that goes far round a pole has its ends close together.
    is_bent |= abs(steps[:, 0]) >= 180
    counts = np.ceil(is_bent * (np.hypot(*steps.T) - _ROUNDING) / STEP).clip(1).astype(np.intp)
    edge, number = enumerate_pieces(counts)
    shares = (number[:, None] + [0, 1]) / counts[edge, None]
    points = starts[edge, None] + shares[..., None] * steps[edge, None]
    return short_arcs(to_vectors(points[..., 0], points[..., 1]), _ARC)[0]
