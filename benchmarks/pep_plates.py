"""Paths that real plates would leave, if they moved as a published rotation file says."""

from collections.abc import Iterator

import numpy as np
import pygplates
from pep_cases import DEGREE, Case, running_mean
from scipy.spatial.transform import Rotation

from plate_tools.core.pep.history import History
from plate_tools.core.pep.noise import A95_PER_SIGMA
from plate_tools.core.pep.poles import Poles
from plate_tools.core.pep.synthetic import sample_poles

ROTATIONS = "poles/rose2022/Torsvik_Cocks_HybridRotationFile.rot"
#: North and South America, Baltica, India, Africa, Australia, East Antarctica and the Pacific.
PLATES = (101, 201, 302, 501, 701, 801, 802, 901)
#: Paths last at least so many Myr, and end by this age. Older longitudes are not measured.
_SHORTEST, _OLDEST = 60, 120
_STEP = 5


def plate_cases(file: str) -> Iterator[tuple[str, Case]]:
    """Yield the ways of sampling the motion of a random plate over a random span."""
    model = pygplates.RotationModel(file)

    def motion(rng: np.random.Generator) -> History:
        plate, span = int(rng.choice(PLATES)), rng.choice(range(_SHORTEST, _OLDEST + 1, 10))
        ages = np.arange(0.0, span + 1, _STEP)
        poles = [model.get_rotation(age, plate).get_euler_pole_and_angle() for age in ages]
        back = Rotation.from_rotvec([-angle * np.array(pole.to_xyz()) for pole, angle in poles])
        velocities = (back[1:] * back[:-1].inv()).as_rotvec() / _STEP
        return History(ages, velocities, np.array([0.0, 0, 1]))

    def studies(rng: np.random.Generator) -> tuple[Poles, History]:
        truth = motion(rng)
        ages = np.sort(np.append(rng.uniform(0, truth.ages[-1], 23), truth.ages[[0, -1]]))
        noise = rng.uniform(2, 8, len(ages)) * DEGREE / A95_PER_SIGMA
        return sample_poles(truth, rng, noise, ages=ages), truth

    def precise(rng: np.random.Generator) -> tuple[Poles, History]:
        truth = motion(rng)
        return sample_poles(truth, rng, DEGREE / 2, 2), truth

    yield "25 poles, A95 of 2° to 8°", studies
    yield "21 Myr running mean, every 10 Myr", lambda rng: running_mean(motion(rng), rng, 21, 10)
    yield "A pole every 2 Myr, 0.5° of noise", precise
