"""Toy worlds: Voronoi plates on the sphere, each turning about an Euler pole of its own."""

from collections import defaultdict

import numpy as np
from scipy.spatial import SphericalVoronoi

from ...inpaint.boundaries import OTHER, RIDGE, TRENCH, Line
from ...sphere import Array, densify, normalize, random_points

#: A boundary whose opening or closing is a smaller share of its slip is a transform.
_TRANSFORM = 0.25


def voronoi_plates(rng: np.random.Generator, plates: int = 16, bend: float = 0.035) -> list[Line]:
    """Return the boundaries of random plates, bent by waves of about ``bend`` radians."""
    centres, spins = random_points(rng, plates), rng.normal(size=(plates, 3))
    diagram = SphericalVoronoi(centres)
    diagram.sort_vertices_of_regions()
    sides = defaultdict(list)
    for plate, corners in enumerate(diagram.regions):
        for edge in zip(corners, np.roll(corners, 1), strict=True):
            sides[min(edge), max(edge)].append(plate)
    waves, shifts = rng.normal(0, 4, (3, 6)), rng.normal(0, bend, (6, 3))
    lines = []
    for edge, (a, b) in sides.items():
        points = densify(diagram.vertices[list(edge)], np.radians(1))
        velocity = np.cross(spins[b] - spins[a], points.mean(axis=0))
        kind = boundary_kind(velocity, centres[b] - centres[a])
        lines.append(Line(kind, normalize(points + np.sin(points @ waves) @ shifts)))
    return lines


def boundary_kind(velocity: Array, across: Array) -> int:
    """Return the kind of a boundary from the direction to its far side and that side's motion."""
    opening = normalize(velocity) @ normalize(across)
    return OTHER if abs(opening) < _TRANSFORM else RIDGE if opening > 0 else TRENCH
