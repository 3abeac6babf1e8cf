"""Snapshots of GPlates topological models. Only this module needs pygplates."""

import glob
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pygplates

from ...errors import InputError
from ...inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Line
from ..snapshots import SPLITS, Snapshot

_KINDS = {"MidOceanRidge": RIDGE, "ContinentalRift": RIDGE, "SubductionZone": TRENCH}


def resolve_manifest(manifest: Path, root: Path) -> Iterator[Snapshot]:
    """Resolve every model of a manifest at its ages. File patterns are relative to ``root``."""
    try:
        for entry in tomllib.loads(manifest.read_text(encoding="utf-8"))["model"]:
            yield from _resolve_entry(entry, root)
    except (OSError, ValueError, TypeError, KeyError, pygplates.GPlatesError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(
            f"Cannot prepare {manifest}: {cause}. Each [[model]] needs a source, "
            "topologies, rotations, and [[first, last, step]] ages under train, validation or test."
        ) from None


def resolve(model: pygplates.TopologicalModel, age: float) -> Boundaries:
    """Return the boundaries of a model's plates at an age, each stretch once."""
    lines = []
    for section in model.topological_snapshot(age).get_resolved_topological_sections():
        for stretch in section.get_shared_sub_segments():
            if any(map(_is_plate, stretch.get_sharing_resolved_topologies())):
                kind = _KINDS.get(stretch.get_feature().get_feature_type().get_name(), OTHER)
                lines.append(Line(kind, stretch.get_resolved_geometry().to_xyz_array()))
    return Boundaries.from_lines(lines)


def _is_plate(topology: Any) -> bool:
    return topology.get_feature().get_feature_type().get_name() != "TopologicalSlabBoundary"


def _resolve_entry(entry: dict[str, Any], root: Path) -> Iterator[Snapshot]:
    if unknown := set(entry) - {"source", "topologies", "rotations", *SPLITS}:
        raise ValueError(f"the key '{unknown.pop()}' is unknown")
    if not any(entry.get(split) for split in SPLITS):
        raise ValueError(f"{entry['source']} has no ages")
    model = pygplates.TopologicalModel(
        _files(root, entry["topologies"]), _files(root, entry["rotations"])
    )
    for split in SPLITS:
        for first, last, step in entry.get(split, []):
            if not (step > 0 and first <= last):
                raise ValueError(f"the ages {[first, last, step]} do not increase")
            for age in np.arange(first, last + step / 1e6, step, dtype=float).tolist():
                boundaries = resolve(model, age)
                if not len(boundaries.kinds):
                    raise ValueError(f"{entry['source']} has no plates at {age:g} Ma")
                yield Snapshot(entry["source"], age, split, boundaries)


def _files(root: Path, patterns: str | list[str]) -> list[str]:
    files: list[str] = []
    for pattern in [patterns] if isinstance(patterns, str) else patterns:
        if not (matches := sorted(glob.glob(pattern, root_dir=root))):  # noqa: PTH207
            raise ValueError(f"no file matches {root / pattern}")
        files += [str(root / match) for match in matches]
    return files
