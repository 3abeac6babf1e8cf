"""What the motion of two plates makes of the edge between them.

A spin is an Euler vector whose length is the speed, in mm/yr, at 90 degrees from it.
"""

import numpy as np
from scipy import ndimage

from ...inpaint.boundaries import OTHER, RIDGE, TRENCH
from ...sphere import Array, normalize
from .details import arcuate, stepped
from .stretches import Stretch, cut_by_kind, leftward

#: The mean speed, in mm/yr, at which neighbouring plates move against each other.
_SPEED = 60


def at_earth_speed(spins: Array, left: np.ndarray, right: np.ndarray) -> Array:
    """Scale the spins of plates, given pairs of them that are neighbours."""
    speed = np.linalg.norm(spins[left] - spins[right], axis=1).mean() * np.pi / 4
    return spins * _SPEED / speed


def stretches_along(
    rng: np.random.Generator, points: Array, spin: Array, left_sinks: bool, detail: float
) -> list[Stretch]:
    """Return the boundaries along an edge, whose left side moves against its right by ``spin``."""
    seen = (points[::-1], -spin) if left_sinks else (points, spin)
    stretches = classify(*seen, transform=rng.uniform(0.2, 0.8))
    return [_shaped(rng, stretch, spin, detail) for stretch in stretches]


def classify(points: Array, spin: Array, transform: float) -> list[Stretch]:
    """Cut an edge into kinds by the spin of its left side against its right.

    It is a trench where the plates close by more than the share ``transform`` of their slip. An
    oblique ridge is still a ridge, since its transform steps count as part of it.
    """
    velocity = np.cross(spin, points)
    rates = np.sum(velocity * leftward(points), axis=1)[:-1]
    opening = ndimage.gaussian_filter1d(rates / np.linalg.norm(velocity, axis=1)[:-1], 10)
    kinds = np.select([opening > transform - 0.35, opening < -transform], [RIDGE, TRENCH], OTHER)
    return cut_by_kind(points, ndimage.median_filter(kinds, 9).astype(np.uint8), rates)


def _shaped(rng: np.random.Generator, stretch: Stretch, spin: Array, detail: float) -> Stretch:
    if stretch.kind == TRENCH:
        return arcuate(rng, stretch)
    is_stepped = stretch.kind == RIDGE and rng.random() < 0.2 + 1.2 * detail
    return stepped(rng, stretch, normalize(spin)) if is_stepped else stretch
