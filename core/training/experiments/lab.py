"""What the experiments share: their size, their trained models and their cases."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure

from ...errors import InputError, ModelFileError
from ...inpaint.model_file import Model, read_model
from ...tensor_file import read_header, write_whole
from ..cases import SIDE_KM, Case, cut_cases
from ..evaluation import Measures, markdown
from ..loop import train
from ..plan import Plan, Routine
from ..worlds import Worlds

#: How often the main runs are validated.
VALIDATIONS = 10
_DPI = 80


@dataclass(frozen=True)
class Result:
    """An experiment's table and figure."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    figure: Figure


@dataclass(frozen=True)
class Run:
    """A finished run: its model, its folder of curves, and the seconds of CPU time it took."""

    model: Model
    logs: Path
    seconds: float


@dataclass(frozen=True)
class Lab:
    """The settings of experiments, and the folder that keeps their runs and results.

    Attributes
    ----------
    data
        What stands for the paper's geodynamic data: prepared files or endless sources.
    model
        A model to study in place of the paper's recipe trained on ``data``.
    """

    folder: Path
    data: Sequence[str]
    device: torch.device
    steps: int
    batch: int
    size: int
    width: int
    count: int
    split: str
    seed: int = 0
    model: Path | None = None

    def carry_out(self, name: str) -> str:
        """Run an experiment, write ``NAME.md`` and ``NAME.png``, and return the table."""
        (self.folder / "runs").mkdir(parents=True, exist_ok=True)
        result = import_module(f".{name.replace('-', '_')}", __package__).run(self)
        table = markdown(result.header, result.rows)
        result.figure.savefig(self.folder / f"{name}.png", dpi=_DPI, metadata={"Software": None})
        (self.folder / f"{name}.md").write_text(f"{table}\n", encoding="utf-8")
        return table

    def cases(self, data: Sequence[str], side_km: float = SIDE_KM) -> list[Case]:
        """Cut the gaps to score on. They are the same for every model."""
        worlds = Worlds(data, self.split, self.seed).sample(self.count)
        return list(cut_cases(worlds, self.count, np.random.default_rng(self.seed), side_km))

    def subject(self) -> Model:
        """Return the model that was given, or else that of the main run."""
        return self._read(self.model) if self.model else self.main_run().model

    def main_run(self) -> Run:
        """Train the paper's whole recipe on the data."""
        return self.train("paper", self.plan(self.data), max(self.steps // VALIDATIONS, 1))

    def plan(self, data: Sequence[str], **options: Any) -> Plan:
        """Return the plan of the paper's recipe at this size."""
        options |= {"size": self.size, "width": self.width}
        return Plan(data, "paper", self.steps, self.batch, self.seed, options)

    def train(self, name: str, plan: Plan, validate_every: int = 0) -> Run:
        """Train a model, unless the folder holds the same run already."""
        path = self.folder / "runs" / f"{name}.safetensors"
        before, started = _training(path), _cpu_seconds()
        train(plan, path, self.device, Routine(validate_every=validate_every))
        seconds, model = _cpu_seconds() - started, self._read(path)
        run = model.training["run"]
        taken = plan.steps - (before["steps"] if before.get("run") == run else 0)
        record = path.with_name(f"{run}.seconds")
        if taken:  # The part of a resumed run that was done earlier is taken to be as fast.
            write_whole(record, json.dumps(seconds * plan.steps / taken).encode())
        if not record.exists():
            raise InputError(f"{record} is missing. Delete {path}, so that it is trained again.")
        return Run(model, path.with_name(f"{path.name}.logs") / run, json.loads(record.read_text()))

    def _read(self, path: Path) -> Model:
        model = read_model(path)
        model.generator.to(self.device)
        return model


def cells(measures: Measures, names: Sequence[str]) -> list[str]:
    """Return some measures for a table, each with its standard error."""
    return ["{:.3f} ± {:.3f}".format(*measures[name]) for name in names]


def _training(path: Path) -> dict[str, Any]:
    try:
        return read_header(path).get("training", {})
    except ModelFileError:
        return {}


def _cpu_seconds() -> float:
    """Return the CPU time of this process and of the workers that it has ended."""
    return sum(os.times()[:4])
