"""How a place on the plate moved."""

import numpy as np

from ..sphere import EARTH_RADIUS_KM, Array, to_lonlat
from .results import PathFit

_CM_PER_YEAR = 0.1  # in one km/Myr


def site_speeds(fit: PathFit, site: Array) -> Array:
    """Return the speed in each stage, in cm/yr, of a site given at its present position."""
    velocities = np.array([stage.rate * stage.axis for stage in fit.stages])
    return np.linalg.norm(np.cross(velocities, site), axis=-1) * EARTH_RADIUS_KM * _CM_PER_YEAR


def paleolatitudes(fit: PathFit, site: Array, ages: Array) -> Array:
    """Return the latitudes of a site at some ages, in degrees."""
    return to_lonlat(fit.total_rotation(ages).apply(site))[1]
