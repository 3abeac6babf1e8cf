"""Leading the free ends of lines on to the rest of the network, since plates are closed.

A route is the path of least cost through the faint lines that the threshold left out. Distances
are in cells.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from scipy.spatial.distance import cdist
from skimage.graph import MCP_Geometric

from ..curves import length_of, smooth
from ..sphere import Array, normalize
from .boundaries import Line
from .polylines import EXACT, cells_of, ends_of, meetings, vertices_of
from .raster import Image
from .scene import Scene
from .window import cell_centres

#: A cell costs one over its strength plus this.
_FLOOR = 0.03
#: The cost of a cell beside a line, which keeps routes from crossing or shadowing it.
_WALL = 60.0
#: Factors on the cost of reaching a free end of the same kind or another, and of turning back.
_SAME_KIND, _OTHER_KIND, _REVERSAL = 0.5, 0.8, 2.0
#: Where a kind is not mapped, lines do end inside plates, and only breaks this short are closed.
_BREAK = 6.0


@dataclass(frozen=True, eq=False)
class _Tip:
    """The free end of a line, or an entry that has no line yet."""

    kind: int
    point: Array
    heading: Array
    line: Line | None = None


def close(lines: Sequence[Line], scene: Scene, strengths: Image) -> list[Line]:
    """Connect free ends and entries, the nearest first, and drop the whiskers that lead nowhere.

    ``strengths`` tells, for each kind and cell, how much speaks for a line there.
    """
    lines, stuck = list(lines), np.empty((0, 2))
    for _ in range(3 * len(_tips(lines, scene))):
        tips = [tip for tip in _tips(lines, scene) if not meetings(tip.point[None], stuck)]
        if not tips:
            break
        points, preferences = np.array([tip.point for tip in tips]), _preferences(tips)
        nearest = ((cdist(points, points) + EXACT) * preferences).min(axis=1).argmin()
        tip = tips[nearest]
        partners = {x: p for x, p in zip(tips, preferences[nearest], strict=True) if p < np.inf}
        route = _route(tip, partners, lines, scene, strengths)
        if _is_whisker(tip.line, route, lines, scene):
            lines = [line for line in lines if line is not tip.line]
        elif route:
            lines += route
        else:
            stuck = np.vstack([stuck, tip.point])
    return lines


def _tips(lines: Sequence[Line], scene: Scene) -> list[_Tip]:
    vertices, anchors = vertices_of(lines), scene.anchors
    loose = np.flatnonzero(meetings(anchors, vertices) == 0)
    tips = [_Tip(scene.entries[index].kind, anchors[index], np.zeros(2)) for index in loose]
    for end in np.flatnonzero(
        meetings(ends_of(lines), np.vstack([vertices, anchors])) == 1
    ).tolist():
        line = lines[end // 2]
        points = (line.points if end % 2 else line.points[::-1])[-8:]
        tips.append(_Tip(line.kind, points[-1], normalize(points[-1] - points[0]), line))
    return tips


def _preferences(tips: Sequence[_Tip]) -> Array:
    """Return the factor on the cost of joining each pair of tips; infinite for a line's own two."""
    kinds = np.array([tip.kind for tip in tips])
    owners = np.array([id(tip.line or tip) for tip in tips])
    factors = np.where(kinds[:, None] == kinds, _SAME_KIND, _OTHER_KIND)
    return np.where(owners[:, None] == owners, np.inf, factors)


def _route(
    tip: _Tip, partners: dict[_Tip, float], lines: Sequence[Line], scene: Scene, strengths: Image
) -> list[Line]:
    """Return the cheapest way from a tip to another tip or onto another line, if there is one."""
    others = vertices_of([line for line in lines if line is not tip.line])
    targets = np.vstack([*(partner.point for partner in partners), others])
    factors = np.append(list(partners.values()), np.ones(len(others)))
    factors *= 1 + (_REVERSAL - 1) * (1 - normalize(targets - tip.point) @ tip.heading) / 2
    search = MCP_Geometric(_costs(strengths[tip.kind], lines, [tip, *partners], scene))
    totals = search.find_costs([cells_of(tip.point)])[0][cells_of(targets)]
    costs = (totals + np.linalg.norm(targets - tip.point, axis=1)) * factors
    if not np.isfinite(costs).any():
        return []
    best = int(costs.argmin())
    path = np.array(search.traceback(cells_of(targets[best])))[1:-1, ::-1] + 0.5
    met = list(partners)[best].kind if best < len(partners) else None
    if not scene.is_complete and len(path) > _BREAK and met != tip.kind:
        return []
    return _label(smooth(np.vstack([tip.point, path, targets[best]])), tip.kind, met, strengths)


def _costs(strength: Image, lines: Sequence[Line], tips: Sequence[_Tip], scene: Scene) -> Array:
    """Return the cost of passing through each cell; negative where no route may go."""
    walls = np.zeros_like(scene.cells)
    walls[cells_of(vertices_of(lines))] = True
    walls = ndimage.binary_dilation(walls, iterations=2)
    centres = cell_centres(len(walls))[walls]
    walls[walls] = cdist(centres, [tip.point for tip in tips]).min(axis=1) > 2.5
    return np.where(scene.cells, np.where(walls, _WALL, 1 / (_FLOOR + strength)), -1).astype(float)


def _label(route: Array, near: int, far: int | None, strengths: Image) -> list[Line]:
    """Split a route where the kind that it starts with gives way to the one that it ends with."""
    rows, columns = cells_of(route)
    along = strengths[:, rows, columns]
    far = int(along.sum(axis=1).argmax()) if far is None else far
    cut = max(int(np.cumsum(along[near] - along[far]).argmax()), 2)
    if far == near or cut >= len(route) - 2:
        return [Line(near, route)]
    return [Line(near, route[: cut + 1]), Line(far, route[cut:])]


def _is_whisker(
    line: Line | None, route: Sequence[Line], lines: Sequence[Line], scene: Scene
) -> bool:
    """Tell whether a line holds nothing up, and is shorter than the route that it would need."""
    if line is None:
        return False
    held = np.vstack([scene.anchors, ends_of([other for other in lines if other is not line])])
    if (
        meetings(line.points[[0, -1]], scene.anchors).any()
        or meetings(held, line.points[1:-1]).any()
    ):
        return False
    return length_of(line.points) < (sum(length_of(x.points) for x in route) if route else _BREAK)
