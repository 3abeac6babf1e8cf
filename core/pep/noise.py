"""How far poles are expected to lie from their path: stated errors, scatter and outliers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import grey_opening

from ..sphere import Array
from .poles import AGE_OF_EARTH, Poles

A95_PER_SIGMA = float(np.sqrt(-2 * np.log(0.05)))
#: A squared misfit of this many variances marks an outlier: one good pole in 3,000 is as far off.
OUTLIER = 16.0
#: A squared misfit this many times that of the three poles around it is no part of a missed stage.
SPIKE = 100.0
#: Scatter below this many radians is rounding error.
ROUNDING = 1e-9
#: Searches work with sums of squares, which cannot resolve a scatter below this.
SEARCH_FLOOR = 5e-5
#: Poles this much closer to their path than their A95 says are exact, and the A95 is set aside.
EXACT = 0.01
#: The scatter, in radians, of poles that have no A95 and are too few to measure it.
ASSUMED = float(np.radians(1))
#: Correlated errors may explain at most this many times the misfit of the closest fit.
LOOSEST = 6


@dataclass(frozen=True)
class Noise:
    """The errors of the poles of one path.

    Attributes
    ----------
    shape
        Each pole's variance in one direction, up to the factor `variance`. Weights are its
        inverse.
    stated
        The value of `variance` that the A95 values imply; 0 without them.
    measured
        The value of `variance` that the misfits imply.
    dof
        The degrees of freedom of that measurement; 0 when there was nothing to measure.
    age_variance
        The variance of each age that its range implies.
    age_scatter
        A further variance of all ages, measured along the track.
    inflation
        How many neighbouring poles are worth one independent pole.
    trust
        1 for a good pole, and falling towards 0 for an outlier.
    ties
        The number of poles at each distinct age.
    """

    shape: Array
    stated: float
    measured: float
    dof: float
    age_variance: Array
    age_scatter: float
    inflation: float
    trust: Array
    ties: NDArray[np.intp]

    @classmethod
    def stated_by(cls, poles: Poles, weighted: bool) -> "Noise":
        """Return the errors that the table states, before anything is measured."""
        variances = stated_variances(poles.a95) if weighted else None
        stated = 0.0 if variances is None else float(1 / np.mean(1 / variances))
        ones = np.ones(len(poles.ages))
        ranges = np.nan_to_num(poles.age_max - poles.age_min, posinf=0, neginf=0).clip(
            0, AGE_OF_EARTH
        )
        shape = ones if variances is None else variances / stated
        ties = np.unique(poles.ages, return_counts=True)[1]
        return cls(shape, stated, stated or ASSUMED**2, 0.0, ranges**2 / 12, 0.0, 1.0, ones, ties)

    @property
    def exact(self) -> bool:
        """Whether the poles lie on their path but for rounding."""
        return self.measured < max(EXACT**2 * self.stated, SEARCH_FLOOR**2)

    @property
    def variance(self) -> float:
        """The variance of a pole of weight 1: the larger of the stated and the measured."""
        return max(self.measured, ROUNDING**2 if self.exact else self.stated)

    @property
    def search_variance(self) -> float:
        """The variance by which sums of squared misfits are judged."""
        return max(self.variance * self.inflation, SEARCH_FLOOR**2)

    def along_track(self, speeds: Array) -> Array:
        """Return the variance that errors of age add along a track of the given speeds."""
        return speeds**2 * (self.age_variance + self.age_scatter) * (not self.exact)

    def measured_from(self, residuals: Array, parameters: float) -> "Noise":
        """Measure the scatter and the correlation of residuals, shape (n, directions)."""
        scaled = residuals * np.sqrt(self.trust / self.shape)[:, None]
        size = residuals.shape[1] * self.trust.sum()
        dof = size - parameters
        if dof < 0.5:
            return self
        noise = replace(self, measured=float(np.sum(scaled**2) / dof), dof=dof)
        if noise.measured < SEARCH_FLOOR**2:
            return replace(noise, inflation=1.0)
        return replace(noise, inflation=_inflation(scaled, self.ties, parameters / size))

    def plainest(self, residuals: Sequence[Array], unknowns: Sequence[float]) -> int:
        """Return which fit has the best BIC if each error carries on a share of the one before.

        Correlated errors pass for extra stages, and missed stages for correlated errors, so the
        errors are measured about this fit. A whole path can pass for a random walk too, so fits
        that are much looser than the closest are ruled out. ``residuals`` are weighted.
        """
        size, misfits = residuals[0].size, np.array([np.sum(fit**2) for fit in residuals]) + 1e-300
        carried = np.clip([_correlation(fit, self.ties) for fit in residuals], 0, 0.999)
        scores = size * np.log(misfits * (1 - carried**2)) + np.log(size) * np.array(unknowns)
        return int(np.where(misfits <= LOOSEST * misfits.min(), scores, np.inf).argmin())

    def spread_factors(self, rng: np.random.Generator, count: int) -> Array:
        """Draw factors for the errors, since a measured scatter is itself uncertain."""
        if self.measured <= self.stated and not self.exact:
            return np.ones(count)
        dof = max(self.dof / self.inflation, 1)
        return np.sqrt(dof / rng.chisquare(dof, count))


def stated_variances(a95: Array) -> Array | None:
    """Return the variances that A95 values state, or None when none is usable.

    Blank, zero and negative values take the median. Values are kept between a tenth of the median
    and 90 degrees, so that no pole takes over and a placeholder such as 180 weighs next to nothing.
    """
    usable = (a95 > 0) & (a95 < np.pi / 2)
    if not usable.any():
        return None
    median = max(float(np.median(a95[usable])), ROUNDING)
    return (np.clip(np.where(a95 > 0, a95, median), median / 10, np.pi / 2) / A95_PER_SIGMA) ** 2


def _inflation(residuals: Array, ties: NDArray[np.intp], fitted_share: float) -> float:
    """Return (1 + r) / (1 - r) for the correlation r of neighbours, where it is significant.

    Fitting makes the residuals of independent errors anticorrelated, by about ``fitted_share``.
    """
    seen = _correlation(residuals, ties)
    correlation = seen + fitted_share * (1 - max(seen, 0))
    if correlation < 2.5 / np.sqrt(residuals.size):
        return 1.0
    return float(np.clip((1 + correlation) / max(1 - correlation, 1e-3), 1, len(residuals) / 4 + 1))


def _correlation(residuals: Array, ties: NDArray[np.intp]) -> float:
    """Return the correlation of neighbours, averaged over all orders of the poles of one age."""
    means = np.add.reduceat(residuals, np.cumsum(ties) - ties) / ties[:, None]
    within = ties @ np.sum(means**2, axis=1) - np.sum(residuals.T**2 / np.repeat(ties, ties))
    return float((np.sum(means[1:] * means[:-1]) + within) / (np.sum(residuals**2) + 1e-300))


def trust(squares: Array) -> Array:
    """Return weights for squared misfits in units of their variance.

    Three poles in a row that are far off keep their weight: they are more likely a missed stage.
    That does not explain a spike that stands far above such a row.
    """
    level = grey_opening(squares, 3, mode="constant")
    in_a_row = (level > OUTLIER) & (squares < SPIKE * level)
    return np.where(in_a_row, 1, (OUTLIER / np.maximum(squares, OUTLIER)) ** 3)


def low_variance(squares: Array) -> float:
    """Estimate a variance from the lower quartile of squared misfits in two directions."""
    return float(np.quantile(squares, 0.25, method="lower") / (-2 * np.log(0.75)))


def perturb(points: Array, sigma: Array, rng: np.random.Generator) -> Array:
    """Move points by Gaussian errors with the standard deviation ``sigma`` in each direction."""
    moves = np.cross(points, rng.normal(size=points.shape)) * sigma[..., None]
    lengths = np.linalg.norm(moves, axis=-1, keepdims=True)
    return np.cos(lengths) * points + np.sinc(lengths / np.pi) * moves
