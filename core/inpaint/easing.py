"""Easing networks towards a higher expected F1.

They are as stiff as wire. Otherwise lines would curl up wherever their kind is certain, which
scores well and is no plate boundary.
"""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from .boundaries import OTHER, Line
from .expectation import Expectation
from .polylines import cells_of, vertices_of
from .raster import Image
from .scene import Scene
from .window import cell_centres
from .wire import Wire

#: The steps get shorter, so that the wire comes to rest.
_PACES = np.linspace(1, 0.1, 20)
#: The weight of recall's pull beside that of precision, and that of all pulls on other boundaries.
_SEEKING, _OTHER = 1.5, 0.2
#: How hard the gap's edge pushes lines back in.
_WALL = 0.3


def ease(
    networks: Sequence[Sequence[Line]], expectation: Expectation, scene: Scene
) -> list[list[Line]]:
    """Return the same networks with their vertices moved."""
    if not any(networks):
        return [[] for _ in networks]
    wire = Wire(networks, scene)
    inside = ndimage.gaussian_filter(scene.cells.astype(float), 1)
    inwards = _WALL * np.stack(np.gradient(inside, axis=(1, 0)), axis=-1)
    weights = np.where(wire.kinds.min(axis=0) == OTHER, _OTHER, 1)
    for pace in _PACES:
        climbing, growing, seeking = expectation.pulls(links := wire.links, wire.kinds)
        pushed = inwards[cells_of(links.mean(axis=1).clip(0, len(inside) - 1))]
        moving = weights[:, None] * (climbing + _SEEKING * seeking) + pushed
        wire.step(moving, weights * growing, pace)
    return wire.networks()


def dragged(image: Image, before: Sequence[Line], after: Sequence[Line], scene: Scene) -> Image:
    """Return an image in which each cell of the gap has moved as the nearest vertex has."""
    if not before:
        return image
    cells, points = cell_centres(len(image)), vertices_of(after)
    nearest = KDTree(points).query(cells[scene.cells])[1]
    cells[scene.cells] -= (points - vertices_of(before))[nearest]
    return ndimage.map_coordinates(
        image, np.moveaxis(cells[..., ::-1] - 0.5, -1, 0), order=1, mode="nearest"
    )
