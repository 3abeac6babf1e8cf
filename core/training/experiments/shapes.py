"""The paper's Table 1: a model for each kind of toy data."""

from ..cases import SIDE_KM
from ..raster_scores import (
    FIXED_EMD,
    FIXED_F1,
    SCATTER_EMD,
    SCATTER_F1,
    TUNED,
    TUNED_APART,
    evaluate_rasters,
)
from .lab import Lab, Result, cells
from .pictures import gallery, one_sample_each, truth_image

#: The paper's EMD on each data set.
_PAPER = {"circles": 0.31, "ellipses": 0.23, "voronoi": 0.24}
#: The paper does not record how crowded its worlds are, and its measure depends on that.
_CROWDED = f"{TUNED}, gaps twice as wide"
_MEASURES = (TUNED, _CROWDED, TUNED_APART, SCATTER_EMD, FIXED_EMD, FIXED_F1, SCATTER_F1)
_SHOWN = 3


def run(lab: Lab) -> Result:
    """Train and score the three models."""
    table, columns = [["EMD in the paper", *_MEASURES]], {}
    for name, published in _PAPER.items():
        cases, model = lab.cases([name]), lab.train(name, lab.plan([name])).model
        measures = evaluate_rasters(cases, model, lab.seed)
        wide = lab.cases([name], 2 * SIDE_KM)
        measures[_CROWDED] = evaluate_rasters(wide, model, lab.seed)[TUNED]
        table.append([f"{published:.2f}", *cells(measures, _MEASURES)])
        columns[f"{name}:\ntruth"] = [truth_image(case) for case in cases[:_SHOWN]]
        columns[f"{name}:\ngenerated"] = one_sample_each(cases[:_SHOWN], model)
    return Result(["", *_PAPER], list(zip(*table, strict=True)), gallery(columns))
