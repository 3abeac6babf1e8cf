"""Which floating-point type a device computes in fastest."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch.overrides import TorchFunctionMode


def choose_precision(name: str, device: torch.device) -> torch.dtype:
    """Return the named type, or for ``auto`` the fastest that the device has in hardware."""
    if name != "auto":
        return getattr(torch, name)
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if native else torch.float16
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def without_emulation(device: torch.device) -> AbstractContextManager:
    """Return a context in which casts to bfloat16 give float32, if the device only emulates it."""
    is_native = choose_precision("auto", device) == torch.bfloat16
    return nullcontext() if is_native else _SinglePrecision()


class _SinglePrecision(TorchFunctionMode):
    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if func is torch.Tensor.bfloat16:
            return args[0].to(torch.float32, copy=True)
        return func(*args, **(kwargs or {}))
