"""Bending traced lines onto the known lines at a gap's edge. Distances are in cells."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from ..curves import distances_along, length_of
from ..sphere import Array
from .boundaries import Line
from .polylines import ends_of, meetings, vertices_of
from .scene import Scene

#: A line is moved this far to meet a known line: at its end, and at its middle.
_REACH, _THREAD = 4.0, 6.0
#: A line that is led through a known piece leaves its own course so many vertices early.
_RUN_UP = 2


def attach(lines: Sequence[Line], scene: Scene) -> list[Line]:
    """Bend free ends onto the entries of their kind that are within reach.

    Where a known line only peeps out of the gap, a line that passes by is led through it.
    """
    lines, ends = list(lines), ends_of(lines)
    kinds = np.repeat([line.kind for line in lines], 2)
    suits = np.equal.outer([entry.kind for entry in scene.entries], kinds)
    suits &= meetings(ends, vertices_of(lines)) == 1
    cost = np.where(suits, np.minimum(cdist(scene.anchors, ends), _REACH), _REACH)
    for entry, end in zip(*linear_sum_assignment(cost), strict=True):
        if cost[entry, end] < _REACH:
            lines[end // 2] = _bend(lines[end // 2], end % 2, scene.anchors[entry])
    loose = meetings(scene.anchors, ends_of(lines)) == 0
    for a, b in combinations([scene.entries[at] for at in np.flatnonzero(loose)], 2):
        if a.piece == b.piece:
            lines = _thread(lines, a.kind, np.array([a.point, b.point]))
    return lines


def _thread(lines: list[Line], kind: int, ends: Array) -> list[Line]:
    """Cut the nearest line of a kind, and bend its two parts onto the ends of a known piece."""
    reaches = [cdist(ends, x.points).min(axis=1).max() if x.kind == kind else np.inf for x in lines]
    if min(reaches, default=np.inf) > _THREAD:
        return lines
    at = int(np.argmin(reaches))
    points = lines[at].points
    nearest = cdist(ends, points).argmin(axis=1)
    first, last = max(nearest.min() - _RUN_UP, 1), min(nearest.max() + _RUN_UP, len(points) - 2)
    skipped = length_of(points[nearest.min() : nearest.max() + 1])
    if first >= last or skipped > length_of(ends) + _THREAD:
        return lines
    start, end = ends if (ends[1] - ends[0]) @ (points[last] - points[first]) > 0 else ends[::-1]
    before, after = Line(kind, points[: first + 1]), Line(kind, points[last:])
    return [*lines[:at], _bend(before, 1, start), _bend(after, 0, end), *lines[at + 1 :]]


def _bend(line: Line, end: int, target: Array) -> Line:
    """Move the first (0) or last (1) point of a line to a target, and ease the rest after it."""
    points = line.points[::-1] if end else line.points
    along = distances_along(points)
    shift = target - points[0]
    ease = np.maximum(1 - along / min(1 + 2 * np.linalg.norm(shift), along[-1]), 0)
    # Lines on one entry must end at the very same point, whatever the rounding.
    points = np.vstack([target, (points + ease[:, None] * shift)[1:]])
    return Line(line.kind, points[::-1] if end else points)
