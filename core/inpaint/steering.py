"""Keeping as much of each kind of boundary in samples as the forecast expects.

In a few steps of denoising, lines that are unsure at first fade away, and ridges cancel trenches.
So the crests of each estimate are raised by what is missing, where their kind is likely.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .raster import GAP_CHANNEL, Image

#: The range of the samples' noise, relative to that in training.
_TEMPERATURES = (0.7, 1.05)
#: The range of the strength that a sample wants of ridge and of trench, for each unit of their
#: probability, and what it wants of other boundaries.
_WANTS, _OTHER = (0.32, 1.95), 0.32
#: That range at full urge. It would bloat lines that do not fade.
_URGED_WANTS = (0.6, 12.0)
#: A crest is what stands above a blur of this many cells. It is raised at most so many times.
_CREST, _MOST = 5.0, 400
#: Crests are raised less where the probability of their kind is below this.
_LIKELY = 0.43
#: The probability of a line nearby is about this times the mean strength within two cells.
_CHANCE_PER_STRENGTH = 4
#: Multiples of these fill a cube evenly, however many are taken.
_STRIDES = np.array([0.8192, 0.6710, 0.5497])


class Aim(NamedTuple):
    """What samples are steered by: the forecast, if the generator gives one, and the urge."""

    forecast: Image | None = None
    urge: float = 0.0


class Steering:
    """Raises a batch of estimates, each towards its own amounts of ridge and trench.

    Parameters
    ----------
    chances, known
        The forecast and the input, for each sample.
    urge
        How much harder than usual ridges and trenches are raised, from 0 to 1.
    """

    def __init__(self, chances: Tensor, known: Tensor, urge: float = 0.0) -> None:
        self._gap = known[:, GAP_CHANNEL]
        shares = _leanings(len(known))[:, 1:]
        least, most = _WANTS * np.divide(_URGED_WANTS, _WANTS) ** urge
        wants = np.insert(least * (most / least) ** shares, 2, _OTHER, axis=1)
        self._wanted = torch.from_numpy(wants[..., None, None]).to(known) * self._total(chances)
        self._weights = (chances / _LIKELY).clamp(max=1).square() * self._gap

    def __call__(self, estimates: Tensor) -> Tensor:
        strengths = _signed(estimates)
        crests = (strengths - _blurred(strengths, _CREST)).relu() * self._weights
        # The flanks of a ridge are no trenches, though they lie below its blur.
        crests *= strengths > 0
        missing = (self._wanted - self._total(strengths.relu())).relu()
        gains = (missing / self._total(crests).clamp(min=1e-6)).clamp(max=_MOST)
        ridge, trench, other = (gains * crests).unbind(dim=1)
        return estimates + torch.stack([ridge - trench, other], dim=1)

    def _total(self, images: Tensor) -> Tensor:
        return (images * self._gap).sum(dim=(2, 3), keepdim=True)


def temperatures(count: int) -> np.ndarray:
    """Return the factor on each sample's noise."""
    return np.interp(_leanings(count)[:, :1, None, None], (0, 1), _TEMPERATURES)


def implied_chances(estimates: Tensor) -> Tensor:
    """Return a rough forecast from first estimates, for a generator that gives none."""
    strengths = _signed(estimates).relu().mean(dim=0)
    return (_CHANCE_PER_STRENGTH * _blurred(strengths, 2)).clamp(max=1)


def _leanings(count: int) -> np.ndarray:
    """Return each sample's noise, ridge and trench, from 0 to 1. The first is the middling one."""
    return (0.5 + np.outer(np.arange(count), _STRIDES)) % 1


def _signed(outputs: Tensor) -> Tensor:
    divergence, other = outputs.unbind(dim=1)
    return torch.stack([divergence, -divergence, other], dim=1)


def _blurred(images: Tensor, cells: float) -> Tensor:
    places = torch.arange(images.shape[-1]).to(images)
    blur = (-(((places[:, None] - places) / cells) ** 2) / 2).softmax(dim=1)
    return blur @ images @ blur.T
