"""What inpainting is asked for and what it gives back. QGIS imports this without torch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..sphere import EARTH_RADIUS_KM, Array, line_length
from .boundaries import Line
from .gaps import Gap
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
        The recommended lines, and for each the probability of its kind, averaged along it.
    alternatives
        The lines of each sampled completion.
    window, divergence
        The divergence of the recommended completion; NaN in cells outside the gap.
    probability
        Two images on the same cells: the chance of a ridge, and of a trench, within ``NEARBY``.
    entering, loose_ends
        The way from the end of each known line that enters to the gap's edge, which mostly has no
        length, and how many of them no recommended line continues.
    docks
        At how many places lines may end on known ones that run along the edge or touch it.
    is_corridor, has_narrows
        Whether most of the gap is only a few cells wide, and whether a long part of it is.
    free_ends
        How many ends of recommended lines lead nowhere, if all kinds of boundary are known.
    is_flanked
        Whether another gap runs close beside it.
    border
        The known lines that it was drawn along, each as unit vectors.
    """

    gap: int
    recommended: list[Line]
    support: list[float]
    alternatives: list[list[Line]]
    window: Window
    divergence: Image
    probability: Image
    entering: list[Line]
    loose_ends: int
    docks: int = 0
    is_corridor: bool = False
    has_narrows: bool = False
    free_ends: int = 0
    is_flanked: bool = False
    border: Sequence[Array] = ()

    @property
    def entries(self) -> int:
        """How many known lines enter the gap."""
        return len(self.entering)


@dataclass(frozen=True)
class OwnCompletion:
    """The user's lines inside a gap, beside the recommendation and then each alternative.

    Attributes
    ----------
    score
        Their plausibility.
    distances
        The mean angle between them and a proposal, whatever the kinds; NaN if it has no lines.
    agreements
        The F1 score of lines that have one of their kind within ``NEARBY``.
    """

    lines: list[Line]
    score: float
    distances: list[float]
    agreements: list[float]


@dataclass(frozen=True)
class Scores:
    """The plausibility, from 0 to 1, of the completions of one gap."""

    recommended: float
    alternatives: list[float]
    own: OwnCompletion | None


@dataclass(frozen=True)
class Outcome:
    """A gap with its filling and their scores."""

    gap: Gap
    filling: Filling
    scores: Scores


@dataclass(frozen=True)
class Card:
    """What a model's file says of it, and how it was run.

    Attributes
    ----------
    file
        The file's name; empty for the bundled model.
    training
        The record in its header, as JSON. Anyone may have written it.
    reads_continents
        Whether it learnt to use continents.
    """

    file: str
    parameters: int
    training: str
    threshold: float
    device: str
    reads_continents: bool


def kilometres(lines: Iterable[Line]) -> float:
    """Return the length of some lines."""
    return sum(line_length(line.points) for line in lines) * EARTH_RADIUS_KM
