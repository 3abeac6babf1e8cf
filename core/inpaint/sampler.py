"""Drawing outputs from a generator. A denoising one removes noise in a few steps."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..progress import Progress, silent
from .raster import OUTPUT_CHANNELS, Image

#: The noise levels that a sample passes through. More steps sharpen lines without moving them.
_SIGMAS = np.geomspace(20, 1.2, 5)
#: Slightly less noise than in training gives fewer stray lines at little cost in variety.
_TEMPERATURE = 0.9

Denoiser = Callable[[Tensor, Tensor, Tensor, Tensor], tuple[Tensor, Tensor | None]]


def sample(
    generator: Any,
    known: Image,
    facts: Image,
    count: int,
    rng: np.random.Generator,
    progress: Progress = silent,
) -> tuple[Image, Image | None]:
    """Draw outputs for one input from a generator of any kind, with its forecast if it has one."""
    device = next(generator.parameters()).device
    with torch.inference_mode():
        inputs = (torch.from_numpy(array)[None].to(device) for array in (known, facts))
        outputs, forecast = generator.sample(*inputs, count, rng, progress)
    return outputs.float().cpu().numpy(), None if forecast is None else forecast.cpu().numpy()


def denoise(
    network: Denoiser,
    known: Tensor,
    facts: Tensor,
    count: int,
    rng: np.random.Generator,
    progress: Progress,
) -> tuple[Tensor, Tensor | None]:
    """Turn noise into outputs. The noise is NumPy's, so it is the same on every device.

    This integrates the probability flow with the second-order multistep rule of DPM-Solver++
    (Lu et al. 2022), for noise levels in geometric progression. Each sample sees the window turned
    or mirrored in its own way, so that the network's own leanings average out.
    """
    noise = rng.standard_normal((count, OUTPUT_CHANNELS, *known.shape[2:]), np.float32)
    noisy = torch.from_numpy(noise).to(known.device) * (_TEMPERATURE * _SIGMAS[0])
    known, facts = _turned(known.expand(count, -1, -1, -1)), facts.expand(count, -1)
    previous, forecast = None, None
    for step, sigma in enumerate(_SIGMAS.tolist()):
        progress(step / len(_SIGMAS))
        estimate, odds = network(known, facts, noisy, noisy.new_full((count,), sigma))
        if step == 0 and odds is not None:
            odds = functional.interpolate(odds.float(), scale_factor=2, mode="bilinear")
            forecast = _turned(odds.sigmoid(), back=True).mean(dim=0)
        estimate = estimate.float().clamp(-1, 1)
        heading = estimate if previous is None else 1.5 * estimate - 0.5 * previous
        noisy = torch.lerp(heading, noisy, _SIGMAS[1] / _SIGMAS[0])
        previous = estimate
    return _turned(estimate, back=True), forecast


def _turned(images: Tensor, back: bool = False) -> Tensor:
    """Apply the eight symmetries of the square in turn to a batch of images, or undo them."""
    return torch.stack(
        [
            image.mT.rot90(k, (1, 2)) if k % 8 > 3 else image.rot90(-k if back else k, (1, 2))
            for k, image in enumerate(images)
        ]
    )
