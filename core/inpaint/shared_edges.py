"""Edges that a gap shares with known lines, as the polygon of a plate does.

A line is a great circle between its vertices, so such an edge is one too. Any other is straight.
"""

from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from ..lonlat import MAX_STEP, densify_for_map, longitude_steps
from ..sphere import Array, angle_between, interpolate, normalize, to_lonlat, to_vectors
from .boundaries import Boundaries
from .raster import Mask

#: An edge is shared if its great circle is on known lines at these shares of its length.
_PROBES = np.array([0.2, 0.5, 0.8])
#: The angle within which a point is on a line, and the number of arcs that it is compared with.
_ON, _NEAREST = 1e-4, 8


class SharedEdges:
    """Finds them in closed rings of longitudes and latitudes."""

    def __init__(self, known: Boundaries) -> None:
        self._arcs = known.arcs

    def of(self, ring: Array) -> Mask:
        """Tell which edges are shared, of those that are long enough for it to matter."""
        points = to_vectors(*ring.T)
        is_shared = angle_between(points[:-1], points[1:]) > MAX_STEP
        if (long := np.flatnonzero(is_shared)).size:
            probes = interpolate(points[long, None], points[long + 1, None], _PROBES)
            is_shared[long] = self._are_on_lines(probes).all(axis=1)
        return is_shared

    def followed(self, ring: Array, is_short: bool) -> Array:
        """Return a ring with vertices along its shared edges, in its own range of longitudes.

        Unless it ``is_short``, an edge that spans over 180 degrees goes the long way, and stays.
        """
        spans = abs(np.diff(ring[:, 0]))
        # A meridian is straight already, and rounding could push it off the map.
        edges = np.flatnonzero(self.of(ring) & (spans > 0) & (is_short | (spans <= 180)))
        first, *runs = np.split(ring, edges + 1)
        pieces = [first]
        for edge, run in zip(edges, runs, strict=True):
            lon, lat = to_lonlat(densify_for_map(to_vectors(*ring[edge : edge + 2].T))[1:-1])
            lon = ring[edge, 0] + longitude_steps(np.append(ring[edge, 0], lon)).cumsum()
            pieces += [np.column_stack([lon, lat]), run]
        return np.vstack(pieces)

    def _are_on_lines(self, points: Array) -> Mask:
        if not len(self._arcs):
            return np.zeros(points.shape[:-1], bool)
        nearest = self._middles.query(points, _NEAREST)[1].clip(0, len(self._arcs) - 1)
        a, b = np.moveaxis(self._arcs[nearest], -2, 0)
        ways, offsets = b - a, points[..., None, :] - a
        shares = (offsets * ways).sum(axis=-1) / (ways**2).sum(axis=-1).clip(1e-30)
        feet = normalize(a + shares.clip(0, 1)[..., None] * ways)
        return (angle_between(feet, points[..., None, :]) < _ON).any(axis=-1)

    @cached_property
    def _middles(self) -> KDTree:
        return KDTree(self._arcs.mean(axis=1), balanced_tree=False, compact_nodes=False)
