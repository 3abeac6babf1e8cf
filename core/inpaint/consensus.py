"""Where sampled completions agree."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage
from scipy.spatial.distance import cdist

from .boundaries import OTHER, RIDGE, TRENCH, Line
from .raster import Image, by_kind
from .routing import vertices_of

#: The number of samples that the recommendation and its support rest on.
ENSEMBLE = 16
#: Lines this many cells apart agree. That is 500 km in a gap 6,000 km wide.
NEARBY = 3.5
#: The blur, in cells, that merges the lines of different samples into one crest.
_BLUR = 1.5
#: Averaging lines that differ in place lowers their crest; this restores it.
_GAIN = 2.3


def mean_strengths(outputs: Image) -> Image:
    """Return how much the samples put of each kind of line near each cell."""
    return ndimage.gaussian_filter(by_kind(outputs).mean(axis=0), (0, _BLUR, _BLUR))


def consensus(strengths: Image) -> Image:
    """Return the output that stands for the samples together, from their ``mean_strengths``."""
    output = np.stack([strengths[RIDGE] - strengths[TRENCH], strengths[OTHER]])
    return np.clip(_GAIN * output, -1, 1)


def support(line: Line, ensemble: Sequence[Sequence[Line]]) -> float:
    """Return the share of samples with a line of the same kind nearby, averaged along a line."""
    alike = (vertices_of([x for x in sample if x.kind == line.kind]) for sample in ensemble)
    return float(np.mean([(cdist(line.points, points) < NEARBY).any(axis=1) for points in alike]))
