"""From traced lines to a network inside the gap that meets the known lines and itself.

Distances are in cells.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from ..sphere import Array
from .boundaries import KINDS, Line
from .raster import Image
from .routing import close, ends_of, meetings, vertices_of
from .scene import EXACT, Scene, merge

#: The end of a line is moved this far to meet a known line.
_REACH = 4.0
#: Shorter lines are specks, unless they connect something.
_SPECK = 2.0


def join(lines: Sequence[Line], scene: Scene, strengths: Image) -> list[Line]:
    """Clip lines to the gap, attach them to the known lines, and close breaks and junctions."""
    lines = _attach([line for line in _clip(lines, scene.area) if len(line.points) > 2], scene)
    lines = _merge_kinds(_drop_specks(lines, scene))
    return _clip(_merge_kinds(close(lines, scene, strengths)), scene.area)


def _clip(lines: Sequence[Line], area: shapely.Geometry) -> list[Line]:
    clipped = []
    for line in lines:
        shape = shapely.LineString(line.points)
        parts = [shape] if area.covers(shape) else shapely.get_parts(shape & area)
        clipped += [
            Line(line.kind, shapely.get_coordinates(part)) for part in parts if part.length > EXACT
        ]
    return clipped


def _attach(lines: Sequence[Line], scene: Scene) -> list[Line]:
    """Bend free ends onto the entries of their kind that are within reach."""
    lines, ends = list(lines), ends_of(lines)
    kinds = np.repeat([line.kind for line in lines], 2)
    suits = np.equal.outer([entry.kind for entry in scene.entries], kinds)
    suits &= meetings(ends, vertices_of(lines)) == 1
    cost = np.where(suits, np.minimum(cdist(scene.anchors, ends), _REACH), _REACH)
    for entry, end in zip(*linear_sum_assignment(cost), strict=True):
        if cost[entry, end] < _REACH:
            lines[end // 2] = _bend(lines[end // 2], end % 2, scene.anchors[entry])
    return lines


def _bend(line: Line, end: int, target: Array) -> Line:
    """Move the first (0) or last (1) point of a line to a target, and ease the rest after it."""
    points = line.points[::-1] if end else line.points
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))
    shift = target - points[0]
    ease = np.maximum(1 - along / min(1 + 2 * np.linalg.norm(shift), along[-1]), 0)
    points = points + ease[:, None] * shift
    return Line(line.kind, points[::-1] if end else points)


def _drop_specks(lines: Sequence[Line], scene: Scene) -> list[Line]:
    """Remove short lines that have a free end and continue no known line."""
    ends = ends_of(lines)
    anchored = meetings(ends, scene.anchors).reshape(-1, 2).any(axis=1)
    free = (meetings(ends, vertices_of(lines)) == 1).reshape(-1, 2).any(axis=1)
    return [
        line
        for line, is_needed in zip(lines, anchored | ~free, strict=True)
        if is_needed or shapely.LineString(line.points).length > _SPECK
    ]


def _merge_kinds(lines: Sequence[Line]) -> list[Line]:
    """Make each kind's lines run from junction to junction."""
    return [
        Line(kind, shapely.get_coordinates(merged))
        for kind in range(len(KINDS))
        for merged in merge(
            shapely.get_parts(
                shapely.union_all([shapely.LineString(x.points) for x in lines if x.kind == kind])
            )
        )
    ]
