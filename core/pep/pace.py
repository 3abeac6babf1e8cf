"""How fast a plate is: the standard deviation of each component of its angular velocities.

It is the width of their prior. It differs tenfold between plates and between eras, so each path
gives its own. Rates are in radians/Myr.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax

from ..sphere import Array
from .history import History
from .refine import Estimate

#: A continent's usual pace, and the number of measured components that it is worth.
USUAL, WORTH = float(np.radians(0.25)), 1
#: The prior is never wider than this, or than the pole's own median speed.
_WIDEST = float(np.radians(1.9))
#: So many measured components give the pace to a fifth, and no other is tried.
_ENOUGH = 12
#: The pole's speed is averaged over about so many Myr on either side, at so many ages.
_ERA, _AGES = 50.0, 200
#: The share of the variance that is the same in all eras.
_EVEN = 0.15


@dataclass(frozen=True)
class Pace:
    """The pace of a whole path, the greatest that it may be, and its factor at some ages."""

    level: float
    most: float
    ages: Array
    factors: Array

    @classmethod
    def guessed_from(cls, path: History) -> "Pace":
        """Return the pace to start from, given a rough path without spin."""
        speed = float(np.median(np.linalg.norm(path.velocities, axis=1)))
        most, ages = max(_WIDEST, speed), np.linspace(path.ages[0], path.ages[-1], _AGES)
        return cls(float(np.clip(speed, USUAL, most / 2)), most, ages, np.ones(_AGES))

    def over(self, young: Array, old: Array) -> Array:
        """Return the pace of stages."""
        return self.level * np.interp((young + old) / 2, self.ages, self.factors)

    def measured_from(self, estimate: Estimate) -> "Pace":
        """Return the spread of the components that the poles decide, drawn towards the usual one.

        Only the pole's own speed tells eras apart. A false spin would else widen its own prior.
        """
        history = estimate.history
        squares = np.sum(history.velocities**2, axis=1)
        speeds = (squares - history.spins**2)[history.stage(self.ages)] + (USUAL / 10) ** 2
        local = softmax(-(((self.ages - self.ages[:, None]) / _ERA) ** 2) / 2, axis=1) @ speeds
        shape = replace(self, level=1, factors=np.sqrt(_EVEN + (1 - _EVEN) * local / local.mean()))
        total = np.sum(squares / shape.over(history.ages[:-1], history.ages[1:]) ** 2)
        level = np.sqrt((total + WORTH * USUAL**2) / (_measured(estimate) + WORTH))
        return replace(shape, level=min(float(level), self.most))

    def is_like(self, other: "Pace") -> bool:
        """Tell whether two paces are nearly the same at all ages."""
        ratios = self.level * self.factors / (other.level * other.factors)
        return bool(np.abs(np.log(ratios)).max() < 0.2)

    def others(self, estimate: Estimate) -> list[list["Pace"]]:
        """Return the ever lower and the ever higher paces that may suit an estimate's poles too."""
        if _measured(estimate) >= _ENOUGH:
            return []
        sides = self.level * 2.0 ** np.outer([-1, 1], range(1, 6))
        return [[replace(self, level=x) for x in y if USUAL / 3 < x <= self.most] for y in sides]

    @property
    def log_odds(self) -> float:
        """The log prior density of the level's logarithm."""
        return float(-WORTH * (np.log(self.level) + (USUAL / self.level) ** 2 / 2))


def _measured(estimate: Estimate) -> float:
    unknown = np.einsum("kii->k", estimate.velocity_covariances) / estimate.prior.rates**2
    return float(max(estimate.history.velocities.size - unknown.sum(), 0))
