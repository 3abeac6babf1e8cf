"""Moving lines from the steady scene that they were made in onto the gap as it was drawn."""

from collections.abc import Sequence

import numpy as np
import shapely
from scipy.spatial.distance import cdist

from .boundaries import Line
from .polylines import meetings, vertices_of
from .scene import Scene

#: A stop is moved at most so many cells. Docks are about a cell apart.
_REACH = 0.75


def land(lines: Sequence[Line], steady: Scene, drawn: Scene) -> list[Line]:
    """Return lines that end on the drawn scene's stops, and have no vertex outside its gap."""
    points = vertices_of(lines)
    at_anchor, at_stop = (meetings(points, x) > 0 for x in (steady.anchors, steady.stops))
    out = ~shapely.intersects_xy(drawn.area, points)
    landed = points.copy()
    ways = shapely.shortest_line(drawn.area, shapely.points(points[out]))
    landed[out] = shapely.get_coordinates(ways)[::2]
    for held, stops in ((at_stop, drawn.stops), (at_anchor, drawn.anchors)):
        for at, distances in zip(np.flatnonzero(held), cdist(points[held], stops), strict=True):
            if distances.min(initial=np.inf) < _REACH:
                landed[at] = stops[distances.argmin()]
    runs = np.split(landed, np.cumsum([len(line.points) for line in lines], dtype=int))
    return [Line(line.kind, run) for line, run in zip(lines, runs, strict=False)]
