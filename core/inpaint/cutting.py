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
from .entries import ALONG, ENTERING, ON, Entry, find_entries
from .polylines import EXACT, cells_of, merge, runs_of, segments_of
from .raster import Image, Mask, cover, crossed, draw_rays, may_be_near

#: Tells which points lie in other gaps.
Unknown = Callable[[Array], Mask]
#: A line may be drawn so many cells past the edge, for so many cells, without becoming a known one.
_OVERSHOOT, _LONGEST_TIP = 0.5, 3.0
#: A line that ends further than this from the edge, at another gap, enters that one instead.
_SLACK = 0.25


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
        ways = np.reshape([(x.point, x.heading) for x in self.entries], (-1, 2, 2))
        kinds = np.array([x.kind for x in self.entries], np.uint8)
        return draw_rays(ways[:, 0], ways[:, 1], kinds, size)

    def moved(self, move: Callable[[Array], Array]) -> "Cut":
        """Return it after a shift and a change of scale."""
        area, border = shapely.transform([self.area, self.border], move)
        # Rings that only touched may overlap after rounding.
        area = polygon_parts(shapely.make_valid(area))
        shapely.prepare(area)
        entries = [
            replace(x, point=move(x.point), end=move(x.end), behind=move(x.behind))
            for x in self.entries
        ]
        return Cut(area, move(self.segments), self.kinds, border, entries)


def cut_lines(
    segments: Array, kinds: Kinds, area: shapely.Geometry, size: int, is_unknown: Unknown
) -> Cut:
    """Cut all the segments in a window at the edge of an area, apart from its border."""
    near, far = sort_by_edge(segments, area, size, ENTERING)
    cut = _cut_near(segments[near], kinds[near], area, is_unknown)
    segments = np.concatenate([cut.segments, segments[far]])
    return replace(cut, segments=segments, kinds=np.concatenate([cut.kinds, kinds[far]]))


def sort_by_edge(
    segments: Array, area: shapely.Geometry, size: int, reach: float
) -> tuple[Mask, Mask]:
    """Tell which segments may be within reach of an area's edge, and which others are outside."""
    edge = segments_of(area.boundary)
    near = may_be_near(segments, crossed(edge, size), reach)
    return near, ~near & ~cover(edge, size)[cells_of(segments[:, 0].clip(0, size - 1))]


def _cut_near(segments: Array, kinds: Kinds, area: shapely.Geometry, is_unknown: Unknown) -> Cut:
    on = find_border(segments, area)
    border = shapely.MultiLineString(list(runs_of(segments[on], 0)))
    rest, their_kinds = outside(segments[~on], kinds[~on], area)
    segments, kinds = np.concatenate([segments[on], rest]), np.concatenate([kinds[on], their_kinds])
    kept = ~_overshoots(segments, area, is_unknown)
    segments, kinds, area = segments[kept], kinds[kept], within_border(area, border)
    entries = [
        entry
        for entry in find_entries(segments, kinds, area, border)
        if math.dist(entry.end, entry.point) < _SLACK or not is_unknown(entry.end)
    ]
    short = [entry for entry in entries if math.dist(entry.end, entry.point) > EXACT]
    segments = np.concatenate([segments, np.reshape([(x.end, x.point) for x in short], (-1, 2, 2))])
    kinds = np.concatenate([kinds, np.array([x.kind for x in short], np.uint8)])
    return Cut(area, segments, kinds, border, entries)


def _overshoots(segments: Array, area: shapely.Geometry, is_unknown: Unknown) -> Mask:
    """Tell which segments outside an area are only the tips of lines that were drawn inside it."""
    edge, pieces = area.boundary, np.array(merge(runs_of(segments, EXACT)), object)
    tips = []
    for piece in pieces[shapely.length(pieces) < _LONGEST_TIP]:
        points = shapely.get_coordinates(piece)
        ends = points[[0, -1]]
        nearer, further = np.sort(shapely.distance(edge, shapely.points(ends)))
        # One that comes back to the edge, or goes on into another gap, is a known line.
        is_free = further > ALONG or piece.length < 2 * ALONG
        is_tip = nearer < EXACT and is_free and not is_unknown(ends).any()
        is_tip = is_tip and shapely.dwithin(edge, shapely.points(points), _OVERSHOOT).all()
        if is_tip and _is_spare(piece, pieces, edge, further):
            tips.append(piece)
    return np.isin(segments[:, 1] @ [1, 1j], shapely.get_coordinates(tips) @ [1, 1j])


def _is_spare(
    tip: shapely.LineString, pieces: np.ndarray, edge: shapely.Geometry, depth: float
) -> bool:
    """Tell whether a tip is clear of other pieces, or lies loose beside one that enters anyway."""
    others = pieces[shapely.dwithin(pieces, tip, _OVERSHOOT) & (pieces != tip)]
    if not len(others):
        return True
    # One that ends on another line is the arm of a junction. A crumb is near enough by chance.
    is_joined = shapely.dwithin(others, tip.boundary, ON if tip.length > ALONG else EXACT)
    if is_joined.any() or depth < EXACT:
        return False
    ends = shapely.get_parts(shapely.boundary(others[shapely.length(others) > tip.length]))
    ends = ends[shapely.dwithin(ends, tip, _OVERSHOOT)]
    return bool(shapely.dwithin(edge, ends, depth + ALONG).any())


def outside(segments: Array, kinds: Kinds, area: shapely.Geometry) -> tuple[Array, Kinds]:
    """Remove the parts of segments that are in an area."""
    lines = shapely.linestrings(segments)
    touching = shapely.intersects(area, lines)
    crossing = np.flatnonzero(touching)[~shapely.covers(area, lines[touching])]
    rests = shapely.difference(lines[crossing], area)
    # A line inside that ends on the edge is left with a crumb, or not, as the rounding falls.
    is_left = shapely.length(rests) > ON
    pieces = [segments_of(rest) for rest in rests[is_left]]
    counts = np.array([len(piece) for piece in pieces], int)
    return (
        np.concatenate([segments[~touching], *pieces]),
        np.concatenate([kinds[~touching], np.repeat(kinds[crossing[is_left]], counts)]),
    )
