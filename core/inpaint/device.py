"""Choosing where the generator runs."""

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
