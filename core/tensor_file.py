"""Versioned safetensors files: arrays and a JSON header. Reading one never runs code."""

import hashlib
import json
import math
import os
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from .errors import ModelFileError

#: What safetensors, the JSON parser and NumPy raise on a file that is not as it should be.
_FAULTS = (
    OSError,
    SafetensorError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)


@dataclass(frozen=True)
class Format:
    """A kind of file, with the newest version that this release reads and the one it writes."""

    name: str
    version: int
    remedy: str
    #: The largest file, and the largest header, in megabytes.
    most_mb: float = math.inf
    most_header_mb: float = math.inf

    def write(
        self, path: Path, arrays: Mapping[str, np.ndarray], header: Mapping[str, Any]
    ) -> None:
        """Write a file, replacing any earlier one only once the new one is whole."""
        metadata = {key: json.dumps(value) for key, value in header.items()}
        metadata |= {"format": self.name, "format_version": str(self.version)}
        contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
        write_whole(path, save(contiguous, metadata))

    @contextmanager
    def read(self, path: Path) -> Iterator[tuple[dict[str, Any], Any]]:
        """Give the header and the open file; whatever is wrong in them becomes one clear error."""
        if not path.is_file():
            raise ModelFileError(f"There is no file {path}. {self.remedy}")
        try:
            self._check_size(path)
            with safe_open(path, framework="numpy") as file:
                metadata = file.metadata() or {}
                if (found := metadata.pop("format", "")) != self.name:
                    ours = f", but {found}" * found.startswith("plate-tools-")
                    raise ValueError(f"its header does not name this format{ours}")
                if (version := int(metadata.pop("format_version"))) > self.version:
                    raise ModelFileError(
                        f"{path} has format version {version}, and this release reads versions up "
                        f"to {self.version}. Upgrade Plate Tools."
                    )
                yield {key: json.loads(value) for key, value in metadata.items()}, file
        except _FAULTS as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
            # The cause may quote the file, at any length.
            cause = textwrap.shorten(cause[:1000], 300)
            raise ModelFileError(
                f"{path} is damaged or is not a {self.name} file: {cause}. {self.remedy}"
            ) from None

    def _check_size(self, path: Path) -> None:
        """Refuse a huge file or header by the first eight bytes, which give the header's length."""
        with path.open("rb") as file:
            header, size = int.from_bytes(file.read(8), "little"), path.stat().st_size
        if header > size:
            raise ValueError("it does not start with a whole safetensors header")
        for what, found, most in (
            ("size", size, self.most_mb),
            ("header", header, self.most_header_mb),
        ):
            if found > most * 1e6:
                raise ModelFileError(
                    f"{path} has a {what} of {math.ceil(found / 1e6):,} MB, and the limit is "
                    f"{most:,} MB. {self.remedy}"
                )


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file only once all of the new content is on the disk."""
    partial = path.with_name(path.name + ".partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_header(path: Path) -> dict[str, Any]:
    """Return the header of a file of any format."""
    with _any_format(path).read(path) as (header, _):
        return header


def fingerprint(path: Path) -> str:
    """Return a digest of a file's contents. Its bytes will not do: the header has no set order."""
    with _any_format(path).read(path) as (header, file):
        digest = hashlib.sha256(json.dumps(header, sort_keys=True).encode())
        for name in sorted(file.keys()):
            digest.update(name.encode() + file.get_tensor(name).tobytes())
    return digest.hexdigest()[:12]


def _any_format(path: Path) -> Format:
    try:
        with safe_open(path, framework="numpy") as file:
            metadata = file.metadata()
        return Format(metadata["format"], int(metadata["format_version"]), "Choose another file.")
    except _FAULTS:
        raise ModelFileError(f"{path} is not a file of Plate Tools. Choose another.") from None
