"""Prepared data: the world's boundaries at many times, in one versioned file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..inpaint.boundaries import Boundaries
from ..sphere import Array, normalize
from ..tensor_file import Format

FORMAT = Format("plate-tools-data", 2, "Make it again with 'plate-tools prepare'.")
SPLITS = ("train", "validation", "test")


@dataclass(frozen=True)
class Snapshot:
    """All boundaries of one plate model or convection run (``source``) at one ``age``.

    Grids are those of ``core.world_grid``, at any resolution.

    Attributes
    ----------
    boundaries
        The arcs of a line follow each other. A trench has its overriding plate on the left,
        where that is known.
    rates
        For each arc, how fast the plates part across it in mm/yr; negative where they meet, and
        NaN where it is not known.
    continents
        A grid that is true on continents.
    divergence
        A grid from -1 to 1 to train on, in place of the divergence that the lines stand for.
    """

    source: str
    age: float
    split: str
    boundaries: Boundaries
    rates: Array | None = None
    continents: np.ndarray | None = None
    divergence: np.ndarray | None = None


def write_snapshots(path: Path, snapshots: Sequence[Snapshot]) -> None:
    """Write a file of prepared data."""
    arrays = {
        "arcs": np.concatenate([s.boundaries.arcs for s in snapshots], dtype=np.float32),
        "kinds": np.concatenate([s.boundaries.kinds for s in snapshots]),
        "counts": np.array([len(s.boundaries.kinds) for s in snapshots], np.int64),
    }
    for index, snapshot in enumerate(snapshots):
        if snapshot.rates is not None:
            arrays[f"rates.{index}"] = snapshot.rates.astype(np.float16)
        if snapshot.continents is not None:
            arrays[f"continents.{index}"] = np.packbits(snapshot.continents, axis=1)
        if snapshot.divergence is not None:
            arrays[f"divergence.{index}"] = snapshot.divergence.astype(np.float16)
    labels = [{"source": s.source, "age": s.age, "split": s.split} for s in snapshots]
    FORMAT.write(path, arrays, {"snapshots": labels})


def read_snapshots(path: Path, split: str) -> list[Snapshot]:
    """Read one split of a file of prepared data."""
    with FORMAT.read(path) as (header, file):
        cuts = np.cumsum(file.get_tensor("counts"))[:-1]
        arcs, kinds = (np.split(file.get_tensor(name), cuts) for name in ("arcs", "kinds"))
        names = set(file.keys())
        snapshots = [
            Snapshot(
                **label,
                boundaries=Boundaries(normalize(a.astype(float)), k),
                **_optional_arrays(file, names, index),
            )
            for index, (label, a, k) in enumerate(
                zip(header["snapshots"], arcs, kinds, strict=True)
            )
            if label["split"] == split
        ]
    if not snapshots:
        raise InputError(f"{path} has no '{split}' snapshots. List ages for them in the manifest.")
    return snapshots


def _optional_arrays(file: Any, names: set[str], index: int) -> dict[str, np.ndarray]:
    decoders = {
        "rates": lambda stored: stored.astype(float),
        "continents": lambda stored: np.unpackbits(stored, axis=1).view(bool),
        "divergence": lambda stored: stored,
    }
    return {
        name: decode(file.get_tensor(f"{name}.{index}"))
        for name, decode in decoders.items()
        if f"{name}.{index}" in names
    }
