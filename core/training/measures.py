"""How near proposed boundaries are to the true ones, in a square gap."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from skimage.morphology import skeletonize, thin

from ..inpaint.boundaries import RIDGE, TRENCH, Boundaries
from ..inpaint.overlap import overlap
from ..inpaint.raster import Image, draw
from ..inpaint.window import Window
from ..sphere import Array

#: Cells along the side of the gap, and how many cells apart a match may be.
CELLS, TOLERANCE = 48, 4


@dataclass(frozen=True)
class Score:
    """F1 and the earth mover's distance, each the mean over ridges and trenches."""

    f1: float
    emd: float


def boundary_cells(boundaries: Boundaries, square: Window) -> list[Array]:
    """Return the thinned cells of the ridges and of the trenches in a square."""
    drawn = draw(*square.segments(boundaries), square.size)
    return [np.argwhere(thin(drawn[kind])).astype(float) for kind in (RIDGE, TRENCH)]


def threshold_cells(divergence: Image, threshold: float) -> list[Array]:
    """Return the skeletons of the ridges and of the trenches in a square of divergence."""
    return [
        np.argwhere(skeletonize(sign * divergence > threshold)).astype(float) for sign in (1, -1)
    ]


def score(truth: Sequence[Array], proposal: Sequence[Array]) -> Score:
    """Compare two lists of ridge and trench cells."""
    pairs = list(zip(truth, proposal, strict=True))
    return Score(*(float(np.mean([measure(*pair) for pair in pairs])) for measure in (f1, emd)))


def f1(truth: Array, proposal: Array) -> float:
    """Return the F1 score of cells that lie within the tolerance of one in the other set."""
    return overlap(truth, proposal, TOLERANCE)


def emd(truth: Array, proposal: Array) -> float:
    """Return the mean distance of optimally paired cells, in diagonals; an unpaired cell costs 1.

    Examples
    --------
    >>> emd(np.array([[0, 0], [40, 40]]), np.array([[12, 12]]))
    0.625
    """
    cost = cdist(truth, proposal) / np.hypot(CELLS, CELLS)
    unpaired = abs(len(truth) - len(proposal))
    return float((cost[linear_sum_assignment(cost)].sum() + unpaired) / max(*cost.shape, 1))
