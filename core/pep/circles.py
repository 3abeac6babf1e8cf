"""Circles on the sphere fitted by geodesic least squares, one at a time or in batches."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..sphere import Array, angle_between, normalize, tangent_basis

#: Above this ratio of the two least algebraic misfits, a set may have several local optima.
AMBIGUOUS = 0.25
#: The number of restarts for a fit that is reported.
THOROUGH = 64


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
    axes, costs = fit_circles(points.T[None], weights[None], great=great, restarts=THOROUGH)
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


def fit_circles(
    points: Array, weights: Array, *, great: bool = False, restarts: int = 0
) -> tuple[Array, Array]:
    """Fit a circle to each of m sets of points at once, and return the axes and the costs.

    ``points`` has shape (m, 3, n) and ``weights`` (m, n); zero weights pad the smaller sets. Sets
    that are not clearly an arc are also tried from ``restarts`` further starts.
    """
    moments = (points * weights[:, None]) @ points.swapaxes(1, 2) / weights.sum(1)[:, None, None]
    means = (points @ weights[..., None])[..., 0] / weights.sum(1, keepdims=True)
    spread, frames = np.linalg.eigh(moments)
    misfits, starts = (spread, frames) if great else _algebraic_fits(spread, frames, means)
    axes, costs = _descend(points, weights, normalize(starts[..., 0]), great)
    unsure = np.flatnonzero(misfits[:, 0] > AMBIGUOUS * misfits[:, 1])
    if restarts and len(unsure):
        points, weights = points[unsure], weights[unsure]
        spiral = _spiral(spread[unsure], frames[unsure], restarts)
        best = _best_start(points, weights, spiral, great)
        found, cost = _descend(points, weights, best, great)
        better = cost < costs[unsure]
        axes[unsure[better]], costs[unsure[better]] = found[better], cost[better]
    return axes, costs


def circle_costs(points: Array, weights: Array, axes: Array, great: bool = False) -> Array:
    """Return the costs of the best circles about axes (..., m, 3), for sets as in `fit_circles`."""
    angles = np.arccos(np.clip((axes[..., None, :] @ points)[..., 0, :], -1, 1))
    radii = np.pi / 2 if great else (np.sum(angles * weights, axis=-1) / weights.sum(1))[..., None]
    return np.sum((angles - radii) ** 2 * weights, axis=-1)


def _algebraic_fits(spread: Array, frames: Array, means: Array) -> tuple[Array, Array]:
    """Fit planes, dividing each misfit by the squared sine of the radius, in closed form.

    A plain plane fit favours small circles. This one is the geodesic fit to first order.
    """
    scale = 1 / np.sqrt(np.maximum(spread[:, [1, 0, 0]] + spread[:, [2, 2, 1]], 1e-14))
    centre = (means[:, None] @ frames)[:, 0] * scale
    scatter = np.eye(3) * (spread * scale**2)[:, None] - centre[:, None] * centre[..., None]
    misfits, vectors = np.linalg.eigh(scatter)
    return misfits, frames @ (scale[..., None] * vectors)


def _spiral(spread: Array, frames: Array, count: int) -> Array:
    """Return axes on a spiral out from the middle of each set; shape (count, m, 3)."""
    turns = np.arange(count)[:, None] * np.pi * (3 - np.sqrt(5))
    reach = np.sqrt(np.maximum(1 - spread[:, 2], 0)) * np.geomspace(0.15, 3, count)[:, None]
    local = np.stack([reach * np.sin(turns), reach * np.cos(turns), np.ones_like(reach)], axis=-1)
    return normalize((frames @ local[..., None])[..., 0])


def _best_start(points: Array, weights: Array, starts: Array, great: bool) -> Array:
    """Descend from several starts for each set, and return the best end."""
    # A sample of a large set has the same basins, and is much cheaper to explore.
    sample = slice(None, None, 1 + points.shape[-1] // (10 * len(starts)))
    copies = np.tile(points[..., sample], (len(starts), 1, 1))
    shares = np.tile(weights[:, sample], (len(starts), 1))
    ends = _descend(copies, shares, starts.reshape(-1, 3), great, 1e-5)[0].reshape(starts.shape)
    costs = circle_costs(points, weights, ends, great)
    return ends[costs.argmin(axis=0), np.arange(len(points))]


def _descend(
    points: Array, weights: Array, axes: Array, great: bool, tolerance: float = 1e-10
) -> tuple[Array, Array]:
    """Run Newton's method on the sphere for every set, halving the steps that do not help."""
    axes = axes.copy()
    costs, steps, gains = _expand(points, weights, axes, great)
    active = np.arange(len(axes))
    for _ in range(60):
        active = active[gains[active] > tolerance * costs[active] + 1e-28]
        if not len(active):
            break
        trial = normalize(axes[active] + steps[active])
        cost, step, gain = _expand(points[active], weights[active], trial, great)
        better = cost < costs[active]
        won, lost = active[better], active[~better]
        axes[won], costs[won] = trial[better], cost[better]
        steps[won], gains[won] = step[better], gain[better]
        steps[lost] /= 3
        gains[lost] /= 9
    return axes, costs


def _dot(a: Array, b: Array) -> Array:
    return np.einsum("ij,ij->i", a, b)


def _expand(points: Array, weights: Array, axes: Array, great: bool) -> tuple[Array, Array, Array]:
    """Return the cost at each axis, the Newton step, and the fall in cost that it promises."""
    frames = np.stack([*tangent_basis(axes), axes], axis=1)
    x, y, z = (frames @ points).swapaxes(0, 1)
    sines = np.sqrt(x * x + y * y) + 1e-150
    angles = np.arctan2(sines, z)
    total = weights.sum(1)
    radii = np.full(len(axes), np.pi / 2) if great else _dot(weights, angles) / total
    residuals = angles - radii[:, None]
    pulls = weights * residuals
    x, y, bends = x / sines, y / sines, pulls * z / np.maximum(sines, 1e-12)
    mean_x, mean_y = (0.0, 0.0) if great else (_dot(weights, x), _dot(weights, y))
    stiff_x, stiff_y, bend = (weights - bends) * x, (weights - bends) * y, bends.sum(1)
    xx = _dot(stiff_x, x) + bend - mean_x * mean_x / total
    yy = _dot(stiff_y, y) + bend - mean_y * mean_y / total
    xy = _dot(stiff_x, y) - mean_x * mean_y / total
    descent = _dot(pulls, x) + 1j * _dot(pulls, y)
    step = _newton_step(xx, xy, yy, descent, np.sin(radii))
    moves = step.real[:, None] * frames[:, 0] + step.imag[:, None] * frames[:, 1]
    return _dot(pulls, residuals), moves, (step * descent.conj()).real


def _newton_step(xx: Array, xy: Array, yy: Array, descent: np.ndarray, limit: Array) -> np.ndarray:
    """Solve 2 x 2 systems, as complex numbers, going downhill at saddles and at most ``limit``."""
    skew = (xx - yy) / 2 + 1j * xy
    major = np.exp(0.5j * np.angle(skew))
    slope = descent / major
    parts = [
        part / (np.maximum(np.abs(curvature), np.abs(part) / (limit + 1e-12)) + 1e-150)
        for part, curvature in [
            (slope.real, (xx + yy) / 2 + np.abs(skew)),
            (slope.imag, (xx + yy) / 2 - np.abs(skew)),
        ]
    ]
    return major * (parts[0] + 1j * parts[1])
