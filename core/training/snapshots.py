"""Prepared data: the world's boundaries at many times, in one versioned file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..inpaint.boundaries import KINDS, Boundaries
from ..sphere import Array, normalize
from ..tensor_file import Format

FORMAT = Format("plate-tools-data", 2, "Make it again with 'plate-tools prepare'.")
SPLITS = ("train", "validation", "test")
#: The divergence at which targets and samples become lines. Targets peak at 0.75 to 1, so this
#: keeps most lines that a sample draws faintly.
THRESHOLD = 0.35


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
    try:
        snapshots = [_checked(index, snapshot) for index, snapshot in enumerate(snapshots)]
    except ValueError as error:
        raise InputError(f"{path} was not written, because {error}.") from None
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
            arrays[f"divergence.{index}"] = snapshot.divergence.astype(np.float16, copy=False)
    labels = [{"source": s.source, "age": s.age, "split": s.split} for s in snapshots]
    FORMAT.write(path, arrays, {"snapshots": labels})


def read_snapshots(path: Path, split: str) -> list[Snapshot]:
    """Read and check one split of a file of prepared data."""
    with FORMAT.read(path) as (header, file):
        labels, names = header["snapshots"], set(file.keys())
        snapshots = [
            _checked(
                index, Snapshot(**label, boundaries=lines, **_optional_arrays(file, names, index))
            )
            for index, (label, lines) in enumerate(
                zip(labels, _boundaries(file, labels), strict=True)
            )
            if label["split"] == split or label["split"] not in SPLITS
        ]
    if not snapshots:
        raise InputError(f"{path} has no '{split}' snapshots. Prepare it with some in that split.")
    return [replace(s, boundaries=_exact(s.boundaries)) for s in snapshots]


def _boundaries(file: Any, labels: list[Any]) -> list[Boundaries]:
    arcs, kinds, counts = map(file.get_tensor, ("arcs", "kinds", "counts"))
    if counts.shape != (len(labels),) or counts.dtype.kind not in "iu" or (counts < 0).any():
        raise ValueError(
            f"it does not have a count of arcs for each of its {len(labels)} snapshots"
        )
    if arcs.shape != (counts.sum(), 2, 3) or kinds.shape != (counts.sum(),):
        raise ValueError(
            f"it counts {counts.sum()} arcs, and its arcs and kinds have the shapes {arcs.shape} "
            f"and {kinds.shape}"
        )
    ends = np.cumsum(counts)
    return [Boundaries(arcs[a:b], kinds[a:b]) for a, b in zip(ends - counts, ends, strict=True)]


def _exact(stored: Boundaries) -> Boundaries:
    return Boundaries(normalize(stored.arcs.astype(float)), stored.kinds.astype(np.uint8))


def _checked(index: int, snapshot: Snapshot) -> Snapshot:
    if fault := next(_faults(snapshot), None):
        raise ValueError(f"snapshot {index + 1} ({snapshot.source}, age {snapshot.age}) {fault}")
    return snapshot


def _faults(snapshot: Snapshot) -> Iterator[str]:
    """Yield what is wrong with a snapshot."""
    arcs, kinds = snapshot.boundaries.arcs, snapshot.boundaries.kinds
    if not (isinstance(snapshot.source, str) and isinstance(snapshot.age, int | float)):
        yield "needs a name as its source and a number as its age"
    if snapshot.split not in SPLITS:
        yield f"is in the split '{snapshot.split}', not one of {', '.join(SPLITS)}"
    if not len(arcs):
        yield "has no boundaries"
    if not (np.abs(np.linalg.norm(arcs, axis=-1) - 1) < 1e-3).all():
        yield "has arcs whose ends are not finite unit vectors"
    if not np.isin(kinds, range(len(KINDS))).all():
        yield "has kinds other than 0 (ridge), 1 (trench) and 2 (other)"
    if (rates := snapshot.rates) is not None and (
        rates.shape != kinds.shape or np.isinf(rates).any()
    ):
        yield f"needs a finite rate or NaN for each of its {len(kinds)} arcs"
    if (land := snapshot.continents) is not None and not (
        _is_grid(land) and land.shape[1] % 8 == 0
    ):
        yield f"has continents of the shape {land.shape}, not a grid with a multiple of 8 columns"
    if (grid := snapshot.divergence) is not None and not (
        _is_grid(grid) and np.abs(grid).max() <= 1
    ):
        yield "has a divergence that is not a grid of numbers from -1 to 1"


def _is_grid(array: np.ndarray) -> bool:
    return array.ndim == 2 and array.size > 0


def _optional_arrays(file: Any, names: set[str], index: int) -> dict[str, Any]:
    decoders = {
        "rates": lambda stored: stored.astype(float),
        "continents": lambda stored: np.unpackbits(stored, axis=-1).view(bool),
        "divergence": lambda stored: stored,
    }
    return {
        name: decode(file.get_tensor(f"{name}.{index}"))
        for name, decode in decoders.items()
        if f"{name}.{index}" in names
    }
