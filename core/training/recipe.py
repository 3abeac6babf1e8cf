"""What the training loop asks of a recipe.

A recipe says what is learnt: its networks, their losses and optimizers, its batches and its file.
The loop adds devices, precision, seeds, ranks, checkpoints and reports, so a recipe has no code
for any of them. Whatever must survive a restart has to be in a network or in an optimizer.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar

import numpy as np
import torch

from ..errors import InputError
from ..inpaint.model_file import read_model

if TYPE_CHECKING:
    from .worlds import Worlds

_Network = TypeVar("_Network")

#: The module that holds each recipe, and its class there.
RECIPES = {
    "denoising": (".denoising", "DenoisingRecipe"),
    "forecaster": (".forecasting", "ForecasterRecipe"),
    "paper": (".paper_recipe", "PaperRecipe"),
    "plausibility": (".plausibility_recipe", "PlausibilityRecipe"),
}


class Batches(Protocol):
    """A source of batches. It is pickled for worker processes, so it holds no network."""

    def batch(self, rng: np.random.Generator, count: int, step: int) -> Any:
        """Return a named tuple of NumPy arrays that depends on the arguments alone."""


class Updater(Protocol):
    """An optimizer with its schedule."""

    def step(self, progress: float) -> None:
        """Apply the gradients, ``progress`` (0 to 1) of the way through the run."""

    def state_dict(self) -> Any:
        """Return the state to checkpoint."""

    def load_state_dict(self, state: Any, /) -> None:
        """Restore a checkpointed state."""


class Scheduled:
    """A torch optimizer, with the share of its learning rate to use as the run progresses."""

    def __init__(
        self, optimizer: torch.optim.Optimizer, share: Callable[[float], float] = lambda _: 1
    ) -> None:
        self._optimizer, self._share = optimizer, share
        self._rates = [group["lr"] for group in optimizer.param_groups]
        self.state_dict, self.load_state_dict = optimizer.state_dict, optimizer.load_state_dict

    def step(self, progress: float) -> None:
        """Apply the gradients."""
        for group, rate in zip(self._optimizer.param_groups, self._rates, strict=True):
            group["lr"] = rate * self._share(progress)
        self._optimizer.step()


@dataclass(frozen=True)
class Part:
    """A network with what trains it.

    Attributes
    ----------
    loss
        Takes the batch, as tensors on the device, and a seeded generator on the CPU. It returns
        scalars to report under names that no other part uses; the first is the one to minimise.
        It may call other parts' networks, which get no gradient from it.
    """

    network: torch.nn.Module
    optimizer: Updater
    loss: Callable[[Any, torch.Generator], dict[str, torch.Tensor]]


@dataclass(frozen=True)
class Review:
    """Measures of a model on validation windows, and a picture as rows of RGB bytes."""

    measures: dict[str, float]
    picture: np.ndarray | None = None


def option(default: Any, help: str, architecture: bool = False) -> Any:
    """Declare a field of a recipe's ``Options``, and thereby an option of ``plate-tools train``.

    The default gives the type: a positive integer, a tuple of them, a number that is not
    negative, or a flag (``--no-NAME`` if it is true). An option that sets the ``architecture``
    cannot be combined with a model to start from.
    """
    return field(default=default, metadata={"help": help, "architecture": architecture})


class Recipe(ABC):
    """One way to train one kind of model.

    Attributes
    ----------
    Options
        A frozen dataclass whose fields are made by ``option``.
    steps, batch
        The defaults of a run.
    reuses
        Whether its batches may be shuffled together, and their images turned.
    parts
        They are updated in this order in every step, on the same batch.
    earlier
        The training record of the model that this one starts from.
    """

    Options: ClassVar[type]
    steps: ClassVar[int]
    batch: ClassVar[int]
    reuses: ClassVar[bool] = False
    parts: Sequence[Part]
    earlier: dict[str, Any] | None = None

    @abstractmethod
    def __init__(self, options: Any, device: torch.device, start: Path | None) -> None:
        """Build the parts on a device, anew or from a file. torch has been seeded."""

    @abstractmethod
    def batches(self, worlds: "Worlds", rng: np.random.Generator, windows: int) -> Batches:
        """Return the source of batches. About ``windows`` examples will be drawn in all."""

    @abstractmethod
    def review(self, batch: Any, rng: np.random.Generator) -> Review:
        """Judge the model on a batch of tensors. It is in evaluation mode, without gradients."""

    @abstractmethod
    def write(self, path: Path, training: dict[str, Any]) -> None:
        """Write the model with ``tensor_file.Format``, with ``training`` in its header."""

    def _started_from(self, start: Path, kind: type[_Network], refusal: str) -> _Network:
        """Return a model's generator and keep its record, unless it is of another kind."""
        model = read_model(start)
        if not isinstance(model.generator, kind):
            raise InputError(f"{start} was not trained with {refusal}")
        self.earlier = model.training
        return model.generator


def find_recipe(name: str) -> type[Recipe]:
    """Import the recipe of a name."""
    module, recipe = RECIPES[name]
    return getattr(import_module(module, __package__), recipe)
