"""Leading the free ends of lines on to the rest of the network, since plates are closed.

A route is the path of least cost through the faint lines that the threshold left out. Distances
are in cells.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist
from skimage.graph import MCP_Geometric

from ..curves import evenly, length_of, smooth
from ..sphere import Array, normalize
from .boundaries import Line
from .polylines import EXACT, cells_of, ends_of, entries_held, meetings, vertices_of
from .raster import Image, disc, widen
from .scene import Scene

#: A cell costs one over its strength plus this.
_FLOOR = 0.03
#: The costs of a cell on a line and beside it, which keep routes from crossing or shadowing it.
_LINE, _WALL, _BESIDE = 300.0, 60.0, disc(2.1)
#: A break this short is closed by a straight line, and so is one that costs little more that way.
_STEP, _DIRECT = 2.5, 1.05
#: Factors on the cost of reaching a free end of the same kind or another, and of turning back.
_SAME_KIND, _OTHER_KIND, _REVERSAL = 0.5, 0.8, 2.0
#: The factor on the way from an entry back to the border beside it.
_LAST_RESORT = 4.0
#: Where a kind is not mapped, lines do end inside plates, and only breaks this short are closed.
_BREAK = 6.0
#: A route that ends this near the root of its own stub only leads back along it.
_ROOT = 1.5
#: The kind that a route ends with, if it ends on a line and not at a tip.
_ANY = -1


@dataclass(frozen=True, eq=False)
class _Tip:
    """The free end of a line, or an entry that has no line yet.

    Attributes
    ----------
    group
        Lines that hang together on at most one entry share a number. Joining them to each other
        would make a noose, with one plate on both sides of its rope.
    """

    kind: int
    point: Array
    group: int
    line: Line | None = None
    end: int = 0

    @property
    def heading(self) -> Array:
        """The direction in which the line runs out; zero for an entry."""
        if self.line is None:
            return np.zeros(2)
        points = (self.line.points if self.end else self.line.points[::-1])[-8:]
        return normalize(points[-1] - points[0])


def close(lines: Sequence[Line], scene: Scene, strengths: Image) -> list[Line]:
    """Connect free ends and entries, the nearest first, and drop the whiskers that lead nowhere.

    ``strengths`` tells, for each kind and cell, how much speaks for a line there.
    """
    lines, stuck = list(lines), np.empty((0, 2))
    for _ in range(3 * (2 * len(lines) + len(scene.entries))):
        tips, groups = _tips(lines, scene, stuck)
        if not tips:
            break
        points, preferences = np.array([tip.point for tip in tips]), _preferences(tips)
        nearest = ((cdist(points, points) + EXACT) * preferences).min(axis=1).argmin()
        tip = tips[nearest]
        partners = {x: p for x, p in zip(tips, preferences[nearest], strict=True) if p < np.inf}
        partners |= dict.fromkeys(_docks(tip, scene), 1.0 if tip.line else _LAST_RESORT)
        others = [line for line, group in zip(lines, groups, strict=True) if group != tip.group]
        route = _route(tip, partners, others, lines, scene, strengths)
        if (rest := _cut_back(tip, route, lines, scene)) is not None:
            lines = [line for line in lines if line is not tip.line]
            lines += [Line(tip.kind, rest)] if len(rest) > 1 else []
        elif route:
            lines += route
        else:
            stuck = np.vstack([stuck, tip.point])
    return lines


def _tips(lines: Sequence[Line], scene: Scene, stuck: Array) -> tuple[list[_Tip], np.ndarray]:
    """Return the tips that are not stuck, and the group of each line."""
    ends, vertices = ends_of(lines), np.vstack([vertices_of(lines), stuck])
    free = np.flatnonzero(meetings(ends, np.vstack([vertices, scene.stops])) == 1).tolist()
    loose = np.flatnonzero(meetings(scene.anchors, vertices) == 0).tolist()
    parts, held = entries_held(lines if free or loose else [], scene.stops)
    groups = np.where(held > 1, np.arange(len(held)), parts)
    return [
        *(_Tip(scene.entries[at].kind, scene.anchors[at], -at - 1) for at in loose),
        *(_Tip((x := lines[at // 2]).kind, ends[at], groups[at // 2], x, at % 2) for at in free),
    ], groups


def _docks(tip: _Tip, scene: Scene) -> list[_Tip]:
    """Return the places on the border where a line may end, which are not where it comes from."""
    start = tip.line.points[tip.end - 1] if tip.line else tip.point
    docks = scene.docks[np.hypot(*(scene.docks - start).T) > _BREAK]
    return [_Tip(tip.kind, dock, tip.group) for dock in docks]


def _preferences(tips: Sequence[_Tip]) -> Array:
    """Return the factor on the cost of joining each pair of tips; infinite within a group."""
    kinds, groups = np.array([(tip.kind, tip.group) for tip in tips]).T
    factors = np.where(kinds[:, None] == kinds, _SAME_KIND, _OTHER_KIND)
    return np.where(groups[:, None] == groups, np.inf, factors)


def _route(
    tip: _Tip,
    partners: dict[_Tip, float],
    others: Sequence[Line],
    lines: Sequence[Line],
    scene: Scene,
    strengths: Image,
) -> list[Line]:
    """Return the cheapest way from a tip to a partner or onto another line, if there is one."""
    targets = np.vstack([*(partner.point for partner in partners), vertices_of(others)])
    kinds, factors = np.full(len(targets), _ANY), np.ones(len(targets))
    kinds[: len(partners)] = [partner.kind for partner in partners]
    factors[: len(partners)] = list(partners.values())
    factors *= 1 + (_REVERSAL - 1) * (1 - normalize(targets - tip.point) @ tip.heading) / 2
    distances = np.hypot(*(targets - tip.point).T) + EXACT
    if not scene.is_complete:
        factors[(distances > _BREAK) & (kinds != tip.kind)] = np.inf
    if np.isinf(factors).all():
        return []
    best, path = int((distances * factors).argmin()), np.empty((0, 2))
    if distances[best] > _STEP:
        costs = _costs(strengths[tip.kind], lines, [tip, *partners], scene)
        search = MCP_Geometric(costs)
        totals = search.find_costs([cells_of(tip.point)])[0][cells_of(targets)]
        # Ending on a line is not crossing it, and a step pays for half of the cell it ends in.
        totals[len(partners) :] = np.maximum(totals[len(partners) :] - (_LINE - _WALL) / 2, 1)
        best = int((charges := (totals + distances) * factors).argmin())
        if np.isinf(charges[best]):
            return []
        # On even ground, a path from cell to cell has a bend that nothing speaks for.
        direct = costs[cells_of(evenly(np.array([tip.point, targets[best]]), 0.5))]
        if direct.min() < 0 or direct.mean() * distances[best] > _DIRECT * totals[best]:
            path = np.array(search.traceback(cells_of(targets[best])))[1:-1, ::-1] + 0.5
    route = smooth(np.vstack([tip.point, path, targets[best]]))
    route = evenly(route, min(0.6, length_of(route) / 4))
    return _label(route, tip.kind, int(kinds[best]), strengths)


def _costs(strength: Image, lines: Sequence[Line], tips: Sequence[_Tip], scene: Scene) -> Array:
    """Return the cost of passing through each cell; negative where no route may go."""
    marks = np.zeros((2, *scene.cells.shape), bool)
    marks[0][cells_of(vertices_of(lines))] = True
    marks[1][cells_of(np.array([tip.point for tip in tips]))] = True
    beside, doors = widen(marks, _BESIDE)
    costs = np.where(beside & ~doors, _WALL, 1 / (_FLOOR + strength))
    return np.where(scene.cells, np.where(marks[0] & ~marks[1], _LINE, costs), -1).astype(float)


def _label(route: Array, near: int, far: int, strengths: Image) -> list[Line]:
    """Split a route where the kind that it starts with gives way to the one that it ends with."""
    rows, columns = cells_of(route)
    along = strengths[:, rows, columns]
    then = int(along.sum(axis=1).argmax()) if far == _ANY else far
    cut, least = int(np.cumsum(along[near] - along[then]).argmax()), min(3, len(route) // 2)
    if then == near or (far == _ANY and cut >= len(route) - least):
        return [Line(near, route)]
    cut = min(max(cut, least), len(route) - 1 - least)
    return [Line(near, route[: cut + 1]), Line(then, route[cut:])]


def _cut_back(
    tip: _Tip, route: Sequence[Line], lines: Sequence[Line], scene: Scene
) -> Array | None:
    """Return what is left of a tip's line without its whisker, if it ends in one.

    A whisker holds nothing up, and is no longer than the route that it needs, or needs one back.
    """
    if tip.line is None:
        return None
    points = tip.line.points[::-1] if tip.end else tip.line.points
    held = np.vstack([scene.anchors, ends_of([x for x in lines if x is not tip.line])])
    needed = sum(length_of(x.points) for x in route) if route else _BREAK
    last = len(points) - 1
    root = next(iter(np.flatnonzero(meetings(points[1:-1], held)) + 1), last)
    if root == last and meetings(points[-1:], scene.anchors).any():
        return None
    excess = length_of(points[: root + 1]) - needed
    returns = bool(route) and math.dist(route[-1].points[-1], points[root]) < _ROOT
    is_whisker = (returns and excess < _ROOT) or (root == last and excess < EXACT)
    return points[root:] if is_whisker else None
