"""Merging polygons that were meant to touch. They are in longitude and latitude."""

from functools import partial

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from shapely.affinity import translate

from ..polygons import WORLD, polygon_parts, wrapped
from ..sphere import Array

#: Polygons nearer than this, in degrees, touch.
TOUCH = 1e-6
#: Known ground that is narrower than this share of a gap's width, about a tenth of a cell, is a
#: slip in drawing where it lies between two polygons.
_HAIRLINE = 0.0025


class Patchwork:
    """Polygons, each a part of one of some ``features``.

    A hairline between the parts of one feature is meant, as around a known line, unless it is
    where they were cut at the antimeridian.

    Attributes
    ----------
    groups
        A label for each polygon, which it shares with those that it is merged with.
    """

    def __init__(self, parts: np.ndarray, features: np.ndarray) -> None:
        self._parts = parts
        self._reaches = _HAIRLINE * np.sqrt(shapely.area(parts))
        touching = _near(parts, parts, TOUCH)
        a, b, turn = near = _near(parts, parts, self._reaches)
        # The smaller polygon's reach counts, so each pair is taken from that one.
        ranks = self._reaches.argsort().argsort()
        is_hairline = (ranks[a] <= ranks[b]) & ((turn != 0) | (features[a] != features[b]))
        is_hairline &= ~np.isin(_keys(near, len(parts)), _keys(touching, len(parts)))
        self._hairlines = near[:, is_hairline]
        a, b, _ = np.hstack([touching, self._hairlines])
        graph = coo_array((np.ones(len(a)), (a, b)), shape=(len(parts),) * 2)
        self.groups = connected_components(graph, directed=False)[1]

    def merged(self, group: int) -> shapely.Geometry:
        """Return a group as one region, with the slivers that it encloses where edges differ."""
        hairlines = self._hairlines.T[self.groups[self._hairlines[0]] == group]
        parts = self._parts[self.groups == group]
        area = shapely.union_all([*parts, *(self._bridge(*pair) for pair in hairlines)])
        if len(parts) == 1:
            return area
        holes = shapely.get_parts(WORLD - area)
        widths = 2 * shapely.area(holes) / shapely.length(holes)
        holes = holes[widths < _HAIRLINE * np.sqrt(area.area)]
        sides = np.bincount(np.unique(_near(holes, parts, TOUCH)[:2], axis=1)[0])
        slivers = holes[np.flatnonzero(sides > 1)]
        return shapely.union_all([area, *slivers]) if len(slivers) else area

    def _bridge(self, a: int, b: int, turn: int) -> shapely.Geometry:
        """Return the ground that is near both polygons of a pair from ``_near``."""
        pair = [translate(self._parts[a], 360 * turn), self._parts[b]]
        between = shapely.intersection_all(shapely.buffer(pair, self._reaches[a], quad_segs=2))
        between &= shapely.MultiPolygon(pair).convex_hull
        return shapely.union_all([wrapped(piece) for piece in polygon_parts(between).geoms])


def _near(shapes: np.ndarray, others: np.ndarray, reach: float | Array) -> np.ndarray:
    """Return as columns a shape, another in its reach, and the turns east that bring it there."""
    tree, found = shapely.STRtree(others), []
    for turn in (-1, 0, 1):
        moved = shapely.transform(shapes, partial(np.add, (360 * turn, 0)))
        found.append(np.insert(tree.query(moved, "dwithin", reach), 2, turn, axis=0))
    return np.hstack(found)


def _keys(pairs: np.ndarray, count: int) -> np.ndarray:
    return np.array([1, count, count**2]) @ pairs
