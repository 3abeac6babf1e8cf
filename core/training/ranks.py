"""The processes of a run: one, or those that ``torchrun`` started."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import torch
from torch import distributed

from ..errors import InputError, PlateToolsError, SetupError

T = TypeVar("T")


@dataclass(frozen=True)
class Ranks:
    """This process's place among ``count`` in all and ``local`` on its machine."""

    device: torch.device
    rank: int = 0
    count: int = 1
    local: int = 1

    def share_of(self, batch: int) -> int:
        """Return the windows of a batch that each rank takes."""
        if batch % self.count:
            raise InputError(
                f"A batch of {batch} cannot be shared equally by {self.count} processes. "
                f"Set --batch to a multiple of {self.count}."
            )
        return batch // self.count

    def on_first(self, task: Callable[[], T]) -> T:
        """Do a task on rank 0 alone; its result, or its refusal, becomes that of every rank."""
        if self.count == 1:
            return task()
        outcome: list[Any] = [None]
        try:
            outcome = [task() if self.rank == 0 else None]
        except (PlateToolsError, OSError) as error:
            outcome = [error]
        distributed.broadcast_object_list(outcome)
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        return outcome[0]

    def mean(self, values: torch.Tensor) -> torch.Tensor:
        """Return the mean of a tensor over the ranks."""
        values = values / self.count
        if self.count > 1:
            distributed.all_reduce(values)
        return values


@contextmanager
def join_ranks(device: torch.device) -> Iterator[Ranks]:
    """Meet the other processes that the environment names, if there are any."""
    count = int(os.environ.get("WORLD_SIZE", 1))
    if count == 1:
        yield Ranks(device)
        return
    if device.type == "cuda":
        device = _own_gpu(int(os.environ.get("LOCAL_RANK", 0)))
    distributed.init_process_group(distributed.get_default_backend_for_device(device))
    try:
        local = int(os.environ.get("LOCAL_WORLD_SIZE", 1))
        yield Ranks(device, distributed.get_rank(), count, local)
    finally:
        distributed.destroy_process_group()


def _own_gpu(index: int) -> torch.device:
    if index >= (gpus := torch.cuda.device_count()):
        raise SetupError(
            f"Process {index + 1} on this machine needs a GPU of its own, and there are {gpus}. "
            f"Start torchrun with --nproc-per-node {gpus}, or train with --device cpu."
        )
    torch.cuda.set_device(index)
    return torch.device("cuda", index)
