"""The search of the kinematic method: rounds of finding a path and measuring errors about it."""

from dataclasses import dataclass, replace

import numpy as np

from ..progress import Progress, portion, silent
from ..sphere import Array
from .bounds import Bounds
from .chains import ChainOdds, Indices, best_chains
from .exactness import may_be_exact
from .history import History
from .limits import MAX_STAGES
from .linear import Linearised
from .noise import Noise
from .poles import Poles
from .posterior import Grid, Stages, duration_prior
from .refine import Estimate, Prior
from .screening import screened
from .selection import Candidates
from .track import first_path, remeasured, shared_by_place, targets_of

#: The prior's standard deviation for each component of an angular velocity, in radians/Myr, and
#: the number of measured components that it is worth when the path's own are averaged with it.
RATE, RATE_WEIGHT = float(np.radians(0.95)), 4
ROUNDS = 8
#: Radians. No smoothed path comes this close to a few steady stages.
_NO_SCATTER = 1e-5


@dataclass(frozen=True)
class Round:
    """The stages that are probable near one reference path, for given errors and prior.

    Attributes
    ----------
    rate
        The prior's standard deviation for each component of an angular velocity.
    probable, odds
        The most probable chain of each count, and the posterior over all chains.
    """

    reference: Linearised
    noise: Noise
    rate: float
    grid: Grid
    bounds: Bounds
    stages: Stages
    probable: Candidates
    odds: ChainOdds

    @classmethod
    def near(
        cls,
        path: History,
        poles: Poles,
        noise: Noise,
        rate: float,
        grid: Grid,
        bounds: Bounds,
        progress: Progress,
    ) -> "Round":
        """Weigh all chains of stages in the model made linear about ``path``."""
        coarse = targets_of(poles, noise, path, floor=grid.coarseness(rate))
        stages = Stages(Linearised(path, coarse), grid, rate)
        log_prior = duration_prior(grid, bounds.allow(grid.ages[:, None], grid.ages))
        costs = stages.surprises(log_prior, portion(progress, 0, 0.8))
        chains = best_chains(costs, MAX_STAGES, portion(progress, 0.8, 0.9))
        probable = Candidates(grid.ages, costs, chains, Bounds(poles.ages, bounds.settings.by_bic))
        odds = ChainOdds(costs, max(chains), portion(progress, 0.9, 1))
        reference = Linearised(path, targets_of(poles, noise, path, floor=0))
        return cls(reference, noise, rate, grid, bounds, stages, probable, odds)

    @property
    def count(self) -> int:
        """The number of stages that the evidence chooses."""
        return self.probable.choose(self.probable.scores(self.noise, self.odds.by_count))

    def member(self, chain: Indices, progress: Progress = silent) -> Estimate:
        """Fit, roughly, the path whose change points lie in the cells of a chain."""
        inner = chain[1:-1]
        leeway = self.grid.widths[inner] / np.sqrt(12)
        prior = Prior(self.rate, self.grid.ages[inner], leeway, self.bounds)
        return Estimate.near(self.reference, prior).refined(6, 0.3, progress)

    def best(self, breaks: Array, progress: Progress, *, fixed: bool = False) -> Estimate:
        """Fit a path from given change points, which may leave their cells unless fixed."""
        leeway = np.full(len(breaks), 0 if fixed else self.grid.widths.max())
        prior = Prior(self.rate, breaks, leeway, self.bounds)
        return Estimate.near(self.reference, prior).refined(30, 0.01, progress)

    def separate(self, progress: Progress) -> Candidates:
        """Return the best chains of stages that are each fitted alone."""
        ages = self.grid.ages
        costs = self.stages.misfits(self.bounds.allow(ages[:, None], ages), progress)
        costs *= self.noise.search_variance
        return Candidates(ages, costs, best_chains(costs, self.probable.counts[-1]), self.bounds)

    def plainest(self, estimate: Estimate, most: int, progress: Progress) -> Estimate:
        """Return the best path of up to ``most`` stages when errors may be correlated."""
        chains = self.separate(progress).ladder(most)
        fits = [estimate, *(self.member(chain, progress) for chain in chains)]
        residuals = [fit.linear.weighted for fit in fits]
        return fits[self.noise.plainest(residuals, [len(fit.covariance) for fit in fits])]


def settle(poles: Poles, bounds: Bounds, progress: Progress) -> Round:
    """Return the round in which errors, prior and path agree.

    Stated errors of position or age let the prior bend a path that the poles lie on exactly. So
    where they may, the search is repeated without those errors.
    """
    stated = Noise.stated_by(poles, bounds.settings.weighted)
    found = _settle(poles, stated, bounds, portion(progress, 0, 0.8))
    has_errors = stated.stated or stated.age_variance.any()
    if has_errors and not found.noise.exact and may_be_exact(poles):
        bare = replace(Noise.stated_by(poles, False), age_variance=np.zeros(len(poles.ages)))
        second = _settle(poles, bare, bounds, portion(progress, 0.8, 1))
        if second.noise.measured < _NO_SCATTER**2:
            # The stated errors count again if an imposed count of stages is not exact.
            exact = replace(found.noise, measured=second.noise.measured, trust=second.noise.trust)
            return replace(second, noise=replace(exact, inflation=1.0, age_scatter=0.0))
    return found


def _settle(poles: Poles, stated: Noise, bounds: Bounds, progress: Progress) -> Round:
    """Run rounds until the errors and the prior on rates agree with the path that they give."""
    noise = screened(poles, shared_by_place(poles, stated))
    path = first_path(poles, noise)
    rate = first_rate = max(RATE, np.median(np.linalg.norm(path.velocities, axis=1)) / 2)
    most = 1
    grid = cells = Grid.over(poles.ages)
    for done in range(ROUNDS):
        step = portion(progress, 1 - 0.6**done, 1 - 0.6 ** (done + 1))
        found = Round.near(path, poles, noise, rate, grid, bounds, portion(step, 0, 0.9))
        chain, most = found.probable.chains[found.count], max(most, found.count)
        estimate = found.best(grid.ages[chain[1:-1]], portion(step, 0.9, 1))
        noise = remeasured(poles, noise, estimate)
        if noise.inflation > 1:
            noise = remeasured(poles, noise, found.plainest(estimate, most, portion(step, 1, 1)))
        path, rate = estimate.history, min(_rate(estimate), 2 * first_rate)
        grid = cells.snapped(path.ages[1:-1])
        if done and _alike(found.noise, noise) and abs(np.log(rate / found.rate)) < 0.15:
            break
    return replace(found, noise=noise)


def _rate(estimate: Estimate) -> float:
    """Return the spread of the components of angular velocities, drawn towards `RATE`."""
    velocities = estimate.history.velocities
    unknown = np.einsum("kii->", estimate.velocity_covariances) / estimate.prior.rate**2
    weight = max(velocities.size - unknown, 0) + RATE_WEIGHT
    return float(np.sqrt((np.sum(velocities**2) + RATE_WEIGHT * RATE**2) / weight))


def _alike(old: Noise, new: Noise) -> bool:
    spread = abs(np.log(new.search_variance / old.search_variance)) < 0.1
    ages = abs(new.age_scatter - old.age_scatter) <= 0.3 * old.age_scatter
    return bool(spread and ages and np.abs(new.trust - old.trust).max() < 0.3)
