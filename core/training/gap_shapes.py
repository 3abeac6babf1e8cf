"""Random gaps to train on."""

import numpy as np
import shapely
from shapely import affinity

from ..inpaint.architecture import GAP_SHARE
from ..inpaint.raster import Image, cover, gap_channels


def random_gap(rng: np.random.Generator, size: int) -> Image:
    """Return the channels of a gap placed as at inference, sometimes with others beside it."""
    shape = _random_shape(rng)
    reach = np.linalg.norm(shapely.get_coordinates(shape), axis=1).max()
    # Gaps too small or too large for the range of cell sizes do not take the usual share.
    share = GAP_SHARE * (rng.uniform(0.1, 1.25) if rng.random() < 0.1 else 1)
    area = _placed(shape, share * size / 2 / reach, size / 2, size / 2)
    while rng.random() < 0.12:
        neighbour = _placed(_random_shape(rng), rng.uniform(2, size / 4), *rng.uniform(0, size, 2))
        area = area.union(neighbour)
    return gap_channels(cover(area, size))


def _random_shape(rng: np.random.Generator) -> shapely.Geometry:
    """Return a rectangle or a blob of about unit radius, with its centroid at the origin."""
    if rng.random() < 0.5:
        shape = shapely.box(-0.7, -0.7, 0.7, 0.7)
    else:
        angles = np.linspace(0, 2 * np.pi, rng.choice([3, 5, 7, 40, 40]), endpoint=False)
        waves = np.arange(2, 6)[:, None]
        phases = rng.uniform(0, 2 * np.pi, waves.shape)
        radii = np.exp(rng.uniform(0, 0.7) * (np.cos(waves * angles + phases) / waves).sum(axis=0))
        shape = shapely.Polygon(radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]))
    if rng.random() < 0.1:
        shape = shape.difference(shapely.Point(rng.normal(0, 0.3, 2)).buffer(rng.uniform(0.1, 0.4)))
    if rng.random() < 0.4:
        shape = affinity.scale(shape, 1, rng.uniform(0.2, 1))
    shape = affinity.rotate(shape, rng.uniform(0, 360))
    return affinity.translate(shape, -shape.centroid.x, -shape.centroid.y)


def _placed(shape: shapely.Geometry, scale: float, x: float, y: float) -> shapely.Geometry:
    return affinity.affine_transform(shape, [scale, 0, 0, scale, x, y])
