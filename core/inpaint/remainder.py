"""What is left of known lines beside filled gaps. Coordinates and distances are in degrees."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from ..lonlat import line_geometry
from ..sphere import to_lonlat
from .results import Outcome

#: A line this near a border is that border.
_SAME = 0.005
#: A piece that a cut leaves is a stub if it is shorter than this.
_STUB = 4 * _SAME


class Remainder:
    """Cuts lines at the gaps, but not along their borders."""

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        self._hidden = shapely.union_all(list(map(_hidden, outcomes)))
        shapely.prepare(self._hidden)
        ends = [way.points[1] for outcome in outcomes for way in outcome.filling.entering]
        self._entries = shapely.MultiPoint(np.column_stack(to_lonlat(np.reshape(ends, (-1, 3)))))

    def of(self, shapes: np.ndarray) -> Iterator[shapely.Geometry]:
        """Yield the parts of each shape that stay known. They end where proposed lines start."""
        # Rounding gives back the vertices as they were read, and keeps two copies alike.
        shapes = shapely.transform(shapes, lambda points: points.round(9))
        are_near = shapely.dwithin(self._hidden, shapes, _SAME)
        return (self._cut(x) if is_near else x for x, is_near in zip(shapes, are_near, strict=True))

    def _cut(self, whole: shapely.Geometry) -> shapely.Geometry:
        parts = shapely.get_parts(whole - self._hidden)
        is_cut = shapely.dwithin(self._hidden, parts, _SAME / 100)
        is_stub = is_cut & (shapely.length(parts) < _STUB)
        kept = shapely.MultiLineString(list(parts[~(is_stub | shapely.is_empty(parts))]))
        return shapely.snap(kept, self._entries, _SAME)


def _hidden(outcome: Outcome) -> shapely.Geometry:
    border = shapely.GeometryCollection(list(map(line_geometry, outcome.filling.border)))
    return outcome.gap.area - border.buffer(_SAME, quad_segs=2)
