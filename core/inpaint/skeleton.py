"""From a generator's output to smooth lines: threshold, skeletonize, trace."""

from collections import Counter
from functools import cache

import numpy as np
import shapely
from scipy import ndimage
from skimage.morphology import skeletonize

from ..curves import smooth
from .boundaries import Line
from .polylines import merge
from .raster import Image, Mask, by_kind

#: The output is interpolated to this many pixels a cell, to place lines between cells.
_ZOOM = 2
#: Side branches shorter than this, in cells, come from a line's width and not from its course.
_SPUR = 2.5


def trace(output: Image, threshold: float, where: Mask) -> list[Line]:
    """Return the centre lines of each kind, in plane coordinates, within the cells ``where``."""
    down, across = map(_zoom, where.shape)
    return [
        Line(kind, smooth(shapely.get_coordinates(line)) / _ZOOM)
        for kind, mask in enumerate(_marked(down @ (output * where) @ across.T, threshold))
        if mask.any()
        for line in _prune(trace_skeleton(skeletonize(mask)))
    ]


def trace_skeleton(skeleton: Mask) -> list[shapely.LineString]:
    """Join the middles of a skeleton's pixels into lines that run between ends and junctions.

    Examples
    --------
    >>> cross = np.zeros((5, 5), bool)
    >>> cross[2] = cross[:, 2] = True
    >>> [line.length for line in trace_skeleton(cross)]
    [2.0, 2.0, 2.0, 2.0]
    """
    padded = np.pad(skeleton, 1)
    y, x = np.nonzero(padded)
    links = []
    for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
        linked = padded[y + dy, x + dx]
        if dx and dy:
            # A diagonal beside two straight links would close a triangle.
            linked &= ~(padded[y + dy, x] | padded[y, x + dx])
        starts = np.column_stack([x[linked], y[linked]]) - 0.5
        links.append(np.stack([starts, np.add(starts, (dx, dy))], axis=1))
    return merge(shapely.linestrings(np.concatenate(links)))


@cache
def _zoom(size: int) -> Image:
    """Return the matrix that interpolates cells to pixels along one axis."""
    eye = np.eye(size, dtype=np.float32)
    return ndimage.zoom(eye, (_ZOOM, 1), order=1, mode="nearest", grid_mode=True)


def _marked(outputs: Image, threshold: float) -> Mask:
    strengths = by_kind(outputs)
    return (strengths > threshold) & (strengths == strengths.max(axis=-3, keepdims=True))


def _prune(lines: list[shapely.LineString]) -> list[shapely.LineString]:
    """Remove short side branches and pinhole loops."""
    ends = [(line.coords[0], line.coords[-1]) for line in lines]
    degree = Counter(point for pair in ends for point in pair)
    kept, joined = [], set()
    for line, (a, b) in zip(lines, ends, strict=True):
        is_spur = min(degree[a], degree[b]) == 1 < max(degree[a], degree[b])
        is_loop = a == b or frozenset((a, b)) in joined
        joined.add(frozenset((a, b)))
        if line.length > _SPUR * _ZOOM or not (is_spur or is_loop):
            kept.append(line)
    return merge(kept)
