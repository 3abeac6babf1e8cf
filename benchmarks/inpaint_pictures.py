"""The pictures in the generator's card."""

from collections.abc import Sequence
from itertools import starmap
from pathlib import Path

import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from plate_tools.core.colours import KIND_COLOURS
from plate_tools.core.inpaint.boundaries import KINDS, Boundaries
from plate_tools.core.inpaint.outlines import outline_of
from plate_tools.core.inpaint.window import Window
from plate_tools.core.training.calibration import reliability
from plate_tools.core.training.cases import Case
from plate_tools.core.training.evaluation import (
    Proposal,
    score_lines,
    tally_probability,
    tally_support,
)

Results = Sequence[tuple[Case, Proposal]]

#: A point of a reliability curve rests on at least this many cells.
FEWEST = 100


def draw_sheet(results: Results, path: Path) -> None:
    """Draw the truth, the recommendation and an alternative, at five percentiles of F1."""
    ranked = sorted(results, key=lambda pair: score_lines(pair[0], pair[1].recommended).f1)
    figure = Figure(figsize=(11, 6.9), layout="constrained")
    grid = figure.subplots(3, 5)
    for column, rank in zip(grid.T, (90, 70, 50, 30, 5), strict=True):
        case, proposal = ranked[len(ranked) * rank // 100]
        proposed = map(Boundaries.from_lines, (proposal.recommended, proposal.alternatives[3]))
        for axes, inside in zip(column, (case.world, *proposed), strict=True):
            _draw_gap(axes, case, inside)
        f1 = score_lines(case, proposal.recommended).f1
        column[0].set_title(f"{rank}th percentile: F1 {f1:.2f}", fontsize=10)
    for axes, label in zip(grid[:, 0], ("Truth", "Recommended", "Alternative 4"), strict=True):
        axes.set_ylabel(label)
    figure.savefig(path, dpi=90)


def draw_reliability(results: Results, path: Path) -> None:
    """Draw how often a line was truly nearby against the chance that was stated."""
    figure = Figure(figsize=(4.2, 4), layout="constrained")
    axes = figure.subplots()
    axes.axline((0, 0), (1, 1), c="0.7", lw=1)
    for name, tally, style in (
        ("PROBABILITY", tally_probability, "o-k"),
        ("support", tally_support, "s--C0"),
    ):
        axes.plot(*reliability(list(starmap(tally, results)), FEWEST), style, label=name, ms=4)
    axes.set(xlim=(0, 1), ylim=(0, 1), aspect=1, xlabel="Stated chance")
    axes.set_ylabel("Share with a true line of the kind within 500 km")
    axes.legend(loc="upper left", frameon=False)
    figure.savefig(path, dpi=90)


def _draw_gap(axes: Axes, case: Case, inside: Boundaries) -> None:
    view = Window(case.square.frame, case.square.cell, 72)
    outline = shapely.get_coordinates(outline_of(case.gap(), view))
    (box,) = axes.fill(*outline.T, fc="w", ec="k", lw=0.5, zorder=3)
    for lines, width, layer, clip in ((case.world, 1, 2, axes.patch), (inside, 2, 4, box)):
        segments, kinds = view.segments(lines)
        colours = [KIND_COLOURS[KINDS[kind]] for kind in kinds]
        drawn = LineCollection(segments, colors=colours, lw=width, zorder=layer, capstyle="round")
        axes.add_collection(drawn).set_clip_path(clip)
    axes.set(xlim=(0, 72), ylim=(0, 72), xticks=[], yticks=[], aspect=1, facecolor="#f1f4f7")
