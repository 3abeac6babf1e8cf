"""False completions of a gap, for the discriminator to learn from. Distances are in cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import shapely
from scipy import ndimage
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from ..curves import distances_along, evenly
from ..inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Kinds, Line
from ..inpaint.own_lines import lines_inside
from ..inpaint.plausibility import SIZE, Surroundings
from ..inpaint.polylines import ends_of, segments_and_kinds, vertices_of
from ..inpaint.raster import Mask, draw
from ..inpaint.window import Window
from ..sphere import EARTH_RADIUS_KM, Array, random_points
from .sources.voronoi import voronoi_world

#: The smallest shift that is taken to be wrong.
LEAST_SHIFT_KM = 250
#: Completions are clearly unlike if this many of their cells do not touch the other's.
_CLEAR = 12
_ON_EDGE = 0.02
_VORONOI_WORLDS = 64

Rng = np.random.Generator


@dataclass(frozen=True)
class Original:
    """A gap with its true lines, all segments of its world in view, and another world."""

    around: Surroundings
    lines: list[Line]
    segments: Array
    kinds: Kinds
    stranger: Boundaries

    def is_unlike(self, lines: Sequence[Line]) -> bool:
        """Tell whether lines clearly differ from the true ones. No lines do only if any enter."""
        drawn = _drawn(lines)
        far = (drawn & ~self._near).sum() + (self._cells & ~_widened(drawn)).sum()
        least = min(max(2, self._cells.sum() / 5), _CLEAR)
        return bool(far >= least and (lines or self.around.entries))

    @cached_property
    def _cells(self) -> Mask:
        return _drawn(self.lines)

    @cached_property
    def _near(self) -> Mask:
        return _widened(self._cells)

    def clip(self, lines: Sequence[Line]) -> list[Line]:
        """Return the parts of some lines that are in the gap."""
        return lines_inside(*segments_and_kinds(lines), self.around.area)

    def cut_from(self, rng: Rng, world: Boundaries) -> list[Line]:
        """Return the lines that the gap holds somewhere on another world."""
        near = world.arcs[rng.integers(len(world.arcs)), 0] if len(world.arcs) else np.zeros(3)
        centre = near + random_points(rng, 1)[0] * self.around.cell * SIZE / 6
        turn = rng.uniform(0, 2 * np.pi)
        window = Window.about(centre / np.linalg.norm(centre), self.around.cell, SIZE, turn)
        segments, kinds = window.segments(world)
        mapped = self.around.mapped[kinds]
        return lines_inside(segments[mapped], kinds[mapped], self.around.area)

    def random_kind(self, rng: Rng) -> int:
        """Draw one of the kinds that are mapped."""
        return int(rng.choice(np.flatnonzero(self.around.mapped)))

    def random_point(self, rng: Rng) -> Array:
        """Draw a point in a cell of the gap."""
        return rng.choice(np.argwhere(self.around.cells)[:, ::-1]) + rng.random(2)


def shifted(rng: Rng, true: Original) -> list[Line]:
    """Move the true lines, alone or with those around them, by a few hundred km or more."""
    least = LEAST_SHIFT_KM / (true.around.cell * EARTH_RADIUS_KM)
    shift = least * max(16 / least, 1.5) ** rng.random() ** 1.5 * _direction(rng)
    segments, kinds = (
        (true.segments, true.kinds) if rng.random() < 0.5 else segments_and_kinds(true.lines)
    )
    return lines_inside(segments + shift, kinds, true.around.area)


def swapped(rng: Rng, true: Original) -> list[Line]:
    """Make ridges of the trenches and trenches of the ridges."""
    return [Line((TRENCH, RIDGE, OTHER)[line.kind], line.points) for line in true.lines]


def relabelled(rng: Rng, true: Original) -> list[Line]:
    """Swap the kinds away from the edge only, so that every entry is continued by its kind."""
    core = true.around.area.buffer(-rng.uniform(1, 6))
    if core.is_empty:
        return true.lines
    inner = lines_inside(*segments_and_kinds(swapped(rng, true)), core)
    return inner + lines_inside(*segments_and_kinds(true.lines), true.around.area - core)


def voronoi(rng: Rng, true: Original) -> list[Line]:
    """Fill the gap with Voronoi plates."""
    return true.cut_from(rng, _voronoi_world(int(rng.integers(_VORONOI_WORLDS))))


def empty(rng: Rng, true: Original) -> list[Line]:
    """Draw nothing."""
    return []


def broken(rng: Rng, true: Original) -> list[Line]:
    """Wipe out a round patch of the true lines, all but their stubs, or some whole lines."""
    if rng.random() < 0.25:
        return [line for line in true.lines if rng.random() < 0.6]
    patch = shapely.Point(rng.choice(_points(true.lines))).buffer(rng.uniform(3, 14), 4)
    wiped = patch if rng.random() < 0.7 else true.around.area.buffer(-rng.uniform(1, 8))
    left = true.around.area - wiped
    return [] if left.is_empty else lines_inside(*segments_and_kinds(true.lines), left)


def scribbled(rng: Rng, true: Original) -> list[Line]:
    """Add wandering lines to the true ones, or lead them in from the entries instead."""
    if true.around.entries and rng.random() < 0.3:
        return true.clip([Line(e.kind, _wander(rng, e.point)) for e in true.around.entries])
    count = rng.geometric(0.3)
    added = [
        Line(true.random_kind(rng), _wander(rng, true.random_point(rng))) for _ in range(count)
    ]
    return true.clip(true.lines + added)


def tangled(rng: Rng, true: Original) -> list[Line]:
    """Keep the ends of the true lines, and let the lines loop or zigzag between them."""
    size, wavelength = rng.uniform(2, 6), rng.uniform(3, 12)
    return true.clip([Line(x.kind, waved(rng, x.points, size, wavelength)) for x in true.lines])


def rewired(rng: Rng, true: Original) -> list[Line]:
    """Join entries at random with smooth curves, or lead them all to one point."""
    entries = [true.around.entries[k] for k in rng.permutation(len(true.around.entries))]
    hub = true.random_point(rng)
    if rng.random() < 0.2:
        return true.clip([Line(e.kind, _curve(rng, e.point, hub)) for e in entries])
    lines: list[Line] = []
    while entries:
        entry = entries.pop()
        alike = [k for k, other in enumerate(entries) if other.kind == entry.kind]
        if alike or (entries and not lines):
            target = entries.pop((alike or [0])[0]).point
        else:
            target = rng.choice(vertices_of(lines)) if lines else hub
        lines.append(Line(entry.kind, _curve(rng, entry.point, target)))
    return true.clip(lines)


def transplanted(rng: Rng, true: Original) -> list[Line]:
    """Bend another world's lines onto the entries, and tie the other entries to them."""
    lines = [Line(x.kind, evenly(x.points, 1)) for x in true.cut_from(rng, true.stranger)]
    entries, ends = true.around.entries, ends_of(lines)
    outer = np.flatnonzero(
        shapely.dwithin(true.around.area.boundary, shapely.points(ends), _ON_EDGE)
    )
    if not (entries and len(outer)):
        return lines
    unlike = np.not_equal.outer([e.kind for e in entries], [lines[k // 2].kind for k in outer])
    met, chosen = linear_sum_assignment(cdist(true.around.anchors, ends[outer]) + 12 * unlike)
    sources = ends[outer[chosen]]
    kinds = {end // 2: entries[k].kind for k, end in zip(met, outer[chosen], strict=True)}
    spare = set(np.delete(outer, chosen) // 2) - set(kinds)
    lines = [
        Line(kinds.get(k, x.kind), _bent(x.points, sources, true.around.anchors[met] - sources))
        for k, x in enumerate(lines)
        if k not in spare
    ]
    points = vertices_of(lines)
    for entry in (entry for k, entry in enumerate(entries) if k not in met):
        nearest = points[cdist([entry.point], points).argmin()]
        lines.append(Line(entry.kind, _curve(rng, entry.point, nearest)))
    return true.clip(lines)


#: Each way to be wrong, and how often it is trained on.
FAKES: dict[Callable[[Rng, Original], list[Line]], float] = {
    shifted: 0.17,
    swapped: 0.07,
    relabelled: 0.08,
    voronoi: 0.06,
    empty: 0.04,
    broken: 0.12,
    scribbled: 0.1,
    tangled: 0.06,
    rewired: 0.12,
    transplanted: 0.18,
}


def waved(rng: Rng, points: Array, size: float, wavelength: float) -> Array:
    """Push a line about by waves of some size and length, without moving its ends."""
    points = evenly(points, min(wavelength / 6, 1))
    along = distances_along(points)
    phases = 2 * np.pi * (along[:, None] / (wavelength * rng.uniform(0.6, 1.6, 3)) + rng.random(3))
    ease = np.minimum(np.minimum(along, along[-1] - along) / (2 * size), 1)
    return points + ease[:, None] * np.sin(phases) @ rng.normal(0, size / 1.7, (3, 2))


@cache
def _voronoi_world(seed: int) -> Boundaries:
    return voronoi_world(np.random.default_rng(seed)).boundaries


def _drawn(lines: Sequence[Line]) -> Mask:
    return draw(*segments_and_kinds(lines), SIZE)


def _widened(cells: Mask) -> Mask:
    return ndimage.maximum_filter(cells, (1, 3, 3))


def _direction(rng: Rng) -> Array:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


def _points(lines: Sequence[Line]) -> Array:
    return np.vstack([evenly(line.points, 1) for line in lines])


def _wander(rng: Rng, start: Array) -> Array:
    """Return a random walk that sets off roughly towards the middle of the window."""
    x, y = SIZE / 2 - start
    turns = rng.normal(0, rng.uniform(0.03, 0.7), rng.integers(6, 70))
    headings = np.arctan2(y, x) + rng.normal(0, 0.6) + np.cumsum(turns)
    steps = np.column_stack([np.cos(headings), np.sin(headings)])
    return np.vstack([start, start + np.cumsum(steps, axis=0)])


def _curve(rng: Rng, start: Array, end: Array) -> Array:
    """Return a line that bows towards the middle of the window and wanders a little."""
    middle, span = (start + end) / 2, np.linalg.norm(end - start)
    inward = SIZE / 2 - middle
    control = middle + rng.random() * inward * min(span / (np.linalg.norm(inward) + 1), 1)
    t = np.linspace(0, 1, 12)[:, None]
    bow = (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end
    return waved(rng, bow, rng.uniform(0.05, 1), rng.uniform(10, 30))


def _bent(points: Array, sources: Array, shifts: Array) -> Array:
    """Move points with the sources that they are near."""
    weights = (cdist(points, sources) + 1e-9) ** -2
    return points + weights @ shifts / weights.sum(axis=1, keepdims=True)
