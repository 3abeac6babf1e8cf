"""Ridges and trenches traced in a world grid of divergence."""

import numpy as np

from ...inpaint.boundaries import Boundaries
from ...inpaint.skeleton import trace
from ...sphere import Array, to_vectors


def trace_world(divergence: np.ndarray, threshold: float) -> Boundaries:
    """Threshold and skeletonize a grid, with no seam at the antimeridian or the poles."""
    rows, columns = divergence.shape
    margin = rows // 8
    padded = _continued(divergence.astype(np.float32), margin)
    lines = trace(np.stack([padded, np.zeros_like(padded)]), threshold, np.ones(padded.shape, bool))
    segments = np.concatenate(
        [np.empty((0, 2, 2)), *(np.stack([x.points[:-1], x.points[1:]], axis=1) for x in lines)]
    )
    kinds = np.repeat([x.kind for x in lines], [len(x.points) - 1 for x in lines]).astype(np.uint8)
    # The margins repeat the grid, and so its lines. Each segment is kept where its middle is.
    middles = (segments.mean(axis=1) - margin).round(6)
    kept = ((middles >= 0) & (middles < (columns, rows))).all(axis=1)
    x, y = np.moveaxis(segments[kept] - margin, -1, 0)
    return Boundaries.from_arcs(
        to_vectors(x * 360 / columns - 180, 90 - y * 180 / rows), kinds[kept]
    )


def _continued(grid: Array, margin: int) -> Array:
    """Extend a grid over both poles and both ways round the world."""
    opposite = np.roll(grid, grid.shape[1] // 2, axis=1)[::-1]
    tall = np.vstack([opposite[-margin:], grid, opposite[:margin]])
    return np.pad(tall, ((0, 0), (margin, margin)), "wrap")
