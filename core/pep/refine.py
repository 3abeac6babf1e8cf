"""Least squares for all angular velocities and change points of a continuous path together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from ..progress import Progress, silent
from ..sphere import Array, normalize
from .bounds import Bounds
from .history import History
from .linear import Linearised, Targets, normal_equations, stage_maps

#: Keeps a system positive where rounding would not.
RIDGE = 1e-13


@dataclass(frozen=True)
class Prior:
    """Gaussian beliefs about a path of k stages, and its bounds.

    Attributes
    ----------
    rates
        The standard deviation, about zero, of each component of each stage's angular velocity.
    breaks, leeway
        Where the k - 1 change points are expected, and the standard deviations; 0 fixes one.
    spins
        Optionally the value at which each stage's spin is held, and the standard deviations.
    """

    rates: Array
    breaks: Array
    leeway: Array
    bounds: Bounds
    spins: tuple[Array, Array] | None = None

    @property
    def max_rate(self) -> float:
        """The bound on rates, in radians/Myr."""
        return float(np.radians(self.bounds.settings.max_rate))

    def rows(self, history: History) -> tuple[Array, Array]:
        """Return the beliefs as a least-squares system for a step from ``history``."""
        count = len(history.velocities)
        spreads = np.concatenate([self.rates.repeat(3), np.maximum(self.leeway, 1e-14)])
        misses = np.concatenate([-history.velocities.ravel(), self.breaks - history.ages[1:-1]])
        design = np.eye(len(spreads), len(spreads) + 2, k=2)
        if self.spins is not None:
            about = np.eye(count)[..., None] * history.position(history.ages[:-1])
            design = np.vstack([design, np.pad(about.reshape(count, -1), [(0, 0), (2, count - 1)])])
            spreads = np.concatenate([spreads, self.spins[1]])
            misses = np.concatenate([misses, self.spins[0] - history.spins])
        return design / spreads[:, None], misses / spreads


@dataclass(frozen=True)
class Spread:
    """A Gaussian about a path; ``root.T @ root`` is the covariance of its unknowns."""

    history: History
    root: Array
    max_rate: float

    def draw(self, factors: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        """Draw angular velocities and change points, with errors scaled by each of ``factors``."""
        steps = rng.normal(size=(len(factors), len(self.root))) @ self.root * factors[:, None]
        velocities = _capped(self.history.velocities + _velocities(steps), self.max_rate)
        return velocities, self.history.ages[1:-1] + _shifts(steps)


class Estimate:
    """A path with its misfit, from which to step towards a better one.

    Attributes
    ----------
    cost
        Minus twice the logarithm of the posterior density, up to a constant.
    """

    def __init__(self, history: History, targets: Targets, prior: Prior) -> None:
        self.history, self.prior = history, prior
        self.linear = Linearised(history, targets)
        self._design, self._misses = prior.rows(history)
        self.cost = float(np.sum(self.linear.weighted**2) + self._misses @ self._misses)

    @classmethod
    def near(cls, reference: Linearised, prior: Prior) -> "Estimate":
        """Return the path with the prior's change points that fits best, to first order."""
        poles = reference.targets.ages
        ages = np.concatenate([poles[:1], prior.breaks, poles[-1:]])
        count = len(ages) - 1
        maps = stage_maps(reference.frames.at(ages)[1][:, :2], np.zeros((count - 1, 2)))
        matrix, side = normal_equations(reference.sums(ages, whole=True), maps)
        matrix += np.diag(np.concatenate([[0, 0], prior.rates.repeat(3) ** -2, np.ones(count - 1)]))
        found = _solve_within(matrix, side, np.zeros((count, 3)), prior.max_rate)
        velocities = _capped(_velocities(found), prior.max_rate)
        start = reference.frames.moved_start(found[:2])
        return cls(History(ages, velocities, start), reference.targets, prior)

    def refined(self, steps: int, tolerance: float, progress: Progress = silent) -> "Estimate":
        """Take Gauss-Newton steps until the cost falls by less than ``tolerance``."""
        best = self
        for step in range(steps):
            progress(step / steps)
            last, best = best, best._improved()
            if last.cost - best.cost < tolerance:
                break
        return best

    @cached_property
    def covariance(self) -> Array:
        """The covariance of the unknowns of `stage_maps`."""
        return _solve(self._system[0], np.eye(len(self._system[1])))

    @property
    def velocity_covariances(self) -> Array:
        """The covariance of each stage's angular velocity; shape (k, 3, 3)."""
        return _velocity_blocks(self.covariance)

    @property
    def parameters(self) -> float:
        """The effective number of unknowns: those that the poles decide, and not the prior."""
        return len(self.covariance) - float(np.sum(self._design @ self.covariance * self._design))

    def spread(self) -> "Spread":
        """Return the path with its uncertainty, without the bulk of its misfits."""
        scale, balanced = _balanced(self._system[0])
        root = _inverse_root(balanced) * scale
        return Spread(self.history, root, self.prior.max_rate)

    @cached_property
    def _system(self) -> tuple[Array, Array]:
        ages = self.history.ages
        frames, sweeps = self.linear.frames.at(ages)
        jumps = -np.diff(self.history.velocities, axis=0)
        maps = stage_maps(sweeps[:, :2], np.einsum("kij,kj->ki", frames[1:-1, :2], jumps))
        matrix, side = normal_equations(self.linear.sums(ages, whole=False), maps)
        return matrix + self._design.T @ self._design, side + self._misses @ self._design

    def _improved(self) -> "Estimate":
        """Return the first step that helps. The misfit has a corner wherever a change point passes
        a pole, so later tries shorten the moves of the change points before those of the rest."""
        ages, (matrix, side) = self.history.ages, self._system
        free = _solve_within(matrix, side, self.history.velocities, self.prior.max_rate)
        shifts = np.pad(_shifts(free) * (self.prior.leeway > 0), 1)
        for reach, length in [(1, 1), (0.4, 1), (0.1, 1), (0, 1), (0, 0.3), (0, 0.05)]:
            wanted = ages + reach * shifts
            moved = self.prior.bounds.clip(wanted, ages)
            step = free if reach == 1 and moved is wanted else self._step_with(moved)
            velocities = self.history.velocities + length * _velocities(step)
            start = self.linear.frames.moved_start(length * step[:2])
            history = History(moved, _capped(velocities, self.prior.max_rate), start)
            trial = Estimate(history, self.linear.targets, self.prior)
            if trial.cost < self.cost:
                return trial
        return self

    def _step_with(self, ages: Array) -> Array:
        """Return the best step of the other unknowns when the change points move to ``ages``."""
        (matrix, side), shifts = self._system, (ages - self.history.ages)[1:-1]
        rest = len(side) - len(shifts)
        held = np.eye(len(side))
        held[:rest, :rest] = matrix[:rest, :rest]
        side = np.concatenate([side[:rest] - matrix[:rest, rest:] @ shifts, shifts])
        return _solve_within(held, side, self.history.velocities, self.prior.max_rate)


