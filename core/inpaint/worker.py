"""The process in which the generator runs, since torch is not safe inside QGIS.

It answers each request on standard input with messages of one key: ``note``, ``progress`` and
``filling``, and last ``done`` or ``error``. It ends when its input closes. Only the standard
library is imported at the top, so that it can say which packages are missing.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import PlateToolsError, SetupError
from .packages import missing_packages
from .pipes import open_replies, read_requests


def main() -> None:
    """Serve requests until standard input closes."""
    requests, replies = read_requests(), open_replies()
    problem = missing_packages()
    for request in requests:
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
