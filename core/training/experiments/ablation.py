"""The paper's Table 2: its recipe without continuous output, self-attention or class weights."""

import re
from typing import Any

import numpy as np

from ...inpaint.model_file import Model
from ...inpaint.raster import GAP_CHANNEL
from ...inpaint.sampler import Sampler
from ..examples import Examples
from ..paper_recipe import PUBLISHED
from ..raster_scores import FIXED_EMD, FIXED_F1, TUNED, evaluate_rasters
from ..worlds import Worlds
from .lab import Lab, Result, cells
from .pictures import gallery, one_sample_each, truth_image

#: The options of each variant, then its local L2 in thousandths and its EMD in the paper.
_VARIANTS: dict[str, tuple[dict[str, Any], str, str]] = {
    "whole": ({}, "4.89", "0.23"),
    "no weighting": ({"weighting": False}, "5.18", "0.22"),
    "no attention": ({"attention": False}, "5.51", "0.25"),
    "neither": ({"weighting": False, "attention": False}, "8.16", "0.22"),
    "discrete": ({"discrete": True}, "", "1.0"),
    "discrete, neither": ({"discrete": True, "weighting": False, "attention": False}, "", "1.0"),
    "published settings": (PUBLISHED, "4.89", "0.23"),
}
_MEASURES = (TUNED, FIXED_EMD, FIXED_F1)
_SHOWN = 3


def run(lab: Lab) -> Result:
    """Train and score the variants. L2 is in thousandths."""
    cases, rows = lab.cases(lab.data), []
    columns = {"truth": [truth_image(case) for case in cases[:_SHOWN]]}
    for name, (options, *published) in _VARIANTS.items():
        stem, plan = re.sub(r"\W+", "-", name), lab.plan(lab.data, **options)
        model = (lab.train(stem, plan) if options else lab.main_run()).model
        l2 = "" if "discrete" in options else f"{1000 * local_l2(lab, model):.0f}"
        measures = cells(evaluate_rasters(cases, model, lab.seed), _MEASURES)
        rows.append([name, *published, l2, *measures])
        columns[name.replace(" ", "\n")] = one_sample_each(cases[:_SHOWN], model)
    header = ["Variant", "L2 in the paper", "EMD in the paper", "L2", *_MEASURES]
    return Result(header, rows, gallery(columns))


def local_l2(lab: Lab, model: Model) -> float:
    """Return the mean squared error of divergence in the gaps of windows cut as for training."""
    rng, worlds = np.random.default_rng(lab.seed), Worlds(lab.data, lab.split, lab.seed)
    batch = Examples(worlds, model.generator.architecture, rng, lab.count).batch(rng, lab.count)
    inputs = zip(batch.known, batch.facts, strict=True)
    outputs = np.concatenate([Sampler(model.generator, *pair).draw(1, rng) for pair in inputs])
    errors = (outputs - batch.target)[:, :1] ** 2
    return float(np.average(errors, weights=batch.known[:, GAP_CHANNEL]))
