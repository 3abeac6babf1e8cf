"""True and false completions of random gaps, each drawn in a random style."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import shapely
from scipy.spatial.distance import cdist

from ..curves import evenly, smooth
from ..inpaint.boundaries import Kinds, Line
from ..inpaint.cutting import outside
from ..inpaint.entries import find_entries
from ..inpaint.own_lines import lines_inside
from ..inpaint.plausibility import SIZE, ScoringCanvas, Surroundings
from ..inpaint.polylines import ends_of, segments_of
from ..inpaint.raster import Image, Mask, cover
from ..sphere import EARTH_RADIUS_KM, Array
from . import fakes
from .corridors import random_corridor
from .examples import View, random_centre, relabel
from .fakes import FAKES, Original, Rng
from .gap_shapes import random_outline
from .worlds import Worlds

#: The chance that a user has no layer of ridges, of trenches, and of other boundaries.
_WITHHELD = np.array([0.03, 0.03, 0.35])
#: A hand misses the end of a line by up to this many cells, and never by more than this many km.
_SLACK_CELLS, _SLACK_KM = 0.5, 50
#: The chance that a gap is a corridor.
_CORRIDORS = 0.2
#: So many true completions, and as many false ones, are made of each gap.
_PAIRS = 2
#: So many gaps are in use at a time, and each about so often.
_POOL, _USES = 512, 4
#: Their images are kept as bytes, with this many levels to a unit.
_LEVELS = 128

_Example = tuple[np.ndarray, Image, bool]

Values = TypeVar("Values")


class Batch(NamedTuple, Generic[Values]):
    """The discriminator's input, and 1 for each completion that is true."""

    images: Values
    facts: Values
    real: Values


