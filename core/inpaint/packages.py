"""The packages that the worker and QGIS need, and the commands that install them.

Only the standard library is imported, since this runs where the packages may be missing.
"""

import importlib
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from ..errors import SetupError

PYTHON_VARIABLE = "PLATE_TOOLS_PYTHON"
SETTING_PLACE = "Settings > Options > Processing > Providers > Plate Tools"
#: Modules, and the names that pip knows them by.
PACKAGES = {
    "numpy": "numpy",
    "scipy": "scipy",
    "shapely": "shapely",
    "torch": "torch",
    "skimage": "scikit-image",
    "safetensors": "safetensors",
}
_IN_QGIS = ("numpy", "scipy", "shapely", "matplotlib")
_QGIS_REMEDY = (
    "Install them with the tool that installed QGIS, and restart it:\n"
    "  Debian or Ubuntu: sudo apt install python3-scipy python3-shapely python3-matplotlib\n"
    "  conda: conda install -c conda-forge scipy shapely matplotlib-base\n"
    '  Otherwise, with the Python of QGIS: python -m pip install scipy "shapely>=2" matplotlib'
)
_TORCH_RELEASE = "2.16.0"
_TORCH_INDEX = " --extra-index-url https://download.pytorch.org/whl/"
#: pip's options for each build of torch. PyPI's own is a CUDA build on Linux, and a CPU build
#: elsewhere. With the release pinned, pip prefers the build on PyTorch's index.
_BUILDS = {
    "linux": {"CPU": f"{_TORCH_INDEX}cpu", "CUDA": ""},
    "darwin": {"CPU": ""},
    "win32": {"CPU": "", "CUDA": f"{_TORCH_INDEX}cu132"},
}
_HEADINGS = {
    "CPU": "Install the packages, for the CPU:",
    "CUDA": "Or instead for CUDA, with an NVIDIA GPU (several gigabytes):",
}


def missing_packages() -> str | None:
    """Import what inpainting needs; if that fails, return the cause and the remedy."""
    failures = []
    for module, package in PACKAGES.items():
        try:
            importlib.import_module(module)
        except Exception as error:  # A broken installation can raise anything.
            failures.append(f"{package} ({error})")
    if not failures:
        return None
    return (
        f"Inpainting needs Python packages that {sys.executable} cannot import: "
        f"{'; '.join(failures)}.\n\n{instructions(Path.home() / 'plate-tools-env', sys.platform)}"
    )


def instructions(folder: PurePath, platform: str) -> str:
    """Say how to make an environment in ``folder``, for a value of ``sys.platform``."""
    windows = platform == "win32"
    python = folder / ("Scripts/python.exe" if windows else "bin/python")
    quote = '"{}"'.format if windows else shlex.quote
    names = " ".join(PACKAGES.values()).replace("torch", f"torch=={_TORCH_RELEASE}")
    lines = [
        f"In a {'Command Prompt' if windows else 'terminal'}, make an environment with Python "
        "3.11 or later (from 3.15 on, pip needs a C++ compiler for scikit-image):",
        f"  {'py' if windows else 'python3'} -m venv {quote(str(folder))}",
    ]
    for build, options in _BUILDS.get(platform, _BUILDS["linux"]).items():
        lines.append(f"\n{_HEADINGS[build]}")
        lines.append(f"  {quote(str(python))} -m pip install {names}{options}")
    lines.append(
        f"\nThen enter {python} as the Python for inpainting under {SETTING_PLACE}, or in the "
        f"environment variable {PYTHON_VARIABLE}."
    )
    return "\n".join(lines)


@contextmanager
def qgis_packages() -> Iterator[None]:
    """Name the cause and the remedy if QGIS's own Python lacks a package that the block needs."""
    needs = "Plate Tools needs NumPy, SciPy, Shapely 2 and Matplotlib in QGIS's own Python"
    try:
        release = importlib.import_module("shapely").__version__
        if release.startswith("1."):
            raise SetupError(f"{needs}, which has Shapely {release}. {_QGIS_REMEDY}")
        yield
    except ModuleNotFoundError as error:
        if error.name not in _IN_QGIS:
            raise
        raise SetupError(f"{needs}, which lacks {error.name}. {_QGIS_REMEDY}") from None
