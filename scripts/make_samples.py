"""Remake the synthetic samples in resources/samples: ./run python scripts/make_samples.py"""

import csv
import json
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import shapely

from plate_tools.core.inpaint.boundaries import KINDS
from plate_tools.core.lonlat import line_geometry
from plate_tools.core.pep.synthetic import synthetic_path
from plate_tools.core.sphere import to_lonlat
from plate_tools.core.training.sources.voronoi import voronoi_plates

SAMPLES = Path(__file__).resolve().parents[1] / "resources" / "samples"
GAP = shapely.box(-25, -20, 25, 25)


def write_poles(folder: Path) -> None:
    """Write a noisy polar wander path with a few stages."""
    poles, _ = synthetic_path(np.random.default_rng(3), np.radians(0.3), spacing=2.0, span=100)
    lon, lat = to_lonlat(poles.vectors)
    with (folder / "poles.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["age", "plat", "plon", "a95"])
        writer.writerows(np.column_stack([poles.ages, lat, lon, np.degrees(poles.a95)]).round(3))


def write_boundaries(folder: Path) -> None:
    """Write the boundaries of a toy world, without the parts in the gap, and the gap."""
    lines = voronoi_plates(np.random.default_rng(8), plates=22)
    for kind, name in zip(range(len(KINDS)), ("ridges", "trenches", "other"), strict=True):
        shapes = [line_geometry(x.points).simplify(0.02) - GAP for x in lines if x.kind == kind]
        write_geojson(folder / f"{name}.geojson", shapes)
    write_geojson(folder / "gap.geojson", [GAP])


def write_geojson(path: Path, shapes: Iterable[shapely.Geometry]) -> None:
    """Write one feature a line, with coordinates to about a hundred metres."""
    rounded = shapely.transform([shape for shape in shapes if shape], lambda xy: xy.round(3))
    features = ",\n".join(
        json.dumps({"type": "Feature", "properties": {}, "geometry": shape.__geo_interface__})
        for shape in rounded
    )
    path.write_text(f'{{"type": "FeatureCollection", "features": [\n{features}\n]}}\n', "utf-8")


if __name__ == "__main__":
    destination = Path(sys.argv[1]) if len(sys.argv) > 1 else SAMPLES
    write_poles(destination)
    write_boundaries(destination)
