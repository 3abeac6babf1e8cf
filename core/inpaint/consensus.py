"""Where sampled completions agree."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy import ndimage
from scipy.spatial.distance import cdist

from ..sphere import Array
from .architecture import NEARBY
from .boundaries import KINDS, Line
from .polylines import vertices_of
from .raster import Image, by_kind
from .scene import Scene
from .window import cell_centres

#: The number of samples that the recommendation and its support rest on.
ENSEMBLE = 16
#: The blur, in cells, that merges the lines of different samples into one crest.
_BLUR = 1.5
#: How much agreement on ridges, trenches and other boundaries counts.
_WEIGHTS = (1, 1, 0.3)


def mean_strengths(outputs: Image) -> Image:
    """Return how much the samples put of each kind of line near each cell."""
    return ndimage.gaussian_filter(by_kind(outputs).mean(axis=0), (0, _BLUR, _BLUR))


def chances(samples: Sequence[Sequence[Line]], forecast: Image | None, scene: Scene) -> Image:
    """Return the chance that each kind of boundary is near each cell."""
    cells = cell_centres(scene.window.size)[scene.cells]
    shares = np.zeros((len(KINDS), *scene.cells.shape), np.float32)
    for kind, share in enumerate(shares):
        near = [(cdist(cells, _points(s, kind)[::2]) < NEARBY).any(axis=1) for s in samples]
        share[scene.cells] = np.mean(near, axis=0)
    return shares if forecast is None else (shares + forecast) / 2


def most_typical(samples: Sequence[Sequence[Line]]) -> int:
    """Return the index of the sample that agrees best with the others, in place and in length."""
    points = [[_points(sample, kind)[::3] for kind in range(len(KINDS))] for sample in samples]
    totals = np.zeros(len(samples))
    for a, b in combinations(range(len(samples)), 2):
        totals[[a, b]] += np.dot(_WEIGHTS, list(map(_agreement, points[a], points[b])))
    return int(totals.argmax())


def support(line: Line, ensemble: Sequence[Sequence[Line]]) -> float:
    """Return the share of samples with a line of the same kind nearby, averaged along a line."""
    alike = (_points(sample, line.kind) for sample in ensemble)
    return float(np.mean([(cdist(line.points, points) < NEARBY).any(axis=1) for points in alike]))


def overlap(a: Array, b: Array, reach: float) -> float:
    """Return the harmonic mean of the shares of each set's points that are near the other's (F1).

    Examples
    --------
    >>> overlap(np.array([[0, 0], [0, 9], [0, 20]]), np.array([[4, 0]]), reach=4)
    0.5
    """
    near = cdist(a, b) <= reach
    if not near.any():
        return float(len(a) == len(b) == 0)
    recall, precision = near.any(axis=1).mean(), near.any(axis=0).mean()
    return float(2 * precision * recall / (precision + recall))


def _points(lines: Sequence[Line], kind: int) -> Array:
    return vertices_of([line for line in lines if line.kind == kind])


def _agreement(a: Array, b: Array) -> float:
    return overlap(a, b, NEARBY) - abs(len(a) - len(b)) / max(len(a), len(b), 1)
