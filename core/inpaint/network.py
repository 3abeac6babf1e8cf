"""The generator: it estimates clean divergence from a noisy guess and known lines."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..progress import Progress, silent
from .architecture import PATCH, Architecture
from .boundaries import KINDS
from .raster import CONTINENTS_CHANNEL, FACTS, GAP_CHANNEL, INPUT_CHANNELS, OUTPUT_CHANNELS
from .sampler import denoise
from .steering import Aim
from .unet import UNet, zeroed

#: About the variance of divergence images.
_SIGNAL_VARIANCE = 0.1
#: Published worlds are few, and a forecaster is large enough to memorise them.
_DROPOUT = 0.1


class Forecaster(UNet):
    """A second opinion on where each kind of boundary is near, from the known lines alone."""

    def __init__(self, architecture: Architecture) -> None:
        widths, blocks = architecture.forecaster_widths, architecture.forecaster_blocks
        super().__init__(INPUT_CHANNELS, FACTS, architecture.size, widths, blocks, _DROPOUT)
        self.forecast = _forecast_layer(widths[0])

    def forward(self, known: Tensor, facts: Tensor) -> Tensor:
        """Return log-odds as ``Generator`` does."""
        return functional.pixel_shuffle(self.forecast(self.features(known, facts)), PATCH // 2)


class Generator(UNet):
    """The networks of an ``Architecture``."""

    def __init__(self, architecture: Architecture) -> None:
        widths, channels = architecture.widths, INPUT_CHANNELS + OUTPUT_CHANNELS
        blocks = [architecture.blocks] * len(widths)
        super().__init__(channels, 1 + FACTS, architecture.size, widths, blocks)
        self.architecture = architecture
        self.head = zeroed(nn.Conv2d(widths[0], OUTPUT_CHANNELS * PATCH**2, 3, padding=1))
        self.forecast = _forecast_layer(widths[0]) if architecture.forecasts else None
        self.forecaster = Forecaster(architecture) if architecture.forecaster_widths else None
        # These weights stay zero unless continents are shown in training.
        for network in self._networks():
            nn.init.zeros_(network.stem.weight[:, CONTINENTS_CHANNEL])

    @property
    def reads_continents(self) -> bool:
        """Whether continents change its output."""
        return any(network.stem.weight[:, CONTINENTS_CHANNEL].any() for network in self._networks())

    def sample(
        self,
        known: Tensor,
        facts: Tensor,
        count: int,
        rng: np.random.Generator,
        progress: Progress = silent,
        aim: Aim | None = None,
    ) -> Tensor:
        """Draw outputs for one input, steered by its forecast."""
        return denoise(self, known, facts, count, rng, progress, aim or Aim())

    def forward(
        self, known: Tensor, facts: Tensor, noisy: Tensor, sigma: Tensor
    ) -> tuple[Tensor, Tensor | None]:
        """Estimate the clean output and, at half its size, the log-odds of each kind being near.

        Parameters
        ----------
        known, facts
            From ``raster.encode`` and ``raster.describe``.
        noisy, sigma
            Outputs with added noise, and its standard deviation. Only the gap is looked at.
        """
        scale = (sigma**2 + _SIGNAL_VARIANCE).rsqrt()[:, None, None, None]
        images = torch.cat([known, noisy * scale * known[:, GAP_CHANNEL]], dim=1)
        x = self.features(images, torch.column_stack([sigma.log() - 1.5, facts]))
        odds = functional.pixel_shuffle(self.forecast(x), PATCH // 2) if self.forecast else None
        return functional.pixel_shuffle(self.head(x), PATCH), odds

    def _networks(self) -> list[UNet]:
        return [self, self.forecaster] if self.forecaster else [self]


def _forecast_layer(width: int) -> nn.Module:
    return zeroed(nn.Conv2d(width, len(KINDS) * (PATCH // 2) ** 2, 3, padding=1))
