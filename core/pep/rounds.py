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
from .pace import Pace
from .poles import Poles
from .posterior import Grid, Stages, duration_prior
from .refine import Estimate, Prior
from .screening import screened
from .selection import Candidates
from .track import first_path, remeasured, shared_by_place, targets_of

ROUNDS = 8
#: Beyond a pace that is this far below the best in log odds, others have no share to speak of.
_UNLIKELY = 3
#: Radians. No smoothed path comes this close to a few steady stages.
_NO_SCATTER = 1e-5


@dataclass(frozen=True)
class Round:
    """The stages that are probable near one reference path, for given errors and prior.

    Attributes
    ----------
    probable, odds
        The most probable chain of each count, and the posterior over all chains.
    weight
        The log odds of this prior among others, for the same reference and errors.
    """

    reference: Linearised
    noise: Noise
    grid: Grid
    bounds: Bounds
    pace: Pace
    stages: Stages
    probable: Candidates
    odds: ChainOdds
    weight: float

    @classmethod
    def near(
        cls,
        path: History,
        poles: Poles,
        noise: Noise,
        pace: Pace,
        grid: Grid,
        bounds: Bounds,
        progress: Progress,
    ) -> "Round":
        """Weigh all chains of stages in the model made linear about ``path``."""
        coarse = targets_of(poles, noise, path, floor=grid.coarseness(pace.level))
        weighed = _weighed(Linearised(path, coarse), grid, pace, bounds, progress)
        reference = Linearised(path, targets_of(poles, noise, path, floor=0))
        return cls(reference, noise, grid, bounds, pace, *weighed)

    def at(self, pace: Pace, progress: Progress) -> "Round":
        """Weigh them again under another prior."""
        weighed = _weighed(self.stages.linear, self.grid, pace, self.bounds, progress)
        return Round(self.reference, self.noise, self.grid, self.bounds, pace, *weighed)

    @property
    def count(self) -> int:
        """The number of stages that the evidence chooses."""
        return self.probable.choose(self.probable.scores(self.noise, self.odds.by_count))

    def member(self, chain: Indices, progress: Progress = silent) -> Estimate:
        """Fit, roughly, the path whose change points lie in the cells of a chain."""
        inner = chain[1:-1]
        leeway = self.grid.widths[inner] / np.sqrt(12)
        prior = self.prior(self.grid.ages[inner], leeway)
        return Estimate.near(self.reference, prior).refined(6, 0.3, progress)

    def best(self, breaks: Array, progress: Progress, *, fixed: bool = False) -> Estimate:
        """Fit a path from given change points, which may leave their cells unless fixed."""
        leeway = np.full(len(breaks), 0 if fixed else self.grid.widths.max())
        return Estimate.near(self.reference, self.prior(breaks, leeway)).refined(30, 0.01, progress)

    def prior(self, breaks: Array, leeway: Array) -> Prior:
        """Return the beliefs about a path with some change points."""
        ages = np.insert(self.grid.ages[[0, -1]], 1, breaks)
        return Prior(self.pace.over(ages[:-1], ages[1:]), breaks, leeway, self.bounds)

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


def _weighed(
    linear: Linearised, grid: Grid, pace: Pace, bounds: Bounds, progress: Progress
) -> tuple[Stages, Candidates, ChainOdds, float]:
    stages = Stages(linear, grid, pace)
    log_prior = duration_prior(grid, bounds.allow(grid.ages[:, None], grid.ages))
    costs, evidence = stages.surprises(log_prior, portion(progress, 0, 0.8))
    chains = best_chains(costs, MAX_STAGES, portion(progress, 0.8, 0.9))
    probable = Candidates(grid.ages, costs, chains, Bounds(bounds.ages, bounds.settings.by_bic))
    odds = ChainOdds(costs, max(chains), portion(progress, 0.9, 1))
    return stages, probable, odds, evidence + pace.log_odds


def settle(poles: Poles, bounds: Bounds, progress: Progress) -> list[Round]:
    """Return the round in which errors and path agree, under each likely prior, the best first.

    Stated errors of position or age let the prior bend a path that the poles lie on exactly. So
    where they may, the search is repeated without those errors.
    """
    stated = Noise.stated_by(poles, bounds.settings.weighted)
    found = _settle(poles, stated, bounds, portion(progress, 0, 0.8))
    has_errors = stated.stated or stated.age_variance.any()
    if has_errors and not (noise := found[0].noise).exact and may_be_exact(poles):
        bare = replace(Noise.stated_by(poles, False), age_variance=np.zeros(len(poles.ages)))
        second, *_ = _settle(poles, bare, bounds, portion(progress, 0.8, 1))
        if second.noise.measured < _NO_SCATTER**2:
            # The stated errors count again if an imposed count of stages is not exact.
            exact = replace(noise, measured=second.noise.measured, trust=second.noise.trust)
            return [replace(second, noise=replace(exact, inflation=1.0, age_scatter=0.0))]
    return found


def _settle(poles: Poles, stated: Noise, bounds: Bounds, progress: Progress) -> list[Round]:
    """Run rounds until the errors and the prior on rates agree with the path that they give."""
    noise = screened(poles, shared_by_place(poles, stated))
    path = first_path(poles, noise)
    pace, most = Pace.guessed_from(path), 1
    grid = cells = Grid.over(poles.ages)
    for done in range(ROUNDS):
        step = portion(progress, 0.7 * (1 - 0.6**done), 0.7 * (1 - 0.6 ** (done + 1)))
        found = Round.near(path, poles, noise, pace, grid, bounds, portion(step, 0, 0.9))
        chain, most = found.probable.chains[found.count], max(most, found.count)
        estimate = found.best(grid.ages[chain[1:-1]], portion(step, 0.9, 1))
        noise = remeasured(poles, noise, estimate)
        if noise.inflation > 1:
            noise = remeasured(poles, noise, found.plainest(estimate, most, portion(step, 1, 1)))
        path, pace = estimate.history, pace.measured_from(estimate)
        grid = cells.snapped(path.ages[1:-1])
        if done and _alike(found.noise, noise) and pace.is_like(found.pace):
            break
    found = replace(found, noise=noise)
    sides = [] if noise.exact else found.pace.others(estimate)
    return _with_others(found, sides, portion(progress, 0.7, 1))


def _with_others(found: Round, sides: list[list[Pace]], progress: Progress) -> list[Round]:
    """Return a round and its like at other paces, tried along each side while they are likely."""
    rounds, total = [found], 1 + sum(map(len, sides))
    for side in sides:
        for pace in side:
            step = portion(progress, len(rounds) / total, (len(rounds) + 1) / total)
            rounds.append(found.at(pace, step))
            if rounds[-1].weight < max(x.weight for x in rounds) - _UNLIKELY:
                break
    return sorted(rounds, key=lambda x: -x.weight)


def _alike(old: Noise, new: Noise) -> bool:
    spread = abs(np.log(new.search_variance / old.search_variance)) < 0.1
    ages = abs(new.age_scatter - old.age_scatter) <= 0.3 * old.age_scatter
    return bool(spread and ages and np.abs(new.trust - old.trust).max() < 0.3)
