"""What the discriminator is shown: known lines and a completion, drawn in the gap's window.

Only the course of a line counts. Its vertices, its direction and how it is cut into features
leave no trace in the image.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely

from ..sphere import EARTH_RADIUS_KM, Array
from .architecture import Canvas
from .boundaries import KINDS, Kinds, Line
from .entries import ALONG, Entry
from .polylines import cells_of, ends_of, segments_and_kinds, shapes_of
from .raster import Image, Mask, draw, may_be_near
from .scene import Scene

#: Cells along the side of the window.
SIZE = 64
#: Known lines by kind, the gap, other gaps and the entries; then the completion by kind, and
#: three kinds of miss.
CHANNELS = 12
#: The scale, and for each kind whether it is left unmapped.
FACTS = 1 + len(KINDS)
#: The cells across the circle around the gap.
_SPAN = 48
_CELLS = 6 / EARTH_RADIUS_KM, 2 * np.pi / SIZE
#: Ends that miss by this many cells or more are all equally loose.
_FAR = 3.0


@dataclass(frozen=True)
class ScoringCanvas(Canvas):
    """The discriminator's window, which is the same whichever generator fills the gap."""

    size: int = SIZE

    def cell_for(self, radius: float) -> float:
        return float(np.clip(2 * radius / _SPAN, *_CELLS))


@dataclass(frozen=True)
class Surroundings:
    """All that the completions of one gap share, in the plane of its window.

    Attributes
    ----------
    area, cells, hidden
        The gap, its cells, and the cells of other gaps.
    segments, kinds, entries
        The known lines outside the gap, and where they enter it.
    cell, mapped
        The side of a cell in radians, and for each kind whether it has any known line.
    landing
        The parts of the edge that have a border beside them, where lines may end.
    """

    area: shapely.Geometry
    cells: Mask
    hidden: Mask
    segments: Array
    kinds: Kinds
    entries: Sequence[Entry]
    cell: float
    mapped: Mask
    landing: shapely.Geometry | None = None

    @classmethod
    def of(cls, scene: Scene) -> "Surroundings":
        """Take the surroundings from a scene on the ``ScoringCanvas``."""
        known = scene.segments, scene.kinds, scene.entries
        landing = scene.area.boundary - scene.room.buffer(ALONG) if scene.border else None
        mapped = scene.facts[1:] == 0
        return cls(
            scene.area, scene.cells, scene.beside, *known, scene.window.cell, mapped, landing
        )

    def entered_by(self, ways: Sequence[Line]) -> "Surroundings":
        """Return them with other entries, each as the way from a known line's end to the edge."""
        entries = [Entry(x.kind, x.points[1], at, *x.points[[0, 0]]) for at, x in enumerate(ways)]
        segments, kinds = segments_and_kinds(ways)
        segments, kinds = np.concatenate([self.segments, segments]), np.append(self.kinds, kinds)
        return replace(self, segments=segments, kinds=kinds, entries=entries)

    def mapping(self, lines: Sequence[Line]) -> "Surroundings":
        """Return them with the kinds of some lines mapped, even if none is known outside."""
        mapped = self.mapped.copy()
        mapped[[line.kind for line in lines]] = True
        return self if (mapped == self.mapped).all() else replace(self, mapped=mapped)

    @property
    def facts(self) -> Image:
        """What the discriminator is told beside the image."""
        return np.array([np.log(self.cell) / 2 + 2, *~self.mapped], np.float32)

    @cached_property
    def anchors(self) -> Array:
        """The points of the entries, shape (n, 2)."""
        return np.array([entry.point for entry in self.entries]).reshape(-1, 2)

    def image(self, lines: Sequence[Line]) -> Image:
        """Return the discriminator's input for a completion, less the kinds that are unmapped."""
        lines = [line for line in lines if self.mapped[line.kind]]
        drawn = draw(*segments_and_kinds(lines), SIZE)
        return np.concatenate([self._background, drawn, self._misses(lines)], dtype=np.float32)

    @cached_property
    def _background(self) -> Image:
        known = draw(self.segments, self.kinds, SIZE) & ~self.hidden
        entries = _marks(self.anchors, np.ones(len(self.anchors)))
        return np.stack([*known, self.cells, self.hidden, entries], dtype=np.float32)

    @cached_property
    def _known(self) -> shapely.STRtree:
        near = self.segments[may_be_near(self.segments, self.cells, _FAR)]
        return shapely.STRtree(np.append(shapely.linestrings(near), np.array(self.landing)))

    def _misses(self, lines: Sequence[Line]) -> list[Image]:
        """Mark how far entries are from any line and from their kind, and ends from other lines.

        Cells are too coarse to show this: in the largest gaps they are over 500 km wide.
        """
        tree, ends = shapely.STRtree(shapes_of(lines)), ends_of(lines)
        entry, line, distance = _within_reach(self.anchors, tree)
        alike = np.take([e.kind for e in self.entries], entry) == np.take(
            [x.kind for x in lines], line
        )
        end, line, apart = _within_reach(ends, tree)
        apart = np.where(end // 2 == line, np.hypot(*(ends[end] - ends[end ^ 1]).T), apart)
        # A line's other end closes it only if it is a ring, and not if it is merely short.
        is_met = (end // 2 != line) | (apart < shapely.length(tree.geometries[line]) / 4)
        (outer, _), to_known = self._known.query_nearest(
            shapely.points(ends), _FAR, return_distance=True
        )
        return [
            _miss(self.anchors, entry, distance),
            _miss(self.anchors, entry[alike], distance[alike]),
            _miss(ends, np.append(end[is_met], outer), np.append(apart[is_met], to_known)),
        ]


def _within_reach(points: Array, tree: shapely.STRtree) -> tuple[np.ndarray, np.ndarray, Array]:
    """Return the pairs of a point and a line that may be near each other, and their distance."""
    point, line = tree.query(shapely.box(*(points - _FAR).T, *(points + _FAR).T))
    return point, line, shapely.distance(shapely.points(points)[point], tree.geometries[line])


def _miss(points: Array, which: np.ndarray, distances: Array) -> Image:
    """Mark each point with the least of its distances, on a scale from 0 to nearly 2."""
    least = np.full(len(points), _FAR)
    np.minimum.at(least, which, distances)
    return _marks(points, 2 * -np.expm1(-least))


def _marks(points: Array, values: Array) -> Image:
    image = np.zeros((SIZE, SIZE), np.float32)
    np.maximum.at(image, cells_of(np.clip(points, 0, SIZE - 1)), values.astype(np.float32))
    return image
