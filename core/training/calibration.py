"""Whether stated chances come true as often as they say."""

from collections.abc import Sequence

import numpy as np

from ..sphere import Array

BINS = 10
_RESAMPLES = 200


def tally(stated: Array, happened: np.ndarray) -> Array:
    """Return, for each tenth of the scale, the count, and the sums of chances and of outcomes."""
    bins = np.minimum(stated * BINS, BINS - 1).astype(int)
    return np.array([np.bincount(bins, weights, BINS) for weights in (None, stated, happened)])


def calibration_error(tallies: Sequence[Array]) -> tuple[float, float]:
    """Return the expected calibration error over cases, and its standard error by resampling them.

    Examples
    --------
    >>> calibration_error([tally(np.array([0.25, 0.25, 1.0, 1.0]), np.array([0, 1, 1, 1]))])
    (0.125, 0.0)
    """
    count = len(tallies)
    draws = np.random.default_rng(0).multinomial(count, np.ones(count) / count, _RESAMPLES)
    totals = np.tensordot(np.vstack([np.ones(count), draws]), np.array(tallies), 1)
    errors = np.abs(totals[:, 1] - totals[:, 2]).sum(axis=1) / totals[:, 0].sum(axis=1).clip(1)
    return float(errors[0]), float(errors[1:].std())


def reliability(tallies: Sequence[Array], fewest: int = 1) -> tuple[Array, Array]:
    """Return the mean stated chance and the share that came true, in each bin that is in use."""
    counts, stated, happened = np.sum(tallies, axis=0)
    used = counts >= fewest
    return stated[used] / counts[used], happened[used] / counts[used]
