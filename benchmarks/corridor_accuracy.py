"""Score Inpaint plate boundaries, with its defaults, on long and narrow gaps.

    PLATE_TOOLS_DATA=... ./run python benchmarks/corridor_accuracy.py

Most of them follow boundaries. The rest cross plates, and no line should be drawn along them.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from inpaint_accuracy import fill_cases, read_worlds
from inpaint_pictures import draw_sheet
from interfaces import in_process
from shaped_cases import ShapedCase, shaped_case

from plate_tools.core.inpaint.boundaries import Boundaries
from plate_tools.core.inpaint.plausibility import SIZE, ScoringCanvas
from plate_tools.core.inpaint.window import Window, cell_centres
from plate_tools.core.sphere import EARTH_RADIUS_KM
from plate_tools.core.training.calibration import calibration_error, tally
from plate_tools.core.training.completions import corridor_area
from plate_tools.core.training.evaluation import Measures, Proposal, as_table, is_near, summarize
from plate_tools.core.training.examples import random_centre
from plate_tools.core.training.measures import boundary_cells, f1

#: The range of the distance between the ends of a corridor, in km.
SPANS = (2000, 14000)
#: A corridor follows boundaries if it hides this many ridge and trench cells: half of its span.
FOLLOWED = 34


def cut_corridors(worlds: Sequence[Boundaries], rng: np.random.Generator) -> Iterator[ShapedCase]:
    """Yield corridors of random lengths and widths."""
    while True:
        world = worlds[rng.integers(len(worlds))]
        radius = np.exp(rng.uniform(*np.log(SPANS))) / 2 / EARTH_RADIUS_KM
        cell = ScoringCanvas().cell_for(radius)
        plane = Window.about(random_centre(rng, world, radius), cell, SIZE)
        yield shaped_case(world, plane, corridor_area(rng, *plane.segments(world)))


def measure(results: Sequence[tuple[ShapedCase, Proposal]]) -> Measures:
    """Return the F1 of each kind, weighted by its cells, and how much of both is drawn."""
    rows, tallies = [], []
    for case, proposal in results:
        drawn = boundary_cells(Boundaries.from_lines(proposal.recommended), case.square)
        true, proposed = (np.array(list(map(len, cells))) for cells in (case.truth, drawn))
        row = {"True cells": true.sum(), "Recommended cells": proposed.sum()}
        if true.any() or proposed.any():
            row["F1"] = np.average(list(map(f1, case.truth, drawn)), weights=true + proposed)
        group = "along boundaries" if true.sum() >= FOLLOWED else "other corridors"
        rows.append({f"{name}, {group}": value for name, value in row.items()})
        inside = case.gap().holds(case.square.middles())
        near = [is_near(cell_centres(case.square.size)[inside], cells) for cells in case.truth]
        tallies.append(tally(proposal.probability[:, inside].ravel(), np.ravel(near)))
    return summarize(rows) | {"Calibration error, probability": calibration_error(tallies)}


def main() -> None:
    """Print the measures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a prepared file, to use its test split")
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--sheet", type=Path, help="picture of good, typical and poor cases")
    options = parser.parse_args()
    cases = cut_corridors(read_worlds(options.data), np.random.default_rng(0))
    filled = list(fill_cases(in_process(), islice(cases, options.cases)))
    print(as_table(measure(filled)))
    if options.sheet:
        draw_sheet(filled, options.sheet)


if __name__ == "__main__":
    main()
