"""From traced lines to a network inside the gap that meets the known lines and itself.

Distances are in cells.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely

from ..curves import evenly, length_of, smooth
from ..sphere import Array
from .attaching import attach
from .boundaries import KINDS, Line
from .confining import confine
from .entries import ALONG
from .hairpins import cut_hairpins
from .polylines import (
    EXACT,
    dissolve,
    ends_of,
    meetings,
    shapes_of,
    vertices_of,
)
from .pruning import drop_islands, drop_slivers, drop_specks, drop_whiskers
from .raster import Image
from .routing import close
from .scene import Scene

_CRUMB = 0.05
_PASSES = 3


def join(lines: Sequence[Line], scene: Scene, strengths: Image) -> list[Line]:
    """Clip lines to the gap, attach them to the known lines, and close breaks and junctions.

    The result runs from junction to junction. ``strengths`` guides the closing.
    """
    lines = attach(_taken_in(lines, scene), scene)
    lines = drop_slivers(node(drop_specks(lines, scene), scene), scene, strengths)
    for _ in range(_PASSES):
        closed = node(close(lines, scene, strengths), scene)
        # Closing may make a sliver, and opening that may leave a free end, which is worse.
        if len(lines := drop_slivers(closed, scene, strengths)) == len(closed):
            break
    else:
        lines = closed
    lines = node(drop_islands(drop_whiskers(lines, scene), scene), scene)
    lines = cut_hairpins(courses_of(lines, scene), lines)
    return finish([Line(x.kind, smooth(evenly(x.points, 0.6))) for x in lines], scene, strengths)


def finish(lines: Sequence[Line], scene: Scene, strengths: Image) -> list[Line]:
    """Keep a network inside the gap, and give it a junction wherever its lines cross."""
    lines = [Line(line.kind, confine(line.points, scene)) for line in lines]
    if lines and not shapely.multilinestrings(shapes_of(lines)).is_simple:
        # A line that broke at a strip of known ground goes on beyond it, and is no whisker.
        ends = ends_of(lines)
        breaks = list(ends[meetings(ends, vertices_of(lines)) == 1])
        opened = drop_slivers(_uncross(lines), scene, strengths)
        lines = node(drop_whiskers(opened, scene, breaks), scene)
    return [line for line in _clip(lines, scene.area) if not _is_crumb(line, lines)]


def courses_of(lines: Sequence[Line], scene: Scene) -> list[Array]:
    """Return a network's ways between junctions and entries, through any changes of kind."""
    return [course.points for course in node([Line(0, line.points) for line in lines], scene)]


def count_flaws(lines: Sequence[Line], scene: Scene) -> int:
    """Count loose entries, free ends, and junctions of four lines, which are unstable."""
    loose, degrees = meetings(scene.anchors, ends_of(lines)) == 0, _degrees(lines, scene)
    return int(loose.sum() + scene.is_complete * (degrees == 1).sum() + (degrees > 3).sum() // 4)


def count_free_ends(lines: Sequence[Line], scene: Scene) -> int:
    """Count the ends that lead nowhere, unless a kind that they might lead to is not mapped."""
    return int(scene.is_complete * (_degrees(lines, scene) == 1).sum())


def _degrees(lines: Sequence[Line], scene: Scene) -> np.ndarray:
    """Return how many lines end at each end that is on no known line."""
    ends = ends_of(lines)
    on_border = shapely.dwithin(scene.border, shapely.points(ends), ALONG)
    return meetings(ends, ends)[(meetings(ends, scene.stops) == 0) & ~on_border]


def _taken_in(lines: Sequence[Line], scene: Scene) -> list[Line]:
    """Return the parts of traced lines that are in the gap, or that cut a corridor's corners."""
    if not (scene.is_corridor and scene.interior):
        return [line for line in _clip(lines, scene.room) if len(line.points) > 2]
    near = (line for line in _clip(lines, scene.leeway) if len(line.points) > 2)
    return [Line(line.kind, confine(line.points, scene)) for line in near]


def _uncross(lines: Sequence[Line]) -> list[Line]:
    """Cut lines where they cross."""
    shapes = shapes_of(lines)
    pieces = shapely.get_parts(shapely.union_all(shapes))
    middles = shapely.line_interpolate_point(pieces, 0.5, normalized=True)
    owners = shapely.STRtree(shapes).nearest(middles)
    return [
        Line(lines[owner].kind, shapely.get_coordinates(piece))
        for owner, piece in zip(owners, pieces, strict=True)
    ]


def _is_crumb(piece: Line, whole: Sequence[Line]) -> bool:
    """Tell whether a piece is a tiny remnant of clipping."""
    return length_of(piece.points) < _CRUMB and not meetings(ends_of([piece]), ends_of(whole)).all()


def _clip(lines: Sequence[Line], area: shapely.Geometry) -> list[Line]:
    clipped = []
    shapes = shapes_of(lines)
    for line, shape, is_in in zip(lines, shapes, shapely.covers(area, shapes), strict=True):
        parts = [shape] if is_in else shapely.get_parts(shape & area)
        clipped += [
            Line(line.kind, shapely.get_coordinates(part)) for part in parts if part.length > EXACT
        ]
    return clipped


def node(lines: Sequence[Line], scene: Scene) -> list[Line]:
    """Make lines run between junctions, entries and changes of kind."""
    merged = [
        Line(kind, shapely.get_coordinates(line))
        for kind in range(len(KINDS))
        if (alike := [x for x in lines if x.kind == kind])
        for line in dissolve(shapes_of(alike))
    ]
    ends = ends_of(lines)
    nodes = np.vstack([scene.stops, ends_of(merged), ends[meetings(ends, ends) > 2]])
    cuts = np.cumsum([len(line.points) for line in merged], dtype=int)
    marks = np.split(meetings(vertices_of(merged), nodes), cuts)
    return [
        Line(line.kind, line.points[start : end + 1])
        for line, is_node in zip(merged, marks, strict=False)
        for start, end in pairwise(is_node.nonzero()[0].tolist())
    ]
