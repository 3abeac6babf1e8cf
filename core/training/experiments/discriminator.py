"""The paper's Figure 13: how real the discriminator finds several data sets, through training."""

import logging
from pathlib import Path

from tensorboard.backend.event_processing import event_accumulator  # type: ignore[import-untyped]

from ...errors import InputError
from ..paper_recipe import TOYS
from .lab import Lab, Result
from .pictures import chart

_SETS = ("validation", *TOYS, "generated")


def run(lab: Lab) -> Result:
    """Collect the scores that the main run recorded at each validation."""
    curves = _read_scores(lab.main_run().logs)
    figure, axes = chart("Step", "Mean score (higher is more real)")
    for name, curve in curves.items():
        axes.plot(list(curve), list(curve.values()), marker="o", label=name)
    figure.legend(loc="outside right upper")
    rows = [
        [str(step), *(f"{curve[step]:.2f}" for curve in curves.values())]
        for step in curves["validation"]
    ]
    return Result(["Step", *_SETS], rows, figure)


def _read_scores(logs: Path) -> dict[str, dict[int, float]]:
    logging.getLogger("tensorboard").setLevel(logging.WARNING)  # It reports the end of each file.
    tags = {name: f"validation/score_of_{name}" for name in _SETS}
    events = event_accumulator.EventAccumulator(str(logs)).Reload() if logs.is_dir() else None
    if events is None or not set(tags.values()) <= set(events.Tags()["scalars"]):
        raise InputError(
            f"{logs} holds no validation scores. Use data with a validation split, and delete "
            f"{logs.parent.with_suffix('')} so that it is trained again."
        )
    return {name: {x.step: x.value for x in events.Scalars(tag)} for name, tag in tags.items()}
