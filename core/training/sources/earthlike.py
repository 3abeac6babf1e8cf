"""Endless worlds that look like the Earth's. They are kinematic: nothing here convects."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ...inpaint.boundaries import OTHER, RIDGE, TRENCH
from ...sphere import Array, normalize
from ...world_grid import grid_points
from ..snapshots import Snapshot
from .details import arcuate, fragment, stepped
from .plate_mesh import Edge, Plates, random_plates
from .stretches import KM, Stretch, assemble, cut_by_kind, leftward

#: The mean speed, in mm/yr, at which neighbouring plates move against each other.
_SPEED = 60
#: Continents are shaped on this grid, and then drawn this many times finer.
_GRID, _ZOOM = grid_points(48, 96).astype(np.float32), 4


@dataclass(frozen=True)
class Layout:
    """Plates, the Euler vector of each (mm/yr at 90 degrees from it), and how buoyant each is."""

    plates: Plates
    spins: Array
    buoyancy: Array


def earthlike_world(rng: np.random.Generator) -> Snapshot:
    """Return a world, from as plain as a deep-time model to as intricate as today's maps."""
    detail = rng.random() ** 0.7
    layout = random_layout(rng, int(rng.integers(10, 18) + 8 * detail))
    stretches = [
        _shaped(rng, stretch, layout.spins[edge.left] - layout.spins[edge.right], detail)
        for edge in layout.plates.edges
        for stretch in classify(edge, layout, transform=rng.uniform(0.2, 0.8))
    ]
    continents = _continents(rng, layout, stretches)
    boundaries, rates = assemble(fragment(rng, stretches, detail))
    return Snapshot("synthetic: earthlike", 0, "train", boundaries, rates, continents)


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
    speed = np.linalg.norm(spins[left] - spins[right], axis=1).mean() * np.pi / 4
    return Layout(plates, spins * _SPEED / speed, buoyancy)


def classify(edge: Edge, layout: Layout, transform: float) -> list[Stretch]:
    """Cut an edge into kinds by its plates' motion.

    It is a trench where the plates close by more than the share ``transform`` of their slip. An
    oblique ridge is still a ridge, since its transform steps count as part of it.
    """
    left, right, points = edge.left, edge.right, edge.points
    if layout.buoyancy[left] < layout.buoyancy[right]:
        left, right, points = right, left, points[::-1]
    velocity = np.cross(layout.spins[left] - layout.spins[right], points)
    rates = np.sum(velocity * leftward(points), axis=1)[:-1]
    opening = ndimage.gaussian_filter1d(rates / np.linalg.norm(velocity, axis=1)[:-1], 10)
    kinds = np.select([opening > transform - 0.35, opening < -transform], [RIDGE, TRENCH], OTHER)
    return cut_by_kind(points, ndimage.median_filter(kinds, 9).astype(np.uint8), rates)


def _shaped(rng: np.random.Generator, stretch: Stretch, spin: Array, detail: float) -> Stretch:
    if stretch.kind == TRENCH:
        return arcuate(rng, stretch)
    is_stepped = stretch.kind == RIDGE and rng.random() < 0.2 + 1.2 * detail
    return stepped(rng, stretch, normalize(spin)) if is_stepped else stretch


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
    return ndimage.zoom(field, _ZOOM, order=1, mode="nearest", grid_mode=True) > 0.1


def _hills(centres: Array, heights: Array, spread_km: float) -> Array:
    """Return a sum of Gaussian hills on the grid."""
    cosines = _GRID.reshape(-1, 3) @ centres.T.astype(np.float32)
    hills = np.exp(np.maximum((cosines - 1) / (spread_km * KM) ** 2, -20))
    return (hills @ heights.astype(np.float32)).reshape(_GRID.shape[:2])
