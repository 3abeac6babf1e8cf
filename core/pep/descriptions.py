"""Fitted paths and places in words, for the log and the report."""

import math

import numpy as np

from ..sphere import Array, to_lonlat
from .results import PathFit, Stage
from .table_paths import TablePath


def describe_path(path: TablePath, fit: PathFit) -> tuple[list[str], list[str]]:
    """Return the notes and the warnings about a fit, for the log."""
    name, ages = f"{path.group}: " if path.group else "", fit.poles.ages
    head = (
        f"{name}{len(ages)} poles from {ages[0]:g} to {ages[-1]:g} Ma; stages: {len(fit.stages)}; "
        f"RMS misfit {math.degrees(fit.rms):.2f} degrees."
    )
    stages = [_describe_stage(number, stage) for number, stage in enumerate(fit.stages, 1)]
    lines = [f"  {line}" for line in (*fit.notes, *stages)]
    return [head, *lines], [name + warning for warning in fit.warnings]


def describe_place(point: Array) -> str:
    """Return a point as latitude and longitude in words.

    Examples
    --------
    >>> describe_place(np.array([0.0, -1.0, 1.0]))
    '45.0 N, 90.0 W'
    """
    lon, lat = to_lonlat(point)
    return f"{abs(lat):.1f} {'S' if lat < 0 else 'N'}, {abs(lon):.1f} {'W' if lon < 0 else 'E'}"


def _describe_stage(number: int, stage: Stage) -> str:
    low, high = np.degrees(stage.rate_interval)
    interval = "" if math.isnan(low) else f" (95%: {low:.2f} to {high:.2f})"
    return (
        f"Stage {number}, {stage.age_young:.1f} to {stage.age_old:.1f} Ma: "
        f"{math.degrees(stage.rate):.2f} degrees/Myr{interval} about {describe_place(stage.axis)}"
        f"{'; the axis is not resolved' if stage.resolved is False else ''}."
    )
