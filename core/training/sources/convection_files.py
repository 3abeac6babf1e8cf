"""Finding the grids of a convection run, and reading each with the reader of its format."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...errors import InputError, SetupError
from .convection_grid import Grid
from .convection_text import read_text_grid
from .patterns import natural_order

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


def _grids_in(folder: Path) -> list[Path]:
    files = sorted((f for f in folder.iterdir() if f.is_file()), key=natural_order)
    grids = [file for file in files if _may_be_grid(file.name.lower())]
    if not grids:
        raise InputError(
            f"{folder} holds no grids. Name the folder that the files themselves are in."
        )
    if others := [file.name for file in files if not _may_be_grid(file.name.lower())]:
        _log.info("Passing over %d other files in %s, such as %s", len(others), folder, others[0])
    return grids


def _may_be_grid(name: str) -> bool:
    return not name.startswith((".", "readme", "license")) and not name.endswith(_NOT_GRIDS)
