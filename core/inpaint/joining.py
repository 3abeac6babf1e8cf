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
from .scene import EXACT, Entry, Scene, merge

#: The end of a line is moved this far to meet a known line or another proposed one.
_REACH = 4.0
#: A known line that nothing continues is led this far to the nearest proposed one.
_LINK = 8.0
#: Shorter lines are specks, unless they connect something.
_SPECK = 4.0


def join(lines: Sequence[Line], scene: Scene) -> list[Line]:
    """Clip lines to the gap, attach them to the known lines, and close breaks and junctions."""
    inside = [line for line in _clip(lines, scene.area) if len(line.points) > 2]
    lines, loose = _attach(inside, scene.entries)
    anchors = np.array([entry.point for entry in scene.entries]).reshape(-1, 2)
    lines = _drop_specks(lines, anchors, scene.area, attached_ends=1)
    lines += _links(lines, loose)
    lines = _merge_kinds(_close(lines, anchors))
    return _clip(
        _merge_kinds(_drop_specks(lines, anchors, scene.area, attached_ends=2)), scene.area
    )


def _clip(lines: Sequence[Line], area: shapely.Geometry) -> list[Line]:
    clipped = []
    for line in lines:
        shape = shapely.LineString(line.points)
        parts = [shape] if area.covers(shape) else shapely.get_parts(shape & area)
        clipped += [
            Line(line.kind, shapely.get_coordinates(part)) for part in parts if part.length > EXACT
        ]
    return clipped


def _ends(lines: Sequence[Line]) -> Array:
    """Return the first and last point of each line in turn, shape (2n, 2)."""
    return np.array([line.points[[0, -1]] for line in lines]).reshape(-1, 2)


def _free_ends(lines: Sequence[Line], anchors: Array) -> np.ndarray:
    """Tell which of the ends meet neither an anchor nor another line."""
    vertices = np.vstack([anchors, *(line.points for line in lines)])
    return (cdist(_ends(lines), vertices) < EXACT).sum(axis=1) == 1


def _attach(lines: list[Line], entries: Sequence[Entry]) -> tuple[list[Line], list[Entry]]:
    """Bend free ends onto the entries of their kind; return the lines and the entries left."""
    if not lines or not entries:
        return lines, list(entries)
    kinds = np.repeat([line.kind for line in lines], 2)
    cost = cdist([entry.point for entry in entries], _ends(lines))
    cost[np.array([entry.kind for entry in entries])[:, None] != kinds] = _REACH
    cost[:, ~_free_ends(lines, np.empty((0, 2)))] = _REACH
    lines, loose = list(lines), dict(enumerate(entries))
    for entry, end in zip(*linear_sum_assignment(np.minimum(cost, _REACH)), strict=True):
        if cost[entry, end] < _REACH:
            lines[end // 2] = _bend(lines[end // 2], end % 2, loose.pop(entry).point)
    return lines, list(loose.values())


def _bend(line: Line, end: int, target: Array) -> Line:
    """Move the first (0) or last (1) point of a line to a target, and ease the rest after it."""
    points = line.points[::-1] if end else line.points
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))
    shift = target - points[0]
    ease = np.maximum(1 - along / min(1 + 2 * np.linalg.norm(shift), along[-1]), 0)
    points = points + ease[:, None] * shift
    return Line(line.kind, points[::-1] if end else points)


def _links(lines: Sequence[Line], loose: Sequence[Entry]) -> list[Line]:
    """Lead entries straight to the nearest line or other entry within reach."""
    links: list[Line] = []
    for entry in loose:
        if not any(np.array_equal(link.points[-1], entry.point) for link in links):
            others = [e.point[None] for e in loose if e is not entry and e.kind == entry.kind]
            target = _nearest(entry.point, others + [line.points for line in lines], _LINK)
            if target is not None and np.linalg.norm(target - entry.point) > EXACT:
                links.append(Line(entry.kind, np.array([entry.point, target])))
    return links


def _close(lines: list[Line], anchors: Array) -> list[Line]:
    """Extend each free end to the nearest vertex of another line within reach."""
    lines = list(lines)
    for end in np.flatnonzero(_free_ends(lines, anchors)):
        line = lines[end // 2]
        points = line.points if end % 2 else line.points[::-1]
        others = [other.points for other in lines if other is not line]
        target = _nearest(points[-1], others, _REACH)
        if target is not None and cdist([target], points).min() > EXACT:
            points = np.vstack([points, target])
            lines[end // 2] = Line(line.kind, points if end % 2 else points[::-1])
    return lines


def _nearest(point: Array, candidates: Sequence[Array], reach: float) -> Array | None:
    vertices = np.vstack([np.full((1, 2), np.inf), *candidates])
    distances = np.linalg.norm(vertices - point, axis=1)
    return vertices[distances.argmin()] if distances.min() < reach else None


def _drop_specks(
    lines: list[Line], anchors: Array, area: shapely.Geometry, attached_ends: int
) -> list[Line]:
    """Remove short lines that continue no known line and have fewer than so many ends attached."""
    free = _free_ends(lines, anchors).reshape(-1, 2).sum(axis=1)
    anchored = (cdist(_ends(lines), anchors) < EXACT).any(axis=1).reshape(-1, 2).any(axis=1)
    return [
        line
        for line, free_ends, is_anchored in zip(lines, free, anchored, strict=True)
        if is_anchored
        or 2 - free_ends >= attached_ends
        or shapely.LineString(line.points).length > (_SPECK if attached_ends == 2 else 1.5)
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
