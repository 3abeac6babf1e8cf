"""The generator: it estimates clean divergence from a noisy guess and known lines."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..progress import Progress, silent
from .architecture import PATCH, Architecture
from .boundaries import KINDS
from .raster import CONTINENTS_CHANNEL, FACTS, GAP_CHANNEL, INPUT_CHANNELS, OUTPUT_CHANNELS
from .sampler import Survey, denoise
from .unet import UNet, zeroed

#: About the variance of divergence images.
_SIGNAL_VARIANCE = 0.1
#: Published worlds are few, and a reader is large enough to memorise them.
_DROPOUT = 0.1


class Reader(UNet):
    """Looks at the known lines alone, so that all steps of denoising can share what it finds."""

    def __init__(self, architecture: Architecture) -> None:
        widths = architecture.reader_widths
        super().__init__(
            INPUT_CHANNELS, FACTS, architecture.size, widths, architecture.reader_blocks, _DROPOUT
        )
        self.forecast = _forecast_layer(widths[0])
        self.context = zeroed(nn.Conv2d(widths[0], architecture.widths[0], 1))

    def forward(self, known: Tensor, facts: Tensor) -> tuple[Tensor, Tensor]:
        """Return the context for denoising, and the log-odds as ``Generator`` gives them."""
        x = self.features(known, facts)
        return self.context(x), functional.pixel_shuffle(self.forecast(x), PATCH // 2)


class Generator(UNet):
    """The networks of an ``Architecture``."""

    def __init__(self, architecture: Architecture) -> None:
        widths, channels = architecture.widths, INPUT_CHANNELS + OUTPUT_CHANNELS
        blocks = [architecture.blocks] * len(widths)
        super().__init__(channels, 1 + FACTS, architecture.size, widths, blocks)
        self.architecture = architecture
        self.head = zeroed(nn.Conv2d(widths[0], OUTPUT_CHANNELS * PATCH**2, 3, padding=1))
        self.reader = Reader(architecture) if architecture.reader_widths else None
        forecasts = architecture.forecasts and not self.reader
        self.forecast = _forecast_layer(widths[0]) if forecasts else None
        # These weights stay zero unless continents are shown in training.
        for network in filter(None, [self, self.reader]):
            nn.init.zeros_(network.stem.weight[:, CONTINENTS_CHANNEL])

    @property
    def reads_continents(self) -> bool:
        """Whether continents change its output."""
        return bool(self.stem.weight[:, CONTINENTS_CHANNEL].any())

    def sample(
        self,
        known: Tensor,
        facts: Tensor,
        count: int,
        rng: np.random.Generator,
        progress: Progress = silent,
        survey: Survey | None = None,
        urge: float = 0.0,
    ) -> Tensor:
        """Draw outputs for one input, steered by its forecast."""
        return denoise(self, known, facts, count, rng, progress, survey, urge)

    def forward(
        self,
        known: Tensor,
        facts: Tensor,
        noisy: Tensor,
        sigma: Tensor,
        context: Tensor | None = None,
    ) -> tuple[Tensor, Tensor | None]:
        """Estimate the clean output and, at half its size, the log-odds of each kind being near.

        Parameters
        ----------
        known, facts
            From ``raster.encode`` and ``raster.describe``.
        noisy, sigma
            Outputs with added noise, and its standard deviation. Only the gap is looked at.
        context
            What the reader has found already. It is not run again, and there are no odds.
        """
        odds = None
        if self.reader and context is None:
            context, odds = self.reader(known, facts)
        scale = (sigma**2 + _SIGNAL_VARIANCE).rsqrt()[:, None, None, None]
        images = torch.cat([known, noisy * scale * known[:, GAP_CHANNEL]], dim=1)
        x = self.features(images, torch.column_stack([sigma.log() - 1.5, facts]), context)
        if self.forecast:
            odds = functional.pixel_shuffle(self.forecast(x), PATCH // 2)
        return functional.pixel_shuffle(self.head(x), PATCH), odds


def _forecast_layer(width: int) -> nn.Module:
    return zeroed(nn.Conv2d(width, len(KINDS) * (PATCH // 2) ** 2, 3, padding=1))
