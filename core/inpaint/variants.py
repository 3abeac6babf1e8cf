"""Small changes to a network that leave it closed: two plates merge, or a stretch changes kind."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np
from scipy.spatial.distance import cdist

from ..sphere import Array
from .boundaries import KINDS, Line
from .polylines import EXACT, ends_of, segments_and_kinds
from .raster import Image, draw, render, widen

#: The kind of a segment that a variant does not have.
_GONE = len(KINDS)
#: The shares of a line over which its neighbour's kind may spread, and the shortest such line.
_SPREADS, _FEWEST_SEGMENTS = (0.35, 0.7), 16


@dataclass(frozen=True)
class Variants:
    """A network, and those that differ from it by one change.

    Attributes
    ----------
    kinds
        A row for each variant, with the kind of each of the ``segments``. The first has no change.
    """

    original: Sequence[Line]
    segments: Array
    kinds: np.ndarray

    @classmethod
    def of(cls, lines: Sequence[Line], anchors: Array) -> "Variants":
        """Vary lines that run between nodes. Known lines at the ``anchors`` stay continued."""
        segments, kinds = segments_and_kinds(lines)
        spans = np.split(np.arange(len(kinds)), _cuts(lines))
        # Nodes are numbered from 1, and the whole rim of the gap counts as node 0.
        ends = ends_of(lines)
        places = np.vstack([anchors, ends])
        first = (cdist(ends, places) < EXACT).argmax(axis=1) if lines else np.empty(0, int)
        nodes = np.maximum(first + 1 - len(anchors), 0).reshape(-1, 2)
        changes = [*_mergers(nodes, spans), *_changes_of_kind(lines, nodes, spans)]
        rows = np.tile(kinds, (1 + len(changes), 1))
        for row, (span, kind) in zip(rows[1:], changes, strict=True):
            row[span] = kind
        return cls(lines, segments, rows)

    def lines(self, variant: int) -> list[Line]:
        """Return a variant's lines, which are cut wherever the original's are."""
        kinds = self.kinds[variant]
        changes = np.flatnonzero(np.diff(kinds)) + 1
        cuts = np.unique([0, *_cuts(self.original), *changes, len(kinds)])
        return [
            Line(
                int(kinds[start]), np.vstack([self.segments[start, 0], self.segments[start:end, 1]])
            )
            for start, end in pairwise(cuts)
            if kinds[start] != _GONE
        ]

    def divergence(self, variant: int, original: Image) -> Image:
        """Return the divergence of the original network, drawn anew around a variant's change."""
        kinds, size = self.kinds[variant], len(original)
        changed, kept = kinds != self.kinds[0], kinds != _GONE
        around = widen(draw(self.segments[changed], self.kinds[0, changed], size).any(axis=0))
        return np.where(around, render(self.segments[kept], kinds[kept], size)[0], original)


def _cuts(lines: Sequence[Line]) -> np.ndarray:
    return np.cumsum([len(line.points) - 1 for line in lines[:-1]], dtype=int)


def _mergers(nodes: np.ndarray, spans: Sequence[np.ndarray]) -> Iterator[tuple[np.ndarray, int]]:
    """Yield each boundary that is all that parts two plates, and that no known line leads to."""
    incidence = np.subtract(*np.eye(nodes.max(initial=0) + 1)[nodes.T])
    # Lines part the same two plates if they lie on the same loops: then their rows are parallel.
    loops = np.eye(len(nodes)) - incidence @ np.linalg.pinv(incidence, 1e-9)
    sizes = loops.diagonal()
    together = np.isclose(loops**2, np.outer(sizes, sizes)) & (sizes > 1e-6)
    is_junction = np.bincount(nodes.ravel())[nodes] > 2
    for boundary in np.unique(together[sizes > 1e-6], axis=0):
        if nodes[boundary].all() and is_junction[boundary].sum() == 2:
            yield np.concatenate(list(compress(spans, boundary))), _GONE


def _changes_of_kind(
    lines: Sequence[Line], nodes: np.ndarray, spans: Sequence[np.ndarray]
) -> Iterator[tuple[np.ndarray, int]]:
    """Yield inner lines with another kind, and the ends of lines with the kind of a neighbour."""
    kinds = np.array([line.kind for line in lines])
    for kind, ends, span in zip(kinds, nodes, spans, strict=False):
        if ends.all():
            yield from ((span, other) for other in range(len(KINDS)) if other != kind)
        for node, inward in zip(ends, (span, span[::-1]), strict=True):
            if node and len(span) >= _FEWEST_SEGMENTS:
                for other in np.unique(kinds[(nodes == node).any(axis=1) & (kinds != kind)]):
                    yield from ((inward[: int(share * len(span))], other) for share in _SPREADS)
