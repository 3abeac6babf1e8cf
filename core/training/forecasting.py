"""The recipe that gives a trained generator a second U-Net, which only forecasts."""

from dataclasses import dataclass
from pathlib import Path
from typing import cast

import torch

from ..errors import InputError
from ..inpaint.architecture import size_unit
from ..inpaint.network import Forecaster
from .loss import forecasting_loss
from .unet_recipe import UNetRecipe, basins_option, built, rate_option

#: With a generator of the default size, this much fits in a compact file of 10 MB.
_SHAPE = {"forecaster_widths": (64, 128, 192), "forecaster_blocks": (3, 3, 2)}
_SIZE_UNIT = size_unit(len(_SHAPE["forecaster_widths"]))


class ForecasterRecipe(UNetRecipe):
    """Trains the forecaster of a generator, which gets one if it has none, and nothing else."""

    @dataclass(frozen=True)
    class Options:
        """How it learns."""

        rate: float = rate_option()
        basins: float = basins_option()

    def __init__(self, options: Options, device: torch.device, start: Path | None) -> None:
        earlier = start and self._continued(start)
        if not (earlier and earlier.architecture.forecasts):
            raise InputError(
                "A forecaster is added to a generator that forecasts. Train one with the "
                "denoising recipe, and name it with --start-from."
            )
        if not earlier.forecaster and (size := earlier.architecture.size) % _SIZE_UNIT:
            raise InputError(
                f"{start} has a size of {size}. A forecaster needs a generator that was trained "
                f"with a --size that is a multiple of {_SIZE_UNIT}."
            )
        self.generator = earlier if earlier.forecaster else built(earlier, **_SHAPE)
        network = cast(Forecaster, self.generator.forecaster)
        self._set_up(
            network, lambda batch, _: {"loss": forecasting_loss(network, batch)}, options, device
        )
