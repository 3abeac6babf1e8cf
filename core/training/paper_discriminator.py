"""The discriminator of Gillooly et al. (2019), which judges divergence beside the gap's mask."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.parametrizations import spectral_norm

_LAYERS = 4
#: Self-attention follows the layers from this one on.
_FIRST_ATTENDING = 2


class SelfAttention(nn.Module):
    """The non-local layer of the paper's equations A4 and A5. It starts as the identity."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.embed = nn.Linear(width, 3 * width)
        self.gain = nn.Parameter(torch.zeros(()))

    def forward(self, x: Tensor) -> Tensor:
        tokens = x.permute(0, 2, 3, 1)
        embedded = self.embed(tokens.flatten(1, 2)).float()[:, None]
        with torch.autocast(x.device.type, enabled=False):
            mixed = functional.scaled_dot_product_attention(*embedded.chunk(3, dim=-1))
        return x + (self.gain * mixed).to(x.dtype).reshape(tokens.shape).permute(0, 3, 1, 2)


class PaperDiscriminator(nn.Module):
    """Four spectrally normalised halvings, and a score for each patch: higher is more real."""

    def __init__(self, channels: int, width: int, attention: bool) -> None:
        super().__init__()
        self.layers = nn.Sequential()
        inputs = channels + 1
        for layer in range(_LAYERS):
            outputs = width * 2**layer
            self.layers.append(spectral_norm(nn.Conv2d(inputs, outputs, 4, 2, 1)))
            self.layers.append(nn.LeakyReLU(0.1))
            if attention and layer >= _FIRST_ATTENDING:
                self.layers.append(SelfAttention(outputs))
            inputs = outputs
        self.layers.append(nn.Conv2d(inputs, 1, 3, padding=1))

    def forward(self, image: Tensor, mask: Tensor) -> Tensor:
        x = torch.cat([image, mask], dim=1).contiguous(memory_format=torch.channels_last)
        return self.layers(x).float()
