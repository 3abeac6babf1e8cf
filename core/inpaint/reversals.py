"""Places where a ridge turns straight into a trench, which real boundaries seldom do."""

from collections.abc import Sequence

import numpy as np

from ..curves import distances_along
from .boundaries import OTHER, RIDGE, TRENCH, Line
from .polylines import ends_of, lines_by_kind, meetings
from .scene import Scene

#: So many cells on each side of a reversal become another boundary, and so does a speck left over.
_LINK = 1.8


def reversals(lines: Sequence[Line], scene: Scene) -> np.ndarray:
    """Tell for the two ends of each line (rows) whether it is one."""
    ends, kinds = ends_of(lines), np.repeat([line.kind for line in lines], 2)
    ridges, trenches = (meetings(ends, ends[kinds == kind]) for kind in (RIDGE, TRENCH))
    everything = meetings(ends, np.vstack([ends, scene.stops]))
    return ((ridges == 1) & (trenches == 1) & (everything == 2)).reshape(-1, 2)


def link_reversals(lines: Sequence[Line], scene: Scene) -> list[Line]:
    """Let the plates slide past each other for a stretch, between parting and meeting."""
    linked = []
    for line, (at_start, at_end) in zip(lines, reversals(lines, scene), strict=True):
        along = distances_along(line.points)
        middles, reach = (along[1:] + along[:-1]) / 2, min(_LINK, 0.49 * along[-1])
        slides = at_start & (middles < reach) | at_end & (middles > along[-1] - reach)
        is_speck = slides.any() and np.diff(along)[~slides].sum() < _LINK
        slides |= is_speck and not meetings(ends_of([line]), scene.anchors).any()
        linked += lines_by_kind(line.points, np.where(slides, OTHER, line.kind))
    return linked
