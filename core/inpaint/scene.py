"""One gap in its window: what the generator is shown, and where known lines enter."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
import shapely
from scipy.spatial.distance import cdist

from ..polygons import polygon_parts
from ..sphere import Array, angle_between, to_vectors
from ..world_grid import read_grid
from .architecture import Canvas
from .borders import BESIDE, ROUGH, docks_on, room_in
from .boundaries import KINDS, RIDGE, TRENCH, Boundaries
from .cutting import Cut, cut_lines
from .entries import ALONG
from .gaps import Gap, edge_arcs, solid_angle
from .polylines import cells_of, segments_of
from .raster import Image, Mask, cover, describe, draw, encode
from .window import Window

#: Cracks narrower than this, in cells, are seams along the antimeridian and are closed.
_SEAM = 0.01
#: A gap of more than this solid angle, a quarter of the globe, is an ocean and no plate's interior.
_VAST = np.pi


@dataclass(frozen=True)
class Scene(Cut):
    """A gap in the plane coordinates of its window.

    Attributes
    ----------
    cells
        The cells that hold any of the gap.
    image, facts
        The generator's input. All gaps in view are blank, but for known lines on this one's edge.
    is_vast
        Whether the gap is so large that it holds ridges and trenches, whatever is known of them.
    """

    window: Window
    cells: Mask
    image: Image
    facts: Image
    is_vast: bool

    @cached_property
    def interior(self) -> shapely.Geometry:
        """The gap without the very rim, where rounding decides whether a point is in it."""
        inner = self.area.buffer(-ALONG)
        shapely.prepare(inner)
        return inner

    @cached_property
    def rough(self) -> shapely.Geometry:
        """A part of the gap that is nearly all of it, and has few corners."""
        return self.area.simplify(ROUGH, preserve_topology=False).buffer(-ROUGH, quad_segs=1)

    @cached_property
    def shores(self) -> np.ndarray:
        """The rings of the interior, with few corners."""
        return shapely.simplify(shapely.get_rings(shapely.get_parts(self.interior)), ALONG / 3)

    @cached_property
    def anchors(self) -> Array:
        """The points of the entries, shape (n, 2)."""
        return np.array([entry.point for entry in self.entries]).reshape(-1, 2)

    @cached_property
    def docks(self) -> Array:
        """The points at which a line may end on a known one that does not enter, shape (n, 2)."""
        vertices = self.segments.reshape(-1, 2)
        vertices = vertices[self.cells[cells_of(vertices.clip(0, self.window.size - 1))]]
        touches = vertices[shapely.dwithin(self.area, shapely.points(vertices), ALONG)]
        docks = docks_on(self.border, touches, self.area, self.window.size)
        return docks[(cdist(docks, self.anchors) > BESIDE / 2).all(axis=1)]

    @cached_property
    def stops(self) -> Array:
        """The anchors and the docks: all points at which a line may end alone."""
        return np.vstack([self.anchors, self.docks])

    @cached_property
    def room(self) -> shapely.Geometry:
        """The gap without the strip beside its border, where a traced line is the border again."""
        return room_in(self.area, self.border)

    @property
    def is_complete(self) -> bool:
        """Whether all kinds are mapped, so that no boundary ends inside a plate."""
        return not self.facts[1:].any()


def make_scene(
    known: Boundaries,
    gap: Gap,
    gaps: Sequence[Gap],
    architecture: Canvas,
    continents: Mask | None = None,
) -> Scene:
    """Centre a window on one of ``gaps``, and rasterize the known lines around it.

    The window is turned to face the known lines and not north, so a configuration gives the same
    image wherever it is on the globe.
    """
    size, cell = architecture.size, architecture.cell_for(gap.radius)
    # Lines are cut on the usual cells, so that every network is told of the same entries.
    usual = Canvas().cell_for(gap.radius)
    upright = Window.about(gap.centre, usual, round(size * cell / usual))
    centres, radii = _circles(gaps)
    in_reach = angle_between(centres, gap.centre) < radii + cell * size
    neighbours = [other for other in compress(gaps, in_reach) if other is not gap]
    visible, half = _visible(known, upright, neighbours), upright.size / 2
    cut = cut_lines(*upright.segments(visible), outline_of(gap, upright), upright.size)
    window = Window.about(gap.centre, cell, size, _bearing(cut.segments - half, half))
    turn = upright.frame[:2] @ window.frame[:2].T * (usual / cell)
    cut = cut.moved(lambda points: (points - half) @ turn + size / 2)
    cells = cover(segments_of(cut.area.boundary), size)
    beside = _cover_neighbours(neighbours, window)
    land = None if continents is None else read_grid(continents, window.middles())
    drawn = draw(cut.segments, cut.kinds, size) & ~beside
    image = encode(drawn, cells | beside, land, cut.rays(size))
    mapped, is_vast = _mapped_kinds(known, gaps), solid_angle(gap.area) > _VAST
    mapped[[RIDGE, TRENCH]] |= is_vast or bool(cut.border)
    facts = describe(cell, mapped)
    return Scene(**vars(cut), window=window, cells=cells, image=image, facts=facts, is_vast=is_vast)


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


def outline_of(gap: Gap, window: Window) -> shapely.Geometry:
    """Return a gap as a polygon in the window's plane."""
    parts = [_projected(part, window) for part in shapely.get_parts(gap.area)]
    grown = shapely.buffer(parts, _SEAM, join_style="mitre")
    # With mitred joins, GEOS now and then shrinks a whole gap to nothing.
    area = shapely.union_all(grown).buffer(-_SEAM, quad_segs=2).simplify(_SEAM / 50)
    # Shrinking can leave a speck of a hole outside the shell.
    area = polygon_parts(shapely.make_valid(area))
    # Nothing is left of a crumb or a hairline, which a dot then stands for.
    area = polygon_parts(area or shapely.Point(window.size / 2, window.size / 2).buffer(_SEAM / 50))
    shapely.prepare(area)
    return area


def _projected(polygon: shapely.Polygon, window: Window) -> shapely.Geometry:
    """Project ring by ring, since a hole about the window's antipode becomes the outer edge."""
    discs = shapely.polygons(shapely.get_rings(polygon))
    discs = shapely.transform(discs, lambda p: window.project(to_vectors(*p.T)))
    discs = shapely.make_valid(shapely.simplify(discs, _SEAM / 50, preserve_topology=False))
    outer, *holes = discs[np.argsort(-shapely.area(discs))]
    return polygon_parts(outer) - shapely.union_all(holes) if holes else outer


def _bearing(segments: Array, reach: float) -> float:
    """Return the direction from the origin in which most of the nearby lines lie."""
    middles = segments.mean(axis=1)
    lengths = np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1)
    x, y = (lengths * np.maximum(1 - (middles**2).sum(axis=1) / (2 * reach**2), 0)) @ middles
    return float(np.arctan2(y, x))


def _cover_neighbours(gaps: Sequence[Gap], window: Window) -> Mask:
    """Mark the cells of other gaps, which may lie across the window's horizon."""
    if not gaps:
        return np.zeros((window.size, window.size), bool)
    arcs, middles = edge_arcs([gap.area for gap in gaps]), window.middles()
    edge = window.segments(Boundaries(arcs, np.zeros(len(arcs), np.uint8)))
    return np.any([draw(*edge, window.size)[0], *(_held(middles, gap) for gap in gaps)], axis=0)
