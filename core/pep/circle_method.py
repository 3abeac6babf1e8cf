"""The method of Gallo et al. (2022): a least-cost chain of small or great circles."""

from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..progress import Progress, portion
from ..sphere import Array
from .arcs import Arcs, resample
from .bounds import Bounds
from .chains import ChainOdds, Indices, best_chains, chain_cost
from .circle_batches import THOROUGH
from .limits import MAX_STAGES
from .noise import Noise, low_variance, trust
from .poles import Poles
from .runs import Runs
from .selection import Candidates, sizes
from .settings import Method, Settings
from .solution import Solution

#: Up to this many distinct ages, every run is fitted. Longer paths are searched coarse to fine.
ALL_RUNS = 300
COARSE_NODES = 100


def fit_circle_chain(poles: Poles, settings: Settings, progress: Progress) -> Solution:
    """Fit circles to the poles in order of age, and find the change points between them."""
    noise = Noise.stated_by(poles, settings.weighted)
    great, max_rate = settings.method == Method.GREAT_CIRCLES, np.radians(settings.max_rate)
    runs = Runs(poles.vectors, poles.ages, 1 / noise.shape, great, max_rate)
    bounds, noise = Bounds(poles.ages, settings), _first_guess(runs, noise)
    notes: tuple[str, ...] = ()
    if settings.breaks:
        nodes, notes = _fixed_nodes(runs, bounds)
        neighbours = np.eye(len(nodes), k=1, dtype=bool)
        candidates = _candidates(runs, nodes, bounds, neighbours, portion(progress, 0, 0.7))
    else:
        nodes, candidates, noise = _search(runs, bounds, noise, portion(progress, 0, 0.7))
    scores = candidates.scores(noise)
    count = len(nodes) - 1 if settings.breaks else candidates.choose(scores)
    arcs = Arcs(runs, poles.ages, nodes[candidates.chains[count]], THOROUGH)
    if settings.breaks or settings.segments:
        noise = _measured(noise, arcs, settings)
    scatter = _measured(noise, arcs, settings).measured
    draws = _uncertainty(arcs, nodes, candidates, noise, portion(progress, 0.7, 1))
    noise = replace(noise, trust=trust(arcs.residuals**2 / noise.shape / noise.search_variance))
    search = candidates.search(scores, count)
    return Solution(arcs.history, arcs.starts, arcs.fitted, noise, scatter, search, *draws, notes)


def _uncertainty(
    arcs: Arcs, nodes: Indices, candidates: Candidates, noise: Noise, progress: Progress
) -> tuple[Array, Array]:
    """Draw chains of the chosen count by their likelihood; return their motions and breaks."""
    settings, count, ages = candidates.bounds.settings, len(arcs.axes), arcs.runs.ages
    if not settings.bootstrap:
        return np.empty((0, count, 3)), np.empty((0, count - 1))
    rng = np.random.default_rng(settings.seed)
    odds = ChainOdds(candidates.costs / noise.search_variance, count)
    chains = nodes[odds.draw(count, settings.bootstrap, rng)]
    velocities = resample(arcs, chains, noise, rng, progress)
    # The motion may have changed anywhere between the neighbours of the shared pole.
    offsets = rng.uniform(-1, 1, (len(chains), count - 1)) * (not settings.breaks)
    return velocities, np.interp(chains[:, 1:-1] + offsets, np.arange(len(ages)), ages)


def _fixed_nodes(runs: Runs, bounds: Bounds) -> tuple[Indices, tuple[str, ...]]:
    """Return the chain of the fixed breaks, each moved to the nearest pole, with notes on that."""
    wanted = np.array(bounds.settings.breaks)
    nearest = runs.ages[np.abs(runs.ages - wanted[:, None]).argmin(axis=1)]
    notes = tuple(
        f"Circles meet at a pole, so the break at {asked:g} Ma was moved to {used:g} Ma."
        for asked, used in zip(wanted, nearest, strict=True)
        if not np.isclose(asked, used)
    )
    return np.searchsorted(runs.ages, bounds.fixed(nearest)), notes


