"""The input lines that lie inside a gap: the user's own completion. Distances are in cells."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from scipy.spatial import KDTree

from ..curves import evenly, length_of
from ..sphere import EARTH_RADIUS_KM, Array, normalize
from .boundaries import Kinds, Line
from .entries import PRIORITY
from .overlap import overlap
from .polylines import dissolve, runs_of, segments_and_kinds, shapes_of

#: Lines are stubs if none goes further into the gap than this share of its half-width, or than
#: this many km.
STUB_SHARE, STUB_KM = 0.1, 200
#: Detail under this size is dropped, and copies of a line that are this near become one.
_FINE, _GRID = 0.01, 1e-4
#: A line that keeps to another for this long is its copy there.
_COPY = 0.5
#: How far a line goes into the gap is measured at points at most this far apart.
_PROBE = 0.25
#: The most points at which a completion is compared with another.
_MOST_POINTS = 2000


def lines_inside(segments: Array, kinds: Kinds, area: shapely.Geometry) -> list[Line]:
    """Return the parts of segments that are in an area, merged from junction to junction."""
    low, high = np.reshape(area.bounds, (2, 2))
    near = ((segments.max(axis=1) >= low) & (segments.min(axis=1) <= high)).all(axis=1)
    lines: list[Line] = []
    for kind in PRIORITY:
        runs = runs_of(_single(segments[near & (kinds == kind)]), _GRID)
        runs = shapely.simplify(runs, _FINE, preserve_topology=False)
        pieces = shapely.get_parts(shapely.intersection(runs[shapely.intersects(area, runs)], area))
        pieces = _apart(pieces[shapely.length(pieces) > _GRID], shapes_of(lines))
        merged = dissolve(_distinct(pieces), _GRID)
        lines += [Line(kind, shapely.get_coordinates(line)) for line in merged]
    return lines


def _single(segments: Array) -> Array:
    """Drop the second copies of segments, which would be simplified in another way."""
    # Each end becomes one number, since a window is under 2**24 steps of the grid wide.
    ends = np.sort(np.rint(segments / _GRID) @ [1, 2**24], axis=1)
    return segments[np.sort(np.unique(ends @ [1, 1j], return_index=True)[1])]


def _distinct(pieces: np.ndarray) -> np.ndarray:
    """Remove the stretches that are copies of longer pieces, though their vertices differ."""
    lengths = shapely.length(pieces)
    if (count := (lengths > _COPY).sum()) < 2:
        return pieces
    longer, shorter, crumbs = np.split(pieces[np.argsort(-lengths)], [count // 2, count])
    return np.concatenate([_distinct(longer), _distinct(_apart(shorter, longer)), crumbs])


def _apart(pieces: np.ndarray, lines: np.ndarray) -> np.ndarray:
    """Remove the stretches that are copies of some lines. Each loose end would meet its copy."""
    if not (len(pieces) and len(lines)):
        return pieces
    band = shapely.multilinestrings(lines).buffer(3 * _FINE, quad_segs=2)
    rests = shapely.difference(pieces, band)
    # A line that only meets or crosses them is kept whole.
    is_copy = shapely.length(pieces) - shapely.length(rests) > _COPY
    rests = shapely.get_parts(rests[is_copy])
    return np.append(pieces[~is_copy], rests[shapely.length(rests) > 0])


def is_completion(lines: Sequence[Line], area: shapely.Geometry, cell: float) -> bool:
    """Tell whether lines inside a gap do more than poke past its edge or run along it."""
    half_width = 2 * area.area / area.length
    edge, depth = area.boundary, min(STUB_SHARE * half_width, STUB_KM / (cell * EARTH_RADIUS_KM))
    shapely.prepare(edge)
    probes = (evenly(x.points, min(_PROBE, length_of(x.points) / 4)) for x in lines)
    return not all(shapely.dwithin(edge, shapely.points(some), depth).all() for some in probes)


class Trace:
    """A completion of short arcs on the sphere, as points that are evenly spread along them."""

    def __init__(self, lines: Sequence[Line], step: float) -> None:
        arcs, kinds = segments_and_kinds(lines)
        spans = arcs[:, 1] - arcs[:, 0]
        along = np.append(0, np.cumsum(np.linalg.norm(spans, axis=1)))
        count = min(math.ceil(along[-1] / step), _MOST_POINTS)
        self._step = along[-1] / max(count, 1)
        places = (np.arange(count) + 0.5) * self._step
        arc = along.searchsorted(places) - 1
        self._headings, self._kinds = normalize(spans[arc]), kinds[arc]
        self._points = arcs[arc, 0] + (places - along[arc])[:, None] * self._headings

    def distance(self, other: "Trace") -> float:
        """Return the mean angle from the lines of each to the other's, whatever their kinds.

        It is NaN if either has no lines.
        """
        if not (self._step and other._step):
            return math.nan
        return (self._mean_distance(other._points) + other._mean_distance(self._points)) / 2

    def agreement(self, other: "Trace", reach: float) -> float:
        """Return the F1 score of lines that have one of their kind within an angle."""
        if not (self._step and other._step):
            return float(self._step == other._step)
        # As a fourth coordinate, the kind puts unlike lines out of each other's reach.
        a, b = (np.column_stack([x._points, 3 * x._kinds]) for x in (self, other))
        return overlap(a, b, 2 * np.sin(reach / 2))

    def _mean_distance(self, points: Array) -> float:
        nearest = KDTree(self._points).query(points)[1]
        offsets, headings = points - self._points[nearest], self._headings[nearest]
        # Each of its points stands for half a step of line on either side.
        along = (offsets * headings).sum(axis=1).clip(-self._step / 2, self._step / 2)
        chords = np.linalg.norm(offsets - along[:, None] * headings, axis=1)
        return float(2 * np.arcsin(np.minimum(chords / 2, 1)).mean())
