"""Circles fitted to time-ordered runs of poles: the segments of Gallo et al. (2022)."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..progress import Progress, silent
from ..sphere import Array, normalize, tangent_basis
from .chains import Indices
from .circle_batches import QUICK, circle_costs, fit_circles

#: Points in one batch of runs: few enough for the processor's cache.
BATCH = 60_000


class Runs:
    """The runs of a path. A run holds all poles from one distinct age to a later one.

    Runs are given as two arrays, ``first`` and ``last``, of indices into `ages`.

    Attributes
    ----------
    ages
        The distinct ages.
    """

    def __init__(
        self, vectors: Array, ages: Array, weights: Array, great: bool, max_rate: float = np.inf
    ) -> None:
        self.vectors, self.weights, self.great, self.max_rate = vectors, weights, great, max_rate
        self.ages, starts = np.unique(ages, return_index=True)
        self._bounds = np.append(starts, len(ages))

    @cached_property
    def marks(self) -> Array:
        """The mean pole at each distinct age."""
        return normalize(np.add.reduceat(self.vectors * self.weights[:, None], self._bounds[:-1]))

    @cached_property
    def sites(self) -> Indices:
        """The poles that are not at the very place of an earlier one, as volcanoes often are."""
        return np.sort(np.unique(self.vectors, axis=0, return_index=True)[1])

    @property
    def repeats(self) -> float:
        """The number of poles for each distinct place."""
        return len(self.vectors) / len(self.sites)

    def rows(self, first: int, last: int) -> slice:
        """Return the poles of one run."""
        return slice(self._bounds[first], self._bounds[last + 1])

    def fit(
        self, first: Indices, last: Indices, progress: Progress = silent, rings: int = QUICK
    ) -> tuple[Array, Array]:
        """Return the axis and cost of each run; the cost is infinite where it is too fast."""
        axes, costs = np.empty((len(first), 3)), np.empty(len(first))
        for batch in self._batches(first, last, progress):
            points, weights = self._gather(first[batch], last[batch])
            found = fit_circles(points, weights, great=self.great, rings=rings)
            axes[batch], costs[batch] = self._slowed(first[batch], last[batch], *found)
        return axes, costs

    def velocities(self, first: Indices, last: Indices, axes: Array) -> Array:
        """Return the angular velocities that carry each run's first pole to its last."""
        rates = np.empty(len(first))
        for batch in self._batches(first, last, silent):
            rates[batch] = self._rates(first[batch], last[batch], axes[batch])
        return axes * rates[:, None]

    def _batches(self, first: Indices, last: Indices, progress: Progress) -> Iterator[Indices]:
        """Yield runs of like length together, so that little padding is needed."""
        sizes = self._bounds[last + 1] - self._bounds[first]
        order = np.argsort(-sizes, kind="stable")
        done = np.cumsum(sizes[order])
        start = 0
        while start < len(order):
            progress(done[start] / done[-1])
            size = sizes[order[start]]
            end = start + min(max(BATCH // size, 1), np.sum(sizes[order[start:]] > size // 2))
            yield order[start:end]
            start = end

    def _gather(self, first: Indices, last: Indices) -> tuple[Array, Array]:
        rows, inside = _padded(self._bounds[first], self._bounds[last + 1] - 1)
        return np.ascontiguousarray(self.vectors[rows].swapaxes(1, 2)), self.weights[rows] * inside

    def _rates(self, first: Indices, last: Indices, axes: Array) -> Array:
        turns = azimuths(self.marks[_padded(first, last)[0]], axes)[:, -1]
        return turns / (self.ages[last] - self.ages[first])

    def _slowed(
        self, first: Indices, last: Indices, axes: Array, costs: Array
    ) -> tuple[Array, Array]:
        """Widen the circles that turn too fast, towards the great circle, until they do not."""
        if self.max_rate == np.inf:
            return axes, costs
        fast = np.flatnonzero(np.abs(self._rates(first, last, axes)) > self.max_rate)
        if len(fast) and not self.great:
            first, last = first[fast], last[fast]
            points, weights = self._gather(first, last)
            wide = fit_circles(points, weights, great=True)[0]
            axes[fast] = self._bisect(first, last, axes[fast], wide)
            costs[fast] = circle_costs(points, weights, axes[fast, None])[:, 0]
            fast = fast[np.abs(self._rates(first, last, axes[fast])) > self.max_rate]
        costs[fast] = np.inf
        return axes, costs

    def _bisect(self, first: Indices, last: Indices, fast: Array, slow: Array) -> Array:
        slow = slow * np.where(np.sum(fast * slow, axis=1, keepdims=True) < 0, -1, 1)
        for _ in range(12):
            middle = normalize(fast + slow)
            allowed = (np.abs(self._rates(first, last, middle)) <= self.max_rate)[:, None]
            fast, slow = np.where(allowed, fast, middle), np.where(allowed, middle, slow)
        return slow


def azimuths(points: Array, axes: Array) -> Array:
    """Return how far points (..., n, 3) have turned about axes since the first of them.

    The signed steps are summed, so the result may pass a half or a whole turn.

    Examples
    --------
    >>> from plate_tools.core.sphere import to_vectors
    >>> np.degrees(azimuths(to_vectors([0, 100, 200, 300], 40), np.array([0, 0, 1]))).round()
    array([  0., 100., 200., 300.])
    """
    plane = points @ np.stack(tangent_basis(axes), axis=-1)
    bearings = np.arctan2(plane[..., 1], plane[..., 0])
    steps = np.diff(bearings, prepend=bearings[..., :1])
    return np.cumsum(steps - 2 * np.pi * np.rint(steps / (2 * np.pi)), axis=-1)


def _padded(first: Indices, last: Indices) -> tuple[Indices, np.ndarray]:
    """Return rows of indices from first to last that then repeat the last, and which are new."""
    rows = first[:, None] + np.arange((last - first).max() + 1)
    return np.minimum(rows, last[:, None]), rows <= last[:, None]
