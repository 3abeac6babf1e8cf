"""Snapshots of GPlates topological models. Only this module needs pygplates."""

import glob
import math
import tomllib
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pygplates
from PIL import Image, ImageDraw
from scipy import ndimage

from ...errors import InputError
from ...inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Line
from ...sphere import EARTH_RADIUS_KM, Array, angle_between, normalize
from ..snapshots import SPLITS, Snapshot

_KINDS = {"MidOceanRidge": RIDGE, "ContinentalRift": RIDGE, "SubductionZone": TRENCH}
#: The width of the continents' grid, and the pixels drawn along each side of one of its cells.
_COLUMNS, _FINE = 720, 4
#: A faster relative motion, in mm/yr, is a jump in a rotation file.
_FASTEST = 1000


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


def resolve(model: pygplates.TopologicalModel, age: float) -> tuple[Boundaries, Array]:
    """Return the boundaries of a model's plates at an age, each stretch once, and their rates."""
    euler = cache(partial(_euler_vector, model.get_rotation_model(), age))
    lines, openings = [], []
    for section in model.topological_snapshot(age).get_resolved_topological_sections():
        for stretch in section.get_shared_sub_segments():
            if any(map(_is_plate, stretch.get_sharing_resolved_topologies())):
                line, opening = _orient(stretch, euler)
                lines.append(Boundaries.from_lines([line]))
                openings.append(normalize(np.diff(lines[-1].arcs, axis=1)[:, 0]) @ opening)
    if not lines:
        return Boundaries.from_lines([]), np.empty(0)
    arcs, kinds = np.concatenate([b.arcs for b in lines]), np.concatenate([b.kinds for b in lines])
    return Boundaries(arcs, kinds), np.concatenate(openings)


def _orient(stretch: Any, euler: Callable[[int], Array]) -> tuple[Line, Array]:
    """Return a stretch's line, and the vector whose part along the line is the opening rate."""
    feature, points = stretch.get_feature(), stretch.get_resolved_geometry().to_xyz_array()
    points = points[np.append(True, angle_between(points[:-1], points[1:]) > 1e-9)]
    if feature.get_enumeration(pygplates.PropertyName.gpml_subduction_polarity) == "Right":
        points, sense = points[::-1], -1
    else:
        sense = 1
    left, right = (_plate_on(stretch, side) for side in (True, False))
    opening = np.full(3, np.nan) if left is None or right is None else euler(right) - euler(left)
    if np.linalg.norm(opening) > _FASTEST:
        opening = np.full(3, np.nan)
    return Line(_KINDS.get(feature.get_feature_type().get_name(), OTHER), points), sense * opening


def _plate_on(stretch: Any, left: bool) -> int | None:
    """Return the number of the one rigid plate on a side of a stretch, if there is one."""
    plates = {
        topology.get_feature().get_reconstruction_plate_id(None)
        for topology, is_left in zip(
            stretch.get_sharing_resolved_topologies(),
            stretch.get_sharing_resolved_topology_on_left_flags(),
            strict=True,
        )
        if is_left == left
        and _is_plate(topology)
        and isinstance(topology, pygplates.ResolvedTopologicalBoundary)
    }
    return plates.pop() if len(plates) == 1 else None


def _euler_vector(rotations: pygplates.RotationModel, age: float, plate: int) -> Array:
    """Return a plate's rotation over the million years before an age, in mm/yr at its equator."""
    stage = rotations.get_rotation(age, plate, age + 1, use_identity_for_missing_plate_ids=False)
    if stage is None:
        return np.full(3, np.nan)
    pole, angle = stage.get_euler_pole_and_angle()
    return np.array(pole.to_xyz()) * math.remainder(angle, math.tau) * EARTH_RADIUS_KM


def draw_continents(polygons: Any, rotations: pygplates.RotationModel, age: float) -> np.ndarray:
    """Return the world grid of the cells that are mostly inside the polygons at an age."""
    image = Image.new("L", (_COLUMNS * _FINE, _COLUMNS * _FINE // 2))
    pen, scale = ImageDraw.Draw(image), image.width / 360
    for ring in _rings(polygons, rotations, age):
        pen.polygon([((lon + 180) * scale, (90 - lat) * scale) for lat, lon in ring], fill=255)
    land = np.asarray(image.reduce(_FINE)) > 127
    edges = ("nearest", "wrap")
    return ndimage.minimum_filter(ndimage.maximum_filter(land, 3, mode=edges), 3, mode=edges)


def _rings(polygons: Any, rotations: Any, age: float) -> Iterator[list[tuple[float, float]]]:
    wrapper = pygplates.DateLineWrapper()
    reconstructed: list[Any] = []
    pygplates.reconstruct(polygons, rotations, reconstructed, age)
    for item in reconstructed:
        if isinstance(shape := item.get_reconstructed_geometry(), pygplates.PolygonOnSphere):
            for part in wrapper.wrap(shape, 1.0):
                yield [point.to_lat_lon() for point in part.get_exterior_points()]


def _is_plate(topology: Any) -> bool:
    return topology.get_feature().get_feature_type().get_name() != "TopologicalSlabBoundary"


def _resolve_entry(entry: dict[str, Any], root: Path) -> Iterator[Snapshot]:
    if unknown := set(entry) - {"source", "topologies", "rotations", "continents", *SPLITS}:
        raise ValueError(f"the key '{unknown.pop()}' is unknown")
    if not any(entry.get(split) for split in SPLITS):
        raise ValueError(f"{entry['source']} has no ages")
    model = pygplates.TopologicalModel(
        _files(root, entry["topologies"]), _files(root, entry["rotations"])
    )
    polygons = [pygplates.FeatureCollection(f) for f in _files(root, entry.get("continents", []))]
    for split in SPLITS:
        for first, last, step in entry.get(split, []):
            if not (step > 0 and first <= last):
                raise ValueError(f"the ages {[first, last, step]} do not increase")
            for age in np.arange(first, last + step / 1e6, step, dtype=float).tolist():
                boundaries, rates = resolve(model, age)
                if not len(boundaries.kinds):
                    raise ValueError(f"{entry['source']} has no plates at {age:g} Ma")
                land = (
                    draw_continents(polygons, model.get_rotation_model(), age) if polygons else None
                )
                yield Snapshot(entry["source"], age, split, boundaries, rates, land)


def _files(root: Path, patterns: str | list[str]) -> list[str]:
    files: list[str] = []
    for pattern in [patterns] if isinstance(patterns, str) else patterns:
        if not (matches := sorted(glob.glob(pattern, root_dir=root))):  # noqa: PTH207
            raise ValueError(f"no file matches {root / pattern}")
        files += [str(root / match) for match in matches]
    return files
