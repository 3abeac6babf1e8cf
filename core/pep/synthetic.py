"""Synthetic paths, returned with the motion that made them."""

import numpy as np
from numpy.typing import ArrayLike

from ..sphere import Array, normalize, random_points
from .history import History
from .noise import A95_PER_SIGMA, perturb
from .poles import Poles


def random_history(
    rng: np.random.Generator,
    span: float = 200,
    *,
    durations: tuple[float, float] = (10, 30),
    rates: tuple[float, float] = (0.5, 2.5),
    whole_ages: bool = False,
    great_circles: bool = False,
) -> History:
    """Draw a plate's motion as Gallo et al. (2022) do, with the path starting at the north pole.

    Parameters
    ----------
    span
        The oldest age in Ma. The last stage is cut short there.
    durations, rates
        The uniform ranges of the stages, in Myr and degrees/Myr. Axes are uniform on the sphere.
    whole_ages
        Round the change points to whole Myr, so that they fall on poles 1 Myr apart.
    great_circles
        Keep every axis 90 degrees from the path.
    """
    ends = np.cumsum(rng.uniform(*durations, int(span / durations[0]) + 1))
    ends = ends.round() if whole_ages else ends
    ages = np.concatenate([[0], ends[ends < span], [span]])
    axes = random_points(rng, len(ages) - 1)
    speeds = np.radians(rng.uniform(*rates, (len(axes), 1)))
    north = np.array([0.0, 0.0, 1.0])
    if great_circles:
        for stage, age in enumerate(ages[:-1]):
            pole = History(ages, axes * speeds, north).position(age)
            axes[stage] = normalize(np.cross(pole, axes[stage]))
    return History(ages, axes * speeds, north)


def sample_poles(
    history: History,
    rng: np.random.Generator,
    noise: float | Array = 0.0,
    spacing: float = 1.0,
    ages: ArrayLike | None = None,
) -> Poles:
    """Return poles on a path, every ``spacing`` Myr or at the given ascending ages.

    ``noise`` is the standard deviation in each direction, in radians; the poles carry its A95.
    """
    if ages is None:
        ages = np.arange(history.ages[0], history.ages[-1] + 1e-6 * spacing, spacing)
    ages = np.asarray(ages, dtype=float)
    sigma = noise * np.ones_like(ages)
    blank = np.full_like(ages, np.nan)
    a95 = np.where(sigma > 0, A95_PER_SIGMA * sigma, np.nan)
    return Poles(perturb(history.position(ages), sigma, rng), ages, a95, blank, blank)


def synthetic_path(
    rng: np.random.Generator, noise: float = 0.0, spacing: float = 1.0, span: float = 200
) -> tuple[Poles, History]:
    """Return the poles of a `random_history`, and that history.

    Examples
    --------
    >>> poles, truth = synthetic_path(np.random.default_rng(1), np.radians(1), spacing=5)
    >>> len(poles.ages), float(truth.ages[-1])
    (41, 200.0)
    """
    history = random_history(rng, span)
    return sample_poles(history, rng, noise, spacing), history
