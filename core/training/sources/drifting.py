"""Endless worlds with a past: their plates have drifted over a steady flow in the mantle."""

import numpy as np

from ...curves import smooth
from ...sphere import Array, random_points
from ..snapshots import Snapshot
from .crust import Crust
from .details import fragment
from .earthlike import LAND_GRID, land_above, random_detail
from .lattice import SPACING, lattice
from .motion import stretches_along
from .plate_mesh import Edge, random_plates
from .stretches import Stretch, assemble, leftward, resampled

#: The range of the number of steps in a world's past.
_STEPS = (5, 13)
#: The flow is the sum of so many waves, whose wavenumbers on the unit sphere are in this range.
_WAVES, _WAVENUMBERS = 5, (1.5, 3)


def drifting_world(rng: np.random.Generator) -> Snapshot:
    """Return a world whose ridges, trenches and continents lie where drift has left them."""
    detail, count = random_detail(rng)
    crust, (rising, flow) = _first_crust(rng, count), _mantle(rng)
    for _ in range(rng.integers(*_STEPS)):
        crust.drive(rng, flow)
        wanted = count - len(crust.spins)
        if wanted <= 0 or rng.random() < 0.3:
            crust.weld(rng)
        for _ in range(min(wanted + 1, 2)):
            crust.rift(rng, rising)
        crust.move(rng)
    edges = lattice().edges(crust.owners)
    stretches = [x for edge in edges for x in _stretches(rng, edge, crust, detail)]
    continents = land_above(lattice().blurred(crust.land, LAND_GRID), 0.5)
    boundaries, rates = assemble(fragment(rng, stretches, detail))
    return Snapshot("synthetic: drifting", 0, "train", boundaries, rates, continents)


def _first_crust(rng: np.random.Generator, count: int) -> Crust:
    middles, plates = lattice().middles, random_plates(rng, count)
    owners, _ = lattice().tidied(plates.owners[(middles @ plates.middles.T).argmax(axis=1)])
    count = owners.max() + 1
    hills = np.exp((middles @ random_points(rng, 60).T - 1) / 0.2**2) @ rng.normal(0, 0.35, 60)
    heights = rng.random(count)[owners] + hills
    land = heights > np.quantile(heights, rng.uniform(0.66, 0.8))
    return Crust(owners, land, rng.uniform(0, 100, count)[owners], rng.normal(0, 30, (count, 3)))


def _mantle(rng: np.random.Generator) -> tuple[Array, Array]:
    """Return how the mantle rises under each block, and the torque of its flow away from there."""
    middles = lattice().middles
    waves = random_points(rng, _WAVES) * rng.uniform(*_WAVENUMBERS, (_WAVES, 1))
    phases = middles @ waves.T + rng.uniform(0, 2 * np.pi, _WAVES)
    rising, flow = np.sin(phases).sum(axis=1), np.cross(middles, -np.cos(phases) @ waves)
    return rising / rising.std(), flow / flow.std()


def _stretches(rng: np.random.Generator, edge: Edge, crust: Crust, detail: float) -> list[Stretch]:
    points = resampled(resampled(edge.points))
    points = resampled(smooth(points, min(int(rng.integers(4, 11)), len(points))))
    aside = SPACING * leftward(points)
    left, right = lattice().blurred(crust.buoyancy, points + np.stack([aside, -aside])).mean(axis=1)
    spin = crust.spins[edge.left] - crust.spins[edge.right]
    return stretches_along(rng, points, spin, left < right, detail)
