"""A quick look at a generator's samples, on the raster and without tracing lines."""

from typing import Any

import numpy as np
from skimage.morphology import thin

from ..colours import KIND_COLOURS
from ..inpaint.architecture import NEARBY
from ..inpaint.boundaries import RIDGE, TRENCH
from ..inpaint.overlap import overlap
from ..inpaint.raster import CONTINENTS_CHANNEL, GAP_CHANNEL, Image, Mask, by_kind
from ..inpaint.sampler import Sampler
from .examples import Batch
from .recipe import Review

_SAMPLES, _SHOWN = 2, 8
_INKS = np.array([list(bytes.fromhex(colour[1:])) for colour in KIND_COLOURS.values()])
_GAP_TINT, _LAND_TINT = np.array([0.88, 0.88, 0.88]), np.array([1, 0.96, 0.84])
#: Small windows are enlarged to about this many pixels.
_TILE = 160


def review_generator(
    generator: Any, batch: Batch, rng: np.random.Generator, threshold: float
) -> Review:
    """Return the raster F1 of samples, and a picture of the first few windows.

    The picture has a column for each window. Its rows are the input, the truth, and two samples.
    """
    known, facts, target, drawn = (tensor.cpu().numpy() for tensor in batch)
    samples = np.stack(
        [Sampler(generator, k, f).draw(_SAMPLES, rng) for k, f in zip(known, facts, strict=True)]
    )
    f1 = raster_f1(by_kind(samples) > threshold, drawn, known[:, GAP_CHANNEL.start] > 0)
    columns = map(_column, known[:_SHOWN], target, samples)
    return Review({"raster F1": f1}, np.hstack(list(columns)))


def raster_f1(samples: Mask, truths: Mask, gaps: Mask) -> float:
    """Return the mean F1 of ridges and of trenches in the gaps, where either side has any.

    The axes are (window, sample, kind, row, column), (window, kind, row, column) and (window,
    row, column).
    """
    scores = [
        overlap(_cells(truth[kind] & gap), _cells(proposal[kind] & gap), NEARBY)
        for drawn, truth, gap in zip(samples, truths, gaps, strict=True)
        for proposal in drawn
        for kind in (RIDGE, TRENCH)
        if ((truth[kind] | proposal[kind]) & gap).any()
    ]
    return float(np.mean(scores)) if scores else 1.0


def _cells(lines: Mask) -> np.ndarray:
    return np.argwhere(thin(lines))


def _column(known: Image, target: Image, samples: Image) -> np.ndarray:
    gap, land = known[GAP_CHANNEL.start, ..., None] > 0, known[CONTINENTS_CHANNEL, ..., None] > 0
    paper = 255 * np.where(gap, _GAP_TINT, 1) * np.where(land, _LAND_TINT, 1)
    given = known[: len(_INKS)]
    filled = np.where(gap[..., 0], by_kind(np.concatenate([target[None], samples])), given)
    return np.vstack([_tile(paper, strengths) for strengths in (given, *filled)])


def _tile(paper: np.ndarray, strengths: Image) -> np.ndarray:
    for ink, strength in zip(_INKS[::-1], strengths[::-1], strict=True):
        paper = paper + strength.clip(0, 1)[..., None] * (ink - paper)
    zoom = max(_TILE // len(paper), 1)
    enlarged = paper.astype(np.uint8).repeat(zoom, axis=0).repeat(zoom, axis=1)
    return np.pad(enlarged, [(1, 1), (1, 1), (0, 0)])
