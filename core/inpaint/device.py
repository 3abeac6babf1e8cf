"""Choosing where the generator runs, how exactly, and making do with the memory there."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch

from ..errors import SetupError


def choose_device(name: str = "auto") -> torch.device:
    """Return the device for ``cpu``, ``cuda`` or ``auto``, which is CUDA when there is one."""
    if name != "cpu" and torch.cuda.is_available():
        return torch.device("cuda")
    if name == "cuda":
        cause = "finds no NVIDIA GPU and driver" if torch.version.cuda else "is built without CUDA"
        raise SetupError(
            f"CUDA was asked for, but torch {torch.__version__} {cause}. Set the device to "
            "automatic or CPU, or use a CUDA build of torch on a machine with an NVIDIA GPU "
            "(in a checkout: PLATE_TOOLS_TORCH=cuda ./run demo)."
        )
    return torch.device("cpu")


def in_batches(network: Callable[..., tuple[Any, ...]], *inputs: torch.Tensor) -> tuple[Any, ...]:
    """Call a network on a batch, or on halves of it, and so on, while a GPU's memory is short."""
    try:
        return network(*inputs)
    except torch.OutOfMemoryError:
        if len(inputs[0]) == 1:
            raise
    # Only here, past the handler, have the failed call's tensors been freed.
    halves = [
        in_batches(network, *half) for half in zip(*(x.chunk(2) for x in inputs), strict=True)
    ]
    return tuple(None if a is None else torch.cat([a, b]) for a, b in zip(*halves, strict=True))


@contextmanager
def single_precision() -> Iterator[None]:
    """Keep a GPU from rounding convolutions to TF32, which would give other lines than a CPU."""
    convolutions = torch.backends.cudnn.conv  # type: ignore[attr-defined]
    before, convolutions.fp32_precision = convolutions.fp32_precision, "ieee"
    try:
        yield
    finally:
        convolutions.fp32_precision = before


@contextmanager
def enough_memory() -> Iterator[None]:
    """Give the remedy if a GPU has too little free memory for the block."""
    try:
        yield
    except torch.OutOfMemoryError:
        raise SetupError(
            "The GPU has too little free memory for this model. Close other programs that use it, "
            "or set the device to CPU."
        ) from None
