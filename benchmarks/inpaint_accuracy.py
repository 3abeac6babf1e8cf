"""Score Inpaint plate boundaries, with its defaults, on square gaps cut from today's Earth.

    PLATE_TOOLS_DATA=... ./run python benchmarks/inpaint_accuracy.py

The folder holds pb2002/PB2002_steps.csv (Bird 2003). These are test data: tune nothing on them.
"""

import argparse
import csv
import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import shapely
from interfaces import Runner, in_process, through_qgis_process
from matplotlib.figure import Figure

from plate_tools.core.inpaint.boundaries import KINDS, OTHER, RIDGE, TRENCH, Boundaries, Line
from plate_tools.core.inpaint.window import Window
from plate_tools.core.sphere import to_lonlat, to_vectors
from plate_tools.core.training.cases import Case, cut_cases
from plate_tools.core.training.evaluation import Proposal, as_table, evaluate, score_lines

COLOURS = ("#d55e00", "#0072b2", "#777777")


def read_pb2002(data: Path) -> Boundaries:
    """Read Bird's steps: subduction is a trench; ridges, their transforms and rifts are a ridge."""
    with (data / "pb2002" / "PB2002_steps.csv").open(encoding="utf-8") as file:
        steps = list(csv.DictReader(file))
    lon, lat = (
        [[float(step[end + axis]) for end in ("Start", "Final")] for step in steps]
        for axis in ("Long", "Lat")
    )
    return Boundaries.from_arcs(to_vectors(lon, lat), np.array([_kind(s) for s in steps], np.uint8))


def write_layers(world: Boundaries, folder: Path) -> dict[str, str]:
    """Write a world's lines, and return them as the algorithm's parameters."""
    ends = np.stack(to_lonlat(world.arcs), axis=-1)
    return {
        name: _write(
            folder / f"{name}.geojson", shapely.multilinestrings(ends[world.kinds == kind])
        )
        for kind, name in enumerate(("RIDGES", "TRENCHES", "OTHER"))
    }


def case_parameters(case: Case, folder: Path) -> dict[str, str]:
    """Write a case's gap, and return it with the outputs as the algorithm's parameters."""
    folder.mkdir(exist_ok=True)
    outputs = {name: str(folder / f"{name}.geojson") for name in ("OUTPUT", "ALTERNATIVES")}
    return outputs | {"GAP": _write(folder / "gap.geojson", case.gap().area)}


def fill_cases(
    run: Runner, world: Boundaries, count: int, seed: int = 0, side_km: float = 6000
) -> Iterator[tuple[Case, Proposal]]:
    """Cut gaps from a world, and run the algorithm on each."""
    with tempfile.TemporaryDirectory() as scratch:
        layers = write_layers(world, Path(scratch))
        cases = cut_cases([world], count, np.random.default_rng(seed), side_km)
        for index, case in enumerate(cases):
            parameters = layers | case_parameters(case, Path(scratch, str(index)))
            results = run("platetools:inpaintboundaries", parameters)
            recommended = list(_read(results["OUTPUT"], "support"))
            sampled = list(_read(results["ALTERNATIVES"], "sample"))
            alternatives = [[line for line, n in sampled if n == k] for k in range(1, 9)]
            lines, support = [x for x, _ in recommended], [value for _, value in recommended]
            yield case, Proposal(lines, support, alternatives)


def draw_sheet(results: Sequence[tuple[Case, Proposal]], path: Path) -> None:
    """Draw the cases at five percentiles of F1: the truth above, the recommendation below."""
    ranked = sorted(results, key=lambda pair: score_lines(pair[0], pair[1].recommended).f1)
    figure = Figure(figsize=(11, 4.9), layout="constrained")
    for column, rank in zip(figure.subplots(2, 5).T, (90, 70, 50, 30, 10), strict=True):
        case, proposal = ranked[len(ranked) * rank // 100]
        f1 = score_lines(case, proposal.recommended).f1
        view = Window(case.square.frame, case.square.cell, 72)
        proposed = Boundaries.from_lines(proposal.recommended)
        for axes, inside in zip(column, (case.world, proposed), strict=True):
            (box,) = axes.fill([12, 60, 60, 12], [12, 12, 60, 60], fc="w", ec="k", lw=0.5, zorder=3)
            for lines, width, layer in ((case.world, 1, 2), (inside, 2, 4)):
                segments, kinds = view.segments(lines)
                for kind, colour in enumerate(COLOURS):
                    xy = np.pad(
                        segments[kinds == kind], ((0, 0), (0, 1), (0, 0)), constant_values=np.nan
                    )
                    (drawn,) = axes.plot(*xy.reshape(-1, 2).T, c=colour, lw=width, zorder=layer)
                    drawn.set_clip_path(box if layer == 4 else axes.patch)
            axes.set(
                xlim=(0, 72), ylim=(0, 72), xticks=[], yticks=[], aspect=1, facecolor="#f1f4f7"
            )
        column[0].set_title(f"{rank}th percentile: F1 {f1:.2f}", fontsize=10)
    figure.axes[0].set_ylabel("PB2002")
    figure.axes[5].set_ylabel("Recommended")
    figure.savefig(path, dpi=90)


def _kind(step: dict[str, str]) -> int:
    if step["StepClass"] == "SUB" or set(step["PlateBoundIdentifer"]) & set("/\\"):
        return TRENCH
    return RIDGE if step["StepClass"] in ("OSR", "OTF", "CRB") else OTHER


def _write(path: Path, shape: shapely.Geometry) -> str:
    path.write_text(shapely.to_geojson(shape), encoding="utf-8")
    return str(path)


def _read(path: str, field: str) -> Iterator[tuple[Line, float]]:
    for feature in json.loads(Path(path).read_text("utf-8"))["features"]:
        values = feature["properties"]
        for part in feature["geometry"]["coordinates"]:
            yield Line(KINDS.index(values["kind"]), to_vectors(*np.transpose(part))), values[field]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--side", type=float, default=6000, help="of the gaps, in km")
    parser.add_argument("--qgis-process", action="store_true", help="start one for each gap")
    parser.add_argument("--sheet", type=Path, help="picture of good, typical and poor cases")
    options = parser.parse_args()
    runner = through_qgis_process if options.qgis_process else in_process()
    today = read_pb2002(Path(os.environ["PLATE_TOOLS_DATA"]))
    filled = list(fill_cases(runner, today, options.cases, side_km=options.side))
    print(as_table(evaluate(filled)))
    if options.sheet:
        draw_sheet(filled, options.sheet)
