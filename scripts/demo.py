"""Run both algorithms through qgis_process on the samples, and draw what they wrote."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from plate_tools.core.colours import KIND_COLOURS, age_colours
from plate_tools.core.globe import Globe
from plate_tools.core.sphere import Array, densify, to_vectors

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "resources" / "samples"
KNOWN = {"ridge": "RIDGES", "trench": "TRENCHES", "other": "OTHER"}


def run(algorithm: str, **parameters: Path) -> None:
    """Run an algorithm, and stop with its message if it fails."""
    print(f"Running platetools:{algorithm}", flush=True)
    arguments = [f"--{name}={value}" for name, value in parameters.items()]
    command = ["qgis_process", "run", f"platetools:{algorithm}", *arguments]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    if process.returncode:
        sys.exit(process.stdout + process.stderr)


def features(path: Path) -> list[tuple[dict[str, Any], list[Array]]]:
    """Return the attributes and the parts, as unit vectors, of each feature of a GeoJSON file."""
    found = []
    for feature in json.loads(path.read_text("utf-8"))["features"]:
        shape = shapely.geometry.shape(feature["geometry"]).segmentize(1)
        parts = [to_vectors(*shapely.get_coordinates(part).T) for part in shapely.get_parts(shape)]
        found.append((feature["properties"], [densify(part, 0.02) for part in parts]))
    return found


def fit_poles(folder: Path) -> None:
    """Fit the sample path, and draw its arcs and Euler poles."""
    arcs, euler = folder / "arcs.geojson", folder / "euler_poles.geojson"
    run(
        "fitpepsegments",
        INPUT=SAMPLES / "poles.csv",
        ARCS=arcs,
        EULER_POLES=euler,
        ROTATION_FILE=folder / "rotations.rot",
        REPORT=folder / "pep_report.html",
    )
    _, lat, lon, _ = np.loadtxt(SAMPLES / "poles.csv", delimiter=",", skiprows=1).T
    figure = Figure(figsize=(7.5, 4.6), layout="constrained")
    globe = Globe.around(figure.add_subplot(), to_vectors(lon, lat))
    globe.points(to_vectors(lon, lat), s=9, color="0.2", zorder=3, label="Poles")
    stages = features(arcs)
    for colour, (stage, parts) in zip(age_colours(len(stages)), stages, strict=True):
        label = (
            f"{stage['age_young']:.0f} to {stage['age_old']:.0f} Ma: {stage['rate']:.2f}°/Myr\n"
            f"about lat {stage['pole_lat']:z.0f}°, lon {stage['pole_lon']:z.0f}°"
        )
        globe.lines(parts, colors=colour, linewidths=3, label=label)
    figure.legend(loc="outside right center", frameon=False, labelspacing=0.9)
    figure.savefig(folder / "pep.png", dpi=110)


def inpaint(folder: Path) -> None:
    """Fill the sample gap, and draw the recommended completion beside four alternatives."""
    layers = {name: SAMPLES / f"{name.lower()}.geojson" for name in (*KNOWN.values(), "GAP")}
    output, alternatives = folder / "boundaries.geojson", folder / "alternatives.geojson"
    run(
        "inpaintboundaries",
        **layers,
        OUTPUT=output,
        ALTERNATIVES=alternatives,
        DIVERGENCE=folder / "divergence.tif",
        PROBABILITY=folder / "probability.tif",
        REPORT=folder / "inpaint_report.html",
    )
    figure = Figure(figsize=(8.5, 4.6), layout="constrained")
    for sample, axes in figure.subplot_mosaic("0012;0034").items():
        globe = Globe(axes, to_vectors(0, 2.5), np.radians(48))
        globe.lines(features(layers["GAP"])[0][1], colors="k", linewidths=0.7, linestyles="--")
        for kind, name in KNOWN.items():
            for _, parts in features(layers[name]):
                globe.lines(parts, colors=KIND_COLOURS[kind], linewidths=1)
        is_main = sample == "0"
        for line, parts in features(output if is_main else alternatives):
            if is_main or line["sample"] == int(sample):
                globe.lines(
                    parts, colors=KIND_COLOURS[line["kind"]], linewidths=3 if is_main else 2
                )
        axes.set_title("Recommended" if is_main else f"Alternative {sample}", fontsize=10)
        for text in axes.texts:
            text.set_visible(is_main)
    keys = [Line2D([], [], color=colour, label=kind) for kind, colour in KIND_COLOURS.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(folder / "inpaint.png", dpi=110)


if __name__ == "__main__":
    results = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "demo"
    results.mkdir(parents=True, exist_ok=True)
    fit_poles(results)
    inpaint(results)
    print(f"The results are in {results}. Start with the pictures and the reports:")
    for name in ("inpaint.png", "pep.png", "inpaint_report.html", "pep_report.html"):
        print(f"  {results / name}")
