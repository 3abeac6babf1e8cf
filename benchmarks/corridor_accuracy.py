"""Score Inpaint plate boundaries, with its defaults, on long and narrow gaps.

    PLATE_TOOLS_DATA=... ./run python benchmarks/corridor_accuracy.py

They are shaped as those of training are. Those that follow ridges or trenches are scored apart.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from inpaint_accuracy import fill_cases, read_worlds
from inpaint_pictures import draw_sheet
from interfaces import in_process
from shaped_cases import ShapedCase, corridor_case, tally_inside

from plate_tools.core.inpaint.boundaries import Boundaries
from plate_tools.core.training.calibration import calibration_error
from plate_tools.core.training.evaluation import Measures, Proposal, as_table, summarize
from plate_tools.core.training.measures import boundary_cells, f1

#: A corridor follows ridges or trenches if it hides this many of their cells: half of its span.
FOLLOWED = 34


def measure(results: Sequence[tuple[ShapedCase, Proposal]]) -> Measures:
    """Return the F1 of each kind, weighted by its cells, and how much of both is drawn."""
    rows, tallies = [], []
    for case, proposal in results:
        drawn = boundary_cells(Boundaries.from_lines(proposal.recommended), case.square)
        true, proposed = (np.array(list(map(len, cells))) for cells in (case.truth, drawn))
        row = {"True cells": true.sum(), "Recommended cells": proposed.sum()}
        if true.any() or proposed.any():
            row["F1"] = np.average(list(map(f1, case.truth, drawn)), weights=true + proposed)
        group = "along ridges or trenches" if true.sum() >= FOLLOWED else "other corridors"
        rows.append({f"{name}, {group}": value for name, value in row.items()})
        tallies.append(tally_inside(case, proposal))
    return summarize(rows) | {"Calibration error, probability": calibration_error(tallies)}


def main() -> None:
    """Print the measures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a prepared file, to use its test split")
    parser.add_argument("--cases", type=int, default=150)
    parser.add_argument("--whole", action="store_true", help="hide whole boundaries of two plates")
    parser.add_argument("--sheet", type=Path, help="picture of good, typical and poor cases")
    options = parser.parse_args()
    worlds, rng = read_worlds(options.data), np.random.default_rng(0)
    chosen = rng.integers(len(worlds), size=options.cases)
    cases = (corridor_case(rng, worlds[k], options.whole) for k in chosen)
    filled = list(fill_cases(in_process(), cases))
    print(as_table(measure(filled)))
    if options.sheet:
        draw_sheet(filled, options.sheet)


if __name__ == "__main__":
    main()
