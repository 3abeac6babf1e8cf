"""Worlds as stretches of boundary, in which form they are built and reshaped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import KDTree

from ...curves import evenly
from ...inpaint.boundaries import Boundaries, Kinds
from ...sphere import EARTH_RADIUS_KM, Array, normalize
from ..snapshots import Snapshot

#: A kilometre, and the spacing of a stretch's points, in radians.
KM = 1 / EARTH_RADIUS_KM
STEP = 70 * KM


@dataclass(frozen=True)
class Stretch:
    """A boundary of one kind and opening ``rate`` (mm/yr). A trench dips to its left."""

    kind: int
    points: Array
    rate: float

    def along(self, points: Array) -> "Stretch":
        """Return the same boundary on another course."""
        return replace(self, points=resampled(points))


def resampled(points: Array) -> Array:
    """Return evenly spaced unit vectors along points that are on or near the sphere."""
    return normalize(evenly(normalize(points), STEP))


def leftward(points: Array) -> Array:
    """Return the unit vectors to the left of a line, at each of its points."""
    return normalize(np.cross(points, np.gradient(points, axis=0)))


def runs(labels: np.ndarray) -> list[slice]:
    """Return the runs of equal values.

    Examples
    --------
    >>> runs(np.array([7, 7, 1]))
    [slice(0, 2, None), slice(2, 3, None)]
    """
    starts = [0, *(np.flatnonzero(np.diff(labels)) + 1).tolist()]
    return list(map(slice, starts, [*starts[1:], len(labels)]))


def cut_by_kind(points: Array, kinds: Kinds, rates: Array) -> list[Stretch]:
    """Cut a line into stretches, given the kind and the rate of each of its arcs."""
    return [
        Stretch(int(kinds[run.start]), points[run.start : run.stop + 1], float(rates[run].mean()))
        for run in runs(kinds)
    ]


def stretches_of(snapshot: Snapshot) -> list[Stretch]:
    """Return the stretches of a snapshot, which end at junctions and where the kind changes."""
    arcs, kinds = snapshot.boundaries.arcs, snapshot.boundaries.kinds
    rates = np.full(len(arcs), np.nan) if snapshot.rates is None else snapshot.rates
    breaks = np.linalg.norm(arcs[:, 0] - np.roll(arcs[:, 1], 1, axis=0), axis=1) > KM
    breaks |= KDTree(arcs.reshape(-1, 3)).query_ball_point(arcs[:, 0], KM, return_length=True) > 2
    return [
        stretch.along(stretch.points)
        for run in (runs(breaks.cumsum()) if len(arcs) else [])
        for stretch in cut_by_kind(
            np.vstack([arcs[run, 0], arcs[run][-1, 1]]), kinds[run], rates[run]
        )
    ]


def assemble(stretches: Sequence[Stretch]) -> tuple[Boundaries, Array]:
    """Return the boundaries of stretches, and the rate of each arc."""
    arcs = [np.stack([s.points[:-1], s.points[1:]], axis=1) for s in stretches]
    counts = list(map(len, arcs))
    kinds = np.repeat([s.kind for s in stretches], counts).astype(np.uint8)
    return Boundaries(np.concatenate(arcs), kinds), np.repeat([s.rate for s in stretches], counts)
