"""A U-Net on patches of cells, with self-attention at its coarser levels."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from .architecture import HEAD, PATCH

_EMBEDDING = 64
_HIDDEN = {"encoder", "decoder", "down", "up"}


class Block(nn.Module):
    """Two convolutions, modulated by noise level and scale, and optional self-attention."""

    def __init__(self, width: int, attention: bool) -> None:
        super().__init__()
        self.norm = nn.GroupNorm(1, width)
        self.first = nn.Conv2d(width, width, 3, padding=1, bias=False)
        self.modulation = nn.Linear(_EMBEDDING, 2 * width)
        self.second = zeroed(nn.Conv2d(width, width, 3, padding=1, bias=False))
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
        self.out = zeroed(nn.Linear(width, width, bias=False))

    def forward(self, x: Tensor) -> Tensor:
        tokens = x.permute(0, 2, 3, 1)
        qkv = self.qkv(self.norm(tokens)).flatten(1, 2).unflatten(-1, (3, -1, HEAD))
        # On a CPU, attention is several times slower in bfloat16 than in single precision.
        with torch.autocast("cpu", enabled=False):
            qkv = qkv.float() if x.is_cpu else qkv
            mixed = functional.scaled_dot_product_attention(*qkv.permute(2, 0, 3, 1, 4))
        return x + self.out(mixed.transpose(1, 2).reshape(tokens.shape)).permute(0, 3, 1, 2)


class UNet(nn.Module):
    """Turns images of ``size`` cells, and some numbers about them, into features of each patch."""

    def __init__(
        self,
        channels: int,
        numbers: int,
        size: int,
        widths: Sequence[int],
        blocks: Sequence[int],
        dropout: float = 0,
    ) -> None:
        super().__init__()
        self._starts, self._dropout = [0, *accumulate(blocks)], dropout
        self.embed = nn.Sequential(
            nn.Linear(numbers, _EMBEDDING), nn.SiLU(), nn.Linear(_EMBEDDING, _EMBEDDING), nn.SiLU()
        )
        self.stem = nn.Conv2d(channels, widths[0], PATCH, PATCH)
        self.position = nn.Parameter(torch.zeros(1, widths[0], size // PATCH, size // PATCH))
        self.encoder, self.decoder = _blocks(widths, blocks), _blocks(widths, blocks)
        self.down = nn.ModuleList(nn.Conv2d(a, b, 2, 2) for a, b in pairwise(widths))
        self.up = nn.ModuleList(nn.Conv2d(b, 4 * a, 1) for a, b in pairwise(widths))

    def features(self, images: Tensor, numbers: Tensor) -> Tensor:
        """Return the features."""
        x = self.stem(images.contiguous(memory_format=torch.channels_last))
        return self._level(0, x + self.position.to(x.dtype), self.embed(numbers))

    def _level(self, level: int, x: Tensor, embedding: Tensor) -> Tensor:
        blocks = range(self._starts[level], self._starts[level + 1])
        for index in blocks:
            x = self._through(self.encoder[index], x, embedding)
        if level < len(self.down):
            coarse = self._level(level + 1, self.down[level](x), embedding)
            x = x + functional.pixel_shuffle(self.up[level](coarse), 2)
        for index in blocks:
            x = self._through(self.decoder[index], x, embedding)
        return x

    def _through(self, block: nn.Module, x: Tensor, embedding: Tensor) -> Tensor:
        if self.training and self._dropout:
            return x + functional.dropout2d(block(x, embedding) - x, self._dropout)
        return block(x, embedding)


def is_hidden(name: str, weight: Tensor) -> bool:
    """Tell whether a parameter is a matrix or a kernel that turns features into features."""
    path = set(name.split("."))
    return weight.ndim > 1 and bool(path & _HIDDEN) and "modulation" not in path


def zeroed(layer: nn.Conv2d | nn.Linear) -> nn.Module:
    """Return a layer that starts by giving zeros."""
    for parameter in layer.parameters():
        nn.init.zeros_(parameter)
    return layer


def _blocks(widths: Sequence[int], counts: Sequence[int]) -> nn.ModuleList:
    return nn.ModuleList(
        Block(width, attention=level > 0)
        for level, width in enumerate(widths)
        for _ in range(counts[level])
    )
