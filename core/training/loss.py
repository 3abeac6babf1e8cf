"""The loss of a denoising generator."""

import torch
from torch import Tensor
from torch.nn import functional

from ..inpaint.raster import GAP_CHANNEL, NEAR
from ..inpaint.sampler import BLIND, Denoiser
from .examples import Batch

#: Mean and spread of the logarithm of the noise. Topology is decided above 3, detail below.
_LOG_SIGMA = (1.7, 0.9)
#: Known cells are copied, so that lines run on across the gap's edge, but they matter less.
_KNOWN_WEIGHT = 0.08
#: The weights of the forecast in blind windows and in the rest.
_FORECAST_WEIGHTS = (0.6, 0.15)


def denoising_loss(generator: Denoiser, batch: Batch[Tensor], rng: torch.Generator) -> Tensor:
    """Return the error of recovering targets from noisy copies, and that of the forecast.

    Every second window is blind: its copy is blank, as when forecasting.
    """
    known, facts, target, drawn = batch
    count, gap = len(target), known[:, GAP_CHANNEL]
    blind = (torch.arange(count) + torch.randint(2, (), generator=rng)).to(gap.device) % 2 == 1
    sigma = _noise_levels(count, rng).to(gap).masked_fill(blind, BLIND)
    noise = torch.randn(target.shape, generator=rng).to(gap)
    noisy = (target + sigma[:, None, None, None] * noise) * ~blind[:, None, None, None]
    estimate, odds = generator(known, facts, noisy, sigma)
    error = (estimate.float() - target) * gap.clamp(min=_KNOWN_WEIGHT**0.5)
    losses = _squares_at_three_scales(error) * (1 + 1 / sigma.clamp(min=0.5))
    if odds is not None:
        losses = losses + _surprise(odds, drawn, gap) * torch.where(blind, *_FORECAST_WEIGHTS)
    return losses.mean()


def _noise_levels(count: int, rng: torch.Generator) -> Tensor:
    """Draw levels that are spread evenly over their distribution, also if every second is taken."""
    pairs = (count + 1) // 2
    shares = (torch.arange(count) // 2 + torch.rand(count, generator=rng)) / pairs
    return (_LOG_SIGMA[0] + _LOG_SIGMA[1] * torch.special.ndtri(shares.clamp(0.002, 0.998))).exp()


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
    """Return the cross-entropy of each forecast that a line in the gap is near each cell of it."""
    kernels = torch.from_numpy(NEAR).to(gap).expand(drawn.shape[1], 1, -1, -1)
    near = functional.conv2d(drawn * gap, kernels, padding="same", groups=len(kernels)) > 0.5
    truth, weight = (functional.avg_pool2d(image.float(), 2) for image in (near, gap))
    cells = functional.binary_cross_entropy_with_logits(odds.float(), truth, reduction="none")
    return (cells * weight).mean(dim=(1, 2, 3))
