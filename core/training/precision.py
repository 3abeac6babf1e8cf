"""Which floating-point type a device computes in fastest."""

import torch


def choose_precision(name: str, device: torch.device) -> torch.dtype:
    """Return the named type, or for ``auto`` the fastest that the device has in hardware."""
    if name != "auto":
        return getattr(torch, name)
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if native else torch.float16
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
