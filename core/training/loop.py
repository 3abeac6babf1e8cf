"""Training by any recipe, with checkpoints from which a killed run goes on."""

import logging
import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ..errors import InputError
from ..tensor_file import fingerprint
from .feed import Feed, default_workers
from .learner import Learner
from .monitor import open_monitor
from .output import Output, claim
from .plan import Plan, Routine
from .ranks import Ranks, join_ranks
from .recipe import Recipe, find_recipe
from .replay import Replay
from .validation import validate, validation_batches
from .worlds import ENDLESS, Worlds

_log = logging.getLogger(__name__)


def train(plan: Plan, path: Path, device: torch.device, routine: Routine | None = None) -> Recipe:
    """Train a model and write it to ``path``, at every checkpoint and at the end.

    A run that finds its checkpoint beside ``path`` goes on from there. Each step's randomness
    depends only on the seed and the step, so the result is that of an unbroken run. Under
    ``torchrun`` every rank calls this, and only the first reads or writes the run's files.

    Returns
    -------
    The recipe, with its trained networks. If the run was finished already, they are the file's.
    """
    with join_ranks(device) as ranks, ExitStack() as stack:
        inputs = [*_data_files(plan), *filter(None, [plan.start])]
        ranks.on_first(lambda: stack.enter_context(claim(path, inputs)))
        try:
            return _Run(plan, routine or Routine(), path, ranks).finish()
        except torch.OutOfMemoryError:
            raise InputError(
                "The GPU has too little free memory. Close other programs that use it, lower "
                "--batch, or raise any --reuse."
            ) from None


