"""One gap in its window: what the generator is shown, and where known lines enter."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from scipy import ndimage
from scipy.spatial.distance import cdist
from shapely.geometry.polygon import orient

from ..polygons import buffered
from ..sphere import Array
from .borders import BESIDE, LONG_BORDER, ROUGH, docks_on, room_in
from .cutting import Cut
from .entries import ALONG
from .polylines import cells_of, runs_of
from .raster import Image, Mask, disc, may_be_near, widen
from .window import Window

#: A gap is treated as narrow where the first does not fit, and warned of where the second does not.
_WIDE, _AMPLE = disc(2.5), disc(3.5)
#: A narrow part of more cells than this is no mere corner or bay.
_LONG_NARROWS = 40
#: A neighbour that is near more cells of the edge than this is no mere corner.
_FLANK = 8
#: A traced line may stray so many cells from the course that it stands for.
_ASTRAY = 2.0


@dataclass(frozen=True)
class Scene(Cut):
    """A gap in the plane coordinates of its window.

    Attributes
    ----------
    cells, beside
        The cells that hold any of the gap, and those that hold only other gaps.
    image, facts
        The generator's input. The gap is blank, but for known lines on its edge.
    is_vast
        Whether the gap is so large that it holds ridges and trenches, whatever is known of them.
    """

    window: Window
    cells: Mask
    beside: Mask
    image: Image
    facts: Image
    is_vast: bool

    @cached_property
    def interior(self) -> shapely.Geometry:
        """The gap without the very rim, where rounding decides whether a point is in it."""
        inner = buffered(self.area, -ALONG, quad_segs=16)
        shapely.prepare(inner)
        return inner

    @cached_property
    def rough(self) -> shapely.Geometry:
        """A part of the gap that is nearly all of it, and has few corners."""
        return self.area.simplify(ROUGH, preserve_topology=False).buffer(-ROUGH, quad_segs=1)

    @cached_property
    def rings(self) -> shapely.Geometry:
        """The edge of the gap."""
        rings = self.area.boundary
        shapely.prepare(rings)
        return rings

    @cached_property
    def corners(self) -> Array:
        """The points at which a taut line may bend round the known ground, shape (n, 3, 2).

        Each is followed by the two sides that lead away from it.
        """
        corners = [np.empty((0, 3, 2))]
        for part in shapely.get_parts(self.interior):
            for ring in shapely.simplify(shapely.get_rings(orient(part)), ALONG / 3):
                points = shapely.get_coordinates(ring)[:-1]
                before, after = (np.roll(points, shift, axis=0) - points for shift in (1, -1))
                is_cape = before[:, 0] * after[:, 1] > before[:, 1] * after[:, 0]
                corners.append(np.stack([points, before, after], axis=1)[is_cape])
        return np.vstack(corners)

    @cached_property
    def anchors(self) -> Array:
        """The points of the entries, shape (n, 2)."""
        return np.array([entry.point for entry in self.entries]).reshape(-1, 2)

    @property
    def headings(self) -> Array:
        """The directions in which the entries' known lines arrive, shape (n, 2)."""
        return np.reshape([entry.heading for entry in self.entries], (-1, 2))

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

    @cached_property
    def leeway(self) -> shapely.Geometry:
        """The room, and the strip around the gap where a traced line is not a known one."""
        known = self.segments[may_be_near(self.segments, self.cells, 2 * _ASTRAY)]
        taken = shapely.buffer(runs_of(known, ALONG), _ASTRAY, quad_segs=2)
        strip = self.area.simplify(ROUGH).buffer(_ASTRAY, quad_segs=2)
        return self.room | (strip - shapely.union_all(taken))

    @property
    def is_basin(self) -> bool:
        """Whether the gap has a long border, and few entries for the length of it."""
        return len(self.docks) > LONG_BORDER * (1 + len(self.entries))

    @cached_property
    def is_corridor(self) -> bool:
        """Whether most of the gap is narrow, though it has cells enough not to be."""
        count = self.cells.sum()
        return bool(count > max(_WIDE.size, 2 * ndimage.binary_opening(self.cells, _WIDE).sum()))

    @property
    def has_narrows(self) -> bool:
        """Whether the gap has a long, narrow part."""
        parts = ndimage.label(self.cells & ~ndimage.binary_opening(self.cells, _AMPLE))[0]
        return bool((np.bincount(parts.ravel())[1:] > _LONG_NARROWS).any())

    @property
    def is_flanked(self) -> bool:
        """Whether another gap runs close beside it, for more than a corner."""
        rim = self.cells & ~ndimage.binary_erosion(self.cells)
        return bool((rim & widen(self.beside[None])[0]).sum() > _FLANK)

    @property
    def is_complete(self) -> bool:
        """Whether all kinds are mapped, so that no boundary ends inside a plate."""
        return not self.facts[1:].any()
