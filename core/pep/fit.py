"""Fit PEP segments: from dated poles to stages."""

from dataclasses import replace

import numpy as np
from scipy.special import fdtrc

from ..errors import InputError
from ..progress import Progress, portion, silent
from ..sphere import Array, angle_between, normalize, tangent_basis
from .anchor import anchor_of
from .bounds import pole_counts
from .circle_method import fit_circle_chain
from .circles import fit_circle
from .history import History
from .kinematic import fit_kinematic
from .noise import SEARCH_FLOOR
from .notes import anchor_warnings, notes_on, timing_warnings, warnings_on
from .poles import Poles
from .region import Region
from .results import Anchor, ChangePoint, Interval, PathFit, Residuals, Stage
from .settings import Method, Settings
from .solution import Solution

#: No plate has turned this often, and the arcs of many more turns would not fit in memory.
_MOST_TURNS = 300


def fit_path(poles: Poles, settings: Settings, progress: Progress = silent) -> PathFit:
    """Find the stages of plate motion that explain a path of dated poles.

    Parameters
    ----------
    poles
        One apparent polar wander path or hotspot track.
    settings
        The method and its choices.
    progress
        Called often with the finished fraction. It cancels the fit by raising.

    Raises
    ------
    InputError
        When the poles are too few or unusable, or no chain of stages keeps within the bounds.

    Examples
    --------
    >>> from plate_tools.core.pep.synthetic import synthetic_path
    >>> poles, truth = synthetic_path(np.random.default_rng(3), span=50)
    >>> fit = fit_path(poles, Settings())
    >>> np.allclose(fit.history.velocities, truth.velocities)
    True
    """
    _check(poles, settings)
    order = _order(poles)
    ordered = Poles(**{name: values[order] for name, values in vars(poles).items()})
    settings = replace(settings, breaks=tuple(sorted(set(settings.breaks))))
    method = fit_kinematic if settings.method == Method.KINEMATIC else fit_circle_chain
    solution = method(ordered, settings, portion(progress, 0, 0.95))
    _check_turns(solution.history)
    history, anchor = solution.history, anchor_of(solution.history, settings.hotspot)
    stages = []
    for index in range(len(history.velocities)):
        progress(0.95 + 0.05 * index / len(history.velocities))
        stages.append(_stage(index, ordered, solution, anchor, settings))
    change_points = tuple(
        ChangePoint(float(age), _interval(draws, age), position)
        for age, draws, position in zip(
            history.ages[1:-1], solution.breaks.T, solution.starts[1:], strict=True
        )
    )
    residuals = _residuals(poles, solution, np.argsort(order))
    notes = (*notes_on(poles, solution, settings), anchor.description)
    warnings = warnings_on(stages, residuals, settings) + timing_warnings(ordered, solution)
    warnings += anchor_warnings(anchor, history.start)
    return PathFit(
        poles,
        settings,
        tuple(stages),
        change_points,
        residuals,
        solution.search,
        anchor,
        history,
        notes,
        warnings,
    )


def _check(poles: Poles, settings: Settings) -> None:
    count, fewest = len(poles.ages), max(settings.fewest_poles, 3)
    if count < fewest:
        raise InputError(
            f"A fit needs at least {fewest} poles, and the path has {count}. Add poles, or check "
            "the filters and MIN_POLES."
        )
    settings.check_size(count)
    bad = ~np.isfinite(poles.ages) | ~np.isclose(np.linalg.norm(poles.vectors, axis=1), 1)
    if bad.any():
        raise InputError(
            f"Pole {bad.argmax() + 1} has the vector {poles.vectors[bad][0]} and the age "
            f"{poles.ages[bad][0]}. Give every pole a unit vector and a finite age."
        )
    young, old = poles.ages.min(), poles.ages.max()
    if old - young <= 1e-9 * max(abs(old), 1):
        raise InputError(
            f"All {count} poles are {young:g} Ma old, and a path needs more than one age. Check "
            "the age field."
        )
    for age in settings.breaks:
        if not young < age < old:
            raise InputError(
                f"BREAKS holds {age:g} Ma, but the poles run from {young:g} to {old:g} Ma. Give "
                "ages inside that span."
            )


def _check_turns(history: History) -> None:
    if not (turns := history.turned[-1] / (2 * np.pi)) <= _MOST_TURNS:
        raise InputError(
            f"The best fit goes {turns:,.0f} times round the globe, so the poles are no path. "
            "Check the ages, or set MAX_RATE."
        )


def _order(poles: Poles) -> np.ndarray:
    """Sort by age, and ties by a rule that depends on neither the row order nor the frame."""
    return np.lexsort([poles.a95, (poles.vectors @ poles.vectors.mean(0)).round(12), poles.ages])


def _stage(
    index: int, poles: Poles, solution: Solution, anchor: Anchor, settings: Settings
) -> Stage:
    history, start = solution.history, solution.starts[index]
    young, old = history.ages[index : index + 2]
    velocity, draws = history.velocities[index], solution.velocities[:, index]
    rate = float(np.linalg.norm(velocity))
    axis = velocity / rate if rate else tangent_basis(start)[0]
    first = len(poles.ages) - pole_counts(poles.ages, young, poles.ages[-1])
    rows = slice(first, first + pole_counts(poles.ages, young, old))
    vectors = poles.vectors[rows]
    if settings.method == Method.KINEMATIC:
        misfits = angle_between(vectors, solution.fitted[rows])
    else:
        misfits = angle_between(vectors, axis) - angle_between(start, axis)
    weights = (solution.noise.trust / solution.noise.shape)[rows] + 1e-300
    return Stage(
        age_young=float(young),
        age_old=float(old),
        axis=axis,
        angle=float(rate * (old - young)),
        mantle_axis=normalize(anchor.rotation.apply(axis @ history.corners[index])),
        start=start,
        n_poles=len(vectors),
        rms=float(np.sqrt(np.mean(misfits**2))),
        rate_interval=_interval(np.linalg.norm(draws, axis=1), rate),
        region=Region.around(draws) if len(draws) else None,
        small_circle_p=_small_circle_p(vectors, weights, solution.noise.inflation),
    )


def _interval(draws: Array, estimate: float) -> Interval:
    """Return the central 95% of resamples, widened if need be to hold the estimate."""
    if not len(draws):
        return np.nan, np.nan
    low, high = np.quantile(draws, [0.025, 0.975])
    return float(min(low, estimate)), float(max(high, estimate))


def _small_circle_p(vectors: Array, weights: Array, inflation: float) -> float:
    """Return the p-value of the F-test of a small circle against a great circle."""
    if len(vectors) < 4:
        return np.nan
    circle = fit_circle(vectors, weights)
    small, great = circle.cost, fit_circle(vectors, weights, great=True).cost
    if circle.radius <= 3 * np.sqrt(small / weights.sum()) + SEARCH_FLOOR:
        return np.nan  # A mere cloud: any circle about its middle beats a great circle.
    dof = max(len(vectors) / inflation - 3, 1)
    return float(fdtrc(1, dof, max(great - small, 0) / max(small / dof, SEARCH_FLOOR**4)))


def _residuals(poles: Poles, solution: Solution, rows: np.ndarray) -> Residuals:
    fitted = solution.fitted[rows]
    outlier = solution.noise.trust[rows] < 0.5
    return Residuals(
        solution.history.stage(poles.ages), fitted, angle_between(poles.vectors, fitted), outlier
    )
