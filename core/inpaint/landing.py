"""Moving lines from the steady scene that they were made in onto the gap as it was drawn.

Distances are in cells.
"""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from scipy.spatial.distance import cdist

from ..sphere import Array
from .boundaries import Kinds, Line
from .entries import ON, Entry
from .polylines import EXACT, cells_of, nearest_on, runs_of, vertices_of
from .raster import may_be_near
from .scene import Scene

#: A known line is looked for this far from its entry.
_REACH = 0.5


class Landing:
    """The ``area`` of a scene's gap as it was drawn, and where known segments meet its edge."""

    def __init__(self, scene: Scene, area: shapely.Geometry, segments: Array, kinds: Kinds) -> None:
        self._area, self._anchors = area, scene.anchors
        marks = np.zeros_like(scene.cells)
        marks[cells_of(scene.anchors.clip(0, len(marks) - 1))] = True
        near = may_be_near(segments, marks, _REACH)
        segments, kinds, edge = segments[near], kinds[near], area.boundary
        met = {x: _crossings(segments[kinds == x], edge) for x in {x.kind for x in scene.entries}}
        #: The way from the end of each entry's known line to that edge.
        self.entering = [
            Line(x.kind, np.array([x.end, _place(x, met[x.kind], edge)])) for x in scene.entries
        ]

    def __call__(self, lines: Sequence[Line]) -> list[Line]:
        """Return lines that meet the known ones on that edge, and otherwise stay within it."""
        points = vertices_of(lines)
        landings = np.argwhere(cdist(points, self._anchors) < EXACT)
        out = ~shapely.intersects_xy(self._area, points)
        points[out] = nearest_on(self._area, points[out])
        for at, entry in landings:
            points[at] = self.entering[entry].points[1]
        runs = np.split(points, np.cumsum([len(line.points) for line in lines], dtype=int))
        return [Line(line.kind, run) for line, run in zip(lines, runs, strict=False)]


def _crossings(segments: Array, edge: shapely.Geometry) -> shapely.MultiPoint:
    """Return where lines cross an edge or end on it."""
    runs = runs_of(segments, 0)
    tips = shapely.get_parts(shapely.boundary(runs))
    ends = shapely.get_coordinates(tips[shapely.dwithin(edge, tips, ON)])
    crossings = shapely.get_coordinates(shapely.intersection(runs, edge))
    # The edge is simplified, so a line that was cut at it may cross it just before its end.
    crossings = crossings[(cdist(crossings, ends) > 10 * ON).all(axis=1)]
    return shapely.MultiPoint(np.vstack([ends, crossings]))


def _place(entry: Entry, met: shapely.MultiPoint, edge: shapely.Geometry) -> Array:
    """Return where an entry's line meets an edge, or the nearest place if it stops short."""
    anchor = shapely.Point(entry.point)
    is_met = math.dist(entry.end, entry.point) < _REACH and met.dwithin(anchor, _REACH)
    return nearest_on(met if is_met else edge, entry.point)[0]
