"""Random gaps to train on."""

import numpy as np

from ..inpaint.architecture import GAP_SHARE
from ..inpaint.raster import Image, Mask, cover, gap_channels
from ..sphere import Array


def random_gap(rng: np.random.Generator, size: int) -> Image:
    """Return the channels of a gap placed as at inference, sometimes with others beside it."""
    cells = _cells(random_outline(rng, size), size)
    while rng.random() < 0.12:
        cells |= _cells(_rings(rng, rng.uniform(2, size / 4), rng.uniform(0, size, 2)), size)
    return gap_channels(cells)


def random_outline(rng: np.random.Generator, size: int) -> list[Array]:
    """Return the unclosed outer ring of a gap in the middle of a window, and that of any hole."""
    # Gaps too small or too large for the range of cell sizes do not take the usual share.
    share = GAP_SHARE * (rng.uniform(0.1, 1.25) if rng.random() < 0.1 else 1)
    return _rings(rng, share * size / 2, np.full(2, size / 2))


def _cells(rings: list[Array], size: int) -> Mask:
    edges = [np.stack([ring, np.roll(ring, -1, axis=0)], axis=1) for ring in rings]
    return cover(np.concatenate(edges), size)


def _rings(rng: np.random.Generator, reach: float, centre: Array) -> list[Array]:
    """Return a rectangle or a blob, sometimes with a hole."""
    ring = _random_ring(rng) * (1, rng.uniform(0.2, 1) if rng.random() < 0.4 else 1)
    turn = rng.uniform(0, 2 * np.pi)
    ring = ring @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    ring -= _centroid(ring)
    ring *= reach / np.linalg.norm(ring, axis=1).max()
    hole = ring * rng.uniform(0.1, 0.4) + ring[rng.integers(len(ring))] * rng.random() / 2
    return [ring + centre, hole + centre][: 1 + (rng.random() < 0.1)]


def _random_ring(rng: np.random.Generator) -> Array:
    if rng.random() < 0.5:
        return np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
    angles = np.linspace(0, 2 * np.pi, rng.choice([3, 5, 7, 40, 40]), endpoint=False)
    waves = np.arange(2, 6)[:, None]
    phases = rng.uniform(0, 2 * np.pi, waves.shape)
    radii = np.exp(rng.uniform(0, 0.7) * (np.cos(waves * angles + phases) / waves).sum(axis=0))
    return radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def _centroid(ring: Array) -> Array:
    following = np.roll(ring, -1, axis=0)
    areas = ring[:, 0] * following[:, 1] - ring[:, 1] * following[:, 0]
    return areas @ (ring + following) / (3 * areas.sum())
