"""Fitting every path of a table, and saying what came out."""

import math
import re
from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError
from ..progress import Progress, portion, silent
from ..sphere import Array, to_lonlat
from .fit import fit_path
from .results import PathFit, Stage
from .settings import Settings
from .table_cells import parse_number
from .table_paths import TablePath, TablePaths


@dataclass(frozen=True)
class Analysis:
    """A table as it was read, its paths with their fits, and why other paths have none."""

    read: TablePaths
    fits: list[tuple[TablePath, PathFit]]
    skipped: list[str]

    @property
    def stage_count(self) -> int:
        """The number of stages of all paths."""
        return sum(len(fit.stages) for _, fit in self.fits)

    @property
    def rms(self) -> float:
        """The root-mean-square misfit of the poles of all paths, in radians."""
        misfits = np.concatenate([fit.residuals.misfit for _, fit in self.fits])
        return float(np.sqrt(np.mean(misfits**2)))


def analyse(read: TablePaths, settings: Settings, progress: Progress = silent) -> Analysis:
    """Fit each path. One that cannot be fitted is skipped, unless none can."""
    fits, skipped = [], []
    done = np.cumsum([0] + [len(path.rows) for path in read.paths])
    settings.check_size(int(done[-1]), len(read.paths))
    for path, start, end in zip(read.paths, done / done[-1], done[1:] / done[-1], strict=False):
        progress(start)
        own = replace(settings, hotspot=path.is_hotspot)
        try:
            fits.append((path, fit_path(path.poles, own, portion(progress, start, end))))
        except InputError as error:
            group = f"Skipped the group '{path.group}' ({len(path.rows)} of the rows): "
            skipped.append(f"{group if len(read.paths) > 1 else ''}{error}")
    if not fits:
        raise _nothing_fitted(read, skipped)
    return Analysis(read, fits, skipped)


def parse_breaks(text: str) -> tuple[float, ...]:
    """Return the sorted ages of a list. Between semicolons, a comma is a decimal comma.

    Examples
    --------
    >>> parse_breaks("80, 50,100"), parse_breaks("47,5; 80"), parse_breaks("")
    ((50.0, 80.0, 100.0), (47.5, 80.0), ())
    """
    words = re.findall(r"[^;\s]+" if ";" in text else r"[^,\s]+", text)
    ages = [parse_number(word) for word in words]
    if any(map(math.isnan, ages)):
        raise InputError(f"BREAKS is '{text}'. Give ages in Ma between commas, such as 50,80,100.")
    return tuple(sorted(set(ages)))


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


def _nothing_fitted(read: TablePaths, skipped: list[str]) -> InputError:
    if len(skipped) == 1:
        return InputError(" ".join(skipped + read.warnings))
    return InputError(
        f"None of the {len(skipped)} groups can be fitted. Choose another GROUP_FIELD, or leave it "
        f"empty and turn FIND_GROUPS off to fit all rows as one path. {' '.join(skipped[:3])}"
    )
