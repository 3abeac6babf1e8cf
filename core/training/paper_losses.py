"""The losses of Gillooly et al. (2019): reconstruction in the gap, and the hinge loss."""

import torch
from torch import Tensor
from torch.nn import functional

from ..inpaint.boundaries import RIDGE, TRENCH
from ..inpaint.paper_network import CLASSES, PLATE, as_divergence
from .snapshots import THRESHOLD


def classes_of(divergence: Tensor) -> Tensor:
    """Return the class of each cell."""
    boundary = torch.where(divergence > 0, RIDGE, TRENCH)
    return torch.where(divergence.abs() > THRESHOLD, boundary, PLATE)


def one_hot(classes: Tensor) -> Tensor:
    """Spread a batch of classes, which has one channel, over a channel for each."""
    return (classes == torch.arange(CLASSES, device=classes.device)[:, None, None]).float()


def class_weights(true: Tensor, made: Tensor) -> Tensor:
    """Return the weights of equation A6, summing to 1, from the share of cells in each class.

    A class that the truth lacks has no cell to weigh, and gets 0.
    """
    weights = torch.where(true > 0, (2 + (true - made).abs()) / (true + made), 0)
    return weights / weights.sum().clamp(min=1e-12)


def reconstruction_loss(output: Tensor, target: Tensor, mask: Tensor, weighted: bool) -> Tensor:
    """Return the mean error in the gaps: squared for divergence, cross-entropy for logits."""
    classes, weights = classes_of(target), mask
    if weighted:
        made = classes_of(as_divergence(output.detach()))
        weights = mask * class_weights(_shares(classes, mask), _shares(made, mask))[classes]
    if output.shape[1] == CLASSES:
        errors = functional.cross_entropy(output, classes[:, 0], reduction="none")[:, None]
    else:
        errors = (output - target).square()
    return (weights * errors).sum() / weights.sum().clamp(min=1e-12)


def hinge_loss(real: Tensor, fake: Tensor) -> Tensor:
    """Return the discriminator's loss, which is 0 once it scores real 1 and fake -1."""
    return (1 - real).relu().mean() + (1 + fake).relu().mean()


def _shares(classes: Tensor, mask: Tensor) -> Tensor:
    return (one_hot(classes) * mask).sum(dim=(0, 2, 3)) / mask.sum().clamp(min=1)
