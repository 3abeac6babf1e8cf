"""What a fit returns. Angles are radians, ages are Ma, and points are unit vectors."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

from ..sphere import Array, angle_between
from .history import History
from .poles import Poles
from .region import Region
from .settings import Settings

#: An axis is resolved when its 95% region lies within this angle of it.
RESOLVED_WITHIN = np.radians(30)

#: A 95% interval; both ends are NaN when no uncertainty was asked for.
Interval = tuple[float, float]


@dataclass(frozen=True)
class Stage:
    """A time in which the plate turns at a constant rate about one axis.

    Attributes
    ----------
    age_young, age_old
        The ends of the stage.
    axis, angle
        The right-handed rotation, by an angle of zero or more, that carries the younger pole to
        the older one in the plate's present-day frame.
    mantle_axis
        The same axis in the mantle frame.
    start
        The fitted position at `age_young`.
    n_poles, rms
        The number of poles in the stage, those at both ends included, and their misfit.
    rate_interval
        The 95% interval of `rate`.
    region
        The 95% region of `axis`; None when no uncertainty was asked for.
    small_circle_p
        The p-value of a small circle against a great circle: below 0.05, the small circle fits
        significantly better. NaN with fewer than four poles, or when they are a cloud and no arc.
    """

    age_young: float
    age_old: float
    axis: Array
    angle: float
    mantle_axis: Array
    start: Array
    n_poles: int
    rms: float
    rate_interval: Interval
    region: Region | None
    small_circle_p: float

    @property
    def rate(self) -> float:
        """Radians per Myr."""
        return self.angle / (self.age_old - self.age_young)

    @property
    def radius(self) -> float:
        """The angle from the axis to the arc, 0 to pi."""
        return float(angle_between(self.axis, self.start))

    @property
    def resolved(self) -> bool | None:
        """Whether the data pin the axis down; None when no uncertainty was asked for."""
        return None if self.region is None else bool(self.region.reach(self.axis) < RESOLVED_WITHIN)

    def arc(self, step: float = np.radians(0.5)) -> Array:
        """Return points along the arc, from young to old, at most ``step`` of rotation apart."""
        angles = np.linspace(0, self.angle, int(self.angle / step) + 2)
        return Rotation.from_rotvec(np.outer(angles, self.axis)).apply(self.start)


@dataclass(frozen=True)
class ChangePoint:
    """The end of a stage and the start of the next older one.

    Attributes
    ----------
    age, age_interval
        Its age and the 95% interval of that age; a fixed break has an interval of no width.
    position
        The fitted position, on the older arc.
    """

    age: float
    age_interval: Interval
    position: Array


@dataclass(frozen=True)
class Residuals:
    """One row for each input pole, in the input's order.

    Attributes
    ----------
    stage
        The index of its stage, from 0. A pole at a change point is given to the younger stage.
    fitted
        The path at the pole's age (kinematic method), or the nearest point of the circle.
    misfit
        The angle from the pole to `fitted`.
    outlier
        Whether the pole is too far off for the scatter. The kinematic method all but ignores
        such poles; the circle methods only mark them.
    """

    stage: NDArray[np.intp]
    fitted: Array
    misfit: Array
    outlier: NDArray[np.bool_]


@dataclass(frozen=True)
class Chain:
    """The best chain with one number of stages.

    Attributes
    ----------
    breaks
        The ages of its change points, before the kinematic method refines them.
    cost
        The sum of its segments' costs, in square radians: the elbow curve.
    score
        What the selection rule makes of it; the lowest wins.
    penalties
        The lowest and highest lambda at which it is the least-cost chain (the highest may be
        infinite), or None when there is no such lambda.
    """

    breaks: tuple[float, ...]
    cost: float
    score: float
    penalties: tuple[float, float] | None

    @property
    def count(self) -> int:
        """The number of stages."""
        return len(self.breaks) + 1


@dataclass(frozen=True)
class Search:
    """The segments and chains that were compared.

    Attributes
    ----------
    ages
        The ends of the path and the candidate change points, ascending; shape (m,).
    costs
        The weighted squared misfit of the segment from ``ages[i]`` to ``ages[j]``, fitted alone;
        shape (m, m), infinite where there is no such segment or a bound forbids it.
    chains
        The best chain for each number of stages, ascending. Fixed breaks give one chain.
    alternatives
        Up to two chains with the best scores among the counts that were not chosen, best first.
    """

    ages: Array
    costs: Array
    chains: tuple[Chain, ...]
    alternatives: tuple[Chain, ...]


@dataclass(frozen=True)
class Anchor:
    """What ties the stages to the mantle frame.

    Attributes
    ----------
    age, rotation
        The youngest age of the path, and the total rotation at that age.
    target
        Where total rotations carry the fitted poles: the spin axis or the hotspot.
    relative
        Whether the path starts before the present, so that longitude is only relative.
    description
        The choice, in a sentence or two.
    """

    age: float
    rotation: Rotation
    target: Array
    relative: bool
    description: str


@dataclass(frozen=True)
class PathFit:
    """The fit of one path.

    Attributes
    ----------
    poles, settings
        What was fitted, and how.
    stages, change_points
        Youngest first.
    residuals, search, anchor
        See their classes.
    history
        The stage rotations as a function of age, without the anchor.
    notes, warnings
        Plain sentences on what was chosen and why, and on what should not be trusted.
    """

    poles: Poles
    settings: Settings
    stages: tuple[Stage, ...]
    change_points: tuple[ChangePoint, ...]
    residuals: Residuals
    search: Search
    anchor: Anchor
    history: History
    notes: tuple[str, ...]
    warnings: tuple[str, ...]

    @property
    def rms(self) -> float:
        """The root-mean-square misfit of all poles, unweighted."""
        return float(np.sqrt(np.mean(self.residuals.misfit**2)))

    def total_rotation(self, ages: ArrayLike) -> Rotation:
        """Return R(t), which reconstructs the plate, for an age or a list of ages on the path."""
        return self.anchor.rotation * self.history.rotation(ages).inv()
