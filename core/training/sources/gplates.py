"""Snapshots of GPlates topological models. Only this module needs pygplates."""

import logging
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pygplates
import shapely

from ...errors import InputError
from ...inpaint.boundaries import OTHER, RIDGE, TRENCH, Boundaries, Line
from ...inpaint.continents import continent_grid
from ...sphere import EARTH_RADIUS_KM, Array, angle_between, normalize
from ..snapshots import SPLITS, Snapshot
from .patterns import Patterns, find_files

_log = logging.getLogger(__name__)

_KINDS = {"MidOceanRidge": RIDGE, "ContinentalRift": RIDGE, "SubductionZone": TRENCH}
#: A faster relative motion, in mm/yr, is a jump in a rotation file.
_FASTEST = 1000


@dataclass(frozen=True)
class PlateModel:
    """A ``[[model]]`` entry of a manifest. Each split lists ages as [first, last, step], in Ma."""

    source: str
    topologies: Patterns
    rotations: Patterns
    continents: Patterns | None = None
    train: list[list[float]] | None = None
    validation: list[list[float]] | None = None
    test: list[list[float]] | None = None

    def __post_init__(self) -> None:
        if not self._ages():
            raise InputError(
                f"{self.source} has no ages. List them as [[first, last, step]] under train, "
                "validation or test."
            )

    def files(self, root: Path) -> list[Path]:
        """Return the files that are read."""
        keys = self.topologies, self.rotations, self.continents or []
        return [file for patterns in keys for file in find_files(root, patterns)]

    def snapshots(self, root: Path) -> Iterator[Snapshot]:
        """Resolve the model at each of its ages."""
        topologies, rotations, polygons = (
            [_load(file) for file in find_files(root, patterns)]
            for patterns in (self.topologies, self.rotations, self.continents or [])
        )
        if not any(f.get_total_reconstruction_pole() for file in rotations for f in file):
            raise InputError(f"{self.rotations} holds no rotations. Name the model's .rot files.")
        model = pygplates.TopologicalModel(topologies, rotations)
        for split, age in self._ages():
            boundaries, rates = resolve(model, age)
            if not len(boundaries.kinds):
                raise InputError(
                    f"{self.source} has no plates at {age:g} Ma. List only ages that it covers."
                )
            land = draw_continents(polygons, model.get_rotation_model(), age) if polygons else None
            if land is not None and not land.any():
                _log.warning("%s has no polygons of continents at %g Ma", self.source, age)
                land = None
            yield Snapshot(self.source, age, split, boundaries, rates, land)

    def _ages(self) -> list[tuple[str, float]]:
        spans = [(split, span) for split in SPLITS for span in getattr(self, split) or []]
        return [(split, age) for split, span in spans for age in _ages_in(span)]


def _ages_in(span: list[float]) -> list[float]:
    if not (len(span) == 3 and 0 <= span[0] <= span[1] < math.inf and span[2] > 0):
        raise InputError(f"the ages {span} do not increase from 0 or more as [first, last, step].")
    first, last, step = span
    return np.arange(first, last + step / 1e6, step, dtype=float).tolist()


def _load(path: Path) -> pygplates.FeatureCollection:
    try:
        features = pygplates.FeatureCollection(str(path))
    except (pygplates.GPlatesError, OSError) as error:
        cause = str(error).strip() or type(error).__name__
        raise InputError(
            f"pygplates cannot read {path}: {cause}. Check that GPlates opens it."
        ) from None
    if not len(features):
        _log.warning("pygplates finds no features in %s", path)
    return features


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
    rings = _rings(polygons, rotations, age)
    return continent_grid(shapely.Polygon(np.fliplr(ring)) for ring in rings if len(ring) > 2)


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
