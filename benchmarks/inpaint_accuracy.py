"""Score Inpaint plate boundaries, with its defaults, on square gaps cut from today's Earth.

    PLATE_TOOLS_DATA=... ./run python benchmarks/inpaint_accuracy.py

The folder holds pb2002/PB2002_steps.csv (Bird 2003). These are test data: tune nothing on them.
"""

import argparse
import csv
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely
from inpaint_pictures import draw_reliability, draw_sheet
from interfaces import Runner, in_process, through_qgis_process
from layer_files import write_layer
from osgeo import gdal

from plate_tools.core.inpaint.boundaries import KINDS, OTHER, RIDGE, TRENCH, Boundaries, Line
from plate_tools.core.inpaint.gaps import solid_angle
from plate_tools.core.inpaint.model_file import BUNDLED, read_model, write_model
from plate_tools.core.sphere import EARTH_RADIUS_KM, Array, to_lonlat, to_vectors
from plate_tools.core.training.cases import SIDE_KM, Case, cut_cases, cut_empty_cases
from plate_tools.core.training.evaluation import (
    Proposal,
    as_table,
    evaluate,
    false_boundaries,
    markdown,
)
from plate_tools.core.training.snapshots import read_snapshots

#: From the smallest gap that is of use to 70% of the globe.
SIDES_KM = (300, 1000, 3000, 6000, 12000, 22700)
#: The keys of a row of quality in a model's header, and their measures.
QUALITY = {
    "f1": "F1, recommended",
    "links_f1": "F1, straight links",
    "emd": "EMD, recommended",
    "links_emd": "EMD, straight links",
}


def read_pb2002(data: Path) -> Boundaries:
    """Read Bird's steps: subduction is a trench; ridges, their transforms and rifts are a ridge."""
    with (data / "pb2002" / "PB2002_steps.csv").open(encoding="utf-8") as file:
        steps = list(csv.DictReader(file))
    lon, lat = (
        [[float(step[end + axis]) for end in ("Start", "Final")] for step in steps]
        for axis in ("Long", "Lat")
    )
    return Boundaries.from_arcs(to_vectors(lon, lat), np.array([_kind(s) for s in steps], np.uint8))


def read_worlds(prepared: Path | None) -> list[Boundaries]:
    """Return the test split of a prepared file, or else PB2002."""
    if prepared:
        return [snapshot.boundaries for snapshot in read_snapshots(prepared, "test")]
    return [read_pb2002(Path(os.environ["PLATE_TOOLS_DATA"]))]


def write_layers(world: Boundaries, folder: Path) -> dict[str, str]:
    """Write a world's lines, and return them as the algorithm's parameters."""
    ends = np.stack(to_lonlat(world.arcs), axis=-1)
    return {
        name: write_layer(
            folder / f"{name}.fgb", [shapely.multilinestrings(ends[world.kinds == kind])]
        )
        for kind, name in enumerate(("RIDGES", "TRENCHES", "OTHER"))
    }


def fill_cases(
    run: Runner,
    cases: Iterable[Case],
    outline: Callable[[Case], shapely.Geometry] = lambda case: case.gap().area,
) -> Iterator[tuple[Case, Proposal]]:
    """Run the algorithm on each case, with its ``outline`` as the gap."""
    with tempfile.TemporaryDirectory() as scratch:
        layers: dict[int, dict[str, str]] = {}
        for index, case in enumerate(list(cases)):
            folder = Path(scratch, str(index))
            folder.mkdir()
            if id(case.world) not in layers:
                layers[id(case.world)] = write_layers(case.world, folder)
            parameters = layers[id(case.world)] | _parameters(outline(case), folder)
            yield case, _proposal(case, run("platetools:inpaintboundaries", parameters))


def quality(run: Runner, worlds: Sequence[Boundaries], count: int) -> Iterator[dict[str, float]]:
    """Yield a row of measures for each size of gap, which is the square root of its area."""
    for side in SIDES_KM:
        cases = list(cut_cases(worlds, count, np.random.default_rng(0), side))
        measures = evaluate(fill_cases(run, cases))
        size = float(f"{solid_angle(cases[0].gap().area) ** 0.5 * EARTH_RADIUS_KM:.2g}")
        means = {key: round(measures[name][0], 3) for key, name in QUALITY.items()}
        yield {"side_km": size, **means, "cases": count}


