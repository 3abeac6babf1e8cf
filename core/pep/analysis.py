"""Fitting every path of a table."""

from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError
from ..progress import Progress, portion, silent
from .fit import fit_path
from .results import PathFit
from .settings import Settings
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


def _nothing_fitted(read: TablePaths, skipped: list[str]) -> InputError:
    if len(skipped) == 1:
        return InputError(" ".join(skipped + read.warnings))
    return InputError(
        f"None of the {len(skipped)} groups can be fitted. Choose another GROUP_FIELD, or leave it "
        f"empty and turn FIND_GROUPS off to fit all rows as one path. {' '.join(skipped[:3])}"
    )
