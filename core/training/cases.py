"""Square gaps cut from known worlds, and the baseline that a generator must beat on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from scipy.spatial.distance import pdist, squareform

from ..errors import InputError
from ..inpaint.boundaries import RIDGE, TRENCH, Boundaries, Line
from ..inpaint.gaps import Gap, area_around, find_gaps
from ..inpaint.window import Window
from ..sphere import EARTH_RADIUS_KM, Array, random_points
from .measures import CELLS, boundary_cells

_FEWEST_CELLS = 10
_MOST_TRIES = 2000
_SQUARE = shapely.box(0, 0, CELLS, CELLS)


@dataclass(frozen=True)
class Case:
    """A world, a square in an azimuthal equidistant projection, and the true cells in it."""

    world: Boundaries
    square: Window
    truth: list[Array]

    def gap(self) -> Gap:
        """Return the square as a gap."""
        ring = self.square.unproject(shapely.get_coordinates(_SQUARE.segmentize(0.25)))
        return find_gaps([area_around(ring, self.square.frame[2])])[0]

    def crossings(self, kind: int) -> Array:
        """Return the plane coordinates at which boundaries of a kind cross the square's edge."""
        segments, kinds = self.square.segments(self.world)
        lines = shapely.multilinestrings(shapely.linestrings(segments[kinds == kind]))
        return shapely.get_coordinates(lines & _SQUARE.boundary) if lines else np.empty((0, 2))


def cut_cases(
    worlds: Sequence[Boundaries], count: int, rng: np.random.Generator, side_km: float = 6000
) -> Iterator[Case]:
    """Draw squares about random centres that hold at least ten ridge and ten trench cells."""
    for _ in range(count):
        for centre in random_points(rng, _MOST_TRIES):
            world = worlds[int(rng.integers(len(worlds)))]
            square = Window.about(centre, side_km / CELLS / EARTH_RADIUS_KM, CELLS)
            truth = boundary_cells(world, square)
            if min(map(len, truth)) >= _FEWEST_CELLS:
                yield Case(world, square, truth)
                break
        else:
            raise InputError(
                f"None of {_MOST_TRIES} squares of {side_km:g} km holds both ridges and trenches. "
                "Use data with both kinds, or larger squares."
            )


def straight_links(case: Case) -> list[Line]:
    """Join the nearest loose ends of each kind, and lead an odd one to the centre."""
    return [
        Line(kind, case.square.unproject(np.linspace(start, end, CELLS)))
        for kind in (RIDGE, TRENCH)
        for start, end in _nearest_pairs(case.crossings(kind))
    ]


def _nearest_pairs(ends: Array) -> Iterator[Array]:
    while len(ends) > 1:
        distances = squareform(pdist(ends))
        np.fill_diagonal(distances, np.inf)
        pair = list(np.unravel_index(distances.argmin(), distances.shape))
        yield ends[pair]
        ends = np.delete(ends, pair, axis=0)
    if len(ends):
        yield np.array([ends[0], [CELLS / 2, CELLS / 2]])
