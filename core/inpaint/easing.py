"""Easing networks towards a higher expected F1.

They are as stiff as wire. Otherwise lines would curl up wherever their kind is certain, which
scores well and is no plate boundary.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from scipy import ndimage

from .boundaries import OTHER, Line
from .expectation import Expectation
from .polylines import cells_of
from .scene import Scene
from .window import cell_centres
from .wire import Wire

#: The steps get shorter, so that the wire comes to rest.
_PACES = np.linspace(1, 0.1, 20)
#: The weight of recall's pull beside that of precision.
_SEEKING = 1.5
#: The weight of all pulls on other boundaries.
_LESSER = 0.2
#: How hard the gap's edge pushes lines back in.
_WALL = 0.3


def ease(
    networks: Sequence[Sequence[Line]], expectation: Expectation, scene: Scene
) -> list[list[Line]]:
    """Return the same networks with their vertices moved."""
    if not any(networks):
        return [[] for _ in networks]
    wire = Wire(networks, scene)
    middles = shapely.intersects_xy(scene.area, *cell_centres(scene.window.size).transpose(2, 0, 1))
    inside = ndimage.gaussian_filter(middles.astype(float), 1)
    inwards = _WALL * np.stack(np.gradient(inside, axis=(1, 0)), axis=-1)
    weights = np.where(wire.kinds.min(axis=0) == OTHER, _LESSER, 1)
    # In a gap that holds much, lines would meander in order to find it all.
    eagerness = _SEEKING * expectation.sparseness
    for pace in _PACES:
        climbing, growing, seeking = expectation.pulls(links := wire.links, wire.kinds)
        pushed = inwards[cells_of(links.mean(axis=1).clip(0, len(inside) - 1))]
        moving = weights[:, None] * (climbing + eagerness * seeking) + pushed
        wire.step(moving, weights * growing, pace)
    return wire.networks()
