"""The paper's Figure 12: error against the size of the gap."""

import numpy as np
from matplotlib.figure import Figure

from ..cases import straight_links
from ..evaluation import Measures, score_lines, summarize
from ..raster_scores import FIXED_EMD, SCATTER_EMD, TUNED, evaluate_rasters
from .lab import Lab, Result, cells
from .pictures import chart

_SIDES_KM = (3000, 4500, 6000, 9000, 12000, 15000)
_LINKS = "EMD, straight links"
_MEASURES = (TUNED, SCATTER_EMD, FIXED_EMD, _LINKS)


def run(lab: Lab) -> Result:
    """Score one model on squares of several sides."""
    sets, model = [lab.cases(lab.data, side) for side in _SIDES_KM], lab.subject()
    results = [
        evaluate_rasters(cases, model, lab.seed)
        | summarize({_LINKS: score_lines(case, straight_links(case)).emd} for case in cases)
        for cases in sets
    ]
    rows = [[f"{km:,}", *cells(x, _MEASURES)] for km, x in zip(_SIDES_KM, results, strict=True)]
    return Result(["Side, km", *_MEASURES], rows, _figure(results))


def _figure(results: list[Measures]) -> Figure:
    figure, axes = chart("Side of the gap, km", "EMD, in diagonals of the gap")
    for name in _MEASURES:
        means, errors = np.transpose([measures[name] for measures in results])
        axes.errorbar(_SIDES_KM, means, errors, marker="o", label=name.removeprefix("EMD, "))
    axes.set_ylim(bottom=0)
    figure.legend(loc="outside right upper")
    return figure
