"""One circle on the sphere, fitted by geodesic least squares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..sphere import Array, angle_between, normalize
from .circle_batches import THOROUGH, fit_circles


@dataclass(frozen=True)
class Circle:
    """A circle on the sphere, fitted to points.

    Attributes
    ----------
    axis, radius
        Its centre, and the angle from there in radians, at most pi/2.
    residuals
        The angle of each point outside (positive) or inside the circle.
    cost
        The weighted sum of the squared residuals.
    """

    axis: Array
    radius: float
    residuals: Array
    cost: float


def fit_circle(points: ArrayLike, weights: ArrayLike = 1.0, *, great: bool = False) -> Circle:
    """Return the circle with the least weighted sum of squared angles to some points.

    The points need no order and no ages: poles to bedding give the axis and the half-angle of a
    conical fold, and with ``great`` the axis of a cylindrical one.

    Parameters
    ----------
    points
        Vectors, shape (n, 3): at least three, or two for a great circle.
    weights
        A positive weight for each point.
    great
        Hold the radius at 90 degrees.

    Examples
    --------
    >>> from plate_tools.core.sphere import to_vectors
    >>> circle = fit_circle(to_vectors([0, 40, 90, 170], 60))
    >>> round(float(circle.axis[2]), 9), round(float(np.degrees(circle.radius)), 9)
    (1.0, 30.0)
    """
    points, weights = _checked(points, weights, 2 if great else 3)
    axes, costs = fit_circles(points.T[None], weights[None], great=great, rings=THOROUGH)
    angles = angle_between(points, axes[0])
    radius = np.pi / 2 if great else float(np.average(angles, weights=weights))
    side = 1 if radius <= np.pi / 2 else -1
    radius_within = min(radius, np.pi - radius)
    return Circle(side * axes[0], radius_within, side * (angles - radius), float(costs[0]))


def _checked(points: ArrayLike, weights: ArrayLike, fewest: int) -> tuple[Array, Array]:
    points, weights = np.asarray(points, dtype=float), np.asarray(weights, dtype=float)
    if points.shape[1:] != (3,) or len(points) < fewest:
        raise InputError(f"The points have shape {points.shape}. Give {fewest} or more 3-vectors.")
    if not (np.isfinite(points).all() and points.any(axis=1).all()):
        raise InputError("Some points are zero, NaN or infinite. Leave those out.")
    if weights.shape not in ((), (len(points),)) or not np.all((weights > 0) & (weights < np.inf)):
        raise InputError(f"The weights are {weights}. Give one positive number for each point.")
    return normalize(points), weights * np.ones(len(points))
