"""Plates of a realistic range of sizes: the sphere is split into blocks, which are then merged."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy.spatial import SphericalVoronoi

from ...curves import smooth
from ...sphere import Array, angle_between, normalize, random_points
from .stretches import KM, resampled


@dataclass(frozen=True)
class Edge:
    """The boundary between two plates, from one triple junction to the next."""

    left: int
    right: int
    points: Array


@dataclass(frozen=True)
class Plates:
    """The middle, the area in steradians and the plate of each block, and the plates' edges."""

    middles: Array
    areas: Array
    owners: np.ndarray
    edges: list[Edge]


def random_plates(rng: np.random.Generator, count: int) -> Plates:
    """Divide the sphere into a few large plates and several smaller ones."""
    middles = random_points(rng, 56)
    # Some regions are split more finely, and keep smaller plates.
    middles = normalize(np.vstack([middles, *(middles[:6] + rng.normal(0, 0.2, (3, 6, 3)))]))
    diagram = SphericalVoronoi(middles)
    areas = diagram.calculate_areas()
    sides = sides_of(diagram)
    shared = np.zeros((len(middles),) * 2)
    ends = diagram.vertices[np.array(list(sides))]
    shared[list(sides.values()), [sides[b, a] for a, b in sides]] = angle_between(
        *ends.swapaxes(0, 1)
    )
    owners = _merge(rng, shared, areas, count)
    edges = [
        Edge(left, right, _rounded(rng, diagram.vertices[corners]))
        for left, right, corners in chains({side: owners[block] for side, block in sides.items()})
    ]
    return Plates(middles, areas, owners, edges)


def sides_of(diagram: SphericalVoronoi) -> dict[tuple[int, int], int]:
    """Return the block to the left of each directed pair of corners."""
    sides: dict[tuple[int, int], int] = {}
    for block, corners in enumerate(diagram.regions):
        if np.linalg.det(diagram.vertices[corners[:3]]) < 0:
            corners = corners[::-1]
        sides |= dict.fromkeys(zip(corners, corners[1:] + corners[:1], strict=True), block)
    return sides


def _merge(rng: np.random.Generator, shared: Array, areas: Array, count: int) -> np.ndarray:
    """Number the blocks' plates. Large plates take the neighbours that they most surround."""
    owners, areas, largest = np.arange(len(areas)), areas.copy(), 0.9 * 4 ** rng.random()
    for _ in range(len(areas) - count):
        surrounded = shared / np.maximum(shared.sum(axis=0), 1e-9)
        room = np.where(np.add.outer(areas, areas) < largest, 1, 1e-6)
        appetite = surrounded**2 * room * np.minimum(areas, 1)[:, None] * np.sqrt(areas)
        # A plate inside another would have no triple junction.
        appetite[surrounded > 0.9] = 1e6
        chosen = np.searchsorted(appetite.cumsum(), rng.random() * appetite.sum())
        taker, taken = divmod(int(chosen), len(areas))
        shared[taker] += shared[taken]
        shared[:, taker] += shared[:, taken]
        shared[taken] = shared[:, taken] = shared[taker, taker] = 0
        areas[taker] += areas[taken]
        owners[owners == taken] = taker
    return np.unique(owners, return_inverse=True)[1]


def chains(plate_left_of: dict[tuple[int, int], int]) -> list[tuple[int, int, list[int]]]:
    """Link the sides between each two plates into chains of corners."""
    onward: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for (a, b), left in plate_left_of.items():
        if left < (right := plate_left_of[b, a]):
            onward[left, right][a] = b
    chains = []
    for pair, following in onward.items():
        while following:
            corners = [min(set(following) - set(following.values()) or following)]
            while corners[-1] in following:
                corners.append(following.pop(corners[-1]))
            chains.append((*pair, corners))
    return chains


def _rounded(rng: np.random.Generator, corners: Array) -> Array:
    """Return a line through the first and last corner that rounds off those between."""
    points = resampled(resampled(corners))
    spread = rng.uniform(250, 1100) * KM / np.linalg.norm(points[1] - points[0])
    return resampled(smooth(points, min(spread, len(points))))
