"""Toy worlds: Voronoi plates on the sphere, each turning about an Euler pole of its own."""

from collections import defaultdict

import numpy as np
from scipy.spatial import SphericalVoronoi

from ...inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Kinds
from ...sphere import Array, normalize, random_points, short_arcs
from ..snapshots import Snapshot

#: A boundary whose opening or closing is a smaller share of its slip is a transform.
_TRANSFORM = 0.25
#: The fewest and the most plates in a world. The paper does not give its number.
_PLATES = 15, 30
#: The standard deviation, in mm/yr at its equator, of each component of a plate's rotation.
_SPEED = 30.0


def voronoi_world(rng: np.random.Generator) -> Snapshot:
    """Return the paper's Voronoi plates: straight edges, opening or closing as the plates move."""
    plates = int(rng.integers(*_PLATES, endpoint=True))
    centres, spins = random_points(rng, plates), rng.normal(0, _SPEED, (plates, 3))
    ends, sides = voronoi_edges(centres)
    arcs, edges = short_arcs(ends, np.radians(1))
    a, b = sides[edges].T
    velocities = np.cross(spins[b] - spins[a], normalize(arcs.sum(axis=1)))
    across = normalize(centres[b] - centres[a])
    kinds = boundary_kind(velocities, across)
    rates = np.sum(velocities * across, axis=1)
    return Snapshot("voronoi", 0, "train", Boundaries(arcs, kinds), rates)


def voronoi_edges(centres: Array) -> tuple[Array, np.ndarray]:
    """Return both ends of each edge of a Voronoi diagram, and the two plates that it parts."""
    diagram = SphericalVoronoi(centres)
    diagram.sort_vertices_of_regions()
    sides = defaultdict(list)
    for plate, corners in enumerate(diagram.regions):
        for edge in zip(corners, np.roll(corners, 1), strict=True):
            sides[min(edge), max(edge)].append(plate)
    return diagram.vertices[np.array(list(sides))], np.array(list(sides.values()))


def boundary_kind(velocity: Array, across: Array) -> Kinds:
    """Return a boundary's kind from the direction to its far side and that side's motion."""
    opening = np.sum(normalize(velocity) * normalize(across), axis=-1)
    kinds = np.select([opening >= _TRANSFORM, opening <= -_TRANSFORM], [RIDGE, TRENCH], OTHER)
    return kinds.astype(np.uint8)
