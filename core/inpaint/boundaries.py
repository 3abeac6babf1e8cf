"""Plate boundaries as plain arrays."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..sphere import Array, angle_between, short_arcs, to_lonlat
from .limits import check_vertices

#: The kinds of boundary. Arrays hold the index of a kind in this tuple.
KINDS = ("ridge", "trench", "other")
RIDGE, TRENCH, OTHER = range(3)
#: Stands for the kind of a segment that a network does not have.
ABSENT = len(KINDS)

Kinds = NDArray[np.uint8]

#: Arcs this short are straight in a window, to a small fraction of a cell.
_LONGEST_ARC = np.radians(1.0)


@dataclass(frozen=True)
class Line:
    """A boundary of one kind: unit vectors joined by great circles."""

    kind: int
    points: Array


@dataclass(frozen=True)
class Boundaries:
    """Boundaries as short great-circle arcs, in no order.

    Attributes
    ----------
    arcs
        The unit vectors of both ends of each arc, shape (n, 2, 3).
    kinds
        The index in ``KINDS`` of each arc.
    """

    arcs: Array
    kinds: Kinds

    @classmethod
    def from_arcs(cls, arcs: Array, kinds: Kinds) -> "Boundaries":
        """Make boundaries from great-circle arcs of any length."""
        cosines = np.einsum("ij,ij->i", arcs[:, 0], arcs[:, 1])
        if not np.isfinite(cosines).all():
            raise InputError("A line has a vertex that is NaN or infinite. Remove that vertex.")
        is_long = cosines < np.cos(_LONGEST_ARC)
        pieces, source = _cut(arcs[is_long], beside=int((~is_long).sum()))
        counts = np.ones(len(arcs), np.intp)
        counts[is_long] = np.bincount(source)
        short = np.repeat(arcs, counts, axis=0)
        short[np.repeat(is_long, counts)] = pieces
        return cls(short, np.repeat(kinds, counts))

    @classmethod
    def from_lines(cls, lines: Iterable[Line]) -> "Boundaries":
        """Make boundaries from lines."""
        arcs, kinds = [np.empty((0, 2, 3))], [np.empty(0, np.uint8)]
        for line in lines:
            arcs.append(np.stack([line.points[:-1], line.points[1:]], axis=1))
            kinds.append(np.full(len(arcs[-1]), line.kind, np.uint8))
        return cls.from_arcs(np.concatenate(arcs), np.concatenate(kinds))


def _cut(arcs: Array, beside: int) -> tuple[Array, NDArray[np.intp]]:
    """Cut long arcs, which come beside so many short ones. Return the pieces and their arcs."""
    angles = angle_between(arcs[:, 0], arcs[:, 1])
    if (opposite := angles > np.radians(179.99)).any():
        lon, lat = to_lonlat(arcs[opposite][0, 0])
        raise InputError(
            f"A line joins opposite points of the globe, from longitude {lon:.1f}, latitude "
            f"{lat:.1f}, so its course is undefined. Add a vertex between them."
        )
    count = beside + int(np.ceil(angles / _LONGEST_ARC).sum())
    check_vertices(count, "With a vertex in every degree, the network of known lines")
    return short_arcs(arcs, _LONGEST_ARC)
