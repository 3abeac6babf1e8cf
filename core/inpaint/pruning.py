"""Removing from a network what no plate would have. Distances are in cells."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
import shapely

from ..curves import length_of
from ..sphere import Array
from .borders import ROUGH
from .boundaries import Line
from .polylines import cells_of, ends_of, entries_held, meetings, shapes_of, vertices_of
from .raster import Image
from .scene import Scene

#: Shorter lines with a free end are specks: before the ends are led on, and after.
_SPECK, _WHISKER = 2.0, 6.0
#: A plate narrower than this on average is one line drawn twice.
_SLIVER = 2.0


def drop_specks(
    lines: Sequence[Line], scene: Scene, shortest: float = _SPECK, held: Sequence[Array] = ()
) -> list[Line]:
    """Remove short lines that continue no known line and have a free end, unless it is ``held``."""
    touches = meetings(ends_of(lines), np.vstack([vertices_of(lines), scene.stops, *held]))
    free = (touches == 1).reshape(-1, 2).any(axis=1)
    # An entry that another line leads on from needs no stub.
    spare = meetings(scene.anchors, ends_of(list(compress(lines, ~free)))) > 0
    needed = meetings(ends_of(lines), scene.anchors[~spare]).reshape(-1, 2).any(axis=1)
    return [
        line
        for line, is_kept in zip(lines, needed | ~free, strict=True)
        if is_kept or length_of(line.points) > shortest
    ]


def drop_whiskers(lines: list[Line], scene: Scene, held: Sequence[Array] = ()) -> list[Line]:
    """Cut back what still leads nowhere: all of it, unless lines may end inside plates."""
    shortest = np.inf if scene.is_complete else _WHISKER
    while len(kept := drop_specks(lines, scene, shortest, held)) < len(lines):
        lines = kept
    return lines


def drop_islands(lines: list[Line], scene: Scene) -> list[Line]:
    """Remove what hangs on no known line, unless the gap has room for a whole network."""
    if scene.is_vast or not (scene.is_complete and lines):
        return lines
    held = entries_held(lines, scene.stops)[1] > 0
    return list(compress(lines, held))


def drop_slivers(lines: list[Line], scene: Scene, strengths: Image) -> list[Line]:
    """Open each plate that is very narrow, or hangs on one point, by removing its weakest side."""
    shapes, ends = dict(enumerate(shapes_of(lines))), ends_of(lines)
    junctions = np.unique(ends[meetings(ends, np.vstack([ends, scene.stops])) > 2], axis=0)
    plates = list(shapely.polygonize(list(shapes.values())).geoms)
    for plate in plates + _on_border(lines, scene):
        is_noose = plate in plates and shapely.intersects_xy(plate.exterior, junctions).sum() == 1
        if is_noose or 2 * plate.area < _SLIVER * plate.length:
            left = [lines[index] for index in shapes]
            sides = {
                index: strengths[lines[index].kind][cells_of(lines[index].points)].mean()
                for index, shape in shapes.items()
                if plate.covers(shape) and not _is_needed(lines[index], left, scene)
            }
            if sides:
                del shapes[min(sides, key=sides.__getitem__)]
    return [lines[index] for index in shapes]


def _on_border(lines: Sequence[Line], scene: Scene) -> list[shapely.Geometry]:
    """Return the plates that a border closes and that touch no entry, each a little enlarged."""
    if not (scene.border and lines):
        return []
    walls = shapely.multilinestrings(shapes_of(lines)).buffer(ROUGH, quad_segs=1)
    pieces = shapely.get_parts(scene.rough - walls)
    plates = shapely.buffer(pieces[~shapely.covers(scene.room, pieces)], 4 * ROUGH, quad_segs=2)
    return list(plates[~shapely.intersects(shapely.MultiPoint(scene.anchors), plates)])


def _is_needed(line: Line, lines: Sequence[Line], scene: Scene) -> bool:
    """Tell whether a line continues an entry, and none of the other ``lines`` does so as well."""
    for entry in compress(scene.entries, meetings(scene.anchors, ends_of([line]))):
        alike = [x for x in lines if x is not line and x.kind in (line.kind, entry.kind)]
        if not meetings(ends_of(alike), entry.point[None]).any():
            return True
    return False
