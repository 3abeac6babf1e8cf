"""The default recipe: a U-Net that learns to recover divergence from a noisy copy."""

from dataclasses import dataclass
from pathlib import Path

import torch

from ..errors import InputError
from ..inpaint.architecture import Architecture
from .examples import Batch
from .loss import denoising_loss, forecasting_loss
from .recipe import option
from .unet_recipe import UNetRecipe, basins_option, built, rate_option

#: A smaller window has no room for gaps.
_LEAST_SIZE = 8


class DenoisingRecipe(UNetRecipe):
    """Trains a generator, along with any forecaster that it has."""

    @dataclass(frozen=True)
    class Options:
        """The fields of ``Architecture`` that can be chosen, and how it learns."""

        size: int = option(Architecture.size, "cells along the window's side", True)
        widths: tuple[int, ...] = option(Architecture.widths, "channels at each level", True)
        blocks: int = option(Architecture.blocks, "residual blocks at each level", True)
        rate: float = rate_option()
        blind: float = option(0.5, "the share of windows that train only the forecast")
        basins: float = basins_option()

    def __init__(self, options: Options, device: torch.device, start: Path | None) -> None:
        if not 0 < options.blind < 1:
            raise InputError(
                f"--blind is {options.blind:g}, and must be between 0 and 1, as 0.7 is."
            )
        if options.size < _LEAST_SIZE:
            raise InputError(f"--size is {options.size}, and must be {_LEAST_SIZE} or more.")
        self._blind = options.blind
        if start:
            # A model of format 1 has no forecast, and learns one from here on.
            self.generator = built(self._continued(start), forecasts=True)
        else:
            widths = tuple(options.widths)
            self.generator = built(None, size=options.size, widths=widths, blocks=options.blocks)
        self._set_up(self.generator, self._loss, options, device)

    def _loss(self, batch: Batch, rng: torch.Generator) -> dict[str, torch.Tensor]:
        loss = denoising_loss(self.generator, batch, rng, self._blind)
        if forecaster := self.generator.forecaster:
            loss = loss + forecasting_loss(forecaster, batch)
        return {"loss": loss}
