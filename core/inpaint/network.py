"""The generator: a U-Net that estimates clean divergence from a noisy guess and known lines."""

from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..progress import Progress, silent
from .architecture import HEAD, PATCH, Architecture
from .boundaries import KINDS
from .raster import CONTINENTS_CHANNEL, FACTS, GAP_CHANNEL, INPUT_CHANNELS, OUTPUT_CHANNELS
from .sampler import denoise
from .steering import Aim

_EMBEDDING = 64
#: About the variance of divergence images.
_SIGNAL_VARIANCE = 0.1


class Block(nn.Module):
    """Two convolutions, modulated by noise level and scale, and optional self-attention."""

    def __init__(self, width: int, attention: bool) -> None:
        super().__init__()
        self.norm = nn.GroupNorm(1, width)
        self.first = nn.Conv2d(width, width, 3, padding=1, bias=False)
        self.modulation = nn.Linear(_EMBEDDING, 2 * width)
        self.second = _zeroed(nn.Conv2d(width, width, 3, padding=1, bias=False))
        self.attention = Attention(width) if attention else nn.Identity()

    def forward(self, x: Tensor, embedding: Tensor) -> Tensor:
        gain, shift = self.modulation(embedding)[..., None, None].chunk(2, dim=1)
        hidden = torch.addcmul(shift, self.first(self.norm(x)), 1 + gain)
        return self.attention(x + self.second(functional.silu(hidden)))


class Attention(nn.Module):
    """Self-attention, which lets the ends of a boundary find each other across the gap."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width, bias=False)
        self.out = _zeroed(nn.Linear(width, width, bias=False))

    def forward(self, x: Tensor) -> Tensor:
        tokens = x.permute(0, 2, 3, 1)
        qkv = self.qkv(self.norm(tokens)).flatten(1, 2).unflatten(-1, (3, -1, HEAD))
        # On a CPU, attention is several times slower in bfloat16 than in single precision.
        with torch.autocast(x.device.type, enabled=False):
            mixed = functional.scaled_dot_product_attention(*qkv.float().permute(2, 0, 3, 1, 4))
        return x + self.out(mixed.transpose(1, 2).reshape(tokens.shape)).permute(0, 3, 1, 2)


class Generator(nn.Module):
    """The U-Net of an ``Architecture``."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        widths, side = architecture.widths, architecture.size // PATCH
        self.embed = nn.Sequential(
            nn.Linear(1 + FACTS, _EMBEDDING),
            nn.SiLU(),
            nn.Linear(_EMBEDDING, _EMBEDDING),
            nn.SiLU(),
        )
        self.stem = nn.Conv2d(INPUT_CHANNELS + OUTPUT_CHANNELS, widths[0], PATCH, PATCH)
        # These weights stay zero unless continents are shown in training.
        nn.init.zeros_(self.stem.weight[:, CONTINENTS_CHANNEL])
        self.position = nn.Parameter(torch.zeros(1, widths[0], side, side))
        self.encoder, self.decoder = self._blocks(), self._blocks()
        self.down = nn.ModuleList(nn.Conv2d(a, b, 2, 2) for a, b in pairwise(widths))
        self.up = nn.ModuleList(nn.Conv2d(b, 4 * a, 1) for a, b in pairwise(widths))
        self.head = _zeroed(nn.Conv2d(widths[0], OUTPUT_CHANNELS * PATCH**2, 3, padding=1))
        self.forecast = (
            _zeroed(nn.Conv2d(widths[0], len(KINDS) * (PATCH // 2) ** 2, 3, padding=1))
            if architecture.forecasts
            else None
        )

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
        aim: Aim | None = None,
    ) -> Tensor:
        """Draw outputs for one input, steered by its forecast."""
        return denoise(self, known, facts, count, rng, progress, aim or Aim())

    def _blocks(self) -> nn.ModuleList:
        return nn.ModuleList(
            Block(width, attention=level > 0)
            for level, width in enumerate(self.architecture.widths)
            for _ in range(self.architecture.blocks)
        )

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
        embedding = self.embed(torch.column_stack([sigma.log() - 1.5, facts]))
        scale = (sigma**2 + _SIGNAL_VARIANCE).rsqrt()[:, None, None, None]
        x = torch.cat([known, noisy * scale * known[:, GAP_CHANNEL]], dim=1)
        x = self.stem(x.contiguous(memory_format=torch.channels_last))
        x = self._level(0, x + self.position.to(x.dtype), embedding)
        odds = functional.pixel_shuffle(self.forecast(x), PATCH // 2) if self.forecast else None
        return functional.pixel_shuffle(self.head(x), PATCH), odds

    def _level(self, level: int, x: Tensor, embedding: Tensor) -> Tensor:
        count = self.architecture.blocks
        blocks = range(level * count, (level + 1) * count)
        for index in blocks:
            x = self.encoder[index](x, embedding)
        if level < len(self.down):
            coarse = self._level(level + 1, self.down[level](x), embedding)
            x = x + functional.pixel_shuffle(self.up[level](coarse), 2)
        for index in blocks:
            x = self.decoder[index](x, embedding)
        return x


def _zeroed(layer: nn.Conv2d | nn.Linear) -> nn.Module:
    for parameter in layer.parameters():
        nn.init.zeros_(parameter)
    return layer
