"""The discriminator, which tells real completions of a gap from false ones, and its file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..tensor_file import Format
from .boundaries import Line
from .limits import MAX_HEADER_MB, MAX_MODEL_MB
from .model_file import BUNDLED as GENERATOR
from .model_file import read_weight, unweighted
from .plausibility import CHANNELS, FACTS, Surroundings

FORMAT = Format(
    "plate-tools-discriminator",
    1,
    "Install Plate Tools again, or make one with 'plate-tools train --recipe plausibility'.",
    MAX_MODEL_MB,
    MAX_HEADER_MB,
)
BUNDLED = GENERATOR.with_name("discriminator.safetensors")
_MOST_LEVELS, _MOST_WIDTH, _HIDDEN = 5, 256, 96
_BATCH = 32


class Discriminator(nn.Module):
    """Halves the image at each level, and judges by the mean and the peak of every feature."""

    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        if not 1 <= len(widths) <= _MOST_LEVELS or not all(0 < w <= _MOST_WIDTH for w in widths):
            raise ValueError(
                f"its widths are {list(widths)}, and must be 1 to {_MOST_LEVELS} numbers from 1 "
                f"to {_MOST_WIDTH}"
            )
        self.widths = tuple(widths)
        self.stem = nn.Conv2d(CHANNELS, widths[0], 4, 2, 1)
        self.told = nn.Linear(FACTS, widths[0])
        self.levels = nn.ModuleList(_Level(a, b) for a, b in pairwise(widths))
        self.head = nn.Sequential(
            nn.Linear(FACTS + 2 * sum(widths), _HIDDEN), nn.SiLU(), nn.Linear(_HIDDEN, 1)
        )

    def forward(self, images: Tensor, facts: Tensor) -> Tensor:
        """Return the log odds that each completion is real."""
        x = self.stem(images.contiguous(memory_format=torch.channels_last))
        features = [functional.relu(x + self.told(facts)[..., None, None])]
        for level in self.levels:
            features.append(level(features[-1]))
        pooled = [
            pool(x, x.shape[-1]).flatten(1)
            for x in features
            for pool in (functional.avg_pool2d, functional.max_pool2d)
        ]
        return self.head(torch.column_stack([facts, *pooled]))[:, 0]


class _Level(nn.Module):
    def __init__(self, before: int, width: int) -> None:
        super().__init__()
        self.down = nn.Conv2d(before, width, 3, 2, 1)
        self.norm = nn.GroupNorm(1, width)
        self.mix = nn.Conv2d(width, width, 3, padding=1)

    def forward(self, x: Tensor) -> Tensor:
        x = functional.relu(self.norm(self.down(x)))
        return functional.relu(x + self.mix(x))


@dataclass(frozen=True)
class Scorer:
    """A trained discriminator, with the data and settings that it was trained with."""

    network: Discriminator
    training: dict[str, Any]

    @torch.inference_mode()
    def score(self, around: Surroundings, completions: Sequence[Sequence[Line]]) -> list[float]:
        """Return the plausibility, from 0 to 1, of completions in the plane of their window."""
        scores: list[float] = []
        for first in range(0, len(completions), _BATCH):
            batch = [(around.mapping(x), x) for x in completions[first : first + _BATCH]]
            images = torch.from_numpy(np.stack([view.image(lines) for view, lines in batch]))
            facts = torch.from_numpy(np.stack([view.facts for view, _ in batch]))
            scores += self.network(images, facts).sigmoid().tolist()
        return scores


def write_scorer(path: Path, scorer: Scorer) -> None:
    """Write a discriminator, with the weights in half precision."""
    weights = {name: w.half().cpu().numpy() for name, w in scorer.network.state_dict().items()}
    FORMAT.write(path, weights, {"widths": scorer.network.widths, "training": scorer.training})


def read_scorer(path: Path) -> Scorer:
    """Read a discriminator. Its size is checked before anything is allocated."""
    with FORMAT.read(path) as (header, file):
        with unweighted():
            network = Discriminator(header["widths"])
        shapes = {name: list(weight.shape) for name, weight in network.state_dict().items()}
        weights = {name: read_weight(file, name, shape) for name, shape in shapes.items()}
        network.load_state_dict(weights, assign=True)
        return Scorer(network.eval(), header["training"])


@cache
def bundled_scorer() -> Scorer:
    """Return the bundled discriminator, which is read once."""
    return read_scorer(BUNDLED)
