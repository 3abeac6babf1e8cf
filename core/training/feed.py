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

    def __getitem__(self, step: int) -> tuple[Any, int]:
        rng = np.random.default_rng([self.seed, step, self.ranks.rank])
        return self.source.batch(rng, self.windows, step), int(rng.integers(2**62))

    def run(self, steps: range, workers: int) -> Iterator[tuple[Any, int, float]]:
        """Start the workers; give each step's batch, a seed, and the seconds waited for them."""
        loader = DataLoader(
            self,
            None,
            sampler=steps,
            num_workers=workers,
            pin_memory=self.ranks.device.type == "cuda",
            worker_init_fn=_ignore_hang_ups,
        )
        return self._timed(iter(loader))

    def _timed(self, made: Iterator[Any]) -> Iterator[tuple[Any, int, float]]:
        asked = time.monotonic()
        for batch, seed in made:
            yield on_device(batch, self.ranks.device), seed, time.monotonic() - asked
            asked = time.monotonic()


def _ignore_hang_ups(_: int) -> None:
    """Keep a worker from printing a traceback if Ctrl+C comes while it hands a batch over."""
    usual, hang_ups = sys.excepthook, (ConnectionError, EOFError)
    sys.excepthook = lambda kind, *rest: None if issubclass(kind, hang_ups) else usual(kind, *rest)


def on_device(batch: Any, device: torch.device) -> Any:
    """Return a named tuple of arrays as one of tensors on a device."""
    return batch._make(torch.as_tensor(array).to(device, non_blocking=True) for array in batch)


def default_workers(ranks: Ranks) -> int:
    """Return how many workers each rank should have: a GPU leaves the cores to them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = (cores or 1) // ranks.local
    spare = cores - 1 if ranks.device.type == "cuda" else cores // _CORES_FOR_A_WORKER
    return max(0, min(spare, _MOST_WORKERS))
