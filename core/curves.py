"""Measuring, resampling and smoothing lines of points, in the plane or in space."""

from functools import lru_cache

import numpy as np

from .sphere import Array


def smooth(points: Array, spread: float = 1.8) -> Array:
    """Smooth a line over about ``spread`` vertices without moving its ends."""
    sources, weights, laps = _stencil(len(points), spread)
    eased = points.copy()
    eased[1:-1] = (weights[:, None] @ points[sources])[:, 0] + laps @ points[[0, -1]]
    return eased


def distances_along(points: Array) -> Array:
    """Return how far along a line each of its points is."""
    along = np.zeros(len(points))
    np.sqrt(((points[1:] - points[:-1]) ** 2).sum(axis=1)).cumsum(out=along[1:])
    return along


def length_of(points: Array) -> float:
    """Return the length of a line."""
    return float(distances_along(points)[-1])


def evenly(points: Array, step: float) -> Array:
    """Return points along a line, from end to end, that are equally and at most ``step`` apart."""
    along = distances_along(points)
    count = int(along[-1] / step) + 1
    places = np.arange(count + 1) / count * along[-1]
    return np.array([np.interp(places, along, axis) for axis in points.T]).T.copy()


@lru_cache(maxsize=512)
def _stencil(count: int, spread: float) -> tuple[np.ndarray, Array, Array]:
    """Return the vertices and weights that smooth each inner vertex, and the weights of the ends.

    The line is continued by turning it about its ends, so that a straight one stays as it is.
    """
    radius = int(4 * spread + 0.5)
    offsets = np.arange(-radius, radius + 1)
    kernel = np.exp(-((offsets / spread) ** 2) / 2)
    kernel /= kernel.sum()
    lap, place = np.divmod(np.arange(1, count - 1)[:, None] + offsets, max(2 * count - 2, 1))
    back = place >= count
    ends = np.stack([-2 * lap @ kernel, 2 * (lap + back) @ kernel], axis=1)
    return np.where(back, 2 * count - 2 - place, place), np.where(back, -kernel, kernel), ends
