"""The bounds on a stage's poles and duration, as they limit the ages of change points."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..sphere import Array
from .settings import Settings


def pole_counts(ages: Array, young: Array, old: Array) -> NDArray[np.intp]:
    """Return the number of poles from ``young`` to ``old``, both included but for rounding."""
    slack = 1e-7 * (ages[-1] - ages[0])
    return np.searchsorted(ages, old + slack, side="right") - np.searchsorted(ages, young - slack)


class Bounds:
    """Which stages the settings allow on a path with poles at the given ages."""

    def __init__(self, ages: Array, settings: Settings) -> None:
        self.ages, self.settings = ages, settings
        self._shortest = 1e-4 * (ages[-1] - ages[0])

    def allow(self, young: Array, old: Array) -> NDArray[np.bool_]:
        """Return whether stages are allowed."""
        lasts = (old - young >= 0.99 * self._shortest) & (old - young <= self._longest)
        return lasts & (pole_counts(self.ages, young, old) >= self.settings.fewest_poles)

    def clip(self, wanted: Array, allowed: Array) -> Array:
        """Move the ends of stages from ``allowed`` ages as far towards ``wanted`` as they may."""
        if self.allow(wanted[:-1], wanted[1:]).all():
            return wanted
        ends = allowed.copy()
        for k in range(1, len(ends) - 1):
            low, high = self._window(ends[k - 1], ends[k + 1])
            ends[k] = min(max(wanted[k], min(low, ends[k])), max(high, ends[k]))
        return ends

    def fixed(self, breaks: Array) -> Array:
        """Return the ends of the stages that fixed breaks make, or say why they cannot be used."""
        ends = np.concatenate([self.ages[:1], breaks, self.ages[-1:]])
        for young, old in pairwise(ends):
            if not self.allow(young, old):
                raise InputError(
                    f"BREAKS make a stage from {young:g} to {old:g} Ma with "
                    f"{pole_counts(self.ages, young, old)} poles. {self.rule} Move or remove a "
                    "break, or loosen the bound."
                )
        return ends

    @property
    def rule(self) -> str:
        """The bounds, as a sentence."""
        settings = self.settings
        rules = [f"at least {settings.fewest_poles} poles (MIN_POLES) of more than one age"]
        if settings.max_duration < np.inf:
            rules.append(f"at most {settings.max_duration:g} Myr (MAX_DURATION)")
        if settings.max_rate < np.inf:
            rules.append(f"at most {settings.max_rate:g} degrees/Myr (MAX_RATE)")
        return f"A stage must have {', and '.join(rules)}."

    @property
    def _longest(self) -> float:
        return self.settings.max_duration * (1 + 1e-12)

    def _window(self, young: float, old: float) -> tuple[float, float]:
        """Return the range of ages for a change point between two others."""
        need, longest = self.settings.fewest_poles, self.settings.max_duration
        after = min(int(np.searchsorted(self.ages, young)) + need, len(self.ages)) - 1
        before = max(int(np.searchsorted(self.ages, old, side="right")) - need, 0)
        low = max(self.ages[after], young + self._shortest, old - longest)
        return low, min(self.ages[before], old - self._shortest, young + longest)
