"""The loss of a denoising generator."""

import torch
from torch import Tensor
from torch.nn import functional

from ..inpaint.raster import GAP_CHANNEL, NEAR
from ..inpaint.sampler import Denoiser
from .examples import Batch

#: Mean and spread of the logarithm of the noise. Topology is decided above 3, detail below.
_LOG_SIGMA = (1.8, 0.95)
#: Known cells are copied, so that lines run on across the gap's edge, but they matter less.
_KNOWN_WEIGHT = 0.08
_FORECAST_WEIGHT = 0.25


def denoising_loss(generator: Denoiser, batch: Batch[Tensor], rng: torch.Generator) -> Tensor:
    """Return the error of recovering targets from noisy copies, and that of the forecast."""
    known, facts, target, drawn = batch
    quantiles = (torch.arange(len(target)) + torch.rand(len(target), generator=rng)) / len(target)
    normal = torch.special.ndtri(quantiles.clamp(0.002, 0.998))
    sigma = (_LOG_SIGMA[0] + _LOG_SIGMA[1] * normal).exp().to(target.device)
    noise = torch.randn(target.shape, generator=rng).to(target.device)
    estimate, odds = generator(known, facts, target + sigma[:, None, None, None] * noise, sigma)
    gap = known[:, GAP_CHANNEL]
    error = (estimate.float() - target) * gap.clamp(min=_KNOWN_WEIGHT**0.5)
    loss = (_squares_at_three_scales(error) * (1 + 1 / sigma.clamp(min=0.5))).mean()
    return loss if odds is None else loss + _FORECAST_WEIGHT * _surprise(odds, drawn, gap)


def _squares_at_three_scales(error: Tensor) -> Tensor:
    """Return the squared error of each image.

    The coarse scales reward a line that is nearly in the right place. Every term is quadratic,
    so the best estimate is still the conditional mean, which sampling relies on.
    """
    terms = [
        weight * functional.avg_pool2d(error, side).square().mean(dim=(1, 2, 3))
        for side, weight in ((1, 1), (4, 2), (8, 4))
    ]
    return torch.stack(terms).sum(dim=0)


def _surprise(odds: Tensor, drawn: Tensor, gap: Tensor) -> Tensor:
    """Return the cross-entropy of the forecast that a line in the gap is near each cell of it."""
    kernels = torch.from_numpy(NEAR).to(gap).expand(drawn.shape[1], 1, -1, -1)
    near = functional.conv2d(drawn * gap, kernels, padding="same", groups=len(kernels)) > 0.5
    truth, weight = (functional.avg_pool2d(image.float(), 2) for image in (near, gap))
    return functional.binary_cross_entropy_with_logits(odds.float(), truth, weight)
