"""The recipe of the discriminator that scores completions for any generator."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..errors import InputError
from ..inpaint.discriminator import Discriminator, Scorer, read_scorer, write_scorer
from .completions import Completions
from .recipe import Part, Recipe, Review, Scheduled, option
from .worlds import Worlds

_MOST_GAPS = 2000
#: Some false completions could be real, and some published lines are faulty.
_DOUBT = 0.01


class PlausibilityRecipe(Recipe):
    """Cross-entropy on as many true completions as false ones."""

    @dataclass(frozen=True)
    class Options:
        """The size of the network, and how fast it learns."""

        widths: tuple[int, ...] = option((24, 32, 48, 64), "channels at each level", True)
        rate: float = option(2e-3, "AdamW's learning rate")

    steps, batch = 6000, 32

    def __init__(self, options: Options, device: torch.device, start: Path | None) -> None:
        self.network = self._continued(start) if start else _new_network(options.widths)
        self.network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        adam = torch.optim.AdamW(
            self.network.parameters(), options.rate, (0.9, 0.98), weight_decay=0.05, fused=True
        )
        self.parts = [Part(self.network, Scheduled(adam, _share_of_rate), self._loss)]

    def batches(self, worlds: Worlds, rng: np.random.Generator, windows: int) -> Completions:
        """Return true and false completions."""
        return Completions(worlds, rng, min(windows, _MOST_GAPS))

    def review(self, batch: Any, rng: np.random.Generator) -> Review:
        """Return the share of completions that are judged rightly."""
        right = (self.network(batch.images, batch.facts) > 0) == (batch.real > 0)
        return Review({"accuracy": float(right.float().mean())})

    def write(self, path: Path, training: dict[str, Any]) -> None:
        """Write the discriminator."""
        write_scorer(path, Scorer(self.network, training))

    def _continued(self, start: Path) -> Discriminator:
        scorer = read_scorer(start)
        self.earlier = scorer.training
        return scorer.network

    def _loss(self, batch: Any, _: torch.Generator) -> dict[str, Tensor]:
        odds = self.network(batch.images, batch.facts).float()
        target = _DOUBT + (1 - 2 * _DOUBT) * batch.real
        return {"loss": functional.binary_cross_entropy_with_logits(odds, target)}


def _new_network(widths: tuple[int, ...]) -> Discriminator:
    try:
        return Discriminator(widths)
    except ValueError as error:
        raise InputError(f"This network cannot be built: {error}.") from None


def _share_of_rate(progress: float) -> float:
    return min(progress / 0.02, 1, 0.01 + (1 - progress) / 0.6)
