"""Plates that move in steps of time: they grow at ridges, sink at trenches, rift and weld."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from ...sphere import Array, normalize
from .lattice import BLOCKS, SPACING, lattice
from .motion import at_earth_speed
from .stretches import KM

#: A step of time in Myr, in which neighbours move by between one and two blocks.
_MYR = 11
#: Plates that close or part more slowly than this, in mm/yr, only slide.
_SLIDING = 10
#: The weights in a plate's new spin of its last one, of the mantle's flow, of the forces on its
#: edges, and of chance.
_INERTIA, _FLOW, _EDGES, _CHANCE = 0.6, 20, 3, 3
#: The forces towards an edge: of a plate's own slab, of its neighbour's, of a collision of
#: continents, and of a ridge.
_PULL, _SUCTION, _COLLISION, _PUSH = 1, 0.1, -0.8, -0.15
#: The speeds, in mm/yr, at which the halves of a broken plate may part. Some break by closing.
_PARTINGS = (20, 20, 20, -20)
#: Welding makes no plate larger than this share of the globe.
_LARGEST = 0.25


@dataclass
class Crust:
    """The plate, the land and the age (Myr) of each block of the lattice, and each plate's spin."""

    owners: np.ndarray
    land: np.ndarray
    ages: Array
    spins: Array

    @property
    def buoyancy(self) -> Array:
        """How well each block floats, which is partly how well its whole plate does."""
        own = np.where(self.land, 1, -self.ages / 100)
        return 0.4 * own + 0.6 * self._means(own)[self.owners]

    def drive(self, rng: np.random.Generator, flow: Array) -> None:
        """Change the spins, by the forces on edges and a torque under each block."""
        here, there = lattice().between(self.owners)
        torques = normalize(np.cross(*lattice().middles[[here, there]]))
        closing = np.sum(self._slip(here, there) * torques, axis=1)
        slabs = np.where(np.less(*self.buoyancy[[here, there]]), _PULL, _SUCTION)
        meeting = np.where(self.land[here] & self.land[there], _COLLISION, slabs)
        forces = np.select([closing > _SLIDING, closing < -_SLIDING], [meeting, _PUSH])
        pulls = np.zeros_like(self.spins)
        np.add.at(pulls, self.owners[here], torques * forces[:, None])
        drag = np.sqrt(np.bincount(self.owners, 1 + 3 * self.land))[:, None]
        carried = np.column_stack([self._means(axis) for axis in flow.T])
        spins = _INERTIA * self.spins + _FLOW * carried + _EDGES * pulls / drag
        spins += rng.normal(0, _CHANCE, spins.shape)
        spins -= spins[self.owners].mean(axis=0)
        self.spins = at_earth_speed(spins, *self.owners[[here, there]])

    def weld(self, rng: np.random.Generator) -> None:
        """Let a plate take a smaller one, likeliest across a slow edge or one within land."""
        here, there = lattice().between(self.owners)
        slip = np.linalg.norm(np.cross(self._slip(here, there), lattice().middles[here]), axis=1)
        taken, taker = np.bincount(self.owners)[self.owners[[here, there]]]
        fits = (taken <= taker) & (taken + taker < _LARGEST * BLOCKS)
        odds = (1 + 2 * (self.land[here] & self.land[there])) / (slip + _SLIDING) ** 2
        if fits.any():
            pair = rng.choice(len(odds), p=odds * fits / (odds @ fits))
            self.owners[self.owners == self.owners[here[pair]]] = self.owners[there[pair]]

    def rift(self, rng: np.random.Generator, rising: Array) -> None:
        """Break a plate in two, likeliest a large one, in land and where the mantle rises."""
        middles, sizes = lattice().middles, np.bincount(self.owners)[self.owners]
        odds = np.exp(0.6 * rising) * (1 + 2 * self.land) * np.sqrt(sizes)
        block = rng.choice(BLOCKS, p=odds / odds.sum())
        across = normalize(np.cross(middles[block], rng.normal(size=3)))
        bends = np.sin(middles @ rng.normal(0, 2.5, (3, 4)) + rng.uniform(0, 2 * np.pi, 4))
        heights = middles @ across + 0.08 * bends.sum(axis=1)
        plate = self.owners[block]
        self.owners[(self.owners == plate) & (heights > heights[block])] = len(self.spins)
        parting = np.cross(middles[block], across) * rng.choice(_PARTINGS)
        self.spins = np.vstack([self.spins, self.spins[plate] + parting + rng.normal(0, 12, 3)])

    def move(self, rng: np.random.Generator) -> None:
        """Turn the plates. Where they overlap the more buoyant stays, and gaps get new crust."""
        middles = lattice().middles
        turns = Rotation.from_rotvec(self.spins * _MYR * KM).as_matrix()[self.owners]
        apart, near = KDTree(np.einsum("nij,nj->ni", turns, middles)).query(middles, 3)
        rivals = (apart < 0.75 * SPACING) & (self.owners[near] != self.owners[near[:, :1]])
        rivals[:, 0] = True
        winners = np.where(rivals, self.buoyancy[near], -np.inf).argmax(axis=1)
        source, is_new = near[np.arange(BLOCKS), winners], apart[:, 0] > 0.8 * SPACING
        self.land = self.land[source] & ~is_new
        self.ages = np.where(is_new, 0, self.ages[source] + _MYR)
        self.owners, parents = lattice().tidied(self.owners[source])
        # The pieces of one plate must not move alike, or their edge would have no kind.
        self.spins = rng.normal(self.spins[parents], 1)

    def _slip(self, here: np.ndarray, there: np.ndarray) -> Array:
        return self.spins[self.owners[here]] - self.spins[self.owners[there]]

    def _means(self, values: Array) -> Array:
        return np.bincount(self.owners, values) / np.bincount(self.owners).clip(1)
