"""Accuracy of Fit PEP segments on synthetic paths. Each experiment prints Markdown tables.

./run python benchmarks/pep_accuracy.py {paper,noise,targets,cases,circles,plates} [--paths N]

``plates`` reads its motions from the published data that PLATE_TOOLS_DATA names.
"""

import argparse
import os
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from pep_cases import CASES, DEGREE, Path
from pep_measures import MEASURES, axis_and_drift, covered, floor, generators, heading, misfits, row
from pep_plates import ROTATIONS, plate_cases

from plate_tools.core.pep.fit import fit_path
from plate_tools.core.pep.history import History
from plate_tools.core.pep.results import PathFit
from plate_tools.core.pep.settings import Method, Selection, Settings
from plate_tools.core.pep.synthetic import random_history, sample_poles, synthetic_path

Trial = tuple[PathFit, History]
COVERAGE = ("Rates held", "Axes held", "Breaks held")


def on_poles(rng: np.random.Generator, noise: float, great: bool = False) -> Path:
    """Return a path whose change points are at whole Myr, where circles can meet."""
    truth = random_history(rng, whole_ages=True, great_circles=great)
    return sample_poles(truth, rng, noise * DEGREE), truth


def trials(paths: Iterable[Path], settings: Settings) -> list[Trial]:
    """Fit each path."""
    return [(fit_path(poles, settings), truth) for poles, truth in paths]


def medians(found: Iterable[tuple[History, History]]) -> list[float]:
    """Return the median axis error and the median drift."""
    return np.median([axis_and_drift(*pair) for pair in found], axis=0).tolist()


def summary(runs: list[Trial]) -> list[object]:
    """Return the axis error, the drift, the share of true counts and the mean error of count."""
    extra = np.array([len(fit.stages) - len(truth.velocities) for fit, truth in runs])
    errors = medians((fit.history, truth) for fit, truth in runs)
    return [*errors, share(extra == 0), f"{extra.mean():+z.1f}"]


def coverage(runs: list[Trial]) -> list[str]:
    """Return the shares of rate intervals, axis regions and break intervals that hold the truth."""
    kinds = zip(*(covered(*run) for run in runs), strict=True)
    return [share(flag for flags in kind for flag in flags) for kind in kinds]


def share(flags: Iterable[object]) -> str:
    """Return the percentage of true flags."""
    values = [bool(flag) for flag in flags]
    return f"{np.mean(values):.0%}" if values else "none"


def paper(seed: int, count: int) -> None:
    """The experiment of Gallo et al. (2022): medians and quartiles of five measures."""
    paths = [on_poles(rng, 0.1) for rng in generators(seed, count)]
    ages = np.array([50.0, 100, 150, 200]) - 0.5
    heading("Measure", "Method", *(f"{age:g} Ma" for age in ages))
    quartiles = {}
    for name, settings in [
        ("small circles", Settings(Method.SMALL_CIRCLES, Selection.ELBOW, bootstrap=0)),
        ("kinematic", Settings(bootstrap=0)),
    ]:
        found = [misfits(fit_path(poles, settings).history, truth, ages) for poles, truth in paths]
        quartiles[name] = np.quantile(found, [0.5, 0.25, 0.75], axis=0).transpose(1, 2, 0)
    for index, measure in enumerate(MEASURES):
        for name, values in quartiles.items():
            cells = (f"{m:.3g} ({low:.3g} to {high:.3g})" for m, low, high in values[index])
            row([measure, name, *cells])


def noise(seed: int, count: int) -> None:
    """Error against noise. The small circles are told the true number of stages."""
    heading(
        "Noise (°)",
        "Small circles: axis (°)",
        "drift (°)",
        "Kinematic: axis (°)",
        "drift (°)",
        "resolved",
        "Great circles: drift (°)",
    )
    for sigma in (0.01, 0.1, 0.3, 1, 2, 5):
        paths = [on_poles(rng, sigma) for rng in generators(seed, count)]
        circles = {
            method: medians(
                (
                    fit_path(
                        poles, Settings(method, segments=len(truth.velocities), bootstrap=0)
                    ).history,
                    truth,
                )
                for poles, truth in paths
            )
            for method in (Method.SMALL_CIRCLES, Method.GREAT_CIRCLES)
        }
        runs = trials(paths, Settings())
        resolved = share(stage.resolved for fit, _ in runs for stage in fit.stages)
        small, great = circles.values()
        row([sigma, *small, *summary(runs)[:2], resolved, great[1]])


