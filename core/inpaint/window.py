"""A square grid on an azimuthal equidistant projection, in which no place is special."""

from dataclasses import dataclass

import numpy as np

from ..sphere import Array, tangent_basis
from .boundaries import Boundaries, Kinds

#: Nearer than this to the centre's antipode the projection tears, and nothing is drawn.
HORIZON = np.radians(172)


@dataclass(frozen=True)
class Window:
    """A grid of ``size`` by ``size`` cells about a point.

    Plane coordinates are in cells: the cell in row r and column c holds the points with
    c <= x < c + 1 and r <= y < r + 1.

    Attributes
    ----------
    frame
        Three rows: the directions of x and y at the centre, and the centre.
    cell
        The side of a cell in radians.
    """

    frame: Array
    cell: float
    size: int

    @classmethod
    def about(cls, centre: Array, cell: float, size: int, turn: float = 0.0) -> "Window":
        """Make a window whose x axis is ``turn`` radians anticlockwise from east."""
        east, north = tangent_basis(centre)
        x = np.cos(turn) * east + np.sin(turn) * north
        return cls(np.array([x, np.cross(centre, x), centre]), cell, size)

    def project(self, vectors: Array) -> Array:
        """Return the plane coordinates of unit vectors."""
        local = (vectors.reshape(-1, 3) @ self.frame.T).reshape(vectors.shape)
        sine = np.maximum(np.hypot(local[..., 0], local[..., 1]), 1e-300)
        scale = np.arctan2(sine, local[..., 2]) / (sine * self.cell)
        return local[..., :2] * scale[..., None] + self.size / 2

    def unproject(self, points: Array) -> Array:
        """Return the unit vectors of plane coordinates."""
        offsets = (points - self.size / 2) * self.cell
        distance = np.linalg.norm(offsets, axis=-1, keepdims=True)
        local = np.concatenate([offsets * np.sinc(distance / np.pi), np.cos(distance)], axis=-1)
        return local @ self.frame

    def taken_from(self, other: "Window", points: Array) -> Array:
        """Return the plane coordinates here of points in another window with the same centre."""
        turn = other.frame[:2] @ self.frame[:2].T * (other.cell / self.cell)
        moved = (points.reshape(-1, 2) - other.size / 2) @ turn + self.size / 2
        return moved.reshape(points.shape)

    def middles(self) -> Array:
        """Return the unit vectors of the middles of all cells, shape (size, size, 3)."""
        return self.unproject(cell_centres(self.size))

    def sees(self, arcs: Array) -> np.ndarray:
        """Tell which short arcs may cross the window."""
        reach = min(self.size * self.cell / np.sqrt(2) + np.radians(1), HORIZON)
        return arcs[:, 0] @ self.frame[2] > np.cos(reach)

    def segments(self, boundaries: Boundaries) -> tuple[Array, Kinds]:
        """Return the arcs near the window as plane segments, shape (n, 2, 2), and their kinds."""
        near = self.sees(boundaries.arcs)
        return self.project(boundaries.arcs[near]), boundaries.kinds[near]


def cell_centres(size: int) -> Array:
    """Return the plane coordinates of the middle of every cell, shape (size, size, 2)."""
    middles = np.arange(size, dtype=np.float64) + 0.5
    return np.stack(np.meshgrid(middles, middles), axis=-1)
