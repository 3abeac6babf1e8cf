"""The dated poles of one path."""

from dataclasses import dataclass

from ..sphere import Array

AGE_OF_EARTH = 4600.0


@dataclass(frozen=True)
class Poles:
    """Dated poles, or the volcanoes of a hotspot track, youngest first.

    Attributes
    ----------
    vectors
        Unit vectors, shape (n, 3), all of one polarity.
    ages
        Ma, ascending. Ties are allowed.
    a95
        Radius of the 95% confidence circle in radians; NaN where there is none.
    age_min, age_max
        The range that holds each age, in Ma; NaN where there is none.
    """

    vectors: Array
    ages: Array
    a95: Array
    age_min: Array
    age_max: Array
