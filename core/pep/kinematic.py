"""The kinematic method: one continuous path, fitted to the poles at their ages."""

from dataclasses import dataclass, replace

import numpy as np

from ..progress import Progress, portion, silent
from ..sphere import Array
from .bounds import Bounds
from .chains import ChainOdds, Indices, best_chains
from .ensemble import MEMBERS, Ensemble
from .linear import Linearised
from .noise import Noise, screened
from .poles import Poles
from .posterior import Grid, Stages, duration_prior
from .refine import Estimate, Prior
from .results import Search
from .selection import Candidates
from .settings import MAX_STAGES, Selection, Settings
from .solution import Solution
from .track import first_path, remeasured, targets_of

#: The prior's standard deviation for each component of an angular velocity, in radians/Myr, and
#: the number of measured components that it is worth when the path's own are averaged with it.
RATE, RATE_WEIGHT = float(np.radians(0.95)), 4
ROUNDS = 8


@dataclass(frozen=True)
class Round:
    """The stages that are probable about one reference path, for given errors and prior."""

    reference: Linearised
    noise: Noise
    rate: float
    grid: Grid
    bounds: Bounds
    stages: Stages
    probable: Candidates
    odds: ChainOdds

    def prior(self, breaks: Array, leeway: Array) -> Prior:
        """Return the prior for a path with given change points."""
        return Prior(self.rate, breaks, leeway, self.bounds)

    def member(self, chain: Indices, progress: Progress = silent) -> Estimate:
        """Fit the path whose change points lie in the cells of a chain."""
        inner = chain[1:-1]
        prior = self.prior(self.grid.ages[inner], self.grid.widths[inner] / np.sqrt(12))
        return Estimate.near(self.reference, prior).refined(6, 0.3, progress)

    def best(self, breaks: Array, progress: Progress, *, fixed: bool = False) -> Estimate:
        """Fit a path from given change points, which move freely unless they are fixed."""
        leeway = 0 if fixed else self.grid.widths.max()
        prior = self.prior(breaks, np.full(len(breaks), leeway))
        return Estimate.near(self.reference, prior).refined(30, 0.01, progress)

    def separate(self, progress: Progress) -> Candidates:
        """Return the best chains of stages that are each fitted alone."""
        ages = self.grid.ages
        costs = self.stages.misfits(self.bounds.allow(ages[:, None], ages), progress)
        costs *= self.noise.search_variance
        return Candidates(ages, costs, best_chains(costs, self.probable.counts[-1]), self.bounds)

    def plainest(self, estimate: Estimate, most: int, progress: Progress) -> Estimate:
        """Return the best path of up to ``most`` stages when errors may be correlated."""
        fits = [estimate]
        for chain in self.separate(progress).ladder(most):
            fits.append(self.member(chain, progress))
        residuals = [fit.linear.weighted for fit in fits]
        return fits[self.noise.plainest(residuals, [len(fit.covariance) for fit in fits])]


def fit_kinematic(poles: Poles, settings: Settings, progress: Progress) -> Solution:
    """Fit a continuous path with a constant angular velocity in each stage."""
    bounds = Bounds(poles.ages, settings)
    fixed = bounds.fixed(np.array(settings.breaks)) if settings.breaks else None
    found, likeliest = _settle(poles, bounds, portion(progress, 0, 0.5))
    if fixed is None:
        estimate, search = _choose(found, portion(progress, 0.5, 0.6))
    else:
        estimate, search = _hold(found, fixed, portion(progress, 0.5, 0.6))
    count = len(estimate.history.velocities)
    automatic = settings == _automatic(settings)
    noise = found.noise
    if not automatic and count < len(likeliest.history.velocities) or fixed is not None:
        noise = remeasured(poles, noise, estimate)
    targets = targets_of(poles, noise, estimate.history)
    estimate = Estimate(estimate.history, targets, estimate.prior).refined(30, 1e-3)
    if noise.exact or fixed is not None:
        ensemble = Ensemble([estimate], np.ones(1))
    else:
        chains = _draw_chains(found, None if automatic else count)
        members = replace(found, reference=Linearised(found.reference.frames.history, targets))
        ensemble = Ensemble.of(chains, members.member, portion(progress, 0.6, 0.95))
        estimate = ensemble.centred(estimate)
    history = estimate.history
    draws = ensemble.resample(history, noise, settings, portion(progress, 0.95, 1))
    note = (
        "The prior on each component of an angular velocity has a standard deviation of "
        f"{np.degrees(found.rate):.2f} degrees/Myr."
    )
    starts, fitted = history.position(history.ages[:-1]), history.position(poles.ages)
    return Solution(history, starts, fitted, noise, search, *draws, (note,))


def _automatic(settings: Settings) -> Settings:
    return replace(settings, selection=Selection.BIC, segments=0, penalty=None, breaks=())


