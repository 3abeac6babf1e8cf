"""Measure how Inpaint plate boundaries changes when a gap and its world are moved on the globe.

    PLATE_TOOLS_DATA=... ./run python benchmarks/moved_gaps.py

Each square gap in PB2002 is filled where it is, and again on a pole or on the antimeridian.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
import shapely
from inpaint_accuracy import fill_cases, read_worlds
from interfaces import in_process
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation

from plate_tools.core.inpaint.boundaries import Boundaries, Line
from plate_tools.core.inpaint.gaps import area_as_drawn
from plate_tools.core.sphere import Array, to_lonlat
from plate_tools.core.training.cases import Case, cut_cases
from plate_tools.core.training.evaluation import as_table, summarize
from plate_tools.core.training.measures import CELLS

PLACES = [(0, 0, 1), (-1, 0, 0), (0, 0, -1)]
#: Completions are the same if no vertex is this many cells from the other's lines of its kind.
SAME = 0.5


def moved(case: Case, rotation: Rotation) -> Case:
    """Return a case somewhere else."""
    turn = rotation.as_matrix().T
    world = Boundaries(case.world.arcs @ turn, case.world.kinds)
    return replace(case, world=world, square=replace(case.square, frame=case.square.frame @ turn))


def outline(case: Case) -> shapely.Geometry:
    """Return a square as a user's file has it: with a vertex in every cell, to seven decimals."""
    ring = shapely.get_coordinates(shapely.box(0, 0, CELLS, CELLS).segmentize(1))
    return area_as_drawn(np.column_stack(to_lonlat(case.square.unproject(ring))).round(7))


def points_of(case: Case, lines: Sequence[Line]) -> Array:
    """Return the vertices in the square's plane, with each kind on a level of its own."""
    levels = (np.insert(case.square.project(x.points), 2, 100 * x.kind, axis=1) for x in lines)
    return np.vstack([np.full(3, -100), *levels])


def is_same(a: Array, b: Array) -> bool:
    """Tell whether each of two sets of points keeps to the other."""
    distances = cdist(a, b)
    return bool(max(distances.min(axis=0).max(), distances.min(axis=1).max()) < SAME)


def main() -> None:
    """Print the shares of gaps that are filled the same way."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=100)
    cases = list(cut_cases(read_worlds(None), parser.parse_args().cases, np.random.default_rng(0)))
    others = [
        moved(case, Rotation.align_vectors(place, case.square.frame[2])[0])
        for case, place in zip(cases, cycle(PLACES))
    ]
    here, there = (
        [
            [points_of(case, lines) for lines in (proposal.recommended, *proposal.alternatives)]
            for case, proposal in fill_cases(in_process(), some, outline)
        ]
        for some in (cases, others)
    )
    rows = (list(map(is_same, a, b)) for a, b in zip(here, there, strict=True))
    shares = ({"Same recommendation": x[0], "Same alternatives": all(x[1:])} for x in rows)
    print(as_table(summarize(shares)))


if __name__ == "__main__":
    main()
