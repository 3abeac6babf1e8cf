"""Telling from neighbouring poles alone whether a path may be free of noise."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..sphere import normalize
from .noise import SEARCH_FLOOR
from .poles import Poles
from .runs import azimuths

#: The least share of triples of poles that turn steadily. Noise lets a few do so by chance.
_STEADY = 0.1


def may_be_exact(poles: Poles) -> bool:
    """Tell whether many triples of successive poles turn at a constant rate, but for rounding.

    Where ages have ranges, four poles that keep to a circle at an uneven pace rule this out: an
    exact fit would take a wrong age for a stage.
    """
    ages, rows = np.unique(poles.ages, return_index=True)
    if len(ages) < 4:
        return False
    vectors = poles.vectors[rows]
    triples = sliding_window_view(vectors, 3, axis=0).swapaxes(1, 2)
    axes = normalize(np.cross(triples[:, 1] - triples[:, 0], triples[:, 2] - triples[:, 1]))
    radii = np.linalg.norm(np.cross(axes, triples[:, 0]), axis=1)
    _, middle, whole = azimuths(triples, axes).T
    late = middle - whole * (ages[1:-1] - ages[:-2]) / (ages[2:] - ages[:-2])
    steady = np.abs(late) * radii < SEARCH_FLOOR
    on_circle = np.abs(np.sum(axes[:-1] * np.diff(vectors[2:], axis=0), axis=1))
    uneven = (on_circle < SEARCH_FLOOR * radii[:-1]) & ~(steady[:-1] & steady[1:])
    if uneven.any() and np.any(poles.age_max > poles.age_min):
        return False
    return bool(np.mean(steady & (radii > 0)) >= _STEADY)
