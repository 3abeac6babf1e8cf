"""Versioned safetensors files: arrays and a JSON header. Reading one never runs code."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from .errors import ModelFileError


@dataclass(frozen=True)
class Format:
    """A kind of file, with the newest version that this release reads and the one it writes."""

    name: str
    version: int
    remedy: str

    def write(
        self, path: Path, arrays: Mapping[str, np.ndarray], header: Mapping[str, Any]
    ) -> None:
        """Write a file, replacing any earlier one only once the new one is whole."""
        metadata = {key: json.dumps(value) for key, value in header.items()}
        metadata |= {"format": self.name, "format_version": str(self.version)}
        contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
        partial = path.with_name(path.name + ".partial")
        partial.write_bytes(save(contiguous, metadata))
        partial.replace(path)

    @contextmanager
    def read(self, path: Path) -> Iterator[tuple[dict[str, Any], Any]]:
        """Give the header and the open file; whatever is wrong in them becomes one clear error."""
        if not path.is_file():
            raise ModelFileError(f"There is no file {path}. {self.remedy}")
        try:
            with safe_open(path, framework="numpy") as file:
                metadata = file.metadata() or {}
                if metadata.pop("format", None) != self.name:
                    raise ValueError("its header does not name this format")
                if (version := int(metadata.pop("format_version"))) > self.version:
                    raise ModelFileError(
                        f"{path} has format version {version}, and this release reads versions up "
                        f"to {self.version}. Upgrade Plate Tools."
                    )
                yield {key: json.loads(value) for key, value in metadata.items()}, file
        except (OSError, SafetensorError, ValueError, TypeError, KeyError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise ModelFileError(
                f"{path} is damaged or is not a {self.name} file: {cause}. {self.remedy}"
            ) from None
