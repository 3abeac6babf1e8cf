"""Training examples, cut on the fly. Stored worlds are few, so no two cuts are alike."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..inpaint.architecture import FINEST_LEARNT, Canvas
from ..inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Kinds
from ..inpaint.raster import Image, Mask, describe, draw, draw_rays, encode, pieces, render
from ..inpaint.window import Window, cell_centres
from ..sphere import Array, normalize, random_points
from ..world_grid import grid_points, read_grid
from .corridors import around_boundary
from .gap_shapes import (
    along_lines,
    basin,
    between_coasts,
    between_lines,
    hidden_by,
    random_gap,
    touched_by,
)
from .hiding import Hiding
from .snapshots import Snapshot
from .worlds import Worlds

#: The chance that a user has no layer of ridges, of trenches, and of other boundaries.
_WITHHELD = np.array([0.02, 0.02, 0.15])
_CONTINENTS_WITHHELD = 0.65
#: A gap with a larger radius, in radians, is an ocean.
_OCEAN = 1.2
#: The chances of a gap between lines and of one between coasts: in lesser gaps, and in oceans.
_SHAPES = {False: (0.08, 0.03), True: (0.45, 0.25)}
#: Such a gap takes at least this share of the window.
_LEAST_SHARE = 0.1
#: The chance of a corridor, and the share of those that hold the whole boundary of two plates.
_CORRIDORS, _WHOLE = 0.1, 0.5
#: The range of the radius in which a basin is looked for.
_BASIN_RADII = (0.6, 2.2)
#: The longest segment, in cells.
_LONGEST = 0.5
_GLOBE = grid_points(12, 24).reshape(-1, 3)
#: The wavelengths at which stored worlds are bent, in sides of the window.
_WAVELENGTHS = np.array([1.5, 1.2, 0.9, 0.6, 0.45, 0.3, 0.2, 0.14])

Images = TypeVar("Images")
#: Reads the continents, which is slow and mostly not needed.
_Land = Callable[[], Image | None]


class Batch(NamedTuple, Generic[Images]):
    """Inputs, their descriptions, targets, and the true cells of each kind, as in ``raster``."""

    known: Images
    facts: Images
    target: Images
    drawn: Images


class Examples:
    """An endless source of windows with gaps.

    A basin is looked for in the share ``basins`` of them, below 1. If none fits, another is cut.
    """

    def __init__(
        self,
        worlds: Worlds,
        architecture: Canvas,
        rng: np.random.Generator,
        gaps: int,
        basins: float = 0,
    ) -> None:
        self._worlds, self._basins = worlds, basins
        self._architecture = architecture
        self._gaps = [random_gap(rng, architecture.size) for _ in range(gaps)]

    def batch(self, rng: np.random.Generator, count: int, step: int = 0) -> Batch[np.ndarray]:
        """Return some examples, from the worlds that are in use at a step of training."""
        examples = [self._example(rng, *self._worlds.draw(rng, step)) for _ in range(count)]
        return Batch(*map(np.stack, zip(*examples, strict=True)))

    def _example(self, rng: np.random.Generator, world: Snapshot, is_stored: bool) -> Batch:
        size = self._architecture.size
        is_basin = self._basins > 0 and rng.random() < self._basins
        is_corridor = not is_basin and rng.random() < _CORRIDORS
        is_whole = is_corridor and rng.random() < _WHOLE
        radius = rng.uniform(*_BASIN_RADII) if is_basin else random_radius(rng)
        centre = _centre(rng, world, radius)
        if is_whole:
            centre, radius = around_boundary(rng, world.boundaries, centre, radius)
        cell = max(self._architecture.cell_for(radius), FINEST_LEARNT)
        # The world is shrunk or enlarged unannounced, so that no one density of plates is learnt.
        zoom = np.exp(rng.normal(0.06, 0.16)) if radius < _OCEAN and not is_whole else 1
        view = View.random(rng, centre, cell * zoom, size)
        view = view.bent(rng) if is_stored else view
        given = rng.random(3) >= _WITHHELD
        segments, arcs = view.segments(world.boundaries)
        # A gap hides whole segments, so they must be short for lines to end on its edge.
        starts, steps, source = pieces(segments, _LONGEST)
        segments, arcs = np.stack([starts, starts + steps], axis=1), arcs[source]
        kinds = world.boundaries.kinds[arcs]
        kinds = relabel(rng, segments, kinds) if _lists_other(world) else kinds
        land = cache(lambda: None if world.continents is None else view.read(world.continents))
        if is_corridor:
            hiding = along_lines(rng, segments, kinds, size, is_whole)
        elif not is_basin:
            hiding = self._hiding(rng, segments, land, radius > _OCEAN)
        elif not _is_ample(hiding := basin(rng, segments, size)):
            return self._example(rng, world, is_stored)
        rays = draw_rays(*hiding.entries(segments, kinds, size), size) * given[:, None, None]
        shown = given[kinds]
        segments, arcs, kinds = segments[shown], arcs[shown], kinds[shown]
        hidden = hiding.hidden[shown]
        target = render(segments, kinds, size, None if world.rates is None else world.rates[arcs])
        if world.divergence is not None:
            target[0] = _mapped_signs(view.read(world.divergence), given)
        known, lost = (draw(segments[part], kinds[part], size) for part in (~hidden, hidden))
        has_land = rng.random() >= _CONTINENTS_WITHHELD
        image = encode(known, touched_by(hiding.gap), land() if has_land else None, rays)
        return Batch(image, describe(cell, given), target, known | lost)

    def _hiding(
        self, rng: np.random.Generator, segments: Array, land: _Land, is_ocean: bool
    ) -> Hiding:
        """Return a gap, and what it hides. One that comes out small is a free shape."""
        gap = self._gaps[rng.integers(len(self._gaps))]
        (lined, coastal), chance = _SHAPES[is_ocean], rng.random()
        if chance < lined:
            plates = between_lines(rng, segments, self._architecture.size, land())
            if _is_ample(plates):
                return plates
        elif chance < lined + coastal and (shares := land()) is not None:
            gap = sea if (sea := between_coasts(rng, shares)).mean() > _LEAST_SHARE else gap
        return hidden_by(gap, segments)


@dataclass(frozen=True)
class View:
    """A window whose plane is bent smoothly by waves, of which there may be none."""

    window: Window
    waves: Array
    phases: Array
    shifts: Array

    @classmethod
    def random(cls, rng: np.random.Generator, centre: Array, cell: float, size: int) -> "View":
        frame = Window.about(centre, cell, size, rng.uniform(0, 2 * np.pi)).frame
        mirrored = frame[[1, 0, 2]] if rng.random() < 0.5 else frame
        return cls(Window(mirrored, cell, size), np.empty((2, 0)), np.empty(0), np.empty((0, 2)))

    def bent(self, rng: np.random.Generator) -> "View":
        lengths = self.window.size * _WAVELENGTHS
        directions, phases = rng.uniform(0, 2 * np.pi, (2, len(lengths)))
        waves = 2 * np.pi / lengths * np.array([np.cos(directions), np.sin(directions)])
        shifts = rng.normal(0, rng.uniform(0.006, 0.022), (len(lengths), 2)) * lengths[:, None]
        return View(self.window, waves, phases, shifts)

    def segments(self, boundaries: Boundaries) -> tuple[Array, np.ndarray]:
        """Return the plane segments in view, and the index of each one's arc."""
        arcs = np.flatnonzero(self.window.sees(boundaries.arcs))
        segments = self.window.project(boundaries.arcs[arcs])
        segments += self._shift(segments)
        half = self.window.size / 2
        shown = (np.abs(segments[:, 0] - half) < half + 5).all(axis=1)
        return segments[shown], arcs[shown]

    def read(self, grid: np.ndarray) -> Image:
        """Return a world grid on the cells, which means undoing the bend."""
        points = cells = cell_centres(self.window.size)
        for _ in range(4 if len(self.phases) else 0):
            points = cells - self._shift(points)
        return read_grid(grid, self.window.unproject(points))

    def _shift(self, points: Array) -> Array:
        waves, phases, shifts, places = (
            x.astype(np.float32) for x in (self.waves, self.phases, self.shifts, points)
        )
        sines = np.sin(waves.T @ places.reshape(-1, 2).T + phases[:, None])
        return (sines.T @ shifts).reshape(points.shape).astype(float)


