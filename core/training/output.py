"""The files of a run, and the care that a mistaken command destroys none of another's."""

import hashlib
import json
import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Any

from ..errors import InputError, ModelFileError
from ..tensor_file import read_header
from .checkpoint import Checkpoint
from .learner import Learner

_log = logging.getLogger(__name__)


class Output:
    """A model file, with its checkpoint and its TensorBoard folder beside it.

    Parameters
    ----------
    settings
        All that decides the run's result. Their digest names the run.
    record
        The ``training`` entry of the model's header, apart from the steps done.
    """

    def __init__(self, path: Path, settings: dict[str, Any], record: dict[str, Any]) -> None:
        digest = hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()
        self.path, self._steps = path, settings["steps"]
        self._record = record | {"run": f"{settings['recipe']}-{digest[:12]}"}
        self.checkpoint = Checkpoint(_beside(path, "checkpoint"), settings)
        self.logs = _beside(path, "logs") / self._record["run"]
        self.saved = 0

    def restore(self) -> tuple[int, dict[str, Any] | None]:
        """Return the steps done, and the state after them unless the run is new or finished."""
        done, state = self.checkpoint.read()
        if self._steps_written() == self._steps:
            done, state = self._steps, None
            self.checkpoint.path.unlink(missing_ok=True)
        self.saved = done
        return done, state

    def save(self, step: int, learner: Learner) -> None:
        """Write the model, and then the checkpoint, which a finished run no longer needs."""
        if _has_content(self.path) and not 0 < self._steps_written() <= step:
            self._set_aside()
        learner.recipe.write(self.path, self._record | {"steps": step})
        if step < self._steps:
            self.checkpoint.write(step, learner.state_dict())
        else:
            self.checkpoint.path.unlink(missing_ok=True)
        self.saved = step

    def _steps_written(self) -> int:
        """Return how far this run's model in the file has come; another run's counts as none."""
        written = _training(self.path) or {}
        return written.get("steps", 0) if written.get("run") == self._record["run"] else 0

    def _set_aside(self) -> None:
        names = (self.path.with_stem(f"{self.path.stem}.{number}") for number in count(1))
        spare = self.path.rename(next(name for name in names if not name.exists()))
        _log.warning("%s held another model, which is now %s", self.path, spare)


@contextmanager
def claim(path: Path, inputs: Iterable[Path]) -> Iterator[None]:
    """Make sure that a model may be written to a path, and keep other runs from it meanwhile."""
    _check(path, inputs)
    marker = _beside(path, "lock")
    try:
        file = marker.open("w")
    except OSError as error:
        raise InputError(
            f"{path} cannot be written ({error.strerror}). Choose an --output in a folder that "
            "exists and that you may write to."
        ) from None
    with file:
        _lock(file, path)
        try:
            yield
        finally:
            file.close()
            marker.unlink(missing_ok=True)


def _check(path: Path, inputs: Iterable[Path]) -> None:
    if not path.exists():
        return
    if any(file.exists() and file.samefile(path) for file in inputs):
        raise InputError(f"The model would replace its own input {path}. Choose another --output.")
    if not path.is_file() or (_has_content(path) and _training(path) is None):
        raise InputError(f"{path} exists and is not a model file. Choose another --output.")


def _lock(file: IO[str], path: Path) -> None:
    """Take a lock that ends with this process and that its workers do not inherit."""
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise InputError(
            f"Another run is writing {path}. Wait for it, stop it, or choose another --output."
        ) from None
    except OSError:
        _log.debug("The file system of %s has no locks.", path)


def _training(path: Path) -> dict[str, Any] | None:
    """Return the training record of a file, if it is a model of any recipe."""
    try:
        return dict(read_header(path)["training"])
    except (ModelFileError, KeyError, TypeError, ValueError):
        return None


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}.{ending}")
