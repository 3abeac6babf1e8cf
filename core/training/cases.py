"""Square gaps cut from known worlds, and the baselines that a generator must beat on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import shapely
from scipy.spatial.distance import pdist, squareform

from ..errors import InputError
from ..inpaint.boundaries import RIDGE, TRENCH, Boundaries, Line
from ..inpaint.gaps import Gap, area_around, find_gaps
from ..inpaint.window import Window
from ..sphere import EARTH_RADIUS_KM, Array, random_points
from .measures import CELLS, boundary_cells
from .snapshots import Snapshot

SIDE_KM = 6000
#: The corners of a larger square come near the antipode, where the projection tears.
_LARGEST_KM = 24000
_FEWEST_CELLS = 10
#: Squares are drawn in rounds. Few of the smallest hold both kinds.
_TRIES, _ROUNDS = 2000, 10
#: Squares looked at for each empty one that is wanted.
_EMPTY_TRIES = 100
_SQUARE = shapely.box(0, 0, CELLS, CELLS)


@dataclass(frozen=True)
class Case:
    """A world, a square in an azimuthal equidistant projection, and the true cells in it."""

    world: Boundaries
    square: Window
    truth: list[Array]
    continents: np.ndarray | None = None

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
    worlds: Sequence[Boundaries | Snapshot],
    count: int,
    rng: np.random.Generator,
    side_km: float = SIDE_KM,
) -> Iterator[Case]:
    """Draw squares about random centres that hold at least ten ridge and ten trench cells."""
    for _ in range(count):
        rounds = (_squares(worlds, _TRIES, rng, side_km) for _ in range(_ROUNDS))
        for world, square, continents in chain.from_iterable(rounds):
            if not {RIDGE, TRENCH} <= set(world.kinds[square.sees(world.arcs)].tolist()):
                continue
            truth = boundary_cells(world, square)
            if min(map(len, truth)) >= _FEWEST_CELLS:
                yield Case(world, square, truth, continents)
                break
        else:
            raise InputError(
                f"None of {_TRIES * _ROUNDS} squares of {side_km:g} km holds both ridges and "
                "trenches. Use data with both kinds, or larger squares."
            )


def cut_empty_cases(
    worlds: Sequence[Boundaries | Snapshot],
    count: int,
    rng: np.random.Generator,
    side_km: float = SIDE_KM,
) -> Iterator[Case]:
    """Draw up to ``count`` squares that hold no boundary of any kind. Small plates allow none."""
    empty = (
        Case(world, square, [np.empty((0, 2))] * 2, continents)
        for world, square, continents in _squares(worlds, _EMPTY_TRIES * count, rng, side_km)
        if not _SQUARE.intersects(shapely.linestrings(square.segments(world)[0])).any()
    )
    return islice(empty, count)


def _squares(
    worlds: Sequence[Boundaries | Snapshot], count: int, rng: np.random.Generator, side_km: float
) -> Iterator[tuple[Boundaries, Window, np.ndarray | None]]:
    if side_km > _LARGEST_KM:
        raise InputError(f"A square of {side_km:g} km is too large. Choose up to {_LARGEST_KM} km.")
    for centre in random_points(rng, count):
        world = worlds[int(rng.integers(len(worlds)))]
        square = Window.about(centre, side_km / CELLS / EARTH_RADIUS_KM, CELLS)
        if isinstance(world, Snapshot):
            yield world.boundaries, square, world.continents
        else:
            yield world, square, None


def random_scatter(case: Case, rng: np.random.Generator) -> list[Array]:
    """Return as many cells of each kind as the truth has, anywhere in the square."""
    picks = (rng.choice(CELLS**2, len(cells), replace=False) for cells in case.truth)
    return [np.column_stack(np.divmod(pick, CELLS)).astype(float) for pick in picks]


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
