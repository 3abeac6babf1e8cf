"""Using each window several times, since a GPU learns far faster than windows can be cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ..inpaint.sampler import SYMMETRIES, turn

#: A window is drawn on for so many steps.
_STEPS_KEPT = 3000
#: Windows are cut in lots of at most this size, and so many lots are there at the first step.
_LOT, _FIRST_LOTS = 256, 16


@dataclass(frozen=True)
class Replay:
    """The schedule by which batches of so many ``windows`` use each about ``reuse`` times."""

    windows: int
    reuse: int

    @property
    def lot(self) -> int:
        """The windows in a lot."""
        return min(self.windows, _LOT)

    def lots(self, step: int) -> range:
        """Return the numbers of the lots that a step draws on."""
        last = self._made(step)
        return range(max(last - self._made(_STEPS_KEPT), 0), last)

    def batches(self, lots: Iterator[Any], steps: range, key: list[int]) -> Iterator[Any]:
        """Give each step's batch and a seed, from the lots of the first step and those after."""
        room = min(self._made(_STEPS_KEPT), self._made(steps[-1])) * self.lot
        store: list[torch.Tensor] = []
        made = self.lots(steps[0]).start
        for step in steps:
            wanted = self.lots(step)
            for number in range(made, wanted.stop):
                lot = next(lots)
                store = store or [part.new_empty((room, *part.shape[1:])) for part in lot]
                for kept, part in zip(store, lot, strict=True):
                    kept.narrow(0, number * self.lot % room, self.lot).copy_(part)
            made, rng = wanted.stop, np.random.default_rng([*key, step])
            picks = rng.integers(wanted.start * self.lot, made * self.lot, self.windows) % room
            at, symmetry = torch.from_numpy(picks).to(store[0].device), rng.integers(SYMMETRIES)
            parts = (_restored(kept[at], int(symmetry)) for kept in store)
            yield lot._make(parts), int(rng.integers(2**62))

    def _made(self, step: int) -> int:
        return _FIRST_LOTS + step * self.windows // (self.reuse * self.lot)


def packed(batch: Any) -> Any:
    """Return a named tuple of arrays as it is kept: with numbers in half precision."""
    return batch._make(x.astype(np.float16) if x.dtype == np.float32 else x for x in batch)


def _restored(part: torch.Tensor, symmetry: int) -> torch.Tensor:
    part = turn(part, symmetry) if part.ndim == 4 else part
    kind = torch.float32 if part.is_floating_point() else part.dtype
    return part.to(kind).contiguous()
