"""Measuring, resampling and smoothing lines of points, in the plane or in space."""

import numpy as np
from scipy import ndimage

from .sphere import Array


def smooth(points: Array, spread: float = 1.8) -> Array:
    """Smooth a line over about ``spread`` vertices without moving its ends."""
    margin = int(4 * spread) + 1
    extended = np.pad(points, ((margin, margin), (0, 0)), "reflect", reflect_type="odd")
    eased = ndimage.gaussian_filter1d(extended, spread, axis=0)[margin:-margin]
    return np.vstack([points[0], eased[1:-1], points[-1]])


def distances_along(points: Array) -> Array:
    """Return how far along a line each of its points is."""
    return np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))


def length_of(points: Array) -> float:
    """Return the length of a line."""
    return float(distances_along(points)[-1])


def evenly(points: Array, step: float) -> Array:
    """Return points along a line, from end to end, that are equally and at most ``step`` apart."""
    along = distances_along(points)
    places = np.linspace(0, along[-1], int(along[-1] / step) + 2)
    return np.column_stack([np.interp(places, along, axis) for axis in points.T])
