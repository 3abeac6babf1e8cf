"""The kinematic model made linear about a nearby path.

A small change of the path is a small rotation, with two components in a frame that travels with
the path. Within a stage of angular velocity w they are ``a + sweep(t) @ w``, where ``sweep`` is
the integral of that frame over time. So a stage has five linear unknowns, (a, w), and all that
its poles say about them is a sum over those poles, which running sums give for any stage at once.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..sphere import Array, normalize, tangent_basis
from .history import History, turn

#: Turns a vector into the matrix whose rows are its cross products with the three unit vectors.
_CROSS = np.cross(np.eye(3)[:, None], np.eye(3)).reshape(3, 9)


@dataclass(frozen=True)
class Targets:
    """Poles to be fitted, with their errors.

    Attributes
    ----------
    vectors, ages
        As in `Poles`.
    weights
        The inverse standard deviation of each pole.
    blur
        Rotation vectors along the track, no longer than 1. A squared length is the share by which
        an uncertain age shortens a misfit in that direction.
    """

    vectors: Array
    ages: Array
    weights: Array
    blur: Array


class Frames:
    """The frame that travels with a path: two directions across it, then the pole itself."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._first = np.array([*tangent_basis(history.start), history.start])
        frames = self._first @ history.corners[:-1].swapaxes(1, 2)
        self._rates = np.maximum(np.linalg.norm(history.velocities, axis=1), 1e-12)
        spin = (normalize(history.velocities) @ _CROSS).reshape(-1, 3, 3)
        self._terms = np.hstack([frames, frames @ spin, frames @ spin @ spin]).reshape(-1, 3, 9)
        whole = self._within(np.arange(len(frames)), np.diff(history.ages))[1]
        self._sweeps = np.cumsum(whole, axis=0) - whole

    def at(self, ages: Array) -> tuple[Array, Array]:
        """Return the frames (n, 3, 3) and their integrals from the start of the path."""
        stage = self.history.stage(ages)
        frames, sweeps = self._within(stage, ages - self.history.ages[stage])
        return frames, sweeps + self._sweeps[stage]

    def travelled(self, ages: Array, sweeps: Array) -> Array:
        """Return the integral of the path's own angular velocity in its frame; the last is spin."""
        velocities = self.history.velocities
        jumps = np.diff(velocities, axis=0, prepend=velocities[:1])
        offsets = np.cumsum(np.einsum("kij,kj->ki", self._sweeps, jumps), axis=0)
        stage = self.history.stage(ages)
        return np.einsum("nij,nj->ni", sweeps, velocities[stage]) - offsets[stage]

    def spun(self, ages: Array) -> Array:
        """Return how far the plate has turned about the pole itself by each age."""
        return self.travelled(ages, self.at(ages)[1])[:, 2]

    def moved_start(self, shift: Array) -> Array:
        """Return the start of the path after a small rotation given in its frame."""
        return turn(shift @ self._first[:2]) @ self.history.start

    def _within(self, stage: np.ndarray, elapsed: Array) -> tuple[Array, Array]:
        """Apply Rodrigues' formula and its integral."""
        rates = self._rates[stage]
        sine, versine = np.sin(rates * elapsed), 2 * np.sin(rates * elapsed / 2) ** 2
        factors = [
            np.ones_like(sine),
            sine,
            versine,
            elapsed,
            versine / rates,
            elapsed - sine / rates,
        ]
        both = np.array(factors).T.reshape(-1, 2, 3) @ self._terms[stage]
        return both[:, 0].reshape(-1, 3, 3), both[:, 1].reshape(-1, 3, 3)


class Linearised:
    """The misfit of poles to a path, and how it changes with the motion.

    Attributes
    ----------
    frames
        The path's `Frames`.
    residuals
        The rotation from the path to each pole, in the frame; shape (n, 2).
    weighted
        The residuals in units of their errors.
    """

    def __init__(self, history: History, targets: Targets) -> None:
        self.frames, self.targets = Frames(history), targets
        self._frames, self._sweeps = self.frames.at(targets.ages)
        x, y, z = np.einsum("nij,nj->in", self._frames, targets.vectors)
        sines = np.hypot(x, y) + 1e-150
        self.residuals = np.stack([-y, x], axis=1) * (np.arctan2(sines, z) / sines)[:, None]
        blur = self.in_frame(targets.blur)
        self._whiten = (np.eye(2) - blur[:, None] * blur[..., None]) * targets.weights[
            :, None, None
        ]
        self.weighted = np.einsum("nij,nj->ni", self._whiten, self.residuals)

    def in_frame(self, vectors: Array) -> Array:
        """Return the components across the path of one rotation vector for each pole."""
        return np.einsum("nij,nj->ni", self._frames[:, :2], vectors)

    def sums(self, ages: Array, *, whole: bool) -> Array:
        """Return running sums of the products of (design, data), up to each age; shape (m, 6, 6).

        The unknowns are changes from the path's own motion, or with ``whole`` the motion itself.
        The first of ``ages`` is the start of the path, and the last its end.
        """
        rows = np.empty((len(self.residuals), 2, 6))
        rows[..., :2], rows[..., 2:5], rows[..., 5] = np.eye(2), self._sweeps[:, :2], self.residuals
        if whole:
            rows[..., 5] += self.frames.travelled(self.targets.ages, self._sweeps)[:, :2]
        ends = np.searchsorted(self.targets.ages, ages[1:], side="right")
        flat = (self._whiten @ rows).reshape(-1, 6)
        products = [flat[a:b].T @ flat[a:b] for a, b in pairwise([0, *2 * ends[:-1], None])]
        return np.cumsum([np.zeros((6, 6)), *products], axis=0)


def stage_maps(sweeps: Array, kinks: Array) -> Array:
    """Return the matrices that give each stage's (a, w) from the unknowns of a continuous path.

    Those are the shift of the start (2), the angular velocities (3 k) and the shifts of the change
    points (k - 1). ``sweeps`` (k + 1, 2, 3) are taken at the ends of the stages, and ``kinks``
    (k - 1, 2) are what a shift of each change point by 1 Myr adds to the path beyond it.
    """
    count = len(sweeps) - 1
    stages, earlier = np.arange(count), np.tri(count, k=-1)
    motion = np.zeros((count, 5, count, 3))
    motion[:, :2] = earlier[:, None, :, None] * np.diff(sweeps, axis=0).swapaxes(0, 1)
    motion[stages, :2, stages], motion[stages, 2:, stages] = -sweeps[:-1], np.eye(3)
    maps = np.zeros((count, 5, 4 * count + 1))
    maps[:, :2, :2] = np.eye(2)
    maps[..., 2 : 2 + 3 * count] = motion.reshape(count, 5, -1)
    maps[:, :2, 2 + 3 * count :] = earlier[:, None, :-1] * kinks.T
    return maps


def normal_equations(sums: Array, maps: Array) -> tuple[Array, Array]:
    """Return the matrix and the right-hand side for a continuous path, from its stages' sums."""
    stages, flat = np.diff(sums, axis=0), maps.reshape(-1, maps.shape[-1])
    return flat.T @ (stages[:, :5, :5] @ maps).reshape(flat.shape), stages[:, :5, 5].ravel() @ flat
