"""Cutting known lines at a gap's edge."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ..polygons import polygon_parts
from ..sphere import Array
from .borders import find_border, within_border
from .boundaries import Kinds
from .entries import ENTERING, Entry, find_entries
from .polylines import EXACT, cells_of, runs_of, segments_of
from .raster import Image, cover, crossed, draw_rays, may_be_near


@dataclass(frozen=True)
class Cut:
    """A gap in a plane, and what is known around it.

    Attributes
    ----------
    area
        The gap, less any slivers behind its border.
    segments, kinds
        The known lines around it. Those that stop short are led up to their entries.
    border
        Those of them that the gap was drawn along.
    """

    area: shapely.Geometry
    segments: Array
    kinds: Kinds
    border: shapely.Geometry
    entries: list[Entry]

    def rays(self, size: int) -> Image:
        """Return the rays of the entries, in a window of some size."""
        ways = np.reshape([(x.point, x.end - x.behind) for x in self.entries], (-1, 2, 2))
        kinds = np.array([x.kind for x in self.entries], np.uint8)
        return draw_rays(ways[:, 0], ways[:, 1], kinds, size)

    def moved(self, move: Callable[[Array], Array]) -> "Cut":
        """Return it after a turn, a shift and a change of scale."""
        area, border = shapely.transform([self.area, self.border], move)
        # Rings that only touched may overlap after rounding.
        area = polygon_parts(shapely.make_valid(area))
        shapely.prepare(area)
        entries = [
            replace(x, point=move(x.point), end=move(x.end), behind=move(x.behind))
            for x in self.entries
        ]
        return Cut(area, move(self.segments), self.kinds, border, entries)


def cut_lines(segments: Array, kinds: Kinds, area: shapely.Geometry, size: int) -> Cut:
    """Cut all the segments in a window at the edge of an area, apart from its border."""
    edge = segments_of(area.boundary)
    near = may_be_near(segments, crossed(edge, size), ENTERING)
    far = ~near & ~cover(edge, size)[cells_of(segments[:, 0].clip(0, size - 1))]
    cut = _cut_near(segments[near], kinds[near], area)
    segments = np.concatenate([cut.segments, segments[far]])
    return replace(cut, segments=segments, kinds=np.concatenate([cut.kinds, kinds[far]]))


def _cut_near(segments: Array, kinds: Kinds, area: shapely.Geometry) -> Cut:
    on = find_border(segments, area)
    border = shapely.MultiLineString(list(runs_of(segments[on], 0)))
    rest, their_kinds = outside(segments[~on], kinds[~on], area)
    segments, kinds = np.concatenate([segments[on], rest]), np.concatenate([kinds[on], their_kinds])
    area = within_border(area, border)
    entries = find_entries(segments, kinds, area, border)
    short = [entry for entry in entries if math.dist(entry.end, entry.point) > EXACT]
    segments = np.concatenate([segments, np.reshape([(x.end, x.point) for x in short], (-1, 2, 2))])
    kinds = np.concatenate([kinds, np.array([x.kind for x in short], np.uint8)])
    return Cut(area, segments, kinds, border, entries)


def outside(segments: Array, kinds: Kinds, area: shapely.Geometry) -> tuple[Array, Kinds]:
    """Remove the parts of segments that are in an area."""
    lines = shapely.linestrings(segments)
    touching = shapely.intersects(area, lines)
    crossing = np.flatnonzero(touching)[~shapely.covers(area, lines[touching])]
    pieces = [segments_of(line) for line in shapely.difference(lines[crossing], area)]
    counts = np.array([len(piece) for piece in pieces], int)
    return (
        np.concatenate([segments[~touching], *pieces]),
        np.concatenate([kinds[~touching], np.repeat(kinds[crossing], counts)]),
    )
