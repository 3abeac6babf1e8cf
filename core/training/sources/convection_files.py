"""Finding the grids of a convection run, and reading each with the reader of its format."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...errors import InputError, SetupError
from ...sorting import natural_order
from .convection_grid import Grid
from .convection_text import read_text_grid

_log = logging.getLogger(__name__)

#: Files that lie beside grids: their headers and overviews, notes, scripts, pictures and our own.
_NOT_GRIDS = (
    *(".xml", ".hdr", ".prj", ".tfw", ".wld", ".ovr", ".msk", ".qml", ".cpt"),
    *(".md", ".log", ".json", ".toml", ".yaml", ".yml", ".ini", ".db", ".py", ".sh", ".ipynb"),
    *(".png", ".jpg", ".gif", ".pdf", ".mp4", ".safetensors", ".partial"),
)


def grid_files(paths: Sequence[Path]) -> list[Path]:
    """Replace each folder by the grids in it, in natural order: step9 before step10."""
    return [file for path in paths for file in (_grids_in(path) if path.is_dir() else [path])]


def log_other_files(paths: Sequence[Path]) -> None:
    """Say which files of each folder are not taken for grids."""
    for folder in filter(Path.is_dir, paths):
        if others := [file.name for file in _files_in(folder) if not _may_be_grid(file)]:
            more = f" and {len(others) - 1} more" * (len(others) > 1)
            _log.info("Passing over %s%s in %s", others[0], more, folder)


def read_grids(path: Path, variable: str | None) -> Iterator[Grid]:
    """Yield the grids of a file: one, or one for each band or time step."""
    try:
        from .convection_gdal import is_raster, read_gdal_grids
    except ModuleNotFoundError:
        raise SetupError(
            "Reading grids needs GDAL. Install it with: conda install -c conda-forge gdal "
            "libgdal-netcdf"
        ) from None
    yield from read_gdal_grids(path, variable) if is_raster(path) else [read_text_grid(path)]


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Give the name of a file to the errors that reading it causes."""
    try:
        yield
    except ValueError as error:
        raise InputError(f"Cannot use {path}: {error}.") from None


def _files_in(folder: Path) -> list[Path]:
    return sorted(filter(Path.is_file, folder.iterdir()), key=natural_order)


def _grids_in(folder: Path) -> list[Path]:
    grids = list(filter(_may_be_grid, _files_in(folder)))
    if not grids:
        raise InputError(
            f"{folder} holds no grids. Name the folder that the files themselves are in."
        )
    return grids


def _may_be_grid(file: Path) -> bool:
    name = file.name.lower()
    return not name.startswith((".", "readme", "license")) and not name.endswith(_NOT_GRIDS)
