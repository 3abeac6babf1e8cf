"""How far two sets of points agree."""

from scipy.spatial.distance import cdist

from ..sphere import Array


def overlap(a: Array, b: Array, reach: float) -> float:
    """Return the harmonic mean of the shares of each set's points that are near the other's (F1).

    Examples
    --------
    >>> import numpy as np
    >>> overlap(np.array([[0, 0], [0, 9], [0, 20]]), np.array([[4, 0]]), reach=4)
    0.5
    """
    near = cdist(a, b) <= reach
    if not near.any():
        return float(len(a) == len(b) == 0)
    recall, precision = near.any(axis=1).mean(), near.any(axis=0).mean()
    return float(2 * precision * recall / (precision + recall))
