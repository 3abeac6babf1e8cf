"""Keeping lines inside a gap, whose edge may be as ragged as a coast. Distances are in cells."""

import numpy as np
import shapely

from ..curves import distances_along
from ..sphere import Array
from .polylines import EXACT, meetings, nearest_on
from .scene import Scene

#: A line goes at most this far around a cape. Across a longer strip of known ground, it breaks.
_DETOUR = 8.0


def confine(points: Array, scene: Scene) -> Array:
    """Return a line's points, moved just inside the gap and led around capes and islands."""
    points = np.insert(points, 1, points.mean(axis=0), 0) if len(points) == 2 else points.copy()
    if not scene.interior:
        return points
    out = ~shapely.intersects_xy(scene.interior, points)
    if out.any():
        out[out] = meetings(points[out], scene.stops) == 0
        points[out] = nearest_on(scene.interior, points[out])
    for at in np.flatnonzero(~_stay_in(points[:-1], points[1:], scene))[::-1]:
        points = np.insert(points, at + 1, _detour(points[at], points[at + 1], scene), axis=0)
    return points


def _stay_in(starts: Array, ends: Array, scene: Scene) -> np.ndarray:
    """Tell which straight ways stay in the gap, apart from ends that lie on its edge."""
    ways = np.stack(np.broadcast_arrays(starts, ends), axis=1)
    ways = ways + 100 * EXACT * (ways[:, ::-1] - ways)
    return shapely.covers(scene.area, shapely.linestrings(ways))


def _detour(start: Array, end: Array, scene: Scene) -> Array:
    """Return the corners of the taut way from one point to another along the gap's edge."""
    ends = shapely.points([start, end])
    shore = scene.shores[shapely.distance(scene.shores[:, None], ends).sum(axis=1).argmin()]
    first, last = shapely.line_locate_point(shore, ends)
    span = (last - first + shore.length / 2) % shore.length - shore.length / 2
    ring = shapely.get_coordinates(shore)[:-1]
    offsets = (distances_along(ring) - first) * np.sign(span) % shore.length
    ahead = np.vstack([ring[np.argsort(offsets)[: (offsets < abs(span)).sum()]], end])
    way = [start]
    while len(ahead) and abs(span) < _DETOUR:
        seen = np.flatnonzero(_stay_in(way[-1], ahead, scene))
        if not len(seen):
            break
        way.append(ahead[seen[-1]])
        ahead = ahead[seen[-1] + 1 :]
    return np.reshape([] if len(ahead) else way[1:-1], (-1, 2))