def record(rows: Sequence[dict[str, float]]) -> None:
    """Put rows of quality on PB2002 into the bundled model's header, and make the file compact."""
    model = read_model()
    table = [row | {"data": "PB2002 (Bird 2003)"} for row in rows]
    write_model(BUNDLED, replace(model, training=model.training | {"quality": table}), compact=True)


def _parameters(gap: shapely.Geometry, folder: Path) -> dict[str, str]:
    return {name: str(folder / f"{name}.geojson") for name in ("OUTPUT", "ALTERNATIVES")} | {
        "PROBABILITY": str(folder / "probability.tif"),
        "GAP": write_layer(folder / "gap.fgb", [gap]),
    }


def _proposal(case: Case, results: dict[str, str]) -> Proposal:
    recommended = list(_read(results["OUTPUT"], "support"))
    sampled = list(_read(results["ALTERNATIVES"], "sample"))
    return Proposal(
        [line for line, _ in recommended],
        [support for _, support in recommended],
        [[line for line, number in sampled if number == k] for k in range(1, 9)],
        _read_bands(results["PROBABILITY"], case.square.middles()),
    )


def _read_bands(path: str, points: Array) -> Array:
    """Return the pixels that hold some points; 0 where they have no value."""
    with gdal.ExceptionMgr(useExceptions=True), gdal.Open(path) as raster:
        (west, side, _, north, *_), bands = raster.GetGeoTransform(), raster.ReadAsArray()
    lon, lat = to_lonlat(points)
    rows, columns = ((north - lat) // side).astype(int), ((lon - west) // side).astype(int)
    return bands[:, rows.clip(0, bands.shape[1] - 1), columns.clip(0, bands.shape[2] - 1)].clip(0)


def _kind(step: dict[str, str]) -> int:
    if step["StepClass"] == "SUB" or set(step["PlateBoundIdentifer"]) & set("/\\"):
        return TRENCH
    return RIDGE if step["StepClass"] in ("OSR", "OTF", "CRB") else OTHER


def _read(path: str, field: str) -> Iterator[tuple[Line, float]]:
    for feature in json.loads(Path(path).read_text("utf-8"))["features"]:
        values = feature["properties"]
        for part in feature["geometry"]["coordinates"]:
            yield Line(KINDS.index(values["kind"]), to_vectors(*np.transpose(part))), values[field]


def main() -> None:
    """Print the measures, and draw the pictures that are asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--data", type=Path, help="a prepared file, whose test split stands in for PB2002")
    add("--cases", type=int, default=200)
    add("--side", type=float, default=SIDE_KM, help="of the gaps, in km")
    add("--qgis-process", action="store_true", help="start one for each gap")
    add("--sheet", type=Path, help="picture of good, typical and poor cases")
    add("--reliability", type=Path, help="picture of the reliability curves")
    add("--sizes", action="store_true", help="measure gaps of all sizes")
    add("--record", action="store_true", help="with --sizes: store the table in the bundled model")
    options = parser.parse_args()
    if options.record and (options.data or not options.sizes):
        parser.error("--record needs --sizes, and is for PB2002")
    run = through_qgis_process if options.qgis_process else in_process()
    worlds = read_worlds(options.data)
    if options.sizes:
        rows = list(quality(run, worlds, options.cases))
        print(markdown(list(rows[0]), ([f"{x:g}" for x in row.values()] for row in rows)))
        if options.record:
            record(rows)
        return
    rng = np.random.default_rng(0)
    filled = list(fill_cases(run, cut_cases(worlds, options.cases, rng, options.side)))
    empty = fill_cases(run, cut_empty_cases(worlds, options.cases // 4, rng, options.side))
    print(as_table(evaluate(filled) | false_boundaries(proposal for _, proposal in empty)))
    if options.sheet:
        draw_sheet(filled, options.sheet)
    if options.reliability:
        draw_reliability(filled, options.reliability)


if __name__ == "__main__":
    main()
