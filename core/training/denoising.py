"""The default recipe: a U-Net that learns to recover divergence from a noisy copy."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ..errors import InputError
from ..inpaint.architecture import Architecture
from ..inpaint.model_file import Model, read_model, write_model
from ..inpaint.network import Generator
from ..inpaint.unet import Block
from .examples import Batch, Examples
from .loss import denoising_loss
from .optimizer import Optimizer
from .previews import review_generator
from .recipe import Part, Recipe, Review, option
from .snapshots import THRESHOLD
from .worlds import Worlds

_MOST_GAPS = 3000
#: Some worlds hold no basin, so other gaps must keep a chance.
_MOST_BASINS = 0.9


class DenoisingRecipe(Recipe):
    """The recipe of the bundled generator."""

    @dataclass(frozen=True)
    class Options:
        """The fields of ``Architecture`` that can be chosen, and how it learns."""

        size: int = option(Architecture.size, "cells along the window's side", True)
        widths: tuple[int, ...] = option(Architecture.widths, "channels at each level", True)
        blocks: int = option(Architecture.blocks, "residual blocks at each level", True)
        reader_widths: tuple[int, ...] = option((), "a reader's channels at each level", True)
        reader_blocks: tuple[int, ...] = option(
            (), "a reader's residual blocks at each level", True
        )
        rate: float = option(2.5e-3, "the highest learning rate; lower it to fine-tune")
        blind: float = option(0.5, "without a reader, the share of windows that train the forecast")
        basins: float = option(0.0, "the share of windows in which a closed basin is looked for")

    steps, batch, reuses = 20000, 32, True

    def __init__(self, options: Options, device: torch.device, start: Path | None) -> None:
        if not 0 < options.blind < 1:
            raise InputError(
                f"--blind is {options.blind:g}, and must be between 0 and 1, as 0.7 is."
            )
        if not 0 <= options.basins <= _MOST_BASINS:
            raise InputError(f"--basins is {options.basins:g}, and must be 0 to {_MOST_BASINS}.")
        self._blind, self._basins = options.blind, options.basins
        self.generator = self._continued(start) if start else _new_generator(options)
        self.generator.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.parts = [Part(self.generator, Optimizer(self.generator, options.rate), self._loss)]

    def compile(self) -> None:
        """Compile each block. Most are alike, so that is quicker than compiling the whole."""
        for module in self.generator.modules():
            if isinstance(module, Block):
                module.compile(dynamic=False)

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

    def _continued(self, start: Path) -> Generator:
        model = read_model(start)
        if not isinstance(model.generator, Generator):
            raise InputError(
                f"{start} was not trained with the denoising recipe. Add --recipe paper, or start "
                "from another model."
            )
        self.earlier = model.training
        # A model of format 1 has no forecast, and learns one from here on.
        generator = Generator(replace(model.generator.architecture, forecasts=True))
        generator.load_state_dict(model.generator.state_dict(), strict=False)
        return generator

    def _loss(self, batch: Batch, rng: torch.Generator) -> dict[str, torch.Tensor]:
        blind = 0 if self.generator.reader else self._blind
        return {"loss": denoising_loss(self.generator, batch, rng, blind)}


def _new_generator(options: DenoisingRecipe.Options) -> Generator:
    try:
        architecture = Architecture(
            size=options.size,
            widths=tuple(options.widths),
            blocks=options.blocks,
            reader_widths=tuple(options.reader_widths),
            reader_blocks=tuple(options.reader_blocks),
        )
    except ValueError as error:
        raise InputError(f"This network cannot be built: {error}.") from None
    return Generator(architecture)
