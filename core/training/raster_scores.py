"""Scoring a generator's raw output, without tracing lines, as Gillooly et al. (2019) do."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import ndimage

from ..inpaint.model_file import Model
from ..inpaint.raster import Image
from ..inpaint.sampler import Sampler
from ..inpaint.setting import Setting
from ..inpaint.window import cell_centres
from ..sphere import Array
from .cases import Case, random_scatter
from .evaluation import Measures, summarize
from .measures import CELLS, emd, score, threshold_cells

TUNED, FIXED_EMD, FIXED_F1 = "EMD, paper's protocol", "EMD, fixed threshold", "F1, fixed threshold"
TUNED_APART = "EMD, threshold tuned for each kind"
SCATTER_EMD, SCATTER_F1 = "EMD, random scatter", "F1, random scatter"
#: The thresholds that tuning chooses from.
_THRESHOLDS = np.geomspace(0.002, 0.98, 64)


def sample_squares(
    case: Case, model: Model, count: int, rng: np.random.Generator, continents: bool = False
) -> Image:
    """Draw divergence for a case, and return it on the cells of the case's square."""
    gap, land = case.gap(), case.continents if continents else None
    scene = Setting(case.world, gap, [gap], model.generator.architecture, land).as_drawn()
    outputs = Sampler(model.generator, scene.image, scene.facts).draw(count, rng)
    places = scene.window.project(case.square.unproject(cell_centres(CELLS))) - 0.5
    rows_and_columns = np.moveaxis(places[..., ::-1], -1, 0)
    return np.stack([ndimage.map_coordinates(x[0], rows_and_columns, order=1) for x in outputs])


def evaluate_rasters(
    cases: Iterable[Case], model: Model, seed: int, continents: bool = False
) -> Measures:
    """Score one sample for each case with a tuned and a fixed threshold, beside random scatter."""
    # The scatter has its own stream, so that it is the same beside every model.
    noise, chance = np.random.default_rng(seed).spawn(2)
    return summarize(
        _measure(case, sample_squares(case, model, 1, noise, continents)[0], model, chance)
        for case in cases
    )


def tuned_emds(truth: Sequence[Array], divergence: Image) -> tuple[float, float]:
    """Return the EMD at the threshold that suits the truth best, and with one for each kind.

    The first is the paper's protocol. Tuning hands the proposal the true number of cells, more or
    less: in all, or of each kind.
    """
    emds = np.array([list(map(emd, truth, threshold_cells(divergence, x))) for x in _THRESHOLDS])
    return float(emds.mean(axis=1).min()), float(emds.min(axis=0).mean())


def _measure(
    case: Case, divergence: Image, model: Model, rng: np.random.Generator
) -> dict[str, float]:
    fixed = score(case.truth, threshold_cells(divergence, model.threshold))
    scatter = score(case.truth, random_scatter(case, rng))
    together, apart = tuned_emds(case.truth, divergence)
    return {
        TUNED: together,
        TUNED_APART: apart,
        FIXED_EMD: fixed.emd,
        FIXED_F1: fixed.f1,
        SCATTER_EMD: scatter.emd,
        SCATTER_F1: scatter.f1,
    }
