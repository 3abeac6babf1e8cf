"""Where known lines enter a gap. Distances are in cells."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from scipy.spatial import KDTree

from ..sphere import Array, normalize
from .architecture import BEHIND
from .boundaries import KINDS, OTHER, RIDGE, TRENCH, Kinds
from .copies import single_lines
from .polylines import nearest_on, runs_of

#: Ends this near each other may be one. A known line enters a gap from as far as the second.
_NEAR, _REACH = 0.5, 3.0
#: Two pieces of a ridge may be this far apart, where the transform between them is left out.
_OFFSET = 6.0
#: A piece leads towards the gap if it gets this much nearer.
_GAIN = 0.1
#: Only lines this near the edge decide what enters.
ENTERING = _REACH + BEHIND
#: The cosines of steep headings and of parallel ones.
_STEEP, _PARALLEL = 0.5, 0.95
#: The further off a line ends, the more steeply it must head for the gap to enter it.
_HEADINGS = (0, 1, _REACH), (-_STEEP, 0, _STEEP)
#: Of the copies of a line, that of the first of these kinds counts.
PRIORITY = (TRENCH, RIDGE, OTHER)
#: A known line that never gets further than this from the edge is the edge.
ALONG = 0.04
#: An end this near the edge is on it, and lines this near each other on the edge meet there.
ON, _TOUCH = 1e-3, 0.02


@dataclass(frozen=True)
class Entry:
    """A point on the gap's edge at which a known boundary enters.

    Two entries have the same ``piece`` if the line between them stays close to the edge.
    The known line's own ``end`` may be short of the point. It comes from the point ``behind``.
    """

    kind: int
    point: Array
    piece: int
    end: Array
    behind: Array

    @property
    def heading(self) -> Array:
        """The direction in which the known line arrives."""
        return normalize(self.end - self.behind)


def find_entries(
    segments: Array, kinds: Kinds, area: shapely.Geometry, border: shapely.Geometry | None = None
) -> list[Entry]:
    """Find where segments that lie outside an area end at its edge, or short of it.

    Lines that meet each other on the edge, or end on the area's ``border``, need not go on.
    """
    edge = area.boundary
    shapely.prepare(edge)
    near = shapely.dwithin(edge, shapely.linestrings(segments), ENTERING)
    # A boundary may be given twice, as in the outlines of both of its plates.
    pieces = [
        (kind, line)
        for kind in range(len(KINDS))
        for line in single_lines(runs_of(segments[near & (kinds == kind)], 0))
    ]
    ends = [
        _End.of(kind, piece, way, edge)
        for piece, (kind, line) in enumerate(pieces)
        if not (line.is_closed or _is_along(line, edge))
        for way in (line, line.reverse())
        if edge.dwithin(shapely.get_point(way, 0), _REACH)
    ]
    lines = np.array([line for _, line in pieces])
    entering, leads = _entering(ends, lines, border), _leads(ends, lines)
    # A line may end beside a loose scrap of itself that leads nowhere, and has then met nothing.
    idle = np.bincount([x.entry.piece for x in ends if x not in entering], minlength=len(lines))
    scraps = [at for at in np.flatnonzero(idle == 2) if _is_scrap(lines[at], lines)]
    if scraps:
        # Emptying them keeps the numbers of the other pieces.
        lines[scraps] = shapely.LineString()
        entering = _entering([x for x in ends if x.entry.piece not in scraps], lines, border)
    return [end.entry for end in entering if not _steps_aside(end, leads)]


def _is_scrap(line: shapely.LineString, lines: np.ndarray) -> bool:
    return line.length < _REACH and shapely.dwithin(lines, line, _NEAR / 4).sum() == 1


def _entering(
    ends: list["_End"], lines: np.ndarray, border: shapely.Geometry | None
) -> list["_End"]:
    """Return the ends that must be continued, one for each boundary."""
    places = KDTree(np.reshape([end.entry.end for end in ends], (-1, 2)))
    entering: list[_End] = []
    for end in sorted(ends, key=lambda x: (PRIORITY.index(x.entry.kind), x.distance)):
        nearby = [ends[at] for at in places.query_ball_point(end.entry.end, 2 * BEHIND)]
        copies = [other for other in nearby if end.is_like(other)]
        # The next short piece of a boundary may pass for a copy, but its other end meets this one.
        tips = [x.entry.end for x in nearby if x not in copies and x.entry.piece != end.entry.piece]
        others = np.delete(lines, [other.entry.piece for other in copies])
        others = np.append(
            others[~shapely.is_empty(others)], shapely.points(np.reshape(tips, (-1, 2)))
        )
        is_taken = any(
            x in copies or math.dist(x.entry.point, end.entry.point) < ON for x in entering
        )
        if not is_taken and end.enters(others, border):
            entering.append(end)
    return [end for end in ends if end in entering]


def _leads(ends: list["_End"], lines: np.ndarray) -> list[tuple[Entry, float]]:
    """Return the free ends of ridges that lead nearer to the gap, and how near they come."""
    nearest = np.full(len(lines), np.inf)
    np.minimum.at(nearest, [x.entry.piece for x in ends], [x.distance + _GAIN for x in ends])
    return [
        (x.entry, nearest[x.entry.piece])
        for x in ends
        if x.entry.kind == RIDGE
        and nearest[x.entry.piece] < x.distance
        and shapely.dwithin(lines, shapely.Point(x.entry.end), _TOUCH).sum() == 1
    ]


def _steps_aside(end: "_End", leads: list[tuple[Entry, float]]) -> bool:
    """Tell whether a ridge goes on in a lead, past a transform that is not given."""
    own = end.entry
    return own.kind == RIDGE and any(
        distance < end.distance
        and math.dist(start.end, own.end) < _OFFSET
        and start.heading @ own.heading < -_STEEP
        for start, distance in leads
    )


@dataclass(frozen=True, eq=False)
class _End:
    """The end of a known line near a gap.

    Attributes
    ----------
    distance, approach
        How far it is from the edge, and the cosine at which it heads for it.
    """

    entry: Entry
    distance: float
    approach: float

    @classmethod
    def of(cls, kind: int, piece: int, line: shapely.LineString, edge: shapely.Geometry) -> "_End":
        back = min(BEHIND, line.length)
        # A line that heads for the gap may end in a sideways step, as a ridge in a transform.
        backs = np.array([back, min(_REACH, line.length)])
        points = shapely.line_interpolate_point(line, [0, *backs])
        end, behind, _ = shapely.get_coordinates(points)
        distance, *before = shapely.distance(edge, points)
        (point,) = nearest_on(edge, end)
        return cls(
            Entry(kind, point, piece, end, behind), distance, max((before - distance) / backs)
        )

    def is_like(self, other: "_End") -> bool:
        """Tell whether two ends are those of one boundary that was drawn twice."""
        a, b = self.entry, other.entry
        within = _TOUCH if {a.kind, b.kind} == {RIDGE, TRENCH} else _NEAR
        return math.dist(a.end, b.end) < within and bool(a.heading @ b.heading > _PARALLEL)

    def enters(self, others: np.ndarray, border: shapely.Geometry | None) -> bool:
        """Tell whether it must be continued, given the other known lines."""
        end = shapely.Point(self.entry.end)
        apart = shapely.distance(others, end).min(initial=np.inf)
        is_beside = bool(border and border.dwithin(end, _NEAR))
        if self.distance < ON and not is_beside:
            return bool(apart > _TOUCH)
        least = _STEEP if is_beside else np.interp(self.distance, *_HEADINGS)
        way = shapely.LineString([self.entry.end, self.entry.point])
        return bool(
            apart > (_NEAR / 4 if self.distance < _NEAR else min(self.distance, BEHIND))
            and self.approach > least
            and not shapely.intersects(others, way).any()
        )


def _is_along(line: shapely.LineString, edge: shapely.Geometry) -> bool:
    """Tell whether a line is a part of the edge, and not just a crumb that touches it."""
    points = shapely.get_coordinates(line)
    # A few of the vertices nearly always settle it.
    return line.length > 2 * ALONG and all(
        shapely.dwithin(edge, shapely.points(points[::step]), ALONG).all()
        for step in (len(points) // 4 + 1, 1)
    )
