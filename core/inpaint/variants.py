"""Small changes to a network that leave it closed: two plates merge, or a stretch changes kind."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, compress

import numpy as np
import shapely
from scipy.spatial.distance import cdist

from ..sphere import Array
from .boundaries import ABSENT, KINDS, OTHER, Line
from .polylines import EXACT, cells_of, ends_of, lines_by_kind, segments_and_kinds
from .raster import Image, Mask

#: A line is cut into up to so many equal parts, between which its kind may change.
_PARTS = 3
#: A line of fewer segments, which is about 3.5 cells, would be a speck among other kinds.
_SPECK = 6
#: A stretch may become a kind whose probability along it is at least this on average.
_POSSIBLE = 0.05


@dataclass(frozen=True)
class Variants:
    """A network, and those that differ from it by one change.

    Attributes
    ----------
    kinds
        A row for each variant, with the kind of each of the ``segments``. The first has no change.
    doubtful
        Whether each gives a stretch a kind that is less likely there than the one it had.
    """

    original: Sequence[Line]
    segments: Array
    kinds: np.ndarray
    doubtful: Mask

    @classmethod
    def of(
        cls, lines: Sequence[Line], gap: shapely.Geometry, probability: Image, is_strict: bool
    ) -> "Variants":
        """Vary lines that run between nodes. Those that reach the gap's edge still do.

        If it ``is_strict``, a line becomes ``other`` only where that is likelier than its own kind.
        """
        segments, kinds = segments_and_kinds(lines)
        spans, nodes = np.split(np.arange(len(kinds)), _cuts(lines)), _nodes(lines, gap)
        chances = probability.transpose(1, 2, 0)[cells_of(segments.mean(axis=1))]
        changes = list(_mergers(nodes, spans))
        doubtful = [False] * (1 + len(changes))
        for span, kind in _changes_of_kind(lines, nodes, spans):
            chance, before = chances[span, kind].mean(), chances[span, kinds[span]].mean()
            if chance >= max(_POSSIBLE, before if is_strict and kind == OTHER else 0):
                changes.append((span, kind))
                doubtful.append(chance < before)
        rows = np.tile(kinds, (1 + len(changes), 1))
        for row, (span, kind) in zip(rows[1:], changes, strict=True):
            row[span] = kind
        return cls(lines, segments, rows, np.array(doubtful))

    @classmethod
    def only(cls, lines: Sequence[Line]) -> "Variants":
        """Take a network as it is."""
        segments, kinds = segments_and_kinds(lines)
        return cls(lines, segments, kinds[None], np.array([False]))

    def lines(self, variant: int) -> list[Line]:
        """Return a variant's lines, cut where the original's are and where the kind changes."""
        rows = np.split(self.kinds[variant], _cuts(self.original))
        return [
            piece
            for line, kinds in zip(self.original, rows, strict=False)
            for piece in lines_by_kind(line.points, kinds)
            if piece.kind != ABSENT
        ]


def _cuts(lines: Sequence[Line]) -> np.ndarray:
    return np.cumsum([len(line.points) - 1 for line in lines[:-1]], dtype=int)


def _nodes(lines: Sequence[Line], gap: shapely.Geometry) -> np.ndarray:
    """Number the two ends of each line by their places. A whole ring of the gap is one, below 0."""
    ends, rings = ends_of(lines), shapely.get_rings(shapely.get_parts(gap))
    on_ring = shapely.dwithin(rings, shapely.points(ends)[:, None], EXACT)
    places = np.hstack([on_ring, cdist(ends, ends) < EXACT])
    return (places.argmax(axis=1) - len(rings)).reshape(-1, 2)


def _mergers(nodes: np.ndarray, spans: Sequence[np.ndarray]) -> Iterator[tuple[np.ndarray, int]]:
    """Yield each boundary that is all that parts two plates, and that no known line leads to."""
    touches = nodes[..., None] == np.unique(nodes)
    degrees = touches @ touches.sum(axis=(0, 1))
    # Beside a junction of four lines, a plate could be left hanging on that one point.
    if (degrees[nodes >= 0] > 3).any():
        return
    incidence = touches[:, 0].astype(float) - touches[:, 1]
    # Lines part the same two plates if they lie on the same loops: then their rows are parallel.
    loops = np.eye(len(nodes)) - incidence @ np.linalg.pinv(incidence, 1e-9)
    sizes = loops.diagonal()
    together = np.isclose(loops**2, np.outer(sizes, sizes)) & (sizes > 1e-6)
    for boundary in np.unique(together[sizes > 1e-6], axis=0):
        junctions = nodes[boundary][degrees[boundary] == 3]
        if (nodes[boundary] >= 0).all() and len(junctions) == len(set(junctions)) == 2:
            yield np.concatenate(list(compress(spans, boundary))), ABSENT


def _changes_of_kind(
    lines: Sequence[Line], nodes: np.ndarray, spans: Sequence[np.ndarray]
) -> Iterator[tuple[np.ndarray, int]]:
    """Yield each run of the parts of a line with each other kind."""
    kinds, counts = np.array([line.kind for line in lines]), np.array(list(map(len, spans)))
    for kind, ends, span in zip(kinds, nodes, spans, strict=False):
        # An end keeps its kind on the gap's edge, and where a speck of that kind hangs on it.
        first, last = (ends < 0) | np.isin(ends, nodes[(kinds == kind) & (counts < _SPECK)])
        cuts = np.linspace(0, len(span), min(_PARTS, len(span) // _SPECK) + 1).astype(int)
        for start, stop in combinations(cuts[int(first) : len(cuts) - last], 2):
            # Plates that part on both sides of a stretch do not meet along it, nor the reverse.
            is_within = start > 0 and stop < len(span) and kind != OTHER
            for other in [OTHER] if is_within else set(range(len(KINDS))) - {kind}:
                yield span[start:stop], other
