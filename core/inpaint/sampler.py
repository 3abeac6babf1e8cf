"""Drawing outputs from a generator. A denoising one removes noise in a few steps."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..progress import Progress, silent
from .architecture import Architecture
from .device import enough_memory, in_batches
from .raster import OUTPUT_CHANNELS, Image

#: A generator forecasts when it is told of this much noise and shown a blank guess.
BLIND = 20.0
#: The noise levels that a sample passes through. More steps sharpen lines without moving them.
_SIGMAS = np.geomspace(20, 1.2, 5)
#: In so few steps, lines that are unsure at first fade away, and all samples keep about as many.
#: So the crests of the early estimates are boosted, and by how much differs between samples and
#: kinds. These are the ranges of the gain and of the noise, relative to that in training.
_GAINS, _TEMPERATURES = (1.5, 9.0), (0.65, 1.0)
#: The share of the boost that each step but the last gets. Late boosts would widen lines.
_FADE = (1, 0.8, 0.3, 0.1)
#: A crest is what stands above a blur of this many cells.
_CREST = 3.0
#: Multiples of these fill a cube evenly, however many are taken.
_STRIDES = np.array([0.8192, 0.6710, 0.5497])
_SYMMETRIES = 8

Denoiser = Callable[[Tensor, Tensor, Tensor, Tensor], tuple[Tensor, Tensor | None]]


def sample(
    generator: Any,
    known: Image,
    facts: Image,
    count: int,
    rng: np.random.Generator,
    progress: Progress = silent,
) -> Image:
    """Draw outputs for one input from a generator of any kind."""
    return _run(generator, known, facts, lambda *x: generator.sample(*x, count, rng, progress))


def forecast(generator: Any, known: Image, facts: Image) -> Image | None:
    """Return the chance that each kind is near each cell, if the generator can tell."""
    if not (isinstance(generator.architecture, Architecture) and generator.architecture.forecasts):
        return None
    return _run(generator, known, facts, partial(blind_chances, generator))


def _run(generator: Any, known: Image, facts: Image, work: Callable[..., Tensor]) -> Image:
    device = next(generator.parameters()).device
    with torch.inference_mode(), enough_memory():
        inputs = (torch.from_numpy(array)[None].to(device) for array in (known, facts))
        return work(*inputs).float().cpu().numpy()


def denoise(
    network: Denoiser,
    known: Tensor,
    facts: Tensor,
    count: int,
    rng: np.random.Generator,
    progress: Progress,
) -> Tensor:
    """Turn noise into outputs. The noise is NumPy's, so it is the same on every device.

    This integrates the probability flow with the second-order multistep rule of DPM-Solver++
    (Lu et al. 2022), for noise levels in geometric progression. Each sample sees the window turned
    or mirrored in its own way, so that the network's own leanings average out.
    """
    noise = rng.standard_normal((count, OUTPUT_CHANNELS, *known.shape[2:]), np.float32)
    temperatures, gains = (torch.from_numpy(x).to(known) for x in _temperaments(count))
    noisy = torch.from_numpy(noise).to(known.device) * temperatures * _SIGMAS[0]
    known, facts = _turned(known.expand(count, -1, -1, -1)), facts.expand(count, -1)
    previous = None
    for step, sigma in enumerate(_SIGMAS.tolist()):
        progress(step / len(_SIGMAS))
        estimate, _ = in_batches(network, known, facts, noisy, noisy.new_full((count,), sigma))
        estimate = estimate.float().clamp(-1, 1)
        if step == len(_FADE):
            break
        heading = estimate if previous is None else 1.5 * estimate - 0.5 * previous
        heading = heading + _FADE[step] * _boost(heading, gains)
        noisy = torch.lerp(heading, noisy, _SIGMAS[1] / _SIGMAS[0])
        previous = estimate
    return _turned(estimate, back=True)


def blind_chances(network: Denoiser, known: Tensor, facts: Tensor) -> Tensor:
    """Return a network's forecast from a blank guess, as the mean over the symmetries."""
    known, facts = _turned(known.expand(_SYMMETRIES, -1, -1, -1)), facts.expand(_SYMMETRIES, -1)
    blank = torch.zeros_like(known[:, :OUTPUT_CHANNELS])
    _, odds = in_batches(network, known, facts, blank, blank.new_full((_SYMMETRIES,), BLIND))
    odds = functional.interpolate(odds.float(), scale_factor=2, mode="bilinear")
    return _turned(odds.sigmoid(), back=True).mean(dim=0)


def _temperaments(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each sample's temperature and its gain on each kind. The first is the middling one."""
    heat, ridge, trench = ((0.5 + np.outer(_STRIDES, np.arange(count))) % 1)[..., None, None]
    shares = np.stack([ridge, trench, np.full_like(heat, 0.3)], axis=1)
    gains = _GAINS[0] * (_GAINS[1] / _GAINS[0]) ** shares
    return _TEMPERATURES[0] + np.ptp(_TEMPERATURES) * heat[:, None], gains


def _boost(outputs: Tensor, gains: Tensor) -> Tensor:
    """Return what must be added to outputs to raise the crests of each kind by its gain."""
    places = torch.arange(outputs.shape[-1]).to(outputs)
    blur = (-(((places[:, None] - places) / _CREST) ** 2) / 2).softmax(dim=1)
    crests = outputs - blur @ outputs @ blur.T
    # A line's crest is about 0.4 of its height while its place is unsure.
    crests = torch.where(crests * outputs > 0, crests / 0.4, 0)
    return crests * (torch.where(outputs > 0, gains[:, [0, 2]], gains[:, [1, 2]]) - 1)


def _turned(images: Tensor, back: bool = False) -> Tensor:
    """Apply the eight symmetries of the square in turn to a batch of images, or undo them."""
    return torch.stack(
        [
            image.mT.rot90(k, (1, 2))
            if k % _SYMMETRIES > 3
            else image.rot90(-k if back else k, (1, 2))
            for k, image in enumerate(images)
        ]
    )
