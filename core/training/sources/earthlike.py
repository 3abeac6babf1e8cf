"""Endless worlds that look like the Earth's. They are kinematic: nothing here convects."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ...inpaint.boundaries import RIDGE, TRENCH
from ...sphere import Array, normalize
from ...world_grid import grid_points
from ..snapshots import Snapshot
from .details import fragment
from .motion import at_earth_speed, stretches_along
from .plate_mesh import Plates, random_plates
from .stretches import KM, Stretch, assemble, leftward

#: Continents are shaped on this grid, and then drawn this many times finer.
LAND_GRID, _ZOOM = grid_points(48, 96).astype(np.float32), 4


@dataclass(frozen=True)
class Layout:
    """Plates, the spin of each as in ``motion``, and how buoyant each is."""

    plates: Plates
    spins: Array
    buoyancy: Array


def earthlike_world(rng: np.random.Generator) -> Snapshot:
    """Return a world, from as plain as a deep-time model to as intricate as today's maps."""
    detail, count = random_detail(rng)
    layout, stretches = random_layout(rng, count), []
    for edge in layout.plates.edges:
        spin = layout.spins[edge.left] - layout.spins[edge.right]
        left_sinks = layout.buoyancy[edge.left] < layout.buoyancy[edge.right]
        stretches += stretches_along(rng, edge.points, spin, left_sinks, detail)
    continents = _continents(rng, layout, stretches)
    boundaries, rates = assemble(fragment(rng, stretches, detail))
    return Snapshot("synthetic: earthlike", 0, "train", boundaries, rates, continents)


def random_detail(rng: np.random.Generator) -> tuple[float, int]:
    """Draw a world's level of detail, from 0 to 1, and the number of its larger plates."""
    detail = rng.random() ** 0.7
    return detail, int(rng.integers(10, 18) + 8 * detail)


def land_above(heights: Array, level: float) -> np.ndarray:
    """Return continents, given heights on ``LAND_GRID``."""
    return ndimage.zoom(heights, _ZOOM, order=1, mode="nearest", grid_mode=True) > level


def random_layout(rng: np.random.Generator, count: int) -> Layout:
    """Return plates that move partly at random, and partly towards their own slabs."""
    plates = random_plates(rng, count)
    areas = np.bincount(plates.owners, plates.areas)
    buoyancy = rng.random(count) + 0.25 * (areas > 0.8)
    left, right = np.array([(edge.left, edge.right) for edge in plates.edges]).T
    # The torque of a uniform pull to the left, along a line, is its chord.
    chords = np.array([edge.points[0] - edge.points[-1] for edge in plates.edges])
    drift = spins = rng.normal(size=(count, 3))
    sinking = np.where(buoyancy[left] < buoyancy[right], left, right)
    for _ in range(3):
        meeting = np.sum((spins[left] - spins[right]) * chords, axis=1) < 0
        pulls = np.zeros_like(spins)
        np.add.at(pulls, sinking, chords * (meeting * np.where(sinking == left, -1, 1))[:, None])
        spins = 0.7 * drift + 1.2 * pulls / np.sqrt(areas)[:, None]
    return Layout(plates, at_earth_speed(spins, left, right), buoyancy)


def _continents(rng: np.random.Generator, layout: Layout, stretches: list[Stretch]) -> np.ndarray:
    """Return land on buoyant plates and behind most trenches, away from ridges and slabs."""
    plates = layout.plates
    height = layout.buoyancy[plates.owners] - 0.65 + rng.normal(0, 0.3, len(plates.owners))
    field = _hills(plates.middles, 2 * height * np.sqrt(plates.areas / 0.2), 1100)
    spots, heights = [np.empty((0, 3))], [np.empty(0)]
    for stretch in stretches:
        points, side = stretch.points[3::6], 450 * KM * leftward(stretch.points)[3::6]
        if stretch.kind == TRENCH:
            spots += [points - 0.7 * side, points + 1.7 * side]
            heights += [np.full(len(points), h) for h in (-0.9, rng.choice([0.9, 0.9, -0.1]))]
        elif stretch.kind == RIDGE:
            spots.append(points)
            heights.append(np.full(len(points), rng.choice([-1, -1, -1, -0.1])))
    field += _hills(normalize(np.vstack(spots)), np.concatenate(heights), 550)
    field += ndimage.gaussian_filter(rng.normal(0, 0.35, field.shape), 1)
    return land_above(field, 0.1)


def _hills(centres: Array, heights: Array, spread_km: float) -> Array:
    """Return a sum of Gaussian hills on the grid."""
    cosines = LAND_GRID.reshape(-1, 3) @ centres.T.astype(np.float32)
    hills = np.exp(np.maximum((cosines - 1) / (spread_km * KM) ** 2, -20))
    return (hills @ heights.astype(np.float32)).reshape(LAND_GRID.shape[:2])
