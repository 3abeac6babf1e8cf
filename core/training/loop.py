"""Training a generator, with checkpoints from which a killed run goes on."""

import logging
import time
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ..errors import InputError
from ..inpaint.architecture import Architecture
from ..inpaint.model_file import Model, write_model
from ..inpaint.network import Generator
from .examples import Examples
from .loss import denoising_loss
from .optimizer import Optimizer
from .snapshots import Snapshot

_log = logging.getLogger(__name__)
#: Lines are rendered with a peak of 1; this keeps most of those that a sample draws faintly.
THRESHOLD = 0.35
_MOST_GAPS = 3000


@dataclass(frozen=True)
class Plan:
    """All that decides a run, apart from its data."""

    steps: int
    batch: int = 32
    seed: int = 0
    architecture: Architecture = field(default_factory=Architecture)


def train(
    snapshots: Sequence[Snapshot],
    plan: Plan,
    output: Path,
    device: torch.device,
    checkpoint_every: int = 250,
) -> Model:
    """Train a generator and write it to ``output``, at every checkpoint and at the end.

    A run that finds its checkpoint beside ``output`` goes on from there. Each step's randomness
    depends only on the seed and the step, so the result is that of an unbroken run.
    """
    torch.manual_seed(plan.seed)
    generator = Generator(plan.architecture).to(device)
    generator.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimizer = Optimizer(generator)
    checkpoint = _Checkpoint(output, plan, _describe(snapshots), generator, optimizer)
    examples = Examples(
        [snapshot.boundaries for snapshot in snapshots],
        plan.architecture,
        np.random.default_rng(plan.seed),
        min(plan.steps * plan.batch, _MOST_GAPS),
    )
    losses, started = [], time.monotonic()
    for step in range(checkpoint.restore() + 1, plan.steps + 1):
        losses.append(_backward(generator, examples, plan, step, device))
        optimizer.step(step / plan.steps)
        if step % checkpoint_every == 0 or step == plan.steps:
            checkpoint.save(step)
            rate = len(losses) * plan.batch / (time.monotonic() - started)
            _log.info(
                "step %d/%d: loss %.5f, %.0f windows/s", step, plan.steps, np.mean(losses), rate
            )
            losses, started = [], time.monotonic()
    checkpoint.path.unlink()
    return checkpoint.model(plan.steps)


def _backward(
    generator: Generator, examples: Examples, plan: Plan, step: int, device: torch.device
) -> float:
    rng = np.random.default_rng([plan.seed, step])
    known, facts, target = (torch.from_numpy(a).to(device) for a in examples.batch(rng, plan.batch))
    noise = torch.Generator().manual_seed(int(rng.integers(2**62)))
    with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
        loss = denoising_loss(generator, known, facts, target, noise)
    loss.backward()
    return loss.item()


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def _describe(snapshots: Sequence[Snapshot]) -> list[dict[str, Any]]:
    sources = dict.fromkeys(snapshot.source for snapshot in snapshots)
    return [
        {"source": source, "ages_ma": [s.age for s in snapshots if s.source == source]}
        for source in sources
    ]


@dataclass(frozen=True)
class _Checkpoint:
    output: Path
    plan: Plan
    data: list[dict[str, Any]]
    generator: Generator
    optimizer: Optimizer

    @property
    def path(self) -> Path:
        return self.output.with_name(self.output.name + ".checkpoint")

    def model(self, step: int) -> Model:
        training = {
            "data": self.data,
            "steps": step,
            "batch": self.plan.batch,
            "seed": self.plan.seed,
        }
        return Model(self.generator, THRESHOLD, training)

    def save(self, step: int) -> None:
        state = {
            "run": (asdict(self.plan), self.data),
            "step": step,
            "generator": self.generator.state_dict(),
            "optimizer": self.optimizer.state_dict(),
        }
        write_model(self.output, self.model(step))
        partial = self.path.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(self.path)

    def restore(self) -> int:
        """Load the checkpoint if there is one, and return the number of steps done."""
        if not self.path.exists():
            return 0
        if not zipfile.is_zipfile(self.path):
            raise InputError(f"{self.path} is damaged. Delete it to start the run again.")
        state = torch.load(self.path, map_location="cpu", weights_only=True)
        if state["run"] != (asdict(self.plan), self.data):
            raise InputError(
                f"{self.path} is from a run with other settings or data. Repeat that run's "
                "command to finish it, delete the file, or choose another output."
            )
        self.generator.load_state_dict(state["generator"])
        self.optimizer.load_state_dict(state["optimizer"])
        return state["step"]
