"""The losses of a denoising generator."""

import torch
from torch import Tensor
from torch.nn import functional

from ..inpaint.network import Forecaster
from ..inpaint.raster import GAP_CHANNEL, NEAR
from ..inpaint.sampler import BLIND, Denoiser
from .examples import Batch

#: Mean and spread of the logarithm of the noise. Topology is decided above 3, detail below.
_LOG_SIGMA = (1.7, 0.9)
#: Known cells are copied, so that lines run on across the gap's edge, but they matter less.
_KNOWN_WEIGHT = 0.08
#: The weights of the forecast in blind windows and in the rest.
_FORECAST_WEIGHTS = (0.6, 0.15)


def denoising_loss(
    generator: Denoiser, batch: Batch[Tensor], rng: torch.Generator, blind_share: float
) -> Tensor:
    """Return the error of recovering targets from noisy copies, and that of the forecast.

    A share of the windows is blind: their copies are blank, as when forecasting.
    """
    known, facts, target, drawn = batch
    count, gap = len(target), known[:, GAP_CHANNEL]
    # Noise levels are spread evenly over their distribution, after the blind windows.
    places = ((torch.arange(count) + torch.rand(count, generator=rng)) / count).to(gap)
    shares = ((places - blind_share) / (1 - blind_share)).clamp(0.002, 0.998)
    blind = places < blind_share
    sigma = (_LOG_SIGMA[0] + _LOG_SIGMA[1] * torch.special.ndtri(shares)).exp()
    sigma = sigma.masked_fill(blind, BLIND)
    # A GPU would wait long for this much noise from the CPU. Every step seeds its generator.
    noise = torch.randn_like(target)
    noisy = (target + sigma[:, None, None, None] * noise) * ~blind[:, None, None, None]
    estimate, odds = generator(known, facts, noisy, sigma)
    error = (estimate.float() - target) * gap.clamp(min=_KNOWN_WEIGHT**0.5)
    losses = _squares_at_three_scales(error) * (1 + 1 / sigma.clamp(min=0.5))
    if odds is not None:
        losses = losses + _surprise(odds, drawn, gap) * torch.where(blind, *_FORECAST_WEIGHTS)
    return losses.mean()


def forecasting_loss(forecaster: Forecaster, batch: Batch[Tensor]) -> Tensor:
    """Return the error of a forecaster, weighted as that of a blind window is."""
    odds, gap = forecaster(batch.known, batch.facts), batch.known[:, GAP_CHANNEL]
    return _FORECAST_WEIGHTS[0] * _surprise(odds, batch.drawn, gap).mean()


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
