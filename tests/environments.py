"""Real virtual environments and QGIS profiles, made from the packages at hand."""

import os
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1]
#: The checkout's own installation, which would hide a file that a package lacks.
_CHECKOUT = ("plate_tools", "__editable__")


def make_python(folder, without=()):
    """Make an environment that has this one's packages, except some, and return its Python."""
    venv.create(folder, symlinks=True)
    borrowed = folder / "borrowed"
    borrowed.mkdir()
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if not entry.name.startswith((*_CHECKOUT, *without)):
            (borrowed / entry.name).symlink_to(entry)
    (site_packages(folder) / "borrowed.pth").write_text(f"{borrowed}\n")
    return folder / "bin" / "python"


def site_packages(folder):
    """Return where pip installs in a virtual environment."""
    return Path(sysconfig.get_path("purelib", "venv", {"base": folder}))


def qgis_variables(configuration, python):
    """Return the variables under which QGIS has the given profiles and that Python's packages."""
    hidden = ("QGIS_PLUGINPATH", "PLATE_TOOLS_PYTHON")
    return {name: value for name, value in os.environ.items() if name not in hidden} | {
        "QGIS_CUSTOM_CONFIG_PATH": str(configuration),
        "VIRTUAL_ENV": str(python.parents[1]),
        "PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}",
    }
