"""Total rotations as a GPlates ``.rot`` file."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

import numpy as np

from ..errors import InputError
from ..sphere import Array, to_lonlat
from .analysis import Analysis
from .results import PathFit

FIXED_PLATE = 0
FIRST_PLATE = 1000
#: GPlates reads the lines of this moving plate as comments.
_COMMENT_PLATE = 999
#: GPlates interpolates the short way round, so it follows a stage whose steps are this small.
_LARGEST_STEP = np.radians(45)
_AGE_DECIMALS = 6


def plate_ids(groups: Sequence[str], first: int | None = None) -> list[int]:
    """Return the moving plate of each group: counted from ``first``, or else its own number.

    Examples
    --------
    >>> plate_ids(["701", "101"]), plate_ids(["Hawaii", "Samoa"]), plate_ids(["701", "101"], 998)
    ([701, 101], [1000, 1001], [998, 1000])
    """
    reserved = (FIXED_PLATE, _COMMENT_PLATE)
    if first in reserved:
        raise InputError(
            f"PLATE_ID is {first}, but 0 is the fixed frame and 999 marks comments in a rotation "
            "file. Choose another number."
        )
    own = [int(group) for group in groups if group.isdecimal() and len(group) < 10]
    if first is None and len(set(own) - set(reserved)) == len(groups):
        return own
    free = (plate for plate in count(first or FIRST_PLATE) if plate not in reserved)
    return list(islice(free, len(groups)))


def rotation_file(analysis: Analysis, plates: Sequence[int]) -> str:
    """Return the text of a rotation file with one sequence for each path."""
    sequences = zip(plates, analysis.fits, strict=True)
    return "".join(
        f"{line}\n" for plate, (path, fit) in sequences for line in _lines(plate, path.group, fit)
    )


def _lines(plate: int, group: str, fit: PathFit) -> Iterator[str]:
    name = f"{group}: " if group else ""
    ages = _listed_ages(fit)
    if ages[0] > 0:
        yield _line(plate, 0, np.zeros(3), f"{name}present day; no data before {ages[0]:g} Ma")
    comments = [f"PEP stage {stage + 1}" for stage in fit.history.stage(ages - 10**-_AGE_DECIMALS)]
    comments[0] = f"Plate Tools. {fit.anchor.description}"
    for age, vector, comment in zip(
        ages, fit.total_rotation(ages).as_rotvec(), comments, strict=True
    ):
        yield _line(plate, age, vector, name + comment)


def _listed_ages(fit: PathFit) -> Array:
    """Return the ends of the stages, and ages within those that turn far."""
    steps = [
        np.linspace(stage.age_young, stage.age_old, int(stage.angle / _LARGEST_STEP) + 2)
        for stage in fit.stages
    ]
    youngest, oldest = steps[0][0], steps[-1][-1]
    inner = np.unique(np.concatenate(steps).round(_AGE_DECIMALS))
    inner = inner[np.minimum(inner - youngest, oldest - inner) > 10**-_AGE_DECIMALS]
    # The ends are not rounded, so that the youngest and oldest poles stay within the sequence.
    return np.r_[youngest, inner, oldest]


def _line(plate: int, age: float, vector: Array, comment: str) -> str:
    angle = np.degrees(np.linalg.norm(vector))
    lon, lat = to_lonlat(vector) if angle > 5e-9 else (0, 90)
    time = np.format_float_positional(float(age), trim="0")
    one_line = "".join(letter if letter.isprintable() else " " for letter in comment)
    return (
        f"{plate:<4} {time:>11} {lat:12.8f} {lon:13.8f} {angle:13.8f} {FIXED_PLATE:03} !{one_line}"
    )
