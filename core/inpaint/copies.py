"""Telling one known line from two copies of it whose vertices differ. Distances are in cells."""

from collections import Counter, defaultdict
from itertools import chain, pairwise, starmap

import numpy as np
import shapely

from ..sphere import normalize
from .polylines import EXACT, dissolve, merge

#: Copies keep this near each other, and this many cells are enough to be sure of it.
_NEAR, _SURE = 0.5, 3.0
#: Copies that fork from one vertex are less than this share of their length apart.
_THIN = 0.1
#: The cosine at which a line turns straight back.
_FOLD = -0.95


def single_lines(lines: np.ndarray) -> list[shapely.LineString]:
    """Merge lines from junction to junction. Of copies that fork from a vertex, one is kept."""
    arms = _all_unfolded(dissolve(lines, grid_size=EXACT / 10))
    ends = [frozenset(map(tuple, shapely.get_coordinates(arm)[[0, -1]])) for arm in arms]
    shared = {point for point, count in Counter(chain(*ends)).items() if count > 1}
    between: dict[frozenset, list[shapely.LineString]] = defaultdict(list)
    for arm, pair in zip(arms, ends, strict=True):
        kept = between[pair & shared or pair]
        if not any(_is_twin(arm, other) for other in kept):
            kept.append(arm)
    singles = [arm for kept in between.values() for arm in kept]
    return arms if len(singles) == len(arms) else _all_unfolded(merge(singles))


def _all_unfolded(lines: list[shapely.LineString]) -> list[shapely.LineString]:
    return [arm for line in lines for arm in _unfolded(line)]


def _unfolded(line: shapely.LineString) -> list[shapely.LineString]:
    """Cut a line where it turns straight back, as two copies do that are snapped to one end.

    The two ends are then alike, so the fold enters as one line. A sharp corner, whose arms part
    again, is left whole.
    """
    points = shapely.get_coordinates(line)
    ways = normalize(np.diff(points, axis=0))
    folds = np.flatnonzero((ways[:-1] * ways[1:]).sum(axis=1) < _FOLD) + 1
    arms = [shapely.linestrings(points[a : b + 1]) for a, b in pairwise([0, *folds, len(ways)])]
    is_copy = _is_twin if line.is_closed else _keeps_to
    return arms if all(starmap(is_copy, pairwise(arms))) else [line]


def _is_twin(a: shapely.LineString, b: shapely.LineString) -> bool:
    """Tell whether two lines that share an end are one."""
    return bool(a.hausdorff_distance(b) < min(_NEAR, _THIN * a.length))


def _keeps_to(*lines: shapely.LineString) -> bool:
    """Tell whether the shorter of two lines keeps to the other, for long enough to be sure."""
    short, long = sorted(lines, key=shapely.length)
    return short.length > _SURE and long.dwithin(shapely.points(short.coords), _NEAR).all()
