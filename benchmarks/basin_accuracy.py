"""Score Inpaint plate boundaries, with its defaults, on basins: gaps of whole plates.

    PLATE_TOOLS_DATA=... ./run python benchmarks/basin_accuracy.py

The boundaries around a basin are known, and no line enters it. That is how an ocean is lost.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import shapely
from inpaint_accuracy import fill_cases, read_worlds
from inpaint_pictures import draw_sheet
from interfaces import in_process
from shaped_cases import SIZE, ShapedCase, shaped_case, tally_inside
from skimage.morphology import thin

from plate_tools.core.inpaint.boundaries import RIDGE, TRENCH, Boundaries
from plate_tools.core.inpaint.polylines import runs_of
from plate_tools.core.inpaint.raster import draw
from plate_tools.core.inpaint.window import Window
from plate_tools.core.sphere import random_points
from plate_tools.core.training.calibration import calibration_error
from plate_tools.core.training.evaluation import Measures, Proposal, as_table, summarize
from plate_tools.core.training.measures import boundary_cells, emd, f1

#: Lines are this thick, in degrees, when they part plates, so that small breaks are closed.
WALL = 0.15
#: Lines this near a basin's edge are its border, and no part of the truth.
MARGIN = 2 * WALL
#: A large plate reaches further than this from its middle.
LARGE = np.radians(30)


def cut_basins(worlds: Sequence[Boundaries], rng: np.random.Generator) -> Iterator[ShapedCase]:
    """Yield the largest groups of plates in random circles, if they hide 30 ridge cells."""
    for world, plane, plates in _circles(worlds, rng):
        groups = shapely.union_all(shapely.buffer(plates, 2 * WALL)).buffer(-WALL)
        basin = shaped_case(world, plane, max(shapely.get_parts(groups), key=shapely.area), MARGIN)
        if len(basin.truth[RIDGE]) >= 30:
            yield basin


def cut_plates(worlds: Sequence[Boundaries], rng: np.random.Generator) -> Iterator[ShapedCase]:
    """Yield one plate of each random circle, if it hides no ridge or trench."""
    for world, plane, plates in _circles(worlds, rng):
        basin = shaped_case(world, plane, rng.choice(plates).buffer(WALL), MARGIN)
        if not any(map(len, basin.truth)):
            yield basin


def _circles(
    worlds: Sequence[Boundaries], rng: np.random.Generator
) -> Iterator[tuple[Boundaries, Window, np.ndarray]]:
    """Yield the plates that lie wholly within 45 to 100 degrees of random points, in a plane."""
    while True:
        world, centre = worlds[rng.integers(len(worlds))], random_points(rng, 1)[0]
        plane = Window.about(centre, np.radians(1), 360)
        runs = runs_of(plane.segments(world)[0], 1e-9)
        circle = shapely.Point(180, 180).buffer(rng.uniform(45, 100))
        walls = shapely.union_all(shapely.buffer(runs, WALL, quad_segs=2))
        pieces = shapely.get_parts(circle - walls)
        if len(plates := pieces[shapely.contains_properly(circle.buffer(-WALL), pieces)]):
            yield world, plane, plates


def left_empty(results: Iterable[tuple[ShapedCase, Proposal]]) -> Measures:
    """Return the share of single plates that get no line, by how far they reach."""
    shares = defaultdict(list)
    for basin, proposal in results:
        size = "Large" if basin.gap().radius > LARGE else "Small"
        shares[size].append(float(not proposal.recommended))
    return summarize(
        {f"{size} plates left empty, of {len(some)}": is_empty}
        for size, some in shares.items()
        for is_empty in some
    )


def measure(results: Sequence[tuple[ShapedCase, Proposal]]) -> Measures:
    """Return the means of the measures, beside those of two baselines."""
    rng, rows, tallies = np.random.default_rng(0), [], []
    for basin, proposal in results:
        inside = basin.gap().holds(basin.square.middles())
        ridges, trenches = basin.truth
        best, *others = (
            boundary_cells(Boundaries.from_lines(lines), basin.square)
            for lines in (proposal.recommended, *proposal.alternatives)
        )
        scatter = rng.permutation(np.argwhere(inside))[: len(ridges)]
        spokes = _spokes(rng, inside)
        rows.append(
            {
                "F1 of ridges, recommended": f1(ridges, best[RIDGE]),
                "F1 of ridges, three spokes": f1(ridges, spokes),
                "F1 of ridges, scatter": f1(ridges, scatter),
                "EMD of ridges, recommended": emd(ridges, best[RIDGE]),
                "EMD of ridges, three spokes": emd(ridges, spokes),
                "EMD of ridges, best alternative": min(emd(ridges, x[RIDGE]) for x in others),
                "F1 of trenches, recommended": f1(trenches, best[TRENCH]),
            }
        )
        tallies.append(tally_inside(basin, proposal))
    return summarize(rows) | {"Calibration error, probability": calibration_error(tallies)}


def _spokes(rng: np.random.Generator, inside: np.ndarray) -> np.ndarray:
    """Return the cells of three straight ridges from a basin's middle, turned at random."""
    angles = 2 * np.pi * (rng.random() + np.arange(3) / 3)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])[:, None] * [[0], [SIZE]] + SIZE / 2
    return np.argwhere(thin(draw(ways, np.full(3, RIDGE, np.uint8), SIZE)[RIDGE] & inside))


def main() -> None:
    """Print the measures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a prepared file, to use its test split")
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--sheet", type=Path, help="picture of good, typical and poor cases")
    options = parser.parse_args()
    run, worlds = in_process(), read_worlds(options.data)
    filled, single = (
        list(fill_cases(run, islice(cut(worlds, np.random.default_rng(0)), options.cases)))
        for cut in (cut_basins, cut_plates)
    )
    print(as_table(measure(filled) | left_empty(single)))
    if options.sheet:
        draw_sheet(filled, options.sheet)


if __name__ == "__main__":
    main()
