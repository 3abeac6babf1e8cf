"""Batches in the order of their steps, made here or in worker processes."""

import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from .ranks import Ranks
from .recipe import Batches
from .replay import Replay, packed

_MOST_WORKERS = 8
#: On a CPU, the network needs about this many cores to use up what one worker makes.
_CORES_FOR_A_WORKER = 8


@dataclass(frozen=True)
class Feed(Dataset):
    """One rank's batches. Each depends only on the seed, the rank and its step."""

    source: Batches
    windows: int
    seed: int
    ranks: Ranks
    replay: Replay | None = None

    def __getitem__(self, number: int) -> tuple[Any, int]:
        """Return a step's batch and a seed, or for a replay a lot in place of the batch."""
        rng = np.random.default_rng([self.seed, number, self.ranks.rank])
        if self.replay:
            own = number * self.ranks.count + self.ranks.rank
            return packed(self.source.batch(rng, self.replay.lot, own)), 0
        return self.source.batch(rng, self.windows, number), int(rng.integers(2**62))

    def run(self, steps: range, workers: int) -> Iterator[tuple[Any, int, float]]:
        """Start the workers; give each step's batch, a seed, and the seconds waited for them."""
        if not (replay := self.replay):
            return _timed(self._made(steps, workers))
        lots = self._made(range(replay.lots(steps[0]).start, replay.lots(steps[-1]).stop), workers)
        key = [self.seed, self.ranks.rank, replay.reuse]
        return _timed(replay.batches((lot for lot, _ in lots), steps, key))

    def _made(self, numbers: range, workers: int) -> Iterator[tuple[Any, int]]:
        loader = DataLoader(
            self,
            None,
            sampler=numbers,
            num_workers=workers,
            pin_memory=self.ranks.device.type == "cuda",
            worker_init_fn=_ignore_hang_ups,
        )
        return ((on_device(batch, self.ranks.device), seed) for batch, seed in loader)


def _ignore_hang_ups(_: int) -> None:
    """Keep a worker from printing a traceback if Ctrl+C comes while it hands a batch over."""
    usual, hang_ups = sys.excepthook, (ConnectionError, EOFError)
    sys.excepthook = lambda kind, *rest: None if issubclass(kind, hang_ups) else usual(kind, *rest)


def _timed(made: Iterator[tuple[Any, int]]) -> Iterator[tuple[Any, int, float]]:
    asked = time.monotonic()
    for batch, seed in made:
        yield batch, seed, time.monotonic() - asked
        asked = time.monotonic()


def on_device(batch: Any, device: torch.device) -> Any:
    """Return a named tuple of arrays as one of tensors on a device."""
    return batch._make(torch.as_tensor(array).to(device, non_blocking=True) for array in batch)


def default_workers(ranks: Ranks) -> int:
    """Return how many workers each rank should have: a GPU leaves the cores to them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = (cores or 1) // ranks.local
    spare = cores - 1 if ranks.device.type == "cuda" else cores // _CORES_FOR_A_WORKER
    return max(0, min(spare, _MOST_WORKERS))