class Completions:
    """An endless source of completions, true and false in turn.

    Making one takes longer than learning from it, so each is used a few times, turned and mirrored.
    """

    def __init__(self, worlds: Worlds, rng: Rng, gaps: int) -> None:
        self._worlds = worlds
        self._gaps = [_with_cells(_random_area(rng)) for _ in range(gaps)]
        self._seed = int(rng.integers(2**62))
        self._lessons: dict[int, tuple[int, list[_Example]]] = {}

    def batch(self, rng: Rng, count: int, step: int = 0) -> Batch[np.ndarray]:
        """Return some completions, from the gaps that are in use at a step of training."""
        examples: list[_Example] = []
        while len(examples) < count:
            number = step * count // (2 * _PAIRS * _USES) + int(rng.integers(min(step + 16, _POOL)))
            examples += self._lesson(number)
        images, facts, real = zip(*examples[:count], strict=True)
        turned = np.stack([_turned(rng, image) for image in images], dtype=np.float32)
        return Batch(turned / _LEVELS, np.stack(facts), np.array(real, np.float32))

    def original(self, rng: Rng, step: int) -> Original:
        """Cut a gap of any size and shape from one of the worlds."""
        world, is_stored = self._worlds.draw(rng, step)
        radius = _random_radius(rng)
        cell = ScoringCanvas().cell_for(radius)
        zoom = np.exp(rng.normal(0.1, 0.2)) if radius < 1.2 else 1
        view = View.random(rng, random_centre(rng, world.boundaries, radius), cell * zoom, SIZE)
        segments, arcs = (view.bent(rng) if is_stored else view).segments(world.boundaries)
        kinds = relabel(rng, segments, world.boundaries.kinds[arcs])
        mapped = rng.random(3) >= _WITHHELD
        mapped |= not mapped[:2].any()
        segments, kinds = segments[mapped[kinds]], kinds[mapped[kinds]]
        if rng.random() < _CORRIDORS:
            area, cells = _with_cells(corridor_area(rng, segments, kinds))
        else:
            area, cells = self._gaps[rng.integers(len(self._gaps))]
        shapely.prepare(area)
        known = outside(segments, kinds, area)
        entries, hidden = find_entries(*known, area), self._neighbour(rng) & ~cells
        around = Surroundings(area, cells, hidden, *known, entries, cell, mapped)
        stranger = self._worlds.draw(rng, step)[0].boundaries
        return Original(around, lines_inside(segments, kinds, area), segments, kinds, stranger)

    def _lesson(self, number: int) -> list[_Example]:
        """Return the completions of the gap of some number, which depend on the number alone."""
        if self._lessons.get(number % _POOL, [None])[0] != number:
            rng = np.random.default_rng([self._seed, number])
            true = self.original(rng, number // 12)
            self._lessons[number % _POOL] = number, list(_examples(rng, true))
        return self._lessons[number % _POOL][1]

    def _neighbour(self, rng: Rng) -> Mask:
        """Return the cells of another gap in view, which there seldom is."""
        cells = self._gaps[rng.integers(len(self._gaps))][1]
        return np.roll(cells, rng.integers(16, 48, 2), axis=(0, 1)) & (rng.random() < 0.08)


def _examples(rng: Rng, true: Original) -> Iterator[_Example]:
    # Gaps without lines are common and teach little.
    if true.lines or rng.random() < 0.4:
        for false in islice(_false_completions(rng, true), _PAIRS):
            for lines, real in ((true.lines, True), (false, False)):
                image = true.around.image(restyled(rng, lines, true.around.cell))
                yield np.rint(image * _LEVELS).astype(np.uint8), true.around.facts, real


def _random_area(rng: Rng) -> shapely.Geometry:
    """Return a gap in the middle of the window."""
    shell, *holes = (shapely.Polygon(ring).buffer(0) for ring in random_outline(rng, SIZE))
    return shell.difference(shapely.union_all(holes))


def _with_cells(area: shapely.Geometry) -> tuple[shapely.Geometry, Mask]:
    return area, cover(segments_of(area.boundary), SIZE)


def corridor_area(
    rng: Rng, segments: Array, kinds: Kinds, is_whole: bool = False
) -> shapely.Geometry:
    """Return a corridor across the discriminator's window."""
    routes, half = random_corridor(rng, segments, kinds, SIZE, is_whole)
    return shapely.MultiLineString(routes).simplify(half / 10).buffer(half, quad_segs=2)


def restyled(rng: Rng, lines: Sequence[Line], cell: float) -> Sequence[Line]:
    """Redraw lines as they are, with few vertices, smoothly or shakily, and snapped or not."""
    style = [None, *STYLES.values()][rng.choice(4, p=[0.35, 0.3, 0.22, 0.13])]
    if style:
        strength = rng.random()
        lines = [Line(x.kind, style(rng, x.points, strength)) for x in cut_at_junctions(lines)]
    if rng.random() < 0.25:
        slack = rng.random() * min(_SLACK_CELLS, _SLACK_KM / (cell * EARTH_RADIUS_KM))
        lines = [Line(x.kind, x.points + rng.uniform(-slack, slack, 2)) for x in lines]
    return lines


def _coarse(rng: Rng, points: Array, strength: float) -> Array:
    return shapely.get_coordinates(shapely.LineString(points).simplify(0.2 + 1.5 * strength))


def _smooth(rng: Rng, points: Array, strength: float) -> Array:
    return smooth(points, 1 + 4 * strength)


def _shaky(rng: Rng, points: Array, strength: float) -> Array:
    return fakes.waved(rng, points, 0.1 + 0.35 * strength, 2 + 3 * strength)


#: Ways to redraw a line, each with a strength from 0 to 1.
STYLES = {"few vertices": _coarse, "smoothed": _smooth, "shaky": _shaky}


def cut_at_junctions(lines: Sequence[Line]) -> Iterator[Line]:
    """Cut lines where others end on them, so that redrawing leaves the network whole."""
    ends = ends_of(lines)
    for line in lines:
        points = evenly(line.points, 0.5)
        apart = cdist(ends, points)
        cuts = apart.argmin(axis=1)
        is_cut = (apart.min(axis=1) < 0.3) & (cuts > 0) & (cuts < len(points) - 1)
        points[cuts[is_cut]] = ends[is_cut]
        stops = np.unique([0, *cuts[is_cut], len(points) - 1])
        yield from (Line(line.kind, points[a : b + 1]) for a, b in pairwise(stops))


def _false_completions(rng: Rng, true: Original) -> Iterator[list[Line]]:
    """Yield some completions that are clearly not the true one."""
    ways = list(FAKES) if true.lines else [fakes.voronoi, fakes.scribbled, fakes.transplanted]
    weights = np.array([FAKES[way] for way in ways])
    for index in rng.choice(len(ways), 4 * _PAIRS, p=weights / weights.sum()):
        lines = ways[index](rng, true)
        if true.is_unlike(lines) or (ways[index] is fakes.shifted and true.around.entries):
            yield lines


def _random_radius(rng: Rng) -> float:
    """Draw a gap's radius in radians: an ocean basin's, or any from 150 km to most of the globe."""
    if rng.random() < 0.5:
        return float(np.exp(rng.normal(np.log(0.7), 0.35)).clip(max=2.3))
    return 0.023 ** rng.random() if rng.random() < 0.6 else rng.uniform(1, 2.3)


def _turned(rng: Rng, image: Image) -> Image:
    turned = np.rot90(image, rng.integers(4), axes=(1, 2))
    return turned[:, ::-1] if rng.random() < 0.5 else turned
