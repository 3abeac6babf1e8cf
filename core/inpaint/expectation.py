"""The F1 that lines can expect, given the chance of each kind nearby. Distances are in cells."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ..sphere import Array
from .architecture import NEARBY
from .boundaries import KINDS
from .polylines import cells_of
from .raster import Image, Mask

#: A segment's reach falls off as a Gaussian of this width.
_WIDTH = 1.5
#: Its height, with which a straight line finds half of what lies at the edge of being nearby.
_HEIGHT = np.log(2) * np.exp((NEARBY / _WIDTH) ** 2 / 2) / (np.sqrt(2 * np.pi) * _WIDTH)
#: The sum of a kind's probability is about this times its length.
BREADTH = 9.0
#: The length of ridges and trenches in a usual gap.
_USUAL = 80.0


class Pulls(NamedTuple):
    """How F1 rises with each segment.

    It rises through precision as the segment moves up the probability (``climbing``) and as it
    gets longer (``growing``), and through recall as it moves to what no line finds (``seeking``).
    """

    climbing: Array
    growing: Array
    seeking: Array


class Expectation:
    """Judges networks that are made of some segments.

    Their ``kinds`` have a row for each network and a column for each segment, which is
    ``ABSENT`` where the network lacks it.
    """

    def __init__(self, probability: Image, gap: Mask, width: float = np.inf) -> None:
        self._probability = probability
        #: The ``BREADTH`` that is left of a line's probability in a corridor of some ``width``.
        self.breadth = min(width, BREADTH)
        #: The chances of each kind in the cells of the gap.
        self.chances = probability[:, gap]
        #: The usual length as a share of that expected, or 1 if no more is expected than usual.
        self.sparseness = _USUAL / max(float(self.chances[:2].sum()) / self.breadth, _USUAL)
        blurred = ndimage.gaussian_filter(probability, (0, 1, 1))
        self._slopes = np.stack(np.gradient(blurred, axis=(2, 1)), axis=-1)
        # Every second cell is enough to tell how much is found.
        self._rows, self._columns = np.nonzero(gap[::2, ::2])
        self._spots = 2 * np.column_stack([self._columns, self._rows]).astype(np.float32) + 0.5
        # The probability is a blur of where lines run, and its square undoes some of that.
        density = probability[:, None, 2 * self._rows, 2 * self._columns] ** 2
        self._density = ratio(density, density.sum(axis=2, keepdims=True))

    def judge(self, segments: Array, kinds: np.ndarray) -> tuple[Array, Array]:
        """Return the length and the expected F1 of each kind (rows) in each network (columns)."""
        totals, precision, recall, _ = self._shares(*self._measure(segments), kinds)
        return totals, ratio(2 * precision * recall, precision + recall)

    def pulls(self, segments: Array, kinds: np.ndarray) -> Pulls:
        """Return the slopes of F1, for networks that share no segment.

        Each is multiplied by the length of its kind, so that short and long lines feel the same.
        """
        lengths, cells, reach = self._measure(segments)
        totals, precision, recall, missed = self._shares(lengths, cells, reach, kinds)
        # In each column, all but one are ABSENT, which is the highest kind.
        own = kind, _ = kinds.min(axis=0), kinds.argmin(axis=0)
        by_precision, by_recall = 2 * ratio(np.array([recall, precision]), precision + recall) ** 2
        wanted = missed[own] * reach
        towards = wanted @ self._spots - wanted.sum(axis=1)[:, None] * segments.mean(axis=1)
        return Pulls(
            (by_precision[own] * lengths)[:, None] * self._slopes[kind, *cells],
            by_precision[own] * (self._probability[kind, *cells] - precision[own]),
            (by_recall * totals)[own][:, None] * towards / _WIDTH**2,
        )

    def _measure(self, segments: Array) -> tuple[Array, tuple[np.ndarray, ...], Image]:
        """Return each segment's length, its cell, and its reach at each spot."""
        middles, size = segments.mean(axis=1), self._probability.shape[-1]
        lengths = np.hypot(*(segments[:, 1] - segments[:, 0]).T)
        offsets = (middles.T[..., None] - np.arange(0.5, size, 2)).astype(np.float32) / _WIDTH
        # Tails are cut, since products with numbers that have nearly underflowed are slow.
        across, down = np.exp(-np.minimum(offsets**2, 36) / 2)
        down *= (_HEIGHT * lengths[:, None]).astype(np.float32)
        reach = across[:, self._columns] * down[:, self._rows]
        return lengths, cells_of(middles.clip(0, size - 1)), reach

    def _shares(
        self, lengths: Array, cells: tuple[np.ndarray, ...], reach: Image, kinds: np.ndarray
    ) -> tuple[Array, Array, Array, Image]:
        """Return the lengths, the precision, the recall, and the share missed at each spot."""
        has = (kinds == np.arange(len(KINDS))[:, None, None]).astype(np.float32)
        rows, columns = cells
        totals, hits = (
            has @ lengths,
            has @ (lengths * self._probability[:, rows, columns])[..., None],
        )
        missed = self._density * np.exp(-np.minimum(has @ reach, 20))
        return totals, ratio(hits[..., 0], totals), (self._density - missed).sum(axis=2), missed


def ratio(part: np.ndarray | float, whole: np.ndarray | float) -> np.ndarray:
    """Divide, where nothing of nothing is zero."""
    return part / np.maximum(whole, 1e-9)
