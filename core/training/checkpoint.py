"""The state from which an interrupted run goes on."""

import io
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from ..errors import InputError
from ..tensor_file import write_whole

#: This rises whenever a network or its batches change, since a run could not go on the same.
_VERSION = 5


@dataclass(frozen=True)
class Checkpoint:
    """The checkpoint file of the run that ``settings`` identify."""

    path: Path
    settings: dict[str, Any]

    def write(self, step: int, state: dict[str, Any]) -> None:
        """Replace the file, in a way that no interruption can leave half done."""
        content = io.BytesIO()
        stored = {"version": _VERSION, "settings": self.settings, "step": step, "state": state}
        torch.save(stored, content)
        write_whole(self.path, content.getvalue())

    def read(self) -> tuple[int, dict[str, Any] | None]:
        """Return the steps done and the state after them; without a file, none of either."""
        if not self.path.exists():
            return 0, None
        stored = self._load()
        if stored.get("version") != _VERSION:
            raise InputError(
                f"{self.path} is from a release that trains differently. To build on that run, "
                f"add --start-from {self.path.with_suffix('')} and choose another output."
            )
        if differences := self._differences(stored["settings"]):
            raise InputError(
                f"{self.path} is from a run with other settings or data ({differences}). Repeat "
                "that run's command to finish it, delete the file, or choose another output."
            )
        return stored["step"], stored["state"]

    def _load(self) -> dict[str, Any]:
        content = io.BytesIO(self.path.read_bytes())
        try:
            if zipfile.ZipFile(content).testzip():  # torch itself ignores the checksums.
                raise ValueError("a checksum is wrong")
            content.seek(0)
            return dict(torch.load(content, map_location="cpu", weights_only=True))
        except Exception as error:
            raise InputError(
                f"{self.path} is damaged. Delete it to start the run again."
            ) from error

    def _differences(self, theirs: dict[str, Any]) -> str:
        changed = [name for name, ours in self.settings.items() if theirs.get(name) != ours]
        shown = ["recipe"] if "recipe" in changed else changed
        return "; ".join(f"{name} {theirs.get(name)}, not {self.settings[name]}" for name in shown)
