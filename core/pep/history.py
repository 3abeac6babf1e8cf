"""Motion with a constant angular velocity in each stage."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

from ..sphere import Array


def turn(vectors: Array) -> Array:
    """Return the matrices of rotation vectors."""
    return Rotation.from_rotvec(vectors).as_matrix()


@dataclass(frozen=True)
class History:
    """Stage rotations in the plate's present-day frame, and the path that they trace.

    Attributes
    ----------
    ages
        The ends of the k stages in Ma, ascending; shape (k + 1,).
    velocities
        Angular velocities in radians/Myr, right-handed from young to old; shape (k, 3).
    start
        The position of the path at ``ages[0]``.

    Examples
    --------
    >>> east = History(np.array([0, 90]), np.radians([[0, 0, 1]]), np.array([1.0, 0, 0]))
    >>> east.position(90).round(9)
    array([0., 1., 0.])
    """

    ages: Array
    velocities: Array
    start: Array

    @cached_property
    def corners(self) -> Array:
        """The matrices S_k ... S_1 at each of `ages`."""
        stages = turn(self.velocities * np.diff(self.ages)[:, None])
        return np.array(list(accumulate(stages, lambda total, s: s @ total, initial=np.eye(3))))

    @property
    def turned(self) -> Array:
        """The sum of the stages' angles up to each of `ages`."""
        angles = np.linalg.norm(self.velocities, axis=1) * np.diff(self.ages)
        return np.append(0, np.cumsum(angles))

    @property
    def spins(self) -> Array:
        """Each stage's angular velocity about the pole itself, which only curvature reveals."""
        return np.sum(self.velocities * (self.corners[:-1] @ self.start), axis=-1)

    def stage(self, ages: ArrayLike) -> NDArray[np.intp]:
        """Return the stage of each age; a change point belongs to the younger stage."""
        return np.searchsorted(self.ages[1:-1], np.asarray(ages))

    def matrices(self, ages: ArrayLike) -> Array:
        """Return the matrices that carry `start` to each age. The end stages extend outwards."""
        stage = self.stage(ages)
        elapsed = np.asarray(np.asarray(ages) - self.ages[stage])
        return turn(self.velocities[stage] * elapsed[..., None]) @ self.corners[stage]

    def rotation(self, ages: ArrayLike) -> Rotation:
        """Return `matrices` as rotations: the inverse of the total rotation."""
        return Rotation.from_matrix(self.matrices(ages))

    def position(self, ages: ArrayLike) -> Array:
        """Return the path at each age."""
        return self.matrices(ages) @ self.start