class _Run:
    def __init__(self, plan: Plan, routine: Routine, path: Path, ranks: Ranks) -> None:
        self._plan, self._routine, self._ranks = plan, routine, ranks
        self._windows = ranks.share_of(plan.batch)
        self._worlds = Worlds(plan.data, "train", plan.seed, plan.embellish, plan.reuse == 1)
        self._learner = Learner(self._recipe(plan.start), ranks, routine.precision)
        self._output = Output(path, _settings(plan), self._record())

    def finish(self) -> Recipe:
        done, state = self._ranks.on_first(self._output.restore)
        if done == self._plan.steps:
            self._say(f"{self._output.path} holds this run already. To repeat it, delete the file.")
            return self._recipe(self._output.path if self._ranks.rank == 0 else self._plan.start)
        feed = self._feed()
        if state:
            self._restore(state, feed)
        try:
            self._take_steps(feed, done)
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"Interrupted. {self._what_is_kept()}") from None
        self._say(f"Wrote {self._output.path}")
        return self._learner.recipe

    def _recipe(self, start: Path | None) -> Recipe:
        torch.manual_seed(self._plan.seed)
        recipe = find_recipe(self._plan.recipe)
        return recipe(recipe.Options(**self._plan.options), self._ranks.device, start)

    def _record(self) -> dict[str, Any]:
        earlier = self._learner.recipe.earlier
        started_from = {} if earlier is None else {"started_from": earlier}
        return _choices(self._plan) | {"data": self._worlds.describe()} | started_from

    def _feed(self) -> Feed:
        plan = self._plan
        rng = np.random.default_rng(plan.seed)
        source = self._learner.recipe.batches(self._worlds, rng, plan.steps * plan.batch)
        replay = Replay(self._windows, plan.reuse) if plan.reuse > 1 else None
        return Feed(source, self._windows, plan.seed, self._ranks, replay)

    def _restore(self, state: dict[str, Any], feed: Feed) -> None:
        if self._ranks.count > 1:
            # After its first step, DistributedDataParallel regroups the gradients, which changes
            # how their sums are rounded. This step is thrown away, but that grouping stays.
            batch, seed, _ = next(feed.run(range(1, 2), workers=0))
            self._learner.step(batch, seed, 0)
        self._learner.load_state_dict(state)

    def _take_steps(self, feed: Feed, done: int) -> None:
        workers = self._routine.workers
        workers = default_workers(self._ranks) if workers is None else workers
        self._say(self._introduction(done, workers))
        steps = range(done + 1, self._plan.steps + 1)
        batches = feed.run(steps, workers)  # Forking is safe before the reports start threads.
        with self._reporting(done) as report:
            for step, (batch, seed, waited) in zip(steps, batches, strict=True):
                losses = self._learner.step(batch, seed, step / self._plan.steps)
                self._check(step, losses)
                report(step, losses, waited)

    @contextmanager
    def _reporting(self, done: int) -> Iterator[Callable[[int, dict[str, float], float], None]]:
        """Give what to call after each step: on rank 0 it reports, validates and saves."""
        if self._ranks.rank:
            yield lambda *_: None
            return
        plan, routine, learner = self._plan, self._routine, self._learner
        names = plan.data if routine.validate_every else ()
        held_out = validation_batches(learner.recipe, names, self._ranks.device)

        def report(step: int, losses: dict[str, float], waited: float) -> None:
            saving = self._is_due(step, routine.checkpoint_every)
            monitor.trained(step, losses, waited, saving)
            if held_out and self._is_due(step, routine.validate_every):
                monitor.validated(step, validate(learner, held_out))
            if saving:
                monitor.flush()
                self._output.save(step, learner)

        with open_monitor(self._output.logs, done, plan.steps, plan.batch) as monitor:
            yield report

    def _is_due(self, step: int, interval: int) -> bool:
        return step % interval == 0 or step == self._plan.steps

    def _check(self, step: int, losses: dict[str, float]) -> None:
        faults = [f"the {name} is {x}" for name, x in losses.items() if not math.isfinite(x)]
        if self._is_due(step, self._routine.checkpoint_every) and not self._learner.is_finite():
            faults.append("the weights are not all finite")
        if faults:
            saved = self._output.saved
            kept = f"{self._output.path} and its checkpoint are those of step {saved}. "
            raise InputError(
                f"Training stopped at step {step}: {faults[0]}. {kept if saved else ''}"
                "Check the data, lower the learning rates, or try --precision float32."
            )

    def _what_is_kept(self) -> str:
        if not self._output.saved:
            return "There was no checkpoint yet."
        return f"Repeat the command to go on from step {self._output.saved}."

    def _introduction(self, done: int, workers: int) -> str:
        plan, ranks = self._plan, self._ranks
        return (
            f"{f'Resuming after step {done}' if done else 'Training'}: recipe {plan.recipe}, "
            f"{plan.steps} steps of {plan.batch} windows, device {ranks.device.type}, "
            f"{str(self._learner.dtype).removeprefix('torch.')}, ranks {ranks.count}, "
            f"workers {workers}"
        )

    def _say(self, message: str) -> None:
        if self._ranks.rank == 0:
            _log.info("%s", message)


def _choices(plan: Plan) -> dict[str, Any]:
    names = ("recipe", "steps", "batch", "seed", "embellish", *["reuse"] * (plan.reuse > 1))
    return {name: getattr(plan, name) for name in names} | {"options": plan.all_options()}


def _settings(plan: Plan) -> dict[str, Any]:
    """Return what identifies a run. Files count by their contents, so they may be moved."""
    choices = _choices(plan)
    data = [name if name in ENDLESS else fingerprint(Path(name)) for name in plan.data]
    start = plan.start and fingerprint(plan.start)
    return choices.pop("options") | choices | {"data": data, "start": start}


def _data_files(plan: Plan) -> list[Path]:
    files = [Path(name) for name in plan.data if name not in ENDLESS]
    if missing := [file for file in files if not file.is_file()]:
        raise InputError(
            f"The data {missing[0]} is neither a file nor one of {', '.join(ENDLESS)}. Name one of "
            "those, or a file made by 'plate-tools prepare'."
        )
    return files
