"""The generator of Gillooly et al. (2019): the U-Net of pix2pix, with dropout as its noise."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..progress import Progress, silent
from .architecture import MAX_SIZE, Canvas, check_multiple
from .boundaries import RIDGE, TRENCH
from .raster import CONTINENTS_CHANNEL

#: The paper's network has this many channels in its first layer, and this many levels.
PAPER_WIDTH, PAPER_LEVELS = 64, 8
#: The discriminator halves the window four times.
_SIZE_UNIT = 16
_NOISY_BLOCKS, _DROPOUT = 3, 0.5
#: The standard deviation of the kernels before training, as in pix2pix.
_FIRST_WEIGHTS = 0.02
#: Channels of the input.
_ONE_HOT, _CONTINENTS = [0, 1, 2, 3], [CONTINENTS_CHANNEL]
#: Discrete output has the classes ridge, trench and plate.
CLASSES, PLATE = 3, 2


@dataclass(frozen=True)
class PaperArchitecture(Canvas):
    """The paper's U-Net. The paper's own has size 256 and width 64.

    Attributes
    ----------
    size
        Cells along the side of the window. Each level halves it, as long as it is even.
    width
        Channels of the first level. They double three times.
    continents
        Whether the network is shown continents.
    discrete
        Whether it gives a class for each cell, in place of divergence.
    """

    size: int = 64
    width: int = 16
    continents: bool = False
    discrete: bool = False

    def __post_init__(self) -> None:
        check_multiple("size", self.size, _SIZE_UNIT, MAX_SIZE)
        check_multiple("width", self.width, 1, PAPER_WIDTH)
        if not isinstance(self.continents, bool) or not isinstance(self.discrete, bool):
            raise ValueError("its settings continents and discrete must be true or false")

    @property
    def widths(self) -> list[int]:
        """The channels at each level, finest first."""
        levels = [level for level in range(PAPER_LEVELS) if self.size % 2 ** (level + 1) == 0]
        return [self.width * min(2**level, 8) for level in levels]


class PaperGenerator(nn.Module):
    """The U-Net of a ``PaperArchitecture``."""

    def __init__(self, architecture: PaperArchitecture) -> None:
        super().__init__()
        self.architecture = architecture
        self.reads_continents = architecture.continents
        self._shown = _ONE_HOT + _CONTINENTS * architecture.continents
        widths = architecture.widths
        self.down = nn.ModuleList([nn.Conv2d(len(self._shown), widths[0], 4, 2, 1)])
        outputs = CLASSES if architecture.discrete else 1
        self.up = nn.ModuleList([nn.Sequential(nn.ReLU(), _doubling(2 * widths[0], outputs, True))])
        for level in range(1, len(widths)):
            outer, inner, is_last = widths[level - 1], widths[level], level == len(widths) - 1
            halving = nn.Conv2d(outer, inner, 4, 2, 1, bias=is_last)
            norm = nn.Identity() if is_last else nn.BatchNorm2d(inner)
            doubling = _doubling(inner if is_last else 2 * inner, outer, False)
            self.down.append(nn.Sequential(nn.LeakyReLU(0.2), halving, norm))
            self.up.append(nn.Sequential(nn.ReLU(), doubling, nn.BatchNorm2d(outer)))
        for kernel in (weight for weight in self.parameters() if weight.ndim > 1):
            nn.init.normal_(kernel, std=_FIRST_WEIGHTS)

    def forward(self, known: Tensor) -> Tensor:
        """Return divergence, or the logits of the classes, with noise from torch's generator."""
        return self._decode(self._encode(known), None)

    def sample(
        self,
        known: Tensor,
        facts: Tensor,
        count: int,
        rng: np.random.Generator,
        progress: Progress = silent,
        aim: object = None,
    ) -> Tensor:
        """Draw outputs for one input. The noise is NumPy's, so it is the same on every device."""
        progress(0)
        skips = [skip.expand(count, -1, -1, -1) for skip in self._encode(known)]
        divergence = as_divergence(self._decode(skips, rng))
        return torch.cat([divergence, torch.zeros_like(divergence)], dim=1)

    def _encode(self, known: Tensor) -> list[Tensor]:
        x = known[:, self._shown].contiguous(memory_format=torch.channels_last)
        return [x := down(x) for down in self.down]

    def _decode(self, skips: Sequence[Tensor], rng: np.random.Generator | None) -> Tensor:
        x, last = skips[-1], len(skips) - 1
        for level in range(last, 0, -1):
            x = self.up[level](x)
            if last - _NOISY_BLOCKS <= level < last:
                x = _drop(x, rng)
            x = torch.cat([x, skips[level - 1]], dim=1)
        x = self.up[0](x).float()
        return x if self.architecture.discrete else x.tanh()


def as_divergence(output: Tensor) -> Tensor:
    """Return divergence as it is, and for logits 1 on ridges, -1 on trenches and 0 on plates."""
    if output.shape[1] == 1:
        return output
    classes = output.argmax(dim=1, keepdim=True)
    return (classes == RIDGE).float() - (classes == TRENCH).float()


def _doubling(inputs: int, outputs: int, bias: bool) -> nn.Module:
    return nn.ConvTranspose2d(inputs, outputs, 4, 2, 1, bias=bias)


def _drop(x: Tensor, rng: np.random.Generator | None) -> Tensor:
    """Apply dropout, in training and in use alike."""
    if rng is None:
        return functional.dropout(x, _DROPOUT)
    kept = torch.from_numpy(rng.random(x.shape, np.float32) >= _DROPOUT)
    return x * kept.to(x.device) / (1 - _DROPOUT)
