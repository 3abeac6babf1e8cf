"""Fit PEP segments on published paths, for comparison with the published answers.

PLATE_TOOLS_DATA=folder ./run python benchmarks/pep_published.py
"""

import json
import os
import sys
from pathlib import Path

import numpy as np
from osgeo import ogr
from pep_measures import heading, row

from plate_tools.core.pep.fit import fit_path
from plate_tools.core.pep.poles import Poles
from plate_tools.core.pep.results import PathFit, Stage
from plate_tools.core.pep.settings import Method, Settings
from plate_tools.core.pep.table import Table
from plate_tools.core.pep.table_paths import read_paths
from plate_tools.core.pep.table_text import read_table
from plate_tools.core.sphere import Array, angle_between, to_lonlat, to_vectors

INDIA_BREAKS = (50.0, 80.0, 100.0)
#: The younger and the older Pacific stage of Duncan and Clague (1985).
PACIFIC_AXES = to_vectors([285, 253], [68, 17])


def poles_of(names: list[str], rows: list[list[object]]) -> Poles:
    """Return the one path in some rows."""
    return read_paths(Table(names, rows, range(len(rows)))).paths[0].poles


def india(data: Path) -> Poles:
    """Return India's path from Wu et al. (2015)."""
    ogr.UseExceptions()
    book = ogr.Open(str(data / "poles/pmtec/APWPInd.xlsx"))
    rows = [list(feature.items().values())[:4] for feature in book.GetLayer(0)]
    return poles_of(["Age", "Plon", "Plat", "A95"], rows)


def india_axes(data: Path) -> Array:
    """Return their four great-circle axes."""
    return to_vectors(*np.loadtxt(data / "poles/pmtec/PEP_Ind.txt")[:, :2].T)


def australia(data: Path) -> Poles:
    """Return Australia's poles from Rose et al. (2022)."""
    table = read_table(data / "poles/rose2022/Australia_Cenozoic_poles.csv")
    return read_paths(table).paths[0].poles


def hawaii(data: Path) -> Poles:
    """Return the Hawaii-Emperor chain from Tetley et al. (2019)."""
    features = json.loads((data / "poles/optapm/HotspotTrails.geojson").read_text())["features"]
    rows = [
        [values["Age"], values["AgeError"], *feature["geometry"]["coordinates"][:2]]
        for feature in features
        if (values := feature["properties"])["Chain"] == "Hawaii"
    ]
    return poles_of(["Age", "AgeError", "Lon", "Lat"], rows)


def off_axis(stage: Stage, axis: Array) -> float:
    """Return the degrees between a stage's axis and another, whichever end was published."""
    return float(np.degrees(min(angle_between(stage.axis, side * axis) for side in (1, -1))))


def show(name: str, fit: PathFit) -> None:
    """Print a row for each stage."""
    ends = ["{:.1f} to {:.1f}".format(*point.age_interval) for point in fit.change_points]
    for stage, end in zip(fit.stages, [*ends, ""], strict=True):
        ages = f"{stage.age_young:.1f} to {stage.age_old:.1f}"
        rates = "{:.2f} ({:.2f} to {:.2f})".format(*np.degrees([stage.rate, *stage.rate_interval]))
        axis = "{1:.0f}, {0:.0f}".format(*to_lonlat(stage.axis))
        row([name, ages, end, rates, axis, "yes" if stage.resolved else "no"])


def main(data: Path) -> None:
    """Print the comparisons."""
    heading("India: degrees from the published axis", "0-50 Ma", "50-80", "80-100", "100-140")
    for name, weighted in [("Weighted by A95", True), ("Unweighted", False)]:
        settings = Settings(Method.GREAT_CIRCLES, breaks=INDIA_BREAKS, weighted=weighted)
        stages = fit_path(india(data), settings).stages
        row([name, *(f"{angle:.2f}" for angle in map(off_axis, stages, india_axes(data)))])
    two = fit_path(hawaii(data), Settings(segments=2, hotspot=True))
    heading("Path", "Ma", "Old end, 95%", "°/Myr (95%)", "Axis (lat, lon)", "Resolved")
    show("Australia", fit_path(australia(data), Settings()))
    show("Hawaii", fit_path(hawaii(data), Settings(hotspot=True)))
    show("Hawaii, two stages", two)
    heading("Hawaii, two stages", "Younger", "Older")
    row(["Degrees from the published axis", *map(off_axis, two.stages, PACIFIC_AXES)])


if __name__ == "__main__":
    folder = os.environ.get("PLATE_TOOLS_DATA")
    main(Path(folder)) if folder else sys.exit("Set PLATE_TOOLS_DATA to the published data.")