def _candidates(
    runs: Runs, nodes: Indices, bounds: Bounds, wanted: np.ndarray | bool, progress: Progress
) -> Candidates:
    """Fit the wanted runs between nodes that the bounds allow, and chain them."""
    ages = runs.ages[nodes]
    young, old = np.nonzero(bounds.allow(ages[:, None], ages) & wanted)
    costs = np.full((len(nodes), len(nodes)), np.inf)
    costs[young, old] = runs.fit(nodes[young], nodes[old], progress)[1]
    if bounds.settings.breaks and np.isinf(costs[young, old]).any():
        fast = np.argmax(costs[young, old])
        raise InputError(
            f"The poles from {ages[young[fast]]:g} to {ages[old[fast]]:g} Ma move faster than "
            f"MAX_RATE, {bounds.settings.max_rate:g} degrees/Myr. Raise it, or change BREAKS."
        )
    chains = best_chains(costs, MAX_STAGES)
    return Candidates(ages, costs, chains, bounds, runs.repeats, _unshared(costs, nodes))


def _unshared(costs: Array, nodes: Indices) -> dict[int, float]:
    """Return the least cost of each count if neighbouring runs need not share a pole.

    When the motion changes between two poles, no pole is on both circles. Judged by the shared
    cost, every such corner would earn a short stage of its own.
    """
    inner = np.flatnonzero(np.diff(nodes[1:]) == 1) + 1
    costs = costs.copy()
    costs[inner] = np.minimum(costs[inner], costs[inner + 1])
    return {k: chain_cost(costs, chain) for k, chain in best_chains(costs, MAX_STAGES).items()}


def _search(
    runs: Runs, bounds: Bounds, noise: Noise, progress: Progress
) -> tuple[Indices, Candidates, Noise]:
    """Search all runs, or on a long path those between nodes that close in on the change points."""
    last = len(runs.ages) - 1
    step = 1 if last < ALL_RUNS else -(-last // COARSE_NODES)
    nodes = coarse = np.append(np.arange(0, last, step), last)
    wanted: np.ndarray | bool = True
    start = 0.0
    while True:
        end = 1.0 if step == 1 else (1 + start) / 2
        candidates = _candidates(runs, nodes, bounds, wanted, portion(progress, start, end))
        measured = _settle(runs, nodes, candidates, noise)
        if step == 1:
            return nodes, candidates, measured
        chain = nodes[candidates.chains[candidates.choose(candidates.scores(measured))]]
        reach, step, start = step, -(-step // 4), end
        near = chain[1:-1, None] + np.arange(-(reach // step), reach // step + 1) * step
        nodes = np.union1d(coarse, near.clip(0, last))
        between, old = np.searchsorted(chain, nodes), np.isin(nodes, coarse)
        wanted = (between - between[:, None] <= 3) | (old & old[:, None] & (step == 1))


def _first_guess(runs: Runs, noise: Noise) -> Noise:
    """Guess the scatter from the small circles through every five places in a row."""
    sites = runs.sites
    first = np.arange(len(sites) - 4)[:: len(sites) // 500 + 1]
    if not len(first):
        return noise
    single = Runs(runs.vectors[sites], sites.astype(float), runs.weights[sites], great=False)
    return replace(noise, measured=low_variance(single.fit(first, first + 4, rings=0)[1]))


def _settle(runs: Runs, nodes: Indices, candidates: Candidates, noise: Noise) -> Noise:
    """Alternate between choosing a chain by BIC and measuring the scatter about it."""
    ages = candidates.bounds.ages
    settings = candidates.bounds.settings.by_bic
    candidates = replace(candidates, bounds=Bounds(ages, settings))
    tried = set()
    while (count := candidates.choose(candidates.scores(noise))) not in tried:
        tried.add(count)
        noise = _measured(noise, Arcs(runs, ages, nodes[candidates.chains[count]]), settings)
        if noise.inflation > 1:
            options = [Arcs(runs, ages, nodes[chain]) for chain in candidates.ladder(max(tried))]
            residuals = [(arcs.residuals * np.sqrt(runs.weights))[:, None] for arcs in options]
            unknowns = [(4 - runs.great) * len(arcs.axes) * runs.repeats for arcs in options]
            noise = _measured(noise, options[noise.plainest(residuals, unknowns)], settings)
    return noise


def _measured(noise: Noise, arcs: Arcs, settings: Settings) -> Noise:
    count = len(arcs.axes)
    unknowns = sizes(settings.method, len(arcs.residuals), np.array([count]))[1][0]
    return noise.measured_from(arcs.residuals[:, None], unknowns * arcs.runs.repeats)
