"""The paper's Figure 11: how the output varies with the noise."""

from itertools import pairwise

import numpy as np

from ...inpaint.raster import Image
from ..cases import Case
from ..evaluation import summarize
from ..measures import score, threshold_cells
from ..raster_scores import sample_squares
from .lab import Lab, Result, cells
from .pictures import gallery, truth_image

_SEEDS, _SHOWN = 8, 3


def run(lab: Lab) -> Result:
    """Compare samples with each other and with the truth, at the model's own threshold."""
    cases, model, rng = lab.cases(lab.data), lab.subject(), np.random.default_rng(lab.seed)
    samples = np.stack([sample_squares(case, model, _SEEDS, rng) for case in cases])
    measures = summarize(
        _measure(case, drawn, model.threshold) for case, drawn in zip(cases, samples, strict=True)
    )
    columns = {"truth": [truth_image(case) for case in cases[:_SHOWN]]}
    columns |= {f"sample {seed + 1}": list(samples[:_SHOWN, seed]) for seed in range(_SEEDS)}
    rows = [[name, *cells(measures, [name])] for name in measures]
    return Result(["Measure", "Mean"], rows, gallery(columns))


def _measure(case: Case, samples: Image, threshold: float) -> dict[str, float]:
    lines = [threshold_cells(sample, threshold) for sample in samples]
    apart = [score(*pair) for pair in pairwise(lines)]
    off = [score(case.truth, one) for one in lines]
    return {
        "F1 between two samples": float(np.mean([one.f1 for one in apart])),
        "F1 of a sample with the truth": float(np.mean([one.f1 for one in off])),
        "EMD between two samples": float(np.mean([one.emd for one in apart])),
        "EMD of a sample to the truth": float(np.mean([one.emd for one in off])),
        f"EMD of the best of {_SEEDS} to the truth": min(one.emd for one in off),
        "Standard deviation of a cell's divergence": float(samples.std(axis=0).mean()),
    }
