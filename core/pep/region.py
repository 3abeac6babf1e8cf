"""The 95% region of an Euler pole."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..sphere import Array, angle_between, densify, normalize, tangent_basis


@dataclass(frozen=True)
class Region:
    """The directions within an elliptical cone: anything from a spot to a band or a lune.

    A Gaussian angular velocity gives its axis a region of this shape. It can be larger than a
    hemisphere.

    Attributes
    ----------
    stretch
        The symmetric matrix that turns a circular cone into the region.
    direction, opening
        The axis and the half-angle of that circular cone.
    """

    stretch: Array
    direction: Array
    opening: float

    @classmethod
    def around(cls, velocities: Array) -> "Region":
        """Return the region that holds the axes of 95% of the drawn angular velocities."""
        rates = np.linalg.norm(velocities, axis=-1, keepdims=True)
        draws = normalize(velocities) * np.minimum(rates / (np.quantile(rates, 0.8) or 1), 1)
        _, spread, axes = np.linalg.svd(draws, full_matrices=False)
        stretch = axes.T * np.maximum(spread / (spread[0] or 1), 1e-7) @ axes
        round_draws = normalize(np.linalg.solve(stretch, draws.T).T)
        direction = normalize(round_draws.mean(axis=0)) if draws.any() else axes[0]
        opening = np.quantile(angle_between(round_draws, direction), 0.95) if draws.any() else np.pi
        return cls(stretch, direction, float(np.clip(opening, 0.05, 0.99 * np.pi)))

    @property
    def centre(self) -> Array:
        """A point inside, from which a great circle in any direction meets the outline once."""
        return normalize(self.stretch @ self.direction)

    @cached_property
    def outline(self) -> Array:
        """A closed ring of points at most a degree apart, with the inside on its left."""
        east, north = tangent_basis(self.direction)
        bearings = np.linspace(0, 2 * np.pi, 360, endpoint=False)[:, None]
        rim = np.cos(bearings) * east + np.sin(bearings) * north
        ring = (np.cos(self.opening) * self.direction + np.sin(self.opening) * rim) @ self.stretch
        return densify(normalize(np.vstack([ring, ring[:1]])), np.radians(1))

    def contains(self, points: Array) -> NDArray[np.bool_]:
        """Return whether points are inside."""
        return angle_between(points @ np.linalg.inv(self.stretch), self.direction) <= self.opening

    def reach(self, point: Array) -> float:
        """Return the angle from a point to the farthest part of the region."""
        return np.pi if self.contains(-point) else float(angle_between(self.outline, point).max())
