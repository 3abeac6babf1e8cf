"""From plane segments to the images that a generator reads and writes."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ..sphere import Array, enumerate_pieces, normalize
from .architecture import FINEST_LEARNT, NEARBY
from .boundaries import KINDS, OTHER, RIDGE, TRENCH, Kinds

Mask = NDArray[np.bool_]
Image = NDArray[np.float32]

#: One-hot ridge, trench, other and plate; the unknown cells and the depth into them; continents;
#: and the rays of each kind.
INPUT_CHANNELS = 10
GAP_CHANNEL, CONTINENTS_CHANNEL = slice(4, 5), 6
#: The numbers in a description.
FACTS = 1 + len(KINDS)
#: Divergence, and the strength of other boundaries, which have none.
OUTPUT_CHANNELS = 2
#: The standard deviation, in cells, of a boundary's profile in the output.
LINE_WIDTH = 1.2
#: The divergence of a boundary that stands still, and the rate in mm/yr that it saturates at.
_SLOWEST, _FAST = 0.75, 50
#: A ray fades out over so many cells.
_RAY = 12


def disc(radius: float) -> Mask:
    """Return the cells that are within a distance of the middle one."""
    offsets = np.arange(-int(radius), int(radius) + 1)
    return np.hypot(offsets[:, None], offsets) < radius


#: The cells that are near a line in the middle one. Its nearest cell is a little nearer than it is.
NEAR = disc(NEARBY - 0.2)


def draw(segments: Array, kinds: Kinds, size: int) -> Mask:
    """Mark every cell that a segment passes through, in one image for each kind.

    The result does not depend on where along a line its vertices are.

    Examples
    --------
    >>> draw(np.array([[[0.5, 0.2], [2.5, 1.2]]]), np.array([RIDGE]), 3)[RIDGE].astype(int)
    array([[1, 1, 1],
           [0, 0, 1],
           [0, 0, 0]])
    """
    starts, steps, source = pieces(segments, 1.0)
    first, last = np.floor(starts), np.floor(starts + steps)
    # A piece that changes both row and column visits one more cell, between its two crossings.
    crossings = np.divide(
        np.maximum(first, last) - starts, steps, out=np.zeros_like(steps), where=first != last
    )
    between = np.floor(starts + steps * crossings.mean(axis=1, keepdims=True))
    cells = np.clip(np.stack([first, between, last]), -1, size).astype(np.intp) + 1
    image = np.zeros((len(KINDS), size + 2, size + 2), bool)
    image[kinds[source], cells[..., 1], cells[..., 0]] = True
    return image[:, 1:-1, 1:-1]


def crossed(segments: Array, size: int) -> Mask:
    """Mark every cell that a segment passes through, whatever its kind."""
    return draw(segments, np.zeros(len(segments), np.uint8), size)[0]


def cover(edge: Array, size: int) -> Mask:
    """Mark every cell that holds any part of a plane polygon, given the segments of its rings."""
    above = edge[..., 1, None] <= np.arange(size) + 0.5
    segment, row = np.nonzero(above[:, 0] != above[:, 1])
    (x0, y0), (x1, y1) = edge[segment].transpose(1, 2, 0)
    column = np.ceil(x0 + (row + 0.5 - y0) / (y1 - y0) * (x1 - x0) - 0.5).clip(0, size)
    crossings = np.zeros((size, size + 1), np.intp)
    np.add.at(crossings, (row, column.astype(np.intp)), 1)
    inside = crossings.cumsum(axis=1)[:, :-1] % 2 == 1
    return inside | crossed(edge, size)


def widen(marks: np.ndarray, brush: Mask = NEAR) -> Mask:
    """Dilate a stack of images with few marks, for which this is far quicker than SciPy."""
    reach, size = len(brush) // 2, marks.shape[-1]
    side = size + 2 * reach
    image, row, column = np.nonzero(marks.reshape(-1, size, size))
    down, along = np.nonzero(brush)
    wide = np.zeros((*marks.shape[:-2], side, side), bool)
    wide.ravel()[((image * side + row) * side + column)[:, None] + down * side + along] = True
    return wide[..., reach:-reach, reach:-reach]


def may_be_near(segments: Array, cells: Mask, reach: float) -> Mask:
    """Rule out most of a large layer quickly: the short segments far from some marked cells."""
    starts, ends = segments[:, 0], segments[:, 1]
    columns, rows = starts.clip(0, len(cells) - 1).astype(int).T
    return widen(cells, disc(reach + 3))[rows, columns] | (np.hypot(*(ends - starts).T) > 1.5)


def encode(drawn: Mask, gap: Mask, land: Image | None = None, rays: Image | None = None) -> Image:
    """Return a generator's input, given the known lines and the cells that hold any of a gap.

    Those cells are unknown and blank, unless they also hold a known line, as they do along the
    edge. A cell with several kinds counts as the first of trench, ridge and other. The share of
    ``land``, which is known in the gap too, becomes 1 on continents and -1 at sea, or else 0.
    """
    trench = drawn[TRENCH]
    ridge = drawn[RIDGE] & ~trench
    other = drawn[OTHER] & ~(ridge | trench)
    empty = ~drawn.any(axis=0)
    depth = np.minimum(ndimage.distance_transform_edt(empty & gap) * 4 / len(gap), 2)
    continents = np.zeros(gap.shape) if land is None else 2 * land - 1
    channels = [ridge, trench, other, empty & ~gap, empty & gap, depth, continents]
    return np.stack([*channels, *(0 * drawn if rays is None else rays)], dtype=np.float32)


def draw_rays(points: Array, headings: Array, kinds: Kinds, size: int) -> Image:
    """Lead the lines that enter a gap straight on into it, fading, in one image for each kind.

    Cells are too coarse to show where a line is heading as it crosses the edge.
    """
    # Rounding would decide whether a step of exactly one cell is cut into two pieces or three.
    steps, ways = np.arange(_RAY), normalize(headings) * (1 + 1e-9)
    segments = points[:, None, None] + (steps[:, None] + [0, 1])[..., None] * ways[:, None, None]
    peaks = np.tile(1 - steps / _RAY, len(points))
    length = _lengths(segments.reshape(-1, 2, 2), kinds.repeat(_RAY), size, peaks)
    return _blurred(length)


def describe(cell: float, given: Mask) -> Image:
    """Return what a generator is told beside the image: the scale, and which kinds are mapped.

    Lines may end inside a plate only where a kind is not mapped at all.
    """
    return np.array([np.log(max(cell, FINEST_LEARNT)) + 4, *~given], np.float32)


def render(segments: Array, kinds: Kinds, size: int, rates: Array | None = None) -> Image:
    """Return the output that stands for segments: divergence, and the strength of other lines.

    Every line is a source (ridge) or sink (trench) with a Gaussian profile. Its peak rises from
    0.75 to 1 with the rate at which its plates part or meet, so that slow ridges survive the
    threshold. Other lines, and those without a rate, peak at 1.
    """
    peaks = np.ones(len(kinds))
    if rates is not None:
        moving = np.isfinite(rates) & (kinds != OTHER)
        peaks[moving] = _SLOWEST + (1 - _SLOWEST) * np.tanh(np.abs(rates[moving]) / _FAST)
    return profiles(segments, kinds, size, peaks)


def profiles(segments: Array, kinds: Kinds, size: int, peaks: Array) -> Image:
    """Return an output in which each segment has a peak of its own, from 0 to 1."""
    length = _lengths(segments, kinds, size, peaks)
    return _blurred(np.stack([length[RIDGE] - length[TRENCH], length[OTHER]]))


def by_kind(outputs: Image) -> Image:
    """Return the strength, from 0, of each kind of boundary in an output or a batch of them."""
    divergence, other = np.moveaxis(outputs, -3, 0)
    return np.maximum(np.stack([divergence, -divergence, other], axis=-3), 0)


def _lengths(segments: Array, kinds: Kinds, size: int, weights: Array) -> Image:
    """Return the weighted length of the segments of each kind in each half-cell."""
    starts, steps, source = pieces(segments, 0.5)
    fine = 2 * size
    cells = np.clip(np.floor(2 * starts + steps), -1, fine).astype(np.intp) + 1
    shape = (len(KINDS), fine + 2, fine + 2)
    index = np.ravel_multi_index((kinds[source], cells[:, 1], cells[:, 0]), shape)
    length = np.zeros(shape, np.float32)
    np.add.at(length.reshape(-1), index, (np.hypot(*steps.T) * weights[source]).astype(np.float32))
    return length[:, 1:-1, 1:-1]


def _blurred(lengths: Image) -> Image:
    """Return lengths in half-cells as profiles on cells."""
    blur = _blur(lengths.shape[-1] // 2)
    return np.clip(blur @ lengths @ blur.T, -1, 1)


@cache
def _blur(size: int) -> Image:
    """Return the matrix that spreads half-cells over cells so that a straight line peaks at 1."""
    offsets = (np.arange(size)[:, None] + 0.5 - (np.arange(2 * size) + 0.5) / 2) / LINE_WIDTH
    profile = np.exp(-(offsets**2) / 2) * (np.abs(offsets) < 5)
    return (profile / np.sqrt(LINE_WIDTH * np.sqrt(2 * np.pi))).astype(np.float32)


def pieces(segments: Array, longest: float | Array) -> tuple[Array, Array, NDArray[np.intp]]:
    """Cut segments into pieces; return each piece's start, its extent and its segment's index."""
    spans = segments[:, 1] - segments[:, 0]
    counts = (np.hypot(*spans.T) / longest).astype(np.intp) + 1
    source, number = enumerate_pieces(counts)
    steps = (spans / counts[:, None])[source]
    return segments[source, 0] + steps * number[:, None], steps, source
