"""Prepared data: the world's boundaries at many times, in one versioned file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..inpaint.boundaries import Boundaries
from ..sphere import normalize
from ..tensor_file import Format

FORMAT = Format("plate-tools-data", 1, "Make it again with 'plate-tools prepare'.")
SPLITS = ("train", "validation", "test")


@dataclass(frozen=True)
class Snapshot:
    """All boundaries of one plate model (``source``) at one ``age`` in Ma."""

    source: str
    age: float
    split: str
    boundaries: Boundaries


def write_snapshots(path: Path, snapshots: Sequence[Snapshot]) -> None:
    """Write a file of prepared data."""
    arrays = {
        "arcs": np.concatenate([s.boundaries.arcs for s in snapshots], dtype=np.float32),
        "kinds": np.concatenate([s.boundaries.kinds for s in snapshots]),
        "counts": np.array([len(s.boundaries.kinds) for s in snapshots], np.int64),
    }
    labels = [{"source": s.source, "age": s.age, "split": s.split} for s in snapshots]
    FORMAT.write(path, arrays, {"snapshots": labels})


def read_snapshots(path: Path, split: str) -> list[Snapshot]:
    """Read one split of a file of prepared data."""
    with FORMAT.read(path) as (header, file):
        cuts = np.cumsum(file.get_tensor("counts"))[:-1]
        arcs, kinds = (np.split(file.get_tensor(name), cuts) for name in ("arcs", "kinds"))
        snapshots = [
            Snapshot(**label, boundaries=Boundaries(normalize(a.astype(float)), k))
            for label, a, k in zip(header["snapshots"], arcs, kinds, strict=True)
            if label["split"] == split
        ]
    if not snapshots:
        raise InputError(f"{path} has no '{split}' snapshots. List ages for them in the manifest.")
    return snapshots
