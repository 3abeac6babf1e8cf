"""Speed of Fit PEP segments in ``core``, against the solver of Gallo et al. (2022).

./run python benchmarks/pep_speed.py
"""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from pep_measures import heading, row
from scipy.optimize import minimize

from plate_tools.core.pep.fit import fit_path
from plate_tools.core.pep.poles import Poles
from plate_tools.core.pep.settings import Method, Settings
from plate_tools.core.pep.synthetic import random_history, sample_poles
from plate_tools.core.sphere import Array

LONGEST = 30
SAMPLED_RUNS = 150


def path(count: int, noise: float, span: float = 200) -> Poles:
    """Return ``count`` evenly spaced poles with ``noise`` degrees of scatter."""
    rng = np.random.default_rng(2022)
    ages = np.arange(count) * span / count
    return sample_poles(random_history(rng, span), rng, np.radians(noise), ages=ages)


def paper_cost(circle: Array, points: Array, looped: bool) -> float:
    """Return equation 2 of the paper for (colatitude, longitude, radius)."""
    colatitude, longitude, radius = circle
    sine = np.sin(colatitude)
    axis = np.array([sine * np.cos(longitude), sine * np.sin(longitude), np.cos(colatitude)])
    parts = points if looped else [points]
    return sum(((np.arccos((part @ axis).clip(-1, 1)) - radius) ** 2).sum() for part in parts)


def paper_seconds(poles: Poles, looped: bool) -> tuple[float, int]:
    """Time one conjugate-gradient solve from a random start for a sample of the runs.

    Returns the time scaled up to all the runs, and their number.
    """
    rng = np.random.default_rng(0)
    runs = np.column_stack(np.triu_indices(len(poles.ages), 2))
    runs = runs[np.diff(poles.ages[runs])[:, 0] <= LONGEST]
    start = time.perf_counter()
    for first, last in rng.choice(runs, SAMPLED_RUNS, replace=False):
        guess = rng.uniform(0, [np.pi, 2 * np.pi, np.pi / 2])
        minimize(paper_cost, guess, args=(poles.vectors[first : last + 1], looped), method="CG")
    return (time.perf_counter() - start) * len(runs) / SAMPLED_RUNS, len(runs)


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """Return the median time of some work."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def strain(poles: Poles, settings: Settings) -> tuple[float, float]:
    """Return the peak of allocated memory in MB, and the longest wait for a chance to cancel."""
    calls = [time.perf_counter()]
    tracemalloc.start()
    fit_path(poles, settings, lambda fraction: calls.append(time.perf_counter()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6, float(np.diff([*calls, time.perf_counter()]).max())


def against_the_paper() -> None:
    """Print the times for 200 poles, as in the paper."""
    poles = path(200, 0.1)
    heading("200 poles", "Seconds", "Times faster than CG, looped", "than CG, vectorised")
    references = []
    for name, looped in [("summed in a loop", True), ("vectorised", False)]:
        taken, runs = paper_seconds(poles, looped)
        references.append(taken)
        row([f"CG, cost {name}; scaled from {SAMPLED_RUNS} of {runs:,} runs", taken, "", ""])
    small = partial(Settings, Method.SMALL_CIRCLES)
    for name, settings in {
        f"Small circles, stages up to {LONGEST} Myr": small(max_duration=LONGEST, bootstrap=0),
        "The same with uncertainty": small(max_duration=LONGEST),
        "Small circles, every run, with uncertainty": small(),
        "Defaults, with uncertainty": Settings(),
    }.items():
        taken = seconds(partial(fit_path, poles, settings))
        row([name, taken, *(f"{reference / taken:,.0f}" for reference in references)])


def at_scale() -> None:
    """Print how the defaults grow with the number of poles."""
    heading("Poles", "Myr", "Noise (°)", "Seconds", "Against 200 poles", "Peak MB", "Cancel (s)")
    times = []
    for count, span, noise in [(200, 200, 1), (2000, 200, 1), (2000, 2000, 1), (20_000, 200, 10)]:
        poles = path(count, noise, span)
        times.append(seconds(partial(fit_path, poles, Settings()), 3 if count == 200 else 1))
        ratio = times[-1] / times[0]
        row([f"{count:,}", span, noise, times[-1], ratio, *strain(poles, Settings())])


if __name__ == "__main__":
    against_the_paper()
    at_scale()
