"""The process in which the generator runs, since torch is not safe inside QGIS.

It answers each request on standard input with messages of one key: ``note``, ``progress`` and
``filling``, and last ``done`` or ``error``. It ends when its input closes. Only the standard
library is imported at the top, so that it can say which packages are missing.
"""

import importlib
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import PlateToolsError, SetupError

PYTHON_VARIABLE = "PLATE_TOOLS_PYTHON"
#: Modules, and the names that pip knows them by.
_PACKAGES = {
    "numpy": "numpy",
    "scipy": "scipy",
    "shapely": "shapely",
    "torch": "torch",
    "skimage": "scikit-image",
    "safetensors": "safetensors",
}


def main() -> None:
    """Serve requests until standard input closes."""
    # Whatever a library prints goes to standard error, and not into the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    problem = _missing_packages()
    for request in sys.stdin.buffer:
        try:
            if problem:
                raise SetupError(problem)
            _answer(request, replies)
        except PlateToolsError as error:
            replies.write(json.dumps({"error": str(error)}).encode() + b"\n")
        replies.flush()


def _answer(request: bytes, replies: BinaryIO) -> None:
    from . import messages

    def send(**message: Any) -> None:
        replies.write(messages.dumps(message))
        replies.flush()

    _inpaint(send, **messages.loads(request))
    send(done=True)


def _inpaint(send: Callable[..., None], model: str | None, device: str, **job: Any) -> None:
    from .device import choose_device
    from .fill import fill_gaps
    from .model_file import BUNDLED, read_model

    chosen = choose_device(device)
    loaded = read_model(Path(model) if model else BUNDLED)
    loaded.generator.to(chosen)
    threshold = job["settings"].threshold_or(loaded.threshold)
    name = model or "the bundled generator"
    send(note=f"Running {name} on {chosen.type.upper()}, with a threshold of {threshold:g}.")
    for filling in fill_gaps(model=loaded, progress=lambda done: send(progress=done), **job):
        send(filling=filling)


def _missing_packages() -> str | None:
    """Import what inpainting needs; if that fails, return the cause and the remedy."""
    failures = []
    for module, package in _PACKAGES.items():
        try:
            importlib.import_module(module)
        except (ImportError, OSError) as error:
            failures.append(f"{package} ({error})")
    if not failures:
        return None
    python = Path("plate-tools-env", "Scripts/python.exe" if os.name == "nt" else "bin/python")
    return (
        f"Inpainting needs Python packages that {sys.executable} cannot import: "
        f"{'; '.join(failures)}.\nInstall them in an environment of their own, with Python 3.11 "
        f"or later:\n  {'py' if os.name == 'nt' else 'python3'} -m venv plate-tools-env\n"
        f"  {python} -m pip install {' '.join(_PACKAGES.values())}\n"
        f"Then enter the full path of {python} under Settings > Options > Processing > "
        f"Providers > Plate Tools, or in the environment variable {PYTHON_VARIABLE}."
    )
