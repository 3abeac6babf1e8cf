"""Guessing the scatter and the outliers from neighbouring poles alone, before there is a path."""

from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..sphere import Array, normalize
from .chains import Indices
from .noise import OUTLIER, Noise, low_variance, trust
from .poles import Poles


def screened(poles: Poles, noise: Noise) -> Noise:
    """Return the errors with a first measure of the scatter, and with the plain outliers."""
    if len(poles.ages) < 5:
        return noise
    rows, steps = np.arange(len(poles.ages)), np.sum(np.diff(poles.vectors, axis=0) ** 2, axis=1)
    # Poles that repeat a place say nothing about the scatter.
    fresh = sliding_window_view(steps > 0, 3).all(axis=1)
    fresh |= not fresh.any()
    rough = _roughness(poles, noise, sliding_window_view(rows, 4))
    noise = replace(noise, measured=low_variance(rough[fresh]))
    bends = _roughness(poles, noise, sliding_window_view(rows, 3))
    typical = max(np.median(bends[1:][fresh]) / (2 * np.log(2)), noise.search_variance) / 1.5
    # An outlier spoils all three windows that hold it; a corner of the path spoils at most two.
    least = sliding_window_view(np.pad(bends, 2, mode="edge"), 3).min(axis=1)
    # At the ends the two look alike, so only a jump far longer than the usual step counts.
    jump = np.median(steps) / 2
    least[[0, 1, -2, -1]] -= jump
    # An outlier in second or third place spoils every window of the poles beyond it.
    for end in (rows[:4], rows[:-5:-1]):
        for place in (2, 1):
            if least[end[place]] > OUTLIER * typical:
                without = _roughness(poles, noise, np.delete(end, place)[None]) - jump
                least[end[:place]] = np.minimum(least[end[:place]], without)
    return replace(noise, trust=trust(least / typical))


def _roughness(poles: Poles, noise: Noise, windows: Indices) -> Array:
    """Return the squared misfit of each row of poles to a polynomial in age, with one to spare."""
    ages = poles.ages[windows]
    times = normalize(ages - ages.mean(axis=1, keepdims=True))
    contrasts = np.linalg.svd(times[..., None] ** np.arange(windows.shape[1] - 1))[0][..., -1]
    misfits = np.einsum("ikj,ik->ij", poles.vectors[windows], contrasts)
    return np.sum(misfits**2, axis=1) / np.sum(contrasts**2 * noise.shape[windows], axis=1)
