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
from .device import enough_memory, in_batches, single_precision
from .raster import OUTPUT_CHANNELS, Image
from .steering import Aim, Steering, implied_chances, temperatures

#: A generator forecasts when it is told of this much noise and shown a blank guess.
BLIND = 20.0
#: The noise levels that a sample passes through. More steps sharpen lines without moving them.
_SIGMAS = np.geomspace(14, 1.2, 4)
SYMMETRIES = 8

Denoiser = Callable[[Tensor, Tensor, Tensor, Tensor], tuple[Tensor, Tensor | None]]


class Sampler:
    """A generator of any kind, and one input for it, as in ``raster``.

    If it is ``alone``, its forecaster is not asked.

    Attributes
    ----------
    forecast
        The chance that each kind is near each cell, or None if the generator cannot tell.
    """

    def __init__(self, generator: Any, known: Image, facts: Image, alone: bool = False) -> None:
        self._generator, self._inputs = generator, (known, facts)
        self.forecast: Image | None = None
        if isinstance(generator.architecture, Architecture) and generator.architecture.forecasts:
            self.forecast = self._run(partial(blind_chances, generator, alone=alone))

    def draw(
        self, count: int, rng: np.random.Generator, progress: Progress = silent, urge: float = 0.0
    ) -> Image:
        """Return some outputs. ``urge`` is as in ``Steering``."""
        aim = Aim(self.forecast, urge)
        return self._run(lambda *x: self._generator.sample(*x, count, rng, progress, aim))

    def _run(self, work: Callable[..., Tensor]) -> Image:
        device = next(self._generator.parameters()).device
        with torch.inference_mode(), single_precision(), enough_memory():
            inputs = (torch.from_numpy(array)[None].to(device) for array in self._inputs)
            return work(*inputs).float().cpu().numpy()


def denoise(
    network: Denoiser,
    known: Tensor,
    facts: Tensor,
    count: int,
    rng: np.random.Generator,
    progress: Progress,
    aim: Aim,
) -> Tensor:
    """Turn noise into outputs. The noise is NumPy's, so it is the same on every device.

    This integrates the probability flow with the second-order multistep rule of DPM-Solver++
    (Lu et al. 2022), for noise levels in geometric progression. Each sample sees the window turned
    or mirrored in its own way, so that the network's own leanings average out.
    """
    noise = rng.standard_normal((count, OUTPUT_CHANNELS, *known.shape[2:]), np.float32)
    noisy = torch.from_numpy(noise * temperatures(count) * _SIGMAS[0]).to(known)
    known, facts = _turned(known.expand(count, -1, -1, -1)), facts.expand(count, -1)

    def cleaned(step: int) -> Tensor:
        progress(step / len(_SIGMAS))
        sigma = noisy.new_full((count,), _SIGMAS[step])
        return in_batches(network, known, facts, noisy, sigma)[0].float().clamp(-1, 1)

    previous = estimate = cleaned(0)
    if aim.forecast is None:
        chances = implied_chances(_turned(estimate, back=True))
    else:
        chances = torch.from_numpy(aim.forecast).to(known)
    steer = Steering(_turned(chances.expand(count, -1, -1, -1)), known, aim.urge)
    for step in range(1, len(_SIGMAS)):
        noisy = torch.lerp(steer(1.5 * estimate - 0.5 * previous), noisy, _SIGMAS[1] / _SIGMAS[0])
        previous, estimate = estimate, cleaned(step)
    return _turned(estimate, back=True)


def blind_chances(generator: Any, known: Tensor, facts: Tensor, alone: bool = False) -> Tensor:
    """Return the forecast from a blank guess, as the mean over the symmetries.

    A forecaster takes over the mirrored half of them, unless the generator is ``alone``.
    """
    known, facts = _turned(known.expand(SYMMETRIES, -1, -1, -1)), facts.expand(SYMMETRIES, -1)
    own = SYMMETRIES // 2 if generator.forecaster and not alone else SYMMETRIES
    blank, sigma = 0 * known[:own, :OUTPUT_CHANNELS], known.new_full((own,), BLIND)
    _, odds = in_batches(generator, known[:own], facts[:own], blank, sigma)
    if own < SYMMETRIES:
        mirrored = in_batches(lambda *x: (generator.forecaster(*x),), known[own:], facts[own:])
        odds = torch.cat([odds, *mirrored])
    odds = functional.interpolate(odds.float(), scale_factor=2, mode="bilinear")
    return _turned(odds.sigmoid(), back=True).mean(dim=0)


def turn(images: Tensor, symmetry: int, back: bool = False) -> Tensor:
    """Apply one of the symmetries of the square to the last two axes, or undo it."""
    if symmetry % SYMMETRIES > 3:
        return images.mT.rot90(symmetry, (-2, -1))
    return images.rot90(-symmetry if back else symmetry, (-2, -1))


def _turned(images: Tensor, back: bool = False) -> Tensor:
    """Apply the symmetries in turn to a batch of images, or undo them."""
    return torch.stack([turn(image, k, back) for k, image in enumerate(images)])
