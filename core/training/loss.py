"""The denoising loss."""

import torch
from torch import Tensor
from torch.nn import functional

from ..inpaint.network import Generator

#: Mean and spread of the logarithm of the noise. Topology is decided above 3, detail below.
_LOG_SIGMA = (1.65, 0.95)
#: Known cells are copied, so that lines run on across the gap's edge, but they matter less.
_KNOWN_WEIGHT = 0.08


def denoising_loss(
    generator: Generator, known: Tensor, facts: Tensor, target: Tensor, rng: torch.Generator
) -> Tensor:
    """Return the squared error of recovering targets from noisy copies, at three scales.

    The coarse scales reward a line that is nearly in the right place. Every term is quadratic,
    so the best estimate is still the conditional mean, which sampling relies on.
    """
    quantiles = (torch.arange(len(target)) + torch.rand(len(target), generator=rng)) / len(target)
    normal = torch.special.ndtri(quantiles.clamp(0.002, 0.998))
    sigma = (_LOG_SIGMA[0] + _LOG_SIGMA[1] * normal).exp().to(target.device)
    noise = torch.randn(target.shape, generator=rng).to(target.device)
    estimate = generator(known, facts, target + sigma[:, None, None, None] * noise, sigma)
    error = (estimate.float() - target) * known[:, 4:5].clamp(min=_KNOWN_WEIGHT**0.5)
    loss = sum(
        weight * functional.avg_pool2d(error, side).square().mean(dim=(1, 2, 3))
        for side, weight in ((1, 1), (4, 2), (8, 4))
    )
    return (loss * (1 + 1 / sigma.clamp(min=0.5))).mean()
