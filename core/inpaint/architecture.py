"""The shape of a generator and of the window that it works in."""

from dataclasses import dataclass

import numpy as np

from ..sphere import EARTH_RADIUS_KM

#: Cells along the side of the patches that the network's first layer reads.
PATCH = 4
#: Channels of one attention head. Every width is a multiple of it.
HEAD = 32
MAX_SIZE, MAX_WIDTH, MAX_LEVELS, MAX_BLOCKS = 512, 512, 5, 4

#: The share of the window's side that the circle around the gap takes; the rest is context.
GAP_SHARE = 0.75
#: Published boundaries have no detail to learn from below this size of cell. Smaller gaps still
#: fill the window, down to the second size, and the generator is told that they have the first.
FINEST_LEARNT, _SMALLEST_CELL = 25 / EARTH_RADIUS_KM, 2 / EARTH_RADIUS_KM
#: Lines this many cells apart agree. That is 500 km in a gap 6,000 km wide.
NEARBY = 3.5
#: The heading of a line that enters a gap is taken over so many cells.
BEHIND = 1.0


@dataclass(frozen=True)
class Canvas:
    """The window that a network works in, which has ``size`` cells along its side."""

    size: int = 80

    def cell_for(self, radius: float) -> float:
        """Return the side of a cell for a gap that reaches ``radius`` from its centre."""
        cell = 2 * radius / (GAP_SHARE * self.size)
        return float(np.clip(cell, _SMALLEST_CELL, 2 * np.pi / self.size))


@dataclass(frozen=True)
class Architecture(Canvas):
    """A denoising U-Net.

    Attributes
    ----------
    widths
        Channels at each level, finest first. Levels after the first have self-attention.
    blocks
        Residual blocks at each level, on the way down and again on the way up.
    forecasts
        Whether it also gives the chance that each kind of boundary is near each cell.
    forecaster_widths, forecaster_blocks
        The same for a second U-Net, if there is one, whose forecast is averaged with the first's.
    """

    widths: tuple[int, ...] = (64, 128, 192)
    blocks: int = 1
    forecasts: bool = True
    forecaster_widths: tuple[int, ...] = ()
    forecaster_blocks: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        check_multiple("size", self.size, PATCH, MAX_SIZE)
        self._check(self.widths, (self.blocks,))
        if len(self.forecaster_blocks) != len(self.forecaster_widths):
            raise ValueError("its forecaster needs a number of blocks for each of its widths")
        if self.forecaster_widths:
            self._check(self.forecaster_widths, self.forecaster_blocks)

    def _check(self, widths: tuple[int, ...], blocks: tuple[int, ...]) -> None:
        for count in blocks:
            check_multiple("number of blocks", count, 1, MAX_BLOCKS)
        most = sum(self.size % size_unit(level + 1) == 0 for level in range(MAX_LEVELS))
        if not 1 <= len(widths) <= most:
            raise ValueError(f"it has {len(widths)} levels; its size allows 1 to {most}")
        for width in widths:
            check_multiple("width", width, HEAD, MAX_WIDTH)


def size_unit(levels: int) -> int:
    """Return what a window's size must be a multiple of, for a U-Net of so many levels."""
    return PATCH * 2 ** (levels - 1)


def check_multiple(name: str, value: int, unit: int, largest: int) -> None:
    """Raise a ValueError unless a value is one of the multiples of a unit, up to the largest."""
    if not isinstance(value, int) or value % unit or not unit <= value <= largest:
        raise ValueError(f"its {name} is {value}, and must be {unit}, {2 * unit}, ... or {largest}")
