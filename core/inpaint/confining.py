"""Keeping lines inside a gap, whose edge may be as ragged as a coast. Distances are in cells."""

import math

import numpy as np
import shapely
from scipy.spatial.distance import cdist

from ..sphere import Array
from .polylines import EXACT, meetings, nearest_on
from .scene import Scene

#: A line goes at most this far out of its way round a cape. Across a longer one, it breaks.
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
    for at in np.flatnonzero(~stay_in(points[:-1], points[1:], scene))[::-1]:
        points = np.insert(points, at + 1, _detour(points[at], points[at + 1], scene), axis=0)
    return points


def stay_in(starts: Array, ends: Array, scene: Scene) -> np.ndarray:
    """Tell which straight ways stay in the gap, apart from ends that lie on its edge."""
    ways = np.stack(np.broadcast_arrays(starts, ends), axis=1)
    ways = ways + 100 * EXACT * (ways[:, ::-1] - ways)
    # This is ``covers``, which is far slower where a way crosses a ragged edge.
    crosses = shapely.intersects(scene.rings, shapely.linestrings(ways))
    return ~crosses & shapely.intersects_xy(scene.area, ways[:, 0])


def _detour(start: Array, end: Array, scene: Scene) -> Array:
    """Return the corners of the shortest way through the gap, or none if it is too long."""
    least, ends = cdist(scene.corners[:, 0], [start, end]).sum(axis=1), np.zeros((2, 3, 2))
    ends[:, 0] = start, end
    # Most detours are slight, and a coast has many corners, so the nearest are tried first.
    for limit in math.dist(start, end) + _DETOUR * np.array([1 / 64, 1 / 16, 1 / 4, 1]):
        if len(way := _shortest(np.vstack([ends, scene.corners[least < limit]]), limit, scene)):
            break
    return way


def _shortest(corners: Array, limit: float, scene: Scene) -> Array:
    """Return the corners between the first and the second, by A*, if a way is within a limit."""
    points = corners[:, 0]
    left = np.hypot(*(points - points[1]).T)
    # The least that a way through each point can measure, and the point before it on that way.
    bounds, before = np.full(len(points), limit), np.zeros(len(points), int)
    bounds[0], is_open = left[0], np.ones(len(points), bool)
    while (at := np.where(is_open, bounds, limit).argmin()) != 1:
        if not is_open[at] or bounds[at] >= limit:
            return points[:0]
        is_open[at] = False
        through = bounds[at] - left[at] + np.hypot(*(points - points[at]).T) + left
        gains = is_open & (through < np.minimum(bounds, bounds[1]))
        if at:
            gains[gains] = _grazes(corners[at], corners[gains]) | (np.flatnonzero(gains) == 1)
        gains[gains] = stay_in(points[at], points[gains], scene)
        bounds[gains], before[gains] = through[gains], at
    way = []
    while at := before[at]:
        way.append(at)
    return points[way[::-1]]


def _grazes(corner: Array, others: Array) -> np.ndarray:
    """Tell which ways from a corner to others leave both sides of each end on one hand."""
    dx, dy = (others[:, 0] - corner[0]).T[..., None]
    hands = [dx * sides[..., 1] - dy * sides[..., 0] for sides in (corner[1:], others[:, 1:])]
    return (np.prod(hands, axis=-1) > -(EXACT**2)).all(axis=0)
