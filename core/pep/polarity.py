"""Giving the poles of a path one polarity, by continuity."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csgraph

from ..sphere import Array, angle_between

#: Each pole is compared with this many older ones.
_NEIGHBOURS = 12
#: Radians that a Myr between two poles adds to their distance, so that near ages are trusted.
_COST_PER_MYR = np.radians(2.0)


def axial_angle(a: Array, b: Array) -> Array:
    """Return the angles between axes, which do not depend on polarity."""
    angle = angle_between(a, b)
    return np.minimum(angle, np.pi - angle)


def reversed_poles(vectors: Array, ages: Array) -> NDArray[np.bool_]:
    """Return which poles, sorted by age, must become their antipodes for a continuous path.

    Polarity is passed along the shortest tree that links poles near in age and place, so a
    stray pole misleads no other, and the path may cross the equator. Most poles stay as given.

    Examples
    --------
    >>> from plate_tools.core.sphere import to_vectors
    >>> path = to_vectors([0, 180, 0, 0], [40, -20, 0, -20])
    >>> reversed_poles(path, np.array([0.0, 10, 20, 30])).tolist()
    [False, True, False, False]
    """
    order, parents = csgraph.breadth_first_order(_shortest_tree(vectors, ages), 0, directed=False)
    opposed = np.sum(vectors * vectors[np.maximum(parents, 0)], axis=1) < 0
    flipped = np.zeros(len(ages), dtype=bool)
    for pole in order[1:]:
        flipped[pole] = flipped[parents[pole]] ^ opposed[pole]
    return ~flipped if flipped.mean() > 0.5 else flipped


def _shortest_tree(vectors: Array, ages: Array) -> coo_array:
    count = len(ages)
    young = np.repeat(np.arange(count, dtype=np.int32), _NEIGHBOURS)
    old = young + np.tile(np.arange(1, _NEIGHBOURS + 1, dtype=np.int32), count)
    young, old = young[old < count], old[old < count]
    cost = axial_angle(vectors[young], vectors[old]) + _COST_PER_MYR * (ages[old] - ages[young])
    # A cost of zero would be no link at all.
    links = coo_array((1 + cost, (young, old)), shape=(count, count))
    return csgraph.minimum_spanning_tree(links)
