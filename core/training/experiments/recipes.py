"""The paper's recipe against the denoising one, on the same data and in the same CPU time."""

from dataclasses import replace

from ...inpaint.architecture import HEAD
from ...inpaint.results import Settings
from ..evaluation import evaluate, propose_with
from ..plan import Plan
from ..raster_scores import TUNED, evaluate_rasters
from .lab import VALIDATIONS, Lab, Result, Run, cells
from .pictures import gallery, one_sample_each, truth_image

_MEASURES = (
    "F1, recommended",
    "F1, one alternative",
    "F1, straight links",
    "EMD, recommended",
    "EMD, best alternative",
    "EMD, between alternatives",
    "EMD, straight links",
    TUNED,
)
_SHOWN = 3


def run(lab: Lab) -> Result:
    """Train both, and score them through the whole algorithm."""
    cases, paper = lab.cases(lab.data), lab.main_run()
    runs = {"paper": paper, "denoising": _denoising(lab, paper.seconds)}
    table = [["CPU seconds", "Steps", "Parameters", *_MEASURES]]
    columns = {"truth": [truth_image(case) for case in cases[:_SHOWN]]}
    for name, one in runs.items():
        propose = propose_with(one.model, Settings(seed=lab.seed))
        measures = evaluate((case, propose(case)) for case in cases)
        measures |= evaluate_rasters(cases, one.model, lab.seed)
        table.append([*_effort(one), *cells(measures, _MEASURES)])
        columns[name] = one_sample_each(cases[:_SHOWN], one.model)
    return Result(["", *runs], list(zip(*table, strict=True)), gallery(columns))


def _denoising(lab: Lab, seconds: float) -> Run:
    """Train for as many steps as a short trial says will fit in some CPU time."""
    widths = tuple(HEAD * -(-factor * lab.width // HEAD) for factor in (2, 4, 6))
    steps = max(lab.steps // VALIDATIONS, 1)
    options = {"size": lab.size, "widths": widths}
    plan = Plan(lab.data, "denoising", steps, lab.batch, lab.seed, options)
    trial = lab.train("denoising-trial", plan, steps)
    steps = max(round(steps * seconds / trial.seconds), 1)
    return lab.train("denoising", replace(plan, steps=steps), max(steps // VALIDATIONS, 1))


def _effort(one: Run) -> list[str]:
    parameters = sum(weight.numel() for weight in one.model.generator.parameters())
    return [f"{one.seconds:.0f}", str(one.model.training["steps"]), f"{parameters / 1e6:.2f} M"]