def random_radius(rng: np.random.Generator) -> float:
    """Draw a gap's radius in radians: mostly an ocean basin's, or else any, or a superocean's."""
    chance = rng.random()
    if chance < 0.16:
        return float(np.exp(rng.uniform(np.log(0.08), np.log(1.2))))
    return rng.uniform(1, 2.4) if chance < 0.4 else float(np.exp(rng.normal(np.log(0.64), 0.2)))


def random_centre(rng: np.random.Generator, world: Boundaries, radius: float) -> Array:
    """Draw a point anywhere, or one near a boundary."""
    if rng.random() < 0.35 or not len(world.arcs):
        return random_points(rng, 1)[0]
    return normalize(world.arcs[rng.integers(len(world.arcs)), 0] + rng.normal(0, radius / 2, 3))


def _centre(rng: np.random.Generator, world: Snapshot, radius: float) -> Array:
    """Draw a centre, which for half of the oceans lies about opposite the continents."""
    if radius < _OCEAN or world.continents is None or rng.random() < 0.5:
        return random_centre(rng, world.boundaries, radius)
    weights = read_grid(world.continents, _GLOBE) * np.hypot(*_GLOBE.T[:2])
    return normalize(rng.normal(0, 0.2, 3) - normalize(weights @ _GLOBE))


def _is_ample(hiding: Hiding) -> bool:
    return bool(hiding.gap.mean() > _LEAST_SHARE and hiding.hidden.any())


def _lists_other(world: Snapshot) -> bool:
    return world.divergence is None and bool((world.boundaries.kinds == OTHER).any())


def relabel(rng: np.random.Generator, segments: Array, kinds: Kinds) -> Kinds:
    """Sometimes call short stretches of ridge 'other', as maps do that list each transform."""
    if rng.random() > 0.15:
        return kinds
    pattern = np.sin(segments[:, 0] @ rng.normal(0, 0.6, (2, 4))).sum(axis=1)
    renamed = (pattern > rng.uniform(1, 2.5)) & (kinds == RIDGE)
    return np.where(renamed, OTHER, kinds).astype(np.uint8)


def _mapped_signs(divergence: Image, given: Mask) -> Image:
    return divergence.clip(-float(given[TRENCH]), float(given[RIDGE]))
