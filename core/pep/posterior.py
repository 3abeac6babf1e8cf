"""How probable every possible stage is, given all the poles.

Change points are placed on a grid of ages. For each stage between two nodes, the angular velocity
is integrated out exactly in the linear model. A sweep from the young end carries, for each node,
the evidence that a stage ends there and a Gaussian for where the path then is; a second sweep
comes from the old end. The only approximation is that single Gaussian.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaln, stdtr

from ..progress import Progress, portion
from ..sphere import Array
from .chains import log_sum
from .linear import Linearised
from .pace import Pace

#: The logarithm of a stage's duration follows Student's t: its median in Myr, scale and degrees.
DURATION = (20.0, 0.4, 3)
#: The most cells that poles make, and the number that is reached by dividing the gaps.
FINEST, COARSEST = 500, 200
#: Where the angular velocity is among the unknowns (a, w).
_W = np.arange(2, 5)
#: A stage that is fitted alone may start anywhere.
_ANYWHERE = np.diag([1, 1, 0, 0, 0, 0]) * 1e-2


@dataclass(frozen=True)
class Grid:
    """The ends of a path, and between them the centres of cells that may hold a change point.

    Attributes
    ----------
    ages, widths
        The nodes, and the widths of their cells in Myr; those of the two ends are 0.
    hidden
        The mean number of poles inside a cell, which may be on the wrong side of its node.
    """

    ages: Array
    widths: Array
    hidden: float

    @classmethod
    def over(cls, ages: Array) -> "Grid":
        """Lay cells from pole to pole, joining the closest and dividing the widest gaps."""
        span = ages[-1] - ages[0]
        bins = np.rint((ages - ages[0]) / span * FINEST)
        edges = np.append(ages[np.unique(bins, return_index=True)[1][:-1]], ages[-1])
        parts = np.maximum(np.rint(np.diff(edges) / span * min(COARSEST, 8 * len(ages))), 1)
        widths = np.repeat(np.diff(edges) / parts, parts.astype(int))
        centres = ages[0] + np.cumsum(widths) - widths / 2
        hidden = np.sum(~np.isin(ages, edges)) / len(widths)
        return cls(np.concatenate([ages[:1], centres, ages[-1:]]), np.pad(widths, 1), float(hidden))

    def snapped(self, breaks: Array) -> "Grid":
        """Move the nodes of cells onto the breaks within them, if cells hide poles."""
        if not self.hidden:
            return self
        ages = self.ages.copy()
        ages[np.searchsorted(ages[0] + np.cumsum(self.widths[:-2]), breaks)] = breaks
        return replace(self, ages=ages)

    def coarseness(self, rate: float) -> float:
        """Return the variance that hides the misfit of poles on the wrong side of a node."""
        return float(self.hidden * (rate * self.widths[1:-1].mean()) ** 2 / 200)


def duration_prior(grid: Grid, allowed: NDArray[np.bool_]) -> Array:
    """Return the log prior odds of each stage. Those at the ends may go on beyond the path."""
    median, scale, degrees = DURATION
    durations = np.where(allowed, grid.ages - grid.ages[:, None], median)
    scores = np.log(durations / median) / scale
    logs = -(degrees + 1) / 2 * np.log1p(scores**2 / degrees) - betaln(degrees / 2, 0.5)
    logs -= np.log(np.sqrt(degrees) * scale * durations)
    logs[0] = np.log(stdtr(degrees, -scores[0]) / median)
    logs[:, -1] = np.log(stdtr(degrees, -scores[:, -1]))
    logs[:, 1:-1] += np.log(grid.widths[1:-1])
    return np.where(allowed, logs, -np.inf)


class Stages:
    """The linear model of every stage on a grid."""

    def __init__(self, linear: Linearised, grid: Grid, pace: Pace) -> None:
        self.linear = linear
        self._sums = linear.sums(grid.ages, whole=True)
        sweeps = linear.frames.at(grid.ages)[1][:, :2]
        self._places = np.concatenate([np.broadcast_to(np.eye(2), (len(sweeps), 2, 2)), sweeps], 2)
        self._rates = pace.over(grid.ages[:, None], grid.ages)
        # A change point off its node shifts the path beyond it; the ends are free to be anywhere.
        self._slack = np.where(grid.widths > 0, (pace.level * grid.widths) ** 2 / 6, 1e2)

    def misfits(self, allowed: NDArray[np.bool_], progress: Progress) -> Array:
        """Return the least cost of each stage when it is fitted alone."""
        costs = np.full(allowed.shape, np.inf)
        for old in range(1, len(costs)):
            progress(old / len(costs))
            young = np.flatnonzero(allowed[:, old])
            sums = self._sums[old] - self._sums[young] + _ANYWHERE
            costs[young, old] = np.maximum(_integrate(sums, self._rates[young, old])[3], 0)
        return costs

    def surprises(self, log_prior: Array, progress: Progress) -> tuple[Array, float]:
        """Return costs under which exp(-total / 2) is the posterior probability of a chain.

        Beside them comes the log evidence of all chains together, up to a constant.
        """
        last = len(log_prior) - 1
        nodes = np.arange(last + 1)
        forward = self._sweep(nodes, log_prior, portion(progress, 0, 0.4))
        backward = self._sweep(nodes[::-1], log_prior.T, portion(progress, 0.4, 0.8))
        logs, totals = np.full(log_prior.shape, -np.inf), np.full(last, -np.inf)
        for young in np.flatnonzero(np.isfinite(forward[0][:-1])):
            progress(0.8 + 0.2 * young / last)
            odds = log_prior[young] + backward[0]
            old = np.flatnonzero(np.isfinite(odds))
            if len(old):
                sums = self._sums[old] - self._sums[young] + forward[1][young] + backward[1][old]
                joint = odds[old] + _evidence(sums, self._rates[young, old])[0]
                totals[young] = log_sum(joint)
                logs[young, old] = joint - totals[young]
        return -2 * logs, float(totals[0])

    def _sweep(
        self, order: np.ndarray, log_prior: Array, progress: Progress
    ) -> tuple[Array, Array]:
        """Return each node's log evidence, and the path's position there as a quadratic form."""
        sign = np.sign(order[-1] - order[0])
        logs, forms = np.full(len(order), -np.inf), np.zeros((len(order), 6, 6))
        logs[order[0]], forms[order[0]] = self._form(order[0], np.zeros(2), np.zeros((2, 2)))
        for done, node in enumerate(order[1:-1]):
            progress(done / len(order))
            odds = logs + log_prior[:, node]
            others = np.flatnonzero(np.isfinite(odds))
            if len(others):
                sums = sign * (self._sums[node] - self._sums[others]) + forms[others]
                evidence, means, covariances = _evidence(sums, self._rates[others, node])
                total = log_sum(odds[others] + evidence)
                shares = np.exp(odds[others] + evidence - total)
                scale, forms[node] = self._form(
                    node, *self._merge(node, shares, means, covariances)
                )
                logs[node] = total + scale
        return logs, forms

    def _merge(
        self, node: int, shares: Array, means: Array, covariances: Array
    ) -> tuple[Array, Array]:
        """Return the mean and covariance of the position at a node, over its stages."""
        place = self._places[node]
        positions = means @ place.T
        offsets = positions - shares @ positions
        within = place @ (covariances.T @ shares) @ place.T
        return shares @ positions, within + (offsets.T * shares) @ offsets

    def _form(self, node: int, mean: Array, covariance: Array) -> tuple[float, Array]:
        """Return the log scale, and the form in (a, w, 1), of a Gaussian position at a node."""
        variances, axes = np.linalg.eigh(covariance)
        variances = np.abs(variances) + self._slack[node]
        rows = (axes / np.sqrt(variances)).T @ np.hstack([self._places[node], mean[:, None]])
        return -np.log(2 * np.pi * np.sqrt(variances.prod())), rows.T @ rows


def _evidence(sums: Array, rates: Array) -> tuple[Array, Array, Array]:
    means, covariances, log_det, misfit = _integrate(sums, rates)
    return np.log(2 * np.pi / rates**3) - (misfit + log_det) / 2, means, covariances


def _integrate(sums: Array, rates: Array) -> tuple[Array, Array, Array, Array]:
    """Return the best (a, w) of quadratic forms, its covariance, log determinant and misfit.

    ``rates`` are the standard deviations of the prior on each component of w.
    """
    # Gauss-Jordan elimination on all forms at once is quicker than LAPACK on each.
    forms, pivots = sums.transpose(1, 2, 0).copy(), np.empty((5, len(sums)))
    forms[_W, _W] += rates**-2
    for k, pivot in enumerate(pivots):
        pivot[:] = np.maximum(np.abs(forms[k, k]), 1e-30)
        row = forms[k] / pivot
        forms -= forms[k, :, None] * row
        forms[k] = forms[:, k] = row
        forms[k, k] = -1 / pivot
    return forms[5, :5].T, -forms[:5, :5].T, np.log(pivots).sum(axis=0), forms[5, 5]
