"""The direction that a window faces, which is set by the lines in it and not by north."""

import numpy as np
import shapely

from ..sphere import Array
from .boundaries import Kinds
from .cutting import outside, sort_by_edge

#: Only lines outside the gap's convex hull count, when that is enlarged by this factor. So it
#: does not matter what lies in the gap, or on its very edge.
_CLEAR = 1.02
#: The weight of the gap's own edge, beside 1, 2 and 3 for the kinds of line.
_EDGE = 0.1
#: A lesser share of the greatest possible lean is taken for symmetry.
_LEAN = 1e-4
#: The orders of symmetry that are looked for.
_ORDERS = (1, 2, 3, 4)


def bearing(segments: Array, kinds: Kinds, edge: Array, size: int) -> float:
    """Return the direction from the middle of a window in which most of the nearby lines lie.

    If they are symmetric, it is one of their axes. ``edge`` holds the segments of the gap's edge.
    """
    half = size / 2
    hull = shapely.linestrings((edge.reshape(-1, 2) - half) * _CLEAR + half).convex_hull
    hull = hull if hull.area else hull.buffer(1)
    shapely.prepare(hull)
    near, far = sort_by_edge(segments, hull, size, 0)
    rest, their_kinds = outside(segments[near], kinds[near], hull)
    starts, ends = (np.concatenate([segments[far], rest, edge]) @ [1, 1j]).T
    places = (starts + ends) / size - (1 + 1j)
    weights = np.concatenate([1 + kinds[far], 1 + their_kinds, np.full(len(edge), _EDGE)])
    weights *= abs(ends - starts) * (1 - abs(places) ** 2 / 2).clip(0)
    for order in _ORDERS:
        leans = weights * places**order
        if abs(leans.sum()) > _LEAN * abs(leans).sum():
            return float(np.angle(leans.sum())) / order
    return 0.0
