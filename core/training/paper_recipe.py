"""The recipe of Gillooly et al. (2019): a U-Net trained against a discriminator."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ..errors import InputError
from ..inpaint.model_file import Model, write_model
from ..inpaint.paper_network import CLASSES, PaperArchitecture, PaperGenerator
from ..inpaint.raster import GAP_CHANNEL
from .examples import Batch, Examples
from .paper_discriminator import PaperDiscriminator
from .paper_losses import classes_of, hinge_loss, one_hot, reconstruction_loss
from .previews import review_generator
from .recipe import Part, Recipe, Review, Scheduled, option
from .snapshots import THRESHOLD
from .worlds import Worlds

#: The paper's toy data, from the most plate-like to the least.
TOYS = ("voronoi", "ellipses", "circles")
#: The options that were published, where the defaults differ in more than size.
PUBLISHED = {
    "adversarial": 100.0,
    "generator_rate": 1e-4,
    "discriminator_rate": 4e-4,
    "pasting": False,
}
_MOST_GAPS = 3000


class PaperRecipe(Recipe):
    """Adversarial loss on the whole window, and reconstruction loss in the gap."""

    @dataclass(frozen=True)
    class Options:
        """The size of the networks, the paper's ablations, and its weights and rates."""

        size: int = option(64, "cells along the window's side; the paper's is 256", True)
        width: int = option(16, "channels of the first layers; the paper's is 64", True)
        continents: bool = option(False, "show continents to the generator", True)
        discrete: bool = option(False, "give classes in place of divergence", True)
        attention: bool = option(True, "self-attention in the discriminator")
        weighting: bool = option(True, "weights of the classes in the reconstruction loss")
        pasting: bool = option(True, "truth around the gap in what the discriminator is shown")
        adversarial: float = option(0.01, "weight of the adversarial loss; the paper's is 100")
        generator_rate: float = option(1e-3, "Adam's learning rate; the paper's is 0.0001")
        discriminator_rate: float = option(4e-3, "Adam's learning rate; the paper's is 0.0004")

    steps, batch = 20000, 16

    def __init__(self, options: Options, device: torch.device, start: Path | None) -> None:
        self._options = options
        self.generator = self._continued(start) if start else _new_generator(options)
        architecture = self.generator.architecture
        self.discriminator = PaperDiscriminator(
            CLASSES if architecture.discrete else 1, architecture.width, options.attention
        )
        self.parts = [
            _part(self.generator, device, options.generator_rate, self._generator_loss),
            _part(self.discriminator, device, options.discriminator_rate, self._discriminator_loss),
        ]

    def batches(self, worlds: Worlds, rng: np.random.Generator, windows: int) -> Examples:
        """Return the same windows as every generator is trained on."""
        return Examples(worlds, self.generator.architecture, rng, min(windows, _MOST_GAPS))

    def review(self, batch: Batch, rng: np.random.Generator) -> Review:
        """Judge samples of the generator, and let the discriminator score several data sets."""
        review = review_generator(self.generator, batch, rng, THRESHOLD)
        images = {"validation": self._real(batch.target), "generated": self._made(batch)[1]}
        images |= {name: self._real(self._toy(name, batch, rng)) for name in TOYS}
        scores = {
            f"score of {name}": float(self.discriminator(image, _mask(batch)).mean())
            for name, image in images.items()
        }
        return Review(review.measures | scores, review.picture)

    def write(self, path: Path, training: dict[str, Any]) -> None:
        """Write the generator. The discriminator is kept only in checkpoints."""
        write_model(path, Model(self.generator, THRESHOLD, training))

    def _continued(self, start: Path) -> PaperGenerator:
        advice = "Leave out --recipe, or start from another model."
        return self._started_from(start, PaperGenerator, f"the paper's recipe. {advice}")

    def _generator_loss(self, batch: Batch, _: torch.Generator) -> dict[str, Tensor]:
        (output, fake), mask = self._made(batch), _mask(batch)
        self._fake = fake.detach()
        adversarial = -self.discriminator(fake, mask).mean()
        error = reconstruction_loss(output, batch.target[:, :1], mask, self._options.weighting)
        return {
            "generator loss": error + self._options.adversarial * adversarial,
            "reconstruction loss": error,
            "adversarial loss": adversarial,
        }

    def _discriminator_loss(self, batch: Batch, _: torch.Generator) -> dict[str, Tensor]:
        images = torch.cat([self._real(batch.target), self._fake])
        scores = self.discriminator(images, _mask(batch).repeat(2, 1, 1, 1))
        return {"discriminator loss": hinge_loss(*scores.chunk(2))}

    def _made(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Return the generator's output, and what the discriminator is shown of it."""
        output = self.generator(batch.known)
        fake = output.softmax(dim=1) if self.generator.architecture.discrete else output
        if self._options.pasting:
            fake = torch.where(_mask(batch) > 0, fake, self._real(batch.target))
        return output, fake

    def _toy(self, name: str, like: Batch, rng: np.random.Generator) -> Tensor:
        examples = self.batches(Worlds([name], "validation"), rng, windows=1)
        return torch.from_numpy(examples.batch(rng, len(like.target)).target).to(like.target.device)

    def _real(self, target: Tensor) -> Tensor:
        divergence, is_discrete = target[:, :1], self.generator.architecture.discrete
        return one_hot(classes_of(divergence)) if is_discrete else divergence


def _new_generator(options: PaperRecipe.Options) -> PaperGenerator:
    try:
        return PaperGenerator(
            PaperArchitecture(options.size, options.width, options.continents, options.discrete)
        )
    except ValueError as error:
        raise InputError(f"This network cannot be built: {error}.") from None


def _part(network: nn.Module, device: torch.device, rate: float, loss: Any) -> Part:
    """Train with Adam, whose rate falls to nothing in the second half of the run as in pix2pix."""
    network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    adam = torch.optim.Adam(network.parameters(), rate, betas=(0.5, 0.999), fused=True)
    return Part(network, Scheduled(adam, lambda done: min(1, 2.02 - 2 * done)), loss)


def _mask(batch: Batch) -> Tensor:
    return batch.known[:, GAP_CHANNEL]
