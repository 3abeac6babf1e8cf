"""Boundaries that turn back on themselves, in needles and in bays. Distances are in cells."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from ..curves import distances_along, evenly
from ..sphere import Array
from .boundaries import Line
from .polylines import lines_by_kind, segments_and_kinds

#: A stretch of such a length is a hairpin if its ends are less than this share of it apart.
_SHORTEST, _LONGEST, _OPENING = 3.0, 10.0, 0.42
_STEP = 0.6
#: A boundary meanders where it is over this many times as long as the straight way.
_WINDING = 2.5


def cut_hairpins(courses: Sequence[Array], lines: Sequence[Line]) -> list[Line]:
    """Return a network without its hairpins.

    ``courses`` are the same lines from junction to junction, through any changes of kind.
    """
    if not any(_hairpin(points) for points in courses):
        return list(lines)
    segments, kinds = segments_and_kinds(lines)
    middles = segments.mean(axis=1)
    return [
        line
        for points in courses
        for line in _shortened(points, kinds[cdist(_middles(points), middles).argmin(axis=1)])
    ]


def meandering(courses: Sequence[Array]) -> float:
    """Return the excess length of the worst meander of each course, summed."""
    ways = (_two_ways(points[::3]) for points in courses)
    return sum((along - _WINDING * apart).max() for along, apart in ways)


def _two_ways(points: Array) -> tuple[Array, Array]:
    """Return the distance from each vertex to each other: along the line, and straight."""
    along = distances_along(points)
    return along - along[:, None], cdist(points, points)


def _shortened(points: Array, kinds: np.ndarray) -> list[Line]:
    """Cut hairpins from the tip down, until the two arms part. ``kinds`` are those of segments."""
    while found := _hairpin(points):
        first, last = found
        ends = points[[first, last]]
        bridge = evenly(ends, min(_STEP, np.linalg.norm(ends[1] - ends[0]) / 2))
        halves = np.where(np.linspace(0, 1, len(bridge) - 1) < 0.5, kinds[first], kinds[last - 1])
        points = np.vstack([points[:first], bridge, points[last + 1 :]])
        kinds = np.concatenate([kinds[:first], halves, kinds[last:]])
    return lines_by_kind(points, kinds)


def _hairpin(points: Array) -> tuple[int, int] | None:
    """Return the first and last vertex of the stretch that a straight line shortens the most."""
    lengths, apart = _two_ways(points)
    is_needle = (lengths > _SHORTEST) & (lengths < _LONGEST) & (apart < _OPENING * lengths)
    savings = np.where(is_needle & (apart > _STEP / 10), lengths - apart, 0)
    return divmod(int(savings.argmax()), len(points)) if savings.any() else None


def _middles(points: Array) -> Array:
    return (points[1:] + points[:-1]) / 2
