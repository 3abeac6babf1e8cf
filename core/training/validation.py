"""Judging a model during training, on windows that are the same at every step of every run."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ..errors import InputError
from .feed import on_device
from .learner import Learner
from .recipe import Recipe, Review
from .worlds import Worlds

_log = logging.getLogger(__name__)
_BATCHES, _WINDOWS = 4, 16


def validation_batches(recipe: Recipe, data: Sequence[str], device: torch.device) -> list[Any]:
    """Cut the windows from those sources that have a validation split, if any has."""
    if not (names := list(filter(_has_split, data))):
        return []
    rng = np.random.default_rng(0)
    source = recipe.batches(Worlds(names, "validation", 0), rng, _BATCHES * _WINDOWS)
    return [on_device(source.batch(rng, _WINDOWS, 0), device) for _ in range(_BATCHES)]


def validate(learner: Learner, batches: Sequence[Any]) -> Review:
    """Return the means of the losses and of the recipe's measures, with the first picture."""
    reviews = [_review(learner, batch, seed) for seed, batch in enumerate(batches)]
    means = {
        name: float(np.mean([review.measures[name] for review in reviews]))
        for name in reviews[0].measures
    }
    return Review(means, reviews[0].picture)


def _review(learner: Learner, batch: Any, seed: int) -> Review:
    losses = learner.losses(batch, seed)
    with torch.no_grad():
        review = learner.recipe.review(batch, np.random.default_rng(seed))
    return Review(losses | review.measures, review.picture)


def _has_split(name: str) -> bool:
    try:
        Worlds([name], "validation", 0)
    except InputError:
        _log.warning("%s has no validation split, so it is used for training only.", name)
        return False
    return True
