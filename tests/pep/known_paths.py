"""Paths whose answers are known, built with SciPy alone."""

import numpy as np
from scipy.spatial.transform import Rotation

from plate_tools.core.pep.fit import fit_path
from plate_tools.core.pep.noise import perturb
from plate_tools.core.pep.poles import Poles
from plate_tools.core.pep.settings import Settings
from plate_tools.core.sphere import to_vectors

NORTH = np.array([0.0, 0.0, 1.0])
#: (old end in Ma, longitude and latitude of the axis, degrees/Myr)
THREE = [(20, 10, 30, 1.2), (45, 120, -20, 0.9), (60, -100, 45, 1.8)]


def velocities(stages=THREE):
    return np.array([to_vectors(lon, lat) * np.radians(rate) for _, lon, lat, rate in stages])


def positions(ages, stages=THREE):
    ends = [-np.inf, *(stage[0] for stage in stages[:-1]), np.inf]
    points = np.tile(NORTH, (len(ages), 1))
    for young, old, velocity in zip(ends, ends[1:], velocities(stages), strict=False):
        elapsed = np.clip(ages, young, old) - max(young, 0)
        points = Rotation.from_rotvec(np.outer(elapsed, velocity)).apply(points)
    return points


def poles_at(vectors, ages, a95=np.nan):
    blank = np.full(len(ages), np.nan)
    return Poles(
        vectors, np.asarray(ages, float), np.radians(a95) * np.ones(len(ages)), blank, blank
    )


def path(stages=THREE, noise=0.0, a95=np.nan, ages=None, seed=0):
    ages = np.arange(stages[-1][0] + 1.0) if ages is None else np.asarray(ages, float)
    sigma = np.radians(noise) * np.ones(len(ages))
    return poles_at(perturb(positions(ages, stages), sigma, np.random.default_rng(seed)), ages, a95)


def fit(poles, **settings):
    return fit_path(poles, Settings(**{"bootstrap": 0} | settings))


def breaks(found):
    return [point.age for point in found.change_points]


def rates(found):
    return np.degrees([stage.rate for stage in found.stages])
