"""Paths with other change points that explain the poles as well, and what they say together."""

from dataclasses import dataclass, replace

import numpy as np

from ..progress import Progress
from ..sphere import Array
from .history import History
from .linear import Frames
from .noise import Noise
from .refine import Estimate, Spread
from .settings import Settings

#: Resamples that are drawn together. Each takes memory as the square of the number of stages.
_BATCH = 1000


@dataclass(frozen=True)
class Ensemble:
    """Fitted paths, each with its share of the posterior."""

    members: list[Spread]
    shares: Array

    def centred(self, estimate: Estimate, progress: Progress) -> Estimate:
        """Refit a path with the spin of each stage held at the posterior mean.

        Spin decides longitude, and shows only as curvature. A single chain takes every corner that
        it lacks for curvature, and the reverse; the mean over chains hedges between the two.
        """
        history = estimate.history
        spun = self.shares @ [Frames(member.history).spun(history.ages) for member in self.members]
        poles = history.position(history.ages[:-1])
        variances = np.einsum("ki,kij,kj->k", poles, estimate.velocity_covariances, poles)
        spins = np.diff(spun) / np.diff(history.ages), np.sqrt(variances) / 10
        prior = replace(estimate.prior, spins=spins)
        return Estimate(history, estimate.linear.targets, prior).refined(20, 0.01, progress)

    def resample(
        self, history: History, noise: Noise, settings: Settings, progress: Progress
    ) -> tuple[Array, Array]:
        """Draw the motion in the middle half of each stage, and the nearest change points."""
        rng = np.random.default_rng(settings.seed)
        ages = history.ages
        velocities, breaks = [np.empty((0, len(ages) - 1, 3))], [np.empty((0, len(ages) - 2))]
        sizes = np.diff(np.rint(np.cumsum(self.shares) * settings.bootstrap), prepend=0).astype(int)
        batches = [
            (member, min(size - start, _BATCH))
            for member, size in zip(self.members, sizes, strict=True)
            for start in range(0, size, _BATCH)
        ]
        for done, (member, size) in enumerate(batches):
            progress(done / len(batches))
            motion, changes = member.draw(noise.spread_factors(rng, size), rng)
            times = ages[:-1] + np.diff(ages) * rng.uniform(
                0.25, 0.75, (len(motion), len(ages) - 1)
            )
            stage = np.sum(changes[:, None] < times[..., None], axis=-1)
            velocities.append(np.take_along_axis(motion, stage[..., None], axis=1))
            breaks.append(_nearest(changes, ages))
        return np.concatenate(velocities), np.concatenate(breaks)


def _nearest(changes: Array, ages: Array) -> Array:
    """Return, for each inner one of ``ages``, each draw's nearest change point or end."""
    options = np.pad(changes.clip(ages[0], ages[-1]), [(0, 0), (1, 1)])
    options[:, [0, -1]] = ages[[0, -1]]
    nearest = np.abs(options[:, None] - ages[1:-1, None]).argmin(axis=-1)
    return np.take_along_axis(options, nearest, axis=1)