def _velocities(unknowns: Array) -> Array:
    count = unknowns.shape[-1] // 4
    return unknowns[..., 2 : 2 + 3 * count].reshape(*unknowns.shape[:-1], count, 3)


def _shifts(unknowns: Array) -> Array:
    return unknowns[..., 2 + 3 * (unknowns.shape[-1] // 4) :]


def _velocity_blocks(matrix: Array) -> Array:
    rows = 2 + np.arange(3 * (len(matrix) // 4)).reshape(-1, 3)
    return matrix[rows[..., None], rows[:, None]]


def _capped(velocities: Array, max_rate: float) -> Array:
    rates = np.linalg.norm(velocities, axis=-1, keepdims=True)
    return velocities / np.maximum(rates / (max_rate * (1 - 1e-12)), 1)


def _balanced(matrix: Array) -> tuple[Array, Array]:
    """Return scales for unknowns of very different sizes, and the matrix with a unit diagonal."""
    scale = np.maximum(np.diag(matrix), 1e-300) ** -0.5
    return scale, matrix * scale * scale[:, None] + RIDGE * np.eye(len(scale))


def _inverse_root(matrix: Array) -> Array:
    try:
        return solve_triangular(cholesky(matrix), np.eye(len(matrix))).T
    except np.linalg.LinAlgError:
        values, vectors = np.linalg.eigh(matrix)
        return (vectors / np.sqrt(np.maximum(values, RIDGE))).T


def _solve(matrix: Array, side: Array) -> Array:
    scale, balanced = _balanced(matrix)
    return (np.linalg.solve(balanced, (side.T * scale).T).T * scale).T


def _solve_within(matrix: Array, side: Array, velocities: Array, max_rate: float) -> Array:
    """Solve for a step that keeps rates within their bound, with a Lagrange multiplier a stage."""
    step, multipliers = _solve(matrix, side), np.zeros(len(velocities))
    padding, current = (2, len(velocities) - 1), matrix
    for _ in range(25):
        reached = velocities + _velocities(step)
        excess = np.linalg.norm(reached, axis=1) / max_rate - 1
        bound = np.flatnonzero((excess > 0) | (multipliers > 0))
        if np.all(np.abs(excess[bound]) < 1e-5):
            break
        radial = (np.eye(len(reached))[..., None] * normalize(reached))[bound]
        radial = np.pad(radial.reshape(len(bound), -1), [(0, 0), padding])
        change = _solve(radial @ _solve(current, radial.T), excess[bound])
        multipliers[bound] = np.maximum(multipliers[bound] + change, 0)
        current = matrix + np.diag(np.pad(np.repeat(multipliers, 3), padding))
        step = _solve(current, side - np.pad((velocities * multipliers[:, None]).ravel(), padding))
    return step
