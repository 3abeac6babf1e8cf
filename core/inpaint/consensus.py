"""What sampled outputs agree on, and which of them stand for the rest."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from ..sphere import Array
from .architecture import NEARBY
from .boundaries import Line
from .polylines import cells_of, segments_and_kinds
from .raster import Image, Mask, by_kind, widen
from .skeleton import skeletons

#: The number of outputs that the probabilities and the recommendation rest on.
ENSEMBLE = 16
#: The blur, in cells, that merges the lines of different samples into one crest.
_BLUR = 1.5
#: How much agreement on ridges, trenches and other boundaries counts.
_WEIGHTS = np.array([1, 1, 0.3])
#: What a wrong length costs against F1, and the spread of the logarithm of the true length.
_LENGTH, _SPREAD = 0.2, 0.4
#: Cells added to lengths before they are compared, so that short ones do not differ by much.
_SHORT = 3
#: So many outputs are chosen on merit alone.
_BEST = 2


class Ensemble:
    """Sampled outputs for one gap, with the generator's forecast if it has one.

    Attributes
    ----------
    strengths
        How much the samples put of each kind of line at about each cell.
    probability
        The chance that each kind of boundary is ``NEARBY`` each cell: the forecast, or else the
        share of the samples that have one there.
    """

    def __init__(
        self, outputs: Image, forecast: Image | None, threshold: float, cells: Mask
    ) -> None:
        self._marks = skeletons(outputs, threshold, cells)
        self._near = widen(self._marks)
        self._density = self._marks.mean(axis=0, dtype=np.float32)
        self._cells = cells
        shares = self._near.mean(axis=0, dtype=np.float32)
        self.probability = shares if forecast is None else forecast
        self._lengths = self.probability[:, cells].sum(axis=1) / (2 * NEARBY)
        self.strengths = ndimage.gaussian_filter(by_kind(outputs).mean(axis=0), (0, _BLUR, _BLUR))

    @property
    def likelihood(self) -> Image:
        """The probability, sharpened by where the samples' own lines run."""
        return NEARBY * self._density + self.probability / 2

    def ranking(self) -> list[int]:
        """Order the outputs: the best first, and then whichever most widens the choice."""
        order = np.argsort(-self._merits(self._marks), kind="stable")[:_BEST].tolist()
        apart = self._distances()
        while len(order) < len(apart):
            left_over = np.minimum(apart, apart[order].min(axis=0)).sum(axis=1)
            left_over[order] = np.inf
            order.append(int(left_over.argmin()))
        return order

    def merit(self, lines: Sequence[Line]) -> float:
        """Return the F1 that lines can be expected to have, less a charge on a wrong length."""
        lengths = np.zeros_like(self.probability)
        segments, kinds = segments_and_kinds(lines)
        steps = segments[:, 1] - segments[:, 0]
        np.add.at(lengths, (kinds, *cells_of(segments.mean(axis=1))), np.hypot(*steps.T))
        return float(self._merits(lengths))

    def support(self, line: Line) -> float:
        """Return the probability of a line's kind, averaged along it."""
        return float(self.probability[line.kind][cells_of(line.points)].mean())

    def _merits(self, lengths: np.ndarray) -> Array:
        total = lengths.sum(axis=(-2, -1))
        precision = _share(lengths * self.probability, total)
        recall = _share(widen(lengths) * self._density, self._density.sum(axis=(1, 2)))
        misfit = np.hypot(np.log((total + _SHORT) / (self._lengths + _SHORT)), _SPREAD)
        return (_f1(precision, recall) - _LENGTH * misfit) @ _WEIGHTS

    def _distances(self) -> Array:
        """Return how unlike each pair of outputs is, in place and in length."""
        marks, near = (
            images[..., self._cells].astype(np.float32).transpose(1, 0, 2)
            for images in (self._marks, self._near)
        )
        lengths = marks.sum(axis=2, keepdims=True) + _SHORT
        shares = (marks @ near.swapaxes(1, 2) + _SHORT) / lengths
        ratios = lengths / lengths.swapaxes(1, 2)
        alike = _f1(shares, shares.swapaxes(1, 2)) + 2 * np.minimum(ratios, 1 / ratios)
        return np.tensordot(_WEIGHTS, 3 - alike, 1)


def _share(images: np.ndarray, totals: np.ndarray) -> Array:
    return images.sum(axis=(-2, -1)) / np.maximum(totals, 1e-9)


def _f1(precision: Array, recall: Array) -> Array:
    return 2 * precision * recall / np.maximum(precision + recall, 1e-9)
