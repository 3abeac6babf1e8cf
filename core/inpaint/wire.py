"""Networks of lines as springy wire, which forces can bend. Distances are in cells."""

from collections.abc import Sequence
from itertools import chain, islice

import numpy as np
import shapely
from scipy import sparse
from scipy.sparse.linalg import splu
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from ..curves import distances_along, evenly, smooth
from ..sphere import Array
from .boundaries import ABSENT, Line
from .polylines import EXACT
from .scene import Scene

#: The length of a link, at most.
_LINK = 1.5
#: The stiffness against stretching, against bending, and against points nearing each other.
_STRETCH, _BEND, _SQUEEZE = 0.1, 0.55, 0.08
#: Points repel each other within this distance, or within this share of their first distance.
_APART, _NEARER = 3.0, 0.8
#: How far a unit of force moves a point in one step.
_RATE = 27.0
#: The longest step of a point.
_STRIDE = 0.8
#: A force is shared among the links within about the root of this many.
_SHARED = 10.0


class Wire:
    """Some networks, as straight links between points. No network feels another.

    The wire resists stretching, crossing, and bending, also against the known line at an entry.
    Free ends and points on the gap's edge are held.

    Attributes
    ----------
    kinds
        A row for each network, with the kind of each link, or ``ABSENT`` if it is another's.
    """

    def __init__(self, networks: Sequence[Sequence[Line]], scene: Scene) -> None:
        self._sizes, self._lines = list(map(len, networks)), list(chain(*networks))
        runs = [evenly(line.points, _LINK) for line in self._lines]
        counts, owners = (
            np.array(list(map(len, runs))),
            np.arange(len(networks)).repeat(self._sizes),
        )
        self._points, self._cuts = np.vstack(runs), np.cumsum(counts)
        # Each network lies on a level of its own, far from the others.
        places = np.column_stack([self._points, 100 * owners.repeat(counts)])
        self._joined = _joined(places, np.concatenate([self._cuts - counts, self._cuts - 1]))
        in_turn = np.column_stack([self._joined[:-1], self._joined[1:]])
        self._links = np.delete(in_turn, self._cuts[:-1] - 1, axis=0)
        is_own = owners == np.arange(len(networks))[:, None]
        kinds = np.where(is_own, [line.kind for line in self._lines], ABSENT)
        self.kinds = kinds.repeat(counts - 1, axis=1)

        self._first, self._used = places, np.unique(self._links)
        self._steps = _differences(self._links, len(places))
        self._sums, self._halves = self._steps.T, abs(self._steps.T) / 2
        self._rest = _lengths(self._steps @ self._points)
        self._headings = (cdist(self._points, scene.anchors) < EXACT) @ scene.headings

        degrees = np.bincount(self._links.ravel(), minlength=len(places))
        # Lines that were led along a coast lie on the very rim of the interior.
        is_inside = shapely.dwithin(scene.interior, shapely.points(self._points), EXACT)
        self._free = (degrees > 1) & is_inside
        # Steps are implicit in the wire's own stiffness, so that long ones are stable.
        second = self._sums @ self._steps
        damping = (_SHARED * second + _RATE * _BEND * second @ second)[self._free][:, self._free]
        self._solve = splu((damping + sparse.identity(self._free.sum())).tocsc()).solve

    @property
    def links(self) -> Array:
        """The two ends of each link, shape (n, 2, 2)."""
        return self._points[self._links]

    def step(self, moving: Array, growing: Array, pace: float) -> None:
        """Give way to forces that move each link and make it longer, at a pace of up to 1."""
        steps = self._steps @ self._points
        lengths = _lengths(steps)
        ways = steps / lengths
        # The directions that leave a point cancel on a straight line, and in an even junction.
        kinks = _BEND * (self._steps @ (self._sums @ ways + self._headings))
        turning = (kinks - ways * (kinks * ways).sum(axis=1, keepdims=True)) / lengths.clip(1)
        along = (growing[:, None] - _STRETCH * np.log(lengths / self._rest)) * ways
        forces = self._halves @ moving + self._sums @ (along - turning) + self._repulsion()
        shifts = pace * _RATE * self._solve(forces[self._free])
        self._points[self._free] += shifts / np.hypot(1, _lengths(shifts) / _STRIDE)

    def networks(self) -> list[list[Line]]:
        """Return the networks as they are now, each line with as many vertices as at first."""
        lines = map(_laid, self._lines, np.split(self._points[self._joined], self._cuts[:-1]))
        return [list(islice(lines, size)) for size in self._sizes]

    def _repulsion(self) -> Array:
        """Return the push on each point from those that have come too near it."""
        places = np.column_stack([self._points, self._first[:, 2]])[self._used]
        near = self._used[KDTree(places).query_pairs(_APART, output_type="ndarray")]
        pairs = _differences(near, len(self._points))
        least = np.minimum(_NEARER * _lengths(pairs @ self._first[:, :2]), _APART)
        between = pairs @ self._points
        return pairs.T @ (_SQUEEZE * (least / _lengths(between) - 1).clip(0) * between)


def _joined(places: Array, ends: np.ndarray) -> np.ndarray:
    """Return each point's own number, but one number for all ends that are in one place."""
    numbers = np.arange(len(places))
    numbers[ends] = ends[(cdist(places[ends], places[ends]) < EXACT).argmax(axis=1)]
    return numbers


def _differences(pairs: np.ndarray, points: int) -> sparse.csr_array:
    """Return the matrix that gives the step from the first point of each pair to the second."""
    signs, starts = np.tile([-1.0, 1.0], len(pairs)), 2 * np.arange(len(pairs) + 1)
    return sparse.csr_array((signs, pairs.ravel(), starts), (len(pairs), points))


def _lengths(steps: Array) -> Array:
    return np.sqrt(steps**2 @ np.ones((2, 1))) + EXACT


def _laid(line: Line, run: Array) -> Line:
    """Lay a line's vertices along the points that its even steps have moved to."""
    along = distances_along(line.points)
    places = np.linspace(0, along[-1], len(run))
    return Line(line.kind, smooth(np.column_stack([np.interp(along, places, x) for x in run.T])))
