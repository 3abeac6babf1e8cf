"""Long, narrow gaps, such as users draw along a boundary whose course they doubt."""

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from skimage.graph import route_through_array

from ..curves import evenly, smooth
from ..inpaint.architecture import GAP_SHARE, Canvas
from ..inpaint.boundaries import Boundaries, Kinds
from ..inpaint.raster import Mask, crossed, draw
from ..inpaint.window import Window, cell_centres
from ..sphere import Array

#: The range of half a corridor's width, in sides of the window.
_HALF_WIDTHS = (0.003, 0.075)
#: Unless it is whole, a corridor has this chance of ignoring the boundaries, like a ship's track.
_UNRELATED = 0.25
#: A whole boundary has at least so many cells between its ends, which lie this far out in its gap.
_SHORTEST, _REACH = 6, 0.86
#: What a cell without a line costs a route, where one with a line costs 1 to 3.
_OVERLAND = 20.0
#: The points of a route are this far apart, in cells.
_STEP = 0.25


def around_boundary(
    rng: np.random.Generator, world: Boundaries, centre: Array, radius: float
) -> tuple[Array, float]:
    """Move a gap's centre and radius so that it just holds the boundary between two plates."""
    window = Window.about(centre, Canvas().cell_for(radius), Canvas.size)
    lines = crossed(window.segments(world)[0], window.size)
    cells = np.argwhere(lines)
    plates = _plates_near(lines, cells)
    is_between = np.count_nonzero(plates, axis=1) == 2
    if not is_between.any():
        return centre, radius
    pair = rng.choice(plates[is_between])[-2:]
    points = cells[np.isin(plates, pair).sum(axis=1) == 2, ::-1].astype(float) + 0.5
    apart = cdist(points, points)
    if apart.max() < _SHORTEST:
        return centre, radius
    ends = points[list(divmod(apart.argmax(), len(points)))]
    middle = window.unproject(ends.mean(axis=0))
    return middle, float(np.arccos(window.unproject(ends) @ middle).mean()) / _REACH


def random_corridor(
    rng: np.random.Generator, segments: Array, kinds: Kinds, size: int, is_whole: bool = False
) -> tuple[list[Array], float]:
    """Return the middle lines of a corridor, and half its width.

    It runs along the segments across the circle that a gap fills at inference, and may fork. If
    it ``is_whole``, it ends at junctions where it can.
    """
    half = size * float(np.exp(rng.uniform(*np.log(_HALF_WIDTHS))))
    if not is_whole and rng.random() < _UNRELATED:
        segments = size - segments[..., ::-1]
    places = cell_centres(size)
    out = np.hypot(*(places - size / 2).transpose(2, 0, 1)) / (GAP_SHARE * size / 2 - half)
    prices = rng.uniform(1, 3, (3, 1, 1))
    drawn = draw(segments, kinds, size)
    costs = np.where(drawn, prices, _OVERLAND).min(axis=0)
    costs[out > 1] = np.inf
    rim = np.argwhere((out > 0.7) & (out <= 1))
    weights = costs[tuple(rim.T)] ** -3.0
    if is_whole:
        weights[np.count_nonzero(_plates_near(drawn.any(axis=0), rim), axis=1) > 2] *= 300
    start = rim[rng.choice(len(rim), p=weights / weights.sum())]
    weights *= np.hypot(*(rim - start).T) ** 4
    ends = rim[rng.choice(len(rim), 1 + (rng.random() < 0.3), p=weights / weights.sum())]
    routes = [np.array(route_through_array(costs, start, end)[0])[:, ::-1] + 0.5 for end in ends]
    return [_drawn(rng, route, segments, half) for route in routes], half


def _plates_near(lines: Mask, cells: np.ndarray) -> np.ndarray:
    """Return a row for each cell: zeros, and the numbers of the plates within two cells of it."""
    plates = np.pad(ndimage.label(~lines)[0], 2)
    around = np.lib.stride_tricks.sliding_window_view(plates, (5, 5))[tuple(cells.T)]
    around = np.sort(around.reshape(-1, 25))
    return np.sort(around * (np.diff(around, prepend=0) > 0))


def _drawn(rng: np.random.Generator, route: Array, segments: Array, half: float) -> Array:
    """Move a route of cells onto the lines in them, and draw it about as loosely as it is wide."""
    if len(segments):
        apart, nearest = KDTree(segments[:, 0]).query(route, distance_upper_bound=1)
        route[apart < 1] = segments[nearest[apart < 1], 0]
    route = smooth(route, round(0.3 + half * rng.uniform(0, 1.5), 1))
    return evenly(route + rng.uniform(-0.4, 0.4, 2) * half, _STEP)
