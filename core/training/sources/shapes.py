"""Toy worlds: the circles and ellipses of Gillooly et al. (2019), drawn on the sphere."""

import numpy as np

from ...inpaint.boundaries import RIDGE, TRENCH, Boundaries
from ...sphere import Array, normalize, random_points, tangent_basis
from ..snapshots import Snapshot

#: The paper's half-axes, in radians: 3 to 20 pixels of an image that is 512 pixels around.
HALF_AXES = 3 * 2 * np.pi / 512, 20 * 2 * np.pi / 512
#: Shapes in a world. The paper gives no number; these are as long in all as the Voronoi boundaries.
SHAPES = 32
_VERTICES = 48


def circle_world(rng: np.random.Generator) -> Snapshot:
    """Return a world of random circles, each a ridge or a trench."""
    return _world("circles", rng, rng.uniform(*HALF_AXES, (SHAPES, 1)).repeat(2, axis=1))


def ellipse_world(rng: np.random.Generator) -> Snapshot:
    """Return a world of random ellipses, each a ridge or a trench."""
    return _world("ellipses", rng, rng.uniform(*HALF_AXES, (SHAPES, 2)))


def _world(name: str, rng: np.random.Generator, half_axes: Array) -> Snapshot:
    rings = _rings(random_points(rng, SHAPES), half_axes, rng.uniform(0, np.pi, SHAPES))
    arcs = np.stack([rings, np.roll(rings, -1, axis=1)], axis=2).reshape(-1, 2, 3)
    kinds = rng.choice(np.array([RIDGE, TRENCH], np.uint8), SHAPES).repeat(_VERTICES)
    return Snapshot(name, 0, "train", Boundaries.from_arcs(arcs, kinds))


def _rings(centres: Array, half_axes: Array, turns: Array) -> Array:
    """Return the vertices of ellipses, shape (shapes, vertices, 3)."""
    angles = np.linspace(0, 2 * np.pi, _VERTICES, endpoint=False)
    a, b = np.tan(half_axes).T[..., None]
    offsets = ((a * np.cos(angles) + 1j * b * np.sin(angles)) * np.exp(1j * turns)[:, None])[
        ..., None
    ]
    east, north = tangent_basis(centres[:, None])
    return normalize(centres[:, None] + offsets.real * east + offsets.imag * north)