def targets(seed: int, count: int) -> None:
    """The defaults, told nothing, against a fit that starts at the truth."""
    heading(
        "Noise (°)",
        "Spacing (Myr)",
        "Axis (°)",
        "Drift (°)",
        "True count",
        "Count error",
        "Floor: axis (°)",
        "drift (°)",
        "Drift / floor",
        *COVERAGE,
    )
    for sigma, spacing in [(0.1, 1), (1, 1), (2, 5)]:
        paths = [synthetic_path(rng, sigma * DEGREE, spacing) for rng in generators(seed, count)]
        runs = trials(paths, Settings())
        best = medians((floor(poles, truth, sigma * DEGREE), truth) for poles, truth in paths)
        ratio = medians((fit.history, truth) for fit, truth in runs)[1] / best[1]
        row([sigma, spacing, *summary(runs), *best, ratio, *coverage(runs)])


def cases(seed: int, count: int) -> None:
    """The defaults on paths with the faults of real tables."""
    heading("Case", "Axis (°)", "Drift (°)", "True count", "Count error", *COVERAGE)
    for name, case in CASES.items():
        runs = trials(map(case, generators(seed, count)), Settings())
        row([name, *summary(runs), *coverage(runs)])


def plates(seed: int, count: int) -> None:
    """The defaults on the motions of real plates, beside great circles, which assume no spin."""
    drifts = "Drift (°)", "Its 90th percentile", "Great circles: drift (°)"
    heading("Poles", *drifts, *COVERAGE[:2], "Resolved")
    for name, case in plate_cases(f"{os.environ['PLATE_TOOLS_DATA']}/{ROTATIONS}"):
        paths = list(map(case, generators(seed, count)))
        runs, plain = trials(paths, Settings()), Settings(Method.GREAT_CIRCLES, bootstrap=0)
        drift = [axis_and_drift(fit.history, truth)[1] for fit, truth in runs]
        great = medians((fit.history, truth) for fit, truth in trials(paths, plain))[1]
        resolved = share(stage.resolved for fit, _ in runs for stage in fit.stages)
        row([name, *np.quantile(drift, [0.5, 0.9]), great, *coverage(runs)[:2], resolved])


def circles(seed: int, count: int) -> None:
    """The circle methods with BIC, on paths that they can represent."""
    heading(
        "Method",
        "Noise (°)",
        "Axis (°)",
        "Drift (°)",
        "True count",
        "Count error",
        *COVERAGE,
        "Small circle significant",
    )
    for method, name in [
        (Method.SMALL_CIRCLES, "Small circles"),
        (Method.GREAT_CIRCLES, "Great circles"),
    ]:
        for sigma in (0.1, 1):
            make = partial(on_poles, noise=sigma, great=method == Method.GREAT_CIRCLES)
            runs = trials(map(make, generators(seed, count)), Settings(method))
            small = share(stage.small_circle_p < 0.05 for fit, _ in runs for stage in fit.stages)
            row([name, sigma, *summary(runs), *coverage(runs), small])


#: Each experiment, with its number of paths.
EXPERIMENTS: dict[str, tuple[Callable[[int, int], None], int]] = {
    "paper": (paper, 1000),
    "noise": (noise, 40),
    "targets": (targets, 300),
    "cases": (cases, 40),
    "circles": (circles, 40),
    "plates": (plates, 40),
}


def main() -> None:
    """Run the experiment named on the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=EXPERIMENTS)
    parser.add_argument("--paths", type=int, help="the number of paths for each row")
    parser.add_argument("--seed", type=int, default=2022, help="seeds below 10 were used in tuning")
    options = parser.parse_args()
    experiment, paths = EXPERIMENTS[options.experiment]
    experiment(options.seed, options.paths or paths)


if __name__ == "__main__":
    main()
