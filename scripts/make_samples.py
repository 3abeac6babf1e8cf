"""Remake the synthetic samples in resources/samples: ./run python scripts/make_samples.py"""

import csv
import json
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import shapely

from plate_tools.core.inpaint.boundaries import Line
from plate_tools.core.lonlat import line_geometry
from plate_tools.core.pep.synthetic import synthetic_path
from plate_tools.core.sphere import densify, normalize, random_points, to_lonlat
from plate_tools.core.training.sources.voronoi import boundary_kind, voronoi_edges

SAMPLES = Path(__file__).resolve().parents[1] / "resources" / "samples"
GAP = shapely.box(-25, -20, 25, 25)
#: The file of each kind of boundary, in the order of the kinds, and its type in GPlates.
TYPES = {
    "ridges": "gpml:MidOceanRidge",
    "trenches": "gpml:SubductionZone",
    "other": "gpml:Transform",
}


def write_poles(folder: Path) -> None:
    """Write a noisy polar wander path with a few stages."""
    poles, _ = synthetic_path(np.random.default_rng(3), np.radians(0.3), spacing=2.0, span=100)
    lon, lat = to_lonlat(poles.vectors)
    with (folder / "poles.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["age", "plat", "plon", "a95"])
        writer.writerows(np.column_stack([poles.ages, lat, lon, np.degrees(poles.a95)]).round(3))


def bent_plates(rng: np.random.Generator, plates: int) -> list[Line]:
    """Return the boundaries of Voronoi plates, bent by waves of about two degrees."""
    centres, spins = random_points(rng, plates), rng.normal(size=(plates, 3))
    waves, shifts = rng.normal(0, 4, (3, 6)), rng.normal(0, 0.035, (6, 3))
    lines = []
    for ends, (a, b) in zip(*voronoi_edges(centres), strict=True):
        points = densify(ends, np.radians(1))
        velocity = np.cross(spins[b] - spins[a], points.mean(axis=0))
        kind = int(boundary_kind(velocity, centres[b] - centres[a]))
        lines.append(Line(kind, normalize(points + np.sin(points @ waves) @ shifts)))
    return lines


def write_boundaries(folder: Path) -> None:
    """Write a toy world: each kind without the parts in the gap, the gap, and all in one layer."""
    lines = bent_plates(np.random.default_rng(8), plates=22)
    whole = []
    for kind, (name, label) in enumerate(TYPES.items()):
        shapes = [line_geometry(x.points).simplify(0.02) for x in lines if x.kind == kind]
        write_geojson(folder / f"{name}.geojson", [(shape - GAP, {}) for shape in shapes])
        whole += [(shape, {"GPGIM_TYPE": label}) for shape in shapes]
    write_geojson(folder / "gap.geojson", [(GAP, {})])
    write_geojson(folder / "boundaries.geojson", whole)


def write_geojson(path: Path, rows: Iterable[tuple[shapely.Geometry, dict[str, str]]]) -> None:
    """Write one feature a line, with coordinates to about a hundred metres."""
    features = ",\n".join(
        json.dumps({"type": "Feature", "properties": fields, "geometry": _rounded(shape)})
        for shape, fields in rows
        if shape
    )
    path.write_text(f'{{"type": "FeatureCollection", "features": [\n{features}\n]}}\n', "utf-8")


def _rounded(shape: shapely.Geometry) -> object:
    return shapely.transform(shape, lambda xy: xy.round(3)).__geo_interface__


if __name__ == "__main__":
    destination = Path(sys.argv[1]) if len(sys.argv) > 1 else SAMPLES
    write_poles(destination)
    write_boundaries(destination)
