"""Long, narrow gaps, such as users draw along a boundary whose course they doubt."""

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree
from skimage.graph import route_through_array

from ..curves import evenly, smooth
from ..inpaint.architecture import GAP_SHARE
from ..inpaint.boundaries import Kinds
from ..inpaint.raster import Mask, draw
from ..inpaint.window import cell_centres
from ..sphere import Array

#: The range of half a corridor's width, in sides of the window.
_HALF_WIDTHS = (0.003, 0.075)
#: The share of corridors that take no notice of the boundaries, as a ship's track does not.
_UNRELATED = 0.25
#: The share of corridors that end at junctions if they can, as one along a whole boundary does.
_JUNCTION_TO_JUNCTION = 0.5
#: What a cell without a line costs a route, where one with a line costs 1 to 3.
_OVERLAND = 20.0
#: The points of a route are this far apart, in cells.
_STEP = 0.25


def random_corridor(
    rng: np.random.Generator, segments: Array, kinds: Kinds, size: int
) -> tuple[list[Array], float]:
    """Return the middle lines of a corridor, and half its width.

    It runs along the segments across the circle that a gap fills at inference, and may fork.
    """
    half = size * float(np.exp(rng.uniform(*np.log(_HALF_WIDTHS))))
    if rng.random() < _UNRELATED:
        segments = size - segments[..., ::-1]
    places = cell_centres(size)
    out = np.hypot(*(places - size / 2).transpose(2, 0, 1)) / (GAP_SHARE * size / 2 - half)
    prices = rng.uniform(1, 3, (3, 1, 1))
    drawn = draw(segments, kinds, size)
    costs = np.where(drawn, prices, _OVERLAND).min(axis=0)
    costs[out > 1] = np.inf
    rim = np.argwhere((out > 0.7) & (out <= 1))
    weights = costs[tuple(rim.T)] ** -3.0
    if rng.random() < _JUNCTION_TO_JUNCTION:
        weights[_is_junction(drawn.any(axis=0), rim)] *= 300
    start = rim[rng.choice(len(rim), p=weights / weights.sum())]
    weights *= np.hypot(*(rim - start).T) ** 4
    ends = rim[rng.choice(len(rim), 1 + (rng.random() < 0.3), p=weights / weights.sum())]
    routes = [np.array(route_through_array(costs, start, end)[0])[:, ::-1] + 0.5 for end in ends]
    return [_drawn(rng, route, segments, half) for route in routes], half


def _is_junction(lines: Mask, cells: np.ndarray) -> Mask:
    """Tell for some cells whether three plates come within two cells of them."""
    plates = np.pad(ndimage.label(~lines)[0], 2)
    around = np.lib.stride_tricks.sliding_window_view(plates, (5, 5))[tuple(cells.T)]
    return np.count_nonzero(np.diff(np.sort(around.reshape(-1, 25)), prepend=0), axis=1) > 2


def _drawn(rng: np.random.Generator, route: Array, segments: Array, half: float) -> Array:
    """Move a route of cells onto the lines in them, and draw it about as loosely as it is wide."""
    if len(segments):
        apart, nearest = KDTree(segments[:, 0]).query(route, distance_upper_bound=1)
        route[apart < 1] = segments[nearest[apart < 1], 0]
    route = smooth(route, round(0.3 + half * rng.uniform(0, 1.5), 1))
    return evenly(route + rng.uniform(-0.4, 0.4, 2) * half, _STEP)
