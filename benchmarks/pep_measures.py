"""Measures of a recovered motion against the true one, shared by the PEP benchmarks."""

from collections.abc import Iterable, Iterator

import numpy as np

from plate_tools.core.pep.bounds import Bounds
from plate_tools.core.pep.history import History
from plate_tools.core.pep.linear import Targets
from plate_tools.core.pep.poles import Poles
from plate_tools.core.pep.refine import Estimate, Prior
from plate_tools.core.pep.results import PathFit
from plate_tools.core.pep.settings import Settings
from plate_tools.core.sphere import EARTH_RADIUS_KM, Array, angle_between, to_vectors

SITES = to_vectors(0, np.linspace(-60, 60, 5))
MEASURES = ("Path (°)", "Axis (°)", "Rate (°/Myr)", "Drift (°)", "Velocity (cm/yr)")


def generators(seed: int, count: int) -> Iterator[np.random.Generator]:
    """Yield one generator for each path, so that a path does not depend on how many are run."""
    return (np.random.default_rng([seed, index]) for index in range(count))


def misfits(found: History, truth: History, ages: Array) -> Array:
    """Return the five measures of Gallo et al. (2022) at each age; shape (5, ages).

    The path is the true first pole carried by the recovered stages. An axis is not the same as
    its antipode.
    """
    turns = [history.matrices(ages) for history in (found, truth)]
    motions = [history.velocities[history.stage(ages)] for history in (found, truth)]
    path = angle_between(turns[0] @ truth.start, turns[1] @ truth.start)
    rate = np.abs(np.linalg.norm(motions[0], axis=1) - np.linalg.norm(motions[1], axis=1))
    drift = angle_between(SITES @ turns[0], SITES @ turns[1]).mean(axis=1)
    moves = [np.cross(w[:, None], SITES) @ turn for w, turn in zip(motions, turns, strict=True)]
    velocity = np.linalg.norm(moves[0] - moves[1], axis=-1).mean(axis=1) * EARTH_RADIUS_KM / 10
    return np.vstack([np.degrees([path, angle_between(*motions), rate, drift]), velocity])


def axis_and_drift(found: History, truth: History) -> tuple[float, float]:
    """Return the median axis error over time, and the drift at the oldest age, in degrees."""
    measures = misfits(found, truth, np.linspace(truth.ages[0], truth.ages[-1], 201))
    return float(np.median(measures[1])), float(measures[3, -1])


def floor(poles: Poles, truth: History, noise: float) -> History:
    """Return the least-squares fit that starts at the truth and knows the noise and the prior."""
    count = len(poles.ages)
    targets = Targets(poles.vectors, poles.ages, np.full(count, 1 / noise), np.zeros((count, 3)))
    breaks = truth.ages[1:-1]
    bounds = Bounds(poles.ages, Settings())
    rates = np.full(len(truth.velocities), np.radians(0.95))
    prior = Prior(rates, breaks, np.full(len(breaks), 100.0), bounds)
    return Estimate(truth, targets, prior).refined(100, 1e-4).history


def covered(fit: PathFit, truth: History) -> tuple[list[bool], list[bool], list[bool]]:
    """Return whether each rate interval, axis region and break interval holds the truth.

    A stage is compared with the true motion at its middle, and a break with the nearest true one.
    """
    rates, axes = [], []
    for stage in fit.stages:
        velocity = truth.velocities[truth.stage((stage.age_young + stage.age_old) / 2)]
        low, high = stage.rate_interval
        rates.append(low <= float(np.linalg.norm(velocity)) <= high)
        axes.append(stage.region is not None and bool(stage.region.contains(velocity)))
    breaks = []
    for point in fit.change_points:
        nearest = min(truth.ages[1:-1], key=lambda age: abs(age - point.age), default=np.nan)
        breaks.append(point.age_interval[0] <= nearest <= point.age_interval[1])
    return rates, axes, breaks


def heading(*names: str) -> None:
    """Print the head of a Markdown table."""
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}")


def row(cells: Iterable[object]) -> None:
    """Print a row of a Markdown table, with numbers to three figures."""
    texts = [f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells]
    print(f"| {' | '.join(texts)} |", flush=True)
