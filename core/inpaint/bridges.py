"""Known lines that cross a mere inlet or corner of a gap. Distances are in cells.

That is finer than the generator can draw, and leaves nothing to guess.
"""

from dataclasses import replace
from itertools import compress

import numpy as np
import shapely

from ..sphere import Array
from .boundaries import RIDGE, TRENCH, Line
from .confining import stay_in
from .polylines import lines_by_kind
from .scene import Scene

#: Entries are joined if they are this near, and each heads for the other with at least this cosine.
_SPAN, _FACING = 1.0, 0.4
#: A way whose middle is nearer the edge than this share of its length only runs along it.
_CLEAR = 0.01


def bridge(scene: Scene) -> tuple[list[Line], Scene]:
    """Return straight lines between entries that face each other, and the scene without those."""
    ways = scene.anchors - scene.anchors[:, None]
    spans, is_open = np.linalg.norm(ways, axis=-1), np.ones(len(ways), bool)
    faces = np.einsum("ijk,ik->ij", ways, scene.headings) > _FACING * spans
    pairs, lines = np.argwhere(np.triu(faces & faces.T & (spans < _SPAN))), []
    for pair in sorted(pairs, key=lambda x: spans[*x]):
        kinds, ends = np.array([scene.entries[at].kind for at in pair]), scene.anchors[pair]
        points = np.insert(ends, 1, ends.mean(axis=0), axis=0)
        if is_open[pair].all() and set(kinds) != {RIDGE, TRENCH} and _crosses(points, scene):
            is_open[pair] = False
            lines += lines_by_kind(points, kinds)
    return lines, replace(scene, entries=list(compress(scene.entries, is_open))) if lines else scene


def _crosses(points: Array, scene: Scene) -> bool:
    """Tell whether a straight way, given by its ends and its middle, goes across the gap."""
    start, middle, end = points
    is_along = scene.rings.dwithin(shapely.Point(middle), _CLEAR * np.linalg.norm(end - start))
    return not is_along and bool(stay_in(start[None], end[None], scene))
