"""Lines in the plane of a window. Distances are in cells."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from scipy.spatial.distance import cdist

from ..sphere import Array
from .boundaries import Kinds, Line

#: Points this near each other are the same.
EXACT = 1e-6
_NOWHERE = np.empty((0, 2))


def ends_of(lines: Sequence[Line]) -> Array:
    """Return the first and last point of each line in turn, shape (2n, 2)."""
    return np.concatenate([_NOWHERE, *(x.points[:: len(x.points) - 1] for x in lines)])


def vertices_of(lines: Sequence[Line]) -> Array:
    """Return all points of some lines in the plane, shape (n, 2)."""
    return np.concatenate([_NOWHERE, *(line.points for line in lines)])


def segments_and_kinds(lines: Sequence[Line]) -> tuple[Array, Kinds]:
    """Return the straight segments of lines, as pairs of points, and the kind of each."""
    points = np.concatenate([line.points for line in lines]) if lines else _NOWHERE
    owner = np.repeat(np.arange(len(lines)), np.array([len(line.points) for line in lines], int))
    joined = owner[:-1] == owner[1:]
    kinds = np.array([line.kind for line in lines], np.uint8)
    return np.stack([points[:-1], points[1:]], axis=1)[joined], kinds[owner[1:][joined]]


def lines_by_kind(points: Array, kinds: np.ndarray) -> list[Line]:
    """Cut a run of points into lines, wherever the kind of its segments changes."""
    cuts = [0, *(np.flatnonzero(np.diff(kinds)) + 1), len(kinds)]
    return [Line(int(kinds[a]), points[a : b + 1]) for a, b in pairwise(cuts)]


def shapes_of(lines: Sequence[Line]) -> np.ndarray:
    """Return lines as an array of geometries."""
    return np.array([shapely.linestrings(line.points) for line in lines], object)


def meetings(points: Array, others: Array) -> np.ndarray:
    """Count, for each point, the others that are at the same place."""
    return np.bincount(_same_places(points, others)[0], minlength=len(points))


def entries_held(lines: Sequence[Line], anchors: Array) -> tuple[np.ndarray, np.ndarray]:
    """Return for each line the first that it is connected to, and how many anchors they hold."""
    if not lines:
        return np.empty(0, int), np.empty(0, int)
    point, vertex = _same_places(np.concatenate([ends_of(lines), anchors]), vertices_of(lines))
    at = np.zeros((2 * len(lines) + len(anchors), len(lines)), bool)
    at[point, np.searchsorted(np.cumsum([len(x.points) for x in lines]), vertex, "right")] = True
    ends, held = at[: 2 * len(lines)], at[2 * len(lines) :]
    joined = ends[::2] | ends[1::2]
    joined = (joined | joined.T).astype(np.float32)
    # For so few lines, squaring the matrix is quicker than building a sparse graph.
    for _ in range(len(lines).bit_length()):
        joined = np.minimum(joined @ joined, 1)
    return joined.argmax(axis=1), (joined @ held.T > 0).sum(axis=1)


def cells_of(points: Array) -> tuple[np.ndarray, ...]:
    """Return the rows and columns of plane points."""
    return tuple(points[..., ::-1].astype(int).T)


def nearest_on(shape: shapely.Geometry, points: Array) -> Array:
    """Return the place on a shape that is nearest each point, shape (n, 2)."""
    return shapely.get_coordinates(shapely.shortest_line(shape, shapely.points(points)))[::2]


def merge(lines: Sequence[shapely.Geometry] | np.ndarray) -> list[shapely.LineString]:
    """Join lines end to end, up to the points where three or more end."""
    if not len(lines):
        return []
    return list(shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines))))


def dissolve(
    lines: Sequence[shapely.Geometry] | np.ndarray, grid_size: float | None = None
) -> list[shapely.LineString]:
    """Merge lines after removing their second copies and cutting them where they cross."""
    return merge(shapely.get_parts(shapely.union_all(lines, grid_size=grid_size)))


def segments_of(lines: shapely.Geometry) -> Array:
    """Return the straight segments of lines, shape (n, 2, 2)."""
    points, part = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    return np.stack([points[:-1], points[1:]], axis=1)[part[:-1] == part[1:]]


def runs_of(segments: Array, within: float) -> np.ndarray:
    """Return segments as lines, each of those that follow one another ``within`` a distance."""
    if not len(segments):
        return np.empty(0, object)
    is_first = np.append(True, np.abs(segments[1:, 0] - segments[:-1, 1]).max(axis=1) > within)
    keep = np.column_stack([is_first, np.ones_like(is_first)])
    owner = np.repeat(np.cumsum(is_first) - 1, 1 + is_first)
    return shapely.linestrings(segments[keep], indices=owner)


def _same_places(points: Array, others: Array) -> tuple[np.ndarray, ...]:
    """Return the indices of the pairs of a point and another that are at the same place."""
    pairs = np.flatnonzero(cdist(points, others, "sqeuclidean") < EXACT**2)
    return np.divmod(pairs, max(len(others), 1))
