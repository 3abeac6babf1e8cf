"""The settings of a training run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from ..errors import InputError
from .recipe import find_recipe


@dataclass(frozen=True)
class Plan:
    """What is trained. Two runs with the same plan are the same run.

    Attributes
    ----------
    data
        Prepared files and names of endless sources.
    steps, batch
        Updates, and windows in each over all ranks. Zero stands for the recipe's default.
    options
        Those of the recipe's options that do not keep their defaults.
    embellish
        The share of stored worlds that get synthetic details.
    reuse
        About how many batches each window is in, turned or mirrored anew.
    start
        A model file to fine-tune.
    """

    data: Sequence[str]
    recipe: str = "denoising"
    steps: int = 0
    batch: int = 0
    seed: int = 0
    options: Mapping[str, Any] = field(default_factory=dict)
    embellish: float = 0.0
    start: Path | None = None
    reuse: int = 1

    def __post_init__(self) -> None:
        recipe = find_recipe(self.recipe)
        object.__setattr__(self, "steps", self.steps or recipe.steps)
        object.__setattr__(self, "batch", self.batch or recipe.batch)
        if self.reuse > 1 and not recipe.reuses:
            raise InputError(f"The recipe {self.recipe} cannot reuse windows. Leave out --reuse.")
        if self.start and (fixed := sorted(self._architecture_options() & set(self.options))):
            raise InputError(
                f"{self.start} decides the architecture, so {' and '.join(fixed)} cannot be set. "
                "Leave that out, or train without --start-from."
            )

    def all_options(self) -> dict[str, Any]:
        """Return the recipe's options that take effect, with their defaults filled in."""
        values = vars(find_recipe(self.recipe).Options(**self.options))
        unused = self._architecture_options() if self.start else set()
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in values.items()
            if name not in unused
        }

    def _architecture_options(self) -> set[str]:
        options = fields(find_recipe(self.recipe).Options)
        return {option.name for option in options if option.metadata["architecture"]}


@dataclass(frozen=True)
class Routine:
    """How a plan is carried out. A run may be resumed with another routine.

    Attributes
    ----------
    workers
        Processes that make batches for each rank; by default as many as suit the machine.
    checkpoint_every, validate_every
        Intervals in steps. Both also happen after the last step. Zero turns validation off.
    precision
        ``auto``, or the name of the type to compute in.
    """

    workers: int | None = None
    checkpoint_every: int = 250
    validate_every: int = 1000
    precision: str = "auto"
