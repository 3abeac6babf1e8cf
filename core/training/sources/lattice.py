"""A fixed mesh of small, even blocks on the sphere, on which plates can be moved."""

from functools import cache

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree, SphericalVoronoi

from ...sphere import Array, to_vectors
from .plate_mesh import Edge, chains, sides_of

BLOCKS = 3000
#: The width of a block in radians, which is about 400 km.
SPACING = (4 * np.pi / BLOCKS) ** 0.5
_FEWEST_BLOCKS = 6
_GOLDEN_ANGLE = 180 * (3 - 5**0.5)


class Lattice:
    """The ``middles`` of the blocks, and the ``pairs`` of them that touch, in both orders."""

    def __init__(self) -> None:
        turns = np.arange(BLOCKS) + 0.5
        lat = np.degrees(np.arcsin(1 - 2 * turns / BLOCKS))
        self.middles = to_vectors(turns * _GOLDEN_ANGLE, lat)
        diagram = SphericalVoronoi(self.middles)
        diagram.sort_vertices_of_regions()
        self._tree, self._corners = KDTree(self.middles), diagram.vertices
        self._sides = sides_of(diagram)
        self.pairs = np.array([(block, self._sides[b, a]) for (a, b), block in self._sides.items()])
        self._around = _graph(self.pairs) + sparse.eye_array(BLOCKS)

    def blurred(self, values: np.ndarray, points: np.ndarray) -> Array:
        """Return the means of some values over the blocks at some points and their neighbours."""
        return (self._around @ values / self._around.sum(axis=1))[self._tree.query(points)[1]]

    def between(self, owners: np.ndarray) -> np.ndarray:
        """Return the pairs of blocks that are in different plates, shape (2, n)."""
        return self.pairs[np.not_equal(*owners[self.pairs.T])].T

    def tidied(self, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the blocks' plates without rough edges, and the old number of each plate.

        A plate in pieces becomes several. Crumbs, and plates inside another, are absorbed.
        """
        votes = np.eye(owners.max() + 1)[owners]
        owners = (self._around @ votes + votes / 2).argmax(axis=1)
        inner = self.pairs[np.equal(*owners[self.pairs.T])]
        count, pieces = connected_components(_graph(inner), directed=False)
        touching = np.zeros((count, count), bool)
        touching[tuple(pieces[self.between(pieces)])] = True
        kept = ((np.bincount(pieces) >= _FEWEST_BLOCKS) & (touching.sum(axis=1) > 1))[pieces]
        source = np.arange(BLOCKS)
        source[~kept] = source[kept][(self.middles[~kept] @ self.middles[kept].T).argmax(axis=1)]
        _, first, plates = np.unique(pieces[source], return_index=True, return_inverse=True)
        return plates, owners[source[first]]

    def edges(self, owners: np.ndarray) -> list[Edge]:
        """Return the edges of the plates, through the corners of their blocks."""
        plates = owners.tolist()
        linked = chains({side: plates[block] for side, block in self._sides.items()})
        return [Edge(left, right, self._corners[corners]) for left, right, corners in linked]


@cache
def lattice() -> Lattice:
    """Return the lattice, which is slow to make."""
    return Lattice()


def _graph(pairs: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(BLOCKS, BLOCKS))
