"""What a gap leaves of a window's lines. Their segments are short, and follow one another."""

from dataclasses import dataclass

import numpy as np

from ..inpaint.architecture import BEHIND, Canvas
from ..inpaint.boundaries import Kinds
from ..inpaint.raster import Mask
from ..sphere import Array

#: Segments whose ends are this near each other, in cells, are of one line.
_JOINED = 1e-3
#: A line that passes for a border over no more cells than this only ends on one.
_STUB = 3.0


@dataclass(frozen=True)
class Hiding:
    """A gap, which of some segments it hides, and which of them it was drawn along."""

    gap: Mask
    hidden: Mask
    border: Mask

    def without_stubs(self, segments: Array) -> "Hiding":
        """Hide the last bits of hidden lines too, which would show where they meet the border."""
        joined = _joined(segments)
        stretch = _stretches(joined, self.border)
        beside = np.append(False, joined & self.hidden[:-1])
        beside[:-1] |= joined & self.hidden[1:]
        is_stub = (np.bincount(stretch, _lengths(segments)) < _STUB) & (
            np.bincount(stretch, beside) > 0
        )
        stubs = self.border & is_stub[stretch]
        return Hiding(self.gap, self.hidden | stubs, self.border & ~stubs)

    def entries(self, segments: Array, kinds: Kinds, size: int) -> tuple[Array, Array, Kinds]:
        """Return the points at which known lines enter the gap, their headings and their kinds."""
        joined = _joined(segments)
        before = np.flatnonzero(joined & (self.hidden[:-1] != self.hidden[1:]))
        last = before + self.hidden[before]
        before, last = before[~self.border[last]], last[~self.border[last]]
        # A user's lines are cut on the usual cells, whatever the size of the window.
        lengths, base = _lengths(segments), BEHIND * size / Canvas.size
        along, stretch = lengths.cumsum(), _stretches(joined, 2 * kinds + self.hidden)
        back = along[before] + np.where(last == before, -base, base)
        at = np.searchsorted(along, back).clip(
            np.searchsorted(stretch, stretch[last]),
            np.searchsorted(stretch, stretch[last], "right") - 1,
        )
        share = ((along[at] - back) / lengths[at].clip(1e-9)).clip(0, 1)[:, None]
        behind = share * segments[at, 0] + (1 - share) * segments[at, 1]
        return segments[before, 1], segments[before, 1] - behind, kinds[last]


def _joined(segments: Array) -> Mask:
    """Tell for each segment but the last whether the next one continues it."""
    return np.hypot(*(segments[1:, 0] - segments[:-1, 1]).T) < _JOINED


def _stretches(joined: Mask, values: np.ndarray) -> np.ndarray:
    """Number the segments so that those of one line with one value in a row have the same."""
    return np.append(0, np.cumsum(~joined | (values[1:] != values[:-1])))[: len(values)]


def _lengths(segments: Array) -> Array:
    return np.hypot(*(segments[:, 1] - segments[:, 0]).T)
