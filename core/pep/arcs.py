"""The circles of a chosen chain, and their uncertainty."""

import numpy as np

from ..progress import Progress
from ..sphere import Array, angle_between, normalize
from .chains import Indices
from .circle_batches import QUICK
from .history import History
from .noise import Noise, perturb
from .runs import Runs, azimuths


class Arcs:
    """The circles of one chain, whose nodes are indices of distinct ages.

    Attributes
    ----------
    velocities, radii, starts
        Each stage's angular velocity, the radius of its circle, and where its arc begins.
    residuals, fitted
        Each pole's signed angle from its circle, and the nearest point of that circle.
    """

    def __init__(self, runs: Runs, ages: Array, chain: Indices, rings: int = QUICK) -> None:
        self.runs, self.ages = runs, ages
        first, last = chain[:-1], chain[1:]
        self.axes = runs.fit(first, last, rings=rings)[0]
        self.velocities = runs.velocities(first, last, self.axes)
        self.rows = [runs.rows(*ends) for ends in zip(first, last, strict=True)]
        self.radii = np.array([self._radius(stage) for stage in range(len(first))])
        self.starts = _onto(runs.marks[first], self.axes, self.radii)
        self.history = History(runs.ages[chain], self.velocities, self.starts[0])
        stage = self.history.stage(ages)
        self.residuals = angle_between(runs.vectors, self.axes[stage]) - self.radii[stage]
        self.fitted = _onto(runs.vectors, self.axes[stage], self.radii[stage])

    def wobble(self) -> float:
        """Return the variance along the arcs of a pole of weight 1 about a steady rotation."""
        squares, dof = 0.0, 0
        for axis, radius, rows in zip(self.axes, self.radii, self.rows, strict=True):
            root = np.sqrt(self.runs.weights[rows])
            along = azimuths(self.runs.vectors[rows], axis) * np.sin(radius) * root
            design = np.column_stack([root, root * (self.ages[rows] - self.ages[rows].mean())])
            squares += np.linalg.lstsq(design, along, rcond=None)[1].sum()
            dof += len(root) - 2
        return squares / max(dof, 1)

    def _radius(self, stage: int) -> float:
        rows = self.rows[stage]
        angles = angle_between(self.runs.vectors[rows], self.axes[stage])
        return np.pi / 2 if self.runs.great else np.average(angles, weights=self.runs.weights[rows])


def _onto(points: Array, axes: Array, radii: Array) -> Array:
    """Return the points of circles that are nearest to given points."""
    outward = normalize(np.cross(np.cross(axes, points), axes))
    return np.cos(radii)[:, None] * axes + np.sin(radii)[:, None] * outward


def resample(
    arcs: Arcs,
    chains: Indices,
    noise: Noise,
    rng: np.random.Generator,
    progress: Progress,
) -> Array:
    """Return the angular velocities of each drawn chain, fitted to freshly perturbed poles."""
    runs, ages, variance = arcs.runs, arcs.ages, noise.variance * noise.inflation
    order = np.searchsorted(runs.ages, ages)
    drawn = []
    size = max(100_000 // len(ages), 1)
    for start in range(0, len(chains), size):
        progress(start / len(chains))
        batch = chains[start : start + size]
        sigma = np.outer(noise.spread_factors(rng, len(batch)), np.sqrt(variance * noise.shape))
        vectors = perturb(np.tile(runs.vectors, (len(batch), 1)), sigma.ravel(), rng)
        # The copies are laid end to end as one long path, with ranks for ages.
        offsets = np.arange(len(batch))[:, None] * len(runs.ages)
        steps = (order + offsets).ravel().astype(float)
        copies = Runs(vectors, steps, np.tile(runs.weights, len(batch)), runs.great)
        first, last = (batch[:, :-1] + offsets).ravel(), (batch[:, 1:] + offsets).ravel()
        turns = copies.velocities(first, last, copies.fit(first, last, rings=0)[0])
        turns = (turns * (last - first)[:, None]).reshape(len(batch), -1, 3)
        drawn.append(turns / np.diff(runs.ages[batch])[..., None])
    return _retimed(np.concatenate(drawn), arcs, noise, rng)


def _retimed(velocities: Array, arcs: Arcs, noise: Noise, rng: np.random.Generator) -> Array:
    """Add the errors of rate that come from uncertain ages and from unsteady motion."""
    ends, durations = np.searchsorted(arcs.ages, arcs.history.ages), np.diff(arcs.history.ages)
    spread = noise.age_variance[ends[:-1]] + noise.age_variance[ends[1:]]
    shapes = noise.shape[ends[:-1]] + noise.shape[ends[1:]]
    wobble = max(arcs.wobble() - noise.variance, 0) * shapes
    rates = np.linalg.norm(velocities, axis=-1)
    variance = np.maximum(spread * rates**2, wobble / np.maximum(np.sin(arcs.radii) ** 2, 1e-12))
    rates = np.abs(rates + rng.normal(size=rates.shape) * np.sqrt(variance) / durations)
    return normalize(velocities) * np.minimum(rates, arcs.runs.max_rate)[..., None]
