"""Snapshots of a convection run, from its grids of surface divergence."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...sphere import Array
from ..snapshots import THRESHOLD, Snapshot
from .convection_files import blaming, grid_files, log_other_files, read_grids
from .convection_grid import SMALLEST, Grid
from .convection_lines import trace_world
from .patterns import Patterns, find_files
from .splits import check_split, split_series

_log = logging.getLogger(__name__)

_LAND_ROWS, _MOST_ROWS = 256, 2048
#: Plate boundaries cover less of the surface than this.
_MOST_ABOVE = 0.4


@dataclass(frozen=True)
class ConvectionRun:
    """A ``[[convection]]`` entry of a manifest.

    Attributes
    ----------
    grids
        Folders, files or patterns, in the order of time.
    threshold
        The share of its sign's extreme above which divergence is a boundary.
    rows
        The most rows that are kept of a grid.
    continents
        A mask, or one for each grid.
    split
        The one split of all snapshots. Without it they are split in time.
    """

    source: str
    grids: Patterns
    variable: str | None = None
    threshold: float = 0.1
    rows: int = 256
    continents: Patterns | None = None
    continents_variable: str | None = None
    split: str | None = None

    def __post_init__(self) -> None:
        check_split(self.source, self.split)
        if not 0 < self.threshold < 1:
            raise InputError(
                f"The threshold is {self.threshold:g}. Choose one above 0 and below 1."
            )
        if not SMALLEST <= self.rows <= _MOST_ROWS:
            raise InputError(f"{self.rows} rows cannot be kept. Choose {SMALLEST} to {_MOST_ROWS}.")

    def files(self, root: Path) -> list[Path]:
        """Return the files that are read."""
        return grid_files(find_files(root, self.grids) + find_files(root, self.continents or []))

    def snapshots(self, root: Path) -> Iterator[Snapshot]:
        """Yield the snapshots, whose ages count the grids from 0. All files are checked first."""
        masks = grid_files(find_files(root, self.continents or []))
        named = find_files(root, self.grids)
        files = grid_files(named)
        log_other_files(named)
        taken = {mask.resolve() for mask in masks if self.continents_variable is None}
        fields = self._fields([file for file in files if file.resolve() not in taken])
        lands = self._lands(masks, len(fields))
        usable = {step: field for step, field in enumerate(fields) if field is not None}
        splits = split_series(self.source, len(usable), self.split, gaps=True)
        for (step, field), split in zip(usable.items(), splits, strict=True):
            if split is not None:
                yield self._snapshot(step, split, field, lands[step])

    def _snapshot(self, step: int, split: str, field: Array, land: np.ndarray | None) -> Snapshot:
        boundaries = trace_world(field, THRESHOLD)
        if not len(boundaries.kinds):
            raise InputError(
                f"Grid {step + 1} of {self.source} has no line above the threshold of "
                f"{self.threshold:g}. Lower the threshold, or remove the spikes from the grid."
            )
        return Snapshot(self.source, step, split, boundaries, None, land, field)

    def _fields(self, files: list[Path]) -> list[Array | None]:
        """Return the normalised divergence of each grid, or None where nothing moves."""
        fields, shape = [], None
        for path in files:
            with blaming(path):
                for number, grid in enumerate(read_grids(path, self.variable), 1):
                    world = self._on_world(grid)
                    _check_shape(grid, shape := shape or grid.values.shape, files[0])
                    if not world.any():
                        _log.warning("Leaving out grid %d of %s: it is all zero", number, path)
                    fields.append(normalise(world, self.threshold) if world.any() else None)
        self._check_lines([field for field in fields if field is not None])
        return fields

    def _on_world(self, grid: Grid) -> Array:
        world = grid.on_world(min(self.rows, len(grid.lat) // 2 * 2))
        if (share := grid.missing().mean()) > 0.5:
            raise ValueError(
                f"{share:.0%} of its values are missing, and at most half may be. Give global grids"
            )
        return world

    def _check_lines(self, fields: list[Array]) -> None:
        if not fields:
            raise InputError(f"{self.source} has no grid that is not all zero. Check the variable.")
        share = np.mean([(np.abs(field) > THRESHOLD).mean() for field in fields])
        if share > _MOST_ABOVE:
            _log.warning(
                "%.0f%% of the surface of %s is above the threshold of %g, too much for plate "
                "boundaries. Raise the threshold.",
                100 * share,
                self.source,
                self.threshold,
            )

    def _lands(self, masks: list[Path], count: int) -> list[np.ndarray | None]:
        lands: list[np.ndarray | None] = []
        for path in masks:
            with blaming(path):
                lands += map(_land, read_grids(path, self.continents_variable))
        if len(lands) not in (0, 1, count):
            raise InputError(
                f"{self.source} has {count} grids and {len(lands)} masks of continents. "
                "Give one mask, or one for each grid."
            )
        return lands if len(lands) == count else (lands or [None]) * count


def normalise(divergence: Array, threshold: float) -> Array:
    """Scale each sign by its extreme, and bend the scale until ``threshold`` becomes ``THRESHOLD``.

    A target then gives back its own lines when it is traced like any other output.

    Examples
    --------
    >>> normalise(np.array([-50, -5, 0, 0.2, 2]), threshold=0.1)
    array([-1.  , -0.35,  0.  ,  0.35,  1.  ], dtype=float16)
    """
    if not divergence.min() < 0 < divergence.max():
        raise ValueError(
            "its values are all of one sign, and a divergence has both. Check the variable"
        )
    scaled = divergence / np.where(divergence > 0, divergence.max(), -divergence.min())
    gain = THRESHOLD / (1 - THRESHOLD) * (1 - threshold) / threshold
    return (gain * scaled / (1 + (gain - 1) * np.abs(scaled))).astype(np.float16)


def _check_shape(grid: Grid, shape: tuple[int, ...], first: Path) -> None:
    if grid.values.shape != shape:
        raise ValueError(
            f"it has {len(grid.lat)} x {len(grid.lon)} values, and {first.name} has {shape[0]} x "
            f"{shape[1]}. The grids of one run must be of one size: leave other files out"
        )


def _land(mask: Grid) -> np.ndarray:
    inside = (mask.values > 0.5) & ~mask.missing()
    return Grid(mask.lon, mask.lat, inside.astype(float)).on_world(_LAND_ROWS) > 0.5
