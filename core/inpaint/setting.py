"""Setting a window on a gap, and making its scene from the known lines."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
import shapely

from ..sphere import Array, angle_between
from ..world_grid import read_grid
from .architecture import Canvas
from .bearing import bearing
from .boundaries import KINDS, RIDGE, TRENCH, Boundaries
from .cutting import cut_lines
from .gaps import Gap, solid_angle
from .landing import Landing
from .outlines import outline_of, rounded, steady_outline
from .polylines import cells_of, segments_of
from .raster import Mask, cover, describe, draw, encode
from .scene import Scene
from .window import Window

#: A gap of more than this solid angle, a quarter of the globe, is an ocean and no plate's interior.
_VAST = np.pi


class Setting:
    """A window on one of ``gaps``, turned to face the known lines and not north."""

    def __init__(
        self,
        known: Boundaries,
        gap: Gap,
        gaps: Sequence[Gap],
        canvas: Canvas,
        continents: Mask | None = None,
    ) -> None:
        size, cell = canvas.size, canvas.cell_for(gap.radius)
        # Lines are cut on the usual cells, so that entries do not depend on the canvas.
        usual = Canvas().cell_for(gap.radius)
        upright = Window.about(gap.centre, usual, round(size * cell / usual))
        centres, radii = _circles(gaps)
        in_reach = angle_between(centres, gap.centre) < radii + cell * size
        neighbours = [other for other in compress(gaps, in_reach) if other is not gap]
        segments, self._kinds = upright.segments(_visible(known, upright, neighbours))
        turn = bearing(segments, self._kinds, upright.project(gap.edge), upright.size)
        self._gap, self._plane = gap, Window.about(gap.centre, usual, upright.size, turn)
        self._window = window = Window(self._plane.frame, cell, size)
        self._segments = self._plane.taken_from(upright, segments)
        self._beside = _cover_neighbours(neighbours, window)
        self._land = None if continents is None else read_grid(continents, window.middles())
        self._mapped, self._is_vast = _mapped_kinds(known, gaps), solid_angle(gap.area) > _VAST

    def as_drawn(self) -> Scene:
        """Return the scene of the gap's own edge and the known lines' own vertices."""
        return self._scene(outline_of(self._gap, self._plane), self._segments)

    def steady(self) -> Scene:
        """Return nearly that scene, in numbers that are the same anywhere on the globe.

        The least change to them can change which completion is chosen.
        """
        return self._scene(steady_outline(self._gap, self._plane), rounded(self._segments))

    def landing(self, scene: Scene) -> Landing:
        """Return what moves lines from the steady scene onto the gap's own edge."""
        segments = self._window.taken_from(self._plane, self._segments)
        return Landing(scene, outline_of(self._gap, self._window), segments, self._kinds)

    def _scene(self, outline: shapely.Geometry, segments: Array) -> Scene:
        window, plane = self._window, self._plane
        cut = cut_lines(segments, self._kinds, outline, plane.size, self._is_beside)
        if (plane.cell, plane.size) != (window.cell, window.size):
            cut = cut.moved(lambda points: window.taken_from(plane, points))
        cells = cover(segments_of(cut.area.boundary), window.size)
        drawn = draw(cut.segments, cut.kinds, window.size) & ~self._beside
        # Other gaps are shown as plate. Large blanks beside the gap mislead the generator.
        image = encode(drawn, cells, self._land, cut.rays(window.size))
        mapped = self._mapped.copy()
        mapped[[RIDGE, TRENCH]] |= self._is_vast or bool(cut.border)
        facts = describe(window.cell, mapped)
        return Scene(
            **vars(cut),
            window=window,
            cells=cells,
            beside=self._beside & ~cells,
            image=image,
            facts=facts,
            is_vast=self._is_vast,
        )

    def _is_beside(self, points: Array) -> Mask:
        points = self._window.taken_from(self._plane, points)
        return self._beside[cells_of(points.clip(0, self._window.size - 1))]


def _circles(gaps: Sequence[Gap]) -> tuple[Array, Array]:
    return np.reshape([gap.centre for gap in gaps], (-1, 3)), np.array([gap.radius for gap in gaps])


def _held(points: Array, gap: Gap) -> Mask:
    """Tell which unit vectors are in a gap, looking only at those in the circle around it."""
    held = points @ gap.centre > np.cos(gap.radius + 1e-3)
    held[held] = gap.holds(points[held])
    return held


def _mapped_kinds(known: Boundaries, gaps: Sequence[Gap]) -> Mask:
    """Tell for each kind whether any of its lines lie outside the gaps."""
    centres, radii = _circles(gaps)

    def any_outside(ends: Array) -> bool:
        for gap in compress(gaps, (ends @ centres.T > np.cos(radii + 1e-3)).any(axis=0)):
            ends = ends[~gap.holds(ends)]
        return len(ends) > 0

    def is_mapped(arcs: np.ndarray) -> bool:
        # A few ends from all over nearly always settle it.
        step = len(arcs) // 64 + 1
        return any(any_outside(known.arcs[arcs[first::step], 0]) for first in range(step))

    return np.array([is_mapped(np.flatnonzero(known.kinds == kind)) for kind in range(len(KINDS))])


def _visible(known: Boundaries, window: Window, neighbours: Sequence[Gap]) -> Boundaries:
    seen = window.sees(known.arcs)
    arcs, kinds = known.arcs[seen], known.kinds[seen]
    hidden = np.zeros(len(arcs), bool)
    for gap in neighbours:
        hidden |= _held(arcs.reshape(-1, 3), gap).reshape(-1, 2).all(axis=1)
    return Boundaries(arcs[~hidden], kinds[~hidden])


def _cover_neighbours(gaps: Sequence[Gap], window: Window) -> Mask:
    """Mark the cells of other gaps, which may lie across the window's horizon."""
    if not gaps:
        return np.zeros((window.size, window.size), bool)
    arcs, middles = np.concatenate([gap.edge for gap in gaps]), window.middles()
    edge = window.segments(Boundaries(arcs, np.zeros(len(arcs), np.uint8)))
    return np.any([draw(*edge, window.size)[0], *(_held(middles, gap) for gap in gaps)], axis=0)
