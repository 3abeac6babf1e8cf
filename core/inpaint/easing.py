"""Easing one completion sideways, towards where its kinds of line are most likely.

The whole plane is bent smoothly, so junctions hold and the topology stays. Distances are in cells.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from scipy import ndimage
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from ..sphere import Array
from .boundaries import Line
from .polylines import cells_of, vertices_of
from .raster import Image
from .scene import Scene
from .window import cell_centres

_ROUNDS = 5
#: A round moves a point by this times the slope of the logarithm of the squared probability.
_RATE = 10.0
#: The blur of that square, and what is added to it so that faint slopes count for little.
_BLUR, _FLOOR = 2.0, 0.05
#: Points this near each other move together, and those this near the gap's edge hold back.
_STIFF, _HELD = 4.0, 5.0


def ease(
    lines: Sequence[Line], image: Image, probability: Image, scene: Scene
) -> tuple[list[Line], Image]:
    """Return lines that have moved up the probability of their kinds, and their image with them."""
    if not lines:
        return [], image
    heights = np.log(ndimage.gaussian_filter(probability**2, (0, _BLUR, _BLUR)) + _FLOOR)
    slopes = np.stack(np.gradient(heights, axis=(2, 1)), axis=-1)
    counts = [len(line.points) for line in lines]
    kinds, cuts = np.repeat([line.kind for line in lines], counts), np.cumsum(counts)[:-1]
    points = start = vertices_of(lines)
    normals = np.vstack([_normals(line.points) for line in lines])
    spread = _spreading(start, scene)
    for _ in range(_ROUNDS):
        slope = slopes[(kinds, *cells_of(points.clip(0, len(image) - 1)))]
        points = points + _RATE * spread @ (normals * (slope * normals).sum(axis=1, keepdims=True))
    moved = [Line(x.kind, p) for x, p in zip(lines, np.split(points, cuts), strict=True)]
    return moved, _dragged(image, points, points - start, scene)


def _normals(points: Array) -> Array:
    x, y = np.gradient(points, axis=0).T
    return np.column_stack([-y, x]) / np.maximum(np.hypot(x, y), 1e-12)[:, None]


def _spreading(points: Array, scene: Scene) -> Array:
    """Return the matrix that turns the pulls on points into their shifts."""
    weights = np.exp(cdist(points, points, "sqeuclidean") / (-2 * _STIFF**2))
    depths = shapely.distance(scene.area.boundary, shapely.points(points))
    # The depth is rounded, so that ends on the edge do not move at all.
    freedom = np.minimum(depths.round(3) / _HELD, 1)
    return weights * (freedom / weights.sum(axis=1))[:, None]


def _dragged(image: Image, points: Array, shifts: Array, scene: Scene) -> Image:
    """Return an image in which each cell of the gap has moved as the nearest point has."""
    cells = cell_centres(len(image))
    nearest = KDTree(points).query(cells[scene.cells])[1]
    cells[scene.cells] -= shifts[nearest]
    return ndimage.map_coordinates(
        image, np.moveaxis(cells[..., ::-1] - 0.5, -1, 0), order=1, mode="nearest"
    )
