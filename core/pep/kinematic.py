"""The kinematic method: one continuous path, fitted to the poles at their ages."""

from dataclasses import replace

import numpy as np

from ..progress import Progress, portion
from ..sphere import Array
from .bounds import Bounds
from .chains import Indices, best_chains
from .ensemble import Ensemble
from .linear import Linearised
from .noise import Noise
from .poles import Poles
from .posterior import Grid, Stages
from .refine import Estimate
from .results import Search
from .rounds import Round, settle
from .selection import Candidates
from .settings import Settings
from .solution import Solution
from .track import remeasured, targets_of

#: The number of chains that stand for the posterior; long chains are costly, and get fewer.
MEMBERS, FEWEST_MEMBERS, STAGES_IN_ALL = 100, 40, 3000


def fit_kinematic(poles: Poles, settings: Settings, progress: Progress) -> Solution:
    """Fit a continuous path with a constant angular velocity in each stage."""
    bounds = Bounds(poles.ages, settings)
    fixed = bounds.fixed(np.array(settings.breaks)) if settings.breaks else None
    found, step = settle(poles, bounds, portion(progress, 0, 0.5)), portion(progress, 0.5, 0.6)
    estimate, search = _choose(found, step) if fixed is None else _hold(found, fixed, step)
    noise = found.noise
    if settings.breaks or len(estimate.history.velocities) < found.count:
        noise = remeasured(poles, noise, estimate)
    estimate = _polished(estimate, poles, noise, portion(progress, 0.6, 0.63))
    if noise.exact:
        # The scatter was measured about a path that the prior still bent a little.
        noise = remeasured(poles, noise, estimate)
        estimate = _polished(estimate, poles, noise, portion(progress, 0.63, 0.65))
    ensemble = Ensemble([estimate.spread()], np.ones(1))
    if not (noise.exact or settings.breaks):
        ensemble = _ensemble(found, estimate, portion(progress, 0.65, 0.9))
        estimate = ensemble.centred(estimate, portion(progress, 0.9, 0.95))
    history = estimate.history
    draws = ensemble.resample(history, noise, settings, portion(progress, 0.95, 1))
    note = (
        "The prior on each component of an angular velocity has a standard deviation of "
        f"{np.degrees(found.rate):.2f} degrees/Myr."
    )
    starts, fitted = history.position(history.ages[:-1]), history.position(poles.ages)
    scatter = remeasured(poles, noise, estimate).measured
    return Solution(history, starts, fitted, noise, scatter, search, *draws, (note,))


def _polished(estimate: Estimate, poles: Poles, noise: Noise, progress: Progress) -> Estimate:
    targets = targets_of(poles, noise, estimate.history)
    return Estimate(estimate.history, targets, estimate.prior).refined(30, 1e-3, progress)


def _choose(found: Round, progress: Progress) -> tuple[Estimate, Search]:
    """Fit the number of stages that the settings choose."""
    ages, candidates = found.grid.ages, found.separate(portion(progress, 0, 0.6))
    scores = candidates.scores(found.noise, found.odds.by_count)
    count = candidates.choose(scores)
    estimate = found.best(ages[found.probable.chains[count][1:-1]], portion(progress, 0.6, 0.8))
    if count != found.count:
        # The posterior says little about a count that it rejects, so try the plain chain too.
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


def _ensemble(found: Round, estimate: Estimate, progress: Progress) -> Ensemble:
    """Fit chains drawn from the posterior, or from its part with the count that was imposed.

    They decide the reported path, so they are a fixed quadrature and do not follow the seed.
    """
    settings, rng = found.bounds.settings, np.random.default_rng(0)
    count = len(estimate.history.velocities)
    members = int(np.clip(STAGES_IN_ALL // count, FEWEST_MEMBERS, MEMBERS))
    counts = np.full(members, count)
    if settings == settings.by_bic:
        shares = np.cumsum(np.exp(found.odds.by_count - found.odds.by_count.max()))
        counts = np.searchsorted(shares / shares[-1], (np.arange(members) + 0.5) / members)
    chains: list[Indices] = []
    for count, size in zip(*np.unique(counts, return_counts=True), strict=True):
        chains.extend(found.odds.draw(count, size, rng))
    reference = Linearised(found.reference.frames.history, estimate.linear.targets)
    return Ensemble.of(chains, replace(found, reference=reference).member, progress)
