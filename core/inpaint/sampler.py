"""Drawing outputs from a generator. A denoising one removes noise in a few steps."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..progress import Progress, silent
from .architecture import Architecture
from .device import enough_memory, in_batches, single_precision
from .raster import OUTPUT_CHANNELS, Image
from .steering import Steering, implied_chances, temperatures

#: A generator with no reader forecasts when it is told of this much noise and shown a blank guess.
BLIND = 20.0
#: The noise levels that a sample passes through. More steps sharpen lines without moving them.
_SIGMAS = np.geomspace(14, 1.2, 4)
SYMMETRIES = 8

T = TypeVar("T")
Denoiser = Callable[..., tuple[Tensor, Tensor | None]]


class Survey(NamedTuple):
    """The forecast for an input, and any reader's context for each of its symmetries."""

    chances: Tensor
    context: Tensor | None


class Sampler:
    """A generator of any kind, and one input for it, as in ``raster``.

    Attributes
    ----------
    forecast
        The chance that each kind is near each cell, or None if the generator cannot tell.
    """

    def __init__(self, generator: Any, known: Image, facts: Image) -> None:
        self._generator, self._inputs = generator, (known, facts)
        self._survey: Survey | None = None
        self.forecast: Image | None = None
        if isinstance(generator.architecture, Architecture) and generator.architecture.forecasts:
            self._survey = self._run(partial(survey_with, generator))
            self.forecast = self._survey.chances.cpu().numpy()

    def draw(
        self, count: int, rng: np.random.Generator, progress: Progress = silent, urge: float = 0.0
    ) -> Image:
        """Return some outputs. ``urge`` is as in ``Steering``."""
        rest = count, rng, progress, self._survey, urge
        return self._run(lambda *x: self._generator.sample(*x, *rest)).float().cpu().numpy()

    def _run(self, work: Callable[..., T]) -> T:
        device = next(self._generator.parameters()).device
        with torch.inference_mode(), single_precision(), enough_memory():
            return work(*(torch.from_numpy(array)[None].to(device) for array in self._inputs))


def denoise(
    network: Denoiser,
    known: Tensor,
    facts: Tensor,
    count: int,
    rng: np.random.Generator,
    progress: Progress,
    survey: Survey | None,
    urge: float,
) -> Tensor:
    """Turn noise into outputs. The noise is NumPy's, so it is the same on every device.

    This integrates the probability flow with the second-order multistep rule of DPM-Solver++
    (Lu et al. 2022), for noise levels in geometric progression. Each sample sees the window turned
    or mirrored in its own way, so that the network's own leanings average out.
    """
    noise = rng.standard_normal((count, OUTPUT_CHANNELS, *known.shape[2:]), np.float32)
    noisy = torch.from_numpy(noise * temperatures(count) * _SIGMAS[0]).to(known)
    known, facts = _turned(known.expand(count, -1, -1, -1)), facts.expand(count, -1)
    chances, context = survey or (None, None)
    read = [] if context is None else [context[np.arange(count) % SYMMETRIES]]

    def cleaned(step: int) -> Tensor:
        progress(step / len(_SIGMAS))
        sigma = noisy.new_full((count,), _SIGMAS[step])
        return in_batches(network, known, facts, noisy, sigma, *read)[0].float().clamp(-1, 1)

    previous = estimate = cleaned(0)
    if chances is None:
        chances = implied_chances(_turned(estimate, back=True))
    steer = Steering(_turned(chances.expand(count, -1, -1, -1)), known, urge)
    for step in range(1, len(_SIGMAS)):
        noisy = torch.lerp(steer(1.5 * estimate - 0.5 * previous), noisy, _SIGMAS[1] / _SIGMAS[0])
        previous, estimate = estimate, cleaned(step)
    return _turned(estimate, back=True)


def survey_with(generator: Any, known: Tensor, facts: Tensor) -> Survey:
    """Return what a generator makes of an input. Its forecast is the mean over the symmetries."""
    known, facts = _turned(known.expand(SYMMETRIES, -1, -1, -1)), facts.expand(SYMMETRIES, -1)
    if generator.reader:
        context, odds = in_batches(generator.reader, known, facts)
    else:
        blank, sigma = 0 * known[:, :OUTPUT_CHANNELS], known.new_full((SYMMETRIES,), BLIND)
        context, odds = None, in_batches(generator, known, facts, blank, sigma)[1]
    odds = functional.interpolate(odds.float(), scale_factor=2, mode="bilinear")
    return Survey(_turned(odds.sigmoid(), back=True).mean(dim=0), context)


def turn(images: Tensor, symmetry: int, back: bool = False) -> Tensor:
    """Apply one of the symmetries of the square to the last two axes, or undo it."""
    if symmetry % SYMMETRIES > 3:
        return images.mT.rot90(symmetry, (-2, -1))
    return images.rot90(-symmetry if back else symmetry, (-2, -1))


def _turned(images: Tensor, back: bool = False) -> Tensor:
    """Apply the symmetries in turn to a batch of images, or undo them."""
    return torch.stack([turn(image, k, back) for k, image in enumerate(images)])
