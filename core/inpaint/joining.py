"""From traced lines to a network inside the gap that meets the known lines and itself.

Distances are in cells.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from ..curves import distances_along, evenly, length_of, smooth
from ..sphere import Array
from .boundaries import KINDS, Line
from .polylines import EXACT, cells_of, dissolve, ends_of, meetings, vertices_of
from .raster import Image
from .routing import close
from .scene import Scene

#: The end of a line is moved this far to meet a known line.
_REACH = 4.0
#: Shorter lines with a free end are specks: before the ends are led on, and after.
_SPECK, _WHISKER = 2.0, 6.0
#: A plate narrower than this on average is one line drawn twice.
_SLIVER = 2.0
_CRUMB = 0.05


def join(lines: Sequence[Line], scene: Scene, strengths: Image) -> list[Line]:
    """Clip lines to the gap, attach them to the known lines, and close breaks and junctions.

    The result runs from junction to junction. ``strengths`` guides the closing.
    """
    lines = _attach([line for line in _clip(lines, scene.area) if len(line.points) > 2], scene)
    lines = _node(_drop_specks(lines, scene, _SPECK), scene)
    lines = _drop_slivers(_node(close(lines, scene, strengths), scene), scene, strengths)
    lines = _node(_drop_specks(lines, scene, _WHISKER), scene)
    lines = [Line(x.kind, _pull_in(smooth(evenly(x.points, 0.6)), scene.area)) for x in lines]
    return [line for line in _clip(lines, scene.area) if not _is_crumb(line, lines)]


def _pull_in(points: Array, area: shapely.Geometry) -> Array:
    """Move points that strayed out of an area to just inside it, so that clipping cuts little."""
    out = ~shapely.dwithin(area, shapely.points(points), EXACT)
    inner = area.buffer(-_CRUMB) if out.any() else None
    if inner:
        ways = shapely.shortest_line(inner, shapely.points(points[out]))
        points[out] = shapely.get_coordinates(ways)[::2]
    return points


def _is_crumb(piece: Line, whole: Sequence[Line]) -> bool:
    """Tell whether a piece is a tiny remnant of clipping."""
    return length_of(piece.points) < _CRUMB and not meetings(ends_of([piece]), ends_of(whole)).all()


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
    along = distances_along(points)
    shift = target - points[0]
    ease = np.maximum(1 - along / min(1 + 2 * np.linalg.norm(shift), along[-1]), 0)
    points = points + ease[:, None] * shift
    return Line(line.kind, points[::-1] if end else points)


def _drop_specks(lines: Sequence[Line], scene: Scene, shortest: float) -> list[Line]:
    """Remove short lines that have a free end and continue no known line."""
    free = (meetings(ends_of(lines), vertices_of(lines)) == 1).reshape(-1, 2).any(axis=1)
    return [
        line
        for line, is_free in zip(lines, free, strict=True)
        if not is_free or _is_anchored(line, scene) or length_of(line.points) > shortest
    ]


def _drop_slivers(lines: list[Line], scene: Scene, strengths: Image) -> list[Line]:
    """Open each very narrow plate by removing the weakest of its sides."""
    shapes = {index: shapely.LineString(line.points) for index, line in enumerate(lines)}
    for plate in shapely.polygonize(list(shapes.values())).geoms:
        if 2 * plate.area < _SLIVER * plate.length:
            sides = {
                index: strengths[lines[index].kind][cells_of(lines[index].points)].mean()
                for index, shape in shapes.items()
                if plate.covers(shape) and not _is_anchored(lines[index], scene)
            }
            if sides:
                del shapes[min(sides, key=sides.__getitem__)]
    return [lines[index] for index in shapes]


def _is_anchored(line: Line, scene: Scene) -> bool:
    return bool(meetings(ends_of([line]), scene.anchors).any())


def _node(lines: Sequence[Line], scene: Scene) -> list[Line]:
    """Make lines run between junctions, entries and changes of kind."""
    merged = [
        Line(kind, shapely.get_coordinates(line))
        for kind in range(len(KINDS))
        for line in dissolve([shapely.LineString(x.points) for x in lines if x.kind == kind])
    ]
    nodes = np.vstack([scene.anchors, ends_of(merged)])
    return [
        Line(line.kind, line.points[start : end + 1])
        for line in merged
        for start, end in pairwise(np.flatnonzero(meetings(line.points, nodes)))
    ]
