"""Tiny runs, a recipe whose right answer is known, and processes to run them in."""

import multiprocessing
import os
import signal
import socket
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from plate_tools.core.tensor_file import Format
from plate_tools.core.training.loop import train
from plate_tools.core.training.plan import Plan
from plate_tools.core.training.recipe import RECIPES, Part, Recipe, Review, Scheduled, option

CPU = torch.device("cpu")
TINY = {
    "denoising": {"size": 32, "widths": (32,)},
    "paper": {"size": 32, "width": 4},
    "plausibility": {},
}
MEAN_FILE = Format("running-mean", 1, "")


def tiny(recipe="denoising", **changes):
    settings = {"data": ["voronoi"], "steps": 6, "batch": 2, "options": TINY.get(recipe, {})}
    return Plan(recipe=recipe, **settings | changes)


class Numbers(NamedTuple):
    values: np.ndarray


class MeanRecipe(Recipe):
    """Each step moves one weight half of the way to the mean of a batch of random numbers."""

    @dataclass(frozen=True)
    class Options:
        rate: float = option(0.25, "learning rate")
        spoilt: int = option(0, "the step whose batch is not finite")

    steps, batch = 6, 2

    def __init__(self, options, device, start):
        self.network = torch.nn.Embedding(1, 1, _weight=torch.zeros(1, 1)).to(device)
        descent = torch.optim.SGD(self.network.parameters(), options.rate)
        self.parts = [Part(self.network, Scheduled(descent), self._loss)]
        self._source = NumberSource(options.spoilt)

    def _loss(self, batch, rng):
        return {"loss": (self.network.weight - batch.values).square().mean()}

    def batches(self, worlds, rng, windows):
        return self._source

    def review(self, batch, rng):
        return Review({"first number": float(batch.values[0])})

    def write(self, path, training):
        weight = self.network.weight.detach().cpu().numpy()
        MEAN_FILE.write(path, {"weight": weight}, {"training": training})


@dataclass
class NumberSource:
    spoilt: int

    def batch(self, rng, count, step):
        values = rng.random(count, np.float32) / 10
        return Numbers(values * np.nan if 0 < step == self.spoilt else values)


MEAN = {"mean": (__name__, "MeanRecipe")}


def expected_mean(steps, ranks=1, batch=2):
    weight = 0
    for step in range(1, steps + 1):
        rngs = (np.random.default_rng([0, step, rank]) for rank in range(ranks))
        weight = (
            weight + np.mean([rng.random(batch // ranks, np.float32) / 10 for rng in rngs])
        ) / 2
    return weight


def weights(recipe):
    return [part.network.state_dict() for part in recipe.parts]


def assert_identical(first, second):
    torch.testing.assert_close(first, second, rtol=0, atol=0)


def curves(model):
    """Return what TensorBoard shows for the one run that wrote a model."""
    (folder,) = model.with_name(model.name + ".logs").iterdir()
    return EventAccumulator(str(folder), {"images": 0, "scalars": 0}).Reload()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def in_processes(plan, routine, path, ranks=1, killed_at=None):
    """Train in new processes; return each one's weights, or None if the run was killed.

    The first rank kills itself as it finishes writing its ``killed_at``-th file. The others are
    given an output in a folder that does not exist, as on another machine.
    """
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["torch._dynamo", "torch.utils.tensorboard", train.__module__])
    port = free_port()
    results = [path.parent / f"weights-of-rank-{rank}" for rank in range(ranks)]
    paths = [path] + [path.parent / "elsewhere" / path.name] * (ranks - 1)
    processes = [
        context.Process(target=_rank, args=(plan, routine, *own, rank, ranks, port, killed_at))
        for rank, own in enumerate(zip(paths, results, strict=True))
    ]
    for process in processes:
        process.start()
    for process in processes:
        process.join(120)
        process.kill()
    if killed_at:
        assert processes[0].exitcode == -signal.SIGKILL
        return None
    assert [process.exitcode for process in processes] == [0] * ranks
    return [torch.load(result) for result in results]


def _rank(plan, routine, path, result, rank, ranks, port, killed_at):
    os.environ.update(MASTER_ADDR="127.0.0.1", MASTER_PORT=str(port), **loopback())
    os.environ.update(RANK=str(rank), WORLD_SIZE=str(ranks))
    RECIPES.update(MEAN)
    torch.set_num_threads(1)
    writes = count(1)
    os.fsync = lambda _: next(writes) == killed_at and os.kill(os.getpid(), signal.SIGKILL)
    torch.save(weights(train(plan, path, CPU, routine)), result)


def loopback():
    """Return the environment that keeps the ranks' own connections on this machine."""
    names = [name for _, name in socket.if_nameindex() if name.startswith("lo")]
    return {"GLOO_SOCKET_IFNAME": names[0]}
