"""What the recipes for the two U-Nets of a denoising generator share."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ..errors import InputError
from ..inpaint.architecture import Architecture
from ..inpaint.model_file import Model, write_model
from ..inpaint.network import Generator
from ..inpaint.unet import UNet
from .examples import Batch, Examples
from .optimizer import Optimizer
from .previews import review_generator
from .recipe import Part, Recipe, Review, option
from .snapshots import THRESHOLD
from .worlds import Worlds

_MOST_GAPS = 3000
#: Some worlds hold no basin, so other gaps must keep a chance.
_MOST_BASINS = 0.9


class UNetRecipe(Recipe):
    """Trains all or part of a ``generator``. Its options have a ``rate`` and ``basins``."""

    generator: Generator
    steps, batch, reuses = 20000, 32, True

    def batches(self, worlds: Worlds, rng: np.random.Generator, windows: int) -> Examples:
        """Return windows with random gaps."""
        gaps = min(windows, _MOST_GAPS)
        return Examples(worlds, self.generator.architecture, rng, gaps, self._basins)

    def review(self, batch: Batch, rng: np.random.Generator) -> Review:
        """Judge samples of the generator."""
        return review_generator(self.generator, batch, rng, THRESHOLD)

    def write(self, path: Path, training: dict[str, Any]) -> None:
        """Write the model file."""
        write_model(path, Model(self.generator, THRESHOLD, training))

    def _set_up(self, network: UNet, loss: Callable, options: Any, device: torch.device) -> None:
        if not 0 <= options.basins <= _MOST_BASINS:
            raise InputError(f"--basins is {options.basins:g}, and must be 0 to {_MOST_BASINS}.")
        self._basins = options.basins
        self.generator.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.parts = [Part(network, Optimizer(network, options.rate), loss)]

    def _continued(self, start: Path) -> Generator:
        advice = "Start from another model, or fine-tune this one with --recipe paper."
        return self._started_from(start, Generator, f"the denoising recipe. {advice}")


def rate_option() -> Any:
    """Declare ``rate``."""
    return option(2.5e-3, "the highest learning rate; lower it to fine-tune")


def basins_option() -> Any:
    """Declare ``basins``."""
    return option(0.0, "the share of windows in which a closed basin is looked for")


def built(earlier: Generator | None, **changes: Any) -> Generator:
    """Return a generator with the weights of an earlier one, whose architecture is changed."""
    try:
        architecture = replace(earlier.architecture if earlier else Architecture(), **changes)
    except ValueError as error:
        raise InputError(f"This network cannot be built: {error}.") from None
    generator = Generator(architecture)
    if earlier:
        generator.load_state_dict(earlier.state_dict(), strict=False)
    return generator
