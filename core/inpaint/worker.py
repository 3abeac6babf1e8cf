"""The process in which the generator runs, since torch is not safe inside QGIS.

It answers each request on standard input with these messages: ``card``, ``progress``, a ``filling``
with its ``scores`` for each gap, and last ``done`` or ``error``. It ends when its input closes.
Only the standard library is imported at the top, so that it can say which packages are missing.
"""

import gc
import importlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import PlateToolsError, SetupError
from .packages import missing_packages
from .pipes import open_replies, read_requests, write_message


def main() -> None:
    """Serve requests until standard input closes."""
    requests, replies = read_requests(), open_replies()
    problem = _load_packages()
    for request in requests:
        try:
            if problem:
                raise SetupError(problem)
            _answer(request, replies)
        except PlateToolsError as error:
            write_message(replies, json.dumps({"error": str(error)}).encode())


def _load_packages() -> str | None:
    """Import all that a job needs while QGIS reads its layers; return what is missing, if any."""
    # Importing makes many objects that stay, and collecting among them only takes time.
    gc.disable()
    if not (problem := missing_packages()):
        for module in ("fill", "messages", "scoring"):
            importlib.import_module(f".{module}", __package__)
    gc.freeze()
    gc.enable()
    return problem


def _answer(request: bytes, replies: BinaryIO) -> None:
    from . import messages

    def send(**message: Any) -> None:
        write_message(replies, messages.dumps(message))

    _inpaint(send, **messages.loads(request))
    send(done=True)


def _inpaint(send: Callable[..., None], model: str | None, device: str, **job: Any) -> None:
    from .device import choose_device
    from .discriminator import bundled_scorer
    from .fill import fill_gaps
    from .model_file import BUNDLED, kept_model
    from .results import Card
    from .scoring import score_filling

    chosen = choose_device(device)
    loaded = kept_model(Path(model) if model else BUNDLED, chosen)
    size = sum(weight.numel() for weight in loaded.generator.parameters())
    threshold = job["settings"].threshold_or(loaded.threshold)
    name, record = Path(model).name if model else "", json.dumps(loaded.training)
    reads_continents = loaded.generator.reads_continents
    send(card=Card(name, size, record, threshold, chosen.type.upper(), reads_continents))
    known, gaps = job["known"], job["gaps"]
    fillings = fill_gaps(model=loaded, progress=lambda done: send(progress=done), **job)
    for gap, filling in zip(gaps, fillings, strict=True):
        send(filling=filling, scores=score_filling(known, gap, gaps, filling, bundled_scorer()))
