"""The kinematic method: one continuous path, fitted to the poles at their ages."""

from collections import Counter
from dataclasses import replace

import numpy as np
from scipy.special import softmax

from ..progress import Progress, portion
from ..sphere import Array
from .bounds import Bounds
from .chains import best_chains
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
    rounds, step = settle(poles, bounds, portion(progress, 0, 0.5)), portion(progress, 0.5, 0.6)
    found = rounds[0]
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
    if not noise.exact:
        gather = _held if settings.breaks else _ensemble
        ensemble = gather(rounds, estimate, portion(progress, 0.65, 0.9))
        estimate = ensemble.centred(estimate, portion(progress, 0.9, 0.95))
    history = estimate.history
    draws = ensemble.resample(history, noise, settings, portion(progress, 0.95, 1))
    note = (
        "The prior on each component of an angular velocity has a standard deviation of about "
        f"{np.degrees(found.pace.level):.2f} degrees/Myr, which was measured on this path."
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
    stages = Stages(found.reference, Grid(ages, np.zeros(len(ages)), 0), found.pace)
    costs = stages.misfits(np.eye(len(ages), k=1, dtype=bool), portion(progress, 0, 0.1))
    costs *= found.noise.search_variance
    candidates = Candidates(ages, costs, best_chains(costs, len(ages)), found.bounds)
    estimate = found.best(ages[1:-1], portion(progress, 0.1, 1), fixed=True)
    return estimate, candidates.search(np.zeros(1), len(ages) - 1)


def _held(rounds: list[Round], estimate: Estimate, progress: Progress) -> Ensemble:
    """Fit the stages between fixed breaks under each prior."""
    targets, prior, members = estimate.linear.targets, estimate.prior, []
    for done, found in enumerate(rounds):
        progress(done / len(rounds))
        fit = Estimate(estimate.history, targets, found.prior(prior.breaks, prior.leeway))
        members.append(fit.refined(30, 0.01).spread())
    return Ensemble(members, softmax([found.weight for found in rounds]))


def _ensemble(rounds: list[Round], estimate: Estimate, progress: Progress) -> Ensemble:
    """Fit priors and chains drawn from the posterior, or its part with the count that was imposed.

    They decide the reported path, so they are a fixed quadrature and do not follow the seed.
    """
    settings, rng = rounds[0].bounds.settings, np.random.default_rng(0)
    count = len(estimate.history.velocities)
    size = int(np.clip(STAGES_IN_ALL // count, FEWEST_MEMBERS, MEMBERS))
    odds = np.array([found.weight + found.odds.by_count for found in rounds])
    if settings != settings.by_bic:
        odds[:, np.arange(odds.shape[1]) != count] = -np.inf
    picks = np.searchsorted(softmax(odds).cumsum(), (np.arange(size) + 0.5) / size)
    reference = Linearised(rounds[0].reference.frames.history, estimate.linear.targets)
    rounds = [replace(found, reference=reference) for found in rounds]
    drawn: Counter[tuple[int, ...]] = Counter()
    for pick, times in zip(*np.unique(picks, return_counts=True), strict=True):
        at, stages = divmod(pick, odds.shape[1])
        drawn.update((at, *chain) for chain in rounds[at].odds.draw(stages, times, rng))
    members = []
    for done, (at, *chain) in enumerate(drawn):
        progress(done / len(drawn))
        members.append(rounds[at].member(np.array(chain)).spread())
    return Ensemble(members, np.array(list(drawn.values())) / size)
