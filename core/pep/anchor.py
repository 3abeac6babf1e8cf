"""Tying a path to the spin axis or to its hotspot."""

import numpy as np
from scipy.spatial.transform import Rotation

from ..sphere import angle_between, normalize
from .history import History
from .results import Anchor


def anchor_of(history: History, hotspot: bool) -> Anchor:
    """Return the total rotation at the young end of a path, and where it puts that end."""
    age, start = float(history.ages[0]), history.start
    spin_axis = np.array([0, 0, 1.0 if start[2] >= 0 else -1.0])
    offset = float(angle_between(start, spin_axis))
    pole = "north pole" if spin_axis[2] > 0 else "south pole"
    if age > 0 and not hotspot:
        rotation = Rotation.from_rotvec(normalize(np.cross(start, spin_axis)) * offset)
        text = (
            f"The path starts at {age:g} Ma. It is anchored by the shortest rotation that carries "
            f"its youngest fitted pole to the {pole} ({np.degrees(offset):.1f} degrees), so "
            "longitude is relative."
        )
        return Anchor(age, rotation, spin_axis, True, text)
    if age > 0:
        text = (
            f"The track starts at {age:g} Ma. It is anchored with the hotspot at its youngest "
            "fitted position, so longitude and latitude are relative to the plate at that age."
        )
    elif hotspot:
        text = "The track starts at the present; the hotspot is its youngest fitted position."
    else:
        text = (
            "The path starts at the present. Total rotations carry it back to its youngest fitted "
            f"pole, which is {np.degrees(offset):.1f} degrees from the {pole}."
        )
    return Anchor(age, Rotation.identity(), start, age > 0, text)
