"""Circles fitted by geodesic least squares to many sets of points at once.

The points of m sets have shape (m, 3, n) and their weights (m, n). Zero weights pad small sets.
"""

import numpy as np

from ..sphere import Array, normalize, tangent_basis
from .chains import Indices

#: Above this ratio of the two least algebraic misfits, a set may have several local optima.
AMBIGUOUS = 0.25
#: The rings of trial axes for a fit in a search, and for one that is reported.
QUICK, THOROUGH = 4, 12
#: Once a step promises less than this share of the cost, it is taken unchecked and is the last.
_TOLERANCE = 1e-6
#: A start is given up when it is behind another by this many times what its next step promises.
_HOPE = 10


def fit_circles(
    points: Array, weights: Array, *, great: bool = False, rings: int = 0
) -> tuple[Array, Array]:
    """Return the axis and the cost of the best circle through each set.

    Sets that are not clearly an arc are also tried from the hollows of the cost on a polar grid of
    axes with this many ``rings``.
    """
    shares = weights / weights.sum(axis=1, keepdims=True)
    misfits, starts = _algebraic_fits(points, shares, great)
    sets = np.arange(len(points))
    unsure = np.flatnonzero(misfits[:, 0] > AMBIGUOUS * misfits[:, 1])
    if rings and len(unsure):
        # A sample of a large set has the same hollows, and is much cheaper to explore.
        sample = slice(None, None, 1 + points.shape[-1] // (12 * rings))
        owners, others = _hollows(points[unsure, :, sample], shares[unsure, sample], great, rings)
        sets, starts = np.append(sets, unsure[owners]), np.vstack([starts, others])
    axes, costs = _descend(points, weights, sets, starts, great)
    order = np.lexsort([costs, sets])
    best = order[np.diff(sets[order], prepend=-1) > 0]
    return axes[best], costs[best]


def circle_costs(points: Array, weights: Array, axes: Array, great: bool = False) -> Array:
    """Return the costs (m, k) of the best circles about k axes for each set; shape (m, k, 3)."""
    angles, weights = np.arccos(np.clip(axes @ points, -1, 1)), weights[..., None]
    angles -= np.pi / 2 if great else angles @ weights / weights.sum(axis=1, keepdims=True)
    return (angles**2 @ weights)[..., 0]


def _moments(points: Array, shares: Array) -> Array:
    return (points * shares[:, None]) @ points.swapaxes(1, 2)


def _algebraic_fits(points: Array, shares: Array, great: bool) -> tuple[Array, Array]:
    """Return the three stationary misfits of planes to each set, and the best plane's axis.

    A plain plane fit favours small circles. Dividing its misfit by the squared sine of the radius
    makes it the geodesic fit to first order, and stretches space along the mean point.
    """
    if great:
        return _least_eigenvectors(_moments(points, shares))
    means = points @ shares[..., None]
    scatter = _moments(points - means, shares)
    size = np.sqrt(np.maximum(np.einsum("mii->m", scatter), 1e-14))[:, None, None]
    stretch = np.eye(3) + means * means.swapaxes(1, 2) / (size * (1 + size))
    ratios, axes = _least_eigenvectors(stretch @ scatter @ stretch)
    return ratios / np.maximum(1 - ratios, 1e-14), normalize(np.einsum("mij,mj->mi", stretch, axes))


def _least_eigenvectors(matrices: Array) -> tuple[Array, Array]:
    """Return the eigenvalues of symmetric 3 x 3 matrices, ascending, and the first eigenvectors.

    Viete's solution of the cubic is several times as quick as LAPACK, which takes the close calls.
    """
    mean = np.einsum("mii->m", matrices) / 3
    rest = matrices - mean[:, None, None] * np.eye(3)
    size = np.sqrt(np.einsum("mij,mij->m", rest, rest) / 6) + 1e-30
    rest /= size[:, None, None]
    angle = np.arccos(np.clip(np.einsum("mij,mij->m", rest @ rest, rest) / 6, -1, 1))
    roots = 2 * np.cos((angle[:, None] + 2 * np.pi * np.array([1, 2, 0])) / 3)
    # This product annihilates the other two eigenvectors, so each of its rows is along the first.
    along = np.matmul(*(rest - roots.T[1:, :, None, None] * np.eye(3)))
    vectors = normalize(along[np.arange(len(along)), np.einsum("mii->mi", along).argmax(axis=1)])
    values = mean[:, None] + size[:, None] * roots
    close = np.flatnonzero(roots[:, 1] - roots[:, 0] < 1e-3)
    values[close], frames = np.linalg.eigh(matrices[close])
    vectors[close] = frames[..., 0]
    return values, vectors


def _hollows(points: Array, shares: Array, great: bool, rings: int) -> tuple[Indices, Array]:
    """Return the lowest local minima of the cost around the middle of each set: sets and axes."""
    spread, frames = np.linalg.eigh(_moments(points, shares / shares.sum(axis=1, keepdims=True)))
    bearings = np.linspace(0, 2 * np.pi, 3 * rings, endpoint=False)
    ring = np.column_stack([np.cos(bearings), np.sin(bearings)])
    grid = (np.geomspace(0.8 / rings, rings / 2, rings)[:, None, None] * ring).reshape(-1, 2)
    size = np.sqrt(np.maximum(1 - spread[:, 2], 0))[:, None, None]
    axes = normalize(frames[:, None, :, 2] + grid @ (size * frames[..., :2].swapaxes(1, 2)))
    costs = circle_costs(points, shares, axes, great).reshape(len(points), rings, -1)
    lowest = np.minimum(np.roll(costs, 1, axis=2), np.roll(costs, -1, axis=2))
    lowest[:, 1:] = np.minimum(lowest[:, 1:], costs[:, :-1])
    lowest[:, :-1] = np.minimum(lowest[:, :-1], costs[:, 1:])
    minima = np.where(costs <= lowest, costs, np.inf).reshape(len(points), -1)
    best = np.argsort(minima, axis=1)[:, :rings]
    sets, ranks = np.nonzero(np.take_along_axis(minima, best, axis=1) < np.inf)
    return sets, axes[sets, best[sets, ranks]]


def _descend(
    points: Array, weights: Array, sets: Indices, axes: Array, great: bool
) -> tuple[Array, Array]:
    """Run Newton's method from each axis on its set, shortening the steps that do not help."""
    axes, active = axes.copy(), np.arange(len(axes))
    costs, steps, gains = _expand(points[sets], weights[sets], axes, great)
    least = np.full(len(points), np.inf)
    for _ in range(60):
        np.minimum.at(least, sets[active], costs[active])
        behind = (costs[active] - least[sets[active]]) / _HOPE
        active = active[gains[active] > _TOLERANCE * costs[active] + behind + 1e-28]
        if not len(active):
            break
        trial = normalize(axes[active] + steps[active])
        cost, step, gain = _expand(points[sets[active]], weights[sets[active]], trial, great)
        better = cost < costs[active]
        won, lost = active[better], active[~better]
        axes[won], costs[won] = trial[better], cost[better]
        steps[won], gains[won] = step[better], gain[better]
        steps[lost] /= 3
        gains[lost] /= 9
    last = gains <= _TOLERANCE * costs
    return normalize(axes + steps * last[:, None]), costs - gains * last


def _dot(a: Array, b: Array) -> Array:
    return np.einsum("ij,ij->i", a, b)


def _expand(points: Array, weights: Array, axes: Array, great: bool) -> tuple[Array, Array, Array]:
    """Return the cost at each axis, the Newton step, and the fall in cost that it promises."""
    frames = np.stack([*tangent_basis(axes), axes], axis=1)
    local = np.empty((3, *weights.shape))
    np.matmul(frames, points, out=local.swapaxes(0, 1))
    x, y, z = local
    sines = np.sqrt(x * x + y * y) + 1e-150
    residuals = np.arctan2(sines, z)
    total = np.einsum("ij->i", weights)
    radii = np.full(len(axes), np.pi / 2) if great else _dot(weights, residuals) / total
    residuals -= radii[:, None]
    pulls = weights * residuals
    local[:2] /= sines
    bends = pulls * z / np.maximum(sines, 1e-12)
    mean_x, mean_y = (0.0, 0.0) if great else (_dot(weights, x), _dot(weights, y))
    stiff, bend = (weights - bends) * x, np.einsum("ij->i", bends)
    xx = _dot(stiff, x) + bend - mean_x * mean_x / total
    xy = _dot(stiff, y) - mean_x * mean_y / total
    yy = total + bend - (mean_x * mean_x + mean_y * mean_y) / total - xx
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
