"""What inpainting is asked for and what it gives back. QGIS imports this without torch."""

from dataclasses import dataclass

from ..errors import InputError
from .boundaries import Line
from .limits import DEFAULT_SAMPLES, DEFAULT_SEED, MAX_SAMPLES
from .raster import Image
from .window import Window


@dataclass(frozen=True)
class Settings:
    """How many completions to draw, from which seed, and a threshold to replace the model's."""

    samples: int = DEFAULT_SAMPLES
    seed: int = DEFAULT_SEED
    threshold: float | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.samples <= MAX_SAMPLES:
            raise InputError(f"SAMPLES is {self.samples}. Choose from 1 to {MAX_SAMPLES}.")
        if self.seed < 0:
            raise InputError(f"SEED is {self.seed}. Choose a whole number of at least 0.")
        if self.threshold is not None and not 0 < self.threshold < 1:
            raise InputError(
                f"THRESHOLD is {self.threshold:g}. Choose a value above 0 and below 1, or leave "
                "it empty for the model's own."
            )

    def threshold_or(self, default: float) -> float:
        """Return the threshold that applies, given the model's."""
        return self.threshold or default


@dataclass(frozen=True)
class Filling:
    """The boundaries proposed for one gap.

    Attributes
    ----------
    recommended, support
        The recommended lines, and for each the share of sampled completions that have a line of
        its kind nearby, averaged along it.
    alternatives
        The lines of each sampled completion.
    window, divergence
        The divergence that the recommended lines are traced from; NaN in cells outside the gap.
    probability
        Two images on the same cells: the chance of a ridge, and of a trench, within ``NEARBY``.
    entries, loose_ends
        How many known lines enter the gap, and how many of them no recommended line continues.
    """

    gap: int
    recommended: list[Line]
    support: list[float]
    alternatives: list[list[Line]]
    window: Window
    divergence: Image
    probability: Image
    entries: int
    loose_ends: int
