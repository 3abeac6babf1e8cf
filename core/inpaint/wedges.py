"""Junctions from which two lines of one kind run on side by side. Distances are in cells.

Such lines find more of a broad crest of probability than one does, but published maps have few.
"""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import pdist

from ..curves import distances_along
from .boundaries import Line
from .polylines import EXACT

#: Lines make a wedge if they have parted by under 60 degrees when they are this long.
_REACH, _COSINE = 10.0, 0.5


def count_wedges(lines: Sequence[Line]) -> int:
    """Count the wedges among lines that run from junction to junction."""
    arms = [
        (line.kind, points[0], points[np.searchsorted(along, _REACH)] - points[0])
        for line in lines
        for points in (line.points, line.points[::-1])
        if (along := distances_along(points))[-1] > _REACH
    ]
    if not arms:
        return 0
    kinds, roots, ways = zip(*arms, strict=True)
    are_pairs = pdist(np.column_stack([kinds, roots])) < EXACT
    return int((are_pairs & (pdist(ways, "cosine") < 1 - _COSINE)).sum())
