"""What the user chooses about a fit."""

import math
from dataclasses import dataclass, replace
from enum import IntEnum

from ..errors import InputError
from .limits import MAX_BOOTSTRAP, MAX_STAGES, MIN_BOOTSTRAP, check_paths, check_resamples


class Method(IntEnum):
    """What is fitted to each stage."""

    KINEMATIC = 0
    SMALL_CIRCLES = 1
    GREAT_CIRCLES = 2


class Selection(IntEnum):
    """How the number of stages is chosen."""

    BIC = 0
    AIC = 1
    ELBOW = 2


@dataclass(frozen=True)
class Settings:
    """The choices for one fit, in the user's units. Bad values raise `InputError`.

    Attributes
    ----------
    method, selection
        What is fitted, and how the number of stages is chosen.
    segments
        The number of stages; 0 leaves it to `selection`.
    penalty
        The paper's lambda, in square radians a stage; None leaves the count to `selection`.
    breaks
        Fixed change points in Ma. They override `segments`, which overrides `penalty`.
    min_poles
        The fewest poles in a stage; 0 takes 3 for circles and 2 for the kinematic method.
    max_duration, max_rate
        Bounds on a stage in Myr and degrees/Myr; infinity for none.
    weighted
        Whether poles are weighted by their A95.
    bootstrap, seed
        The number of resamples for the uncertainty (0 for none), and their seed.
    hotspot
        Whether the path is a hotspot track. It changes only the anchor of the total rotations.
    """

    method: Method = Method.KINEMATIC
    selection: Selection = Selection.BIC
    segments: int = 0
    penalty: float | None = None
    breaks: tuple[float, ...] = ()
    min_poles: int = 0
    max_duration: float = math.inf
    max_rate: float = math.inf
    weighted: bool = True
    bootstrap: int = 1000
    seed: int = 1
    hotspot: bool = False

    def __post_init__(self) -> None:
        resamples = self.bootstrap == 0 or MIN_BOOTSTRAP <= self.bootstrap <= MAX_BOOTSTRAP
        breaks = all(map(math.isfinite, self.breaks)) and len(self.breaks) < MAX_STAGES
        rules = {
            "segments": (0 <= self.segments <= MAX_STAGES, f"1 to {MAX_STAGES}, or 0 to choose"),
            "penalty": (0 <= (self.penalty or 0) < math.inf, "zero or more, or leave it empty"),
            "breaks": (breaks, f"fewer than {MAX_STAGES} ages in Ma, such as 50,80,100"),
            "min_poles": (self.min_poles == 0 or self.min_poles >= 2, "2 or more, or 0 to choose"),
            "max_duration": (self.max_duration > 0, "a positive number of Myr"),
            "max_rate": (self.max_rate > 0, "a positive number of degrees/Myr"),
            "bootstrap": (resamples, f"{MIN_BOOTSTRAP} to {MAX_BOOTSTRAP}, or 0 for none"),
            "seed": (self.seed >= 0, "zero or more"),
        }
        for name, (valid, rule) in rules.items():
            if not valid:
                raise InputError(f"{name.upper()} is {getattr(self, name)}. Give {rule}.")

    @property
    def by_bic(self) -> "Settings":
        """The same settings with the number of stages left to BIC."""
        return replace(self, selection=Selection.BIC, segments=0, penalty=None, breaks=())

    def check_size(self, poles: int, paths: int = 1) -> None:
        """Raise if so many poles and paths are past a limit with these settings."""
        check_paths(poles, paths)
        check_resamples(self.bootstrap, paths, 0 if self.method == Method.KINEMATIC else poles)

    @property
    def fewest_poles(self) -> int:
        """The fewest poles in a stage: `min_poles`, but at least what the method needs."""
        needed = 3 if self.method == Method.SMALL_CIRCLES else 2
        return max(self.min_poles or (2 if self.method == Method.KINEMATIC else 3), needed)