def _settle(poles: Poles, bounds: Bounds, progress: Progress) -> tuple[Round, Estimate]:
    """Alternate between finding the likeliest path and measuring errors and rates about it."""
    noise = screened(poles, Noise.stated_by(poles, bounds.settings.weighted))
    history, grid = first_path(poles, noise), Grid.over(poles.ages)
    speed = np.median(np.linalg.norm(history.velocities, axis=1))
    rate = max(RATE, speed / 2)
    log_prior = duration_prior(grid, bounds.allow(grid.ages[:, None], grid.ages))
    automatic = Bounds(poles.ages, _automatic(bounds.settings))
    longest = 1
    for done in range(ROUNDS):
        step = portion(progress, 1 - 0.6**done, 1 - 0.6 ** (done + 1))
        reference = Linearised(history, targets_of(poles, noise, history, searching=True))
        blurred = grid.hidden * (rate * grid.widths[1:-1].mean()) ** 2 / 200
        coarse = Linearised(history, targets_of(poles, noise, history, True, blurred))
        stages = Stages(coarse, grid, rate)
        costs = stages.surprises(log_prior, portion(step, 0, 0.8))
        most = min(MAX_STAGES, len(poles.ages))
        chains = best_chains(costs, most, portion(step, 0.8, 0.85))
        probable = Candidates(grid.ages, costs, chains, automatic)
        odds = ChainOdds(costs, most, portion(step, 0.85, 0.9))
        found = Round(reference, noise, rate, grid, bounds, stages, probable, odds)
        chain = chains[probable.choose(probable.scores(noise, odds.by_count))]
        estimate = found.best(grid.ages[chain[1:-1]], portion(step, 0.9, 1))
        history, noise, rate = estimate.history, remeasured(poles, noise, estimate), _rate(estimate)
        longest = max(longest, len(chain) - 1)
        if noise.inflation > 1:
            noise = remeasured(poles, noise, found.plainest(estimate, longest, portion(step, 1, 1)))
        if done and _alike(found.noise, noise) and abs(np.log(rate / found.rate)) < 0.15:
            break
    return replace(found, noise=noise), estimate


def _rate(estimate: Estimate) -> float:
    """Return the spread of the components of angular velocities, drawn towards `RATE`."""
    velocities = estimate.history.velocities
    unknown = np.einsum("kii->", estimate.velocity_covariances) / estimate.prior.rate**2
    weight = velocities.size - unknown + RATE_WEIGHT
    return float(np.sqrt((np.sum(velocities**2) + RATE_WEIGHT * RATE**2) / weight))


def _alike(old: Noise, new: Noise) -> bool:
    spread = abs(np.log(new.search_variance / old.search_variance)) < 0.1
    ages = abs(new.age_scatter - old.age_scatter) <= 0.3 * old.age_scatter
    return spread and ages and np.abs(new.trust - old.trust).max() < 0.3


def _choose(found: Round, progress: Progress) -> tuple[Estimate, Search]:
    """Fit the number of stages that the settings choose."""
    ages, candidates = found.grid.ages, found.separate(portion(progress, 0, 0.6))
    scores = candidates.scores(found.noise, found.odds.by_count)
    count = candidates.choose(scores)
    estimate = found.best(ages[found.probable.chains[count][1:-1]], portion(progress, 0.6, 0.8))
    if count != found.odds.by_count.argmax():
        other = found.best(ages[candidates.chains[count][1:-1]], portion(progress, 0.8, 1))
        estimate = min(estimate, other, key=lambda fit: fit.cost)
    return estimate, candidates.search(scores, count)


def _hold(found: Round, ages: Array, progress: Progress) -> tuple[Estimate, Search]:
    """Fit the stages between fixed breaks."""
    stages = Stages(found.reference, Grid(ages, np.zeros(len(ages)), 0), found.rate)
    costs = stages.misfits(np.eye(len(ages), k=1, dtype=bool), portion(progress, 0, 0.1))
    costs *= found.noise.search_variance
    candidates = Candidates(ages, costs, best_chains(costs, len(ages)), found.bounds)
    estimate = found.best(ages[1:-1], portion(progress, 0.1, 1), fixed=True)
    return estimate, candidates.search(np.zeros(1), len(ages) - 1)


def _draw_chains(found: Round, count: int | None) -> list[Indices]:
    """Draw chains from the posterior, or from its part with ``count`` stages.

    They decide the reported path, so they are a fixed quadrature and do not follow the seed.
    """
    rng = np.random.default_rng(0)
    if count:
        return list(found.odds.draw(count, MEMBERS, rng))
    shares = np.cumsum(np.exp(found.odds.by_count - found.odds.by_count.max()))
    counts = np.searchsorted(shares / shares[-1], (np.arange(MEMBERS) + 0.5) / MEMBERS)
    sizes = zip(*np.unique(counts, return_counts=True), strict=True)
    return [chain for count, size in sizes for chain in found.odds.draw(count, size, rng)]
